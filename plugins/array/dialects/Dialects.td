// The dialects, with their types and attributes.

#ifndef ASSAY_ARRAY_DIALECTS_TD
#define ASSAY_ARRAY_DIALECTS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"

class LlzkDialectBase<string dialectName> : Dialect {
  let name = dialectName;
  let cppNamespace = "::assay::llzk";
}

def LlzkDialect : LlzkDialectBase<"llzk">;
def FunctionDialect : LlzkDialectBase<"function">;
def GlobalDialect : LlzkDialectBase<"global">;

let hasConstantMaterializer = 1 in {
  def ArrayDialect : LlzkDialectBase<"array"> {
    let useDefaultTypePrinterParser = 1;
    let dependentDialects = ["::mlir::arith::ArithDialect", "LlzkDialect"];
  }
  def FeltDialect : LlzkDialectBase<"felt"> {
    let useDefaultAttributePrinterParser = 1;
    let useDefaultTypePrinterParser = 1;
  }
  def BoolDialect : LlzkDialectBase<"bool"> {
    let useDefaultAttributePrinterParser = 1;
    let dependentDialects = ["::mlir::arith::ArithDialect", "FeltDialect"];
  }
  def CastDialect : LlzkDialectBase<"cast"> {
    let useDefaultAttributePrinterParser = 1;
    let dependentDialects = ["::mlir::arith::ArithDialect", "FeltDialect"];
  }
}

def FeltType : TypeDef<FeltDialect, "Felt"> {
  let mnemonic = "type";
  let summary = "field element";
  let parameters = (ins OptionalParameter<"::mlir::StringAttr">:$field);
  let assemblyFormat = "(`<` $field^ `>`)?";
}

def ArrayType : TypeDef<ArrayDialect, "Array",
    [DeclareTypeInterfaceMethods<DestructurableTypeInterface>]> {
  let mnemonic = "type";
  let summary = "array";
  let description = [{
    A reference to mutable storage. A dimension is an index attribute (which is
    `ShapedType::kDynamic` for `?`), a symbol or an affine map.
  }];
  let parameters = (ins ArrayRefParameter<"::mlir::Attribute">:$dimensions,
                        "::mlir::Type":$elementType);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// No rewrite takes a larger array apart.
    static constexpr int64_t maxSplitElements = 4096;

    size_t getRank() const { return getDimensions().size(); }
    std::optional<int64_t> getStaticSize(size_t dimension) const;
    /// Nothing if a size is not static. The product saturates.
    std::optional<int64_t> getNumElements() const;
    bool isSplittable() const;
    /// The type that is left after `count` leading indices.
    ArrayType dropDimensions(size_t count) const;
    /// The indices of the element at `position` in row-major order.
    ::llvm::SmallVector<int64_t> getIndicesOf(int64_t position) const;
    /// The row-major position, if all `indices` are constant and in range.
    std::optional<int64_t> getPositionOf(::mlir::ValueRange indices) const;
  }];
}

def FeltConstAttr : AttrDef<FeltDialect, "FeltConst", [TypedAttrInterface]> {
  let mnemonic = "const";
  let summary = "a signed literal, which need not be reduced";
  let parameters = (ins APIntParameter<"">:$value,
                        AttributeSelfTypeParameter<"">:$type);
  let hasCustomAssemblyFormat = 1;
}

def FieldAttr : AttrDef<FeltDialect, "Field"> {
  let mnemonic = "field";
  let summary = "an entry of a module's `llzk.fields`";
  let parameters = (ins "::mlir::StringAttr":$fieldName,
                        APIntParameter<"">:$prime);
  let hasCustomAssemblyFormat = 1;
}

let cppNamespace = "::assay::llzk" in {
  def Predicate : I32Enum<"Predicate", "order of representatives", [
    I32EnumCase<"Eq", 0, "eq">, I32EnumCase<"Ne", 1, "ne">,
    I32EnumCase<"Lt", 2, "lt">, I32EnumCase<"Le", 3, "le">,
    I32EnumCase<"Gt", 4, "gt">, I32EnumCase<"Ge", 5, "ge">]>;
  def Overflow : I32Enum<"Overflow", "what a cast does out of range", [
    I32EnumCase<"Assert", 0, "assert">, I32EnumCase<"Sat", 1, "sat">,
    I32EnumCase<"Wrap", 2, "wrap">, I32EnumCase<"Trunc", 3, "trunc">]>;
}

def PredicateAttr : EnumAttr<BoolDialect, Predicate, "cmp">;
def OverflowAttr : EnumAttr<CastDialect, Overflow, "overflow">;

// The properties with which LLZK passes operands to the affine maps in a type.
defvar mapOperandArguments = (ins
  Variadic<Index>:$mapOperands,
  DefaultValuedAttr<DenseI32ArrayAttr, "{}">:$numDimsPerMap,
  DefaultValuedAttr<DenseI32ArrayAttr, "{}">:$mapOpGroupSizes);

#endif // ASSAY_ARRAY_DIALECTS_TD
