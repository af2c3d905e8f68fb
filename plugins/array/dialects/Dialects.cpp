// Registers the dialects, and holds the code that mlir-tblgen generates.

#include "plugins/array/dialects/Dialects.h"

#include "plugins/array/dialects/Syntax.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace assay::llzk;

static bool allowsNonNativeOps(Operation *op) {
  auto function = op->getParentOfType<DefOp>();
  return !function || function->hasAttr("function.allow_non_native_field_ops");
}

#include "array/Enums.cpp.inc"
#include "array/array-dialect.cpp.inc"
#include "array/bool-dialect.cpp.inc"
#include "array/cast-dialect.cpp.inc"
#include "array/felt-dialect.cpp.inc"
#include "array/function-dialect.cpp.inc"
#include "array/global-dialect.cpp.inc"
#include "array/llzk-dialect.cpp.inc"

#define GET_OP_CLASSES
#include "array/Ops.cpp.inc"

// mlir-tblgen gives the dispatch functions of all dialects the same names.
#define generatedTypeParser GENERATED(parseType)
#define generatedTypePrinter GENERATED(printType)
#define generatedAttributeParser GENERATED(parseAttribute)
#define generatedAttributePrinter GENERATED(printAttribute)

#define GENERATED(name) name##OfArray
#define GET_TYPEDEF_CLASSES
#include "array/array-types.cpp.inc"
#undef GENERATED

#define GENERATED(name) name##OfFelt
#define GET_TYPEDEF_CLASSES
#include "array/felt-types.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "array/felt-attrs.cpp.inc"
#undef GENERATED

#define GENERATED(name) name##OfBool
#define GET_ATTRDEF_CLASSES
#include "array/bool-attrs.cpp.inc"
#undef GENERATED

#define GENERATED(name) name##OfCast
#define GET_ATTRDEF_CLASSES
#include "array/cast-attrs.cpp.inc"
#undef GENERATED

void ArrayDialect::initialize() {
  addTypes<ArrayType>();
  addOperations<NewOp, ReadOp, WriteOp, ExtractOp, InsertOp, LenOp>();
}

void FeltDialect::initialize() {
  addTypes<FeltType>();
  addAttributes<FeltConstAttr, FieldAttr>();
  addOperations<ConstOp, AddOp, SubOp, MulOp, DivOp, NegOp, InvOp, PowOp,
                UIntDivOp, SIntDivOp, UModOp, SModOp, BitAndOp, BitOrOp,
                BitXorOp, BitNotOp, ShlOp, ShrOp>();
}

void BoolDialect::initialize() {
  addAttributes<PredicateAttr>();
  addOperations<CmpOp, AndOp, OrOp, XorOp, NotOp, AssertOp>();
  // Its quantifiers are left to the generic form.
  allowUnknownOperations();
}

void CastDialect::initialize() {
  addAttributes<OverflowAttr>();
  addOperations<ToIndexOp, ToFeltOp>();
}

void FunctionDialect::initialize() { addOperations<DefOp, ReturnOp, CallOp>(); }

void GlobalDialect::initialize() {
  addOperations<GlobalDefOp, GlobalReadOp, GlobalWriteOp>();
}

void LlzkDialect::initialize() { addOperations<NondetOp>(); }

void assay::llzk::registerDialects(DialectRegistry &registry) {
  registry.insert<ArrayDialect, BoolDialect, CastDialect, FeltDialect,
                  FunctionDialect, GlobalDialect, LlzkDialect>();
}
