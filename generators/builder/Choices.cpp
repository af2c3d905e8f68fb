#include "generators/builder/Choices.h"

#include "generators/builder/ChoiceBytes.h"
#include "oracles/ir/Random.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace assay;

Choices::Choices(llvm::ArrayRef<uint8_t> bytes) : fromBytes(true) {
  // Edits can make a recursion likely that a generator meant to be rare.
  constexpr unsigned maxDraws = 1 << 13;
  drawsLeft = bytes.empty() ? 0 : maxDraws;
  llvm::ArrayRef<uint8_t> seed = bytes.take_front(choiceSeedBytes);
  for (uint8_t byte : llvm::reverse(seed))
    state = state << 8 | byte;
  edits = bytes.drop_front(seed.size());
}

Choices::Part::Part(Choices &choices, Site site)
    : choices(choices), outer(choices.part) {
  if (choices.fromBytes)
    choices.part = choices.nextKey(site);
}

uint64_t Choices::nextKey(Site site) {
  // The map keeps the two largest keys for itself.
  uint64_t place = core::mixSeeds(part, site) >> 1;
  return core::mixSeeds(place, turns[place]++);
}

Choices::Draw Choices::draw(Site site) {
  if (!fromBytes)
    return {core::nextRandom(state)};
  if (drawsLeft == 0)
    return {};
  --drawsLeft;
  uint64_t key = nextKey(site);
  size_t slot = key % choiceEditBytes;
  uint8_t edit = slot < edits.size() ? edits[slot] : 0;
  return {core::mixSeeds(state, key + edit), edit != 0};
}

uint64_t Choices::fit(Draw drawn, uint64_t count) const {
  if (count == 0)
    return drawn.bits;
  // Scaled, a choice moves little when an edit elsewhere adds an option.
  return fromBytes ? static_cast<__uint128_t>(drawn.bits) * count >> 64
                   : drawn.bits % count;
}

uint64_t Choices::note(uint64_t choice) {
  if (fromBytes)
    chosen = core::mixSeeds(chosen, choice);
  return choice;
}

uint64_t Choices::below(uint64_t count, Site site) {
  return count == 1 && !fromBytes ? 0 : note(fit(draw(site), count));
}

bool Choices::chance(unsigned percent, Site site) {
  Draw drawn = draw(site);
  if (drawn.isEdited && percent > 0 && percent < 100)
    percent = 50;
  return note(fit(drawn, 100) + percent >= 100);
}

size_t Choices::weighted(llvm::ArrayRef<unsigned> weights, Site site) {
  uint64_t total = std::accumulate(weights.begin(), weights.end(), uint64_t{0});
  Draw drawn = total == 1 && !fromBytes ? Draw() : draw(site);
  unsigned cap = drawn.isEdited ? 1 : ~0U;
  if (drawn.isEdited)
    total = weights.size() - llvm::count(weights, 0U);
  uint64_t rest = fit(drawn, total);
  size_t index = 0;
  while (index + 1 < weights.size() && rest >= std::min(weights[index], cap))
    rest -= std::min(weights[index++], cap);
  return note(index);
}

llvm::StringRef Choices::pickWord(llvm::StringRef words, Site site) {
  llvm::SmallVector<llvm::StringRef, 16> options;
  words.split(options, ' ');
  return pick(options, site);
}

std::string Choices::alternatives(llvm::StringRef pattern) {
  std::string drawn;
  while (pattern.contains('|')) {
    size_t bar = pattern.find('|');
    size_t open = pattern.rfind('<', bar), close = pattern.find('>', bar);
    llvm::SmallVector<llvm::StringRef> options;
    pattern.slice(open + 1, close).split(options, '|');
    drawn += pattern.take_front(open);
    drawn += pick(options);
    pattern = pattern.drop_front(close + 1);
  }
  return drawn + pattern.str();
}
