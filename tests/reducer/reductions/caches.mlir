// Whatever is reduced, a program keeps the preconditions of cache removal.

// DEFINE: %{keeping} = mlir-assay reduce %s -o - --test %S/../Inputs/holds --test-arg
// RUN: %{keeping} 'pop.*-> i16' --only drop-handles | FileCheck %s --check-prefix=HANDLES
// RUN: %{keeping} 'pop.*-> i16' --only share-ranges | FileCheck %s --check-prefix=RANGES
// RUN: %{keeping} 'affine.for' --only inline-mirrored-ops | FileCheck %s --check-prefix=INLINE
// RUN: %{keeping} 'affine.for .* = 1 to' --only simplify-maps | FileCheck %s --check-prefix=MAPS

// HANDLES-NOT: Cache<i1>
// HANDLES: scf.if %arg1
// HANDLES: scf.if %arg1

// RANGES: scf.if %arg1
// RANGES: scf.if %arg1

// INLINE-NOT: scf.if
// INLINE: enzyme.push{{.*}}i16
// INLINE-NOT: scf.if
// INLINE: enzyme.pop{{.*}}i16

// MAPS: affine.for %{{.*}} = 1 to [[BOUND:[0-8]]] {
// MAPS: affine.for %{{.*}} = 1 to [[BOUND]] {
func.func @f(%x: i16, %p: i1) {
  %values = "enzyme.init"() : () -> !enzyme.Cache<i16>
  %condition = "enzyme.init"() : () -> !enzyme.Cache<i1>
  "enzyme.push"(%condition, %p) : (!enzyme.Cache<i1>, i1) -> ()
  scf.if %p {
    affine.for %i = 1 to 9 {
      "enzyme.push"(%values, %x) : (!enzyme.Cache<i16>, i16) -> ()
    }
  }
  %q = "enzyme.pop"(%condition) : (!enzyme.Cache<i1>) -> i1
  scf.if %q {
    affine.for %j = 1 to 9 {
      %v = "enzyme.pop"(%values) : (!enzyme.Cache<i16>) -> i16
    }
  }
  return
}
