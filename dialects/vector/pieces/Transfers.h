// Pieces that move vectors in and out of containers.

#ifndef ASSAY_DIALECTS_VECTOR_PIECES_TRANSFERS_H
#define ASSAY_DIALECTS_VECTOR_PIECES_TRANSFERS_H

#include "dialects/tensor/pieces/Containers.h"

namespace assay {

/// It must outlive the building of the program.
class Transfers {
public:
  /// Makes reads a producer of `vectors`.
  Transfers(Containers &containers, VectorValues &vectors);
  Transfers(const Transfers &) = delete;

  /// A few transfers of one container, whose places tend to be equal or close.
  Piece transferPiece(unsigned weight);
  /// The same with loads and stores: plain, masked, compressed or `affine`.
  Piece accessPiece(unsigned weight);
  /// A gather or a scatter.
  Piece indexedPiece(unsigned weight);

private:
  struct Transfer {
    /// The container's dimension for each of the vector's, or -1 to broadcast.
    Sizes dimensions, lanes;
    llvm::SmallVector<mlir::Value> indices;
    llvm::SmallVector<bool> inBounds;
    mlir::Value mask;
    bool masksRegion = false;
  };

  mlir::AffineMap mapOf(const Transfer &transfer, const Container &in) const;
  Sizes drawDimensions(const Container &in, unsigned rank);
  Transfer drawTransfer(const Container &in);
  void place(Transfer &transfer, const Container &in);
  void drawMask(Transfer &transfer, const Container &in);
  void vary(Transfer &transfer, const Container &in);
  mlir::Value read(const Transfer &transfer, const Container &from);
  Container write(const Transfer &transfer, mlir::Value value,
                  const Container &to);
  mlir::Value readAs(mlir::Type type);
  mlir::Value valueToWrite(mlir::VectorType type, mlir::Value lastRead);
  Container transferSome(Container in, Transfer transfer);
  Container accessSome(const Container &in);
  Container accessIndexed(const Container &in);

  ProgramBuilder &b;
  Choices &choices;
  Containers &containers;
  VectorValues &vectors;
  /// How many transfers are masked, are permuted, and hang over the end.
  unsigned maskPercent, permutedPercent, overhangPercent;
};

} // namespace assay

#endif // ASSAY_DIALECTS_VECTOR_PIECES_TRANSFERS_H
