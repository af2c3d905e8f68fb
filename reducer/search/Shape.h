// What a reduced case is made of, as far as that tells its cause from others.

#ifndef ASSAY_REDUCER_SEARCH_SHAPE_H
#define ASSAY_REDUCER_SEARCH_SHAPE_H

#include "reports/records/Signature.h"

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// What tells the causes of failures apart in the programs of a dialect.
struct ShapeTable {
  /// Each knows ops that are only there to make a failure show.
  std::vector<bool (*)(mlir::Operation *)> incidentalOps;
  std::vector<void (*)(mlir::Operation *, Shape &)> opTraits;
  std::vector<void (*)(mlir::Type, Shape &)> typeTraits;
  /// Each narrows the shape of a whole program to its telling part.
  std::vector<void (*)(mlir::ModuleOp, Shape &)> focuses;
};

/// Visits the ops of a program, without its modules and its schedule.
void forEachProgramOp(mlir::ModuleOp program,
                      llvm::function_ref<void(mlir::Operation *)> visit);

/// What `op` counts as in a shape; "" if it only makes, moves or observes.
llvm::StringRef kindInShape(mlir::Operation *op);

/// The ops of a program, without its modules and its schedule.
unsigned countOps(mlir::ModuleOp program);

/// The kinds of op and of indexing in `program`. Ops that only make, move or
/// observe values are left out, since any failure needs some of them and it is
/// chance which. If there are no others, the kinds of type count instead.
Shape shapeOf(mlir::ModuleOp program);

/// The transformations that the program's schedule asks for, in order.
std::vector<std::string> scheduleSteps(mlir::ModuleOp program);

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_SHAPE_H
