// Says where a value comes from: for a read, the last write before it, through
// all copies. So tensors, buffers and temporaries look alike.

#ifndef ASSAY_ORACLES_POLYHEDRAL_DATAFLOW_H
#define ASSAY_ORACLES_POLYHEDRAL_DATAFLOW_H

#include "oracles/polyhedral/Model.h"

namespace assay::poly {

/// At the instances in the domain of `step`, a value is that of `side` at the
/// instances that they map to.
struct Piece {
  Side side;
  Map step;
};
using Pieces = std::vector<Piece>;

class Dataflow {
public:
  Dataflow(Context &context, const Model &model)
      : context(context), model(model) {}

  /// The pieces of a read, or of a choice by an affine condition. None is
  /// either of those. Null if `side` is not.
  const Pieces *expand(Side side);
  /// The same, or else `side` itself.
  Pieces piecesOf(Side side);

  /// Makes it usable again after a throw.
  void forgetOpen() {
    if (llvm::any_of(entries,
                     [](const auto &entry) { return entry.second.isOpen; }))
      entries.clear();
  }

private:
  std::optional<Pieces> stepsOf(Side side);
  Pieces lastWrites(const Access &read, unsigned width);
  void resolve(Side side);

  Context &context;
  const Model &model;
  /// A list may name sides that were open when it was made.
  struct Entry {
    std::optional<Pieces> pieces;
    bool isOpen = false;
  };
  std::map<Side, Entry> entries;
  unsigned depth = 0;
};

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_DATAFLOW_H
