// The targets `linalg`, `bufferization`, `affine` and `loops`: MLIR's passes
// and transform ops for structured ops and loop nests, a generator for each.

#ifndef ASSAY_GENERATORS_TRANSFORMS_RECIPES_H
#define ASSAY_GENERATORS_TRANSFORMS_RECIPES_H

#include "generators/Generator.h"

namespace assay {

void addTransformGenerators(GeneratorRegistry &registry);

/// Replaces each `<a|b|c>` in `pattern` by one of its alternatives. They do not
/// nest, and brackets without a bar stay.
std::string drawAlternatives(Choices &choices, llvm::StringRef pattern);

} // namespace assay

#endif // ASSAY_GENERATORS_TRANSFORMS_RECIPES_H
