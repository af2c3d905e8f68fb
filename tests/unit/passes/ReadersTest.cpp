// The readers of pipelines, RUN lines and tools' messages.

#include "passes/input/CaseText.h"
#include "passes/input/RunLines.h"
#include "passes/pipeline/OptFlags.h"
#include "passes/pipeline/ShellWords.h"
#include "passes/runners/Tool.h"
#include "passes/runners/VersionBridge.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>
#include <random>

using namespace assay;

static std::string reprint(llvm::StringRef text) {
  llvm::Expected<Pipeline> pipeline = Pipeline::parse(text);
  return pipeline ? pipeline->str() : llvm::toString(pipeline.takeError());
}

/// Each request's passes, with a '/' if it splits; or the error.
static std::string requestsIn(const std::string &text) {
  std::vector<Skip> skips;
  auto requests = parseRunLines({text, "dir/t.mlir"}, skips);
  if (!requests)
    return llvm::toString(requests.takeError());
  if (!*requests)
    return "none";
  std::string result;
  for (const RunRequest &request : **requests)
    result += request.pipeline.substr(strlen("builtin.module")) +
              (request.splitMarker.empty() ? "" : "/");
  return result;
}

static std::string randomText(std::mt19937 &random,
                              llvm::ArrayRef<const char *> pieces) {
  std::string text;
  for (unsigned count = random() % 12; count > 0; --count)
    text += pieces[random() % pieces.size()];
  return text;
}

TEST(Pipeline, TakesAnchoredAndBareText) {
  EXPECT_EQ(reprint(" sroa , --mem2reg "), "builtin.module(sroa,mem2reg)");
  EXPECT_EQ(reprint("any(cse)"), "builtin.module(cse)");
  EXPECT_EQ(reprint("builtin.module(func.func( a{x={1,2}\ny=b(c)} ),d)"),
            "builtin.module(func.func(a{x={1,2} y=b(c)}),d)");
}

TEST(Pipeline, NamesThePlaceOfAMistake) {
  EXPECT_EQ(reprint("a(b"), "pipeline 'a(b': expected ',' or ')' at column 4");
  EXPECT_EQ(reprint("a{b"), "pipeline 'a{b': expected '}' at column 4");
  EXPECT_EQ(reprint("a,,b"),
            "pipeline 'a,,b': expected the name of a pass at column 3");
  std::string deep;
  for (int level = 0; level < 100000; ++level)
    deep += "a(";
  EXPECT_TRUE(llvm::StringRef(reprint(deep)).contains("at most 32 nested"));
}

TEST(Pipeline, PrintedTextReadsBack) {
  std::mt19937 random(1);
  unsigned wellFormed = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string once =
        reprint(randomText(random, {"a", "any", "(", ")", "{", "}", ",", " "}));
    if (once.starts_with("pipeline '"))
      continue;
    ++wellFormed;
    EXPECT_EQ(reprint(once), once);
  }
  EXPECT_GT(wellFormed, 1000U);
}

TEST(ShellWords, QuotedWordsReadBack) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string word = randomText(
        random, {"a", " ", "'", "\"", "\\", "|", "-", "=", "$", ">", "#"});
    auto pipes = llvm::cantFail(parseShellLine("tool " + quoteWord(word)));
    EXPECT_EQ(pipes.front().front().words,
              (std::vector<std::string>{"tool", word}));
  }
}

TEST(RunLines, FollowsFlagsStagesAndContinuations) {
  EXPECT_EQ(requestsIn("// RUN: mlir-opt %s -cse --inline='a=1 b=2' -o %t"),
            "(cse,inline{a=1 b=2})");
  EXPECT_EQ(
      requestsIn("// RUN: my-opt -split-input-file < %s \\\n"
                 "// RUN:   -p 'builtin.module(func.func(a))' 2>&1 \\\n"
                 "// RUN: | %eopt -b | FileCheck %s -c\n"
                 "// RUN: cat %s | mlir-opt-22 -d -mlir-print-op-generic"),
      "(func.func(a),b)/(d)");
  EXPECT_EQ(requestsIn("// RUN: mlir-opt %s -a > %t.1 && mlir-opt %t.1 -b"),
            "(a)(a,b)");
  EXPECT_EQ(requestsIn("// DEFINE: %{pass} = -a\n"
                       "// DEFINE: %{compile} = mlir-opt %s %{pass}\n"
                       "// RUN: %{compile}\n"
                       "// REDEFINE: %{pass} = -b\n"
                       "// RUN: %{compile}\n// RUN: %{compile}"),
            "(a)(b)");
  EXPECT_EQ(requestsIn("// RUN: mlir-opt %s -a=in=%p/x -b=out=%t.log -c=%S"),
            "(a{in=dir/x},b{out=/dev/null},c{dir})");
}

TEST(RunLines, LeavesOutWhatIsNotAboutThisFilesPasses) {
  EXPECT_EQ(requestsIn("// RUN: mlir-translate %s | mlir-opt -a"), "none");
  EXPECT_EQ(requestsIn("// RUN: mlir-opt %p/other.mlir -a"), "none");
  EXPECT_EQ(requestsIn("// RUN: not mlir-opt %s -a"), "");
  EXPECT_EQ(requestsIn("// RUN: mlir-opt %s -a -verify-each=0"), "");
  EXPECT_EQ(requestsIn("// RUN: mlir-opt --load-pass-plugin x.so %s -a"),
            "(a)");
}

TEST(RunLines, TakesTheFormsThatLitTakes) {
  for (std::string line :
       {"%if asserts %{ mlir-opt %s -a %}", "mlir-opt %/s -a",
        "mlir-opt %{s:real} -a", "mlir-opt %S/t.mlir -a",
        "timeout -s KILL 10 mlir-opt %s -a", "env -u X Y=1 mlir-opt %s -a",
        "cp %s %t && mlir-opt %t -a", "cat < %s > %t; mlir-opt - -a < %t",
        "mlir-opt --mlir-elide-elementsattrs-if-larger 4 -a < %s",
        "mlir-opt %s --stats --log-mlir-actions-filter=x -a",
        "mlir-opt %s -a\n// END.\n// RUN: mlir-opt %s -b"})
    EXPECT_EQ(requestsIn("// RUN: " + line), "(a)") << line;
  EXPECT_EQ(requestsIn("// RUN: mlir-opt %s -a | tee %t | mlir-opt -b\n"
                       "// RUN: mlir-opt %t -c"),
            "(a,b)(a,c)");
  EXPECT_EQ(requestsIn("// RUN: mlir-opt %s %if x %{ -a %if y %{ -b %} %} "
                       "%else %{ -c %} %if x %{ -d %}"),
            "(a,b,d)(a,d)(c)");
}

TEST(RunLines, NamesEachCallThatItLeavesOut) {
  for (const auto &[line, reason] :
       std::vector<std::pair<std::string, std::string>>{
           {"mlir-opt %s %{site_flags} -a", "'%{site_flags}'"},
           {"mlir-opt @flags.txt < %s", "'@flags.txt'"},
           {"mlir-opt %s -a | sed s/a/b/ | mlir-opt -b", "another program"},
           {"mlir-opt %s -a > %t; sed s/a/b/ %s > %t; mlir-opt %t -b", "'%t'"},
           {"bash -c 'mlir-opt %s -a'", "'bash'"},
           {"not mlir-opt %s -a", "meant to fail"}}) {
    std::vector<Skip> skips;
    llvm::cantFail(parseRunLines({"\n// RUN: " + line}, skips));
    ASSERT_EQ(skips.size(), 1U) << line;
    EXPECT_EQ(skips.front().line, 2U);
    EXPECT_TRUE(llvm::StringRef(skips.front().reason).contains(reason)) << line;
  }
}

TEST(Pipeline, NoKindOfSpaceIsPartOfAName) {
  EXPECT_EQ(llvm::cantFail(Pipeline::parse("cse\f,\vsroa\v")).str(),
            "builtin.module(cse,sroa)");
}

TEST(Pipeline, TakesPastedFlags) {
  for (const char *text :
       {"--pass-pipeline=builtin.module(a, b{x=1 y=2})",
        "-pass-pipeline='builtin.module(a,b{x=1 y=2})'",
        "--pass-pipeline \"any(a,b{x=1 y=2})\" --split-input-file",
        "--a --b='x=1 y=2'", "mlir-opt -a \\\n  -b=\"x=1 y=2\"",
        "--a,--b{x=1 y=2}"})
    EXPECT_EQ(reprint(llvm::cantFail(pipelineOfPaste(text))),
              "builtin.module(a,b{x=1 y=2})")
        << text;
  for (const char *text :
       {"-a in.mlir", "-a | mlir-opt -b", "--stats --color", "-a='"})
    EXPECT_TRUE(llvm::errorToBool(pipelineOfPaste(text).takeError())) << text;
}

TEST(RunLines, NamesTheLineOfAMistake) {
  EXPECT_EQ(requestsIn("\n// RUN: mlir-opt %s -a='b"),
            "dir/t.mlir:2: RUN line: a ' is not closed");
  EXPECT_EQ(requestsIn("// RUN: mlir-opt %s \\"),
            "dir/t.mlir:1: RUN line: ends in a backslash, but no line "
            "continues it");
}

TEST(RunLines, AnyTextGivesRequestsOrAPlacedError) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 20000; ++trial) {
    std::string result =
        requestsIn("// RUN: mlir-opt %s " +
                   randomText(random, {"\n// RUN: ", "\n// DEFINE: %{a} = ",
                                       "%{a}",       "-p",
                                       " ",          "=",
                                       "'",          "\\",
                                       "|",          "<",
                                       "%",          "%p",
                                       "(",          "&&",
                                       "not ",       "-o",
                                       "2>&",        "mlir-opt",
                                       "%if a %{",   "%}",
                                       "%else",      "tee ",
                                       "cp "}));
    EXPECT_TRUE(result.empty() || result == "none" || result.starts_with('(') ||
                result.starts_with("dir/t.mlir:"))
        << result;
  }
}

TEST(RunLines, ReadsTheHeaderOfAStoredCase) {
  EXPECT_EQ(requestsIn(caseHeader("builtin.module(a{s='5%p' t=\"|\"})", true,
                                  "my compiler")),
            "(a{s='5%p' t=\"|\"})");
}

TEST(Tool, FindsTheLineOfAnErrorInEitherStyle) {
  ToolError whole = firstToolError("<stdin>:1:1: warning: w\n"
                                   "<stdin>:12:3: error: bad\n");
  EXPECT_EQ(std::tie(whole.line, whole.column, whole.message),
            std::make_tuple(12U, 3U, "bad"));
  EXPECT_EQ(
      firstToolError("within split at <stdin>:10 offset :3:1: error: e").line,
      12U);
}

TEST(Tool, ReadsStackDumpsWithoutTheSignalHandler) {
  std::vector<std::string> expected = {"f(int, int)", "my-opt+0x12"};
  EXPECT_EQ(
      parseStackDump(
          "0.\tProgram arguments: my-opt\n"
          " #0 0x00007f01 llvm::sys::PrintStackTrace() (/l/libLLVM.so+0x1)\n"
          " #1 0x00007f02 (/lib/libc.so.6+0x3c050)\n"
          " #2 0x00007f03 f(int, int) /src/f.cpp:3:1\n"
          " #3 0x00007f04 (/bin/my-opt+0x12)\n"),
      expected);
  expected.back() = "my-opt+0x...f04";
  EXPECT_EQ(parseStackDump("0  libLLVM.so 0x00007f01 PrintStackTrace() + 39\n"
                           "1  libc.so.6  0x00007f02\n"
                           "2  libMLIR.so 0x00007f03 f(int, int) + 5\n"
                           "3  my-opt     0x00007f04\n"),
            expected);
}

TEST(VersionBridge, UpdatesOnlyTheListsThatChanged) {
  auto withSizes = [](const std::string &sizes) {
    return "\"transform.structured.tile_reduction_using_for\"(%0) <{tile_sizes "
           "= " +
           sizes + "}>\n\"other.op\"() <{tile_sizes = array<i64: 3>}>\n";
  };
  std::string old = withSizes("array<i64: 0, 2>");
  EXPECT_EQ(updateFromVersion(old, "19.1.7"), withSizes("[0, 2]"));
  EXPECT_EQ(updateFromVersion(withSizes("[1]"), "19.1.7"), withSizes("[1]"));
  EXPECT_EQ(updateFromVersion(old, "unknown"), old);
}

TEST(VersionBridge, UpdatesFlagsAmongOtherProperties) {
  EXPECT_EQ(
      updateFromVersion(
          R"(%1 = "llvm.add"(%0, %0) <{overflowFlags = #llvm.overflow<nsw, nuw>}> : (i8, i8) -> i8)",
          "19.1.7"),
      R"(%1 = "llvm.add"(%0, %0) <{overflowFlags = 3 : i32}> : (i8, i8) -> i8)");
  auto gep = [](const std::string &flags) {
    return R"(%1 = "llvm.getelementptr"(%0) <{a = "x, inbounds, }", b = (i8) -> i8, )" +
           flags + ", c = {d, inbounds}}> {inbounds}";
  };
  EXPECT_EQ(updateFromVersion(gep("inbounds"), "20.1.8"),
            gep("noWrapFlags = 3 : i32"));
  EXPECT_EQ(updateFromVersion(gep("inbounds"), "21.1.0"), gep("inbounds"));
}

TEST(VersionBridge, LeavesOtherTextAsItIs) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text = "\"llvm.add\"() <{a" +
                       randomText(random, {", b", " = ", "\"", "\\", "<", "{",
                                           "}", "}>", "->", "\n"});
    EXPECT_EQ(updateFromVersion(text, "19.1.7"), text);
  }
}
