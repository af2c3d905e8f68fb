// The emitter's control: jumps, ifs, loops and parallel regions.

#include "oracles/ir/Emitter.h"

#include "llvm/ADT/STLExtras.h"

using namespace assay::core;
using llvm::ArrayRef;

Target Emitter::newTarget() {
  return static_cast<Target>(function.targetCount++);
}

void Emitter::place(Target target) {
  perform(Op::Place, {}, static_cast<unsigned>(target));
}

void Emitter::jump(Target target) {
  perform(Op::Jump, {}, static_cast<unsigned>(target));
}

void Emitter::jumpUnless(Scalar condition, Target target) {
  std::optional<int64_t> known = knownInt(condition);
  if (!known)
    perform(Op::JumpUnless, condition, static_cast<unsigned>(target));
  else if (*known == 0)
    jump(target);
}

void Emitter::ifThen(Scalar condition, Body then, Body otherwise) {
  if (std::optional<int64_t> known = knownInt(condition)) {
    if (Body taken = *known ? then : otherwise)
      taken();
    return;
  }
  perform(Op::If, condition);
  then();
  perform(Op::Else);
  if (otherwise)
    otherwise();
  if (function.body.back().op == Op::Else)
    function.body.pop_back();
  perform(Op::End);
}

void Emitter::loopWhile(llvm::function_ref<Scalar()> condition, Body body) {
  Target head = newTarget(), end = newTarget();
  place(head);
  jumpUnless(condition(), end);
  body();
  jump(head);
  place(end);
}

Range Emitter::upTo(Scalar count, uint16_t flags) {
  return {constant(count.width, 0), count, constant(count.width, 1), flags};
}

void Emitter::requirePositiveStep(Scalar step, bool isUnsigned) {
  require(isUnsigned ? Op::ULt : Op::SLt, constant(step.width, 0), step,
          "a loop's step is not positive");
}

void Emitter::checkIncrement(const Range &range, Scalar index) {
  if (knownInt(range.step) == 1)
    return;
  Op overflows = range.flags & Unsigned ? Op::UAddOverflows : Op::SAddOverflows;
  if (!constantOf(range.upper) || !constantOf(range.step) ||
      knownInt(apply(overflows, range.upper, range.step)) != 0)
    overflowIf(apply(overflows, index, range.step),
               "a loop's increment overflows");
}

void Emitter::loop(const Range &range, LoopBody body) {
  // Most dimensions of size 0 or 1 are known to be so.
  if (knownInt(range.lower) == 0 && knownInt(range.step) == 1) {
    if (knownInt(range.upper) == 1)
      return body(range.lower);
    if (knownInt(range.upper) == 0)
      return;
  }
  unsigned width = range.lower.width;
  Scalar index =
      appendWithResult({Op::Loop, Format::Integer, range.flags, width, width, 0,
                        range.lower.reg, range.upper.reg, range.step.reg});
  // A transformed loop may run its body for indices that have wrapped.
  if (!range.checksLast)
    checkIncrement(range, index);
  body(index);
  if (range.checksLast)
    checkIncrement(range, index);
  perform(Op::End);
}

void Emitter::loopOver(ArrayRef<Range> ranges, NestBody body) {
  Scalars indices;
  auto descend = [&](auto &self) -> void {
    if (indices.size() == ranges.size())
      return body(indices);
    loop(ranges[indices.size()], [&](Scalar index) {
      indices.push_back(index);
      self(self);
      indices.pop_back();
    });
  };
  descend(descend);
}

void Emitter::loopNest(ArrayRef<Scalar> sizes, NestBody body) {
  llvm::SmallVector<Range, 4> ranges;
  for (Scalar size : sizes)
    ranges.push_back(upTo(size));
  loopOver(ranges, body);
}

Scalar Emitter::cursor(Scalar start, Scalar index, Scalar stride) {
  if (knownInt(stride) == 0 || knownInt(index) == 0)
    return start;
  auto head = llvm::find_if(
      llvm::reverse(function.body),
      [](const Statement &statement) { return statement.op != Op::Cursor; });
  if (head == function.body.rend() || head->op != Op::Loop ||
      head->dst != index.reg || head->flags & Reordered ||
      knownInt({this, head->a}) != 0 || knownInt({this, head->c}) != 1)
    return start + index * stride;
  return appendPure(Op::Cursor, index.width, start, index, stride);
}

void Emitter::inParallel(Body body) {
  perform(Op::ParallelBegin);
  body();
  perform(Op::ParallelEnd);
}

Scalar Emitter::inTask(Body body) {
  perform(Op::TaskBegin);
  body();
  Scalar end = signal();
  perform(Op::TaskEnd);
  return end;
}
