#include "passes/code/CodeNames.h"

#include <gtest/gtest.h>

using namespace assay;
using Names = std::vector<std::string>;

TEST(CodeNames, AFunctionLosesItsArgumentsAndThoseOfTemplates) {
  EXPECT_EQ(functionsInName("mlir::scf::tile(mlir::RewriterBase&, int)"),
            Names{"mlir::scf::tile"});
  EXPECT_EQ(functionsInName("bool fold<std::pair<int, int>>(int) const"),
            Names{"fold"});
}

TEST(CodeNames, ALambdaBelongsToTheFunctionAroundIt) {
  EXPECT_EQ(functionsInName("void llvm::function_ref<void (int)>::callback_fn<"
                            "promote(int)::$_0>(long, int)")
                .front(),
            "promote");
}
