// The name under which the meaning of a type is looked up.

#ifndef ASSAY_ORACLES_TRANSLATE_VALUES_TYPENAME_H
#define ASSAY_ORACLES_TRANSLATE_VALUES_TYPENAME_H

#include "mlir/IR/BuiltinTypes.h"

namespace assay {

/// Such as "builtin.vector", or "some.type" for an unregistered `!some.type<>`.
inline llvm::StringRef nameOfType(mlir::Type type, std::string &storage) {
  auto opaque = llvm::dyn_cast<mlir::OpaqueType>(type);
  if (!opaque)
    return type.getAbstractType().getName();
  storage = (opaque.getDialectNamespace().strref() + "." +
             opaque.getTypeData().split('<').first)
                .str();
  return storage;
}

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_VALUES_TYPENAME_H
