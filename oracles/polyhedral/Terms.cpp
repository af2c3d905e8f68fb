#include "oracles/polyhedral/Terms.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/polyhedral/Isl.h"

using namespace assay;
using namespace assay::poly;
using llvm::APInt;

void Node::Profile(llvm::FoldingSetNodeID &id) const {
  for (uint64_t field :
       {static_cast<uint64_t>(op.op), static_cast<uint64_t>(op.format),
        uint64_t{op.flags}, uint64_t{op.width}, op.imm, uint64_t{depth}})
    id.AddInteger(field);
  for (Term operand : operands)
    id.AddPointer(operand);
  value.Profile(id);
}

Term Terms::intern(Node node) {
  llvm::FoldingSetNodeID id;
  node.Profile(id);
  void *place = nullptr;
  if (Node *same = known.FindNodeOrInsertPos(id, place))
    return same;
  node.number = nodes.size();
  known.InsertNode(&nodes.emplace_back(std::move(node)), place);
  return &nodes.back();
}

Term Terms::constant(const APInt &value) {
  Node node;
  node.op.width = value.getBitWidth();
  node.value = value;
  return intern(std::move(node));
}

Term Terms::constant(int64_t value, unsigned width) {
  return constant(APInt(64, value).sextOrTrunc(width));
}

Term Terms::leaf(Op op, unsigned width, uint64_t imm, unsigned depth) {
  Node node;
  node.op = {.op = op, .width = width, .imm = imm};
  node.depth = depth;
  node.readsMemory = node.mayBePoison =
      op == Op::Load || op == Op::InputBlock || op == Op::Unspecified ||
      op == Op::PoisonIf || op == Op::StackMark;
  return intern(std::move(node));
}

Term Terms::withWidth(Term term, unsigned width) {
  if (term->is(Op::Select))
    return apply(Op::Select, term->a(), withWidth(term->b(), width),
                 withWidth(term->c(), width));
  return leaf(term->op.op, width, term->op.imm, term->depth);
}

Term Terms::withoutPoison(Term term) {
  if (!term || !term->mayBePoison || !term->a())
    return term;
  if (Term known = cleaned.lookup(term))
    return known;
  Term a = withoutPoison(term->a());
  Term clean = term->is(Op::PoisonIf)
                   ? a
                   : apply(term->op, a, withoutPoison(term->b()),
                           withoutPoison(term->c()));
  return cleaned[term] = clean;
}

/// Null if no rule applies. None drops an operand that may be poison.
Term Terms::simplify(const core::Instruction &op, Term a, Term b, Term c) {
  auto has = [](Term term, int64_t value) { return term->constant() == value; };
  switch (op.op) {
  case Op::Move:
    return a;
  case Op::Sub:
    return has(b, 0) ? a : nullptr;
  case Op::Add:
  case Op::Xor:
    return has(b, 0) ? a : has(a, 0) ? b : nullptr;
  case Op::Mul:
  case Op::And:
  case Op::Or:
    for (auto [x, y] : {std::pair(a, b), std::pair(b, a)}) {
      int64_t absorbing = op.op == Op::Or ? -1 : 0;
      if (has(x, op.op == Op::Mul ? 1 : ~absorbing))
        return y;
      bool isOpposite =
          op.op != Op::Mul && x->is(Op::Xor) && x->a() == y && has(x->b(), -1);
      if ((has(x, absorbing) || isOpposite) && !y->mayBePoison)
        return constant(absorbing, op.width);
    }
    return nullptr;
  case Op::Eq:
  case Op::Ne: {
    auto isBlock = [](Term term) {
      return term->is(Op::Alloc) || term->is(Op::Move);
    };
    bool isKnown = (a == b && !a->mayBePoison) || (isBlock(a) && isBlock(b));
    return isKnown ? constant((a == b) == (op.op == Op::Eq), 1) : nullptr;
  }
  case Op::Select:
    return a->is(Op::Move)             ? (has(a, 0) ? c : b)
           : b == c && !a->mayBePoison ? b
                                       : nullptr;
  case Op::PoisonIf:
    return has(b, 0) ? a : nullptr;
  case Op::Extract:
    return op.imm == 0 && (a->is(Op::ZExt) || a->is(Op::SExt)) &&
                   a->a()->op.width == op.width
               ? a->a()
               : nullptr;
  default:
    return nullptr;
  }
}

Term Terms::apply(const core::Instruction &op, Term a, Term b, Term c) {
  if (Term simpler = simplify(op, a, b, c))
    return simpler;
  Node node;
  node.op = {.op = op.op,
             .format = op.format,
             .flags = op.flags,
             .width = op.width,
             .operandWidth = a->op.width,
             .a = 1,
             .b = b != nullptr,
             .c = c != nullptr,
             .imm = op.imm};
  node.operands = {a, b, c};
  node.mayBePoison = op.op == Op::PoisonIf || core::isFloatOp(op.op);
  bool folds = core::isPure(op.op) && !node.mayBePoison && op.op != Op::Mix;
  for (Term operand : node.operands) {
    if (!operand)
      continue;
    folds &= operand->is(Op::Move);
    node.depth = std::max(node.depth, operand->depth);
    node.readsMemory |= operand->readsMemory;
    node.mayBePoison |= operand->mayBePoison;
  }
  if (folds)
    return constant(core::evaluateBits(node.op, a->value, (b ? b : a)->value,
                                       (c ? c : a)->value));
  return intern(std::move(node));
}

Term Terms::apply(Op op, Term a, Term b, Term c) {
  return apply(
      {.op = op, .width = core::isTest(op) ? 1 : (c ? c : a)->op.width}, a, b,
      c);
}

Term Terms::termOf(const Product &product, unsigned width) {
  Term term = constant(product.coefficient, width);
  for (Term factor : product.factors)
    term = apply(Op::Mul, term, factor);
  return term;
}

Term Terms::termOf(llvm::ArrayRef<Product> sum, unsigned width) {
  Term term = constant(0, width);
  for (const Product &product : sum)
    term = apply(Op::Add, term, termOf(product, width));
  return term;
}

static Product operator*(Product left, const Product &right) {
  constexpr size_t maxFactors = 16;
  if (left.factors.size() > maxFactors)
    throw Unproved{"a product of too many factors"};
  left.coefficient = static_cast<int64_t>(
      static_cast<uint64_t>(left.coefficient) * right.coefficient);
  left.factors.append(right.factors);
  return left;
}

Product poly::productOf(Term term) {
  if (std::optional<int64_t> value = term->constant())
    return {*value};
  if (term->is(Op::SizeOf))
    return productOf(term->a());
  return term->is(Op::Mul) ? productOf(term->a()) * productOf(term->b())
                           : Product{1, {term}};
}

static std::vector<Product> multiplyOut(Term term, unsigned &budget) {
  if (budget-- == 0)
    throw Unproved{"a sum of too many terms"};
  if (!term->is(Op::Add) && !term->is(Op::Sub) && !term->is(Op::Mul))
    return {term->constant() ? Product{*term->constant()} : Product{1, {term}}};
  std::vector<Product> left = multiplyOut(term->a(), budget),
                       right = multiplyOut(term->b(), budget), all;
  if (!term->is(Op::Mul))
    all = std::exchange(left, {Product{term->is(Op::Sub) ? -1 : 1}});
  for (const Product &x : left)
    for (const Product &y : right)
      all.push_back(x * y);
  budget -= std::min<size_t>(budget, all.size());
  return all;
}

std::vector<Product> poly::polynomialOf(Term term) {
  unsigned budget = 20000;
  std::map<llvm::SmallVector<unsigned, 3>, Product> sums;
  for (const Product &product : multiplyOut(term, budget)) {
    llvm::SmallVector<unsigned, 3> key(
        llvm::map_range(product.factors, std::mem_fn(&Node::number)));
    llvm::sort(key);
    int64_t &sum = sums.try_emplace(key, Product{0, product.factors})
                       .first->second.coefficient;
    sum = llvm::SignExtend64(static_cast<uint64_t>(sum) + product.coefficient,
                             std::min(term->op.width, 64U));
  }
  std::vector<Product> all;
  for (const auto &[key, product] : sums)
    if (product.coefficient != 0)
      all.push_back(product);
  return all;
}
