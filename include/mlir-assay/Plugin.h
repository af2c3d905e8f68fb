// The entry point through which a plugin gives mlir-assay the meaning of its
// ops (Semantics.h) and programs that use them (Generators.h).
//
// These three headers are the whole interface. A plugin links nothing of
// mlir-assay, so the same file can also be a dialect and pass plugin that a
// stock mlir-opt loads.
//
// The interface only grows. A release may append members to Info, and virtual
// functions to the classes that have no subclass here; it then raises
// `interfaceVersion`, and still loads the plugins of every earlier version.

#ifndef MLIR_ASSAY_PLUGIN_H
#define MLIR_ASSAY_PLUGIN_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Config/llvm-config.h"

namespace assay::plugin {

class Generators;
class Semantics;

constexpr uint32_t interfaceVersion = 1;

/// What MLIR_ASSAY_PLUGIN defines.
struct Info {
  /// What the plugin was compiled against.
  uint32_t interfaceVersion, mlirMajor, mlirMinor;
  const char *name;
  /// Either may be null, and may be called more than once.
  void (*addSemantics)(Semantics &);
  void (*addGenerators)(Generators &);
};

/// Builds ops, for a rule and for a piece alike, and loads their dialects.
class OpWriter {
public:
  /// It inserts where the next op belongs.
  virtual mlir::ImplicitLocOpBuilder &builder() = 0;

  template <typename Op, typename... Arguments>
  Op create(Arguments &&...arguments) {
    loadDialectOf(Op::getOperationName());
    return Op::create(builder(), builder().getLoc(),
                      std::forward<Arguments>(arguments)...);
  }

  /// Builds an op by name, registered or not, with `regions` empty regions.
  mlir::Operation *create(llvm::StringRef name, mlir::ValueRange operands,
                          mlir::TypeRange results = {},
                          llvm::ArrayRef<mlir::NamedAttribute> attributes = {},
                          unsigned regions = 0) {
    loadDialectOf(name);
    mlir::OperationState state(builder().getLoc(), name, operands, results,
                               attributes);
    while (state.regions.size() < regions)
      state.addRegion();
    return builder().mlir::OpBuilder::create(state);
  }

  /// The same for an op with one result. Its type defaults to the last
  /// operand's.
  mlir::Value compute(llvm::StringRef name, mlir::ValueRange operands,
                      mlir::Type result = {},
                      llvm::ArrayRef<mlir::NamedAttribute> attributes = {}) {
    if (!result)
      result = operands.back().getType();
    return create(name, operands, result, attributes)->getResult(0);
  }

  /// An `arith.constant`.
  mlir::Value constant(mlir::TypedAttr value) {
    return compute("arith.constant", {}, value.getType(),
                   builder().getNamedAttr("value", value));
  }

  /// An integer or an index, or a splat of one. `number` wraps to fit.
  mlir::Value integer(mlir::Type type, int64_t number) {
    mlir::Type element = mlir::getElementTypeOrSelf(type);
    unsigned width = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
    mlir::TypedAttr value = mlir::IntegerAttr::get(
        element, llvm::APInt(64, number).sextOrTrunc(width));
    if (auto shaped = llvm::dyn_cast<mlir::ShapedType>(type))
      value = mlir::DenseElementsAttr::get(shaped, value);
    return constant(value);
  }

protected:
  ~OpWriter() = default;

private:
  void loadDialectOf(llvm::StringRef op) {
    builder().getContext()->getOrLoadDialect(op.split('.').first);
  }
};

} // namespace assay::plugin

/// Defines the entry point. Use it once, outside any namespace.
#define MLIR_ASSAY_PLUGIN(NAME, ADD_SEMANTICS, ADD_GENERATORS)                 \
  extern "C" __attribute__((visibility("default")))                            \
  const ::assay::plugin::Info *                                                \
  mlirAssayGetPluginInfo() {                                                   \
    static const ::assay::plugin::Info info = {                                \
        ::assay::plugin::interfaceVersion,                                     \
        LLVM_VERSION_MAJOR,                                                    \
        LLVM_VERSION_MINOR,                                                    \
        NAME,                                                                  \
        ADD_SEMANTICS,                                                         \
        ADD_GENERATORS};                                                       \
    return &info;                                                              \
  }

#endif // MLIR_ASSAY_PLUGIN_H
