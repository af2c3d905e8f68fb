// The pieces that generators share. Give a list to
// `ProgramBuilder::enableSome`. All compute with `ProgramBuilder::types`.

#ifndef ASSAY_GENERATORS_BUILDER_PIECES_H
#define ASSAY_GENERATORS_BUILDER_PIECES_H

#include "generators/builder/ProgramBuilder.h"

namespace assay {

/// The `arith` dialect with its flags, on scalars and vectors.
llvm::ArrayRef<Piece> arithPieces();

/// The `index` dialect. They need `index` among the types.
llvm::ArrayRef<Piece> indexPieces();

/// The `math` dialect's ops that have one exact result.
llvm::ArrayRef<Piece> exactMathPieces();

/// Its other ops, which a lowering may approximate.
llvm::ArrayRef<Piece> libmPieces();

/// Ops on integers of known ranges, and comparisons of their results.
llvm::ArrayRef<Piece> rangePieces();

/// The `complex` dialect. They need a complex type among the types.
llvm::ArrayRef<Piece> complexPieces();

/// The integer and float ops of the `llvm` dialect, with their flags.
llvm::ArrayRef<Piece> llvmPieces();

/// `scf` conditionals, switches, loops and regions. Every loop is short.
llvm::ArrayRef<Piece> scfPieces();

/// Graphs of blocks with branches and switches, irreducible ones among them.
/// Every cycle is short.
llvm::ArrayRef<Piece> branchPieces();

/// Calls of private functions, which are built from the enabled pieces, of
/// recursive ones and of external ones.
llvm::ArrayRef<Piece> callPieces();

/// What only a caller can tell: memref arguments that may alias, globals that
/// several public functions share, returned buffers, poison, assertions, and
/// external calls that see memory. They speak `memref` and `arith`.
llvm::ArrayRef<Piece> callerPieces();

/// Calls a new private function whose first argument is `operand`. `fill`
/// builds its body, given that parameter.
void callWith(ProgramBuilder &b, mlir::Value operand,
              llvm::function_ref<void(mlir::Value)> fill);

/// An `llvm.invoke`, with `fill` in each of its successors. The callee never
/// throws, but a pass must keep the path on which it does.
bool buildInvoke(ProgramBuilder &b, llvm::function_ref<void()> fill);

/// Gives the finished functions the personality that landing pads need, if
/// there are any.
void addPersonality(ProgramBuilder &b);

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_PIECES_H
