// The targets that a user's plugins add, through the interface of
// include/mlir-assay/Generators.h.

#ifndef ASSAY_FUZZ_TARGETS_TARGETS_PLUGINGENERATORS_H
#define ASSAY_FUZZ_TARGETS_TARGETS_PLUGINGENERATORS_H

#include "generators/builder/Generator.h"

namespace assay {

class Toolchain;

/// The bundled generators, with the passes and options that the toolchain
/// registers, and those of the toolchain's plugins.
GeneratorRegistry generatorsOf(const Toolchain &toolchain);

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_TARGETS_PLUGINGENERATORS_H
