// The source of every decision that a generator makes. The same choices give
// the same case.

#ifndef ASSAY_GENERATORS_CHOICES_H
#define ASSAY_GENERATORS_CHOICES_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace assay {

class Choices {
public:
  /// An endless stream.
  explicit Choices(uint64_t seed) : state(seed) {}

  /// A fuzzing engine's bytes. Once they run out, every choice is the smallest.
  explicit Choices(llvm::ArrayRef<uint8_t> bytes)
      : bytes(bytes), fromBytes(true) {}

  /// A number in [0, count), or any number if `count` is zero.
  uint64_t below(uint64_t count);

  /// A number in [low, high].
  int64_t between(int64_t low, int64_t high) {
    return static_cast<int64_t>(low +
                                below(static_cast<uint64_t>(high) - low + 1));
  }

  /// True `percent` times in a hundred. The smallest choice is false.
  bool chance(unsigned percent) { return below(100) + percent >= 100; }

  /// An index into `weights`, in proportion to them. One must be positive.
  size_t weighted(llvm::ArrayRef<unsigned> weights);

  template <typename Range>
  auto pick(const Range &options) {
    return *std::next(std::begin(options), below(std::size(options)));
  }
  template <typename T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }

private:
  uint64_t state = 0;
  llvm::ArrayRef<uint8_t> bytes;
  bool fromBytes = false;
};

} // namespace assay

#endif // ASSAY_GENERATORS_CHOICES_H
