#include "oracles/invariants/AffineForms.h"

#include "oracles/invariants/SyntaxTable.h"
#include "oracles/ir/Random.h"
#include "registry/Registry.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace assay;

/// The results of `map` at a few points, where each of `inputs` names a
/// variable. The variables are positive, as a divisor must be.
static SmallVector<Attribute> samplesOf(AffineMap map,
                                        ArrayRef<uint64_t> inputs) {
  constexpr uint64_t points = 8, range = 100;
  SmallVector<Attribute> samples;
  for (uint64_t point = 0; point < points; ++point) {
    auto values = llvm::map_to_vector(inputs, [&](uint64_t input) -> Attribute {
      return IntegerAttr::get(IndexType::get(map.getContext()),
                              core::mixSeeds(point, input) % range + 1);
    });
    SmallVector<Attribute> results;
    if (succeeded(map.constantFold(values, results)))
      llvm::append_range(samples, results);
  }
  return samples;
}

static bool doMapsAgree(AffineMap left, AffineMap right) {
  auto inputs = llvm::to_vector(llvm::seq<uint64_t>(left.getNumInputs()));
  return left.getNumDims() == right.getNumDims() &&
         left.getNumSymbols() == right.getNumSymbols() &&
         samplesOf(left, inputs) == samplesOf(right, inputs);
}

bool assay::areAffineAlike(Attribute left, Attribute right) {
  if (isa<AffineMapAttr>(left) && isa<AffineMapAttr>(right))
    return doMapsAgree(cast<AffineMapAttr>(left).getValue(),
                       cast<AffineMapAttr>(right).getValue());
  if (!isa<IntegerSetAttr>(left) || !isa<IntegerSetAttr>(right))
    return false;
  IntegerSet ours = cast<IntegerSetAttr>(left).getValue();
  IntegerSet theirs = cast<IntegerSetAttr>(right).getValue();
  auto mapOf = [](IntegerSet set) {
    return AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                          set.getConstraints(), set.getContext());
  };
  return ours.getEqFlags() == theirs.getEqFlags() &&
         doMapsAgree(mapOf(ours), mapOf(theirs));
}

bool assay::hasInlineMaps(Operation *op) {
  return registered<SyntaxTable>().inlineMaps.contains(
      op->getName().getStringRef());
}

bool assay::haveInlineMapsAlike(Operation *left, Operation *right,
                                const IRMapping &pairs) {
  llvm::DenseMap<Value, uint64_t> names;
  // The samples of each map, and the names of the operands outside the maps.
  auto meaningOf = [&](Operation *op) {
    auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return names.try_emplace(pairs.lookupOrDefault(operand), names.size())
          .first->second;
    });
    SmallVector<Attribute> samples;
    auto maps = registered<SyntaxTable>().inlineMaps.at(
        op->getName().getStringRef())(op);
    for (auto [map, first] : llvm::reverse(maps)) {
      // Not every verifier counts the operands.
      if (size_t{first} + map.getNumInputs() > operands.size())
        continue;
      auto *begin = operands.begin() + first, *end = begin + map.getNumInputs();
      llvm::append_range(samples, samplesOf(map, {begin, end}));
      operands.erase(begin, end);
    }
    return std::pair(samples, operands);
  };
  return meaningOf(left) == meaningOf(right);
}
