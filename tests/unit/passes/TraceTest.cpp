#include "passes/code/Trace.h"

#include "oracles/ir/Random.h"
#include "passes/code/CodeNames.h"
#include "passes/code/Detours.h"
#include "passes/runners/Toolchain.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace assay;

/// A chain of ops with much to fold.
static std::string foldableProgram(uint64_t seed) {
  constexpr std::array names = {"addi", "muli", "xori", "subi", "andi", "shli"};
  std::string text = "func.func @f(%v0: i32) -> i32 {\n";
  for (unsigned step = 1; step <= 8; ++step)
    text +=
        llvm::formatv("%c{0} = arith.constant {1} : i32\n"
                      "%v{0} = arith.{2} %v{3}, %c{0} : i32\n",
                      step, core::nextRandom(seed) % 3,
                      names[core::nextRandom(seed) % names.size()], step - 1);
  return text + "return %v8 : i32\n}";
}

TEST(TraceTest, DetoursSeeWhatBreakpointsSeeAndLeaveTheCodeAsItWas) {
  auto toolchain = llvm::cantFail(Toolchain::load({}));
  std::unique_ptr<mlir::MLIRContext> context = toolchain->makeContext();
  std::unique_ptr<Runner> runner = toolchain->makeRunner(*context);
  const PassCode &code = PassCode::get();
  CodeNames names(code);
  auto trace = std::make_unique<Trace>();
  auto reached = [&](uint64_t seed, llvm::ArrayRef<CodeAddress> watched,
                     llvm::ArrayRef<CodeAddress> withRoom = {}) {
    Case testCase{
        std::move(runner->read(Source{foldableProgram(seed)}).front().output),
        "canonicalize"};
    tracePasses(*runner, testCase, watched, *trace, withRoom);
    std::vector<CodeAddress> blocks = trace->reached();
    llvm::sort(blocks);
    return blocks;
  };
  // The paths through containers depend on addresses.
  std::vector<CodeAddress> functions = reached(0, code.functions());
  llvm::erase_if(functions, [&](CodeAddress function) {
    return names.roleAt(function) != CodeName::Folder;
  });
  std::vector<CodeAddress> blocks = code.blocksOf(functions),
                           withRoom = blocksWithRoom(functions);
  if (withRoom.empty())
    GTEST_SKIP() << "this MLIR has no blocks that take a detour";
  EXPECT_GT(2 * withRoom.size(), blocks.size());

  auto bytes = [&] {
    std::vector<uint8_t> all;
    for (CodeAddress function : functions)
      llvm::append_range(all, code.functionAt(function).second);
    return all;
  };
  std::vector<uint8_t> before = bytes();
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    // The first run sets static values up.
    reached(seed, {});
    std::vector<CodeAddress> expected = reached(seed, blocks);
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(reached(seed, blocks, withRoom), expected) << seed;
  }
  EXPECT_EQ(bytes(), before);
}
