// Makes a witness as plain as it can be, and says what it still needs.

#include "oracles/ir/Evaluate.h"
#include "oracles/refinement/pair/PairChecker.h"

using namespace assay;
using core::InputSlot;

/// If so, `candidate` is the witness from now on.
bool PairChecker::stillFails(const Input &candidate) {
  Judgement before = std::exchange(result, {});
  std::optional<Input> inputBefore = witnessInput;
  if (tryInput(candidate) && isRefuted() &&
      (result.symptom == before.symptom ||
       (isPlain(candidate) && !isPlain(*inputBefore))))
    return true;
  result = std::move(before);
  witnessInput = std::move(inputBefore);
  return false;
}

void PairChecker::dropQuirks() {
  if (isPlain(*witnessInput))
    return;
  stepLimit = std::max(budget.leastSteps, 2 * mostSteps);
  Input plain = *witnessInput;
  for (auto [slot, listed] : llvm::zip(interface.slots, plain.listed))
    if (slot.isQuirk())
      listed.clear();
  if (stillFails(plain))
    return;
  // A row is halved, as long as one half will do.
  for (auto [number, slot] : llvm::enumerate(
           llvm::ArrayRef(interface.slots).take_front(plain.listed.size()))) {
    auto without = [&, number = number](size_t first, size_t end) {
      Input candidate = *witnessInput;
      auto part = llvm::MutableArrayRef(candidate.listed[number])
                      .slice(first, end - first);
      if (llvm::all_of(part, std::mem_fn(&llvm::APInt::isZero)))
        return true;
      for (llvm::APInt &element : part)
        element.clearAllBits();
      return stillFails(candidate);
    };
    size_t first = 0, end = witnessInput->listed[number].size();
    if (!slot.isQuirk() || without(first, end))
      continue;
    while (end - first > 1) {
      size_t middle = (first + end) / 2;
      if (without(middle, end))
        end = middle;
      else if (without(first, middle))
        first = middle;
      else
        break;
    }
  }
}

/// Whether `value` is at an end of its type's range, or no ordinary number.
static bool isExtreme(const InputSlot &slot, const llvm::APInt &value) {
  if (slot.isIndex)
    return !value.isSignedIntN(core::modestIndexBits);
  if (slot.format == core::Format::Integer)
    return !slot.limit && slot.width >= 16 &&
           (value + llvm::APInt::getSignMask(slot.width))
               .isSignedIntN(slot.width / 2);
  llvm::APFloat number(core::semanticsOf(slot.format), value);
  return !number.isZero() &&
         (!number.isNormal() ||
          2 * std::abs(ilogb(number)) >
              llvm::APFloat::semanticsMaxExponent(number.getSemantics()));
}

/// Tries plainer values in the witness, and keeps those that fail alike.
void PairChecker::simplifyWitness() {
  uint64_t last = steps + budget.usualTotal / 4;
  stepLimit = std::max(budget.leastSteps, 2 * mostSteps);
  unsigned slotsLeft = 32;
  for (auto [index, slot] : llvm::enumerate(interface.slots)) {
    llvm::APInt value = witnessInput->element(slot, index, 0);
    bool isLayout = slot.kind == InputSlot::Layout;
    bool isFloat = slot.format != core::Format::Integer;
    if (slot.kind == InputSlot::Elements || slot.isQuirk() || slot.limit ||
        slotsLeft == 0 ||
        (isFloat    ? !isExtreme(slot, value) || isStorageFormat(slot.format)
         : isLayout ? value.isZero()
                    : value.isSignedIntN(4)))
      continue;
    --slotsLeft;
    for (int64_t plain : {0, 1, 2, 3, 5, -1}) {
      Input candidate = *witnessInput;
      candidate.set(index, core::wholeNumber(slot, plain));
      if ((plain < 0 && slot.kind != InputSlot::Scalar) || steps > last ||
          stillFails(candidate) || isLayout)
        break;
    }
  }
  isSimplified = true;
}

std::vector<Need> PairChecker::needsOfWitness() const {
  const Input &input = *executors.telling;
  std::vector<Need> needs;
  bool isMoved = false;
  for (auto [number, slot] : llvm::enumerate(interface.slots)) {
    if (isSimplified && slot.kind == InputSlot::Scalar &&
        isExtreme(slot, input.element(slot, number, 0)))
      needs.push_back(Need::ExtremeValue);
    if (!slot.isQuirk() || number >= input.listed.size() ||
        llvm::all_of(input.listed[number], std::mem_fn(&llvm::APInt::isZero)))
      continue;
    Need need = interface.needs.at(number);
    if (slot.kind == InputSlot::FixedQuirk && need == Need::UnusualPointer)
      isMoved = true;
    else
      needs.push_back(need);
  }
  // An offset into shared memory is part of the aliasing.
  if (isMoved && !llvm::is_contained(needs, Need::Aliasing))
    needs.push_back(Need::UnusualPointer);
  llvm::sort(needs);
  needs.erase(llvm::unique(needs), needs.end());
  return needs;
}

std::vector<Witness::Place> PairChecker::placesOfWitness() const {
  Input others = *executors.telling;
  others.listed.resize(interface.slots.size());
  auto take = [&](unsigned slot) {
    auto listed = std::exchange(others.listed[slot], {});
    return listed.empty() ? 0 : listed.front().getZExtValue();
  };
  std::vector<Witness::Place> places;
  for (auto [number, slots] : interface.places) {
    uint64_t home = take(slots.first), offset = take(slots.second);
    // The others are globals.
    if (home > 1)
      return {};
    if (home || offset)
      places.push_back({number, home == 1, offset});
  }
  return isPlain(others) ? places : std::vector<Witness::Place>();
}
