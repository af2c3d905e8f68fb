// The parts of the async dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_ASYNC_DIALECT_H
#define ASSAY_DIALECTS_ASYNC_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addAsyncSemantics(SemanticsTable &table);
void addAsyncPieces(GeneratorTable &table);
void addAsyncPasses(PassTable &table);

void registerAsync(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_ASYNC_DIALECT_H
