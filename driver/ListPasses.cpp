#include "driver/ListPasses.h"

#include "driver/Setup.h"
#include "fuzz-targets/campaign/Yield.h"
#include "fuzz-targets/targets/PluginGenerators.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/pipeline/Suggestion.h"
#include "reports/records/Json.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

namespace {
/// All that is shown of one pass.
struct PassEntry {
  PassEntry(const RegisteredPass &pass,
            llvm::ArrayRef<const Generator *> generators);

  /// The values that `option` is given; none if it keeps its default.
  std::vector<std::string> drawn(const RegisteredOption &option) const;
  std::string coverage() const;

  const RegisteredPass &pass;
  const PassRow &row;
  llvm::SmallSetVector<llvm::StringRef, 4> targets, programs, preparations;
  std::vector<std::string> liberties;
  bool approximates = false;
  /// "refinement", "crashes" or "nothing".
  llvm::StringRef checks;
  std::optional<PassYield> yield;
};
} // namespace

PassEntry::PassEntry(const RegisteredPass &pass,
                     llvm::ArrayRef<const Generator *> generators)
    : pass(pass), row(passRow(pass.name)) {
  for (const Generator *generator : generators) {
    targets.insert(generator->target);
    if (row.feeds().empty())
      programs.insert(generator->name);
  }
  for (const Feed &feed : row.feeds()) {
    programs.insert_range(wordsOf(feed.programs));
    if (!feed.after.empty())
      preparations.insert(feed.after);
  }
  checks = generators.empty()  ? "nothing"
           : row.limit.empty() ? "refinement"
                               : "crashes";

  for (const auto &[granted, options] : row.grants()) {
    approximates |= granted.approximated != 0;
    std::string condition;
    if (!options.empty())
      condition = options.starts_with("!")
                      ? (" without " + options.drop_front() + "=false").str()
                      : " with " + llvm::join(wordsOf(options), " or ");
    if (granted.approximated)
      liberties.push_back(
          "it may approximate " +
          llvm::join(wordsOf(granted.approximatedOps()), " and "));
    for (auto [isGranted, text] :
         {std::pair{granted.reassociates, "reductions may be reordered"},
          {granted.assumesNarrowIndices, "indices must fit in 32 bits"},
          {granted.widestInteger != 0,
           "indices must fit in the widest supported integer"},
          {granted.assumesEqualShapes, "selected tensors must have one shape"},
          {granted.assumesDistinctArguments, "arguments must not alias"},
          {granted.copiesReturnedBuffers, "a returned buffer may be a copy"},
          {granted.hidesSymbols, "public symbols may become private"},
          {granted.trustsItsUser, "it trusts its user"}})
      if (isGranted)
        liberties.push_back(text + condition);
  }
}

std::vector<std::string>
PassEntry::drawn(const RegisteredOption &option) const {
  std::vector<std::string> values;
  for (const OptionAxis &axis : optionAxes(row, &pass))
    for (const std::string &value : axis.values)
      if (!targets.empty() && axis.name == option.name && !value.empty() &&
          !llvm::is_contained(values, value))
        values.push_back(value);
  return values;
}

std::string PassEntry::coverage() const {
  return (targets.empty() ? "no target; use -p"
                          : "target " + llvm::join(targets, ", ")) +
         (approximates ? "; floats may differ" : "");
}

static void printPassAsJson(const PassEntry &entry) {
  llvm::json::Array options;
  for (const RegisteredOption &option : entry.pass.options)
    options.push_back(
        llvm::json::Object{{"name", jsonText(option.name)},
                           {"type", jsonText(option.type)},
                           {"values", jsonTexts(option.values)},
                           {"drawn", jsonTexts(entry.drawn(option))}});
  llvm::json::Object object{{"pass", jsonText(entry.pass.name)},
                            {"coverage", jsonText(entry.coverage())},
                            {"description", jsonText(entry.pass.description)},
                            {"checks", entry.checks},
                            {"targets", jsonTexts(entry.targets)},
                            {"programs", jsonTexts(entry.programs)},
                            {"after", jsonTexts(entry.preparations)},
                            {"liberties", jsonTexts(entry.liberties)},
                            {"options", std::move(options)}};
  for (auto [name, text] : {std::pair{"precondition", entry.row.precondition},
                            {"signatures", entry.row.signatures},
                            {"reason", entry.row.limit}})
    if (!text.empty())
      object[name] = text;
  if (entry.yield)
    object["measured"] = llvm::json::Object{
        {"cases", entry.yield->cases},
        {"changed", entry.yield->changed},
        {"judged", entry.yield->judged},
        {"findings", entry.yield->findings},
        {"patterns", entry.yield->patterns.tried.size()},
        {"never_applied", jsonTexts(entry.yield->neverApplied())}};
  llvm::outs() << llvm::json::Value(std::move(object)) << "\n";
}

static void printPassAsText(const PassEntry &entry) {
  auto detail = [](llvm::StringRef label, llvm::StringRef text) {
    if (!text.empty())
      llvm::outs() << "    " << llvm::left_justify(label, 14) << text << "\n";
  };
  llvm::outs() << entry.pass.name << "  " << entry.coverage() << "  "
               << entry.pass.description << "\n";
  detail(entry.targets.empty() ? "not run" : "crashes only", entry.row.limit);
  detail("programs", entry.programs.contains("*")
                         ? "every kind"
                         : llvm::join(entry.programs, ", "));
  for (llvm::StringRef preparation : entry.preparations)
    detail("after", preparation);
  for (const RegisteredOption &option : entry.pass.options) {
    std::vector<std::string> drawn = entry.drawn(option);
    detail("option",
           option.name + "=<" +
               (option.values.empty() ? option.type
                                      : llvm::join(option.values, "|")) +
               ">" +
               (drawn.empty() ? ""
                : drawn == option.values
                    ? ", all drawn"
                    : ", drawn: " + llvm::join(drawn, " ")));
  }
  detail("precondition", entry.row.precondition);
  detail("liberties", llvm::join(entry.liberties, "; "));
  detail("signatures", entry.row.signatures);
  if (const std::optional<PassYield> &yield = entry.yield)
    detail("measured",
           llvm::formatv("of {0} cases, {1} changed, {2} judged, {3} findings",
                         yield->cases, yield->changed, yield->judged,
                         yield->findings)
               .str());
  if (entry.yield && !entry.yield->patterns.tried.empty())
    detail("patterns", llvm::formatv("{0} of {1} applied",
                                     entry.yield->patterns.applied.size(),
                                     entry.yield->patterns.tried.size())
                           .str());
}

llvm::Error assay::listPasses(const Arguments &arguments) {
  constexpr unsigned quickCases = 8;
  auto bench = Bench::create(
      arguments, {{.effort = Effort::Campaign, .useSolver = false}},
      {.passSeconds = 1, .otherSeconds = 20, .megabytes = 1024});
  if (!bench)
    return bench.takeError();
  Judge &judge = (*bench)->judge;
  const Toolchain &toolchain = judge.toolchain();
  GeneratorRegistry registry = generatorsOf(toolchain);
  llvm::Expected<GeneratorsByPass> byPass = generatorsByPass(registry, judge);
  if (!byPass)
    return byPass.takeError();

  // A tool takes a process for each case.
  unsigned cases =
      std::min<uint64_t>(arguments.integer(OPT_Cases).value_or(
                             judge.runner().batchSize() > 1 ? 0 : quickCases),
                         UINT_MAX);
  YieldMeter meter(*byPass, judge);
  bool json = arguments.has(OPT_Json);
  llvm::StringMap<unsigned> byChecks;
  unsigned total = 0, judged = 0;
  std::vector<RegisteredPass> passes = readPassRegistry(toolchain.options());
  auto names = llvm::map_to_vector(
      passes,
      [](const RegisteredPass &pass) -> llvm::StringRef { return pass.name; });
  std::vector<std::string> wanted =
      llvm::ArrayRef(arguments.inputs()).drop_front();
  for (const std::string &name : wanted)
    if (!llvm::is_contained(names, name))
      return llvm::createStringError("there is no pass '" + name + "'" +
                                     didYouMean(name, names));
  for (const RegisteredPass &pass : passes) {
    if (!wanted.empty() && !llvm::is_contained(wanted, pass.name))
      continue;
    PassEntry entry(pass, byPass->lookup(pass.name));
    if (cases > 0 && !entry.targets.empty())
      entry.yield = meter.measure(pass.name, cases,
                                  arguments.integer(OPT_Seed).value_or(0));
    (json ? printPassAsJson : printPassAsText)(entry);
    llvm::outs().flush();
    ++total;
    ++byChecks[entry.checks];
    judged +=
        entry.checks == "refinement" && entry.yield && entry.yield->judged;
  }

  llvm::raw_ostream &summary = arguments.text();
  summary << llvm::formatv("\n{0} passes: {1} checked for refinement, {2} only "
                           "for crashes and invalid IR, {3} not run\n",
                           total, byChecks["refinement"], byChecks["crashes"],
                           byChecks["nothing"]);
  if (cases > 0)
    summary << llvm::formatv("{0} changed a program that was then judged, in "
                             "{1} cases each (--cases sets that)\n",
                             judged, cases);
  else
    summary << "--cases NUMBER measures their rates\n";
  return llvm::Error::success();
}
