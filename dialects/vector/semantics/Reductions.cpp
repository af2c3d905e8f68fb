// The vector ops that multiply and reduce. No description fixes the order of a
// reduction, so each runs in row-major order and allows reassociation.

#include "dialects/arith/semantics/Reduction.h"
#include "dialects/vector/Dialect.h"
#include "dialects/vector/semantics/Masks.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

using core::Op;

/// The most products that one vector.contract is unrolled into.
static constexpr int64_t maxContractionSize = 1 << 18;

namespace {
/// The arithmetic of a reduction or of a product, on lanes of one type.
class Combiner {
public:
  Combiner(Translator &t, vector::CombiningKind kind, Type type,
           arith::FastMathFlags flags = {})
      : t(t), part(t.elementPart(type)), kind(convert(kind)), flags(flags) {}

  Scalar operator()(Scalar soFar, Scalar value) const {
    return combine(t, kind, part.format, soFar, value, flags);
  }
  /// The same, but `soFar` if there is a mask and it is clear at `position`.
  Scalar operator()(Scalar soFar, Scalar value,
                    const std::optional<Lanes> &mask,
                    LanePosition position) const {
    Scalar result = (*this)(soFar, value);
    return mask ? t.select((*mask)[position], result, soFar) : result;
  }
  Scalar identity() const { return identityOf(t, kind, part); }
  Scalar multiply(Scalar a, Scalar b) const {
    return isFloat() ? floatOp(t, Op::FMul, part.format, {}, {a, b}) : a * b;
  }
  /// Converts the lanes of a narrower operand.
  Lanes promote(Value operand) const;
  bool isFloat() const { return part.format != core::Format::Integer; }

private:
  arith::AtomicRMWKind convert(vector::CombiningKind kind) const;

  Translator &t;
  Part part;
  arith::AtomicRMWKind kind;
  arith::FastMathFlags flags;
};
} // namespace

arith::AtomicRMWKind Combiner::convert(vector::CombiningKind kind) const {
  using From = vector::CombiningKind;
  using To = arith::AtomicRMWKind;
  switch (kind) {
  case From::ADD:
    return isFloat() ? To::addf : To::addi;
  case From::MUL:
    return isFloat() ? To::mulf : To::muli;
  case From::MINUI:
    return To::minu;
  case From::MINSI:
    return To::mins;
  case From::MINNUMF:
    return To::minnumf;
  case From::MAXUI:
    return To::maxu;
  case From::MAXSI:
    return To::maxs;
  case From::MAXNUMF:
    return To::maxnumf;
  case From::AND:
    return To::andi;
  case From::OR:
    return To::ori;
  case From::XOR:
    return To::xori;
  case From::MINIMUMF:
    return To::minimumf;
  case From::MAXIMUMF:
    return To::maximumf;
  }
  llvm_unreachable("an attribute holds a valid kind");
}

Lanes Combiner::promote(Value operand) const {
  Lanes lanes(t, operand);
  core::Format from = t.formatOf(operand.getType());
  if (isFloat() != (from != core::Format::Integer))
    t.unsupported("a contraction that mixes integers and floats");
  for (Scalar &lane : lanes.values)
    if (!isFloat())
      lane = t.sext(lane, part.width);
    else if (from != part.format)
      lane = convertFloat(t, {from}, part.format, lane);
  return lanes;
}

static void translateReduction(Translator &t, vector::ReductionOp op) {
  ReassociationScope anyOrder(t);
  Combiner combiner(t, op.getKind(), op.getType(), op.getFastmath());
  Lanes source(t, op.getVector());
  std::optional<Lanes> mask = enclosingMask(t, op);
  Scalar result = op.getAcc() ? t.scalar(op.getAcc()) : Scalar();
  if (mask && !result)
    result = combiner.identity();
  forEachLane(source.shape, [&](LanePosition position) {
    result = result ? combiner(result, source[position], mask, position)
                    : source[position];
  });
  // Nothing says what a reduction of nothing at all gives.
  if (mask && !op.getAcc() && t.module.isStrict()) {
    Scalar isAnyActive = t.boolean(false);
    for (Scalar isActive : mask->values)
      isAnyActive = isAnyActive | isActive;
    result = t.select(isAnyActive, result, t.unspecified(result.width));
  }
  t.bind(op, result);
}

static void translateMultiReduction(Translator &t,
                                    vector::MultiDimReductionOp op) {
  ReassociationScope anyOrder(t);
  Combiner combiner(t, op.getKind(), op.getType());
  Lanes source(t, op.getSource()), result(t, op.getAcc());
  std::optional<Lanes> mask = enclosingMask(t, op);
  forEachLane(source.shape, [&](LanePosition position) {
    SmallVector<int64_t> kept;
    for (auto [dim, index] : llvm::enumerate(position))
      if (!llvm::is_contained(op.getReductionDims(), int64_t(dim)))
        kept.push_back(index);
    result[kept] = combiner(result[kept], source[position], mask, position);
  });
  t.bind(op, result.values);
}

static void translateContraction(Translator &t, vector::ContractionOp op) {
  FreedomScope anyOrder(t, core::Reassociate | core::Contract);
  Combiner combiner(t, op.getKind(), op.getType());
  Lanes operands[] = {combiner.promote(op.getLhs()),
                      combiner.promote(op.getRhs()), Lanes(t, op.getAcc())};
  SmallVector<AffineMap, 4> maps = op.getIndexingMapsArray();
  SmallVector<int64_t> space(op.getIteratorTypes().size(), 0);
  int64_t work = 1;
  for (auto [map, operand] : llvm::zip(maps, operands))
    for (auto [result, size] : llvm::enumerate(operand.shape)) {
      int64_t &known = space[map.getDimPosition(result)];
      if (known != 0 && known != size)
        return t.unsupported("a vector.contract whose shapes do not agree");
      work *= known ? 1 : size;
      known = size;
    }
  if (work > maxContractionSize || llvm::is_contained(space, 0))
    return t.unsupported("a vector.contract of more than " +
                         Twine(maxContractionSize) +
                         " products, or with an unused iterator");
  std::optional<Lanes> mask = enclosingMask(t, op);
  forEachLane(space, [&](LanePosition point) {
    auto lane = [&](unsigned operand) -> Scalar & {
      return operands[operand][applyPermutationMap(maps[operand], point)];
    };
    lane(2) =
        combiner(lane(2), combiner.multiply(lane(0), lane(1)), mask, point);
  });
  t.bind(op, operands[2].values);
}

/// The descriptions promise one rounding, but the lowering to LLVM allows two.
static Scalar multiplyAdd(Translator &t, Type type, ArrayRef<Scalar> operands) {
  FreedomScope mayComeApart(t, core::Contract);
  return floatOp(t, Op::FFma, t.formatOf(type), {}, operands);
}

static void translateOuterProduct(Translator &t, vector::OuterProductOp op) {
  Combiner combiner(t, op.getKind(), op.getType());
  Lanes lhs(t, op.getLhs()), rhs(t, op.getRhs());
  std::optional<Lanes> acc, mask = enclosingMask(t, op);
  if (op.getAcc())
    acc.emplace(t, op.getAcc());
  bool isFused =
      acc && combiner.isFloat() && op.getKind() == vector::CombiningKind::ADD;
  bindLanes(t, op, [&](LanePosition position) {
    Scalar a = lhs[position.take_front()], b = rhs[position.drop_front()];
    Scalar soFar = acc ? (*acc)[position] : Scalar();
    Scalar result = isFused ? multiplyAdd(t, op.getType(), {a, b, soFar})
                    : acc   ? combiner(soFar, combiner.multiply(a, b))
                            : combiner.multiply(a, b);
    if (!mask)
      return result;
    return t.select((*mask)[position], result,
                    acc ? soFar : t.unspecified(a.width));
  });
}

/// Only an exclusive scan starts from the initial value.
static void translateScan(Translator &t, vector::ScanOp op) {
  ReassociationScope anyOrder(t);
  Combiner combiner(t, op.getKind(), op.getSourceType());
  Lanes source(t, op.getSource()), last(t, op.getInitialValue());
  uint64_t dim = op.getReductionDim();
  bindLanes(t, op.getDest(), [&](LanePosition position) {
    SmallVector<int64_t> row(position), from(position);
    row.erase(row.begin() + dim);
    from[dim] -= op.getInclusive() ? 0 : 1;
    if (position[dim] > 0)
      last[row] = combiner(last[row], source[from]);
    else if (op.getInclusive())
      last[row] = source[from];
    return last[row];
  });
  t.bind(op.getAccumulatedValue(), last.values);
}

void addVectorReductions(SemanticsTable &table) {
  addLaneOp(table, translateReduction);
  addLaneOp(table, translateMultiReduction);
  addLaneOp(table, translateContraction);
  addLaneOp(table, translateOuterProduct);
  addLaneOp(table, translateScan);
  table.elementwise("vector.fma", [](Translator &t, Operation *op,
                                     ArrayRef<Scalar> operands) {
    return Scalars{multiplyAdd(t, op->getResult(0).getType(), operands)};
  });
}

} // namespace assay
