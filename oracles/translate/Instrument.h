// Rewrites a finished program, so that its watches see every access, and so
// that tags follow pointers through registers, calls, integers and memory.

#ifndef ASSAY_ORACLES_TRANSLATE_INSTRUMENT_H
#define ASSAY_ORACLES_TRANSLATE_INSTRUMENT_H

namespace assay {
class ModuleTranslator;

namespace promises {
/// Does nothing to a program without watches.
void instrument(ModuleTranslator &module);
} // namespace promises
} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_INSTRUMENT_H
