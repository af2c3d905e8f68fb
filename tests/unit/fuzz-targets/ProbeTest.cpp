#include "fuzz-targets/coverage/Probe.h"

#include "oracles/ir/Random.h"
#include "passes/code/BlockSweep.h"
#include "passes/runners/Toolchain.h"

#include "mlir/Pass/Pass.h"

#include <gtest/gtest.h>
#include <set>

using namespace assay;

namespace {

/// What the passes below do.
std::function<void()> passBody;

template <char Letter>
struct BodyPass : mlir::PassWrapper<BodyPass<Letter>, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BodyPass)
  llvm::StringRef getArgument() const override {
    return Letter == 'a' ? "pass-a" : "pass-b";
  }
  void runOnOperation() override { passBody(); }
};

class ProbeTest : public testing::Test {
protected:
  static const Toolchain &toolchain() {
    static auto loaded = [] {
      mlir::PassRegistration<BodyPass<'a'>>();
      mlir::PassRegistration<BodyPass<'b'>>();
      return llvm::cantFail(Toolchain::load({}));
    }();
    return *loaded;
  }

  void watch(std::vector<Library> libraries) {
    coverage.emplace(std::move(libraries));
    probe.emplace(*coverage, &*novelty);
  }

  /// Tells whether the case was new.
  bool run(const std::string &pipeline, std::function<void()> body,
           const std::string &program = "module {}") {
    passBody = std::move(body);
    novelty->clear();
    Case testCase{std::move(runner->read(Source{program}).front().output),
                  pipeline};
    probe->start(*runner);
    EXPECT_EQ(runner->run(testCase).front().status, PassRun::Status::Done);
    probe->stop(*runner);
    return !novelty->empty();
  }

  std::unique_ptr<mlir::MLIRContext> context = toolchain().makeContext();
  std::unique_ptr<Runner> runner = toolchain().makeRunner(*context);
  SharedMemory<Novelty> novelty;
  std::optional<BlockCoverage> coverage;
  std::optional<Probe> probe;
};

TEST_F(ProbeTest, ReadsTheCompilersCountersOnlyInPasses) {
  std::array<uint8_t, 1000> counters = {};
  watch({{.counters = counters}});
  counters[3] = 1;
  EXPECT_FALSE(run("pass-a", [] {}));
  EXPECT_TRUE(run("pass-a", [&] { counters[3] = counters[999] = 1; }));
  EXPECT_FALSE(run("pass-a", [&] { counters[3] = 1; }));
  EXPECT_TRUE(run("pass-a", [&] { counters[3] = 8; }));
  EXPECT_EQ(coverage->counts().total, 2U);
}

TEST_F(ProbeTest, SeesPatternsAndProducedOpsWithoutMachineCode) {
  watch({});
  auto branchOn = [](const std::string &condition) {
    return "func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {\n"
           "  %t = arith.constant true\n  cf.cond_br " +
           condition + ", ^a, ^b\n^a: return %x : i8\n^b: return %y : i8 }";
  };
  EXPECT_FALSE(run("canonicalize", {}, branchOn("%c")));
  EXPECT_TRUE(run("canonicalize", {}, branchOn("%t")));
  EXPECT_FALSE(run("canonicalize", {}, branchOn("%t")));

  std::string slot = "func.func @f() -> i8 { %m = memref.alloca() : memref<i8>"
                     "\n%v = memref.load %m[] : memref<i8>\nreturn %v : i8 }";
  EXPECT_FALSE(run("mem2reg", {}, branchOn("%c")));
  EXPECT_TRUE(run("mem2reg", {}, slot));
  EXPECT_FALSE(run("mem2reg", {}, slot));
}

#ifdef __x86_64__
/// test edi, edi; je +6; mov eax, 1; ret; mov eax, 2; ret
constexpr std::array<uint8_t, 16> twoWays = {
    0x85, 0xFF, 0x74, 6, 0xB8, 1, 0, 0, 0, 0xC3, 0xB8, 2, 0, 0, 0, 0xC3};

TEST(BlockSweep, FindsBothSidesOfABranchAndRefusesData) {
  EXPECT_EQ(findBlocks(twoWays), (std::vector<uint32_t>{4, 10}));
  std::array<uint8_t, 16> changed = twoWays;
  changed[3] = 7;
  EXPECT_EQ(findBlocks(changed), std::vector<uint32_t>{4});
  changed[15] = 0x06;
  EXPECT_TRUE(findBlocks(changed).empty());
}

/// The parameter is a number of functions. Small and large libraries are hidden
/// from the harness in different ways.
class BreakpointTest : public ProbeTest,
                       public testing::WithParamInterface<size_t> {
protected:
  void SetUp() override {
    size_t size = GetParam() * twoWays.size();
    text = {static_cast<uint8_t *>(mmap(nullptr, size,
                                        PROT_READ | PROT_WRITE | PROT_EXEC,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
            size};
    for (size_t at = 0; at < size; at += twoWays.size())
      llvm::copy(twoWays, &text[at]);
    watch({{.text = text, .blocks = findBlocks(text)}});
  }

  void call(size_t function, int argument) {
    auto *code =
        reinterpret_cast<int (*)(int)>(&text[function * twoWays.size()]);
    EXPECT_EQ(code(argument), argument ? 1 : 2);
  }

  llvm::MutableArrayRef<uint8_t> text;
};

TEST_P(BreakpointTest, EachPassHasItsBlocksAndTheHarnessNone) {
  std::map<std::string, std::set<std::pair<size_t, int>>> reached;
  std::set<std::pair<size_t, int>> all;
  uint64_t random = 1;
  auto draw = [&] {
    return std::pair<size_t, int>(core::nextRandom(random) % 20 * GetParam() /
                                      20,
                                  core::nextRandom(random) % 2);
  };
  for (unsigned round = 0; round < 100; ++round) {
    std::pair block = draw(), other = draw();
    call(block.first, block.second);
    call(other.first, other.second);
    std::string pass = core::nextRandom(random) % 2 ? "pass-a" : "pass-b";
    EXPECT_EQ(run(pass, [&] { call(block.first, block.second); }),
              reached[pass].insert(block).second);
    all.insert(block);
    ASSERT_EQ(coverage->counts().passes[pass], reached[pass].size());
    ASSERT_EQ(coverage->counts().total, all.size());
  }
}

TEST_P(BreakpointTest, ForgettingRearms) {
  auto body = [&] { call(1, 0); };
  EXPECT_TRUE(run("pass-a", body));
  EXPECT_FALSE(run("pass-a", body));
  probe->forget();
  EXPECT_TRUE(run("pass-a", body));
  EXPECT_EQ(coverage->counts().total, 1U);
}

TEST_P(BreakpointTest, ATrapOfThePassStillKills) {
  EXPECT_EXIT(run("pass-a", [] { asm volatile("int3"); }),
              testing::KilledBySignal(SIGTRAP), "");
}

INSTANTIATE_TEST_SUITE_P(Sizes, BreakpointTest, testing::Values(100, 30000));
#endif

} // namespace
