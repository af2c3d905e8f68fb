// Pieces of unstructured control flow. A graph is drawn first; its blocks are
// then filled along the dominator tree, so that scopes follow dominance.

#include "dialects/cf/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Literals.h"

using namespace assay;
using namespace mlir;

namespace {

struct GraphShape {
  unsigned maxBlocks;
  unsigned backEdgePercent;
  unsigned switchPercent;
};

/// Node 0 is the block that the builder is in, and the last node is where it
/// goes on. A node's first successor is a later node, so all reach the last. An
/// edge to an earlier node spends fuel, and is not taken when there is none.
class BlockGraph {
public:
  BlockGraph(ProgramBuilder &b, GraphShape shape) : b(b) {
    drawEdges(shape);
    findDominators();
  }

  void build();

private:
  struct Node {
    SmallVector<unsigned, 4> successors;
    /// A bit for each node that dominates this one; none if it is unreachable.
    uint32_t dominators = 0;
    Block *block = nullptr;
    /// The block's arguments, apart from the digest and the fuel.
    SmallVector<Type> types;
    Value digest, fuel;
  };

  void drawEdges(GraphShape shape);
  void findDominators();
  unsigned parentOf(unsigned node) const;
  void buildChildren(unsigned parent);
  void buildTerminator(unsigned node);
  Value drawSwitchFlag(unsigned numCases, Value hasFuel);

  ProgramBuilder &b;
  SmallVector<Node, 10> nodes;
  bool hasCycles = false;
};

} // namespace

void BlockGraph::drawEdges(GraphShape shape) {
  nodes.resize(b.choices.between(3, shape.maxBlocks));
  unsigned last = nodes.size() - 1;
  uint32_t entered = 1;
  for (unsigned from = 0; from < last; ++from) {
    unsigned count = b.choices.chance(shape.switchPercent)
                         ? b.choices.between(3, 4)
                         : 1 + b.choices.chance(from == 0 ? 85 : 55);
    SmallVector<unsigned, 4> &successors = nodes[from].successors;
    while (successors.size() < count)
      successors.push_back(from > 0 && !successors.empty() &&
                                   b.choices.chance(shape.backEdgePercent)
                               ? b.choices.between(1, from)
                               : b.choices.between(from + 1, last));
    for (unsigned to : successors)
      entered |= 1U << to;
    // Now and then a block stays unreachable.
    if (!(entered >> (from + 1) & 1) && !b.choices.chance(6))
      successors.front() = from + 1;
    hasCycles |= *llvm::min_element(successors) <= from;
  }
}

void BlockGraph::findDominators() {
  nodes[0].dominators = 1;
  for (bool changed = true; changed;) {
    changed = false;
    for (const Node &from : nodes) {
      if (!from.dominators)
        continue;
      for (unsigned to : from.successors) {
        uint32_t &known = nodes[to].dominators;
        uint32_t common = (from.dominators | 1U << to) & (known ? known : ~0U);
        changed |= std::exchange(known, common) != common;
      }
    }
  }
}

/// The immediate dominator; the entry for a node that is unreachable.
unsigned BlockGraph::parentOf(unsigned node) const {
  uint32_t strict = nodes[node].dominators & ~(1U << node);
  for (auto [candidate, other] : llvm::enumerate(nodes))
    if (strict && other.dominators == strict)
      return candidate;
  return 0;
}

/// Zero, which no case matches, when the fuel is spent.
Value BlockGraph::drawSwitchFlag(unsigned numCases, Value hasFuel) {
  Type type = b.ops.getIntegerType(b.choices.pick({32, 8, 64}));
  Value flag = b.bounded(type, llvm::NextPowerOf2(numCases));
  return hasFuel ? b.vocabulary->select(hasFuel, flag, b.integer(type, 0))
                 : flag;
}

void BlockGraph::buildTerminator(unsigned index) {
  Node &node = nodes[index];
  Value fuel = node.fuel, hasFuel, lessFuel;
  if (*llvm::min_element(node.successors) <= index) {
    hasFuel = b.vocabulary->compare(Comparison::Ne, fuel,
                                    b.integer(fuel.getType(), 0));
    lessFuel = b.binary(IntegerOp::Sub, fuel, 1);
  }
  unsigned numCases = node.successors.size() - 1;
  bool switches = numCases > 1 || b.choices.chance(4);
  Value selector;
  if (switches)
    selector = drawSwitchFlag(numCases, hasFuel);
  else if (numCases == 1 && !hasFuel)
    selector = b.condition();
  else if (numCases == 1)
    selector = b.choices.chance(60)
                   ? b.binary(IntegerOp::And, hasFuel, b.condition())
                   : hasFuel;

  SmallVector<BranchEdge, 4> edges;
  for (unsigned to : node.successors) {
    // LLVM has one phi entry for a predecessor, however many edges come from
    // it.
    auto *twin = llvm::find_if(edges, [&](const BranchEdge &edge) {
      return edge.block == nodes[to].block;
    });
    bool repeats =
        twin != edges.end() &&
        !(b.vocabulary->indexType().isIndex() && b.choices.chance(50));
    edges.push_back(
        repeats ? BranchEdge(*twin)
                : BranchEdge{nodes[to].block, b.values(nodes[to].types)});
  }
  // The entry's values stay in scope, so they need not be digested here.
  Value digest = index == 0 ? node.digest : b.mix(node.digest, b.digest());
  for (auto [edge, to] : llvm::zip_equal(edges, node.successors)) {
    edge.operands.push_back(digest);
    if (nodes[to].fuel)
      edge.operands.push_back(to <= index ? lessFuel : fuel);
  }

  if (switches) {
    SmallVector<APInt, 4> values;
    SmallVector<Block *, 4> blocks;
    SmallVector<ValueRange, 4> operands;
    for (const BranchEdge &edge : llvm::drop_begin(edges)) {
      values.emplace_back(integerWidth(selector.getType()),
                          numCases - blocks.size());
      blocks.push_back(edge.block);
      operands.emplace_back(edge.operands);
    }
    b.vocabulary->branchOn(selector, edges[0], values, blocks, operands);
  } else if (selector) {
    b.vocabulary->branchIf(selector, edges[1], edges[0]);
  } else {
    b.vocabulary->branch(edges[0]);
  }
}

void BlockGraph::buildChildren(unsigned parent) {
  for (unsigned child = 1; child + 1 < nodes.size(); ++child) {
    if (parentOf(child) != parent)
      continue;
    Node &node = nodes[child];
    // A dominated block is a scope, but is not nested any deeper.
    b.enter(node.block);
    b.defineAll(node.block->getArguments().take_front(node.types.size()));
    ++b.policy.maxDepth;
    if (!b.choices.chance(15))
      b.fillBody();
    b.finishScope();
    buildChildren(child);
    --b.policy.maxDepth;
    buildTerminator(child);
    b.leave();
  }
}

void BlockGraph::build() {
  Type wordType = b.ops.getI64Type(), fuelType = b.ops.getI8Type();
  Region &region = *b.ops.getBlock()->getParent();
  nodes[0].digest = b.integer(wordType, 1);
  if (hasCycles)
    nodes[0].fuel = b.integer(fuelType, b.choices.between(1, 3));
  for (Node &node : llvm::drop_begin(nodes)) {
    node.types = b.pickTypes(b.choices.chance(35) ? 2 : 0);
    node.block = b.addBlock(region, node.types);
    node.digest = node.block->addArgument(wordType, b.loc);
    if (hasCycles && &node != &nodes.back())
      node.fuel = node.block->addArgument(fuelType, b.loc);
  }
  buildChildren(0);
  buildTerminator(0);
  b.ops.setInsertionPointToEnd(nodes.back().block);
  b.defineAll(nodes.back().block->getArguments());
}

void assay::addBranchPieces(GeneratorTable &table) {
  auto graph = [](GraphShape shape) {
    return [shape](ProgramBuilder &b) {
      if (!b.canNest() || !b.canBranch())
        return false;
      BlockGraph(b, shape).build();
      return true;
    };
  };
  table.addPieces("cf", {{"branches", 8, graph({5, 0, 0})},
                         {"loops", 8, graph({5, 70, 0})},
                         {"switches", 4, graph({6, 15, 50})},
                         {"tangle", 4, graph({9, 45, 15})}});
}
