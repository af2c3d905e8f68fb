// The float operations that several dialects share with arith, and the freedoms
// that they have.

#ifndef ASSAY_DIALECTS_ARITH_SEMANTICS_FLOATS_H
#define ASSAY_DIALECTS_ARITH_SEMANTICS_FLOATS_H

#include "oracles/translate/Translator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace assay {

/// Of any op of arith's kind or of the `llvm` dialect; else none.
mlir::arith::FastMathFlags fastMathOf(mlir::Operation *op);

/// Whether the op being translated is one that the pass has approximated.
bool isApproximated(Translator &t);
/// `freedoms`, stated if this is a target.
uint16_t statedInTarget(Translator &t, uint16_t freedoms);

/// Emitter::applyFloat under fast-math flags.
Scalar floatOp(Translator &t, core::Op op, core::Format format,
               mlir::arith::FastMathFlags flags,
               llvm::ArrayRef<Scalar> operands, uint64_t imm = 0);
/// Adds an elementwise op that is `kind` under its own flags and `extra`.
void addFloatOp(SemanticsTable &table, llvm::StringRef name, core::Op kind,
                uint64_t imm = 0, mlir::arith::FastMathFlags extra = {});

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

/// Binds the result of a select or a call, under `nnan`, `ninf` and `nsz`.
void bindUnderFlags(Translator &t, mlir::Value result, Scalars parts);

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

#endif // ASSAY_DIALECTS_ARITH_SEMANTICS_FLOATS_H
