// The table of passes: a row says what is fed to a pass, with which options,
// and what the pass may do. The dialects fill it in, and Catalogue.h answers
// questions from it.

#ifndef ASSAY_PASSES_CATALOGUE_PASSTABLE_H
#define ASSAY_PASSES_CATALOGUE_PASSTABLE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/GlobPattern.h"

#include <array>
#include <deque>

namespace assay {

/// What passes may do beyond exact refinement.
struct Liberties {
  /// Floating-point reductions may be reordered.
  bool reassociates = false;
  /// A bit for each of `PassTable::approximable` that may be approximated.
  uint64_t approximated = 0;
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
  std::string approximatedOps() const;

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
  std::array<Feed, 16> feedSlots = {};
  std::array<Grant, 3> grantSlots = {};
  unsigned numFeeds = 0, numGrants = 0;
  llvm::StringRef options = "", precondition = "", signatures = "", limit = "",
                  approximated = "";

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
  constexpr PassRow approximates(llvm::StringRef ops) const {
    return set(&PassRow::approximated, ops);
  }

private:
  constexpr PassRow set(llvm::StringRef PassRow::*field,
                        llvm::StringRef text) const {
    PassRow row = *this;
    row.*field = text;
    return row;
  }
};

/// The words of a field of a row.
llvm::SmallVector<llvm::StringRef> wordsOf(llvm::StringRef field);

/// A pass or a transform op, as a pipeline or a schedule uses it.
struct PassUse {
  llvm::StringRef name, options;
  /// What it runs on, or something like that. It may be null.
  mlir::ModuleOp program;
  /// The transform op, if it is one.
  mlir::Operation *step = nullptr;

  /// Whether an option that starts like one of `starts` is on, as in a Grant.
  bool hasOption(llvm::StringRef starts) const;
  unsigned numberOption(llvm::StringRef option, unsigned otherwise) const;
};

class PassTable {
public:
  /// A row with the names of an earlier one adds its feeds to that, and its
  /// options if it has any. Of the patterns, the first that matches counts.
  void add(llvm::ArrayRef<PassRow> rows);

  /// The pipelines, test passes or transform ops `names`, which may be
  /// patterns, do the work of `passes`, and so have their liberties.
  void proxy(llvm::StringRef names, llvm::StringRef passes);

  /// Liberties that a row cannot state. Each is asked about every pass.
  std::vector<void (*)(Liberties &, const PassUse &)> rules;

  /// Each names a precondition of some pass that a program is not seen to keep,
  /// or gives "". It is asked about every mutant.
  std::vector<llvm::StringRef (*)(mlir::Operation *)> preconditions;

  const std::deque<PassRow> &rows() const { return allRows; }
  const PassRow *findByName(llvm::StringRef name) const {
    return byName.lookup(name);
  }
  const PassRow *findByPattern(llvm::StringRef name) const;

  /// `name`, and the passes whose work it does.
  llvm::SmallVector<llvm::StringRef> passesBehind(llvm::StringRef name) const;

  /// Patterns for the ops that some pass replaces by approximations.
  llvm::ArrayRef<llvm::StringRef> approximable() const {
    return approximableOps.getArrayRef();
  }

private:
  void addRow(PassRow row);

  std::deque<PassRow> allRows;
  llvm::StringMap<PassRow *> byName;
  std::vector<std::pair<llvm::GlobPattern, const PassRow *>> byPattern;
  std::vector<std::pair<llvm::GlobPattern, llvm::StringRef>> proxies;
  llvm::SetVector<llvm::StringRef> approximableOps;
};

} // namespace assay

#endif // ASSAY_PASSES_CATALOGUE_PASSTABLE_H
