// The input of an engine, and how to change it. It links neither LLVM nor MLIR.
//
// An input is a tag that picks the generator, then the bytes of Choices. Any
// bytes are an input, so an engine's own mutations work too.

#ifndef ASSAY_FUZZ_TARGETS_ENGINES_MUTATION_H
#define ASSAY_FUZZ_TARGETS_ENGINES_MUTATION_H

#include "generators/builder/ChoiceBytes.h"
#include "oracles/ir/Random.h"

#include <algorithm>
#include <array>
#include <span>

namespace assay {

constexpr size_t inputTagBytes = 4;
constexpr size_t inputHeadBytes = inputTagBytes + choiceSeedBytes;

/// Without pointers, so that it can lie in shared memory.
class EngineInput {
public:
  /// Later bytes mean nothing.
  static constexpr size_t maxSize = inputHeadBytes + choiceEditBytes;

  EngineInput() = default;
  explicit EngineInput(std::span<const uint8_t> given) {
    std::copy_n(given.begin(), std::min(given.size(), maxSize), data.begin());
  }

  /// Without the zeros at the end, which edit nothing.
  std::span<const uint8_t> bytes() const {
    size_t size = maxSize;
    while (size > inputHeadBytes && data[size - 1] == 0)
      --size;
    return {data.data(), size};
  }

  uint32_t tag() const {
    uint32_t tag = 0;
    for (size_t place = 0; place < inputTagBytes; ++place)
      tag |= uint32_t{data[place]} << 8 * place;
    return tag;
  }

  void setTag(uint32_t tag) {
    for (size_t place = 0; place < inputTagBytes; ++place)
      data[place] = tag >> 8 * place;
  }

  /// Half of the time it edits some choices. Or else it starts a new program,
  /// of the same generator or of any, for edits cannot go far. Half of those
  /// ignore many of the generator's odds, and so meet what is rare.
  void mutate(uint64_t &random) {
    constexpr unsigned anyGeneratorPercent = 35, newProgramPercent = 50;
    // A program reads only a part of the table, so most edits miss it.
    constexpr unsigned fewestEdits = 16, editsOfNewProgram = 300;
    auto below = [&](unsigned count) {
      return core::nextRandom(random) % count;
    };
    unsigned roll = below(100), edits = fewestEdits << below(3);
    if (roll < anyGeneratorPercent)
      setTag(core::nextRandom(random));
    if (roll < newProgramPercent) {
      for (size_t place = inputTagBytes; place < maxSize; ++place)
        data[place] = place < inputHeadBytes ? below(256) : 0;
      edits = below(2) * editsOfNewProgram;
    }
    for (; edits > 0; --edits) {
      size_t place = inputHeadBytes + below(choiceEditBytes);
      data[place] = below(256);
    }
  }

  bool operator==(const EngineInput &) const = default;

private:
  std::array<uint8_t, maxSize> data = {};
};

/// Puts a mutation of `parent` in `child`, which may be the same memory, and
/// gives its size.
inline size_t mutateBytes(std::span<const uint8_t> parent,
                          std::span<uint8_t> child, uint64_t &random) {
  EngineInput input(parent);
  input.mutate(random);
  size_t size = std::min(input.bytes().size(), child.size());
  std::copy_n(input.bytes().begin(), size, child.begin());
  return size;
}

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_ENGINES_MUTATION_H
