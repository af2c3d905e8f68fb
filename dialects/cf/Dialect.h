// The parts of the cf dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_CF_DIALECT_H
#define ASSAY_DIALECTS_CF_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class ReductionTable;
class SemanticsTable;

void addControlFlowSemantics(SemanticsTable &table);
void addControlFlowReductions(ReductionTable &table);

void registerControlFlow(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_CF_DIALECT_H
