#include "reducer/search/Shape.h"

#include "passes/ir/Surgery.h"
#include "registry/Registry.h"

using namespace mlir;
using namespace assay;

void assay::forEachProgramOp(ModuleOp program,
                             function_ref<void(Operation *)> visit) {
  program->walk([&](Operation *op) {
    if (!isa<ModuleOp>(op) && !isScheduleOp(op))
      visit(op);
  });
}

unsigned assay::countOps(ModuleOp program) {
  unsigned count = 0;
  forEachProgramOp(program, [&](Operation *) { ++count; });
  return count;
}

StringRef assay::kindInShape(Operation *op) {
  StringRef name = op->getName().getStringRef();
  StringRef last = name.rsplit('.').second;
  if (op->getNumSuccessors())
    return "branch";
  if (name.contains("memcpy") || name.contains("memmove"))
    return "memory copy";
  if (name.contains("memset"))
    return "memory fill";
  bool isPlumbing =
      op->hasTrait<OpTrait::IsTerminator>() ||
      op->hasTrait<OpTrait::ConstantLike>() ||
      llvm::is_contained({"func", "def", "return", "constant", "const", "alloc",
                          "alloca", "load", "store", "getelementptr", "empty",
                          "extractvalue", "insertvalue", "global", "get_global",
                          "addressof", "bitcast"},
                         last);
  return isPlumbing ? "" : name;
}

static void addTypeTraits(Type whole, Shape &shape) {
  whole.walk([&](Type type) {
    for (auto add : registered<ShapeTable>().typeTraits)
      add(type, shape);
    if (isa<VectorType>(type))
      shape.insert("vector");
    else if (type.isF32())
      shape.insert("float");
    else if (type.isInteger() && type.getIntOrFloatBitWidth() % 8)
      shape.insert("part of a byte");
  });
}

Shape assay::shapeOf(ModuleOp program) {
  const auto &table = registered<ShapeTable>();
  Shape shape, types;
  forEachProgramOp(program, [&](Operation *op) {
    if (StringRef kind = kindInShape(op);
        !kind.empty() &&
        llvm::none_of(table.incidentalOps,
                      [&](auto isIncidental) { return isIncidental(op); }))
      shape.insert(kind.str());
    for (auto add : table.opTraits)
      add(op, shape);
    for (Type type : op->getResultTypes())
      addTypeTraits(type, types);
    if (auto element = op->getAttrOfType<TypeAttr>("elem_type"))
      addTypeTraits(element.getValue(), types);
  });
  for (auto focus : table.focuses)
    focus(program, shape);
  return shape.empty() ? types : shape;
}

std::vector<std::string> assay::scheduleSteps(ModuleOp program) {
  std::vector<std::string> steps;
  program->walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    // The ops directly under `transform.` only steer.
    if (isScheduleOp(op) && name.count('.') > 1 && !name.contains(".match") &&
        !name.contains(".param.") && !llvm::is_contained(steps, name))
      steps.push_back(name.str());
  });
  return steps;
}
