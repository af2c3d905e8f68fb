// The ops that make, read and write arrays. An access out of bounds is
// undefined, but verifies.

def NondetOp : Op<LlzkDialect, "nondet"> {
  let summary = "an arbitrary value, or a fresh array of them";
  // The effect keeps two of them apart, and still lets an unused one go.
  let results = (outs Res<AnyType, "", [MemAlloc]>:$result);
  let assemblyFormat = "`:` type($result) attr-dict";
}

def NewOp : Op<ArrayDialect, "new", [
    AttrSizedOperandSegments,
    DeclareOpInterfaceMethods<DestructurableAllocationOpInterface>,
    DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let summary = "fresh storage, unwritten or filled in row-major order";
  let arguments = !con((ins Variadic<AnyType>:$elements), mapOperandArguments);
  let results = (outs Res<ArrayType, "", [MemAlloc]>:$result);
  let builders = [OpBuilder<
    (ins "ArrayType":$type, CArg<"::mlir::ValueRange", "{}">:$elements),
    [{ build($_builder, $_state, type, elements, ::mlir::ValueRange()); }]>];
  let assemblyFormat = [{
    ($elements^)? ``
    custom<MapOperands>($mapOperands, $numDimsPerMap, $mapOpGroupSizes)
    `:` type($result) ``
    custom<ElementTypes>(type($elements), ref($elements), ref(type($result)))
    attr-dict
  }];
  let hasVerifier = 1;
}

class ElementAccessOp<string mnemonic> : Op<ArrayDialect, mnemonic, [
    DeclareOpInterfaceMethods<DestructurableAccessorOpInterface>,
    DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let hasVerifier = 1;
}

def ReadOp : ElementAccessOp<"read"> {
  let arguments = (ins Arg<ArrayType, "", [MemRead]>:$array,
                       Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $array `[` $indices `]` `:` type($array) `,` type($result) attr-dict
  }];
}

def WriteOp : ElementAccessOp<"write"> {
  let arguments = (ins Arg<ArrayType, "", [MemWrite]>:$array,
                       Variadic<Index>:$indices, AnyType:$value);
  let assemblyFormat = [{
    $array `[` $indices `]` `=` $value `:` type($array) `,` type($value)
    attr-dict
  }];
}

def ExtractOp : Op<ArrayDialect, "extract",
    [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "a copy of the subarray at some leading indices";
  let arguments = (ins Arg<ArrayType, "", [MemRead]>:$array,
                       Variadic<Index>:$indices);
  let results = (outs Res<ArrayType, "", [MemAlloc]>:$result);
  let assemblyFormat = "$array `[` $indices `]` `:` type($array) attr-dict";
}

def InsertOp : Op<ArrayDialect, "insert"> {
  let summary = "copies an array over the subarray at some leading indices";
  let arguments = (ins Arg<ArrayType, "", [MemWrite]>:$array,
                       Variadic<Index>:$indices,
                       Arg<ArrayType, "", [MemRead]>:$source);
  let assemblyFormat = [{
    $array `[` $indices `]` `=` $source `:` type($array) `,` type($source)
    attr-dict
  }];
  let hasVerifier = 1;
}

// A dimension beyond the rank is undefined. The verifier leaves it alone, or
// folding the operand could make a valid program invalid.
def LenOp : Op<ArrayDialect, "len", [NoMemoryEffect]> {
  let summary = "the size of one dimension";
  let arguments = (ins ArrayType:$array, Index:$dimension);
  let results = (outs Index:$result);
  let assemblyFormat = "$array `,` $dimension `:` type($array) attr-dict";
  let hasFolder = 1;
}
