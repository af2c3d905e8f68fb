// The integer and float operations that several dialects share with arith.

#ifndef ASSAY_DIALECTS_ARITH_SEMANTICS_ARITH_H
#define ASSAY_DIALECTS_ARITH_SEMANTICS_ARITH_H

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
enum class Rounding { Floor, Ceiling, UnsignedCeiling };
Scalar roundedDivision(core::Emitter &e, Rounding rounding, Scalar a, Scalar b);
/// The description of `arith.remsi` is silent on overflow, and LLVM's is not.
Scalar signedRemainder(Translator &t, Scalar a, Scalar b);
Scalar truncate(core::Emitter &e, Scalar a, unsigned width, IntegerFlags flags);
Scalar compareIntegers(Translator &t, mlir::arith::CmpIPredicate predicate,
                       Scalar a, Scalar b);

/// Cuts the bits of `lanes` into lanes of `width`. Lane 0 has the lowest bits.
Scalars regroupBits(llvm::ArrayRef<Scalar> lanes, unsigned width);

/// Of any op of arith's kind or of the `llvm` dialect; else none.
mlir::arith::FastMathFlags fastMathOf(mlir::Operation *op);

mlir::Operation *opBeingTranslated(Translator &t);
/// Whether the op being translated is one that the pass has approximated.
bool isApproximated(Translator &t);
/// `freedoms`, stated if this is a target.
uint16_t statedInTarget(Translator &t, uint16_t freedoms);

/// Emitter::applyFloat under fast-math flags.
Scalar floatOp(Translator &t, core::Op op, core::Format format,
               mlir::arith::FastMathFlags flags,
               llvm::ArrayRef<Scalar> operands, uint64_t imm = 0);
Scalar compareFloats(Translator &t, mlir::arith::CmpFPredicate predicate,
                     core::Format format, mlir::arith::FastMathFlags flags,
                     Scalar a, Scalar b);
Scalar
convertFloat(core::Emitter &e, core::FloatMode from, core::Format to, Scalar a,
             llvm::RoundingMode mode = llvm::RoundingMode::NearestTiesToEven);
/// `result`, but poison if `checked` is what `nnan` or `ninf` rules out.
Scalar poisonUnlessPromised(core::Emitter &e, core::Format format,
                            mlir::arith::FastMathFlags flags, Scalar checked,
                            Scalar result);

/// One step of an atomic update or of a reduction.
Scalar combine(Translator &t, mlir::arith::AtomicRMWKind kind,
               core::Format format, Scalar a, Scalar b,
               mlir::arith::FastMathFlags flags = {});

/// While it lives, the float ops that `floatOp` emits have these
/// core::FloatFlags, where they apply.
class FreedomScope {
public:
  FreedomScope(Translator &t, uint16_t freedoms)
      : implied(t.module.impliedFreedoms), before(implied) {
    implied |= freedoms;
  }
  FreedomScope(const FreedomScope &) = delete;
  ~FreedomScope() { implied = before; }

private:
  uint16_t &implied;
  uint16_t before;
};

/// For an op whose description fixes no order.
struct ReassociationScope : FreedomScope {
  explicit ReassociationScope(Translator &t)
      : FreedomScope(t, core::Reassociate) {}
};

} // namespace assay

#endif // ASSAY_DIALECTS_ARITH_SEMANTICS_ARITH_H
