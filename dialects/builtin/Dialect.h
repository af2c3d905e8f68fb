// The parts of the builtin dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_BUILTIN_DIALECT_H
#define ASSAY_DIALECTS_BUILTIN_DIALECT_H

#include "registry/Tables.h"

namespace assay {

void addBuiltinSemantics(SemanticsTable &table);
void addBuiltinPasses(PassTable &table);

void registerBuiltin(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_BUILTIN_DIALECT_H
