#include "driver/Setup.h"

#include "passes/pipeline/Suggestion.h"
#include "reducer/replay/KnownBugs.h"
#include "reports/formats/Text.h"

#include "reports/store/Store.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

#include <fcntl.h>
#include <unistd.h>

using namespace assay;

llvm::Expected<std::unique_ptr<Toolchain>>
assay::loadToolchain(const Arguments &arguments, Limits limits) {
  limits.passSeconds = arguments.real(OPT_Timeout).value_or(limits.passSeconds);
  limits.otherSeconds = std::max(limits.otherSeconds, limits.passSeconds);
  limits.megabytes =
      arguments.integer(OPT_MemoryLimit).value_or(limits.megabytes);
  return Toolchain::load(
      {arguments.values(OPT_PassPlugin), arguments.values(OPT_DialectPlugin),
       arguments.value(OPT_Opt).value_or(""), limits,
       arguments.values(OPT_Plugin), arguments.has(OPT_LowerWith)});
}

JudgeOptions assay::judgeOptionsOf(const Arguments &arguments) {
  JudgeOptions options;
  RefinementOptions &refinement = options.refinement;
  refinement.useSolver = arguments.value(OPT_Smt) != "off";
  refinement.allowReassociation = arguments.has(OPT_AllowReassociation);
  refinement.distinctArguments = arguments.has(OPT_DistinctArguments);
  refinement.aliasArguments = arguments.has(OPT_AliasArguments);
  refinement.seed = arguments.integer(OPT_Seed).value_or(0);
  refinement.entry = arguments.value(OPT_Entry).value_or("");
  if (refinement.entry.starts_with('@'))
    refinement.entry.erase(0, 1);
  refinement.arguments = arguments.values(OPT_Arg);
  refinement.native =
      llvm::StringSwitch<NativeUse>(arguments.value(OPT_Native).value_or(""))
          .Case("off", NativeUse::Off)
          .Case("sample", NativeUse::Sample)
          .Case("all", NativeUse::All)
          .Default(arguments.has(OPT_RunNatively) ? NativeUse::All
                                                  : NativeUse::Confirm);
  // In a worker, standard error itself goes to a log.
  if (arguments.has(OPT_DumpCoreIR))
    refinement.dumpTo = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  options.lowering.pipeline = arguments.value(OPT_LowerWith).value_or("");
  options.checksStructure = arguments.has(OPT_Structure);
  return options;
}

llvm::Expected<std::unique_ptr<Bench>>
Bench::create(const Arguments &arguments, JudgeOptions options, Limits limits) {
  if (arguments.has(OPT_DistinctArguments) && arguments.has(OPT_AliasArguments))
    return llvm::createStringError(
        "give --distinct-arguments or --alias-arguments, not both");
  auto toolchain = loadToolchain(arguments, limits);
  if (!toolchain)
    return toolchain.takeError();
  for (const std::string &path : arguments.values(OPT_Library))
    if (llvm::Error error = readSource(path).moveInto(
            options.lowering.libraries.emplace_back()))
      return llvm::createStringError("--library: " +
                                     llvm::toString(std::move(error)));
  auto bench =
      std::make_unique<Bench>(std::move(*toolchain), std::move(options));
  if (!bench->judge.defaults.lowering.empty()) {
    // Each worker then has the list.
    bench->toolchain->passes();
    if (llvm::Error error = bench->isolated.checkLowering())
      return error;
  }
  if (std::optional<std::string> tool = arguments.value(OPT_Baseline))
    if (llvm::Error error =
            Baseline::load(*tool, *bench->toolchain, bench->judge.defaults)
                .moveInto(bench->baseline))
      return error;
  return bench;
}

llvm::Expected<PassChoice> Bench::choosePasses(const Arguments &arguments) {
  PassChoice choice{arguments.value(OPT_Pipeline)};
  std::optional<std::string> schedule = arguments.value(OPT_Schedule);
  choice.onlyPass = llvm::StringRef(arguments.value(OPT_OnlyPass).value_or(""))
                        .ltrim('-')
                        .str();
  if (arguments.has(OPT_OnlyPass) && !toolchain->hasPass(choice.onlyPass))
    return llvm::createStringError(
        "--only-pass: there is no pass '" + choice.onlyPass + "'" +
        didYouMean(
            choice.onlyPass,
            llvm::map_to_vector(toolchain->passes(),
                                [](const PassListing &pass) -> llvm::StringRef {
                                  return pass.name;
                                })));
  if (choice.pipeline && schedule)
    return llvm::createStringError("give -p or --schedule, not both");
  if (arguments.values(OPT_Pipeline).size() > 1)
    return llvm::createStringError(
        "-p is given twice; separate passes with commas");
  if (choice.pipeline)
    if (llvm::Error error = isolated.resolve(*choice.pipeline).takeError())
      return error;
  if (schedule) {
    if (llvm::Error error = readSource(*schedule).moveInto(choice.schedule))
      return error;
    if (llvm::Error error = isolated.load({*choice.schedule}).takeError())
      return error;
  }
  return choice;
}

void assay::warnOfDamage(llvm::ArrayRef<std::string> problems) {
  for (const std::string &problem : problems)
    llvm::WithColor::warning(llvm::errs(), "mlir-assay")
        << "skipped as damaged: " << printable(problem) << "\n";
}

llvm::Expected<Results> assay::readResults(const Arguments &arguments) {
  Results results;
  for (const std::string &path : arguments.inputs())
    if (llvm::Error error = readResults(path, results))
      return error;
  warnOfDamage(results.damaged);
  return results;
}

ExitStatus assay::statusAfterReading(const Results &results) {
  if (results.damaged.empty())
    return ExitClean;
  llvm::outs().flush();
  llvm::WithColor::error(llvm::errs(), "mlir-assay")
      << counted(results.damaged.size(), "record") << " could not be read\n";
  return ExitError;
}

llvm::Error assay::readKnownBugs(const Arguments &arguments, KnownBugs &known) {
  for (const std::string &path : arguments.values(OPT_Known))
    if (llvm::Error error = known.read(path))
      return error;
  warnOfDamage(known.stored.damaged);
  return llvm::Error::success();
}

llvm::Expected<std::vector<std::string>>
assay::mlirFilesBelow(const std::string &folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator
           entry(folder, error, /*follow_symlinks=*/false),
       end;
       !error && entry != end; entry.increment(error))
    if ((entry->path().ends_with(".mlir") ||
         entry->path().ends_with(".mlirbc")) &&
        llvm::sys::fs::is_regular_file(entry->path()))
      files.push_back(entry->path());
  if (error || files.empty())
    return llvm::createStringError(
        folder + ": " +
        (error ? error.message() : "the folder holds no .mlir file"));
  llvm::sort(files);
  return files;
}
