// Speaks LLZK's `function`, `felt`, `bool`, `cast` and `array` dialects. It
// builds by name, so they need not be registered. One vocabulary serves one
// case, and holds the types and the habits that were drawn for it.

#ifndef ASSAY_DIALECTS_LLZK_PIECES_ARRAYVOCABULARY_H
#define ASSAY_DIALECTS_LLZK_PIECES_ARRAYVOCABULARY_H

#include "dialects/func/pieces/StandardVocabulary.h"
#include "generators/builder/ProgramBuilder.h"

#include "llvm/ADT/MapVector.h"

namespace assay {

class ArrayVocabulary : public StandardVocabulary {
public:
  struct Shape {
    mlir::Type element;
    /// Only the first size may be dynamic.
    llvm::SmallVector<int64_t, 3> sizes;
    /// The type behind one leading index; null at rank one.
    mlir::Type row;

    bool isStatic() const { return mlir::ShapedType::isStaticShape(sizes); }
    int64_t count() const { return mlir::ShapedType::getNumElements(sizes); }
  };

  explicit ArrayVocabulary(ProgramBuilder &b);

  /// That of `b`, which must have been made with an ArrayVocabulary.
  static ArrayVocabulary &of(ProgramBuilder &b) {
    return static_cast<ArrayVocabulary &>(*b.vocabulary);
  }

  /// Empty for a bare `!felt.type`.
  std::string fieldName;
  /// For a bare type, one that it may stand for.
  llvm::APInt prime;
  mlir::Type felt;
  /// The drawn array types, and their subarrays'.
  llvm::SmallMapVector<mlir::Type, Shape, 8> arrays;

  /// How often an index is not a constant.
  unsigned dynamicPercent;
  /// How often a new array is filled by its operands, and not by writes.
  unsigned initializerPercent;
  /// How often any other starts as an `llzk.nondet`.
  unsigned nondetPercent;
  /// How often an element of a new array stays unwritten.
  unsigned unwrittenPercent;
  bool arraysAreArguments;
  bool hasGlobals = false;

  /// Null for a type that is no array.
  const Shape *shapeOf(mlir::Type type);

  /// Marks the module as LLZK's, and defines its field if LLZK does not.
  void describeModule(mlir::ModuleOp module);

  /// `number` is signed, and need not be reduced.
  mlir::Value literal(const llvm::APInt &number);
  mlir::Attribute literalAttribute(const llvm::APInt &number);
  mlir::Value compareFelts();
  /// `cast.toindex` or `cast.tofelt`.
  mlir::Value convertFelt(mlir::Value value,
                          llvm::StringRef overflow = "assert");
  /// An index that depends on all of `value`, a felt, and never overflows.
  mlir::Value foldToIndex(mlir::Value value);

  mlir::Value read(mlir::Value array, mlir::ValueRange indices);
  void write(mlir::Value array, mlir::ValueRange indices, mlir::Value element);
  /// Puts `array` in scope. Usually some elements are read when that ends.
  mlir::Value adopt(mlir::Value array);

  bool isArgumentType(mlir::Type type) override;
  mlir::Value make(mlir::Type type) override;
  llvm::SmallVector<mlir::Value> partsOf(mlir::Value value) override;
  mlir::Value withFlags(mlir::Value value) override { return value; }
  llvm::SmallVector<mlir::Type> returns(mlir::ValueRange values) override;
  mlir::Operation *function(llvm::StringRef name, mlir::TypeRange arguments,
                            mlir::TypeRange results, bool isPublic) override;
  mlir::ValueRange call(mlir::Operation *callee,
                        mlir::ValueRange arguments) override;

private:
  void drawField(Choices &choices);
  mlir::Type addArrayType(mlir::Type element, llvm::StringRef elementText,
                          llvm::ArrayRef<int64_t> sizes);
  llvm::APInt drawNumber();
  mlir::Value makeArray(mlir::Type type);

  /// `<"NAME">`, or nothing.
  std::string fieldSuffix;
};

/// Builds an op with `properties`, which an unregistered op too keeps apart
/// from its attributes.
mlir::Operation *
createWithProperties(ProgramBuilder &b, llvm::StringRef name,
                     mlir::ValueRange operands, mlir::TypeRange results,
                     llvm::ArrayRef<mlir::NamedAttribute> properties,
                     unsigned numRegions = 0);

/// A whole program of LLZK functions over arrays.
void buildArrayProgram(ProgramBuilder &b, bool hasGlobals);

} // namespace assay

#endif // ASSAY_DIALECTS_LLZK_PIECES_ARRAYVOCABULARY_H
