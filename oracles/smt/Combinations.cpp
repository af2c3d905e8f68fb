#include "oracles/smt/Combinations.h"

#include "oracles/smt/Prover.h"

#include "oracles/smt/Requirements.h"
#include "oracles/smt/Valuation.h"

#include "llvm/ADT/StringExtras.h"

namespace assay::smt {

using core::InputSlot;

static llvm::APInt slotValue(const InputSlot &slot, int64_t value) {
  return llvm::APInt(64, value).sextOrTrunc(slot.width);
}

core::Input withValues(core::Input input, const Assignment &assignment,
                       llvm::ArrayRef<InputSlot> slots) {
  for (auto [slot, value] : llvm::enumerate(assignment))
    if (value)
      input.set(slot, slotValue(slots[slot], *value));
  return input;
}

Combinations::Combinations(Terms &terms, const core::Program &source,
                           llvm::ArrayRef<unsigned> fixedSlots)
    : terms(terms) {
  for (unsigned slot : fixedSlots)
    dimensions.push_back({slot});
  auto dimensionOf = [&](unsigned slot) -> Dimension & {
    return dimensions[llvm::lower_bound(fixedSlots, slot) - fixedSlots.begin()];
  };
  std::vector<std::pair<Dimension *, Dimension *>> equal;
  for (Term requirement : findRequirements(terms, source)) {
    llvm::SmallVector<unsigned> slots = slotsOf(terms, requirement);
    if (slots.empty() || !llvm::includes(fixedSlots, slots))
      continue;
    Dimension &last = dimensionOf(slots.back());
    last.requirements.push_back(requirement);
    Node test = terms.node(requirement);
    if (slots.size() == 1)
      raiseToMeet(last, requirement);
    else if (test.op == Op::Eq && terms.opOf(test.a) == Op::Input &&
             terms.opOf(test.b) == Op::Input)
      equal.emplace_back(&dimensionOf(slots.front()), &last);
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto [a, b] : equal) {
      changed |= a->least != b->least;
      a->least = b->least = std::max(a->least, b->least);
    }
  }
}

/// Only where the box lies depends on this, so a guess will do.
void Combinations::raiseToMeet(Dimension &dimension, Term requirement) {
  const InputSlot &slot = terms.slots[dimension.slot];
  if (slot.kind != InputSlot::Size)
    return;
  constexpr int64_t maxLeast = 1 << 20;
  std::vector<int64_t> guesses{dimension.least, dimension.least + 1};
  for (Term term : terms.cone(requirement))
    for (Term operand : {terms.node(term).a, terms.node(term).b})
      if (!operand.isNode())
        guesses.insert(guesses.end(), {std::abs(operand.smallValue()),
                                       std::abs(operand.smallValue()) + 1});
  llvm::sort(guesses);
  for (int64_t guess : guesses) {
    core::Input input;
    input.set(dimension.slot, slotValue(slot, guess));
    if (guess >= dimension.least && guess <= maxLeast &&
        holdsOn(terms, requirement, input)) {
      dimension.least = guess;
      return;
    }
  }
}

bool Combinations::has(InputSlot::Kind kind) const {
  return llvm::any_of(dimensions, [&](const Dimension &dimension) {
    return terms.slots[dimension.slot].kind == kind;
  });
}

std::pair<int64_t, int64_t> Combinations::rangeOf(const Dimension &dimension,
                                                  Box box) const {
  const InputSlot &slot = terms.slots[dimension.slot];
  int64_t low = 0,
          high = slot.kind == InputSlot::Layout ? box.layout : box.size;
  if (slot.kind == InputSlot::Size) {
    low = dimension.least;
    high += low;
  } else if (slot.kind == InputSlot::Scalar && !slot.limit) {
    low = -1;
    high = std::min(high, llvm::maxIntN(std::min(slot.width, 64U)));
  }
  if (slot.limit && slot.limit->ule(high))
    high = slot.limit->getZExtValue() - 1;
  return {low, high};
}

std::optional<std::vector<Assignment>>
Combinations::within(Box box, size_t limit, bool mayOmit) {
  std::vector<Assignment> all;
  Assignment current(terms.slots.size());
  core::Input input;
  size_t triesLeft = 64 * limit + 16 * dimensions.size();
  for (size_t depth = 0;;) {
    if (depth == dimensions.size()) {
      all.push_back(current);
      if (depth-- == 0)
        return all;
    }
    if (all.size() > limit || triesLeft-- == 0)
      return mayOmit ? std::optional(all) : std::nullopt;
    const Dimension &dimension = dimensions[depth];
    auto [low, high] = rangeOf(dimension, box);
    std::optional<int64_t> &value = current[dimension.slot];
    value = value ? *value - 1 : high;
    if (*value < low) {
      value.reset();
      if (depth-- == 0)
        return all;
      continue;
    }
    input.set(dimension.slot, slotValue(terms.slots[dimension.slot], *value));
    depth += llvm::all_of(dimension.requirements, [&](Term requirement) {
      return holdsOn(terms, requirement, input);
    });
  }
}

std::optional<Assignment> Combinations::of(const core::Input &input) const {
  Assignment assignment(terms.slots.size());
  for (const Dimension &dimension : dimensions) {
    unsigned slot = dimension.slot;
    assignment[slot] = input.element(terms.slots[slot], slot, 0).trySExtValue();
    if (!assignment[slot])
      return std::nullopt;
  }
  return assignment;
}

std::string Combinations::describe(Box box) const {
  std::vector<std::string> parts;
  bool hasPlainSizes = false;
  for (const Dimension &dimension : dimensions) {
    const InputSlot &slot = terms.slots[dimension.slot];
    auto [low, high] = rangeOf(dimension, box);
    if (slot.kind == InputSlot::Size && low == 0)
      hasPlainSizes = true;
    else if (slot.kind != InputSlot::Layout || box.layout)
      parts.push_back(slot.name + " from " + std::to_string(low) + " to " +
                      std::to_string(high));
  }
  if (hasPlainSizes)
    parts.push_back((parts.empty() ? "" : "other ") +
                    ("dynamic sizes up to " + std::to_string(box.size)));
  if (has(InputSlot::Layout) && !box.layout)
    parts.emplace_back(plainestLayouts);
  return llvm::join(parts, ", ");
}

std::string Combinations::describe(const Assignment &assignment) const {
  std::vector<std::string> parts;
  parts.reserve(dimensions.size());
  for (const Dimension &dimension : dimensions)
    parts.push_back(terms.slots[dimension.slot].name + " = " +
                    std::to_string(*assignment[dimension.slot]));
  return llvm::join(parts, ", ");
}

} // namespace assay::smt
