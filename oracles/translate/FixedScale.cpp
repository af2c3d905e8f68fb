#include "oracles/translate/FixedScale.h"

#include "registry/Registry.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/MathExtras.h"

using namespace assay;
using namespace mlir;

/// The op of the constant that stands for `op`, if that gives vscale; else "".
static StringRef constantForScale(Operation *op) {
  return registered<ScaleTable>().readers.lookup(op->getName().getStringRef());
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
            !constantForScale(op).empty() ||
            llvm::any_of(op->getOperandTypes(), holdsScalableVector) ||
            llvm::any_of(op->getResultTypes(), holdsScalableVector);
        for (Region &region : op->getRegions())
          depends |=
              llvm::any_of(region.getArgumentTypes(), holdsScalableVector);
        return depends ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

SmallVector<int64_t> assay::scaledSizes(ArrayRef<int64_t> sizes,
                                        VectorType type, unsigned vscale) {
  SmallVector<int64_t> scaled(sizes);
  for (auto [size, isScalable] : llvm::zip(scaled, type.getScalableDims()))
    if (isScalable && llvm::MulOverflow<int64_t>(size, vscale, size))
      size = INT64_MAX;
  return scaled;
}

static void replaceByScale(Operation *op, unsigned vscale) {
  OpBuilder builder(op);
  OperationState constant(op->getLoc(), constantForScale(op));
  constant.addTypes(op->getResultTypes());
  constant.addAttribute("value", builder.getIndexAttr(vscale));
  op->replaceAllUsesWith(builder.create(constant));
  op->erase();
}

OwningOpRef<ModuleOp> assay::withFixedScale(ModuleOp module, unsigned vscale) {
  OwningOpRef<ModuleOp> copy = module.clone();
  copy->walk([&](Operation *op) {
    if (!constantForScale(op).empty())
      replaceByScale(op, vscale);
    else if (auto scale = registered<ScaleTable>().attributes.lookup(
                 op->getName().getStringRef()))
      scale(op, vscale);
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
