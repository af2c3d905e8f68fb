// Speaks `func`, `arith`, `cf` and `scf`, as most programs do. For a dialect
// with types or functions of its own, override what differs.

#ifndef ASSAY_DIALECTS_FUNC_PIECES_STANDARDVOCABULARY_H
#define ASSAY_DIALECTS_FUNC_PIECES_STANDARDVOCABULARY_H

#include "generators/builder/Vocabulary.h"

namespace assay {

class StandardVocabulary : public Vocabulary {
public:
  explicit StandardVocabulary(ProgramBuilder &b);

  mlir::Type indexType() override;
  bool isArgumentType(mlir::Type type) override { return true; }
  mlir::Value make(mlir::Type type) override;
  llvm::SmallVector<mlir::Value> partsOf(mlir::Value value) override;
  mlir::Value constant(mlir::TypedAttr value) override;
  mlir::Value poison(mlir::Type type) override;
  mlir::Value binary(IntegerOp op, mlir::Value left,
                     mlir::Value right) override;
  mlir::Value compare(Comparison comparison, mlir::Value left,
                      mlir::Value right) override;
  mlir::Value select(mlir::Value condition, mlir::Value ifTrue,
                     mlir::Value ifFalse) override;
  mlir::Value convert(mlir::Value value, mlir::Type type,
                      bool isSigned = false) override;
  mlir::Value bitcast(mlir::Value value, mlir::Type type) override;
  mlir::Value withFlags(mlir::Value value) override;
  void branch(const BranchEdge &edge) override;
  void branchIf(mlir::Value condition, const BranchEdge &ifTrue,
                const BranchEdge &ifFalse) override;
  void branchOn(mlir::Value flag, const BranchEdge &otherwise,
                llvm::ArrayRef<llvm::APInt> values, mlir::BlockRange blocks,
                llvm::ArrayRef<mlir::ValueRange> operands) override;
  mlir::Operation *loop(const LoopRange &range,
                        mlir::ValueRange initial) override;
  mlir::Operation *conditional(mlir::Value condition,
                               mlir::TypeRange results) override;
  void yield(mlir::Operation *parent, mlir::ValueRange values) override;
  llvm::SmallVector<mlir::Type> returns(mlir::ValueRange values) override;
  mlir::Operation *function(llvm::StringRef name, mlir::TypeRange arguments,
                            mlir::TypeRange results, bool isPublic) override;
  mlir::ValueRange call(mlir::Operation *callee,
                        mlir::ValueRange arguments) override;
};

} // namespace assay

#endif // ASSAY_DIALECTS_FUNC_PIECES_STANDARDVOCABULARY_H
