// What each mutation does to one small module, and the laws of all mutants.

#include "generators/mutation/Mutation.h"
#include "generators/builder/Generator.h"
#include "generators/mutation/Hint.h"
#include "isolation/Worker.h"
#include "oracles/invariants/RoundTrips.h"
#include "passes/input/Source.h"

#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

constexpr const char *registeredProgram = R"mlir(
func.func @f(%a: i32, %b: i32, %c: i1, %m: memref<6x6xf32>, %v: vector<4xf32>)
    -> i32 {
  %seven = arith.constant 7 : i32
  %x = arith.subi %a, %b : i32
  %less = arith.cmpi slt, %x, %seven : i32
  %w = vector.shuffle %v, %v [0, 5] : vector<4xf32>, vector<4xf32>
  %buffer = memref.alloca() {alignment = 16} : memref<300x40xi8>
  affine.for %i = 0 to 6 {
    %e = affine.load %m[%i, %i] : memref<6x6xf32>
  }
  %r = scf.if %c -> i32 {
    %y = arith.muli %a, %a : i32
    scf.yield %y : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
})mlir";

constexpr const char *donorProgram = R"mlir(
func.func @g(%a: i32) -> i1 {
  %x = math.ctpop %a : i32
  %y = "other.negate"(%a, %x) <{mode = "fast"}> : (i32, i32) -> i32
  %z = arith.cmpi uge, %y, %a : i32
  return %z : i1
})mlir";

constexpr const char *unregisteredProgram = R"mlir(
"other.function"() <{sym_name = "f", function_type = (i32) -> i32}> ({
^entry(%a: i32):
  %three = "other.constant"() <{value = 3 : i32}> : () -> i32
  %x = "other.add"(%a, %three) <{shift = 2 : i64}> : (i32, i32) -> i32
  %y = "other.scope"() ({
    %z = "other.add"(%x, %a) <{shift = 1 : i64}> : (i32, i32) -> i32
    "other.yield"(%z) : (i32) -> ()
  }) : () -> i32
  "other.return"(%y) : (i32) -> ()
}) : () -> ())mlir";

class MutationTest : public testing::Test {
protected:
  MutationTest() {
    DialectRegistry registry;
    registerAllDialects(registry);
    registerAllExtensions(registry);
    context.appendDialectRegistry(registry);
    context.allowUnregisteredDialects();
    donor = parse(donorProgram);
  }

  OwningOpRef<ModuleOp> parse(const char *text) {
    return llvm::cantFail(parseSource({text}, context));
  }

  /// Whether `mutation` can give a text that matches `pattern`, as the original
  /// does not.
  bool canGive(const char *program, StringRef mutation, StringRef pattern,
               const Hint *hint = nullptr) {
    OwningOpRef<ModuleOp> original = parse(program);
    llvm::Regex regex(pattern);
    for (uint64_t seed = 0; seed < 300; ++seed) {
      Choices choices(seed);
      Mutant mutant = mutate(*original, choices,
                             {.donor = *donor, .only = mutation, .hint = hint});
      if (mutant.program && regex.match(printModule(*mutant.program)))
        return !regex.match(printModule(*original));
    }
    return false;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> donor;
};

TEST_F(MutationTest, EachMakesItsChange) {
  const llvm::StringMap<StringRef> signs = {
      {"swap-operands", "subi %arg1, %arg0"},
      {"replace-operand", "muli %arg0, %arg1"},
      {"constant-operand", "subi %arg0, %c"},
      {"constant-to-argument", "cmpi slt, %0, %arg5"},
      {"return-value", "-> \\(i32, i1\\)"},
      {"insert-arithmetic", "arith.xori"},
      {"grow-operand", "subi %[0-9], %arg1"},
      {"specialise-argument", "muli %c[-0-9]+_i32, %c"},
      {"rebuild-op", "arith.maxui %arg0, %arg1"},
      {"relate-constant", "constant 25 : i32"},
      {"replace-op", "arith.shrui %arg0, %arg1"},
      {"remove-op", "cmpi slt, %arg"},
      {"duplicate-op", "subi.*subi"},
      {"move-op", "shuffle.*cmpi"},
      {"hoist-op", "muli.*scf.if"},
      {"splice-op", "math.ctpop"},
      {"change-constant", "constant 8 : i32"},
      {"change-number", "cmpi sle"},
      {"change-keyword", "overflow<nsw, nuw>"},
      {"change-map", "\\[%arg5, %arg5 floordiv"},
      {"permute-array", "\\[5, 0\\]"},
      {"toggle-attribute", "alloca\\(\\) :"},
      {"borrow-attribute", "cmpi uge"},
      {"change-element-type", "constant 7 : i16"},
      {"change-size", "memref<5x5xf32>.*0 to 5"},
      {"shrink-sizes", "memref<[0-9]x[0-9]xi8>"},
      {"wrap-in-if", "scf.if.*subi"},
      {"wrap-in-loop", "scf.for.*iter_args.*subi"},
      {"wrap-in-region", "execute_region.*subi"},
      {"branch-around", "cf.cond_br.*subi.*cf.br"},
      {"swap-branches", "else.*muli"}};
  for (const Mutation &mutation : allMutations())
    EXPECT_TRUE(mutation.weight == 0 ||
                (signs.contains(mutation.name) &&
                 canGive(registeredProgram, mutation.name,
                         signs.lookup(mutation.name))))
        << mutation.name.str();
}

TEST_F(MutationTest, EachKindOfHintIsFollowed) {
  const char *program = R"mlir(
    func.func @f(%a: i32, %b: i32, %c: i8) -> (i32, i8) {
      %seven = arith.constant 7 : i32
      %x = arith.muli %a, %seven : i32
      %y = arith.subi %b, %x : i32
      return %y, %c : i32, i8
    })mlir";
  const std::pair<Hint, const char *> examples[] = {
      {{.fromOp = "arith.muli", .toOp = "arith.divui"}, "divui %arg0, %c7"},
      {{Hint::Value, 1, 0}, "subi %arg0, %0"},
      {{Hint::Type, 0, 2}, "constant 7 : i8"},
      {{Hint::Number, 7, 16843009}, "constant 16843009 : i32"}};
  for (const auto &[hint, sign] : examples)
    EXPECT_TRUE(canGive(program, "follow-hint", sign, &hint)) << sign;
}

TEST_F(MutationTest, UnregisteredOpsChangeToo) {
  EXPECT_TRUE(canGive(unregisteredProgram, "replace-op", "other.negate.*fast"));
  EXPECT_TRUE(canGive(unregisteredProgram, "change-number", "shift = 4"));
  EXPECT_TRUE(canGive(unregisteredProgram, "change-constant", "value = 4"));
  EXPECT_TRUE(canGive(unregisteredProgram, "constant-to-argument",
                      "function_type = \\(i32, i32\\)"));
}

TEST_F(MutationTest, NoOpIsTriedWithoutTheAttributesThatItsVerifierReads) {
  const char *program = R"mlir(
    func.func @f(%tag: memref<1xi32>, %n: index) {
      affine.dma_wait %tag[0], %n : memref<1xi32>
      return
    })mlir";
  EXPECT_FALSE(canGive(program, "replace-op", "dma_start"));
}

TEST_F(MutationTest, AnotherMapIsADifference) {
  OwningOpRef<ModuleOp> original = parse(registeredProgram);
  unsigned different = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Choices choices(seed);
    Mutant mutant = mutate(*original, choices, {.only = "change-map"});
    // Swapping or repeating the indices of `%m[%i, %i]` changes nothing.
    bool printsAlike = printModule(*mutant.program) == printModule(*original);
    ASSERT_EQ(findDifference(*original, *mutant.program).has_value(),
              !printsAlike);
    different += !printsAlike;
  }
  EXPECT_GT(different, 50U);
}

/// For regions of one block, in which MLIR checks nothing if the op is unknown.
bool usesFollowDefinitions(ModuleOp module) {
  bool holds = true;
  module.walk([&](Operation *user) {
    for (Value value : user->getOperands()) {
      Operation *definer = value.getDefiningOp();
      Operation *peer = value.getParentBlock()->findAncestorOpInBlock(*user);
      if (value.getParentRegion()->hasOneBlock())
        holds &= peer && (!definer || definer->isBeforeInBlock(peer));
    }
  });
  return holds;
}

TEST_F(MutationTest, UsesStayBelowTheirDefinitions) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    Choices choices(seed);
    OwningOpRef<ModuleOp> program = parse(unregisteredProgram);
    for (unsigned step = 0; step < 8; ++step) {
      program = mutate(*program, choices, {.donor = *donor}).program;
      ASSERT_TRUE(program);
      ASSERT_TRUE(usesFollowDefinitions(*program)) << printModule(*program);
    }
  }
}

Type entryTypeOf(ModuleOp module) {
  auto entry = module.lookupSymbol<FunctionOpInterface>("f");
  return entry ? entry.getFunctionType() : Type();
}

TEST_F(MutationTest, MutantsVerifyDifferAndRepeat) {
  GeneratorRegistry registry = GeneratorRegistry::bundled();
  GeneratorSelection all = llvm::cantFail(registry.select({}));
  unsigned mutants = 0;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Choices source(seed);
    OwningOpRef<ModuleOp> program =
        all.pick(source).generate(source, context).program;
    // Nothing if there is no mutant.
    auto keepsLaws = [&]() -> std::optional<bool> {
      std::string before = printGeneric(*program);
      MutationOptions options{.donor = *donor,
                              .keepsSignatures = seed % 2 == 0};
      Choices choices(seed), same(seed);
      Mutant mutant = mutate(*program, choices, options);
      if (!mutant.program)
        return std::nullopt;
      std::string text = printGeneric(*mutant.program);
      return printGeneric(*program) == before &&
             succeeded(verify(*mutant.program)) && text != before &&
             text == printGeneric(*mutate(*program, same, options).program) &&
             (!options.keepsSignatures ||
              entryTypeOf(*mutant.program) == entryTypeOf(*program));
    };
    // A verifier of MLIR's may crash.
    if (auto reply = Worker().call(keepsLaws); reply && *reply) {
      ++mutants;
      EXPECT_TRUE(**reply) << "seed " << seed;
    }
    donor = std::move(program);
  }
  EXPECT_GT(mutants, 140U);
}

} // namespace
