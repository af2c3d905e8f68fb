// What the pieces of a TOSA program share: its tensors, with their sizes at run
// time, and the ways to make operands.

#ifndef ASSAY_DIALECTS_TOSA_PIECES_TOSAGRAPH_H
#define ASSAY_DIALECTS_TOSA_PIECES_TOSAGRAPH_H

#include "generators/builder/GeneratorTable.h"
#include "generators/builder/ProgramBuilder.h"

namespace assay {

struct TosaTraits {
  /// Element types, set apart by spaces.
  llvm::StringRef elements = "f32 f32 f32 i32 i32 i8 i8 i16 f16 bf16 i1";
  /// How often a new operand is a constant, and a size of an argument dynamic.
  unsigned constantPercent = 30, dynamicPercent = 0;
  /// How often a result's type says less than it could.
  unsigned vaguePercent = 0;
};

class TosaGraph {
public:
  explicit TosaGraph(ProgramBuilder &b, const TosaTraits &traits = {});

  /// A piece works on a tensor that is in scope, or on a new one.
  mlir::Value subjectOf(const Request &request);
  /// `tensor` if it has one of `elements` and `rank`, and else another that
  /// has. No elements mean any, and so does a rank of -1. With -2 it is at
  /// least 1.
  mlir::Value suited(mlir::Value tensor, llvm::StringRef elements,
                     int rank = anyRank);
  static constexpr int anyRank = -1, someRank = -2;

  Sizes sizesOf(mlir::Value tensor) const { return known.lookup(tensor); }
  mlir::Type typeNamed(llvm::StringRef name) const;
  Sizes drawSizes(unsigned rank);

  /// A tensor in scope, a constant or a new argument.
  mlir::Value operand(mlir::Type element, const Sizes &sizes);
  /// One that broadcasts against `other`, which is mostly of its type.
  mlir::Value partner(mlir::Value other, mlir::Type element = {});
  mlir::Value constant(mlir::DenseElementsAttr value);
  /// Each element is what `draw` gives, rounded or wrapped to fit.
  mlir::Value constant(mlir::Type element, const Sizes &sizes,
                       llvm::function_ref<int64_t()> draw);
  mlir::Value scalar(mlir::Type element, int64_t number) {
    return constant(element, {1}, [&] { return number; });
  }
  /// Only i8 has one other than zero.
  mlir::Value zeroPoint(mlir::Type element);
  mlir::Value shape(llvm::ArrayRef<int64_t> sizes);

  /// Builds `tosa.NAME`, whose results have these sizes at run time.
  mlir::Value emit(llvm::StringRef name, mlir::ValueRange operands,
                   mlir::Type element, const Sizes &sizes,
                   llvm::ArrayRef<mlir::NamedAttribute> attributes = {},
                   unsigned numResults = 1);
  /// The same, with the element type of the last operand and the sizes that
  /// all broadcast to.
  mlir::Value
  emitElementwise(llvm::StringRef name, mlir::ValueRange operands,
                  llvm::ArrayRef<mlir::NamedAttribute> attributes = {},
                  mlir::Type element = {});
  mlir::Value remember(mlir::Value tensor, const Sizes &sizes) {
    known[tensor] = sizes;
    return tensor;
  }

  mlir::NamedAttribute nanMode();
  mlir::NamedAttribute axis(int64_t number) {
    return {"axis", b.ops.getI32IntegerAttr(static_cast<int32_t>(number))};
  }
  mlir::NamedAttribute list(llvm::StringRef name,
                            llvm::ArrayRef<int64_t> numbers) {
    return {name, b.ops.getDenseI64ArrayAttr(numbers)};
  }

  ProgramBuilder &b;
  Choices &choices;

private:
  mlir::Value fresh(mlir::Type element, const Sizes &sizes);

  TosaTraits traits;
  /// Those of a new subject.
  mlir::Type usualElement;
  Sizes usualSizes;
  llvm::DenseMap<mlir::Value, Sizes> known;
};

void addTosaElementPieces(GeneratorTable &table);
void addTosaLayoutPieces(GeneratorTable &table);
void addTosaLayerPieces(GeneratorTable &table);

} // namespace assay

#endif // ASSAY_DIALECTS_TOSA_PIECES_TOSAGRAPH_H
