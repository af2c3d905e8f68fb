#include "oracles/ir/Random.h"
#include "reports/formats/Diff.h"
#include "reports/formats/Markdown.h"
#include "reports/formats/Markup.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "gtest/gtest.h"

using namespace assay;
using llvm::StringRef;

/// Results in which every text is `text`.
static Results resultsSaying(const std::string &text) {
  Finding finding{.signature = text,
                  .judgement = {.verdict = Verdict::Miscompile,
                                .function = text,
                                .pass = text,
                                .reason = text,
                                .witness = Witness{{text}, text, text, text}},
                  .pattern = text,
                  .stack = {text},
                  .pipeline = text,
                  .tool = text,
                  .version = text,
                  .input = text,
                  .output = text + "\nmore",
                  .nativeMain = text,
                  .nativeLowering = text};
  Results results;
  results.findings[finding.id()] = finding;
  results.runs["run"].passes[text].cases = 1;
  results.damaged = {text};
  return results;
}

TEST(Forms, MarkupKeepsTextAsText) {
  Results results = resultsSaying("<script a=\"b\">]]>&x;\x1b\xff\xEF\xBF\xBF");
  for (const std::string &page :
       {resultsToHtml(results), resultsToJUnit(results)}) {
    for (StringRef raw :
         {"<script", "a=\"b\"", "]]>", "&x;", "\x1b", "\xEF\xBF\xBF"})
      EXPECT_FALSE(StringRef(page).contains(raw)) << raw.str();
    EXPECT_TRUE(StringRef(page).contains("script a="));
    EXPECT_TRUE(llvm::json::isUTF8(page));
  }
}

TEST(Forms, MarkdownKeepsTextInsideItsFences) {
  std::string page = resultsToMarkdown(resultsSaying("a|b\n```\n<img src=x>"));
  StringRef fence;
  for (StringRef line : llvm::split(page, '\n')) {
    StringRef ticks = line.take_while([](char each) { return each == '`'; });
    if (fence.empty()) {
      EXPECT_FALSE(line.contains("<img") || line.contains("a|b")) << line.str();
      fence = ticks.size() >= 3 ? ticks : "";
    } else if (ticks.size() >= fence.size()) {
      fence = "";
    }
  }
  EXPECT_TRUE(fence.empty());
}

TEST(Forms, ADiffHoldsBothPrograms) {
  uint64_t state = 1;
  auto program = [&] {
    std::string text;
    for (unsigned lines = core::nextRandom(state) % 8; lines > 0; --lines)
      text += std::to_string(core::nextRandom(state) % 4) + "\n";
    return text;
  };
  for (unsigned round = 0; round < 300; ++round) {
    std::string before = program(), after = program(), left, right;
    for (const DiffLine &line : diffPrograms(before, after)) {
      left += line.mark == '+' ? "" : line.text.str() + "\n";
      right += line.mark == '-' ? "" : line.text.str() + "\n";
    }
    EXPECT_EQ(left, before);
    EXPECT_EQ(right, after);
    EXPECT_EQ(diffPrograms(before, before).size(),
              StringRef(before).count('\n'));
  }
}
