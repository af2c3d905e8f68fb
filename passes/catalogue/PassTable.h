// The table of passes: a row says what is fed to a pass, with which options,
// and what the pass may do. Catalogue.h answers questions from it.

#ifndef ASSAY_PASSES_CATALOGUE_PASSTABLE_H
#define ASSAY_PASSES_CATALOGUE_PASSTABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace assay {

/// Patterns for the ops that some pass replaces by approximations.
inline constexpr std::string_view approximableOps[] = {
    "arith.*f",   "complex.mul", "llvm.fdiv",  "math.*",    "math.acosh",
    "math.asinh", "math.atanh",  "math.cosh",  "math.exp2", "math.expm1",
    "math.fma",   "math.fpowi",  "math.log1p", "math.powf", "math.rsqrt",
    "math.sinh",  "math.tan",    "math.tanh",  "vector.*"};

/// What passes may do beyond exact refinement.
struct Liberties {
  /// Floating-point reductions may be reordered.
  bool reassociates = false;
  /// A bit for each of `approximableOps` that the passes may approximate.
  uint32_t approximated = 0;
  /// No dynamic size exceeds the vector size that a schedule gives for it.
  bool assumesSizesFitVectors = false;
  /// The bounds of vector masks and the indices of transfers fit in 32 bits.
  bool assumesNarrowIndices = false;
  /// It rests on a promise that the program does not state, or puts other code
  /// in an op's place. So a difference need not be its fault.
  bool trustsItsUser = false;
  /// The two tensors of an `arith.select` have one shape, even where a single
  /// bit chooses between them.
  bool assumesEqualShapes = false;
  /// No memref or pointer argument shares memory with another, or with a
  /// global.
  bool assumesDistinctArguments = false;
  /// The rules of buffer deallocation hold: a function may return a copy of a
  /// buffer that it does not own, and a callee keeps none of its operands.
  bool copiesReturnedBuffers = false;
  /// It takes tile sizes or the like from the program, so no integer argument
  /// is poison.
  bool usesIntegersAsSizes = false;
  /// Public symbols may become private.
  bool hidesSymbols = false;
  /// If not 0, an index that is cast to or from a wider integer fits in this
  /// many bits: it is the width of the target's widest integer.
  unsigned widestInteger = 0;

  /// The patterns of `approximated`, separated by spaces.
  std::string approximatedOps() const {
    std::string words;
    for (auto [bit, pattern] : llvm::enumerate(approximableOps))
      if (approximated >> bit & 1)
        words.append(words.empty() ? "" : " ").append(pattern);
    return words;
  }

  bool operator==(const Liberties &) const = default;
};

constexpr Liberties mayReassociate{.reassociates = true};
constexpr Liberties mayTrustItsUser{.trustsItsUser = true};
constexpr Liberties mayAssumeDistinct{.assumesDistinctArguments = true};
constexpr Liberties mayCopyResults{.copiesReturnedBuffers = true};

struct Grant {
  Liberties liberties;
  /// If not empty, it holds only with an option that starts like one of these.
  /// `!NAME` is a flag that is on by default.
  llvm::StringRef options;
};

/// Programs for a pass. The feeds of one target make the generator TARGET/PASS.
struct Feed {
  llvm::StringRef target;
  /// Kinds of program, separated by spaces; "*" is every kind.
  llvm::StringRef programs;
  unsigned weight = 1;
  /// Passes that prepare the program. `<a|b>` draws one of the alternatives.
  llvm::StringRef after;
};

/// A row is `PassRow{name}` and a chain of the calls below. A judged pass
/// without feeds has a family of generators of its own.
struct PassRow {
  /// Separated by spaces. Only a row without feeds may have patterns with `*`.
  llvm::StringRef names;
  std::array<Feed, 10> feedSlots = {};
  std::array<Grant, 3> grantSlots = {};
  unsigned numFeeds = 0, numGrants = 0;
  llvm::StringRef options = "", precondition = "", signatures = "", limit = "";

  llvm::ArrayRef<Feed> feeds() const { return {feedSlots.data(), numFeeds}; }
  llvm::ArrayRef<Grant> grants() const {
    return {grantSlots.data(), numGrants};
  }

  constexpr PassRow on(llvm::StringRef target, llvm::StringRef programs,
                       unsigned weight = 1, llvm::StringRef after = "") const {
    PassRow row = *this;
    row.feedSlots[row.numFeeds++] = {target, programs, weight, after};
    return row;
  }

  /// Words such as "factor=2|4|", where an empty value leaves the option out.
  /// A bool or an enum that is not named takes all of its values.
  constexpr PassRow with(llvm::StringRef values) const {
    return set(&PassRow::options, values);
  }

  /// What the feeds see to. Such a pass never follows a random other one.
  constexpr PassRow needs(llvm::StringRef condition) const {
    return set(&PassRow::precondition, condition);
  }

  /// How it changes public functions from outside.
  constexpr PassRow changes(llvm::StringRef how) const {
    return set(&PassRow::signatures, how);
  }

  /// Why refinement is not judged. With feeds, crashes and invalid IR are still
  /// found; without, the pass is not run.
  constexpr PassRow unjudged(llvm::StringRef why) const {
    return set(&PassRow::limit, why);
  }

  constexpr PassRow grant(Liberties liberties,
                          llvm::StringRef withOptions = "") const {
    PassRow row = *this;
    row.grantSlots[row.numGrants++] = {liberties, withOptions};
    return row;
  }

  /// It may put approximations in the place of `ops`, and of no others.
  /// A word that is not among `approximableOps` does not compile.
  constexpr PassRow approximates(std::string_view ops) const {
    Liberties liberties;
    while (!ops.empty()) {
      std::string_view word = ops.substr(0, ops.find(' '));
      ops.remove_prefix(std::min(ops.size(), word.size() + 1));
      unsigned bit = 0;
      while (approximableOps[bit] != word)
        ++bit;
      liberties.approximated |= 1U << bit;
    }
    return grant(liberties);
  }

private:
  constexpr PassRow set(llvm::StringRef PassRow::*field,
                        llvm::StringRef text) const {
    PassRow row = *this;
    row.*field = text;
    return row;
  }
};

/// The passes whose input and output have a meaning, and the transform ops that
/// have liberties.
llvm::ArrayRef<PassRow> judgedRows();

/// The passes that are run only for crashes and invalid IR, or not at all.
llvm::ArrayRef<PassRow> unjudgedRows();

} // namespace assay

#endif // ASSAY_PASSES_CATALOGUE_PASSTABLE_H
