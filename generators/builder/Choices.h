// The source of every decision that a generator makes. The same choices give
// the same case.

#ifndef ASSAY_GENERATORS_BUILDER_CHOICES_H
#define ASSAY_GENERATORS_BUILDER_CHOICES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace assay {

class Choices {
public:
  /// The line that asks for a choice.
  using Site = unsigned;

  /// An endless stream.
  explicit Choices(uint64_t seed) : state(seed) {}

  /// A fuzzing engine's bytes: a seed, then a table of edits. A choice is known
  /// by its part, its site and its turn there, and not by what came before, so
  /// one changed byte changes few choices and moves no other. Where its byte of
  /// the table is zero or missing, a choice follows the seed; any other value
  /// draws it anew, with all its options equally likely. With no bytes at all,
  /// and after thousands of choices, every choice is the smallest.
  explicit Choices(llvm::ArrayRef<uint8_t> bytes);

  /// A number in [0, count), or any number if `count` is zero.
  uint64_t below(uint64_t count, Site site = __builtin_LINE());

  /// A number in [low, high].
  int64_t between(int64_t low, int64_t high, Site site = __builtin_LINE()) {
    return static_cast<int64_t>(
        low + below(static_cast<uint64_t>(high) - low + 1, site));
  }

  /// True `percent` times in a hundred. The smallest choice is false.
  bool chance(unsigned percent, Site site = __builtin_LINE());

  /// An index into `weights`, in proportion to them. One must be positive.
  size_t weighted(llvm::ArrayRef<unsigned> weights,
                  Site site = __builtin_LINE());

  template <typename Range>
  auto pick(const Range &options, Site site = __builtin_LINE()) {
    return *std::next(std::begin(options), below(std::size(options), site));
  }
  template <typename T>
  T pick(std::initializer_list<T> options, Site site = __builtin_LINE()) {
    return options.begin()[below(options.size(), site)];
  }

  /// One of `words`, which are set apart by spaces.
  llvm::StringRef pickWord(llvm::StringRef words, Site site = __builtin_LINE());
  /// Replaces each `<a|b|c>` in `pattern` by one of its alternatives. They do
  /// not nest, and brackets without a bar stay.
  std::string alternatives(llvm::StringRef pattern);

  /// While it lives, choices belong to a part of their own, such as one
  /// statement. However many it takes, the choices after it stay the same.
  class Part {
  public:
    explicit Part(Choices &choices, Site site = __builtin_LINE());
    Part(const Part &) = delete;
    Part &operator=(const Part &) = delete;
    ~Part() { choices.part = outer; }

  private:
    Choices &choices;
    uint64_t outer;
  };

  /// A hash of all that has been chosen from an engine's bytes.
  uint64_t digest() const { return chosen; }

private:
  struct Draw {
    uint64_t bits = 0;
    bool isEdited = false;
  };

  uint64_t nextKey(Site site);
  Draw draw(Site site);
  uint64_t fit(Draw drawn, uint64_t count) const;
  uint64_t note(uint64_t choice);

  uint64_t state = 0;
  bool fromBytes = false;
  llvm::ArrayRef<uint8_t> edits;
  unsigned drawsLeft = 0;
  uint64_t part = 0, chosen = 0;
  /// How often each site of each part has asked.
  llvm::DenseMap<uint64_t, unsigned> turns;
};

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_CHOICES_H
