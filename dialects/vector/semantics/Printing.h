// What a program prints. A print is a sequence of observed tokens, the same for
// vector.print and for the runtime calls that it lowers to.

#ifndef ASSAY_DIALECTS_VECTOR_SEMANTICS_PRINTING_H
#define ASSAY_DIALECTS_VECTOR_SEMANTICS_PRINTING_H

#include "oracles/interpreter/Trace.h"

#include <string>

namespace assay {

/// The core::Label::style of a printed token.
enum class PrintStyle : unsigned {
  None,
  Character,
  /// A signed integer or a float.
  Number,
  Unsigned,
  /// The real, and then the imaginary part.
  ComplexPart,
  // A memref is its rank under one of the next three, then its address, its
  // offset, and the size and the stride of each dimension, all as Numbers. Its
  // elements follow, unless only the shape is printed.
  RankedMemRef,
  UnrankedMemRef,
  UnrankedShape,
};

/// The text that mlir-runner prints for the same run.
std::string renderPrinted(const core::Program &program,
                          const core::Trace &trace);

} // namespace assay

#endif // ASSAY_DIALECTS_VECTOR_SEMANTICS_PRINTING_H
