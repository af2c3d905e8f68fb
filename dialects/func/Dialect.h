// The parts of the func dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_FUNC_DIALECT_H
#define ASSAY_DIALECTS_FUNC_DIALECT_H

#include "registry/Registry.h"

namespace assay {

class ReductionTable;
class SemanticsTable;

void addFuncSemantics(SemanticsTable &table);
void addFuncReductions(ReductionTable &table);

void registerFunc(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_FUNC_DIALECT_H
