#include "oracles/translate/FixedScale.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

static bool isAnyOf(Operation *op, std::initializer_list<StringRef> names) {
  return op->isRegistered() &&
         llvm::is_contained(names, op->getName().getStringRef());
}

static bool asksForScale(Operation *op) {
  return isAnyOf(op, {"vector.vscale", "llvm.intr.vscale"});
}

static bool holdsScalableVector(Type type) {
  return type
      .walk([](VectorType vector) {
        return vector.isScalable() ? WalkResult::interrupt()
                                   : WalkResult::advance();
      })
      .wasInterrupted();
}

bool assay::dependsOnScale(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        bool depends =
            asksForScale(op) ||
            llvm::any_of(op->getOperandTypes(), holdsScalableVector) ||
            llvm::any_of(op->getResultTypes(), holdsScalableVector);
        for (Region &region : op->getRegions())
          depends |=
              llvm::any_of(region.getArgumentTypes(), holdsScalableVector);
        return depends ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

/// `sizes`, of which those along the scalable dimensions of `type` are scaled.
static SmallVector<int64_t> scaledSizes(ArrayRef<int64_t> sizes,
                                        VectorType type, unsigned vscale) {
  SmallVector<int64_t> scaled(sizes);
  for (auto [size, isScalable] : llvm::zip(scaled, type.getScalableDims()))
    if (isScalable && llvm::MulOverflow<int64_t>(size, vscale, size))
      size = INT64_MAX;
  return scaled;
}

/// Scales the attributes of `op` that count lanes in units of vscale.
static void scaleAttributes(Operation *op, unsigned vscale) {
  Builder builder(op->getContext());
  auto scalePosition = [&](Type piece) {
    auto position = op->getAttrOfType<IntegerAttr>("pos");
    if (holdsScalableVector(piece))
      op->setAttr("pos", builder.getIntegerAttr(position.getType(),
                                                position.getValue() * vscale));
  };
  if (isAnyOf(op, {"vector.scalable.extract", "llvm.intr.vector.extract"})) {
    scalePosition(op->getResult(0).getType());
  } else if (isAnyOf(op, {"vector.scalable.insert"})) {
    scalePosition(op->getOperand(0).getType());
  } else if (isAnyOf(op, {"llvm.intr.vector.insert"})) {
    scalePosition(op->getOperand(1).getType());
  } else if (isAnyOf(op, {"vector.constant_mask"})) {
    op->setAttr("mask_dim_sizes",
                builder.getDenseI64ArrayAttr(scaledSizes(
                    op->getAttrOfType<DenseI64ArrayAttr>("mask_dim_sizes"),
                    cast<VectorType>(op->getResult(0).getType()), vscale)));
  } else if (isAnyOf(op, {"llvm.shufflevector"}) &&
             holdsScalableVector(op->getResult(0).getType())) {
    // Such a shuffle is a splat.
    ArrayRef<int32_t> mask = op->getAttrOfType<DenseI32ArrayAttr>("mask");
    op->setAttr("mask", builder.getDenseI32ArrayAttr(SmallVector<int32_t>(
                            mask.size() * vscale, mask.front())));
  }
}

static void replaceByScale(Operation *op, unsigned vscale) {
  OpBuilder builder(op);
  Type type = op->getResult(0).getType();
  OperationState constant(op->getLoc(), type.isIndex() ? "arith.constant"
                                                       : "llvm.mlir.constant");
  constant.addTypes(type);
  constant.addAttribute("value", builder.getIndexAttr(vscale));
  op->replaceAllUsesWith(builder.create(constant));
  op->erase();
}

OwningOpRef<ModuleOp> assay::withFixedScale(ModuleOp module, unsigned vscale) {
  OwningOpRef<ModuleOp> copy = module.clone();
  copy->walk([&](Operation *op) {
    if (asksForScale(op))
      replaceByScale(op, vscale);
    else
      scaleAttributes(op, vscale);
  });
  auto fix = [&](VectorType type) {
    return VectorType::get(scaledSizes(type.getShape(), type, vscale),
                           type.getElementType());
  };
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](VectorType type) -> Type { return fix(type); });
  replacer.addReplacement([&](SplatElementsAttr splat) -> Attribute {
    auto type = dyn_cast<VectorType>(splat.getType());
    return type ? Attribute(splat.resizeSplat(fix(type))) : splat;
  });
  replacer.recursivelyReplaceElementsIn(*copy, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  return copy;
}
