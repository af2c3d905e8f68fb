// The values of a lifted program: expressions over inputs, loop indices and
// reads of memory. Both programs share one table, in which equal terms are one.

#ifndef ASSAY_ORACLES_POLYHEDRAL_TERMS_H
#define ASSAY_ORACLES_POLYHEDRAL_TERMS_H

#include "oracles/ir/Instruction.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FoldingSet.h"

#include <deque>
#include <map>

namespace assay::poly {

using core::Op;

struct Node;
using Term = const Node *;

/// A pure op, or one of these:
/// - Move: the constant `value`.
/// - Input: element `a` of the slot `imm`.
/// - InputBlock: the element that its write stands for, of the array `imm`.
/// - Loop: the index of the loop `imm`. Load: the value of the read `imm`.
/// - Alloc: the block of the array `imm`. SizeOf: `a`, the bytes of a block.
/// - Unspecified; and PoisonIf without operands, which is poison.
/// What a copy moves has a width of zero.
struct Node : llvm::FoldingSetNode {
  core::Instruction op;
  std::array<Term, 3> operands{};
  llvm::APInt value;
  unsigned number = 0;
  /// Its indices belong to this many outer loops.
  unsigned depth = 0;
  bool readsMemory = false, mayBePoison = false;

  bool is(Op kind) const { return op.op == kind; }
  /// Whether it has one value in both programs, wherever it stands.
  bool isClosed() const { return depth == 0 && !readsMemory; }
  /// The signed value of a constant of up to 64 bits.
  std::optional<int64_t> constant() const {
    return is(Op::Move) && op.width <= 64 ? std::optional(value.getSExtValue())
                                          : std::nullopt;
  }
  Term a() const { return operands[0]; }
  Term b() const { return operands[1]; }
  Term c() const { return operands[2]; }

  // NOLINTNEXTLINE(readability-identifier-naming): FoldingSet asks for it
  void Profile(llvm::FoldingSetNodeID &id) const;
};

/// A coefficient times some factors, modulo 2^64.
struct Product {
  int64_t coefficient = 1;
  llvm::SmallVector<Term, 3> factors;
};

/// `term` as a product. Sums in it stay whole.
Product productOf(Term term);
/// `term` as a sum of products, none of whose factors is a sum or a product.
/// Equal sums give the same list.
std::vector<Product> polynomialOf(Term term);

class Terms {
public:
  Term constant(const llvm::APInt &value);
  Term constant(int64_t value, unsigned width = 64);
  /// A node without operands.
  Term leaf(Op op, unsigned width, uint64_t imm, unsigned depth = 0);
  /// Folds what is plain.
  Term apply(const core::Instruction &op, Term a, Term b = {}, Term c = {});
  /// The same for an integer op.
  Term apply(Op op, Term a, Term b = {}, Term c = {});
  /// What a read of `width` bits finds in the copied `term`.
  Term withWidth(Term term, unsigned width);
  /// An affine `term`, where it is not poison.
  Term withoutPoison(Term term);
  Term negation(Term truth) { return apply(Op::Xor, truth, constant(1, 1)); }
  Term termOf(const Product &product, unsigned width = 64);
  Term termOf(llvm::ArrayRef<Product> sum, unsigned width);

private:
  Term intern(Node node);
  Term simplify(const core::Instruction &op, Term a, Term b, Term c);

  llvm::FoldingSet<Node> known;
  std::deque<Node> nodes;
  llvm::DenseMap<Term, Term> cleaned;
};

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_TERMS_H
