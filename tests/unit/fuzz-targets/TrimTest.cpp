#include "fuzz-targets/search/Trim.h"

#include "oracles/invariants/RoundTrips.h"
#include "passes/input/Source.h"
#include "passes/runners/Toolchain.h"
#include "reducer/search/Editor.h"

#include <gtest/gtest.h>

using namespace assay;

TEST(TrimTest, LeavesTheBodyOfANamedOpAsItsNameSays) {
  auto toolchain = llvm::cantFail(Toolchain::load({}));
  std::unique_ptr<mlir::MLIRContext> context = toolchain->makeContext();
  Case testCase{llvm::cantFail(parseSource({R"(
    func.func @f(%a: tensor<2x2xi32>, %x: i32) -> (tensor<2x2xi32>, i32) {
      %r = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>)
          outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
      %y = arith.muli %x, %x : i32
      return %r, %y : tensor<2x2xi32>, i32
    })"},
                                           *context))};
  unsigned before = countOps(*testCase.program);
  trim(testCase, [](const Case &smaller) {
    return llvm::StringRef(printGeneric(*smaller.program))
        .contains("linalg.matmul");
  });
  EXPECT_LT(countOps(*testCase.program), before);
  EXPECT_TRUE(survivesText(*testCase.program));
}
