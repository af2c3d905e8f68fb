// Values that cross a program's boundary: arguments, results, and the operands
// of external calls. They have the source's types, which a pass may have
// changed in the target: a tensor to a memref, a memref to its descriptor, an
// array to its elements.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_BOUNDARY_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_BOUNDARY_H

#include "oracles/translate/Translator.h"

namespace assay {

/// A value with its type in the source.
struct Crossing {
  const TypeInfo *type;
  /// Of a Plain type.
  Scalars parts;
  /// Of a buffer.
  View view;
};

/// A list of types of the program that is being translated, which is matched
/// from left to right against values of the source's types.
class TypeMatcher {
public:
  TypeMatcher(Translator &t, mlir::TypeRange types);

  bool isDone() const { return next == units.size(); }
  /// The next type, if it is a buffer.
  const TypeInfo *nextBuffer() const {
    return isDone() ? nullptr : units[next].buffer;
  }

  /// Appends `value` in the form that the next types ask for.
  bool pass(const Crossing &value, Scalars &parts);

  /// Moves on as `pass` would.
  bool skip(const TypeInfo &type);
  /// Takes a value of `type` off the front of `parts`.
  std::optional<Crossing> receive(const TypeInfo &type,
                                  llvm::ArrayRef<Scalar> &parts);

private:
  /// A whole buffer, or one part of any other type.
  struct Unit {
    const TypeInfo *buffer;
    Part part;
  };

  bool accept(llvm::ArrayRef<Part> parts);
  const TypeInfo *acceptBuffer(const TypeInfo &type);
  bool acceptDescriptor(const TypeInfo &type);
  bool acceptUnrankedDescriptor(const TypeInfo &type);
  bool acceptBarePointer(const TypeInfo &type);
  bool acceptElements(const TypeInfo &type);

  Translator &t;
  llvm::SmallVector<Unit> units;
  size_t next = 0;
};

/// Null, with the translation failed, unless values of `type` mean something
/// outside the program.
const TypeInfo *findBoundaryType(Translator &t, mlir::Type type);

/// The address of a pointer, if the two programs have it in common; else zero.
Scalar sharedAddress(Translator &t, core::Pointer pointer);

/// Appends a value to the trace: a buffer by its shape and its contents.
/// Identity.h says where it lies.
void observeValue(Translator &t, const Crossing &value, const std::string &name,
                  core::Label::Role role);

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_BOUNDARY_H
