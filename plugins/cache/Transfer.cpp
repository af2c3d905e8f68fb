#include "plugins/cache/Transfer.h"

#include "plugins/cache/MinCut.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay::cache;

/// The number of values counts most, then their rank, then their width.
static uint64_t storageCost(Type type) {
  constexpr uint64_t perValue = 1U << 24, perDimension = 1U << 10;
  auto shaped = dyn_cast<ShapedType>(type);
  uint64_t rank = shaped && shaped.hasRank() ? shaped.getRank() : 0;
  Type element = getElementTypeOrSelf(type);
  uint64_t width = element.isIntOrFloat() ? element.getIntOrFloatBitWidth()
                                          : IndexType::kInternalStorageBitWidth;
  return perValue + rank * perDimension + std::min(width, perDimension - 1);
}

Transfer::Transfer(Crossing whole, Value inductionVar,
                   function_ref<bool(Type)> storable, const Rules &rules)
    : crossing(std::move(whole)), inductionVar(inductionVar), rules(rules) {
  llvm::erase_if(crossing.records, [&](CacheRecord &record) {
    Value value = record.push.getValue();
    return varies(value) && !storable(value.getType());
  });
  if (crossing.forward()->hasAttr("enzyme.disable_mincut")) {
    for (CacheRecord &record : crossing.records)
      if (varies(record.push.getValue()))
        storedValues.insert(record.push.getValue());
  } else {
    storeCheapestCut(storable);
  }
  traceRecomputation();
}

bool Transfer::varies(Value value) const {
  return value.getParentBlock() == crossing.from;
}

void Transfer::storeCheapestCut(function_ref<bool(Type)> storable) {
  CutGraph graph;
  SmallVector<Value> values;
  DenseMap<Value, unsigned> vertices;
  auto isFree = [&](Value value) {
    return !varies(value) || value == inductionVar;
  };
  auto vertexOf = [&](Value value) {
    auto [entry, isNew] = vertices.try_emplace(value, values.size());
    if (isNew) {
      values.push_back(value);
      graph.addVertex(storable(value.getType()) ? storageCost(value.getType())
                                                : CutGraph::uncuttable);
    }
    return entry->second;
  };

  for (CacheRecord &record : crossing.records)
    if (!isFree(record.push.getValue()))
      graph.markSink(vertexOf(record.push.getValue()));
  for (unsigned vertex = 0; vertex < values.size(); ++vertex) {
    Operation *op = values[vertex].getDefiningOp();
    if (!op || !rules.isRecomputable(op)) {
      graph.markSource(vertex);
      continue;
    }
    for (Value operand : rules.dependencies(op))
      if (!isFree(operand))
        graph.addEdge(vertexOf(operand), vertex);
  }
  for (unsigned vertex : std::move(graph).cheapestCut())
    storedValues.insert(values[vertex]);
}

void Transfer::traceRecomputation() {
  SmallVector<Value> pending;
  for (CacheRecord &record : crossing.records)
    pending.push_back(record.push.getValue());
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (storedValues.contains(value))
      continue;
    if (!varies(value))
      outsideValues.insert(value);
    else if (value == inductionVar)
      usesInductionVar = true;
    else if (recomputed.insert(value.getDefiningOp()).second)
      llvm::append_range(pending, rules.dependencies(value.getDefiningOp()));
  }
}

SmallVector<Value> Transfer::popsOf(Value value) {
  SmallVector<Value> pops;
  for (CacheRecord &record : crossing.records)
    if (record.push.getValue() == value)
      pops.push_back(record.pop.getValue());
  return pops;
}

Value Transfer::passOutside(Value value) {
  // An old init dominates both nests.
  OpBuilder builder(crossing.records.front().init);
  Location location = crossing.forward()->getLoc();
  Type type = CacheType::get(builder.getContext(), value.getType());
  Value cache = InitOp::create(builder, location, type).getHandle();
  builder.setInsertionPointAfter(crossing.forward());
  PushOp::create(builder, location, cache, value);
  builder.setInsertionPoint(crossing.reverse());
  return PopOp::create(builder, location, cache).getValue();
}

void Transfer::finish(OpBuilder &builder, IRMapping &counterparts) {
  for (Value value : outsideValues) {
    if (matchPattern(value, m_Constant()))
      builder.clone(*value.getDefiningOp(), counterparts);
    else
      counterparts.map(value, passOutside(value));
  }
  for (Operation &op : *crossing.from)
    if (recomputed.contains(&op))
      builder.clone(op, counterparts);

  for (CacheRecord &record : crossing.records) {
    record.pop.getValue().replaceAllUsesWith(
        counterparts.lookup(record.push.getValue()));
    record.pop.erase();
    record.push.erase();
    record.init.erase();
  }
  crossing.records.clear();
}
