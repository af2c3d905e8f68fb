#include "reducer/causes/DumpTree.h"

#include "passes/catalogue/Catalogue.h"
#include "passes/ir/Surgery.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace assay;

namespace {

/// The program after a dump of one of its functions.
struct Patched {
  std::string text, error;
  /// The function had been seen before, so there is something to compare.
  bool replaces = false;
};

} // namespace

static SmallVector<Operation *> findSymbols(ModuleOp module, StringRef name) {
  SmallVector<Operation *> found;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != module && !name.empty() && symbolName(op) == name)
      found.push_back(op);
  });
  return found;
}

/// Puts the function of `dump` into `program`. The dump holds that function
/// alone; or the whole module, and then `symbol` names it. Neither need verify,
/// as what they call may be missing.
static Patched patchProgram(WorkerState &state, const std::string &program,
                            const Source &dump, const std::string &symbol) {
  enterPhase(Phase::Read);
  Patched result;
  MLIRContext &context = state.judge.context();
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (result.error.empty())
      result.error = diagnostic.str();
  });
  ParserConfig config(&context, /*verifyAfterParse=*/false);
  auto whole = parseSourceString<ModuleOp>(program, config);
  auto part = parseSourceString<ModuleOp>(dump.text, config);
  if (!whole || !part || part->getBody()->empty())
    return {.error = result.error.empty() ? "holds no op" : result.error};
  if (program.empty() && !symbol.empty())
    return {printGeneric(*part)};

  SmallVector<Operation *> named = findSymbols(*part, symbol);
  if (named.size() > 1)
    return {printGeneric(*part), "", true};
  // The parser wraps any op but a module.
  bool isWrapped = symbolName(*part).empty();
  Operation *op = !named.empty() ? named.front()
                  : isWrapped    ? &part->getBody()->front()
                                 : nullptr;
  if (!op) {
    op = part.release();
    part = ModuleOp::create(op->getLoc());
    part->push_back(op);
  }
  named = findSymbols(*whole, symbolName(op));
  if (named.size() > 1)
    return {.error = "several symbols are named '" + symbolName(op).str() +
                     "'; dump with --mlir-print-ir-module-scope"};
  Operation *old = named.empty() ? nullptr : named.front();
  op->moveBefore(old ? old->getBlock() : whole->getBody(),
                 old ? old->getIterator() : whole->getBody()->end());
  if (old)
    old->erase();
  return {printGeneric(*whole), "", old != nullptr};
}

/// A log does not mark where its compiler goes on to another program, which
/// starts with the same pass, or has other symbols.
static void doubtAcrossPrograms(Judgement &judgement, StringRef firstPass) {
  if (isFinding(judgement.verdict) &&
      (judgement.pass == firstPass || judgement.symptom == Symptom::Symbol))
    judgement = {.verdict = Verdict::Inconclusive,
                 .function = judgement.function,
                 .line = judgement.line,
                 .pass = judgement.pass,
                 .reason = "it differs from the dump before, which may be of "
                           "another program; add --mlir-print-ir-before-all"};
}

llvm::Error
assay::checkDumpTree(Sandbox &sandbox, const DumpSeries &series,
                     function_ref<void(StringRef, const Judgement &)> report) {
  Source program;
  bool hasCompared = false;
  bool showsInputs = llvm::any_of(series.dumps, std::mem_fn(&Dump::isBefore));
  llvm::StringSet<> wrongFunctions;
  for (const Dump &dump : series.dumps) {
    const std::string &path = dump.source.file;
    bool isInLog = !dump.source.text.empty();
    unsigned line = isInLog ? dump.source.line : 0;
    if (dump.isOfFailure()) {
      report(path,
             {.verdict = Verdict::Declined, .line = line, .pass = dump.pass});
      return llvm::Error::success();
    }
    llvm::Expected<Source> next =
        isInLog ? llvm::Expected<Source>(dump.source) : readSource(path);
    if (!next)
      return next.takeError();
    bool canCompare = !program.text.empty();
    if (!dump.isOfModule) {
      StringRef symbol = StringRef(dump.header)
                             .split("operation: @")
                             .second.split(") //")
                             .first;
      Patched patched =
          sandbox.run(patchProgram, program.text, *next, symbol.str())
              .value_or(Patched{.error = "MLIR cannot read this file"});
      if (!patched.error.empty())
        return llvm::createStringError(path + ": " + patched.error);
      next->text = std::move(patched.text);
      canCompare = patched.replaces;
    }

    if (!canCompare && !dump.isBefore())
      report(path, {.verdict = Verdict::Inconclusive,
                    .line = line,
                    .pass = dump.pass,
                    .reason = "not judged, as no dump shows its input; add "
                              "--mlir-print-ir-before-all"});
    bool areAllWrong = canCompare && !dump.isBefore();
    if (canCompare && !dump.isBefore()) {
      hasCompared = true;
      CaseText step{program, dump.pass + "{" + unknownOptions.str() + "}"};
      for (Judgement &judgement :
           sandbox.isolated.compare(step, *next, sandbox.options).judgements) {
        if (wrongFunctions.contains(judgement.function))
          continue;
        judgement.pass = dump.pass;
        // The lines are those of the program before, or of a patched one.
        judgement.line = line;
        if (isInLog && !showsInputs)
          doubtAcrossPrograms(judgement, series.dumps.front().pass);
        if (judgement.verdict == Verdict::Error && !dump.isOfModule)
          judgement.reason += "\ndump with --mlir-print-ir-module-scope, so "
                              "that each file holds the whole program";
        if (isFinding(judgement.verdict))
          wrongFunctions.insert(judgement.function);
        else
          areAllWrong = false;
        report(path, judgement);
      }
    }
    if (areAllWrong)
      break;
    program = std::move(*next);
  }
  if (!hasCompared)
    return llvm::createStringError(
        series.path +
        ": no two dumps to compare; dump with both "
        "--mlir-print-ir-before-all and --mlir-print-ir-after-all");
  return llvm::Error::success();
}
