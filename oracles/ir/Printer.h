// Shows the structured bodies of a core program as text.

#ifndef ASSAY_ORACLES_IR_PRINTER_H
#define ASSAY_ORACLES_IR_PRINTER_H

#include "oracles/ir/Program.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace assay::core {

/// Says what an origin is. It is never given null.
using OriginNamer = llvm::function_ref<std::string(const void *)>;

/// Comments give the origins, and the bounds and subscripts that BodyAnalysis
/// recovers.
void print(llvm::raw_ostream &out, const Program &program,
           OriginNamer nameOrigin = nullptr);

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_PRINTER_H
