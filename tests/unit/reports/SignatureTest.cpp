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

TEST(Signature, CrashesGoByTheTopOfTheirStack) {
  auto signature = [](llvm::ArrayRef<std::string> stack) {
    return quickSignature({.verdict = Verdict::Crash, .pass = "p"}, stack);
  };
  EXPECT_EQ(signature({"abort", "a<int>(int) + 0x10", "b()", "c", "d"}),
            signature({"a<char>(char) + 0x24", "b()", "c", "e"}));
  EXPECT_NE(signature({"a", "b"}), signature({"a", "c"}));
}

TEST(Signature, HashIsFixed) { EXPECT_EQ(shortHash("abc"), "ba7816bf8f01"); }
