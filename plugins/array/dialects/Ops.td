// Everything that mlir-tblgen reads.

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

include "plugins/array/dialects/Dialects.td"
include "plugins/array/dialects/ArrayOps.td"
include "plugins/array/dialects/FunctionOps.td"
include "plugins/array/dialects/GlobalOps.td"
include "plugins/array/dialects/ScalarOps.td"
