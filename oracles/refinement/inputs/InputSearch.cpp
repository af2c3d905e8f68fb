#include "oracles/refinement/inputs/InputSearch.h"

#include "oracles/ir/Random.h"

using namespace assay;
using core::Filling;
using core::Input;
using core::InputSlot;
using llvm::APInt;

/// Larger numbers are never taken for sizes or indices.
static constexpr int64_t largestIndex = 1 << 24;

static bool mayBeIndex(int64_t value) {
  return -largestIndex <= value && value <= largestIndex;
}

InputSearch::InputSearch(const core::Program &source,
                         const core::Program &target,
                         llvm::ArrayRef<InputSlot> slots, uint64_t seed,
                         int64_t maxSize)
    : slots(slots), state(seed), maxSize(maxSize) {
  for (auto [index, slot] : llvm::enumerate(slots)) {
    if (slot.kind == InputSlot::Size)
      sizes.push_back(index);
    else if (slot.kind == InputSlot::Scalar && !slot.isProbe)
      scalars.push_back(index);
    else
      continue;
    if (slot.format == core::Format::Integer && slot.width > 1)
      integers.push_back(index);
  }
  for (const core::Program *program : {&source, &target})
    for (const core::Function &function :
         llvm::drop_begin(program->functions, core::Program::entry + 1))
      for (const auto &constant : function.constants)
        constants.push_back(&constant.second);
}

uint64_t InputSearch::below(uint64_t count) {
  return core::nextRandom(state) % count;
}

int64_t InputSearch::get(const Input &input, unsigned slot) const {
  return input.element(slots[slot], slot, 0).trySExtValue().value_or(INT64_MAX);
}

void InputSearch::put(Input &input, unsigned slot, int64_t value) const {
  APInt bits = APInt(64, value).sextOrTrunc(slots[slot].width);
  input.set(slot, slots[slot].limit ? bits.urem(*slots[slot].limit) : bits);
}

bool InputSearch::isModest(const Input &input) const {
  return llvm::all_of(
      integers, [&](unsigned slot) { return mayBeIndex(get(input, slot)); });
}

int64_t InputSearch::drawSize() {
  // Just past a constant, which may be the size of a tile.
  if (!constants.empty() && below(4) == 0) {
    auto near = static_cast<int64_t>(
        constants[below(constants.size())]->getLimitedValue(maxSize));
    near = near * static_cast<int64_t>(1 + below(2)) +
           static_cast<int64_t>(below(2));
    if (near > 1 && near <= maxSize)
      return near;
  }
  static constexpr int64_t common[] = {0, 1, 1, 2, 2, 3, 3,
                                       4, 5, 5, 6, 7, 8, 9};
  return common[below(std::size(common))];
}

APInt InputSearch::drawScalar(const Input &input, unsigned index) {
  const InputSlot &slot = slots[index];
  bool isInteger = slot.format == core::Format::Integer;
  uint64_t kind = below(12);
  std::optional<APInt> borrowed;
  if (kind < 3 && !constants.empty()) {
    const APInt &constant = *constants[below(constants.size())];
    if (isInteger)
      borrowed = constant.sextOrTrunc(slot.width) + below(3) - 1;
    else if (constant.getBitWidth() == slot.width)
      borrowed = constant;
  } else if (kind == 3) {
    unsigned other = isInteger && !integers.empty()
                         ? integers[below(integers.size())]
                         : scalars[below(scalars.size())];
    if (slots[other].format == slot.format)
      borrowed = input.element(slots[other], other, 0).sextOrTrunc(slot.width);
  }
  if (borrowed)
    return slot.limit ? borrowed->urem(*slot.limit) : *borrowed;
  static constexpr Filling fillings[] = {
      Filling::Small,    Filling::Small,    Filling::Indices, Filling::Distinct,
      Filling::Boundary, Filling::Boundary, Filling::Random};
  return core::drawElement(slot, fillings[below(std::size(fillings))],
                           core::nextRandom(state));
}

Input InputSearch::uniform(int64_t value, Filling filling) {
  Input input{{}, filling, core::nextRandom(state)};
  input.listed.resize(slots.size());
  for (unsigned slot : integers)
    put(input, slot, value);
  return input;
}

Input InputSearch::vary(Input input) {
  static constexpr Filling fillings[] = {Filling::Distinct, Filling::Small,
                                         Filling::Distinct, Filling::Boundary,
                                         Filling::Random,   Filling::Indices};
  input.listed.resize(slots.size());
  input.filling = fillings[below(std::size(fillings))];
  input.seed = core::nextRandom(state);
  bool variesLayout = below(3) == 0;
  // One integer in three changes, or all of them do.
  uint64_t odds = below(3) ? 3 : 1;
  for (auto [index, slot] : llvm::enumerate(slots)) {
    if (slot.kind == InputSlot::Layout)
      put(input, index, variesLayout && below(2) ? 1 << below(3) : 0);
    else if (slot.isProbe)
      // The first places are the likeliest to hold something.
      put(input, index, below(2) ? below(2) : below(1 << slot.width));
    else if (slot.kind == InputSlot::Size || slot.isQuirk())
      continue;
    else if (slot.kind == InputSlot::Elements ||
             (slot.format != core::Format::Integer && below(2)))
      input.listed[index].clear();
    else if (slot.width == 1 || below(odds) == 0)
      input.set(index, drawScalar(input, index));
  }
  // Sizes that a repair has made equal stay so.
  for (unsigned slot : sizes)
    if (below(sizes.size()) == 0)
      putGroup(input, slot, drawSize());
  return input;
}

Input InputSearch::propose() {
  probe.reset();
  unsigned now = round++;
  if (now == 1)
    return uniform(std::min<int64_t>(maxSize, maxSize > 32 ? 7 : 5),
                   Filling::Distinct);
  if (now == 3 && defined.empty())
    return uniform(0, Filling::Indices);
  if (now == 12)
    return uniform(std::min<int64_t>(maxSize, 10), Filling::Random);
  if (now > 0 && !defined.empty() && below(4))
    return vary(defined[below(defined.size())]);

  Input input = uniform(0, Filling::Distinct);
  for (auto [position, slot] : llvm::enumerate(integers))
    put(input, slot,
        now == 0 ? 2 + static_cast<int64_t>(position * 3 + 1) % 7 : drawSize());
  return now == 0 ? input : vary(std::move(input));
}

void InputSearch::forEachBoundaryPair(
    llvm::function_ref<bool(const Input &)> visit) const {
  constexpr size_t maxOperands = 8, maxElements = 64;
  // The lanes of a vector are set as one; the two parts of a pair are not.
  llvm::SmallVector<llvm::SmallVector<unsigned, 1>> operands;
  for (auto [index, slot] : llvm::enumerate(slots)) {
    if (slot.kind > InputSlot::Elements || slot.isProbe)
      continue;
    if (slot.part < 2 || operands.empty() ||
        slots[operands.back()[0]].width != slot.width)
      operands.emplace_back();
    operands.back().push_back(index);
  }
  operands.truncate(std::min(operands.size(), maxOperands));
  Input base = defined.front();
  base.listed.resize(slots.size());
  auto fill = [&](Input &input, llvm::ArrayRef<unsigned> operand,
                  const APInt &value) {
    for (unsigned slot : operand)
      input.listed[slot].assign(
          slots[slot].kind == InputSlot::Elements ? maxElements : 1, value);
  };
  // Neighbours first. A distance of 0 is one operand alone.
  for (size_t distance = 0; distance < operands.size(); ++distance)
    for (size_t first = 0; first + distance < operands.size(); ++first) {
      Input input = base;
      llvm::ArrayRef<unsigned> other = operands[first + distance];
      llvm::SmallVector<APInt> otherValues =
          core::boundaryValues(slots[other[0]]);
      for (const APInt &one : core::boundaryValues(slots[operands[first][0]]))
        for (const APInt &value :
             distance ? llvm::ArrayRef(otherValues) : llvm::ArrayRef(one)) {
          fill(input, operands[first], one);
          fill(input, other, value);
          if (!visit(input))
            return;
        }
    }
}

/// A vector argument has an integer a lane, so only some are taken: the sizes,
/// then the widest.
llvm::SmallVector<unsigned> InputSearch::stretchableSlots() const {
  constexpr size_t maxSlots = 16;
  llvm::SmallVector<unsigned> chosen = integers;
  auto rank = [&](unsigned slot) {
    return std::tuple(slots[slot].kind == InputSlot::Size, slots[slot].width,
                      ~slot);
  };
  llvm::sort(chosen, [&](unsigned a, unsigned b) { return rank(a) > rank(b); });
  chosen.truncate(std::min(chosen.size(), maxSlots));
  return chosen;
}

std::vector<InputSearch::Stretch> InputSearch::stretches() const {
  // Past the usual tiles and the narrow integers, and a multiple of neither.
  llvm::SmallVector<int64_t, 0> values = {19, 67, 263, 1031, 65539};
  constexpr size_t maxValues = 17;
  for (const APInt *constant : constants) {
    auto value = static_cast<int64_t>(constant->getLimitedValue(1 << 20));
    if (value > 8 && value <= 1 << 16 && values.size() < maxValues &&
        !llvm::is_contained(values, value))
      values.append({value, value + 1});
  }
  llvm::sort(values);
  values.erase(llvm::unique(values), values.end());

  std::vector<Stretch> all;
  for (unsigned slot : stretchableSlots()) {
    all.push_back({slot, values});
    if (slots[slot].kind == InputSlot::Scalar)
      all.push_back({slot, {-19, -263}});
  }
  return all;
}

Input InputSearch::stretched(unsigned slot, int64_t value) {
  constexpr size_t maxCandidates = 32;
  llvm::SmallVector<unsigned> others = stretchableSlots();
  // An empty buffer or loop elsewhere would hide what the value does.
  auto cost = [&](const Input &input) {
    double product = 1;
    for (unsigned other : others) {
      auto number = static_cast<double>(get(input, other));
      product *= number >= 2 ? number : number == 1 ? 16 : 1 << 16;
      // Equal sizes grow together.
      if (other != slot && get(input, other) == get(input, slot) &&
          slots[other].kind == InputSlot::Size)
        product *= 16;
    }
    return product;
  };
  Input input = *llvm::min_element(
      llvm::ArrayRef(defined).take_front(maxCandidates),
      [&](const Input &a, const Input &b) { return cost(a) < cost(b); });
  input.listed.resize(slots.size());
  for (auto [info, listed] : llvm::zip(slots, input.listed))
    if (info.kind == InputSlot::Elements)
      listed.clear();
  input.filling = Filling::Distinct;
  input.seed = core::nextRandom(state);
  probe.reset();
  putGroup(input, slot, value);
  return input;
}

std::optional<Input> InputSearch::stretchedTogether(int64_t value) {
  llvm::SmallVector<unsigned> all = stretchableSlots();
  // Beside sizes, an integer is more apt to be an offset or an operand.
  if (!sizes.empty())
    llvm::erase_if(all, [&](unsigned slot) {
      return slots[slot].kind != InputSlot::Size && !slots[slot].isIndex;
    });
  if (all.empty())
    return std::nullopt;
  Input input = stretched(all.front(), value);
  for (unsigned slot : all)
    put(input, slot, value);
  return input;
}

bool InputSearch::makeRoom(Input &input, const core::Outcome &failure,
                           unsigned slot) {
  if (!failure.operands || failure.instruction->op != core::Op::Require)
    return repair(input, failure);
  auto [needed, given] = *failure.operands;
  if (static_cast<core::Op>(failure.instruction->flags) == core::Op::Eq)
    std::tie(given, needed) = std::minmax({needed, given});
  else if (needed >= given && mayBeIndex(needed))
    // A loop that has just run into a size goes on.
    needed = std::max(2 * needed + 1, get(input, slot));
  bool hasGrown = false;
  for (unsigned size : sizes) {
    if (size != slot && get(input, size) == given && needed > given &&
        mayBeIndex(needed)) {
      put(input, size, needed);
      hasGrown = true;
    }
  }
  return hasGrown || repair(input, failure);
}

bool InputSearch::putGroup(Input &input, unsigned slot, int64_t value) const {
  int64_t old = get(input, slot);
  if (slots[slot].kind != InputSlot::Size) {
    put(input, slot, value);
    return get(input, slot) != old;
  }
  if (value < 0 || value > largestIndex || value == old)
    return false;
  for (unsigned size : sizes)
    if (get(input, size) == old)
      put(input, size, value);
  return true;
}

/// Makes the largest integer small.
bool InputSearch::shrink(Input &input) {
  auto magnitude = [&](unsigned slot) {
    return llvm::AbsoluteValue(get(input, slot));
  };
  const unsigned *largest =
      llvm::max_element(integers, [&](unsigned a, unsigned b) {
        return magnitude(a) < magnitude(b);
      });
  if (integers.empty() || magnitude(*largest) < 2)
    return false;
  return putGroup(input, *largest,
                  std::min<uint64_t>(magnitude(*largest) / 2, 1 + below(5)));
}

/// Where one side of the comparison is an input, sets it from the other side.
bool InputSearch::matchOperands(Input &input, int64_t left, int64_t right,
                                core::Op comparison) {
  bool isStrict = comparison == core::Op::ULt || comparison == core::Op::SLt;
  llvm::SmallVector<std::pair<unsigned, int64_t>> changes;
  for (unsigned slot : integers) {
    int64_t value = get(input, slot);
    bool isSize = slots[slot].kind == InputSlot::Size;
    if (comparison == core::Op::Eq) {
      if (value == left || value == right)
        changes.emplace_back(slot, value == left ? right : left);
    } else if (value == right && mayBeIndex(left) && (left >= 0 || !isSize)) {
      // An index that has just reached a size is likely a loop's, and goes on.
      bool doubles = isSize && isStrict && left == right && left > 8;
      changes.emplace_back(slot,
                           doubles ? 2 * left : left + isStrict + below(2));
    } else if (value == left && !isSize && right > 0) {
      changes.emplace_back(slot, below(std::min(right, largestIndex)));
    }
  }
  if (changes.empty())
    return false;
  auto [slot, value] = changes[below(changes.size())];
  return putGroup(input, slot, value);
}

/// Treats the gap between the two sides as linear in one input.
bool InputSearch::followSlope(Input &input, const core::Outcome &failure,
                              core::Op comparison) {
  auto [left, right] = *failure.operands;
  bool isStrict = comparison == core::Op::ULt || comparison == core::Op::SLt;
  bool isUnsigned = comparison == core::Op::ULt || comparison == core::Op::ULe;
  int64_t gap = isUnsigned && left < 0 ? left : left - right + isStrict;
  if (std::optional<Probe> last = std::exchange(probe, std::nullopt);
      last && last->check == failure.instruction) {
    int64_t value = get(input, last->slot), slope = gap - last->gap;
    int64_t steps =
        slope ? llvm::divideCeil(std::abs(gap), std::abs(slope)) : 0;
    if (slope &&
        putGroup(input, last->slot,
                 (gap > 0) == (slope > 0) ? value - steps : value + steps))
      return true;
    // The gap never changes where a loop runs into a size, however large.
    if (!slope && below(4) == 0 &&
        matchOperands(input, left, right, comparison))
      return true;
    putGroup(input, last->slot, value - 1);
    gap = last->gap;
  }
  unsigned slot = integers[below(integers.size())];
  if (!mayBeIndex(get(input, slot)))
    return shrink(input);
  probe = {failure.instruction, slot, gap};
  return putGroup(input, slot, get(input, slot) + 1);
}

bool InputSearch::repair(Input &input, const core::Outcome &failure) {
  if (failure.kind != core::Outcome::Undefined)
    return shrink(input);
  if (!failure.operands)
    return false;
  auto [left, right] = *failure.operands;
  core::Op comparison = failure.instruction->op == core::Op::Require
                            ? static_cast<core::Op>(failure.instruction->flags)
                            : core::Op::ULe;
  bool isProbing = probe && probe->check == failure.instruction;
  // An index may come from a buffer.
  if (comparison == core::Op::ULt && input.filling != Filling::Indices &&
      input.filling != Filling::Zero && left != right &&
      (integers.empty() || (!isProbing && below(8) == 0))) {
    input.filling = right > 2 ? Filling::Indices : Filling::Zero;
    return true;
  }
  if (integers.empty())
    return false;
  if (!isProbing && below(8) && matchOperands(input, left, right, comparison))
    return true;
  return mayBeIndex(left) && mayBeIndex(right)
             ? followSlope(input, failure, comparison)
             : shrink(input);
}
