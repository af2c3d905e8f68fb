// Reads LLZK's types and attributes from their text, which is the same whether
// or not their dialects are registered.

#ifndef ASSAY_DIALECTS_LLZK_SEMANTICS_SPELLING_H
#define ASSAY_DIALECTS_LLZK_SEMANTICS_SPELLING_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/APInt.h"

#include <optional>
#include <string>

namespace assay::llzk {

/// The field of `!felt.type<"NAME">`; empty for a bare `!felt.type`.
std::optional<std::string> readFieldName(mlir::Type type);

/// The prime of a field that LLZK knows, or that the `llzk.fields` of `root`,
/// of a module around it or of one in it defines.
std::optional<llvm::APInt> findPrime(mlir::ModuleOp root, llvm::StringRef name);

struct ArrayShape {
  /// ShapedType::kDynamic for `?`.
  llvm::SmallVector<int64_t, 4> sizes;
  mlir::Type element;
};

/// Nothing if a dimension is a symbol or an affine map, or if the elements are
/// not felts, indices or i1s.
std::optional<ArrayShape> readArrayShape(mlir::Type type);

/// The signed number of `#felt<const N>`.
std::optional<llvm::APInt> readLiteral(mlir::Attribute attribute);

/// The last word of such as `#bool<cmp lt>`; empty if there is none.
std::string readKeyword(mlir::Attribute attribute);

} // namespace assay::llzk

#endif // ASSAY_DIALECTS_LLZK_SEMANTICS_SPELLING_H
