#include "oracles/polyhedral/Evaluator.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/polyhedral/Dataflow.h"

#include <isl/point.h>

using namespace assay;
using namespace assay::poly;
using core::Value;
using llvm::APInt;

namespace {
using Point = llvm::SmallVector<int64_t, 8>;
using Instance = std::pair<Side, Point>;

struct Evaluator {
  /// The instances whose values that of `at` is made of.
  std::vector<Instance> operandsOf(const Instance &at);
  Value inputAt(Term term, const Point &point) const;
  Value combine(const Instance &at, llvm::ArrayRef<Instance> operands);
  Value evaluate(const Instance &root);

  const Lifting &lifting;
  const core::Input &input;
  Dataflow flow;
  std::map<Instance, Value> values;
};
} // namespace

static Point anyPointOf(const Set &set) {
  Handle<isl_point, isl_point_copy, isl_point_free> sample =
      isl_set_sample_point(set);
  Point point;
  for (unsigned dim = 0; dim < depthOf(set); ++dim)
    point.push_back(isl_val_get_num_si(
        Val(isl_point_get_coordinate_val(sample.get(), isl_dim_set, dim))
            .get()));
  return point;
}

std::vector<Instance> Evaluator::operandsOf(const Instance &at) {
  const auto &[side, point] = at;
  std::vector<Instance> operands;
  if (const Pieces *pieces = flow.expand(side)) {
    for (const Piece &piece : *pieces) {
      Map step = piece.step;
      for (auto [dim, coordinate] : llvm::enumerate(point))
        step = isl_map_fix_val(
            step, isl_dim_in, dim,
            lifting.context.inputs.number(APInt(64, coordinate)));
      if (Set image = rangeOf(step); !isEmpty(image))
        return {{piece.side, anyPointOf(image)}};
    }
    throw Unproved{"a value without a source"};
  }
  for (Term operand : side.term->operands)
    if (operand)
      operands.push_back({{operand, side.scope}, point});
  return operands;
}

Value Evaluator::inputAt(Term term, const Point &point) const {
  uint64_t index = 0, number = term->op.imm;
  const int64_t *coordinate = point.begin();
  for (Term size : lifting.inputShapes.at(number))
    index =
        index * *size->constant() + (size->constant() == 1 ? 0 : *coordinate++);
  llvm::ArrayRef<core::InputSlot> slots = lifting.context.inputs.slots;
  if (number < slots.size())
    return Value(input.element(slots[number], number, index));
  auto [data, cell] = lifting.contents[number - slots.size()];
  APInt bits(8 * cell, 0);
  llvm::LoadIntFromMemory(bits, &data[index * cell], cell);
  return Value(bits.zextOrTrunc(term->op.width));
}

Value Evaluator::combine(const Instance &at,
                         llvm::ArrayRef<Instance> operands) {
  Term term = at.first.term;
  auto operand = [&](size_t number) -> const Value & {
    return values.at(operands[std::min(number, operands.size() - 1)]);
  };
  if (flow.expand(at.first))
    return operand(0);
  if (term->is(Op::Move))
    return Value(term->value);
  if (term->is(Op::Loop))
    return Value(APInt(64, at.second[term->depth - 1]).trunc(term->op.width));
  if (term->is(Op::InputBlock))
    return inputAt(term, at.second);
  if (!core::isPure(term->op.op) || operands.empty())
    throw Unproved{"a value that is left open"};
  return core::evaluate(term->op, operand(0), operand(1), operand(2));
}

Value Evaluator::evaluate(const Instance &root) {
  // A recurrence is as deep as its loop is long.
  std::vector<std::pair<Instance, std::vector<Instance>>> open{
      {root, operandsOf(root)}};
  while (!open.empty()) {
    constexpr size_t maxValues = 2'000'000;
    if (values.size() + open.size() > maxValues)
      exhausted();
    auto &[at, operands] = open.back();
    auto missing = llvm::find_if(
        operands, [&](const Instance &each) { return !values.contains(each); });
    if (missing != operands.end()) {
      Instance next = *missing;
      open.emplace_back(next, operandsOf(next));
    } else {
      values.emplace(at, combine(at, operands));
      open.pop_back();
    }
  }
  return values.at(root);
}

Value poly::evaluateElement(const Lifting &lifting, const Model &model,
                            const core::Input &input, llvm::StringRef name,
                            uint64_t element) {
  auto isWanted = [&](const Observation &each) {
    return each.label->name == name &&
           each.label->role == core::Label::Contents;
  };
  if (llvm::count_if(model.observations, isWanted) != 1)
    throw Unproved{"a result of several parts"};
  Side side = llvm::find_if(model.observations, isWanted)->value;
  Point point = anyPointOf(isl_set_lexmax(side.scope->domain));
  for (int64_t &coordinate : llvm::reverse(point)) {
    uint64_t size = coordinate + 1;
    coordinate = static_cast<int64_t>(element % size);
    element /= size;
  }
  return Evaluator{lifting, input, {lifting.context, model}}.evaluate(
      {side, point});
}
