#include "plugins/array/transforms/Passes.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace assay::llzk;

/// Erases the ops that have no effect and no use, users before producers.
static void eraseDeadOps(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != root && isOpTriviallyDead(op))
      op->erase();
  });
}

namespace {

struct ArrayToScalar : PassWrapper<ArrayToScalar, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ArrayToScalar)

  explicit ArrayToScalar(std::function<void(Operation *)> simplify)
      : simplify(std::move(simplify)) {}

  StringRef getArgument() const override { return "llzk-array-to-scalar"; }
  StringRef getDescription() const override {
    return "Replace arrays by their elements (bundled with mlir-assay)";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<ArrayDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    splitSignatures(module);
    expandArrayOps(module);
    simplify(module);

    OpPassManager promotion(ModuleOp::getOperationName());
    promotion.addPass(createSROA());
    promotion.addPass(createMem2Reg());
    if (failed(runPipeline(promotion, module)))
      return signalPassFailure();

    eraseDeadOps(module);
    removeWriteOnlyArrays(module, NewOp::getOperationName());
  }

  std::function<void(Operation *)> simplify;
};

struct RemoveUnusedAllocations
    : PassWrapper<RemoveUnusedAllocations, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RemoveUnusedAllocations)

  RemoveUnusedAllocations() = default;
  RemoveUnusedAllocations(const RemoveUnusedAllocations &other)
      : PassWrapper(other) {}

  StringRef getArgument() const override {
    return "llzk-remove-unused-discardable-allocations";
  }
  StringRef getDescription() const override {
    return "Erase arrays that are only written (bundled with mlir-assay)";
  }

  void runOnOperation() override {
    if (!llvm::is_contained<StringRef>({NewOp::getOperationName(),
                                        NondetOp::getOperationName(),
                                        ExtractOp::getOperationName()},
                                       allocator.getValue())) {
      emitError(getOperation().getLoc(),
                "allocator-op must be array.new, array.extract or llzk.nondet, "
                "not '" +
                    allocator.getValue() + "'");
      return signalPassFailure();
    }
    removeWriteOnlyArrays(getOperation(), allocator);
  }

  Option<std::string> allocator{*this, "allocator-op",
                                llvm::cl::desc("The op that makes the arrays"),
                                llvm::cl::init("array.new")};
};

} // namespace

void assay::llzk::registerArrayToScalar(
    std::function<void(Operation *)> simplify) {
  registerPass([simplify = std::move(simplify)] {
    return std::make_unique<ArrayToScalar>(simplify);
  });
}

void assay::llzk::registerRemoveUnusedAllocations() {
  PassRegistration<RemoveUnusedAllocations>();
}
