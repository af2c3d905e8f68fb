#include "plugins/cache/Dialect.h"

#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace assay::cache;

MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::EnzymeDialect)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::CacheType)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::GradientType)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::InitOp)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::PushOp)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::PopOp)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::SetOp)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::GetOp)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::IgnoreDerivativesOp)
MLIR_DEFINE_EXPLICIT_TYPE_ID(assay::cache::PlaceholderOp)

EnzymeDialect::EnzymeDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<EnzymeDialect>()) {
  addTypes<CacheType, GradientType>();
  addOperations<InitOp, PushOp, PopOp, SetOp, GetOp, IgnoreDerivativesOp,
                PlaceholderOp>();
  // Enzyme has many more ops. In generic form they pass through.
  allowUnknownOperations();
}

Type EnzymeDialect::parseType(DialectAsmParser &parser) const {
  StringRef name;
  if (parser.parseKeyword(&name))
    return {};
  if (name != "Cache" && name != "Gradient") {
    parser.emitError(parser.getNameLoc())
        << "unknown type '" << name
        << "'; the bundled enzyme dialect has 'Cache' and 'Gradient'";
    return {};
  }
  Type element;
  if (parser.parseLess() || parser.parseType(element) || parser.parseGreater())
    return {};
  if (name == "Cache")
    return CacheType::get(getContext(), element);
  return GradientType::get(getContext(), element);
}

void EnzymeDialect::printType(Type type, DialectAsmPrinter &printer) const {
  if (auto cache = dyn_cast<CacheType>(type))
    printer << "Cache<" << cache.getElementType() << ">";
  else
    printer << "Gradient<" << cast<GradientType>(type).getElementType() << ">";
}

template <typename HandleType>
static LogicalResult verifyAccess(Operation *op, Value value) {
  Type handle = op->getOperand(0).getType();
  Type expected = HandleType::get(op->getContext(), value.getType());
  if (handle == expected)
    return success();
  return op->emitOpError() << "of a value of type " << value.getType()
                           << " needs a " << expected << ", not " << handle;
}

LogicalResult InitOp::verify() {
  if (isa<CacheType, GradientType>(getHandle().getType()))
    return success();
  return emitOpError() << "must give a cache or a gradient, not "
                       << getHandle().getType();
}

LogicalResult PushOp::verify() {
  return verifyAccess<CacheType>(*this, getValue());
}

PopOp PopOp::create(OpBuilder &builder, Location location, Value cache) {
  return make(builder, location, cache,
              cast<CacheType>(cache.getType()).getElementType());
}

LogicalResult PopOp::verify() {
  return verifyAccess<CacheType>(*this, getValue());
}

void SetOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Write::get(), &(*this)->getOpOperand(0));
}

LogicalResult SetOp::verify() {
  return verifyAccess<GradientType>(*this, getValue());
}

GetOp GetOp::create(OpBuilder &builder, Location location, Value gradient) {
  return make(builder, location, gradient,
              cast<GradientType>(gradient.getType()).getElementType());
}

void GetOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), &(*this)->getOpOperand(0));
}

LogicalResult GetOp::verify() {
  return verifyAccess<GradientType>(*this, getValue());
}

ParseResult IgnoreDerivativesOp::parse(OpAsmParser &parser,
                                       OperationState &state) {
  OpAsmParser::UnresolvedOperand input;
  Type from, to;
  return failure(parser.parseOperand(input) ||
                 parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseColonType(from) || parser.parseArrow() ||
                 parser.parseType(to) ||
                 parser.resolveOperand(input, from, state.operands) ||
                 parser.addTypeToList(to, state.types));
}

void IgnoreDerivativesOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getOperand();
  printer.printOptionalAttrDict((*this)->getAttrs());
  printer << " : " << getOperand().getType() << " -> "
          << (*this)->getResult(0).getType();
}

LogicalResult IgnoreDerivativesOp::verify() {
  if (getOperand().getType() == (*this)->getResult(0).getType())
    return success();
  return emitOpError("must give the type that it takes");
}
