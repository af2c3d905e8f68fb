// What a program prints. A print is a sequence of observed tokens, the same for
// an op that prints and for the runtime calls that it lowers to.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_PRINTING_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_PRINTING_H

#include "oracles/translate/Translator.h"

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

inline void printToken(Translator &t, llvm::StringRef name, PrintStyle style,
                       Scalar value,
                       core::Format format = core::Format::Integer,
                       core::Label::Role role = core::Label::Event) {
  t.observe(t.module.label({name.str(), role, nullptr, unsigned(style)}), value,
            format);
}

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_PRINTING_H
