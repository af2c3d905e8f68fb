// What tells the faults of cache removal apart.

#include "dialects/enzyme/Dialect.h"
#include "reducer/search/Shape.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace assay;

/// What sets a program with Enzyme's handles apart is the control flow around
/// them: which values they hold is incidental.
static void focusOnHandles(ModuleOp program, Shape &whole) {
  Shape shape;
  bool hasCache = false, hasGradient = false;
  forEachProgramOp(program, [&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    hasCache |= name == "enzyme.pop";
    hasGradient |= name == "enzyme.get";
    if (op->getNumRegions() && !kindInShape(op).empty())
      shape.insert(name.str());
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    if (!loop)
      return;
    if (op->getParentOfType<LoopLikeOpInterface>())
      shape.insert("nested loop");
    if (auto step = loop.getSingleStep(); step && !isOneInteger(*step))
      shape.insert("stepped loop");
  });
  if (!hasCache && !hasGradient)
    return;
  shape.insert(hasCache ? "cache" : "gradient");
  whole = shape;
}

void assay::addEnzymeSignatures(ShapeTable &shapes) {
  shapes.focuses.push_back(focusOnHandles);
}
