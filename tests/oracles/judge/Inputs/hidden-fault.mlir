module attributes {transform.with_named_sequence} {
  transform.named_sequence @tidy(%f: !transform.any_op {transform.readonly}) {
    transform.apply_cse to %f : !transform.any_op
    transform.yield
  }
  transform.named_sequence @spoil(%f: !transform.any_op {transform.consumed}) -> !transform.any_op {
    transform.apply_cse to %f : !transform.any_op
    %g = transform.apply_registered_pass "misbehave" with options = {"how" = "swap", "op" = "arith.subf"} to %f : (!transform.any_op) -> !transform.any_op
    transform.yield %g : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @tidy failures(propagate) (%f) : (!transform.any_op) -> ()
    %all = transform.foreach %f : !transform.any_op -> !transform.any_op {
    ^bb0(%each: !transform.any_op):
      %g = transform.include @spoil failures(propagate) (%each) : (!transform.any_op) -> !transform.any_op
      transform.yield %g : !transform.any_op
    }
    %low = transform.apply_registered_pass "convert-arith-to-llvm" with options = {"index-bitwidth" = 32} to %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
