// Globals, which hold any value of a static shape.

def GlobalDefOp : Op<GlobalDialect, "def", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, UnitAttr:$constant,
                       TypeAttr:$type, OptionalAttr<AnyAttr>:$initial_value);
  let assemblyFormat = [{
    (`const` $constant^)? $sym_name `:` $type
    `` custom<InitialValue>($initial_value, ref($type)) attr-dict
  }];
}

def GlobalReadOp : Op<GlobalDialect, "read", [MemoryEffects<[MemRead]>]> {
  let arguments = (ins SymbolRefAttr:$name_ref);
  let results = (outs AnyType:$value);
  let assemblyFormat = "$name_ref `:` type($value) attr-dict";
}

def GlobalWriteOp : Op<GlobalDialect, "write", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins SymbolRefAttr:$name_ref, AnyType:$value);
  let assemblyFormat = "$name_ref `=` $value `:` type($value) attr-dict";
}
