// How linalg ops are lowered for a native run.

#include "dialects/linalg/Dialect.h"
#include "oracles/native/LoweringTable.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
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

/// Moves the last loop over a result inside the reductions, so that LLVM can
/// vectorise it. Each element takes its terms in the same order.
static void sinkParallelLoops(mlir::ModuleOp program) {
  using namespace mlir::linalg;
  mlir::IRRewriter rewriter(program.getContext());
  program.walk([&](LinalgOp op) {
    if (!op.hasPureTensorSemantics() || op.getNumDpsInits() != 1 ||
        op.getNumReductionLoops() == 0)
      return;
    mlir::AffineMap result = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
    if (result.getNumResults() == 0 || !result.isProjectedPermutation())
      return;
    auto order = llvm::to_vector(llvm::seq(op.getNumLoops()));
    unsigned last = result.getDimPosition(result.getNumResults() - 1);
    std::rotate(order.begin() + last, order.begin() + last + 1, order.end());
    rewriter.setInsertionPoint(op);
    mlir::FailureOr<GenericOp> generic = llvm::dyn_cast<GenericOp>(*op);
    if (!*generic)
      generic = generalizeNamedOp(rewriter, op);
    if (succeeded(generic))
      std::ignore = interchangeGenericOp(rewriter, *generic, order);
  });
}

/// A strided copy would call the host for each tile.
static void copyByLoops(mlir::ModuleOp program) {
  program.getContext()->loadDialect<mlir::linalg::LinalgDialect>();
  mlir::IRRewriter rewriter(program.getContext());
  program.walk([&](mlir::memref::CopyOp copy) {
    if (!copy.getSource().getType().hasRank() ||
        !copy.getTarget().getType().hasRank())
      return;
    rewriter.setInsertionPoint(copy);
    mlir::linalg::makeMemRefCopyOp(rewriter, copy.getLoc(), copy.getSource(),
                                   copy.getTarget());
    rewriter.eraseOp(copy);
  });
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
            {.pass = "convert-elementwise-to-linalg",
             .triggers = "tensor<",
             .speedUp = sinkParallelLoops});
  table.add(LoweringTable::Nests, {.pass = "convert-linalg-to-loops",
                                   .triggers = "tensor< linalg.",
                                   .speedUp = copyByLoops});
}
