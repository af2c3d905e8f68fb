// The classes of the array plugin's dialects, types, attributes and ops.

#ifndef ASSAY_PLUGINS_ARRAY_DIALECTS_DIALECTS_H
#define ASSAY_PLUGINS_ARRAY_DIALECTS_DIALECTS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "array/Enums.h.inc"
#include "array/array-dialect.h.inc"
#include "array/bool-dialect.h.inc"
#include "array/cast-dialect.h.inc"
#include "array/felt-dialect.h.inc"
#include "array/function-dialect.h.inc"
#include "array/global-dialect.h.inc"
#include "array/llzk-dialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "array/array-types.h.inc"
#define GET_TYPEDEF_CLASSES
#include "array/felt-types.h.inc"

#define GET_ATTRDEF_CLASSES
#include "array/bool-attrs.h.inc"
#define GET_ATTRDEF_CLASSES
#include "array/cast-attrs.h.inc"
#define GET_ATTRDEF_CLASSES
#include "array/felt-attrs.h.inc"

#define GET_OP_CLASSES
#include "array/Ops.h.inc"

namespace assay::llzk {

void registerDialects(mlir::DialectRegistry &registry);

/// The value of an index that is a constant.
std::optional<int64_t> constantIndex(mlir::Value index);

} // namespace assay::llzk

#endif // ASSAY_PLUGINS_ARRAY_DIALECTS_DIALECTS_H
