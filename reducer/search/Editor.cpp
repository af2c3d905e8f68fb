#include "reducer/search/Editor.h"

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Function.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace assay;

static MutableArrayRef<BlockArgument> argumentsOf(const Draft &draft,
                                                  StringRef entry) {
  for (reductions::Function function : reductions::functionsOf(draft))
    if (symbolName(function.op) == entry)
      return function.entry().getArguments();
  return {};
}

/// A value for a new argument: small, and unlike its neighbours.
static std::optional<std::string> plainInput(BlockArgument argument) {
  Type type = argument.getType();
  if (type.isInteger(1))
    return "true";
  if (!type.isIntOrIndexOrFloat())
    return std::nullopt;
  unsigned number = type.isIndex() ? 0 : argument.getArgNumber() % 3 + 1;
  std::string text;
  llvm::raw_string_ostream(text)
      << number << (isa<FloatType>(type) ? ".0" : "") << " : " << type;
  return text;
}

/// Notes each argument's number and type in its location, which edits keep.
static void attachInputs(const Draft &draft, const Candidate &base) {
  for (BlockArgument argument :
       argumentsOf(draft, base.entry).take_front(base.arguments.size())) {
    MLIRContext *context = argument.getContext();
    Location number =
        FileLineColLoc::get(context, "", 0, argument.getArgNumber());
    argument.setLoc(
        FusedLoc::get(context, number, TypeAttr::get(argument.getType())));
  }
}

static void carryInputs(const Draft &draft, const Candidate &base,
                        Candidate &edited) {
  std::vector<std::string> inputs;
  for (BlockArgument argument : argumentsOf(draft, base.entry)) {
    auto note = dyn_cast<FusedLocWith<TypeAttr>>(argument.getLoc());
    if (note && note.getMetadata().getValue() == argument.getType())
      inputs.push_back(
          base.arguments[cast<FileLineColLoc>(note.getLocations()[0])
                             .getColumn()]);
    else if (std::optional<std::string> input = plainInput(argument))
      inputs.push_back(*input);
    else
      return;
  }
  if (!inputs.empty()) {
    edited.entry = base.entry;
    edited.arguments = std::move(inputs);
  }
}

unsigned assay::countOps(ModuleOp program) {
  unsigned count = 0;
  program->walk(
      [&](Operation *op) { count += !isa<ModuleOp>(op) && !isScheduleOp(op); });
  return count;
}

bool assay::showsOutcome(ModuleOp program) {
  bool shows = false;
  program->walk([&](FunctionOpInterface function) {
    shows |= !isScheduleOp(function) &&
             (function.getNumResults() > 0 ||
              llvm::any_of(function.getArgumentTypes(),
                           llvm::IsaPred<BaseMemRefType>));
  });
  return shows;
}

static Candidate measured(CaseText text, ModuleOp program) {
  return {.text = std::move(text),
          .ops = countOps(program),
          .hasOutcome = showsOutcome(program)};
}

Candidate assay::measure(WorkerState &state, const CaseText &text) {
  ModuleOp program = state.parse(text);
  return program ? measured(text, program) : Candidate{text};
}

static Pipeline pipelineOf(const CaseText &text) {
  return text.pipeline.empty() ? Pipeline()
                               : llvm::cantFail(Pipeline::parse(text.pipeline));
}

static void applyReduction(size_t reduction, Draft &draft) {
  // A verifier that loops on an odd op gets no more time than a pass does.
  enterPhase(Phase::Pass);
  allReductions()[reduction].apply(draft);
}

/// A reader would stop at such a loop, even where it never runs.
static bool hasBadStep(ModuleOp program) {
  return program
      ->walk([](LoopLikeOpInterface loop) {
        for (OpFoldResult step :
             loop.getLoopSteps().value_or(SmallVector<OpFoldResult>()))
          if (getConstantIntValue(step) == 0)
            return WalkResult::interrupt();
        return WalkResult::advance();
      })
      .wasInterrupted();
}

bool assay::isFitToTry(Draft &draft, ModuleOp base) {
  return succeeded(verify(draft.program)) &&
         (!hasBadStep(draft.program) || hasBadStep(base)) &&
         llvm::all_of(registered<ReductionTable>().guards,
                      [&](auto guard) { return guard(draft, base); });
}

static Candidate candidateOf(const Draft &draft, const Candidate &base) {
  bool wasGeneric =
      StringRef(base.text.program.text).contains("\"builtin.module\"(");
  auto print = wasGeneric ? printFaithfully : printVerified;
  Candidate edited = measured(
      base.text.with({print(draft.program)},
                     base.text.pipeline.empty() ? "" : draft.pipeline.str()),
      draft.program);
  carryInputs(draft, base, edited);
  return edited;
}

Proposal assay::propose(WorkerState &state, const Candidate &base,
                        const Steps &steps) {
  ModuleOp program = state.parse(base.text);
  if (!program)
    return {.isPastLastPlace = true};
  ScopedDiagnosticHandler silence(program.getContext(),
                                  [](Diagnostic &) { return success(); });
  Pipeline pipeline = pipelineOf(base.text);
  for (size_t begin = steps.begin; begin < steps.end; begin += steps.chunk) {
    OwningOpRef<ModuleOp> copy = program.clone();
    Draft draft(*copy, pipeline, begin, begin + steps.chunk);
    attachInputs(draft, base);
    applyReduction(steps.reduction, draft);
    if (draft.places() <= begin)
      return {draft.places(), /*isPastLastPlace=*/true};
    if ((pipeline.elements.empty() || !draft.pipeline.elements.empty()) &&
        isFitToTry(draft, program))
      return {.place = begin, .candidate = candidateOf(draft, base)};
  }
  return {};
}

std::vector<size_t> assay::countPlaces(WorkerState &state, const CaseText &text,
                                       const std::vector<size_t> &reductions) {
  ModuleOp program = state.parse(text);
  if (!program)
    return std::vector<size_t>(reductions.size());
  ScopedDiagnosticHandler silence(program.getContext(),
                                  [](Diagnostic &) { return success(); });
  // A reduction that takes no place leaves the copy as it is.
  OwningOpRef<ModuleOp> copy = program.clone();
  Pipeline pipeline = pipelineOf(text);
  std::vector<size_t> counts;
  for (size_t reduction : reductions) {
    Draft draft(*copy, pipeline, 0, 0);
    applyReduction(reduction, draft);
    counts.push_back(draft.places());
    if (counts.back() > 0)
      break;
  }
  return counts;
}
