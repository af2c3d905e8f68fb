#include "oracles/smt/Terms.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/smt/Ranges.h"

#include "llvm/ADT/STLExtras.h"

using llvm::APInt;

namespace assay::smt {

static uint64_t hashOf(const Node &node) {
  constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;
  uint64_t hash = node.imm;
  for (uint64_t word :
       {uint64_t{node.a.id} << 32 | node.b.id,
        uint64_t{node.c.id} << 32 | node.width << 8 | unsigned(node.op)}) {
    hash = (hash ^ hash >> 29) * multiplier + word;
  }
  return (hash ^ hash >> 29) * multiplier >> 32;
}

Terms::Terms(llvm::ArrayRef<core::InputSlot> slots)
    : slots(slots), table(1024),
      rangeAnalysis(std::make_unique<Ranges>(*this)) {}

Terms::~Terms() = default;

void Terms::growTable() {
  table.assign(table.size() * 4, never);
  size_t mask = table.size() - 1;
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    size_t place = hashOf(nodes[index]) & mask;
    while (table[place] != never)
      place = (place + 1) & mask;
    table[place] = {index | Term::nodeTag};
  }
}

Term Terms::intern(const Node &node) {
  size_t mask = table.size() - 1, place = hashOf(node) & mask;
  for (; table[place] != never; place = (place + 1) & mask)
    if (nodes[table[place].index()] == node)
      return table[place];

  unsigned count = node.op == Op::Move;
  if (node.op == Op::Select && leavesOf(node.b) && leavesOf(node.c))
    count = leavesOf(node.b) + leavesOf(node.c);
  leaves.push_back(count <= maxLeaves ? count : 0);
  Term term{static_cast<uint32_t>(nodes.size()) | Term::nodeTag};
  table[place] = term;
  nodes.push_back(node);
  if (nodes.size() * 2 > table.size())
    growTable();
  return term;
}

Term Terms::descend(const Node &key, llvm::function_ref<Term()> rule) {
  Term plain = intern(key);
  if (auto known = rewritten.find(plain.id); known != rewritten.end())
    return known->second;
  ++depth;
  Term result = depth > maxDepth ? plain : rule();
  --depth;
  return rewritten[plain.id] = result;
}

Term Terms::constant(const APInt &value) {
  if (value.getBitWidth() <= 64)
    return constant(value.getBitWidth(), value.getSExtValue());
  auto [entry, isNew] =
      wideConstantIndices.try_emplace(value, wideConstants.size());
  if (isNew)
    wideConstants.push_back(value);
  return intern({.width = value.getBitWidth(), .imm = entry->second});
}

Term Terms::input(unsigned slot, Term index) {
  return intern(
      {.op = Op::Input, .width = slots[slot].width, .a = index, .imm = slot});
}

Term Terms::free(uint64_t row, Term index, unsigned width) {
  return intern(
      {.op = Op::Unspecified, .width = width, .a = index, .imm = row});
}

APInt Terms::valueOf(Term constant) const {
  unsigned width = widthOf(constant);
  if (width > 64)
    return wideConstants[nodes[constant.index()].imm];
  return APInt(width, intOf(constant), /*isSigned=*/true);
}

bool Terms::isZero(Term term) const {
  if (!term.isNode())
    return term.smallValue() == 0;
  return isConstant(term) && widthOf(term) > 64 &&
         wideConstants[nodes[term.index()].imm].isZero();
}

bool Terms::isOnes(Term term) const {
  if (!term.isNode())
    return term.smallValue() == -1;
  return isConstant(term) && widthOf(term) > 64 &&
         wideConstants[nodes[term.index()].imm].isAllOnes();
}

core::Instruction Terms::instructionOf(const Node &node) const {
  return {.op = node.op,
          .format = node.format,
          .width = node.width,
          .operandWidth = widthOf(node.a),
          .b = node.b != never,
          .c = node.c != never,
          .imm = node.imm};
}

APInt Terms::compute(const Node &node, const APInt &a, const APInt &b,
                     const APInt &c) const {
  return core::evaluateBits(instructionOf(node), a, b, c);
}

std::vector<Term> Terms::cone(llvm::ArrayRef<Term> roots,
                              llvm::function_ref<bool(Term)> isLeaf) {
  visits.resize(nodes.size());
  ++visit;
  std::vector<Term> found;
  auto reach = [&](Term term) {
    if (term.isNode() && std::exchange(visits[term.index()], visit) != visit)
      found.push_back(term);
  };
  llvm::for_each(roots, reach);
  for (size_t next = 0; next < found.size(); ++next) {
    if (isLeaf && isLeaf(found[next]))
      continue;
    const Node &node = nodes[found[next].index()];
    for (Term operand : {node.a, node.b, node.c})
      reach(operand);
  }
  std::sort(found.begin(), found.end());
  return found;
}

} // namespace assay::smt
