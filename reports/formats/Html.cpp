#include "reports/formats/Diff.h"
#include "reports/formats/Markup.h"
#include "reports/formats/Plot.h"
#include "reports/formats/Summary.h"
#include "reports/formats/Text.h"
#include "reports/records/Signature.h"
#include "reports/reproducers/Reproduction.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using llvm::formatv;
using llvm::raw_ostream;
using llvm::StringRef;

static constexpr llvm::StringLiteral pageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'">
<title>mlir-assay report</title>
<style>
:root { color-scheme: light dark; --line: #8884; --tint: #8881; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem;
       margin: 2rem auto; padding: 0 1rem; }
h3, td { overflow-wrap: anywhere; }
h4 { margin: 1rem 0 .3rem; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: .3rem .6rem; text-align: left; vertical-align: top;
         border-bottom: 1px solid var(--line); }
td:first-child, .number, .verdict { white-space: nowrap; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
pre { background: var(--tint); padding: .6rem; margin: 0; overflow-x: auto;
      font-size: 13px; }
ins, del { display: inline-block; min-width: 100%; text-decoration: none; }
ins { background: #2da44e30; }
del { background: #cf222e30; }
section { border-top: 1px solid var(--line); margin-top: 2rem; }
summary { cursor: pointer; margin: .5rem 0 .3rem; }
.plots { display: flex; flex-wrap: wrap; gap: 1.5rem; }
figure { flex: 1 1 18rem; margin: 0; }
figcaption { font-weight: 600; }
svg text { font-size: 11px; fill: currentColor; }
polyline { fill: none; stroke-width: 2; }
.grid { stroke: var(--line); }
.key { border-left: .8em solid; padding: 0 .7em 0 .3em; font-size: 13px;
       white-space: nowrap; }
.new { background: #d55e00; color: white; border-radius: .3em; padding: 0 .4em;
       font-size: 13px; font-weight: 600; }
.file th { background: var(--tint); font-weight: 600; }
.findings td:last-child { width: 100%; }
.damaged { border-left: 4px solid #cf222e; padding-left: .6rem; }
</style>
</head>
<body>
<h1>mlir-assay report</h1>
)";

static std::string numberCell(uint64_t number) {
  return formatv("<td class=\"number\">{0:n}</td>", number);
}

static void writePlots(raw_ostream &os, const Summary &summary) {
  auto over = [&](const char *name, const char *colour, auto valueOf) {
    Series series{name, colour};
    for (const Sample &sample : summary.samples)
      series.points.emplace_back(sample.seconds, valueOf(sample.tally));
    return series;
  };
  auto verdicts = [&](const char *name, const char *colour,
                      bool (*selects)(Verdict)) {
    return over(name, colour, [selects](const Tally &tally) {
      return tally.verdicts.sum(selects);
    });
  };
  const char *blue = "#0072b2", *green = "#009e73", *red = "#d55e00";
  Series findings{"findings", red, {{0, 0}}};
  for (auto [earlier, second] : llvm::enumerate(summary.discoveries)) {
    findings.points.emplace_back(second, earlier);
    findings.points.emplace_back(second, earlier + 1);
  }
  findings.points.emplace_back(
      std::max(summary.seconds, findings.points.back().first),
      summary.discoveries.size());

  os << "<h2>Over time</h2>\n<div class=\"plots\">\n"
     << plotFigure("Cases", {over("run", blue, std::mem_fn(&Tally::cases)),
                             over("changed by the passes", green,
                                  std::mem_fn(&Tally::changed))})
     << plotFigure(
            "Verdicts",
            {verdicts("judged right", green, isJudged),
             verdicts("failing", red, isFinding),
             verdicts("unchanged", "#999",
                      [](Verdict is) { return is == Verdict::Unchanged; }),
             verdicts("not judged", "#cc79a7",
                      [](Verdict is) { return is >= Verdict::Declined; })})
     << plotFigure("Distinct findings", findings) << "</div>\n";
}

static void writePassTable(raw_ostream &os, const Summary &summary) {
  os << "<h2>By pass</h2>\n<table>\n<tr><th>pass</th>"
        "<th class=\"number\">cases</th><th class=\"number\">changed</th>"
        "<th class=\"number\">findings</th><th>verdicts</th></tr>\n";
  auto rows = llvm::to_vector(llvm::make_pointer_range(summary.passes));
  llvm::sort(rows, [](const auto *left, const auto *right) {
    return std::tie(right->second.findings, left->first) <
           std::tie(left->second.findings, right->first);
  });
  for (const auto &[pass, row] : llvm::make_pointee_range(rows))
    os << "<tr><td>"
       << (row.findings ? formatv("<a href=\"#p{0}\">{1}</a>", shortHash(pass),
                                  markupText(pass))
                              .str()
                        : markupText(pass))
       << "</td>" << numberCell(row.tally.cases)
       << numberCell(row.tally.changed) << numberCell(row.findings) << "<td>"
       << describeCounts(row.tally.verdicts) << "</td></tr>\n";
  os << "</table>\n";
}

static void writeHtmlBlocks(raw_ostream &os, const Results &results) {
  std::vector<BlockSample> history = blocksOverTime(results);
  if (history.empty())
    return;
  std::vector<std::string> passes = history.back().counts.ranking();
  Series all{"all passes", "#0072b2", {{0, 0}}};
  for (const BlockSample &sample : history)
    all.points.emplace_back(sample.seconds, sample.counts.total);
  std::vector<Series> largest;
  constexpr std::array colours = {"#0072b2", "#009e73", "#d55e00",
                                  "#cc79a7", "#e69f00", "#56b4e9"};
  for (auto [pass, colour] : llvm::zip(passes, colours)) {
    Series &series = largest.emplace_back(Series{pass, colour, {{0, 0}}});
    for (BlockSample &sample : history)
      series.points.emplace_back(sample.seconds, sample.counts.passes[pass]);
  }
  os << "<h2>Blocks reached</h2>\n<div class=\"plots\">\n"
     << plotFigure("In all passes", all)
     << plotFigure("In the largest passes", largest)
     << "</div>\n<table>\n<tr><th>pass</th>";
  std::vector<BlockSample> columns = milestones(history);
  for (const BlockSample &column : columns)
    os << formatv("<th class=\"number\">{0:f0} s</th>", column.seconds);
  for (const std::string &pass : passes) {
    os << "</tr>\n<tr><td>" << markupText(pass) << "</td>";
    for (BlockSample &column : columns)
      os << numberCell(column.counts.passes[pass]);
  }
  os << "</tr>\n</table>\n";
}

static void writeHtmlUnreached(raw_ostream &os, const Results &results) {
  UnreachedByPass byPass = unreachedInAll(results);
  if (!byPass.empty())
    os << "<h2>Never reached</h2>\n";
  for (const auto &[pass, unreached] : byPass) {
    os << "<details><summary>" << markupText(pass) << ": "
       << unreached.describe() << "</summary>\n<ul>\n";
    for (const std::string &pattern : unreached.patterns)
      os << "<li>the pattern <code>" << markupText(pattern) << "</code></li>\n";
    for (const std::string &function : unreached.functions)
      os << "<li><code>" << markupText(function) << "</code></li>\n";
    os << "</ul>\n</details>\n";
  }
}

/// By pass, and then by the source file at fault; each in the order of its
/// first finding.
using Groups =
    llvm::MapVector<StringRef,
                    llvm::MapVector<StringRef, std::vector<const Finding *>>>;

static StringRef newMark(const Summary &summary, const Finding &finding) {
  return summary.newFindings.contains(finding.id())
             ? "<span class=\"new\">new</span> "
             : "";
}

static void writeFindingTables(raw_ostream &os, const Summary &summary,
                               const Groups &groups) {
  os << "<h2>Findings</h2>\n";
  for (const auto &[pass, files] : groups) {
    os << formatv("<h3 id=\"p{0}\">{1}</h3>\n", shortHash(pass),
                  pass.empty() ? "No pass" : markupText(pass))
       << "<table class=\"findings\">\n<tr><th>ID</th><th "
          "class=\"number\">count</th><th class=\"number\">ops</th>"
          "<th>verdict</th><th>summary</th></tr>\n";
    for (const auto &[file, findings] : files) {
      if (!file.empty() || files.size() > 1)
        os << "<tr class=\"file\"><th colspan=\"5\">"
           << (file.empty() ? "File not known" : markupText(file))
           << "</th></tr>\n";
      for (const Finding *finding : findings)
        os << formatv(
            "<tr><td><a href=\"#f{0}\"><code>{0}</code></a></td>{1}{2}"
            "<td class=\"verdict\">{3}</td><td>{4}{5}</td></tr>\n",
            finding->id(), numberCell(finding->count()),
            numberCell(finding->ops), verdictName(finding->judgement.verdict),
            newMark(summary, *finding), markupText(finding->summary()));
    }
    os << "</table>\n";
  }
}

static void writeFolded(raw_ostream &os, StringRef label, StringRef text) {
  if (!text.empty())
    os << "<details><summary>" << label << "</summary><pre>"
       << markupText(text.trim('\n')) << "</pre></details>\n";
}

static void writeFindingSection(raw_ostream &os, const Summary &summary,
                                const Finding &finding) {
  os << formatv("<section id=\"f{0}\">\n<h3>{1}</h3>\n<p><code>{0}</code>, met "
                "{2:n} {3} with {4}. Signature: <code>{5}</code></p>\n",
                finding.id(),
                newMark(summary, finding).str() + markupText(finding.title()),
                finding.count(), finding.count() == 1 ? "time" : "times",
                markupText(finding.tool + " " + finding.version),
                markupText(finding.signature));
  std::string judgement;
  llvm::raw_string_ostream stream(judgement);
  printJudgement(stream, "", finding.judgement, finding.stack);
  printField(stream, "culprit:", finding.culprit);
  os << "<pre>" << markupText(judgement) << "</pre>\n<h4>Command</h4>\n<pre>"
     << markupText(passCommand(finding, "input.mlir")) << "</pre>\n";
  if (finding.judgement.witness)
    os << "<h4>To judge it again</h4>\n<pre>"
       << markupText(checkCommandLine(finding, "input.mlir")) << "</pre>\n";

  if (finding.output.empty()) {
    os << "<h4>Input</h4>\n<pre>" << markupText(finding.input) << "</pre>\n";
  } else {
    os << "<h4>Input and output</h4>\n<pre>";
    for (const DiffLine &line : diffPrograms(finding.input, finding.output))
      os << formatv("<{0}>{1} {2}</{0}>\n",
                    line.mark == ' '   ? "span"
                    : line.mark == '+' ? "ins"
                                       : "del",
                    line.mark, markupText(line.text));
    os << "</pre>\n";
    writeFolded(os, "input.mlir", finding.input);
    writeFolded(os, "output.mlir", finding.output);
  }
  if (!finding.nativeMain.empty()) {
    writeFolded(os, "main.mlir, for a native run", finding.nativeMain);
    writeFolded(os, "Commands of the native run", nativeCommands(finding));
  }
  os << "</section>\n";
}

std::string assay::resultsToHtml(const Results &results) {
  std::string text;
  llvm::raw_string_ostream os(text);
  Summary summary(results);
  os << pageStart << "<p>" << summary.headline(results) << "</p>\n";
  for (const std::string &problem : results.damaged)
    os << "<p class=\"damaged\">Skipped as damaged: " << markupText(problem)
       << "</p>\n";
  if (!results.runs.empty())
    writePlots(os, summary);
  if (!summary.passes.empty())
    writePassTable(os, summary);
  Groups groups;
  for (const Finding *finding : results.ranked())
    groups[finding->judgement.pass][finding->culpritFile()].push_back(finding);
  if (!groups.empty())
    writeFindingTables(os, summary, groups);
  writeHtmlBlocks(os, results);
  writeHtmlUnreached(os, results);
  for (const auto &files : llvm::make_second_range(groups))
    for (const auto &findings : llvm::make_second_range(files))
      for (const Finding *finding : findings)
        writeFindingSection(os, summary, *finding);
  os << "</body>\n</html>\n";
  return text;
}
