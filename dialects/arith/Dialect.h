// The parts of the arith dialect, which Dialect.cpp registers.

#ifndef ASSAY_DIALECTS_ARITH_DIALECT_H
#define ASSAY_DIALECTS_ARITH_DIALECT_H

#include "registry/Registry.h"

namespace assay {

struct ShapeTable;
struct SignatureTable;
class PassTable;
class SemanticsTable;

void addArithSemantics(SemanticsTable &table);
void addArithPasses(PassTable &table);
void addArithSignatures(ShapeTable &shapes, SignatureTable &signatures);

void registerArith(Registry &registry);

} // namespace assay

#endif // ASSAY_DIALECTS_ARITH_DIALECT_H
