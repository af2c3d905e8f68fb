// The ops on field elements and truth values. Their custom forms may leave out
// types that name no field.

def NonNative : PredOpTrait<
  "the function has `function.allow_non_native_field_ops`",
  CPred<"allowsNonNativeOps(&$_op)">>;

def ConstOp : Op<FeltDialect, "const",
    [AllTypesMatch<["value", "result"]>, ConstantLike, Pure]> {
  let arguments = (ins FeltConstAttr:$value);
  let results = (outs FeltType:$result);
  let assemblyFormat = "`` custom<Literal>($value) attr-dict";
  let hasFolder = 1;
}

class FeltBinaryOp<string mnemonic, list<Trait> traits>
    : Op<FeltDialect, mnemonic, traits # [SameOperandsAndResultType]> {
  let arguments = (ins FeltType:$lhs, FeltType:$rhs);
  let results = (outs FeltType:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs `` custom<FeltTypes>(type($lhs), type($rhs)) attr-dict
  }];
}

class FeltUnaryOp<string mnemonic, list<Trait> traits>
    : Op<FeltDialect, mnemonic, traits # [SameOperandsAndResultType]> {
  let arguments = (ins FeltType:$value);
  let results = (outs FeltType:$result);
  let assemblyFormat = "$value `` custom<FeltTypes>(type($value)) attr-dict";
}

// Division by zero is undefined, so no division may be speculated.
let hasFolder = 1 in {
  def AddOp : FeltBinaryOp<"add", [Commutative, Pure]>;
  def SubOp : FeltBinaryOp<"sub", [Pure]>;
  def MulOp : FeltBinaryOp<"mul", [Commutative, Pure]>;
  def DivOp : FeltBinaryOp<"div", [NoMemoryEffect]>;
  def NegOp : FeltUnaryOp<"neg", [Pure]>;
}

def InvOp : FeltUnaryOp<"inv", [NoMemoryEffect, NonNative]>;
def PowOp : FeltBinaryOp<"pow", [NonNative, Pure]>;
def UIntDivOp : FeltBinaryOp<"uintdiv", [NoMemoryEffect, NonNative]>;
def SIntDivOp : FeltBinaryOp<"sintdiv", [NoMemoryEffect, NonNative]>;
def UModOp : FeltBinaryOp<"umod", [NoMemoryEffect, NonNative]>;
def SModOp : FeltBinaryOp<"smod", [NoMemoryEffect, NonNative]>;
def BitAndOp : FeltBinaryOp<"bit_and", [NonNative, Pure]>;
def BitOrOp : FeltBinaryOp<"bit_or", [NonNative, Pure]>;
def BitXorOp : FeltBinaryOp<"bit_xor", [NonNative, Pure]>;
def BitNotOp : FeltUnaryOp<"bit_not", [NonNative, Pure]>;
def ShlOp : FeltBinaryOp<"shl", [NonNative, Pure]>;
def ShrOp : FeltBinaryOp<"shr", [NonNative, Pure]>;

def CmpOp : Op<BoolDialect, "cmp", [Pure, SameTypeOperands]> {
  let arguments = (ins PredicateAttr:$predicate, FeltType:$lhs, FeltType:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = [{
    `` $predicate `(` $lhs `,` $rhs `)` ``
    custom<FeltTypes>(type($lhs), type($rhs)) attr-dict
  }];
  let hasFolder = 1;
}

class BoolBinaryOp<string mnemonic>
    : Op<BoolDialect, mnemonic, [Commutative, NonNative, Pure]> {
  let arguments = (ins I1:$lhs, I1:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs `` custom<BoolTypes>(type($lhs), type($rhs)) attr-dict
  }];
}

def AndOp : BoolBinaryOp<"and">;
def OrOp : BoolBinaryOp<"or">;
def XorOp : BoolBinaryOp<"xor">;

def NotOp : Op<BoolDialect, "not", [NonNative, Pure]> {
  let arguments = (ins I1:$value);
  let results = (outs I1:$result);
  let assemblyFormat = "$value `` custom<BoolTypes>(type($value)) attr-dict";
}

def AssertOp : Op<BoolDialect, "assert"> {
  let arguments = (ins I1:$condition, OptionalAttr<StrAttr>:$msg);
  let assemblyFormat = "$condition (`,` $msg^)? attr-dict";
}

defvar overflowArgument =
  (ins DefaultValuedAttr<OverflowAttr, "Overflow::Assert">:$overflow);

def ToIndexOp : Op<CastDialect, "toindex", [NoMemoryEffect, NonNative]> {
  let arguments = !con((ins FeltType:$value), overflowArgument);
  let results = (outs Index:$result);
  let assemblyFormat = [{
    `` custom<Overflow>($overflow) $value `` custom<FeltTypes>(type($value))
    attr-dict
  }];
  let hasFolder = 1;
}

def ToFeltOp : Op<CastDialect, "tofelt", [NoMemoryEffect]> {
  let arguments = !con((ins AnyTypeOf<[Index, I1]>:$value), overflowArgument);
  let results = (outs FeltType:$result);
  let assemblyFormat = [{
    `` custom<Overflow>($overflow) $value `:` type($value) ``
    custom<FeltResult>(type($result)) attr-dict
  }];
  let hasFolder = 1;
}
