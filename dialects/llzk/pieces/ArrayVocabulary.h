// Speaks LLZK's `function`, `felt`, `bool`, `cast` and `array` dialects. It
// builds by name, so they need not be registered. One vocabulary serves one
// case, and holds the types and the habits that were drawn for it.

#ifndef ASSAY_DIALECTS_LLZK_PIECES_ARRAYVOCABULARY_H
#define ASSAY_DIALECTS_LLZK_PIECES_ARRAYVOCABULARY_H

#include "generators/builder/ProgramBuilder.h"

#include "llvm/ADT/MapVector.h"

namespace assay {

class ArrayVocabulary : public Vocabulary {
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

  ArrayVocabulary(Choices &choices, mlir::MLIRContext &context);

  /// That of `b`, which must have been made with an ArrayVocabulary.
  static const ArrayVocabulary &of(ProgramBuilder &b) {
    return static_cast<const ArrayVocabulary &>(b.vocabulary);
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

  /// Null for a type that is no array.
  const Shape *shapeOf(mlir::Type type) const;

  /// Marks the module as LLZK's, and defines its field if LLZK does not.
  void describeModule(mlir::ModuleOp module) const;

  /// `number` is signed, and need not be reduced.
  mlir::Value literal(ProgramBuilder &b, const llvm::APInt &number) const;
  mlir::Value compareFelts(ProgramBuilder &b) const;
  /// `cast.toindex` or `cast.tofelt`.
  mlir::Value convert(ProgramBuilder &b, mlir::Value value,
                      llvm::StringRef overflow = "assert") const;
  /// An index that depends on all of `value`, a felt, and never overflows.
  mlir::Value foldToIndex(ProgramBuilder &b, mlir::Value value) const;

  mlir::Value read(ProgramBuilder &b, mlir::Value array,
                   mlir::ValueRange indices) const;
  void write(ProgramBuilder &b, mlir::Value array, mlir::ValueRange indices,
             mlir::Value element) const;
  /// Puts `array` in scope. Usually some elements are read when that ends.
  mlir::Value adopt(ProgramBuilder &b, mlir::Value array) const;

  bool isArgumentType(mlir::Type type) const override;
  mlir::Value make(ProgramBuilder &b, mlir::Type type) const override;
  mlir::Value toWord(ProgramBuilder &b, mlir::Value value) const override;
  llvm::SmallVector<mlir::Type> returns(ProgramBuilder &b,
                                        mlir::ValueRange values) const override;
  mlir::Operation *function(ProgramBuilder &b, llvm::StringRef name,
                            mlir::TypeRange arguments, mlir::TypeRange results,
                            bool isPublic) const override;
  mlir::ValueRange call(ProgramBuilder &b, mlir::Operation *callee,
                        mlir::ValueRange arguments) const override;

private:
  void drawField(Choices &choices);
  mlir::Type addArrayType(mlir::Type element, llvm::StringRef elementText,
                          llvm::ArrayRef<int64_t> sizes);
  llvm::APInt drawNumber(ProgramBuilder &b) const;
  mlir::Value makeArray(ProgramBuilder &b, mlir::Type type) const;

  /// `<"NAME">`, or nothing.
  std::string fieldSuffix;
};

} // namespace assay

#endif // ASSAY_DIALECTS_LLZK_PIECES_ARRAYVOCABULARY_H
