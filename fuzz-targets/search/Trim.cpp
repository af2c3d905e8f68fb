#include "fuzz-targets/search/Trim.h"

#include "generators/mutation/Mutator.h"
#include "oracles/invariants/RoundTrips.h"
#include "passes/catalogue/Catalogue.h"
#include "reducer/reductions/Reduction.h"
#include "reducer/search/Editor.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace assay;
using namespace mlir;

namespace {
struct Trimmer {
  /// Takes what `edit` makes of a copy, if that is valid and still serves.
  bool attempt(function_ref<bool(ModuleOp)> edit);
  bool attemptMutation(function_ref<bool(Mutator &)> edit);
  void reduce(StringRef name, unsigned tries);
  void flatten();
  void showDeadValues();
  void simplifyTypes();
  void freeOperands();

  Case &testCase;
  function_ref<bool(const Case &)> stillServes;
  /// How often the passes have run.
  unsigned runs = 0;
};
} // namespace

bool Trimmer::attempt(function_ref<bool(ModuleOp)> edit) {
  Case other{testCase.program->clone(), testCase.pipeline};
  if (!edit(*other.program) || !showsOutcome(*other.program) ||
      breaksPrecondition(*other.program, *testCase.program))
    return false;
  ++runs;
  if (!stillServes(other))
    return false;
  testCase.program = std::move(other.program);
  return true;
}

bool Trimmer::attemptMutation(function_ref<bool(Mutator &)> edit) {
  return attempt([&](ModuleOp program) {
    Choices choices(0);
    MutationOptions options;
    Mutator mutator(program, choices, options);
    return edit(mutator) && succeeded(verify(program));
  });
}

void Trimmer::reduce(StringRef name, unsigned tries) {
  const Reduction &reduction =
      *llvm::find_if(allReductions(),
                     [&](const Reduction &each) { return each.name == name; });
  size_t places = 0;
  auto edit = [&](size_t begin, size_t end) {
    return attempt([&](ModuleOp program) {
      Draft draft(program, {}, begin, end);
      reduction.apply(draft);
      places = draft.places();
      return begin < std::min(places, end) &&
             isFitToTry(draft, *testCase.program);
    });
  };
  edit(0, 0);
  unsigned limit = runs + tries;
  for (size_t chunk = places; chunk > 0; chunk /= 2)
    for (size_t begin = 0; begin < places && runs < limit;)
      if (edit(begin, begin + chunk))
        places -= std::min(chunk, places - begin);
      else
        begin += chunk;
}

static bool isPlain(Operation *op) {
  return isMovable(op) && op->getNumRegions() == 0 && op->getNumResults() > 0 &&
         isPure(op);
}

/// Leaves of a function's body only the ops that compute values, in one block.
static void flattenBody(AnyFunction function, Operation *exit) {
  auto *flat = new Block();
  auto builder = OpBuilder(function.op->getContext());
  builder.setInsertionPointToEnd(flat);
  IRMapping values;
  function.body().walk([&](Operation *op) {
    if (!isPlain(op))
      return;
    for (Value operand : op->getOperands())
      if (!values.contains(operand))
        values.map(operand, flat->addArgument(operand.getType(), op->getLoc()));
    builder.clone(*op, values);
  });
  SmallVector<Value> results;
  for (Operation &op : *flat)
    if (op.use_empty() && op.getNumOperands() > 0)
      results.push_back(op.getResult(0));
  exit->moveBefore(flat, flat->end());
  exit->setOperands(results);
  function.body().dropAllReferences();
  function.body().getBlocks().clear();
  function.body().push_back(flat);
  function.updateType();
}

void Trimmer::flatten() {
  attemptMutation([](Mutator &mutator) {
    for (Operation &op : mutator.program.getOps())
      if (AnyFunction function = AnyFunction::from(&op);
          function && !function.returns().empty())
        flattenBody(function, function.returns().front());
    eraseDeadOps(mutator.program);
    return true;
  });
}

/// The wrong rewrite of an unused op does not show.
void Trimmer::showDeadValues() {
  attemptMutation([](Mutator &mutator) {
    bool hasAdded = false;
    mutator.program.walk([&](Operation *op) {
      if (isPlain(op) && op->use_empty() && op->getNumOperands() > 0)
        hasAdded |= mutator.addResult(op->getResult(0));
    });
    return hasAdded;
  });
}

/// Most code has a case for scalars of 32 bits.
void Trimmer::simplifyTypes() {
  Builder types(testCase.program->getContext());
  // At first a condition is taken for a number, and at last every number stays.
  for (unsigned keptBits : {0U, 1U, UINT_MAX}) {
    auto toUsual = [&](Type type) -> Type {
      if ((type.isIndex() ? IndexType::kInternalStorageBitWidth
                          : type.getIntOrFloatBitWidth()) <= keptBits)
        return type;
      return isa<FloatType>(type) ? Type(types.getF32Type())
                                  : types.getI32Type();
    };
    if (attemptMutation([&](Mutator &mutator) {
          return retypeNumbers(mutator, toUsual, /*dropsVectors=*/true);
        }))
      return;
  }
}

/// The last comes first.
static SmallVector<OpOperand *> numberOperandsOf(ModuleOp program) {
  SmallVector<OpOperand *> operands;
  program.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (isMovable(op) && !isOpTriviallyDead(op) &&
        !(op->getParentOp() && hasImpliedBody(op->getParentOp())))
      for (OpOperand &operand : op->getOpOperands())
        if (isa<IntegerType, IndexType, FloatType, VectorType>(
                operand.get().getType()))
          operands.push_back(&operand);
  });
  return operands;
}

/// A constant, or one value in two places, may hide a wrong rewrite, and ties
/// together what the next step of a match needs apart. So each operand becomes
/// an argument of its own, or else gets its own copy of its op.
void Trimmer::freeOperands() {
  constexpr size_t maxOperands = 24;
  for (size_t place = 0;
       place <
       std::min(maxOperands, numberOperandsOf(*testCase.program).size());
       ++place)
    for (bool copies : {false, true})
      if (attemptMutation([&](Mutator &mutator) {
            OpOperand &operand = *numberOperandsOf(mutator.program)[place];
            Value old = operand.get();
            Operation *source = old.getDefiningOp();
            AnyFunction function = mutator.openFunction(operand.getOwner());
            if (!function || ((copies || !source) && old.hasOneUse()) ||
                (copies &&
                 !(source && isPlain(source) && source->getNumResults() == 1)))
              return false;
            operand.set(copies ? OpBuilder(source).clone(*source)->getResult(0)
                               : function.addArgument(old.getType()));
            function.updateType();
            eraseDeadOps(mutator.program);
            return true;
          }))
        break;
}

/// Each fits a byte, and is seldom met otherwise.
static constexpr std::array<uint64_t, 8> colours = {83,  89,  97,  101,
                                                    103, 107, 109, 113};

OwningOpRef<ModuleOp>
assay::colourArguments(ModuleOp program,
                       function_ref<bool(uint64_t)> isWanted) {
  OwningOpRef<ModuleOp> coloured = program.clone();
  ArrayRef<uint64_t> left = colours;
  bool hasAny = false;
  for (Operation &op : coloured->getOps())
    if (AnyFunction function = AnyFunction::from(&op))
      for (Value argument : function.entry().getArguments()) {
        if (left.empty() || !argument.getType().isSignlessIntOrIndexOrFloat() ||
            argument.getType().isInteger(0))
          continue;
        auto builder = OpBuilder::atBlockBegin(&function.entry());
        if (uint64_t colour = left.consume_front(); isWanted(colour)) {
          argument.replaceAllUsesWith(makeConstant(
              builder, argument.getType(),
              argument.getType().isSignlessInteger() &&
                      argument.getType().getIntOrFloatBitWidth() < 8
                  ? 0
                  : colour));
          hasAny = true;
        }
      }
  return hasAny && !breaksPrecondition(*coloured, program) ? std::move(coloured)
                                                           : nullptr;
}

void assay::eraseDeadOps(ModuleOp program) {
  program.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->getNumResults() > 0 && isOpTriviallyDead(op))
      op->erase();
  });
}

void assay::trim(Case &testCase, function_ref<bool(const Case &)> stillServes) {
  ScopedDiagnosticHandler silence(testCase.program->getContext(),
                                  [](Diagnostic &) { return success(); });
  OwningOpRef<ModuleOp> whole = testCase.program->clone();
  Trimmer trimmer{testCase, stillServes};
  trimmer.flatten();
  trimmer.reduce("drop-symbols", 4);
  trimmer.reduce("cut-ops", 48);
  for (StringRef name :
       {"drop-results", "drop-dead-ops", "inline-regions", "merge-blocks"})
    trimmer.reduce(name, 12);
  trimmer.showDeadValues();
  trimmer.freeOperands();
  trimmer.reduce("drop-arguments", 4);
  trimmer.simplifyTypes();
  // Verifiers leave unchecked much that an op's syntax cannot express.
  if (!survivesText(*testCase.program) && survivesText(*whole))
    testCase.program = std::move(whole);
}
