// Rewrites the bodies of a program, so that its watches see every access, and
// so that tags follow pointers through registers, calls, integers and memory.

#ifndef ASSAY_DIALECTS_LLVM_WATCHES_INSTRUMENT_H
#define ASSAY_DIALECTS_LLVM_WATCHES_INSTRUMENT_H

namespace assay {
class ModuleTranslator;

namespace promises {
/// Does nothing to a program without watches.
void instrument(ModuleTranslator &module);
} // namespace promises
} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_WATCHES_INSTRUMENT_H
