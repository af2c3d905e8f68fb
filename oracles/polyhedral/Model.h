// A program as the polyhedral prover sees it: accesses to arrays, each with the
// points of a loop nest at which it runs and the element that it touches there.

#ifndef ASSAY_ORACLES_POLYHEDRAL_MODEL_H
#define ASSAY_ORACLES_POLYHEDRAL_MODEL_H

#include "oracles/ir/Program.h"
#include "oracles/polyhedral/Arithmetic.h"

namespace assay::poly {

/// The instances of the statements at one place.
struct Scope {
  Set domain;
  /// The loops around it, the outermost first.
  llvm::SmallVector<unsigned, 8> loops;
  /// A condition that is not affine, without which its statements have no
  /// effect; or null.
  Term guard = nullptr;
  /// In a parallel region, the first `depth` indices and the place of an
  /// IterationBegin say which iteration it is.
  struct Iteration {
    unsigned region, regionDepth, begin = 0, depth = 0;
  };
  llvm::SmallVector<Iteration, 1> iterations;
  /// The flags that are known to be clear here.
  mutable Flags cleared = 0;

  unsigned depth() const { return loops.size(); }
  unsigned loopsSharedWith(const Scope &other) const {
    return std::ranges::mismatch(loops, other.loops).in1 - loops.begin();
  }
};

struct Array;

struct Access {
  enum Kind { Read, Write, Free } kind;
  Array *array;
  const Scope *scope;
  /// Its place in the text of the program.
  unsigned position;
  /// From an instance to the indices at the array's allocation, and the
  /// subscripts. Null if it touches no single element.
  Map elements;
  /// What a write stores.
  Term value = nullptr;
  /// Races on it are undefined.
  bool isWatched = false;
  /// It gives a global its first contents, whatever its position says.
  bool isInitial = false;

  bool comesBefore(const Access &other) const {
    return isInitial != other.isInitial ? isInitial : position < other.position;
  }
};

/// The blocks of one Alloc, a global, or a register that a loop carries.
struct Array {
  const Scope *scope;
  unsigned number;
  core::BlockKind kind;
  /// What names it again when the program is lifted anew.
  const void *origin = nullptr;
  /// Null for the entries of a stack, which has no end.
  Term bytes = nullptr;
  uint64_t alignment = 1;
  /// The bytes of an element, which the first access tells if nothing else has,
  /// and the dimensions. The first size of a stack is null.
  uint64_t cell = 0;
  llvm::SmallVector<Term, 4> sizes;
  /// A global's first contents.
  const core::Global *global = nullptr;
  Flags readOnly = 0;
  /// Some write touches no single element, so reads cannot be traced.
  bool isIrregular = false;
  std::vector<const Access *> accesses;
};

/// A term at the instances of a scope.
struct Side {
  Term term;
  const Scope *scope;

  auto operator<=>(const Side &) const = default;
};

struct Observation {
  Side value;
  const core::Label *label;
  core::Format format;
};

struct Model {
  const core::Program &program;
  bool isTarget;

  std::deque<Scope> scopes;
  std::deque<Array> arrays;
  std::deque<Access> accesses;
  std::vector<Observation> observations;
  /// Conditions that are not affine. The run is undefined where one holds or is
  /// poison.
  std::vector<Side> checks;
  /// The source may be undefined in a way that neither those nor the inputs
  /// tell.
  bool hasOtherChecks = false;
  /// The target may overflow on inputs with a huge index.
  bool excusesOverflow = false;
};

/// What the steps of one attempt at a proof share.
struct Context {
  Terms &terms;
  Inputs &inputs;
  Arithmetic arithmetic{terms, inputs};
};

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_MODEL_H
