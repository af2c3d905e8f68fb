#include "reducer/Editor.h"

#include "passes/CachePreconditions.h"
#include "passes/Surgery.h"
#include "reducer/reductions/Caches.h"
#include "reducer/reductions/Function.h"
#include "reducer/reductions/Schedule.h"
#include "reports/Shape.h"

#include "mlir/IR/Verifier.h"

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

static Candidate measured(CaseText text, ModuleOp program) {
  Shape shape = shapeOf(program);
  return {.text = std::move(text),
          .ops = countOps(program),
          .shape = {shape.begin(), shape.end()}};
}

Candidate assay::measure(Workbench &bench, const CaseText &text) {
  ModuleOp program = bench.parse(text);
  return program ? measured(text, program) : Candidate{text};
}

Proposal assay::propose(Workbench &bench, const Candidate &base,
                        const Step &step) {
  std::optional<Case> copy = bench.copy(base.text);
  if (!copy)
    return {};
  ScopedDiagnosticHandler silence(&bench.judge.context(),
                                  [](Diagnostic &) { return success(); });
  bool hasPipeline = !base.text.pipeline.empty();
  Draft draft(*copy->program,
              hasPipeline ? llvm::cantFail(Pipeline::parse(base.text.pipeline))
                          : Pipeline(),
              step.begin, step.end);
  bool hadPasses = !draft.pipeline.elements.empty();
  attachInputs(draft, base);
  // A verifier that loops on an odd op gets no more time than a pass does.
  enterPhase(Phase::Pass);
  allReductions()[step.reduction].apply(draft);
  if (draft.places() <= step.begin || failed(verify(draft.program)) ||
      (hadPasses && draft.pipeline.elements.empty()))
    return {draft.places()};

  // Outside its preconditions, a pass fails for reasons of its own.
  if (!findBrokenCachePrecondition(draft.program).empty() &&
      findBrokenCachePrecondition(bench.parse(base.text)).empty()) {
    reductions::restoreMirroredRanges(draft);
    if (failed(verify(draft.program)) ||
        !findBrokenCachePrecondition(draft.program).empty())
      return {draft.places()};
  }

  if (std::set<std::string> sizes = reductions::runTimeSizesOf(draft.program);
      !sizes.empty() &&
      !std::ranges::includes(reductions::runTimeSizesOf(bench.parse(base.text)),
                             sizes))
    return {draft.places()};

  bool wasGeneric =
      StringRef(base.text.program.text).contains("\"builtin.module\"(");
  auto print = wasGeneric ? printFaithfully : printVerified;
  Candidate edited = measured({{print(draft.program)},
                               hasPipeline ? draft.pipeline.str() : "",
                               base.text.allowReassociation},
                              draft.program);
  carryInputs(draft, base, edited);
  return {draft.places(), std::move(edited)};
}
