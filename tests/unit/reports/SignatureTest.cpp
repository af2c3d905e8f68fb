#include "reports/records/Signature.h"

#include "gtest/gtest.h"

using namespace assay;

TEST(Signature, GistIgnoresWhatVaries) {
  EXPECT_EQ(diagnosticGist("a.mlir:3:7: error: 'x.y' op operand #0 must be "
                           "tensor<4x?xf32>, but found -5 in @f\nnote: more"),
            diagnosticGist("'x.z' op operand #12 must be tensor<i8>, but "
                           "found 3 in @g"));
  EXPECT_EQ(
      diagnosticGist("a cast from vector<3xi8> to i32 is wrong"),
      diagnosticGist("a cast from i8 to vector<2xi1> is wrong at <case>:3:5"));
  EXPECT_NE(diagnosticGist("'x.y' op operand #0 does not dominate this use"),
            diagnosticGist("'x.y' op operand #0 must be a vector"));
}

TEST(Signature, CrashesGoByTheirStack) {
  Judgement crash{.verdict = Verdict::Crash, .pass = "p"};
  auto signature = [&](llvm::ArrayRef<std::string> stack, const Shape &shape) {
    return finalSignature(crash, stack, "", shape);
  };
  EXPECT_EQ(signature({"abort", "a<int>(int) + 0x10", "b()", "c", "d"}, {"x"}),
            signature({"a<char>(char) + 0x24", "b()", "c", "e"}, {"y"}));
  EXPECT_NE(signature({"a", "b"}, {}), signature({"a", "c"}, {}));
}

TEST(Signature, MiscompilesGoByPatternAndShape) {
  Judgement wrong{.verdict = Verdict::Miscompile, .pass = "p"};
  std::string first = finalSignature(wrong, {}, "Fold", {"x"});
  EXPECT_NE(first, finalSignature(wrong, {}, "Fold", {"y"}));
  EXPECT_NE(first, finalSignature(wrong, {}, "Hoist", {"x"}));
  wrong.reason = "result 1: 7 vs 9";
  EXPECT_EQ(first, finalSignature(wrong, {}, "Fold", {"x"}));
}

TEST(Signature, HashIsFixed) { EXPECT_EQ(shortHash("abc"), "ba7816bf8f01"); }

TEST(Signature, StepsThatDifferInTheirLoopAloneAreOne) {
  Judgement wrong{.verdict = Verdict::Miscompile, .pass = "p"};
  auto by = [&](const std::string &step) {
    return finalSignature(wrong, {}, "transform.structured." + step, {"x"});
  };
  EXPECT_EQ(by("tile_using_for"), by("tile_using_forall"));
  EXPECT_NE(by("tile_using_for"), by("tile_reduction_using_for"));
}

TEST(Signature, APatternIsOneCauseInAnyPassAndWithAnyOperands) {
  Judgement first{.verdict = Verdict::Miscompile, .pass = "p"};
  Judgement second{.verdict = Verdict::Miscompile, .pass = "q"};
  std::string signature =
      finalSignature(first, {}, "Narrow", {"arith.a", "arith.b"}, "arith.a");
  EXPECT_EQ(signature, finalSignature(second, {}, "Narrow",
                                      {"arith.a", "arith.c"}, "arith.a"));
  EXPECT_NE(signature, finalSignature(first, {}, "Narrow",
                                      {"arith.a", "arith.b"}, "arith.b"));
  EXPECT_NE(signature, finalSignature(first, {}, "Narrow",
                                      {"arith.a", "scf.for"}, "arith.a"));
  EXPECT_EQ(passOfSignature(signature), "");
  EXPECT_EQ(passOfSignature(finalSignature(first, {}, "", {"x in y"})), "p");
}

TEST(Signature, AFeatureThatBreaksSlicingIsOneCauseInAnyStep) {
  auto signature = [](Symptom symptom, const std::string &step,
                      const Shape &shape) {
    return finalSignature(
        {.verdict = Verdict::Miscompile, .pass = "p", .symptom = symptom}, {},
        "transform.structured." + step, shape);
  };
  EXPECT_EQ(signature(Symptom::Value, "tile_using_for", {"decreasing index"}),
            signature(Symptom::Undefined, "split", {"decreasing index"}));
  EXPECT_NE(signature(Symptom::Value, "split", {"decreasing index"}),
            signature(Symptom::Value, "split", {"divided index"}));
  EXPECT_EQ(signature(Symptom::Undefined, "tile_using_forall",
                      {"linalg.pack", "idle thread"}),
            signature(Symptom::Undefined, "tile_reduction_using_forall",
                      {"windowed index", "idle thread"}));
  EXPECT_NE(signature(Symptom::Value, "tile_using_forall",
                      {"linalg.softmax", "idle thread"}),
            signature(Symptom::Value, "tile_using_forall",
                      {"linalg.index", "idle thread"}));
}

TEST(Signature, CastsCountOnlyWhereThereIsNoOtherArithmetic) {
  auto signature = [](const Shape &shape) {
    return finalSignature({.verdict = Verdict::Miscompile, .pass = "p"}, {}, "",
                          shape);
  };
  EXPECT_EQ(signature({"arith.shrui"}),
            signature({"arith.extui", "arith.shrui", "arith.trunci"}));
  EXPECT_NE(signature({"arith.extui"}), signature({"arith.trunci"}));
}

TEST(Signature, ACrashInAFolderIsOneCauseInAnyPass) {
  auto signature = [](const char *pass, const std::string &frame) {
    return finalSignature({.verdict = Verdict::Crash, .pass = pass},
                          {"get", frame}, "", {});
  };
  EXPECT_EQ(signature("p", "x::AddOp::fold()"),
            signature("q", "x::AddOp::fold()"));
  EXPECT_NE(signature("p", "x::build()"), signature("q", "x::build()"));
}
