// The pieces of custom syntax that the generated parsers and printers call.

#ifndef ASSAY_PLUGINS_ARRAY_DIALECTS_SYNTAX_H
#define ASSAY_PLUGINS_ARRAY_DIALECTS_SYNTAX_H

#include "plugins/array/dialects/Dialects.h"

namespace assay::llzk {

using UnresolvedOperand = mlir::OpAsmParser::UnresolvedOperand;

/// `5`, or `5 : <"babybear">`.
mlir::ParseResult parseInitialValue(mlir::OpAsmParser &parser,
                                    mlir::Attribute &value,
                                    mlir::TypeAttr type);
void printInitialValue(mlir::OpAsmPrinter &printer, mlir::Operation *,
                       mlir::Attribute value, mlir::TypeAttr);

mlir::ParseResult parseLiteral(mlir::OpAsmParser &parser,
                               FeltConstAttr &literal);
void printLiteral(mlir::OpAsmPrinter &printer, mlir::Operation *,
                  FeltConstAttr literal);

/// `: type, ...`. The `types` that are left out are `omitted`.
mlir::ParseResult parseOmissibleTypes(mlir::OpAsmParser &parser,
                                      mlir::Type omitted,
                                      llvm::ArrayRef<mlir::Type *> types);

template <typename... Types>
mlir::ParseResult parseFeltTypes(mlir::OpAsmParser &parser, Types &...types) {
  return parseOmissibleTypes(parser, FeltType::get(parser.getContext(), {}),
                             {&types...});
}
template <typename... Types>
void printFeltTypes(mlir::OpAsmPrinter &printer, mlir::Operation *,
                    Types... types) {
  printer << " : ";
  llvm::interleaveComma(llvm::ArrayRef<mlir::Type>{types...}, printer);
}

template <typename... Types>
mlir::ParseResult parseBoolTypes(mlir::OpAsmParser &parser, Types &...types) {
  return parseOmissibleTypes(parser, parser.getBuilder().getI1Type(),
                             {&types...});
}
template <typename... Types>
void printBoolTypes(mlir::OpAsmPrinter &, mlir::Operation *, Types...) {}

/// `, type`, which may be left out where it names no field.
mlir::ParseResult parseFeltResult(mlir::OpAsmParser &parser, mlir::Type &type);
void printFeltResult(mlir::OpAsmPrinter &printer, mlir::Operation *,
                     mlir::Type type);

/// The keyword of any mode but `assert`.
mlir::ParseResult parseOverflow(mlir::OpAsmParser &parser, OverflowAttr &mode);
void printOverflow(mlir::OpAsmPrinter &printer, mlir::Operation *,
                   OverflowAttr mode);

/// No text: the types of the elements follow from that of the array.
mlir::ParseResult parseElementTypes(mlir::OpAsmParser &,
                                    llvm::SmallVectorImpl<mlir::Type> &types,
                                    llvm::ArrayRef<UnresolvedOperand> elements,
                                    mlir::Type array);
inline void printElementTypes(mlir::OpAsmPrinter &, mlir::Operation *,
                              mlir::TypeRange, mlir::ValueRange, mlir::Type) {}

/// `{(dimensions)[symbols], ...}`, a group an affine map, or nothing.
mlir::ParseResult
parseMapOperands(mlir::OpAsmParser &parser,
                 llvm::SmallVectorImpl<UnresolvedOperand> &operands,
                 mlir::DenseI32ArrayAttr &dimensionCounts,
                 mlir::DenseI32ArrayAttr &groupSizes);
void printMapOperands(mlir::OpAsmPrinter &printer, mlir::Operation *,
                      mlir::ValueRange operands,
                      mlir::DenseI32ArrayAttr dimensionCounts,
                      mlir::DenseI32ArrayAttr groupSizes);
mlir::LogicalResult verifyMapOperands(mlir::Operation *op, size_t count,
                                      llvm::ArrayRef<int32_t> dimensionCounts,
                                      llvm::ArrayRef<int32_t> groupSizes);

} // namespace assay::llzk

#endif // ASSAY_PLUGINS_ARRAY_DIALECTS_SYNTAX_H
