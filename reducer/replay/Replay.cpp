#include "reducer/replay/Replay.h"

#include "reports/store/Files.h"
#include "reports/store/Store.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace assay;
using llvm::StringRef;

llvm::Expected<CaseText> StoredCase::toCase() const {
  Source source{regression.text, path};
  if (finding)
    return CaseText{{finding->input, joinPath(path, "input.mlir")},
                    finding->pipeline,
                    finding->allowReassociation,
                    std::nullopt,
                    aliasingMarkedIn(finding->input)};
  llvm::Expected<std::vector<CaseText>> cases = casesOfFile(source, {});
  if (!cases)
    return cases.takeError();
  if (cases->size() != 1)
    return llvm::createStringError(path + ": an entry must hold one case");
  return std::move(cases->front());
}

RefinementOptions StoredCase::withInput(RefinementOptions options) const {
  if (!regression.entry.empty()) {
    options.entry = regression.entry;
    options.arguments = regression.arguments;
  }
  return options;
}

static llvm::Expected<StoredCase> readStoredCase(StringRef path) {
  if (llvm::sys::fs::is_directory(path)) {
    llvm::Expected<Finding> finding = readFinding(path);
    if (!finding)
      return finding.takeError();
    return StoredCase{path.str(), Regression::of(*finding), *finding};
  }
  llvm::Expected<Source> source = readSource(path);
  if (!source)
    return source.takeError();
  llvm::Expected<Regression> regression = Regression::parse(source->text);
  if (!regression)
    return llvm::createFileError(path, regression.takeError());
  return StoredCase{path.str(), std::move(*regression)};
}

static llvm::Error addStoredCases(StringRef path, unsigned depth,
                                  StoredCases &all) {
  // Symbolic links may form a circle.
  constexpr unsigned maxDepth = 8;
  StringRef parent = llvm::sys::path::parent_path(path);
  if (!llvm::sys::fs::is_directory(path) || isFindingFolder(path) ||
      llvm::sys::path::filename(parent) == "findings") {
    if (llvm::Expected<StoredCase> stored = readStoredCase(path))
      all.cases.push_back(std::move(*stored));
    else
      all.damaged.push_back(llvm::toString(stored.takeError()));
    return llvm::Error::success();
  }
  if (depth == maxDepth)
    return llvm::createStringError(path + ": more than 8 folders deep");
  if (std::string findings = joinPath(path, "findings");
      llvm::sys::fs::is_directory(findings))
    return addStoredCases(findings, depth + 1, all);
  llvm::Expected<std::vector<std::string>> entries = listFolder(path);
  if (!entries)
    return entries.takeError();
  for (const std::string &entry : *entries)
    if (entry.ends_with(".mlir") || llvm::sys::fs::is_directory(entry))
      if (llvm::Error error = addStoredCases(entry, depth + 1, all))
        return error;
  return llvm::Error::success();
}

llvm::Error StoredCases::read(StringRef path) {
  if (std::error_code code =
          llvm::sys::fs::access(path, llvm::sys::fs::AccessMode::Exist);
      code && path != "-")
    return llvm::createFileError(path, code);
  // A finding's input stands for the finding.
  StringRef parent = llvm::sys::path::parent_path(path);
  if (llvm::sys::path::filename(path) == "input.mlir" &&
      isFindingFolder(parent))
    path = parent.empty() ? "." : parent;
  return addStoredCases(path.size() > 1 ? path.rtrim('/') : path, 0, *this);
}

StringRef assay::replayStatusName(ReplayStatus status) {
  constexpr std::array<llvm::StringLiteral, numReplayStatuses> names = {
      "still failing", "fails differently", "fixed",     "still passing",
      "regressed",     "disputed",          "not judged"};
  return names[static_cast<unsigned>(status)];
}

StringRef assay::outcomeOf(Verdict verdict) {
  if (isJudged(verdict) || verdict == Verdict::Unchanged)
    return "correct";
  return isFinding(verdict) || verdict == Verdict::Declined
             ? verdictName(verdict)
             : "";
}

static ReplayStatus statusOf(const Expectation &expected, Verdict verdict) {
  if (outcomeOf(verdict).empty())
    return ReplayStatus::NotJudged;
  if (expected.outcome == "disputed")
    return ReplayStatus::Disputed;
  if (!expected.expectsFinding())
    return isFinding(verdict) ? ReplayStatus::Regressed
                              : ReplayStatus::StillPassing;
  if (!isFinding(verdict))
    return ReplayStatus::Fixed;
  // A pass that reads stray memory crashes or gives invalid IR, by chance.
  auto isBroken = [](StringRef outcome) {
    return outcome == "crash" || outcome == "invalid-ir";
  };
  return outcomeOf(verdict) == expected.outcome ||
                 (isBroken(outcomeOf(verdict)) && isBroken(expected.outcome))
             ? ReplayStatus::StillFailing
             : ReplayStatus::FailsDifferently;
}

static CaseReport judgeStoredCase(Sandbox &sandbox, const StoredCase &stored,
                                  bool useRecordedOutput) {
  llvm::Expected<CaseText> text = stored.toCase();
  if (!text)
    return {{{.reason = llvm::toString(text.takeError())}}};
  if (useRecordedOutput)
    return sandbox.isolated.compare(
        *text, {stored.regression.output, stored.path + " (OUTPUT lines)"},
        sandbox.options);
  // A witness that needs more than values may have none that can be given.
  return sandbox.judgeOnInput(*text,
                              stored.withInput(sandbox.options.refinement));
}

Replayed assay::replay(Sandbox &sandbox, const StoredCase &stored) {
  const Regression &regression = stored.regression;
  const Toolchain &toolchain = sandbox.toolchain();
  const Expectation *own =
      regression.nearest(toolchain.toolName(), toolchain.version());
  Replayed result{.expected = own ? *own : regression.expectations.front()};
  result.usedRecordedOutput = !own && !regression.output.empty();

  CaseReport report =
      judgeStoredCase(sandbox, stored, result.usedRecordedOutput);
  result.judgement = decisive(report.judgements);
  result.stack = report.stackOf(decisive(report.judgements));
  result.status = statusOf(result.expected, result.judgement.verdict);
  // The passes of another tool need not exist here.
  if (!own && !result.usedRecordedOutput &&
      result.judgement.verdict == Verdict::Error)
    result.judgement.verdict = Verdict::Unsupported;

  bool isBinding =
      result.usedRecordedOutput || (own && own->version == toolchain.version());
  if (result.status == ReplayStatus::Regressed)
    result.isSurprise =
        !own || !isEarlierVersion(toolchain.version(), own->version);
  else if (isBinding && result.expected.outcome != "disputed")
    result.isSurprise = result.status != ReplayStatus::StillFailing &&
                        result.status != ReplayStatus::StillPassing &&
                        result.judgement.verdict != Verdict::Error;
  return result;
}
