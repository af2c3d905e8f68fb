// The interface of a reduction: one kind of edit that makes a case simpler.
//
// A reduction visits the places where it applies in a fixed order, and edits
// those for which `draft.take()` is true. It need not keep the program valid or
// its meaning the same: the search verifies and judges each outcome. It must
// move in one direction only, so that no two reductions undo each other, and
// must change nothing where it takes no place.

#ifndef ASSAY_REDUCER_REDUCTIONS_REDUCTION_H
#define ASSAY_REDUCER_REDUCTIONS_REDUCTION_H

#include "passes/pipeline/Pipeline.h"
#include "registry/Registry.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

#include <optional>

namespace assay {

/// A copy of a case, and which of a reduction's places to edit in it.
class Draft {
public:
  /// Takes the places numbered from `begin` up to `end`.
  Draft(mlir::ModuleOp program, Pipeline pipeline, size_t begin, size_t end)
      : program(program), pipeline(std::move(pipeline)), begin(begin),
        end(end) {}

  mlir::ModuleOp program;
  Pipeline pipeline;

  /// Counts one more place, and tells whether to edit it.
  bool take() {
    size_t place = numPlaces++;
    return place >= begin && place < end;
  }
  size_t places() const { return numPlaces; }

  /// Whether anything referred to the symbol `op` when this was first asked.
  bool isReferenced(mlir::Operation *op);

  /// The ops below the module, parents first.
  llvm::SmallVector<mlir::Operation *> ops() const;

private:
  size_t begin, end, numPlaces = 0;
  std::optional<llvm::StringSet<>> referenced;
};

struct Reduction {
  enum Kind {
    /// Its places are independent, so many are tried at once.
    Bulk,
    /// Its places are alternatives. It may stop after the first that it takes,
    /// and is only ever given one.
    Single,
  };

  llvm::StringRef name;
  Kind kind;
  /// A stage runs only once those before it have nothing left to do.
  unsigned stage;
  /// Within a stage, the lowest goes first.
  unsigned order;
  void (*edit)(Draft &draft);
  /// It asks the compiler for something else that runs the same code. That
  /// unites the findings of one cause, but is no answer to `reduce`.
  bool changesRequest = false;

  /// Edits the draft, and gives each function the type that it now has.
  void apply(Draft &draft) const;
};

/// Reductions, and what those for any dialect need to know of particular ones.
class ReductionTable {
public:
  void add(const Reduction &reduction) { reductions.push_back(reduction); }

  std::vector<Reduction> reductions;
  /// Each tells whether an edit of `base`, which verifies, asks no more of the
  /// passes than `base` did. It may mend the draft to that end.
  std::vector<bool (*)(Draft &, mlir::ModuleOp base)> guards;
  /// Each tells whether the case relies on an attribute that would be replaced,
  /// or removed if `replacement` is null.
  std::vector<bool (*)(mlir::Operation *, mlir::NamedAttribute,
                       mlir::Attribute replacement)>
      protectedAttributes;
  /// Each adds types with fewer parts than the given one, or more usual ones.
  std::vector<void (*)(mlir::Type, llvm::SmallVectorImpl<mlir::Type> &)>
      simplerTypes;
  /// Each knows types whose values are compared by their contents alone.
  std::vector<bool (*)(mlir::Type)> plainTypes;
  /// Each gives the type of the stack slot that an op allocates, or null.
  std::vector<mlir::Type (*)(mlir::Operation *)> slotTypes;
};

/// The reductions for any dialect, by the file that defines them.
namespace reductions {
void addPassReductions(ReductionTable &table);
void addSymbolReductions(ReductionTable &table);
void addOpReductions(ReductionTable &table);
void addRegionReductions(ReductionTable &table);
void addBlockReductions(ReductionTable &table);
void addAttributeReductions(ReductionTable &table);
void addTypeReductions(ReductionTable &table);
} // namespace reductions

/// Every reduction, in the order in which they are tried.
llvm::ArrayRef<Reduction> allReductions();

} // namespace assay

#endif // ASSAY_REDUCER_REDUCTIONS_REDUCTION_H
