// The parts of LLZK's dialects, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_LLZK_DIALECT_H
#define ASSAY_DIALECTS_LLZK_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class PassTable;
class SemanticsTable;

void addArraySemantics(SemanticsTable &table);
void addFeltSemantics(SemanticsTable &table);
void addLLZKPasses(PassTable &table);

void registerLLZK(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_LLZK_DIALECT_H
