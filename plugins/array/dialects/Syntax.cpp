#include "plugins/array/dialects/Syntax.h"

using namespace mlir;

namespace assay::llzk {

/// Equal numbers must make the same attribute, so they get the same width.
static ParseResult parseNumber(AsmParser &parser, APInt &number) {
  if (parser.parseInteger(number))
    return failure();
  number = number.sextOrTrunc(number.getSignificantBits());
  return success();
}

Attribute FeltConstAttr::parse(AsmParser &parser, Type type) {
  APInt value;
  if (parseNumber(parser, value))
    return {};
  auto felt = dyn_cast_if_present<FeltType>(type);
  if (!felt)
    felt = FeltType::get(parser.getContext(), {});
  if (succeeded(parser.parseOptionalColon()) &&
      parser.parseCustomTypeWithFallback(felt))
    return {};
  return get(parser.getContext(), value, felt);
}

void FeltConstAttr::print(AsmPrinter &printer) const {
  printer << ' ' << getValue();
  auto felt = llvm::cast<FeltType>(getType());
  if (felt.getField())
    felt.print(printer << " : ");
}

Attribute FieldAttr::parse(AsmParser &parser, Type) {
  StringAttr name;
  APInt prime;
  SMLoc place = parser.getCurrentLocation();
  if (parser.parseLess() || parser.parseAttribute(name) ||
      parser.parseComma() || parseNumber(parser, prime) ||
      parser.parseGreater())
    return {};
  if (prime.slt(2)) {
    parser.emitError(place, "the prime of a field must be at least 2");
    return {};
  }
  return get(parser.getContext(), name, prime);
}

void FieldAttr::print(AsmPrinter &printer) const {
  printer << '<' << getFieldName() << ", " << getPrime() << '>';
}

Type ArrayType::parse(AsmParser &parser) {
  Builder &builder = parser.getBuilder();
  SmallVector<Attribute> dimensions;
  auto parseDimension = [&]() -> ParseResult {
    Attribute &dimension = dimensions.emplace_back();
    int64_t size = ShapedType::kDynamic;
    if (failed(parser.parseOptionalQuestion())) {
      OptionalParseResult number = parser.parseOptionalInteger(size);
      if (!number.has_value())
        return parser.parseAttribute(dimension);
      if (failed(*number))
        return failure();
    }
    dimension = builder.getIndexAttr(size);
    return success();
  };
  SMLoc place = parser.getCurrentLocation();
  Type element;
  if (parser.parseLess() || parser.parseCommaSeparatedList(parseDimension) ||
      parser.parseKeyword("x") || parser.parseType(element) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<ArrayType>(place, parser.getContext(),
                                      ArrayRef(dimensions), element);
}

void ArrayType::print(AsmPrinter &printer) const {
  printer << '<';
  llvm::interleave(
      llvm::seq(getRank()), printer,
      [&](size_t dimension) {
        if (std::optional<int64_t> size = getStaticSize(dimension))
          printer << *size;
        else if (llvm::isa<IntegerAttr>(getDimensions()[dimension]))
          printer << '?';
        else
          printer << getDimensions()[dimension];
      },
      ",");
  printer << " x " << getElementType() << '>';
}

ParseResult parseLiteral(OpAsmParser &parser, FeltConstAttr &literal) {
  literal = cast_if_present<FeltConstAttr>(FeltConstAttr::parse(parser, {}));
  return success(static_cast<bool>(literal));
}

void printLiteral(OpAsmPrinter &printer, Operation *, FeltConstAttr literal) {
  literal.print(printer);
}

ParseResult parseInitialValue(OpAsmParser &parser, Attribute &value,
                              TypeAttr type) {
  if (failed(parser.parseOptionalEqual()))
    return success();
  if (!isa<FeltType>(type.getValue()))
    return parser.parseAttribute(value, type.getValue());
  value = FeltConstAttr::parse(parser, {});
  return success(static_cast<bool>(value));
}

void printInitialValue(OpAsmPrinter &printer, Operation *, Attribute value,
                       TypeAttr) {
  if (auto literal = dyn_cast_or_null<FeltConstAttr>(value)) {
    printer << " =";
    literal.print(printer);
  } else if (value) {
    printer << " = ";
    printer.printAttributeWithoutType(value);
  }
}

ParseResult parseOmissibleTypes(OpAsmParser &parser, Type omitted,
                                ArrayRef<Type *> types) {
  bool present = succeeded(parser.parseOptionalColon());
  for (Type *type : types) {
    *type = omitted;
    if (present && type != types.front())
      present = succeeded(parser.parseOptionalComma());
    if (present && parser.parseType(*type))
      return failure();
  }
  return success();
}

ParseResult parseFeltResult(OpAsmParser &parser, Type &type) {
  type = FeltType::get(parser.getContext(), {});
  if (failed(parser.parseOptionalComma()))
    return success();
  return parser.parseType(type);
}

void printFeltResult(OpAsmPrinter &printer, Operation *, Type type) {
  printer << ", " << type;
}

ParseResult parseOverflow(OpAsmParser &parser, OverflowAttr &mode) {
  StringRef keyword = "assert";
  (void)parser.parseOptionalKeyword(&keyword);
  std::optional<Overflow> known = symbolizeOverflow(keyword);
  if (!known)
    return parser.emitError(parser.getNameLoc(), "unknown overflow mode ")
           << keyword;
  mode = OverflowAttr::get(parser.getContext(), *known);
  return success();
}

void printOverflow(OpAsmPrinter &printer, Operation *, OverflowAttr mode) {
  if (mode.getValue() != Overflow::Assert)
    printer << ' ' << stringifyOverflow(mode.getValue());
}

ParseResult parseElementTypes(OpAsmParser &, SmallVectorImpl<Type> &types,
                              ArrayRef<UnresolvedOperand> elements,
                              Type array) {
  types.assign(elements.size(), cast<ArrayType>(array).getElementType());
  return success();
}

ParseResult parseMapOperands(OpAsmParser &parser,
                             SmallVectorImpl<UnresolvedOperand> &operands,
                             DenseI32ArrayAttr &dimensionCounts,
                             DenseI32ArrayAttr &groupSizes) {
  using Delimiter = OpAsmParser::Delimiter;
  SmallVector<int32_t> counts, sizes;
  auto parseGroup = [&]() -> ParseResult {
    SmallVector<UnresolvedOperand> dimensions, symbols;
    if (parser.parseOperandList(dimensions, Delimiter::Paren) ||
        parser.parseOperandList(symbols, Delimiter::OptionalSquare))
      return failure();
    counts.push_back(dimensions.size());
    sizes.push_back(dimensions.size() + symbols.size());
    operands.append(dimensions);
    operands.append(symbols);
    return success();
  };
  if (parser.parseCommaSeparatedList(Delimiter::OptionalBraces, parseGroup))
    return failure();
  dimensionCounts = parser.getBuilder().getDenseI32ArrayAttr(counts);
  groupSizes = parser.getBuilder().getDenseI32ArrayAttr(sizes);
  return success();
}

void printMapOperands(OpAsmPrinter &printer, Operation *, ValueRange operands,
                      DenseI32ArrayAttr dimensionCounts,
                      DenseI32ArrayAttr groupSizes) {
  if (groupSizes.empty())
    return;
  printer << '{';
  llvm::interleaveComma(llvm::seq(groupSizes.size()), printer, [&](int group) {
    ValueRange members = operands.take_front(groupSizes[group]);
    operands = operands.drop_front(members.size());
    printer << '(' << members.take_front(dimensionCounts[group]) << ")["
            << members.drop_front(dimensionCounts[group]) << ']';
  });
  printer << '}';
}

LogicalResult verifyMapOperands(Operation *op, size_t count,
                                ArrayRef<int32_t> dimensionCounts,
                                ArrayRef<int32_t> groupSizes) {
  bool consistent = dimensionCounts.size() == groupSizes.size();
  for (auto [dimensions, size] : llvm::zip(dimensionCounts, groupSizes)) {
    consistent &= 0 <= dimensions && dimensions <= size;
    count -= size;
  }
  if (!consistent || count != 0)
    return op->emitOpError("has map operands that do not match "
                           "'mapOpGroupSizes' and 'numDimsPerMap'");
  return success();
}

} // namespace assay::llzk
