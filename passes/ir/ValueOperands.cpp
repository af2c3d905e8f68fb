#include "passes/ir/ValueOperands.h"

#include "passes/ir/Link.h"
#include "passes/ir/Surgery.h"
#include "passes/ir/TypeQueries.h"

using namespace assay;
using namespace mlir;

/// A flag for each parameter as it was written.
static constexpr StringLiteral valuesMark = "assay.value_operands";

static Type typeOfFunction(Operation *function) {
  auto type =
      dyn_cast_if_present<TypeAttr>(attributeOf(function, "function_type"));
  return type ? type.getValue() : Type();
}

/// A type of the user's may be a value or a reference.
static bool mayBeValue(Type written, Type loweredFunction) {
  return isBuiltinType(written) ? isa<TensorType>(written)
                                : !containsType(loweredFunction, written);
}

bool assay::markValueOperands(ModuleOp lowered, ModuleOp written) {
  llvm::StringMap<Type> types;
  for (Operation &symbol : written)
    if (isDeclaredFunction(&symbol))
      types[symbolName(&symbol)] = typeOfFunction(&symbol);
  bool hasMarked = false;
  for (Operation &symbol : lowered) {
    if (!isDeclaredFunction(&symbol))
      continue;
    auto before = types.find(symbolName(&symbol));
    // The lowering makes all that goes into a call of its own.
    SmallVector<bool> flags(before == types.end(), true);
    if (before != types.end())
      if (auto type = dyn_cast_if_present<FunctionType>(before->second))
        for (Type input : type.getInputs())
          flags.push_back(mayBeValue(input, typeOfFunction(&symbol)));
    if (!llvm::is_contained(flags, true))
      continue;
    symbol.setAttr(valuesMark,
                   DenseBoolArrayAttr::get(lowered.getContext(), flags));
    hasMarked = true;
  }
  return hasMarked;
}

bool assay::standsForValue(Operation *declaration, size_t index, size_t count) {
  auto flags = declaration->getAttrOfType<DenseBoolArrayAttr>(valuesMark);
  // Where a parameter has become several, it is not known which.
  return flags && (std::cmp_not_equal(flags.size(), count) || flags[index]);
}
