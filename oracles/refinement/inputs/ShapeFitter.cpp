#include "oracles/refinement/inputs/ShapeFitter.h"

#include "oracles/ir/Random.h"

#include "llvm/ADT/SetVector.h"

using namespace assay;

/// No move goes beyond it, and sides beyond it count as this far apart.
static constexpr int64_t largestFittedValue = 1 << 24;

static int64_t clampToFitted(int64_t value) {
  return std::clamp(value, -largestFittedValue, largestFittedValue);
}

/// How far the sides of a failed check are from passing it; at least 1.
static int64_t distanceOf(const FailedCheck &check) {
  auto comparison = static_cast<core::Op>(check.instruction->flags);
  int64_t left = clampToFitted(check.left), right = clampToFitted(check.right);
  bool isUnsigned = comparison == core::Op::ULt || comparison == core::Op::ULe;
  return isUnsigned && left < 0 ? -left : std::abs(left - right) + 1;
}

/// What mends `check` if a side is the slot, a sum with it or a multiple of it.
static llvm::SmallSetVector<int64_t, 16>
likelyValues(int64_t value, const FailedCheck &check) {
  int64_t left = clampToFitted(check.left), right = clampToFitted(check.right);
  llvm::SmallSetVector<int64_t, 16> values;
  for (int64_t step : {int64_t(1), left - right, left - right + 1}) {
    values.insert(value + step);
    values.insert(value - step);
  }
  if (left > 0 && right > 0) {
    values.insert(llvm::divideCeilSigned(value * left, right));
    values.insert(llvm::divideCeilSigned(value * right, left));
  }
  for (int64_t far : {int64_t(1), 4 * value, 32 * value})
    values.insert(far);
  values.remove(value);
  return values;
}

bool ShapeFitter::isMovable(unsigned index) const {
  const core::InputSlot &slot = slots[index];
  return slot.kind == core::InputSlot::Size ||
         (slot.kind == core::InputSlot::Scalar && slot.width >= 32 &&
          slot.width <= 64 && slot.format == core::Format::Integer &&
          !slot.limit);
}

int64_t ShapeFitter::get(const core::Input &input, unsigned slot) const {
  return input.element(slots[slot], slot, 0).getSExtValue();
}

void ShapeFitter::put(core::Input &input, unsigned slot, int64_t value) const {
  input.set(slot, llvm::APInt(slots[slot].width, value, /*isSigned=*/true));
}

/// False if `check` depends on nothing that can change.
bool ShapeFitter::mend(core::Input &input, const FailedCheck &check,
                       Owners &owners) {
  // A move that undoes another check's is the last choice, but for now and
  // then.
  bool respectsOwners = core::nextRandom(state) % 8 != 0;
  using Cost = std::tuple<bool, bool, int64_t, size_t, uint64_t>;
  std::optional<Cost> least;
  std::pair<unsigned, int64_t> best;
  for (unsigned slot = 0; slot < slots.size(); ++slot) {
    if (!(check.slots >> slot % 64 & 1) || !isMovable(slot))
      continue;
    int64_t old = get(input, slot);
    for (int64_t value : likelyValues(clampToFitted(old), check)) {
      if (value < (slots[slot].kind == core::InputSlot::Size) ||
          value > largestFittedValue)
        continue;
      put(input, slot, value);
      auto failed = dryRun(program, slots, input, stepsLeft);
      const FailedCheck *same = llvm::find_if(failed, [&](const auto &other) {
        return other.instruction == check.instruction;
      });
      int64_t distance = same == failed.end() ? 0 : distanceOf(*same);
      bool isOwned = owners[slot] && owners[slot] != check.instruction;
      // Among equals, small values are likelier.
      Cost cost{distance >= distanceOf(check), respectsOwners && isOwned,
                distance, failed.size(),
                (value + 1) * (64 + core::nextRandom(state) % 192)};
      if (!least || cost < *least) {
        least = cost;
        best = {slot, value};
      }
    }
    put(input, slot, old);
  }
  if (!least)
    return false;
  put(input, best.first, best.second);
  owners[best.first] = check.instruction;
  return true;
}

std::optional<bool> ShapeFitter::fit(core::Input &input) {
  if (stepsLeft <= 0 || dryRun(program, slots, input, stepsLeft).empty())
    return std::nullopt;
  core::Input candidate = input;
  // Sizes multiply, so every other search starts from small ones.
  if (core::nextRandom(state) % 2)
    for (unsigned slot = 0; slot < slots.size(); ++slot)
      if (isMovable(slot))
        put(candidate, slot, 1 + core::nextRandom(state) % 3);
  Owners owners(slots.size());
  for (size_t moves = 8 + 4 * slots.size(); moves > 0; --moves) {
    auto failed = dryRun(program, slots, candidate, stepsLeft);
    if (stepsLeft <= 0)
      break;
    if (failed.empty()) {
      input = std::move(candidate);
      return true;
    }
    if (!mend(candidate, failed.front(), owners))
      return std::nullopt;
  }
  return false;
}
