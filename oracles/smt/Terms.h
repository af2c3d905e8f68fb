// Bit strings that depend on the input, as one hash-consed graph. Terms are
// simplified as they are made, so equal computations mostly are the same term.

#ifndef ASSAY_ORACLES_SMT_TERMS_H
#define ASSAY_ORACLES_SMT_TERMS_H

#include "oracles/ir/Input.h"
#include "oracles/ir/Instruction.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <vector>

namespace assay::smt {

using core::Format;
using core::Op;

/// A node of the graph, or a small constant, which is held in place so that
/// loop counters and addresses cost no memory. The default is the i1 false.
/// A node's id is greater than those of its operands.
struct Term {
  static constexpr unsigned valueBits = 25;
  static constexpr uint32_t nodeTag = 1U << 31;

  uint32_t id = 0;

  bool isNode() const { return id & nodeTag; }
  uint32_t index() const { return id & ~nodeTag; }
  /// Of a constant that is held in place.
  unsigned smallWidth() const { return (id >> valueBits) + 1; }
  int64_t smallValue() const { return llvm::SignExtend64<valueBits>(id); }

  auto operator<=>(const Term &) const = default;
};

constexpr Term never{}, always{(1U << Term::valueBits) - 1};

/// A pure core op on terms, or a leaf. Op::Move is a constant, Op::Input is
/// element `a` of the slot `imm`, and Op::Unspecified is element `a` of the
/// free row number `imm`. Operands that are not used are `never`.
struct Node {
  Op op = Op::Move;
  Format format = Format::Integer;
  uint32_t width = 0;
  Term a, b, c;
  uint64_t imm = 0;

  bool operator==(const Node &) const = default;
};

/// Whether the operands a and b may be swapped.
bool isCommutative(Op op);

class Ranges;

class Terms {
public:
  explicit Terms(llvm::ArrayRef<core::InputSlot> slots);
  ~Terms();

  const llvm::ArrayRef<core::InputSlot> slots;

  /// The number of nodes.
  size_t size() const { return nodes.size(); }
  /// A copy, since the graph moves as it grows. Any constant is an Op::Move.
  Node node(Term term) const {
    return term.isNode() ? nodes[term.index()]
                         : Node{.width = term.smallWidth()};
  }
  Op opOf(Term term) const {
    return term.isNode() ? nodes[term.index()].op : Op::Move;
  }
  unsigned widthOf(Term term) const {
    return term.isNode() ? nodes[term.index()].width : term.smallWidth();
  }
  Ranges &ranges() { return *rangeAnalysis; }

  // Leaves.
  Term constant(const llvm::APInt &value);
  /// `value`, truncated or sign-extended.
  Term constant(unsigned width, int64_t value) {
    if (width > 64)
      return constant(llvm::APInt(width, value, /*isSigned=*/true));
    value = llvm::SignExtend64(value, width);
    if (!llvm::isInt<Term::valueBits>(value))
      return intern({.width = width, .imm = static_cast<uint64_t>(value)});
    return {(width - 1) << Term::valueBits |
            (static_cast<uint32_t>(value) & always.id)};
  }
  Term i64(int64_t value) { return constant(64, value); }
  Term zero(unsigned width) { return constant(width, 0); }
  Term ones(unsigned width) { return constant(width, -1); }
  Term input(unsigned slot, Term index);
  /// The number of a row of free values that no other term mentions.
  uint64_t newRow() { return rows++; }
  uint64_t rowCount() const { return rows; }
  Term free(uint64_t row, Term index, unsigned width);
  Term fresh(unsigned width) { return free(newRow(), i64(0), width); }

  bool isConstant(Term term) const { return opOf(term) == Op::Move; }
  bool isZero(Term term) const;
  bool isOnes(Term term) const;
  llvm::APInt valueOf(Term constant) const;
  /// The signed value of a constant of at most 64 bits.
  int64_t intOf(Term constant) const {
    return constant.isNode() ? nodes[constant.index()].imm
                             : constant.smallValue();
  }
  /// Whether `term` is a constant, or chooses among a few.
  bool isChoiceOfConstants(Term term) const { return leavesOf(term) != 0; }

  /// Any node but a constant, simplified. Select, Extract and Concat aside,
  /// Op::ZExt, Op::Ne and others that have a plainer form never stay.
  Term make(const Node &node);
  /// An integer op whose operands have one width.
  Term apply(Op op, Term a, Term b = {}, Term c = {});
  Term add(Term a, Term b) { return apply(Op::Add, a, b); }
  Term eq(Term a, Term b) { return apply(Op::Eq, a, b); }
  Term ne(Term a, Term b) { return invert(eq(a, b)); }
  Term ult(Term a, Term b) { return apply(Op::ULt, a, b); }
  Term nonZero(Term a) { return ne(a, zero(widthOf(a))); }
  Term select(Term condition, Term ifTrue, Term ifFalse);
  Term extract(Term a, unsigned lowBit, unsigned width);
  Term concat(Term high, Term low);
  Term zext(Term a, unsigned width);
  Term sext(Term a, unsigned width);
  Term invert(Term a);
  /// Conjunction and disjunction of i1 terms.
  Term both(Term a, Term b);
  Term either(Term a, Term b) {
    if (a == never || b == never)
      return a == never ? b : a;
    return invert(both(invert(a), invert(b)));
  }
  Term isNaN(Term a, Format format);

  /// The node as it is, not simplified.
  Term intern(const Node &node);
  /// The core instruction that computes `node` from its operands.
  core::Instruction instructionOf(const Node &node) const;
  /// What `node` gives for these operands.
  llvm::APInt compute(const Node &node, const llvm::APInt &a,
                      const llvm::APInt &b, const llvm::APInt &c) const;

  /// The nodes that `roots` depend on, operands first. Those for which
  /// `isLeaf` holds are listed but not entered.
  std::vector<Term> cone(llvm::ArrayRef<Term> roots,
                         llvm::function_ref<bool(Term)> isLeaf = nullptr);

private:
  /// Rules that descend into operands stop at this depth.
  static constexpr unsigned maxDepth = 48;
  static constexpr unsigned maxLeaves = 24;

  unsigned leavesOf(Term term) const {
    return term.isNode() ? leaves[term.index()] : 1;
  }
  void growTable();
  /// `rule()`, computed once for `key`, or `key` itself beyond maxDepth.
  Term descend(const Node &key, llvm::function_ref<Term()> rule);

  // Simplify.cpp
  std::optional<Term> foldSmall(Op op, Term a, Term b);
  std::optional<Term> liftOverChoices(const Node &node);
  Term makeSum(const Node &node);
  Term makeProduct(const Node &node);
  Term makeDivision(const Node &node);
  Term makeEquality(const Node &node);
  Term makeOrdering(const Node &node);
  Term makeExtremum(const Node &node);
  Term makeOverflow(const Node &node);
  Term makeModular(const Node &node);

  // SimplifyFloat.cpp
  Term makeFloat(Node node);

  // Logic.cpp
  /// The operand of an inversion.
  std::optional<Term> inverted(Term a) const;
  bool areOpposite(Term a, Term b) const;

  // Slices.cpp
  Term makeBitwise(const Node &node);
  Term makeShift(const Node &node);
  Term extractWithin(const Node &from, const Node &key);
  /// One piece for two neighbours, neither of them a Concat.
  std::optional<Term> fuse(Term high, Term low);
  /// The width of a lower part at which a bitwise op on `a` falls apart.
  unsigned seamOf(Term a);

  std::vector<Node> nodes;
  /// For each node, the number of constants that it chooses among, or zero.
  std::vector<uint8_t> leaves;
  /// Open addressing; `never` is an empty place.
  std::vector<Term> table;
  std::vector<llvm::APInt> wideConstants;
  llvm::DenseMap<llvm::APInt, uint32_t> wideConstantIndices;
  llvm::DenseMap<uint32_t, Term> rewritten;
  std::vector<uint32_t> visits;
  uint32_t visit = 0;
  unsigned depth = 0;
  uint64_t rows = 0;
  std::unique_ptr<Ranges> rangeAnalysis;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_TERMS_H
