// The LLVM IR through which the host and compiled code call each other.

#ifndef ASSAY_ORACLES_NATIVE_JITGLUE_H
#define ASSAY_ORACLES_NATIVE_JITGLUE_H

#include "oracles/native/Jit.h"

#include "llvm/IR/Function.h"

namespace assay {

/// Adds the function `name`, which is a JitCode::entry for `function`.
void writeJitEntry(llvm::Function &function, llvm::StringRef name);

/// Makes JitHost::callBack, with `index`, the body of `function`.
void writeCallback(llvm::Function &function, uint64_t index, JitHost &host);

/// Follows each alloca of `function` with JitHost::noteStackSlot.
void noteStackSlots(llvm::Function &function, JitHost &host);

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_JITGLUE_H
