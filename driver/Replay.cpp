// mlir-assay replay: judges findings and regression cases again.

#include "reducer/replay/Replay.h"
#include "driver/Commands.h"
#include "driver/Setup.h"
#include "reports/formats/Text.h"
#include "reports/records/Json.h"
#include "reports/store/Files.h"

#include "llvm/Support/FileSystem.h"

using namespace assay;

static void printReplayed(const StoredCase &stored, const Replayed &result) {
  llvm::raw_ostream &os = llvm::outs();
  const Expectation &expected = result.expected;
  os << printable(stored.path) << ": " << replayStatusName(result.status)
     << " (" << verdictName(result.judgement.verdict)
     << (result.usedRecordedOutput ? ", of the recorded output)" : ")")
     << needsRemark(result.judgement);
  if (result.isSurprise || result.status == ReplayStatus::Fixed)
    os << (result.isSurprise ? ", UNEXPECTED: " : ", ") << "recorded as "
       << expected.outcome << " with "
       << printable(expected.tool + " " + expected.version);
  if (result.isInBaseline)
    os << ", as does the baseline";
  os << "\n";
  if (result.isSurprise || result.status == ReplayStatus::NotJudged)
    printJudgement(os << "  ", "", result.judgement, result.stack);
}

static void printReplayedJson(const StoredCase &stored,
                              const Replayed &result) {
  llvm::json::Object object = judgementToJson(result.judgement);
  object["file"] = jsonText(stored.path);
  if (stored.finding)
    object["id"] = stored.finding->id();
  object["status"] = replayStatusName(result.status);
  object["expected"] = result.expected.outcome;
  object["unexpected"] = result.isSurprise;
  if (result.isInBaseline)
    object["in_baseline"] = true;
  object["recorded_output"] = result.usedRecordedOutput;
  llvm::outs() << llvm::json::Value(std::move(object)) << "\n";
}

/// Does what `--add` and `--record` ask for one case.
static llvm::Error recordReplayed(const Arguments &arguments,
                                  const Toolchain &toolchain,
                                  const StoredCase &stored,
                                  const Replayed &result) {
  std::optional<std::string> corpus = arguments.value(OPT_Add);
  if (stored.finding ? !corpus : !arguments.has(OPT_Record))
    return llvm::Error::success();
  Regression entry = stored.regression;
  llvm::StringRef outcome = outcomeOf(result.judgement.verdict);
  if (!outcome.empty() && !result.usedRecordedOutput &&
      result.status != ReplayStatus::Disputed)
    entry.expect({outcome.str(), toolchain.toolName(), toolchain.version()});

  std::string path = stored.path;
  if (stored.finding) {
    if (llvm::Error error = makeFolder(*corpus))
      return error;
    path = joinPath(*corpus, stored.finding->id() + ".mlir");
  }
  // An entry that is there may have notes and expectations of its own.
  if (stored.finding ? llvm::sys::fs::exists(path)
                     : entry.text == stored.regression.text)
    return llvm::Error::success();
  if (llvm::Error error = replaceFile(path, entry.text))
    return error;
  llvm::errs() << "wrote " << path << "\n";
  return llvm::Error::success();
}

/// The older tool says what is expected, in place of the record.
static void compareWithBaseline(Baseline &baseline, const StoredCase &stored,
                                Replayed &result) {
  std::optional<CaseText> text = llvm::expectedToOptional(stored.toCase());
  bool fails = text && isFinding(result.judgement.verdict);
  result.isInBaseline = fails && baseline.has({*text, result.judgement});
  result.isSurprise =
      fails && !result.isInBaseline && result.status != ReplayStatus::Disputed;
}

CommandResult assay::replayCommand(const Arguments &arguments) {
  auto bench = Bench::create(arguments);
  if (!bench)
    return bench.takeError();
  StoredCases all;
  for (const std::string &path : arguments.inputs())
    if (llvm::Error error = all.read(path))
      return error;
  warnOfDamage(all.damaged);

  Sandbox sandbox((*bench)->judge);
  bool json = arguments.has(OPT_Json);
  std::map<ReplayStatus, unsigned> statuses;
  VerdictCounts counts;
  unsigned surprises = 0;
  for (const StoredCase &stored : all.cases) {
    Replayed result = replay(sandbox, stored);
    if ((*bench)->baseline && !result.usedRecordedOutput)
      compareWithBaseline(*(*bench)->baseline, stored, result);
    ++statuses[result.status];
    ++counts[result.judgement.verdict];
    surprises += result.isSurprise;
    (json ? printReplayedJson : printReplayed)(stored, result);
    llvm::outs().flush();
    if (llvm::Error error =
            recordReplayed(arguments, *(*bench)->toolchain, stored, result))
      return error;
  }

  llvm::raw_ostream &os = arguments.text();
  for (auto [status, count] : statuses)
    os << count << " " << replayStatusName(status) << ", ";
  os << surprises << " unexpected\ntotal: " << describeCounts(counts) << "\n";
  if (surprises)
    return ExitFinding;
  if (!all.damaged.empty() || counts[Verdict::Error])
    return ExitError;
  return statuses[ReplayStatus::NotJudged] == all.cases.size()
             ? ExitNothingChecked
             : ExitClean;
}
