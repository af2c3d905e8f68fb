// What a user's compiler knows, and the oracles do not: the functions of its
// run-time library, and the contents of its descriptors. A difference that may
// be due to those shows no fault.

#ifndef ASSAY_ORACLES_JUDGE_UNKNOWNS_H
#define ASSAY_ORACLES_JUDGE_UNKNOWNS_H

#include "oracles/verdict/Verdict.h"

#include "mlir/IR/BuiltinOps.h"

namespace assay {

struct ModulePair {
  mlir::ModuleOp source, target;
};

/// Makes a miscompilation `inconclusive` if the `judged` target has lost a call
/// of a declared function, and the `given` one has gained a function. If the
/// passes `areUnknown`, a new kind of op counts too.
void excuseReplacedCalls(Judgement &judgement, ModulePair given,
                         ModulePair judged, bool areUnknown);

/// The same if the function has an argument of a user's type that the lowering
/// has made a pointer to a record with pointers. It was filled with any bytes.
void excuseDescriptors(Judgement &judgement, ModulePair given,
                       ModulePair lowered);

/// The same if it only matters which buffers an external call gets for operands
/// that may have been values. `judge` is asked whether anything else differs.
void excuseBuffersOfValues(Judgement &judgement, ModulePair given,
                           ModulePair lowered,
                           llvm::function_ref<Judgement(ModulePair)> judge);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_UNKNOWNS_H
