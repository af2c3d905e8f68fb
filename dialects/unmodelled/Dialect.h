// The parts of the dialects that have no meaning here, which Dialect.cpp
// registers.

#ifndef ASSAY_DIALECTS_UNMODELLED_DIALECT_H
#define ASSAY_DIALECTS_UNMODELLED_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addUnmodelledPieces(GeneratorTable &table);
void addUnmodelledPasses(PassTable &table);

void registerUnmodelled(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_UNMODELLED_DIALECT_H
