#include "oracles/refinement/text/Npy.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

static std::string npyFile(StringRef dtype, StringRef order, StringRef shape,
                           StringRef data) {
  std::string header = ("{'descr': '" + dtype + "', 'fortran_order': " + order +
                        ", 'shape': " + shape + ", }\n")
                           .str();
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) +
         '\0' + header + data.str();
}

static std::string readNpy(const std::string &bytes) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  auto array = parseNpy(bytes, context);
  return array ? llvm::formatv("{0}", *array).str()
               : llvm::toString(array.takeError());
}

TEST(Npy, ReadsOrdersAndTypes) {
  EXPECT_EQ(readNpy(npyFile("|u1", "False", "(2, 3)", "\1\2\3\4\5\xff")),
            "dense<[[1, 2, 3], [4, 5, 255]]> : tensor<2x3xui8>");
  EXPECT_EQ(readNpy(npyFile("|i1", "True", "(2, 3)", "\1\2\3\4\5\xff")),
            "dense<[[1, 3, 5], [2, 4, -1]]> : tensor<2x3xsi8>");
  EXPECT_EQ(readNpy(npyFile(">i2", "False", "(1,)", "\1\2")),
            "dense<258> : tensor<1xsi16>");
  EXPECT_EQ(readNpy(npyFile("<f4", "False", "()", {"\0\0\xc0\x3f", 4})),
            "dense<1.500000e+00> : tensor<f32>");
  EXPECT_EQ(readNpy(npyFile("|b1", "False", "(2,)", {"\0\1", 2})),
            "dense<[false, true]> : tensor<2xi1>");
}

TEST(Npy, NamesWhatIsWrong) {
  EXPECT_EQ(readNpy("1, 2, 3"), "not a .npy file");
  EXPECT_EQ(readNpy(npyFile("<U3", "False", "(1,)", "abc")),
            "its dtype is not a kind of number");
  EXPECT_EQ(readNpy(npyFile("<i4", "False", "(2,)", "abc")),
            "it has 3 bytes of data, but its shape needs 8");
}

TEST(Npy, RefusesEveryTruncation) {
  std::string whole = npyFile("<i2", "False", "(2, 1)", "abcd");
  for (size_t length = 0; length < whole.size(); ++length)
    EXPECT_FALSE(
        StringRef(readNpy(whole.substr(0, length))).starts_with("dense"));
}
