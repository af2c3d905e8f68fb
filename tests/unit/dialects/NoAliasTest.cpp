// `noalias` and `readonly` against their definitions, on random accesses whose
// pointers reach them by random ways.

#include "generators/builder/Choices.h"
#include "oracles/refinement/Refinement.h"
#include "oracles/translate/SemanticsTable.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {
/// A callee that gets one slot twice, as %p0 and %p1.
struct RandomAccesses {
  explicit RandomAccesses(Choices &choices) {
    for (int64_t count = choices.between(1, 4); count > 0; --count)
      add(choices);
  }

  std::string disguise(Choices &choices, const std::string &pointer,
                       const std::string &other) {
    static constexpr const char *ways[] = {
        "{0} = llvm.select %true, {1}, {2} : i1, !llvm.ptr\n",
        "{0} = llvm.call @second({2}, {1}) : (!llvm.ptr, !llvm.ptr) -> "
        "!llvm.ptr\n",
        "{0}_bits = llvm.ptrtoint {1} : !llvm.ptr to i64\n"
        "{0} = llvm.inttoptr {0}_bits : i64 to !llvm.ptr // not {2}\n",
        "llvm.store {2}, %cell : !llvm.ptr, !llvm.ptr\n"
        "llvm.store {1}, %cell : !llvm.ptr, !llvm.ptr\n"
        "{0} = llvm.load %cell : !llvm.ptr -> !llvm.ptr\n"};
    std::string name = fresh();
    body += llvm::formatv(choices.pick(ways), name, pointer, other);
    return name;
  }

  void add(Choices &choices) {
    unsigned which = choices.below(2), offset = choices.below(5);
    unsigned bytes = 1 << choices.below(3);
    bool writes = choices.chance(50);
    std::string pointer = "%p" + std::to_string(which);
    while (choices.chance(50))
      pointer = disguise(choices, pointer, "%p" + std::to_string(1 - which));
    body += llvm::formatv(
        "{0} = llvm.getelementptr {1}[{2}] : (!llvm.ptr) -> !llvm.ptr, i8\n"
        "{0}_zero = llvm.mlir.zero : i{3}\n",
        "%at" + std::to_string(++names), pointer, offset, 8 * bytes);
    body += llvm::formatv(
        writes ? "llvm.store %at{0}_zero, %at{0} {{alignment = 1} : i{1}, "
                 "!llvm.ptr\n"
               : "%read{0} = llvm.load %at{0} {{alignment = 1} : !llvm.ptr -> "
                 "i{1}\n",
        names, 8 * bytes);
    unsigned mask = ((1 << bytes) - 1) << offset;
    touched[which] |= mask;
    written[which] |= writes ? mask : 0;
  }

  std::string program(StringRef attribute) const {
    return llvm::formatv(R"(
      llvm.func internal @second(%a: !llvm.ptr, %b: !llvm.ptr) -> !llvm.ptr {{
        llvm.return %b : !llvm.ptr
      }
      llvm.func internal @g(%p0: !llvm.ptr {{{0}}, %p1: !llvm.ptr) {{
        %true = llvm.mlir.constant(true) : i1
        %cell = llvm.alloca %true x !llvm.ptr : (i1) -> !llvm.ptr
        {1}
        llvm.return
      }
      llvm.func @f() {{
        %eight = llvm.mlir.constant(8 : i32) : i32
        %slot = llvm.alloca %eight x i8 : (i32) -> !llvm.ptr
        llvm.call @g(%slot, %slot) : (!llvm.ptr, !llvm.ptr) -> ()
        llvm.return
      })",
                         attribute, body);
  }

  std::string fresh() { return "%v" + std::to_string(++names); }

  std::string body;
  unsigned names = 0;
  /// A bit for each byte, by argument.
  unsigned touched[2] = {}, written[2] = {};
};
} // namespace

TEST(ArgumentPromises, AreBrokenExactlyWhereTheirDefinitionsSay) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<LLVM::LLVMDialect>();
  const SemanticsTable &semantics = registered<SemanticsTable>();
  RefinementChecker checker(semantics);
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Choices choices(seed);
    RandomAccesses made(choices);
    auto judge = [&](StringRef attribute) {
      auto source = parseSourceString<ModuleOp>(made.program(""), &context);
      auto target =
          parseSourceString<ModuleOp>(made.program(attribute), &context);
      return source && target ? checker.check(*source, *target, {})[0].verdict
                              : Verdict::Error;
    };
    auto wrongIf = [](unsigned bytes) {
      return bytes ? Verdict::Miscompile : Verdict::Proved;
    };
    SCOPED_TRACE(made.body);
    EXPECT_EQ(judge("llvm.noalias"),
              wrongIf(made.touched[0] & made.touched[1] &
                      (made.written[0] | made.written[1])));
    EXPECT_EQ(judge("llvm.readonly"), wrongIf(made.written[0]));
  }
}
