// The layout of the bytes that Choices reads. Mutators share it, and they link
// neither LLVM nor MLIR.

#ifndef ASSAY_GENERATORS_BUILDER_CHOICEBYTES_H
#define ASSAY_GENERATORS_BUILDER_CHOICEBYTES_H

#include <cstddef>

namespace assay {

constexpr size_t choiceSeedBytes = 8, choiceEditBytes = 512;

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_CHOICEBYTES_H
