#include "driver/CampaignDisplay.h"

#include "driver/Cases.h"
#include "passes/input/CaseText.h"
#include "reports/formats/Text.h"
#include "reports/records/Json.h"
#include "reports/records/RunJson.h"
#include "reports/store/Files.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

CampaignDisplay::CampaignDisplay(const Toolchain &toolchain, std::string folder,
                                 bool json)
    : toolchain(toolchain), folder(std::move(folder)), json(json) {}

static std::string describeProgress(const Statistics &state) {
  const Tally &tally = state.run.tally;
  double cases = std::max<double>(tally.cases, 1);
  return llvm::formatv(
      "{0} in {1:F1} s ({2:F0} a second), {3:P0} changed, {4:P0} judged, {5}",
      counted(tally.cases, "case"), state.run.seconds,
      tally.cases / std::max(state.run.seconds, 0.001), tally.changed / cases,
      tally.verdicts.sum(isJudged) / cases,
      counted(state.findings.size(), "finding"));
}

void CampaignDisplay::clearStatus() { status.clear(); }

void CampaignDisplay::showProgress(const Statistics &state) {
  // A log gets a sign of life now and then.
  if (state.run.seconds - lastShown < (status.isOnTerminal ? 0.2 : 60))
    return;
  lastShown = state.run.seconds;
  std::string line = describeProgress(state);
  if (status.isOnTerminal)
    status.show(line);
  else
    llvm::errs() << line << "\n";
}

void CampaignDisplay::showFinding(const Finding &finding,
                                  llvm::StringRef path) {
  constexpr unsigned shownInFull = 3;
  clearStatus();
  if (findingsShown++ < shownInFull) {
    text() << "\nfinding " << path << "\n";
    printJudgement(text(), "", finding.judgement, finding.stack);
    printField(text(), "culprit:", finding.culprit);
  } else {
    text() << (findingsShown == shownInFull + 1 ? "\n" : "") << "finding "
           << finding.id() << ": " << printable(finding.title()) << "\n";
  }
  text().flush();
}

static double secondsOf(const Statistics &state, const char *counter) {
  auto entry = state.run.tally.counters.find(counter);
  return entry == state.run.tally.counters.end() ? 0 : entry->second / 1000.0;
}

/// New ones first, then by reportRank(), and then the most frequent.
static std::vector<const Statistics::Seen *>
rankedFindings(const Statistics &state) {
  std::vector<const Statistics::Seen *> sorted;
  sorted.reserve(state.findings.size());
  for (const auto &[id, seen] : state.findings)
    sorted.push_back(&seen);
  auto rank = [](const Statistics::Seen *seen) {
    const Finding &finding = seen->finding;
    return std::tuple(!seen->knownAs.empty(), reportRank(finding.judgement),
                      ~seen->count, llvm::StringRef(finding.signature));
  };
  std::ranges::sort(sorted, {}, rank);
  return sorted;
}

static llvm::json::Object campaignToJson(const Statistics &state) {
  llvm::json::Array findings;
  for (const Statistics::Seen *each : rankedFindings(state)) {
    const Statistics::Seen &seen = *each;
    llvm::json::Object finding{
        {"id", seen.finding.id()},
        {"verdict", verdictName(seen.finding.judgement.verdict)},
        {"pass", jsonText(seen.finding.judgement.pass)},
        {"signature", jsonText(seen.finding.signature)},
        {"title", jsonText(seen.finding.title())},
        {"known", !seen.knownAs.empty()},
        {"count", seen.count}};
    if (!seen.finding.culprit.empty())
      finding["culprit"] = jsonText(seen.finding.culprit);
    addNeedsToJson(finding, seen.finding.judgement);
    findings.push_back(std::move(finding));
  }
  llvm::json::Object generators;
  for (const auto &[name, tally] : state.generators)
    generators[name] =
        llvm::json::Object{{"cases", tally.cases},
                           {"changed", tally.changed},
                           {"verdicts", countsToJson(tally.verdicts)}};
  llvm::json::Object audits;
  for (auto [status, count] : state.audits)
    audits[nativeStatusName(status)] = count;
  return llvm::json::Object{
      {"native_audits", std::move(audits)},
      {"cases", state.run.tally.cases},
      {"changed", state.run.tally.changed},
      {"seconds", state.run.seconds},
      {"seconds_reducing", secondsOf(state, reducingCounter)},
      {"seconds_running", secondsOf(state, caseLoopCounter)},
      {"seconds_on_repeats", secondsOf(state, repeatsCounter)},
      {"unexamined", state.untraced},
      {"in_baseline", state.inBaseline()},
      {"resumed", state.resumed},
      {"verdicts", countsToJson(state.run.tally.verdicts)},
      {"findings", std::move(findings)},
      {"errors", jsonTexts(state.errors)},
      {"generators", std::move(generators)}};
}

/// The findings need most of the screen.
static bool isCrowded(const Statistics &state) {
  return state.findings.size() > 4;
}

static void printGenerators(llvm::raw_ostream &os, const Statistics &state) {
  size_t maxShown = isCrowded(state) ? 3 : 24;
  std::vector<std::pair<std::string, Tally>> rows(state.generators.begin(),
                                                  state.generators.end());
  Tally others;
  size_t numOthers = std::max(rows.size(), maxShown) - maxShown;
  if (numOthers > 1) {
    auto weight = [](const Tally &tally) {
      return std::pair(tally.verdicts.sum(isFinding), tally.cases);
    };
    llvm::sort(rows, [&](const auto &left, const auto &right) {
      return weight(left.second) > weight(right.second);
    });
    for (; rows.size() > maxShown; rows.pop_back())
      others += rows.back().second;
    rows.emplace_back(
        std::to_string(numOthers) + " that fail less (see --json)", others);
  }
  os << "\nby generator:\n";
  for (const auto &[name, tally] : rows)
    os << llvm::formatv("  {0,9}  {1}: {2}\n", tally.cases, name,
                        describeCounts(tally.verdicts));
}

/// The first findings of each pass, in at most a screen's share of lines.
static void printFindings(llvm::raw_ostream &os, const Statistics &state) {
  constexpr size_t maxFindings = 14, maxPasses = 6;
  llvm::MapVector<llvm::StringRef, std::vector<const Statistics::Seen *>>
      byPass;
  for (const Statistics::Seen *seen : rankedFindings(state))
    byPass[seen->finding.judgement.pass].push_back(seen);
  auto shown = byPass.getArrayRef().take_front(maxPasses);
  auto linesAt = [&](size_t each) {
    return llvm::sum_of(llvm::map_range(shown, [&](const auto &group) {
      return std::min(group.second.size(), each);
    }));
  };
  size_t each = maxFindings;
  while (linesAt(each) > maxFindings)
    --each;
  for (const auto &[pass, findings] : shown) {
    os << counted(findings.size(), "finding") << (pass.empty() ? "" : " in ")
       << printable(pass)
       << (findings.size() > each ? ", the first " + std::to_string(each) : "")
       << ":\n";
    for (const Statistics::Seen *seen :
         llvm::ArrayRef(findings).take_front(each))
      os << llvm::formatv("  {0,9}  {1}: {2}: {3}{4}\n", seen->count,
                          seen->finding.id(),
                          verdictName(seen->finding.judgement.verdict),
                          printable(seen->finding.summary()),
                          seen->knownAs.empty()
                              ? ""
                              : " (known as " + printable(seen->knownAs) + ")");
  }
  size_t others = 0;
  for (const auto &group : byPass.getArrayRef().drop_front(shown.size()))
    others += group.second.size();
  if (others > 0)
    os << counted(others, "finding") << " in other passes\n";
  if (state.untraced > 0)
    os << counted(state.untraced, "failing case")
       << " not examined, and counted under no finding\n";
  if (state.inBaseline() > 0)
    os << counted(state.inBaseline(), "failing case")
       << " that the baseline fails too\n";
}

static void printAudits(llvm::raw_ostream &os, const Statistics &state) {
  if (state.audits.empty())
    return;
  os << "native audits of the interpreter: ";
  llvm::interleaveComma(state.audits, os, [&](const auto &audit) {
    os << audit.second << ' ' << nativeStatusName(audit.first);
  });
  os << '\n';
  for (const std::string &disagreement : state.disagreements)
    printField(os, "", disagreement);
}

static void printCases(llvm::raw_ostream &os, llvm::StringRef title,
                       llvm::ArrayRef<std::string> cases) {
  if (!cases.empty())
    os << title << (cases.size() < Statistics::maxNamed ? "" : ", the first")
       << ":\n";
  for (const std::string &each : cases)
    printField(os, "", each);
}

/// The report has all passes and all names.
static void printUnreached(llvm::raw_ostream &os, const Statistics &state) {
  constexpr size_t namesShown = 3;
  auto ranked = llvm::to_vector(llvm::make_pointer_range(state.run.unreached));
  llvm::sort(ranked, [](const auto *left, const auto *right) {
    return std::pair(right->second.size(), left->first) <
           std::pair(left->second.size(), right->first);
  });
  for (const auto *entry :
       llvm::ArrayRef(ranked).take_front(isCrowded(state) ? 1 : 4)) {
    const auto &[pass, unreached] = *entry;
    std::vector<std::string> names = unreached.patterns;
    llvm::append_range(names, unreached.functions);
    os << "never reached in " << printable(pass) << ": "
       << unreached.describe();
    if (!names.empty())
      os << " ("
         << printable(
                llvm::join(llvm::ArrayRef(names).take_front(namesShown), ", "))
         << (names.size() > namesShown ? ", ...)" : ")");
    os << "\n";
  }
}

static void printCampaignDetails(llvm::raw_ostream &os,
                                 const Statistics &state) {
  size_t obstaclesShown = isCrowded(state) ? 2 : 10;
  printGenerators(os, state);
  std::vector<const Statistics::Obstacle *> obstacles =
      state.obstaclesByCount();
  if (!obstacles.empty())
    os << "not judged, most often:\n";
  for (const auto *obstacle :
       llvm::ArrayRef(obstacles).take_front(obstaclesShown))
    os << llvm::formatv("  {0,9}  {1}: {2} ({3})\n", obstacle->count,
                        verdictName(obstacle->verdict),
                        printable(obstacle->reason), obstacle->origin);
  printCases(os, "errors", state.errors);
  printCases(os, "deaths that a fresh worker did not repeat",
             state.unrepeatedDeaths);
  printAudits(os, state);
  printFindings(os, state);
  if (state.resumed > 0)
    os << "resumed after " << state.resumed << " cases, which are counted in\n";
  double running = secondsOf(state, caseLoopCounter);
  if (double reducing = secondsOf(state, reducingCounter); reducing > 0)
    os << llvm::formatv("{0:P0} of the jobs' time went to running cases, and "
                        "the rest to reducing failures\n",
                        running / (running + reducing));
}

void CampaignDisplay::showSummary(const Statistics &state,
                                  const SeedCorpus *seeds, bool isComplete,
                                  uint64_t casesLeft) {
  clearStatus();
  const Tally &tally = state.run.tally;
  std::string origin = toolchain.describe(
      llvm::join(llvm::make_first_range(state.run.passes), ","));
  if (seeds)
    printSeedCounts(text(), *seeds);
  printCampaignDetails(text(), state);
  if (!state.run.blocks.empty())
    text() << describeBlocks(state.run.blocks.back().counts) << "\n";
  printUnreached(text(), state);
  text() << "tested the passes of " << origin << "\n"
         << describeProgress(state) << "\n"
         << "total: " << describeCounts(tally.verdicts) << "\n";
  if (state.rejected * 2 > tally.cases)
    text() << llvm::formatv("{0} rejected {1} of the {2} cases: it lacks their "
                            "passes or dialects, or reads another syntax\n",
                            toolchain.toolName(), state.rejected, tally.cases);
  else if (tally.changed == 0 && state.findings.empty())
    text() << "the passes changed nothing\n";
  if (std::vector<const Statistics::Seen *> ranked = rankedFindings(state);
      !ranked.empty() && ranked.front()->knownAs.empty())
    text() << "next: read "
           << printable(
                  quoteWord(joinPath(joinPath(joinPath(folder, "findings"),
                                              ranked.front()->finding.id()),
                                     "report.md")))
           << ", or run: mlir-assay report " << printable(quoteWord(folder))
           << " -o report.html\n";
  if (casesLeft > 0)
    text() << "stopped early, with " << counted(casesLeft, "case")
           << " not run\n";
  else if (!isComplete)
    text() << "stopped early, before the end of --time\n";
  if (!json)
    return;
  llvm::json::Object object = campaignToJson(state);
  object["stopped_early"] = !isComplete;
  if (!state.run.blocks.empty())
    object["blocks"] = blocksToJson(state.run.blocks.back().counts);
  if (!state.run.unreached.empty())
    object["unreached"] = jsonMap(state.run.unreached);
  if (seeds)
    object["seeds"] = seedCountsToJson(*seeds);
  object["passes_of"] = jsonText(origin);
  llvm::outs() << llvm::json::Value(std::move(object)) << "\n";
}
