// RUN: %array_opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{an element is a felt, an index or an i1, not 'i32'}}
function.def private @f(!array.type<2 x i32>)

// -----
// expected-error @+1 {{a dimension is a size, '?', a symbol or an affine map}}
function.def private @f(!array.type<-2 x index>)

// -----
function.def @f(%x: index) {
  // expected-error @+1 {{takes no elements, or all those of a static shape}}
  %a = array.new %x : <2 x index>
  function.return
}

// -----
function.def @f(%a: !array.type<2,2 x index>, %i: index) {
  // expected-error @+1 {{needs one index for each dimension}}
  %v = array.read %a[%i] : <2,2 x index>, index
  function.return
}

// -----
function.def @f(%a: !array.type<2 x i1>, %i: index) {
  // expected-error @+1 {{accesses 'index' in '!array.type<2 x i1>'}}
  array.write %a[%i] = %i : <2 x i1>, index
  function.return
}

// -----
function.def @f(%a: !array.type<2 x i1>, %i: index) {
  // expected-error @+1 {{fewer indices than its rank}}
  %s = array.extract %a[%i] : <2 x i1>
  function.return
}

// -----
function.def @f(%a: !array.type<2,3 x i1>, %s: !array.type<2 x i1>, %i: index) {
  // expected-error @+1 {{needs a subarray of type '!array.type<3 x i1>'}}
  array.insert %a[%i] = %s : <2,3 x i1>, <2 x i1>
  function.return
}

// -----
function.def @f(%x: !felt.type) {
  // expected-error @+1 {{function.allow_non_native_field_ops}}
  %i = cast.toindex %x
  function.return
}

// -----
function.def @f(%i: index) {
  // expected-error @+1 {{does not match its callee's type}}
  function.call @f() : () -> ()
  function.return
}

// -----
function.def @f() -> index {
  // expected-error @+1 {{does not match its function's type}}
  function.return
}
