// Functions. Arrays go in and come out by value.

// LLZK keeps `sym_visibility` among the discardable attributes.
def DefOp : Op<FunctionDialect, "def",
    [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    ::mlir::Region *getCallableRegion() {
      return isExternal() ? nullptr : &getBody();
    }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() {
      return getFunctionType().getInputs();
    }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() {
      return getFunctionType().getResults();
    }
  }];
}

def ReturnOp : Op<FunctionDialect, "return",
    [HasParent<"DefOp">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def CallOp : Op<FunctionDialect, "call", [
    AttrSizedOperandSegments, CallOpInterface,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = !con((ins SymbolRefAttr:$callee,
                            Variadic<AnyType>:$argOperands),
                       mapOperandArguments,
                       (ins OptionalAttr<DictArrayAttr>:$arg_attrs,
                            OptionalAttr<DictArrayAttr>:$res_attrs));
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = [{
    $callee `(` $argOperands `)` ``
    custom<MapOperands>($mapOperands, $numDimsPerMap, $mapOpGroupSizes)
    `:` functional-type($argOperands, results) attr-dict
  }];
  let extraClassDeclaration = [{
    ::mlir::CallInterfaceCallable getCallableForCallee() { return getCallee(); }
    void setCalleeFromCallable(::mlir::CallInterfaceCallable callee) {
      setCalleeAttr(::llvm::cast<::mlir::SymbolRefAttr>(callee));
    }
  }];
}
