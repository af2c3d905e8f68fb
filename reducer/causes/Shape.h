// What a reduced case is made of, as far as that tells its cause from others.

#ifndef ASSAY_REDUCER_CAUSES_SHAPE_H
#define ASSAY_REDUCER_CAUSES_SHAPE_H

#include "reports/records/Signature.h"

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// The ops of a program, without its modules and its schedule.
unsigned countOps(mlir::ModuleOp program);

/// The kinds of op and of indexing in `program`. Ops that only make, move or
/// observe values are left out, since any failure needs some of them and it is
/// chance which. If there are no others, the kinds of type count instead.
Shape shapeOf(mlir::ModuleOp program);

/// The transformations that the program's schedule asks for, in order.
std::vector<std::string> scheduleSteps(mlir::ModuleOp program);

} // namespace assay

#endif // ASSAY_REDUCER_CAUSES_SHAPE_H
