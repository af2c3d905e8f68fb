// The integer operations that several dialects share with arith.

#ifndef ASSAY_DIALECTS_ARITH_SEMANTICS_INTEGERS_H
#define ASSAY_DIALECTS_ARITH_SEMANTICS_INTEGERS_H

#include "oracles/translate/Translator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace assay {

/// The promises of an integer op. A broken one gives poison.
struct IntegerFlags {
  bool noSignedWrap = false, noUnsignedWrap = false, isExact = false;
};

/// Add, Sub, Mul, a division, a remainder, a shift, or any other binary op, as
/// arith and LLVM define it: with its undefined behaviour and its poison.
Scalar integerOp(core::Emitter &e, core::Op op, Scalar a, Scalar b,
                 IntegerFlags flags = {});
/// Adds binary ops that are `integerOp`, with the flags that `flagsOf` reads.
void addIntegerOps(SemanticsTable &table,
                   llvm::ArrayRef<std::pair<llvm::StringRef, core::Op>> ops,
                   IntegerFlags (*flagsOf)(mlir::Operation *) = nullptr);

/// The names of the divisions that are no core::Op.
struct Divisions {
  llvm::StringRef signedRemainder, floor, ceiling, unsignedCeiling;
};
void addDivisions(SemanticsTable &table, const Divisions &names);

Scalar truncate(core::Emitter &e, Scalar a, unsigned width, IntegerFlags flags);
Scalar compareIntegers(Translator &t, mlir::arith::CmpIPredicate predicate,
                       Scalar a, Scalar b);

/// Cuts the bits of `lanes` into lanes of `width`. Lane 0 has the lowest bits.
Scalars regroupBits(llvm::ArrayRef<Scalar> lanes, unsigned width);

} // namespace assay

#endif // ASSAY_DIALECTS_ARITH_SEMANTICS_INTEGERS_H
