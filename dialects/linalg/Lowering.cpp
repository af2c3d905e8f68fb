// How linalg ops are lowered for a native run.

#include "dialects/linalg/Dialect.h"
#include "oracles/native/LoweringTable.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;

/// Applies the transform op `step`, which gives `results`, to each op `name`.
static void addRecipe(LoweringTable &table, llvm::StringRef name,
                      llvm::StringRef step, llvm::StringRef results) {
  table.recipes.emplace_back(
      name,
      llvm::formatv(
          "%{0} = transform.structured.match ops{{[\"{0}\"]} in %module "
          ": (!transform.any_op) -> !transform.op<\"{0}\">\n"
          "transform.structured.{1} %{0} : (!transform.op<\"{0}\">) -> {2}\n",
          name, step, results));
}

void assay::addLinalgLowering(LoweringTable &table) {
  table.dialects.push_back("linalg");
  table.approximated.push_back("linalg.softmax");
  addRecipe(table, "linalg.softmax", "decompose_interface",
            "!transform.any_op");
  addRecipe(table, "linalg.pack", "lower_pack",
            "(!transform.op<\"tensor.pad\">, "
            "!transform.op<\"tensor.expand_shape\">, "
            "!transform.op<\"linalg.transpose\">)");
  addRecipe(table, "linalg.unpack", "lower_unpack",
            "(!transform.op<\"tensor.empty\">, "
            "!transform.op<\"linalg.transpose\">, "
            "!transform.op<\"tensor.collapse_shape\">, "
            "!transform.op<\"tensor.extract_slice\">)");
  table.add(LoweringTable::Elementwise,
            {"convert-elementwise-to-linalg", "tensor<"});
  table.add(LoweringTable::Nests,
            {"convert-linalg-to-loops", "tensor< linalg."});
}
