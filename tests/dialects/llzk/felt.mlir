// RUN: mlir-assay run %s --entry arithmetic | FileCheck %s --check-prefix=ARITHMETIC
// RUN: mlir-assay run %s --entry integers | FileCheck %s --check-prefix=INTEGERS
// RUN: mlir-assay run %s --entry bits | FileCheck %s --check-prefix=BITS
// RUN: mlir-assay run %s --entry casts | FileCheck %s --check-prefix=CASTS
// RUN: mlir-assay run %s --entry wide | FileCheck %s --check-prefix=WIDE
// RUN: not mlir-assay run %s --entry by_zero 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: not mlir-assay run %s --entry no_index 2>&1 | FileCheck %s --check-prefix=INDEX
// RUN: not mlir-assay run %s --entry no_field 2>&1 | FileCheck %s --check-prefix=FIELD

!T = !felt.type<"eleven">
!G = !felt.type<"goldilocks">

module attributes {llzk.fields = [#felt.field<"eleven", 11>], llzk.lang} {
  // The literals are 9 and 4.
  // ARITHMETIC: {{^|[ ]}}2 :
  // ARITHMETIC-NEXT: 6 :
  // ARITHMETIC-NEXT: 3 :
  // ARITHMETIC-NEXT: 5 :
  // ARITHMETIC-NEXT: 7 :
  // ARITHMETIC-NEXT: 5 :
  // ARITHMETIC-NEXT: 3 :
  function.def @arithmetic() -> (!T, !T, !T, !T, !T, !T, !T) attributes {function.allow_non_native_field_ops} {
    %a = felt.const -2 : <"eleven">
    %b = felt.const 26 : <"eleven">
    %0 = felt.add %a, %b : !T, !T
    %1 = felt.sub %b, %a : !T, !T
    %2 = felt.mul %a, %b : !T, !T
    %3 = felt.div %a, %b : !T, !T
    %4 = felt.neg %b : !T
    %5 = felt.pow %a, %b : !T, !T
    %6 = felt.inv %b : !T
    function.return %0, %1, %2, %3, %4, %5, %6 : !T, !T, !T, !T, !T, !T, !T
  }

  // As a signed number, 6 is -5.
  // INTEGERS: {{^|[ ]}}3 :
  // INTEGERS-NEXT: 0 :
  // INTEGERS-NEXT: 9 :
  // INTEGERS-NEXT: 10 :
  // INTEGERS-NEXT: true
  // INTEGERS-NEXT: false
  function.def @integers() -> (!T, !T, !T, !T, i1, i1) attributes {function.allow_non_native_field_ops} {
    %a = felt.const 6 : <"eleven">
    %b = felt.const 2 : <"eleven">
    %0 = felt.uintdiv %a, %b : !T, !T
    %1 = felt.umod %a, %b : !T, !T
    %2 = felt.sintdiv %a, %b : !T, !T
    %3 = felt.smod %a, %b : !T, !T
    %4 = bool.cmp gt(%a, %b) : !T, !T
    %5 = bool.not %4
    function.return %0, %1, %2, %3, %4, %5 : !T, !T, !T, !T, i1, i1
  }

  // BITS: {{^|[ ]}}1 :
  // BITS-NEXT: 0 :
  // BITS-NEXT: 10 :
  // BITS-NEXT: 1 :
  // BITS-NEXT: 6 :
  // BITS-NEXT: 1 :
  function.def @bits() -> (!T, !T, !T, !T, !T, !T) attributes {function.allow_non_native_field_ops} {
    %a = felt.const 9 : <"eleven">
    %b = felt.const 3 : <"eleven">
    %0 = felt.bit_and %a, %b : !T, !T
    %1 = felt.bit_or %a, %b : !T, !T
    %2 = felt.bit_xor %a, %b : !T, !T
    %3 = felt.bit_not %b : !T
    %4 = felt.shl %a, %b : !T, !T
    %5 = felt.shr %a, %b : !T, !T
    function.return %0, %1, %2, %3, %4, %5 : !T, !T, !T, !T, !T, !T
  }

  // CASTS: {{^|[ ]}}1 :
  // CASTS-NEXT: 9 : index
  function.def @casts() -> (!T, index) attributes {function.allow_non_native_field_ops} {
    %true = arith.constant true
    %minus = arith.constant -13 : index
    %0 = cast.tofelt %true : i1, !T
    %1 = cast.tofelt %minus : index, !T
    %2 = cast.toindex %1 : !T
    function.return %0, %2 : !T, index
  }

  // The sum of the goldilocks elements does not fit 64 bits.
  // WIDE: 10944121435919637611123202872628637544274182200208017171849102093287904247808 :
  // WIDE-NEXT: true
  function.def @wide() -> (!felt.type, i1) {
    %minus = felt.const -1
    %two = felt.const 2
    %half = felt.div %minus, %two
    %top = felt.const -1 : <"goldilocks">
    %below = felt.const -2 : <"goldilocks">
    %sum = felt.add %top, %top : !G, !G
    %same = bool.cmp eq(%sum, %below) : !G, !G
    function.return %half, %same : !felt.type, i1
  }

  // ZERO: division by zero
  function.def @by_zero() -> !T {
    %zero = felt.const 11 : <"eleven">
    %0 = felt.div %zero, %zero : !T, !T
    function.return %0 : !T
  }

  // INDEX: the felt does not fit an index
  function.def @no_index() -> index attributes {function.allow_non_native_field_ops} {
    %big = felt.const 9223372036854775808 : <"goldilocks">
    %0 = cast.toindex %big : !G
    function.return %0 : index
  }

  // FIELD: !felt.type<"unheard">
  function.def @no_field() -> !felt.type<"unheard"> {
    %0 = felt.const 1 : <"unheard">
    function.return %0 : !felt.type<"unheard">
  }
}
