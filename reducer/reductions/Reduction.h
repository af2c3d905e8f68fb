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
  enum class Kind {
    /// Its places are independent, so many are tried at once.
    Bulk,
    /// Its places are alternatives. It may stop after the first that it takes,
    /// and is only ever given one.
    Single,
  };

  llvm::StringLiteral name;
  Kind kind;
  /// A stage runs only once those before it have nothing left to do.
  unsigned stage;
  void (*edit)(Draft &draft);
  /// It asks the compiler for something else that runs the same code. That
  /// unites the findings of one cause, but is no answer to `reduce`.
  bool changesRequest = false;

  /// Edits the draft, and gives each function the type that it now has.
  void apply(Draft &draft) const;
};

/// Every reduction, in the order in which they are tried.
llvm::ArrayRef<Reduction> allReductions();

} // namespace assay

#endif // ASSAY_REDUCER_REDUCTIONS_REDUCTION_H
