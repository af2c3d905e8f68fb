// Questions about a type, whether or not its dialect is registered.

#ifndef ASSAY_PASSES_IR_TYPEQUERIES_H
#define ASSAY_PASSES_IR_TYPEQUERIES_H

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/BuiltinTypes.h"

namespace assay {

/// An opaque type is one of another dialect.
inline bool isBuiltinType(mlir::Type type) {
  return llvm::isa<mlir::BuiltinDialect>(type.getDialect()) &&
         !llvm::isa<mlir::OpaqueType>(type);
}

/// Whether `part` is `whole`, or lies in it at any depth.
inline bool containsType(mlir::Type whole, mlir::Type part) {
  return whole
      .walk([&](mlir::Type each) {
        return each == part ? mlir::WalkResult::interrupt()
                            : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

} // namespace assay

#endif // ASSAY_PASSES_IR_TYPEQUERIES_H
