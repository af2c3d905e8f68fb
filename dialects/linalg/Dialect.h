// The parts of the linalg dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_LINALG_DIALECT_H
#define ASSAY_DIALECTS_LINALG_DIALECT_H

#include "registry/Registry.h"

namespace assay {

struct ShapeTable;
struct SignatureTable;
class ReductionTable;
struct EditTable;
class PassTable;
class SemanticsTable;

void addLinalgSemantics(SemanticsTable &table);
void addLinalgAggregateSemantics(SemanticsTable &table);
void addLinalgPasses(PassTable &table);
void addScheduleReductions(ReductionTable &table);
void addLinalgReductions(ReductionTable &table, EditTable &edits);
void addLinalgSignatures(ShapeTable &shapes, SignatureTable &signatures);

void registerLinalg(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_LINALG_DIALECT_H
