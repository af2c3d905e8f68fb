// The part of Enzyme's dialect that reverse-mode differentiation uses to carry
// values from the forward pass to the reverse pass, in Enzyme's own syntax.

#ifndef ASSAY_PLUGINS_CACHE_DIALECT_H
#define ASSAY_PLUGINS_CACHE_DIALECT_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace assay::cache {

class EnzymeDialect : public mlir::Dialect {
public:
  explicit EnzymeDialect(mlir::MLIRContext *context);
  static constexpr llvm::StringLiteral getDialectNamespace() {
    return "enzyme";
  }

  mlir::Type parseType(mlir::DialectAsmParser &parser) const override;
  void printType(mlir::Type type,
                 mlir::DialectAsmPrinter &printer) const override;
};

struct HandleStorage : mlir::TypeStorage {
  using KeyTy = mlir::Type;
  explicit HandleStorage(mlir::Type element) : element(element) {}
  bool operator==(KeyTy key) const { return key == element; }
  static HandleStorage *construct(mlir::TypeStorageAllocator &allocator,
                                  KeyTy key) {
    return new (allocator.allocate<HandleStorage>()) HandleStorage(key);
  }

  mlir::Type element;
};

/// `!enzyme.Cache<T>`: an unbounded stack of T.
class CacheType
    : public mlir::Type::TypeBase<CacheType, mlir::Type, HandleStorage> {
public:
  using Base::Base;
  static constexpr llvm::StringLiteral name = "enzyme.Cache";
  mlir::Type getElementType() const { return getImpl()->element; }
};

/// `!enzyme.Gradient<T>`: one cell that holds a T.
class GradientType
    : public mlir::Type::TypeBase<GradientType, mlir::Type, HandleStorage> {
public:
  using Base::Base;
  static constexpr llvm::StringLiteral name = "enzyme.Gradient";
  mlir::Type getElementType() const { return getImpl()->element; }
};

/// An op with no regions, successors or attributes of its own.
template <typename Concrete, template <typename> class... Traits>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): as in mlir::Op.
class PlainOp : public mlir::Op<Concrete, mlir::OpTrait::ZeroRegions,
                                mlir::OpTrait::ZeroSuccessors, Traits...> {
public:
  using mlir::Op<Concrete, mlir::OpTrait::ZeroRegions,
                 mlir::OpTrait::ZeroSuccessors, Traits...>::Op;
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }

protected:
  static Concrete make(mlir::OpBuilder &builder, mlir::Location location,
                       mlir::ValueRange operands, mlir::TypeRange results) {
    return llvm::cast<Concrete>(builder.create(mlir::OperationState(
        location, Concrete::getOperationName(), operands, results)));
  }
};

using Effects = llvm::SmallVectorImpl<mlir::MemoryEffects::EffectInstance>;

/// Makes a fresh, empty cache or a fresh, uninitialised gradient.
class InitOp : public PlainOp<InitOp, mlir::OpTrait::ZeroOperands,
                              mlir::OpTrait::OneResult> {
public:
  using PlainOp::PlainOp;
  static llvm::StringRef getOperationName() { return "enzyme.init"; }
  static InitOp create(mlir::OpBuilder &builder, mlir::Location location,
                       mlir::Type type) {
    return make(builder, location, {}, type);
  }
  mlir::Value getHandle() { return (*this)->getResult(0); }
  mlir::LogicalResult verify();
};

class PushOp : public PlainOp<PushOp, mlir::OpTrait::NOperands<2>::Impl,
                              mlir::OpTrait::ZeroResults> {
public:
  using PlainOp::PlainOp;
  static llvm::StringRef getOperationName() { return "enzyme.push"; }
  static PushOp create(mlir::OpBuilder &builder, mlir::Location location,
                       mlir::Value cache, mlir::Value value) {
    return make(builder, location, {cache, value}, {});
  }
  mlir::Value getHandle() { return getOperand(0); }
  mlir::Value getValue() { return getOperand(1); }
  mlir::LogicalResult verify();
};

/// It declares no effects, so an unused pop is not dead code.
class PopOp : public PlainOp<PopOp, mlir::OpTrait::OneOperand,
                             mlir::OpTrait::OneResult> {
public:
  using PlainOp::PlainOp;
  static llvm::StringRef getOperationName() { return "enzyme.pop"; }
  static PopOp create(mlir::OpBuilder &builder, mlir::Location location,
                      mlir::Value cache);
  mlir::Value getHandle() { return getOperand(); }
  mlir::Value getValue() { return (*this)->getResult(0); }
  mlir::LogicalResult verify();
};

class SetOp : public PlainOp<SetOp, mlir::OpTrait::NOperands<2>::Impl,
                             mlir::OpTrait::ZeroResults,
                             mlir::MemoryEffectOpInterface::Trait> {
public:
  using PlainOp::PlainOp;
  static llvm::StringRef getOperationName() { return "enzyme.set"; }
  static SetOp create(mlir::OpBuilder &builder, mlir::Location location,
                      mlir::Value gradient, mlir::Value value) {
    return make(builder, location, {gradient, value}, {});
  }
  mlir::Value getHandle() { return getOperand(0); }
  mlir::Value getValue() { return getOperand(1); }
  void getEffects(Effects &effects);
  mlir::LogicalResult verify();
};

class GetOp
    : public PlainOp<GetOp, mlir::OpTrait::OneOperand, mlir::OpTrait::OneResult,
                     mlir::MemoryEffectOpInterface::Trait> {
public:
  using PlainOp::PlainOp;
  static llvm::StringRef getOperationName() { return "enzyme.get"; }
  static GetOp create(mlir::OpBuilder &builder, mlir::Location location,
                      mlir::Value gradient);
  mlir::Value getHandle() { return getOperand(); }
  mlir::Value getValue() { return (*this)->getResult(0); }
  void getEffects(Effects &effects);
  mlir::LogicalResult verify();
};

/// The identity: `enzyme.ignore_derivatives %v : f64 -> f64`.
class IgnoreDerivativesOp
    : public PlainOp<IgnoreDerivativesOp, mlir::OpTrait::OneOperand,
                     mlir::OpTrait::OneResult,
                     mlir::MemoryEffectOpInterface::Trait> {
public:
  using PlainOp::PlainOp;
  static llvm::StringRef getOperationName() {
    return "enzyme.ignore_derivatives";
  }
  static mlir::ParseResult parse(mlir::OpAsmParser &parser,
                                 mlir::OperationState &state);
  void print(mlir::OpAsmPrinter &printer);
  void getEffects(Effects &) {}
  mlir::LogicalResult verify();
};

/// A temporary of differentiation, which stands for a value not yet made.
class PlaceholderOp : public PlainOp<PlaceholderOp, mlir::OpTrait::ZeroOperands,
                                     mlir::OpTrait::OneResult> {
public:
  using PlainOp::PlainOp;
  static llvm::StringRef getOperationName() { return "enzyme.placeholder"; }
};

} // namespace assay::cache

MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::EnzymeDialect)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::CacheType)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::GradientType)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::InitOp)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::PushOp)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::PopOp)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::SetOp)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::GetOp)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::IgnoreDerivativesOp)
MLIR_DECLARE_EXPLICIT_TYPE_ID(assay::cache::PlaceholderOp)

#endif // ASSAY_PLUGINS_CACHE_DIALECT_H
