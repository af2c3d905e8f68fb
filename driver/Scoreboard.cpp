#include "driver/Scoreboard.h"

#include "isolation/Interrupt.h"
#include "reports/formats/Text.h"
#include "reports/records/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace assay;

ExitStatus assay::exitStatusOf(const VerdictCounts &counts, uint64_t checked,
                               bool allAreKnown, const Arguments &arguments) {
  uint64_t findings = counts.sum(isFinding);
  if (findings > 0 && !allAreKnown)
    return ExitFinding;
  if (counts[Verdict::Error] > 0)
    return ExitError;
  llvm::outs().flush();
  if (checked + findings == 0) {
    llvm::errs() << "nothing was checked\n";
    return ExitNothingChecked;
  }
  uint64_t judged = counts.sum(isJudged) + findings;
  uint64_t changed =
      counts.total() - counts[Verdict::Unchanged] - counts[Verdict::Declined];
  if (judged == 0 && changed > 0) {
    llvm::errs() << "nothing that changed was judged\n";
    return ExitNothingChecked;
  }
  double wanted = arguments.real(OPT_MinJudged).value_or(0);
  if (judged * 100.0 >= wanted * changed)
    return ExitClean;
  llvm::errs() << llvm::formatv(
      "only {0} of the {1} changed were judged, which is below --min-judged\n",
      judged, changed);
  return ExitNothingChecked;
}

Scoreboard::Scoreboard(const Arguments &arguments, IsolatedJudge &judge)
    : arguments(arguments), json(arguments.has(OPT_Json)) {
  judge.watch(std::bind_front(&Scoreboard::wait, this));
}

void Scoreboard::wait(const std::string &activity) {
  // Until now there was nothing to print, and input may have come from a user.
  catchInterrupts();
  if (interrupted()) {
    add(presentFile,
        CaseReport{{{.verdict = Verdict::Inconclusive,
                     .reason = "stopped early, at this: " + activity}}});
    ExitStatus known = finish();
    llvm::outs().flush();
    // The workers end with this process.
    std::_Exit(known == ExitClean ? ExitNothingChecked : known);
  }
  auto waited = std::chrono::duration_cast<std::chrono::seconds>(
                    std::chrono::steady_clock::now() - lastNews)
                    .count();
  if (waited > 0) {
    llvm::outs().flush();
    status.show(llvm::formatv("{0} s: {1}: {2}", waited, printable(presentFile),
                              printable(activity)));
  }
}

void Scoreboard::announce(const ResolvedPipeline &next) {
  status.clear();
  if (!json && next.text != pipeline.text)
    llvm::outs() << "testing " << printable(next.text) << " of " << next.origin
                 << "\n";
  pipeline = next;
}

/// As a compiler prints it: "FILE:LINE:COLUMN: error: MESSAGE".
static void printErrorVerdict(llvm::StringRef file,
                              const Judgement &judgement) {
  llvm::StringRef message = judgement.reason;
  std::string place = file.str();
  if (message.starts_with(place + ":")) {
    size_t end = message.find(": ", file.size());
    place = message.substr(0, end);
    message = message.substr(end).substr(2);
  } else if (judgement.line > 1) {
    place += ":" + std::to_string(judgement.line);
  }
  llvm::outs().flush();
  llvm::WithColor::error(llvm::errs(), printable(place))
      << printable(message) << "\n";
}

void Scoreboard::add(llvm::StringRef file, const CaseReport &report,
                     llvm::ArrayRef<FindingNote> notes) {
  status.clear();
  lastNews = std::chrono::steady_clock::now();
  anyChanged |= report.changed;
  for (auto [index, judgement] : llvm::enumerate(report.judgements)) {
    FindingNote note = notes.empty() ? FindingNote() : notes[index];
    ++counts[judgement.verdict];
    newFindings += isFinding(judgement.verdict) && note.knownAs.empty() &&
                   !note.isInBaseline;
    if (judgement.verdict == Verdict::Error)
      printErrorVerdict(file, judgement);
    else if (!json)
      printJudgement(llvm::outs(), file, judgement, report.stackOf(judgement));
    if (!json) {
      printField(llvm::outs(), "pattern:", note.pattern);
      printField(llvm::outs(), "known as:", note.knownAs);
      printField(llvm::outs(),
                 "baseline:", note.isInBaseline ? "fails too" : "");
      continue;
    }
    llvm::json::Object object = judgementToJson(judgement);
    object["file"] = jsonText(file);
    object["line"] = std::max(judgement.line, 1U);
    if (!note.pattern.empty())
      object["pattern"] = jsonText(note.pattern);
    if (!note.knownAs.empty())
      object["known_as"] = jsonText(note.knownAs);
    if (note.isInBaseline)
      object["in_baseline"] = true;
    if (!pipeline.text.empty()) {
      object["pipeline"] = jsonText(pipeline.text);
      object["passes_of"] = jsonText(pipeline.origin);
    }
    llvm::outs() << llvm::json::Value(std::move(object)) << "\n";
  }
  llvm::outs().flush();
}

void Scoreboard::add(llvm::StringRef file, llvm::Error error) {
  ResolvedPipeline announced = std::exchange(pipeline, {});
  add(file, CaseReport{{{.reason = llvm::toString(std::move(error))}}});
  pipeline = std::move(announced);
}

static constexpr std::array skipNouns = {"file", "RUN line", "chunk"};

void Scoreboard::add(llvm::StringRef file, const Skip &skip) {
  status.clear();
  ++skipped[skip.kind];
  llvm::errs() << printable(file)
               << (skip.line ? ":" + std::to_string(skip.line) : "")
               << ": skipped " << skipNouns[skip.kind] << ": "
               << printable(skip.reason) << "\n";
}

ExitStatus Scoreboard::finish() {
  status.clear();
  llvm::raw_ostream &os = arguments.text();
  std::vector<std::string> skips;
  skips.reserve(skipped.size());
  for (auto [kind, count] : skipped)
    skips.push_back(counted(count, skipNouns[kind]));
  if (!skips.empty())
    os << "skipped: " << llvm::join(skips, ", ") << "\n";
  os << "total: " << describeCounts(counts) << "\n";
  uint64_t unchanged = counts[Verdict::Unchanged];
  if (!pipeline.text.empty() && !anyChanged && unchanged > 0 &&
      counts.sum(isFinding) == 0)
    os << "the passes changed nothing\n";
  return exitStatusOf(counts, counts.sum(isJudged) + unchanged,
                      newFindings == 0, arguments);
}
