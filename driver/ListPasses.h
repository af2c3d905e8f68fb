// mlir-assay list passes: the catalogue, with measured rates.

#ifndef ASSAY_DRIVER_LISTPASSES_H
#define ASSAY_DRIVER_LISTPASSES_H

#include "driver/Arguments.h"

namespace assay {

/// Prints each pass as soon as it is measured.
llvm::Error listPasses(const Arguments &arguments);

} // namespace assay

#endif // ASSAY_DRIVER_LISTPASSES_H
