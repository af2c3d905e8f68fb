#include "reducer/DumpTree.h"

#include "passes/Catalogue.h"
#include "passes/Surgery.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace assay;

namespace {

/// A file such as "builtin_module_m/func_func_f/1_2_sroa.mlir".
struct Dump {
  /// How many dumps there were before it of each enclosing op, then of its own.
  /// So these order the dumps in time.
  std::vector<unsigned> counters;
  std::string path, pass;
  /// The header line, which tells before from after, and may name the op.
  std::string header;

  bool isOfModule() const { return counters.size() == 1; }
  bool isBefore() const { return StringRef(header).contains("Dump Before"); }
  /// The pass failed, so the IR need not be valid.
  bool isOfFailure() const { return StringRef(header).contains(" Failed ("); }
};

/// The program after a dump of one of its functions.
struct Patched {
  std::string text, error;
  /// The function had been seen before, so there is something to compare.
  bool replaces = false;
};

auto wireFields(Patched &patched) {
  return std::tie(patched.text, patched.error, patched.replaces);
}

} // namespace

static std::optional<Dump> readDumpHeader(StringRef path) {
  Dump dump{.path = path.str()};
  StringRef name = llvm::sys::path::filename(path);
  if (!name.consume_back(".mlir"))
    return std::nullopt;
  for (unsigned counter = 0;
       llvm::to_integer(name.split('_').first, counter, 10);
       name = name.split('_').second)
    dump.counters.push_back(counter);
  if (dump.counters.empty() || !llvm::sys::fs::is_regular_file(path))
    return std::nullopt;
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer || !(*buffer)->getBuffer().starts_with("// -----// IR Dump "))
    return std::nullopt;
  dump.header = (*buffer)->getBuffer().split('\n').first;
  dump.pass = name;
  return dump;
}

static std::vector<Dump> dumpsIn(StringRef folder) {
  std::vector<Dump> dumps;
  std::error_code code;
  for (llvm::sys::fs::recursive_directory_iterator entry(folder, code, false),
       end;
       !code && entry != end; entry.increment(code))
    if (std::optional<Dump> dump = readDumpHeader(entry->path()))
      dumps.push_back(std::move(*dump));
  llvm::sort(dumps, [](const Dump &first, const Dump &second) {
    return std::tie(first.counters, first.path) <
           std::tie(second.counters, second.path);
  });
  return dumps;
}

bool assay::isDumpTree(StringRef path) {
  return llvm::sys::fs::is_directory(path) && !dumpsIn(path).empty();
}

static Operation *findSymbol(ModuleOp module, StringRef name) {
  Operation *found = nullptr;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!found && op != module && symbolName(op) == name)
      found = op;
  });
  return found;
}

/// Puts the function of `dump` into `program`. The dump holds that function
/// alone; or the whole module, and then `symbol` names it. Neither need verify,
/// as what they call may be missing.
static Patched patchProgram(Workbench &bench, const std::string &program,
                            const Source &dump, const std::string &symbol) {
  enterPhase(Phase::Read);
  Patched result;
  MLIRContext &context = bench.judge.context();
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

  Operation *op = symbol.empty() ? nullptr : findSymbol(*part, symbol);
  op = op ? op : &part->getBody()->front();
  Operation *old = findSymbol(*whole, symbolName(op));
  op->moveBefore(old ? old->getBlock() : whole->getBody(),
                 old ? old->getIterator() : whole->getBody()->end());
  if (old)
    old->erase();
  return {printGeneric(*whole), "", old != nullptr};
}

llvm::Error
assay::checkDumpTree(Workshop &workshop, StringRef folder,
                     function_ref<void(StringRef, const Judgement &)> report) {
  Source program;
  bool hasCompared = false;
  llvm::StringSet<> wrongFunctions;
  for (const Dump &dump : dumpsIn(folder)) {
    if (dump.isOfFailure()) {
      report(dump.path, {.verdict = Verdict::Declined, .pass = dump.pass});
      return llvm::Error::success();
    }
    llvm::Expected<Source> next = readSource(dump.path);
    if (!next)
      return next.takeError();
    bool canCompare = !program.text.empty();
    if (!dump.isOfModule()) {
      StringRef symbol = StringRef(dump.header)
                             .split("operation: @")
                             .second.split(") //")
                             .first;
      Patched patched =
          workshop.run(patchProgram, program.text, *next, symbol.str())
              .value_or(Patched{.error = "MLIR cannot read this file"});
      if (!patched.error.empty())
        return llvm::createStringError(dump.path + ": " + patched.error);
      next->text = std::move(patched.text);
      canCompare = patched.replaces;
    }

    bool areAllWrong = canCompare && !dump.isBefore();
    if (canCompare && !dump.isBefore()) {
      hasCompared = true;
      CaseText step{program, dump.pass + "{" + unknownOptions.str() + "}"};
      for (Judgement &judgement : workshop.compare(step, *next).judgements) {
        if (wrongFunctions.contains(judgement.function))
          continue;
        judgement.pass = dump.pass;
        // The lines are those of the program before, or of a patched one.
        judgement.line = 0;
        if (judgement.verdict == Verdict::Error && !dump.isOfModule())
          judgement.reason += "\ndump with --mlir-print-ir-module-scope, so "
                              "that each file holds the whole program";
        if (isFinding(judgement.verdict))
          wrongFunctions.insert(judgement.function);
        else
          areAllWrong = false;
        report(dump.path, judgement);
      }
    }
    if (areAllWrong)
      break;
    program = std::move(*next);
  }
  if (!hasCompared)
    return llvm::createStringError(
        folder + ": no two dumps to compare; dump with both "
                 "--mlir-print-ir-before-all and --mlir-print-ir-after-all");
  return llvm::Error::success();
}
