// Every rewrite of the term simplifier keeps the value that the evaluator
// gives. A rule matches shared operands and particular constants, so terms are
// built from the parts and the siblings of earlier ones.

#include "oracles/ir/Evaluate.h"
#include "oracles/ir/Random.h"
#include "oracles/smt/Ranges.h"
#include "oracles/smt/Regroup.h"

#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

#include <cmath>
#include <map>

namespace assay::smt::test {

using llvm::APFloat;
using llvm::APInt;

namespace {
/// Builds random terms, and checks each on a few inputs as it is made.
class TermGarden {
public:
  static constexpr unsigned numInputs = 8;
  using Values = std::array<APInt, numInputs>;

  TermGarden(uint64_t seed, std::vector<core::InputSlot> givenSlots,
             llvm::ArrayRef<core::Filling> fillings)
      : slots(std::move(givenSlots)), terms(slots), state(seed) {
    for (unsigned index = 0; index < numInputs; ++index)
      inputs[index] = {{}, fillings[index % fillings.size()], next()};
    for (unsigned slot = 0; slot < slots.size(); ++slot)
      for (int64_t index = 0; index < 2; ++index)
        pools[slots[slot].width].push_back(terms.input(slot, terms.i64(index)));
  }

  uint64_t next() { return core::nextRandom(state); }
  unsigned below(uint64_t count) { return next() % count; }
  template <typename T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// From the nodes as they are, without any rule.
  Values valuesOf(Term term) {
    while (term.isNode() && values.size() <= term.index()) {
      Term own{Term::nodeTag | static_cast<uint32_t>(values.size())};
      values.push_back(terms.isConstant(own) ? splat(own)
                                             : evaluate(terms.node(own)));
    }
    return term.isNode() ? values[term.index()] : splat(term);
  }

  /// `Terms::make`, checked. Floats may become another NaN.
  Term make(const Node &node) {
    Values expected = evaluate(node);
    Term term = below(2) ? terms.make(node) : makeByShortcut(node);
    bool givesFloat = core::isFloatOp(node.op) && node.op != Op::FCompare;
    expectValues(term, expected,
                 givesFloat ? core::resultFormatOf(terms.instructionOf(node))
                            : Format::Integer);
    EXPECT_FALSE(testing::Test::HasFailure())
        << "op " << unsigned(node.op) << " of ops "
        << unsigned(terms.opOf(node.a)) << " and "
        << unsigned(terms.opOf(node.b)) << ", width " << node.width;
    if (!terms.isConstant(term))
      pools[node.width].push_back(term);
    return term;
  }

  void expectValues(Term term, const Values &expected, Format format,
                    bool ignoresSignOfZero = false) {
    ASSERT_EQ(terms.widthOf(term), expected[0].getBitWidth());
    for (auto [actual, wanted] : llvm::zip(valuesOf(term), expected)) {
      if (actual == wanted)
        continue;
      ASSERT_NE(format, Format::Integer)
          << llvm::toString(actual, 16, false) << " for "
          << llvm::toString(wanted, 16, false);
      APFloat x(core::semanticsOf(format), actual);
      APFloat y(core::semanticsOf(format), wanted);
      ASSERT_TRUE((x.isNaN() && y.isNaN()) ||
                  (ignoresSignOfZero && x.isZero() && y.isZero()));
    }
  }

  /// One of the last few terms of this width, or any.
  Term recent(unsigned width) {
    std::vector<Term> &pool = pools[width];
    if (pool.empty()) {
      Term wide = recent(slots.back().width);
      unsigned from = terms.widthOf(wide);
      return from < width ? make({oneOf({Op::ZExt, Op::SExt}), {}, width, wide})
                          : make({Op::Extract,
                                  {},
                                  width,
                                  wide,
                                  {},
                                  {},
                                  below(from - width + 1)});
    }
    size_t reach = below(3) ? std::min<size_t>(pool.size(), 3) : pool.size();
    return pool[pool.size() - 1 - below(reach)];
  }

  /// `term` or something that it is made of, of the same width.
  Term partOf(Term term) {
    Node node = terms.node(term);
    Term part = oneOf({node.a, node.b, node.c});
    if (node.op == Op::Input || terms.isConstant(term) ||
        terms.widthOf(part) != node.width)
      return term;
    return below(2) ? part : partOf(part);
  }

  std::vector<core::InputSlot> slots;
  Terms terms;

private:
  /// Through the function that the executor would call.
  Term makeByShortcut(const Node &node) {
    if (node.op == Op::And && node.width == 1)
      return terms.both(node.a, node.b);
    if (node.op == Op::Xor && terms.isOnes(node.b))
      return terms.invert(node.a);
    if (node.op == Op::FCompare && node.a == node.b &&
        node.imm == core::Unordered)
      return terms.isNaN(node.a, node.format);
    return node.op >= Op::Add && node.op <= Op::UMulOverflows
               ? terms.apply(node.op, node.a, node.b)
               : terms.make(node);
  }
  Values splat(Term constant) {
    Values all;
    all.fill(terms.valueOf(constant));
    return all;
  }
  Values evaluate(const Node &node) {
    Values a = valuesOf(node.a), b = valuesOf(node.b), c = valuesOf(node.c);
    for (unsigned index = 0; index < numInputs; ++index)
      a[index] = node.op == Op::Input
                     ? inputs[index].element(slots[node.imm], node.imm,
                                             a[index].getZExtValue())
                     : terms.compute(node, a[index], b[index], c[index]);
    return a;
  }

  uint64_t state;
  std::array<core::Input, numInputs> inputs;
  std::vector<Values> values;
  std::map<unsigned, std::vector<Term>> pools;
};

class IntegerGarden : public TermGarden {
public:
  IntegerGarden(uint64_t seed, unsigned width)
      : TermGarden(seed, slotsOfWidth(width, seed % 7 ? 5 : 1),
                   {core::Filling::Random, core::Filling::Boundary,
                    core::Filling::Small, core::Filling::Random}),
        usualWidth(width) {}

  Term grow() {
    Term a = recent(oneOf({1U, usualWidth, usualWidth, lastWidth}));
    if (below(12) == 0)
      a = constant(terms.widthOf(a));
    Term term = below(3) ? combine(a) : moveBits(a);
    lastWidth = std::min(terms.widthOf(term), 2 * usualWidth);
    return term;
  }

private:
  static std::vector<core::InputSlot> slotsOfWidth(unsigned width,
                                                   unsigned limit) {
    using Slot = core::InputSlot;
    return {{Slot::Elements, 1},
            {Slot::Elements, 1},
            {Slot::Elements, width, Format::Integer, APInt(width, limit)},
            {Slot::Elements, width}};
  }

  Term constant(unsigned width) {
    APInt bit = APInt::getOneBitSet(width, below(width));
    APInt small = APInt(64, int64_t(below(9)) - 2).sextOrTrunc(width);
    return terms.constant(
        oneOf({small, small, small, bit, bit - 1, -bit, APInt::getZero(width),
               APInt::getAllOnes(width), core::randomBits(width, next())}));
  }
  Term inverse(Term a) {
    unsigned width = terms.widthOf(a);
    return make({Op::Xor, {}, width, a, terms.ones(width)});
  }
  Term choice(Term condition, Term a, Term b) {
    return make({Op::Select, {}, terms.widthOf(a), condition, a, b});
  }
  Term slice(Term a, unsigned low, unsigned width) {
    return make({Op::Extract, {}, width, a, {}, {}, low});
  }
  Term join(Term high, Term low) {
    return make(
        {Op::Concat, {}, terms.widthOf(high) + terms.widthOf(low), high, low});
  }

  /// The op of `term`, with one operand changed.
  Term siblingOf(Term term) {
    Node node = terms.node(term);
    bool isBinary = node.op >= Op::Add && node.op <= Op::UMax;
    if (!isBinary && node.op != Op::Select && node.op != Op::Concat)
      return term;
    if (node.op == Op::Xor && terms.isOnes(node.b))
      return inverse(siblingOf(node.a));
    Term &operand = below(2) ? node.b : node.op == Op::Select ? node.c : node.a;
    unsigned width = terms.widthOf(operand);
    operand = below(2)   ? inverse(operand)
              : below(2) ? constant(width)
                         : recent(width);
    return make(node);
  }

  /// Another operand to go with `a`.
  Term partnerOf(Term a) {
    unsigned width = terms.widthOf(a);
    switch (below(width == 1 ? 7 : 10)) {
    case 0:
      return partOf(a);
    case 1:
      return inverse(partOf(a));
    case 2:
    case 3:
      return siblingOf(a);
    case 4:
    case 5:
      return recent(width);
    case 7:
      return choice(recent(1), constant(width), constant(width));
    default:
      return constant(width);
    }
  }

  Term combine(Term a) {
    unsigned width = terms.widthOf(a);
    Term b = partnerOf(a);
    if (below(4) == 0)
      std::swap(a, b);
    if (below(6) == 0) {
      Node inner = terms.node(a);
      Term condition = inner.op == Op::Select && below(2) ? inner.a : recent(1);
      return choice(below(4) ? condition : partnerOf(condition), a, b);
    }
    if (below(24) == 0 && width >= 4) {
      Term modulus = terms.constant(width, 7);
      auto reduced = [&](Term x) {
        return make({Op::URem, {}, width, x, modulus});
      };
      return make({oneOf({Op::AddMod, Op::MulMod}),
                   {},
                   width,
                   reduced(a),
                   reduced(b),
                   modulus});
    }
    auto op =
        static_cast<Op>(unsigned(Op::Add) + below(unsigned(Op::TrailingZeros) -
                                                  unsigned(Op::Add) + 1));
    if (below(2))
      op = width == 1 ? oneOf({Op::And, Op::And, Op::Or, Op::Xor})
                      : oneOf({Op::Add, Op::Add, Op::Sub, Op::Mul, Op::And,
                               Op::Xor, Op::Eq});
    return make({op,
                 {},
                 core::isTest(op) ? 1 : width,
                 a,
                 op >= Op::PopCount ? never : b});
  }

  Term moveBits(Term a) {
    unsigned width = terms.widthOf(a), cut = 1 + below(width);
    if (Node node = terms.node(a); node.op == Op::SExt && below(2))
      cut = terms.widthOf(node.a);
    switch (below(6)) {
    case 0:
      return slice(a, below(2) ? 0 : below(width - cut + 1), cut);
    case 1:
      return make({oneOf({Op::ZExt, Op::SExt}), {}, width, slice(a, 0, cut)});
    case 2:
      return make({oneOf({Op::ZExt, Op::SExt}),
                   {},
                   width < usualWidth ? usualWidth : width + 3,
                   a});
    case 3:
      return join(a, partnerOf(a));
    default:
      if (cut == width)
        return a;
      return join(slice(below(3) ? a : partnerOf(a), cut, width - cut),
                  slice(a, 0, cut));
    }
  }

  unsigned usualWidth, lastWidth = 1;
};

class FloatGarden : public TermGarden {
public:
  FloatGarden(uint64_t seed, const llvm::fltSemantics &semantics,
              llvm::ArrayRef<core::Filling> fillings)
      : TermGarden(
            seed,
            {{core::InputSlot::Elements, APFloat::getSizeInBits(semantics),
              core::formatOf(semantics)}},
            fillings),
        format(slots[0].format), width(slots[0].width) {}

  Term constant(double value) {
    APFloat number(value);
    bool losesInfo = false;
    number.convert(core::semanticsOf(format), APFloat::rmNearestTiesToEven,
                   &losesInfo);
    return terms.constant(number.bitcastToAPInt());
  }
  Term apply(Op op, Term a, Term b = {}, Term c = {}) {
    return make({op, format, width, a, b, c});
  }

  void grow() {
    auto operand = [&] {
      if (below(3) == 0)
        return constant(oneOf<double>({0.0, -0.0, 1, -1, 2, 0.25, 3, 0x1p127,
                                       0x1p-126, INFINITY, -INFINITY, NAN}));
      return below(3) ? recent(width) : apply(Op::FNeg, recent(width));
    };
    Term a = operand(), b = operand();
    Op op = oneOf({Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::FRem, Op::FFma,
                   Op::FMinimum, Op::FMaximum, Op::FMinNum, Op::FMaxNum,
                   Op::FCompare, Op::FConvert});
    if (op == Op::FCompare) {
      make({op, format, 1, a, b, {}, below(16)});
      make({op, format, 1, a, a, {}, core::Unordered});
    } else if (op == Op::FConvert) {
      const llvm::fltSemantics &other =
          *oneOf({&APFloat::IEEEquad(), &APFloat::Float8E5M2()});
      auto mode = static_cast<llvm::RoundingMode>(below(5));
      Term there = make({op,
                         format,
                         APFloat::getSizeInBits(other),
                         a,
                         {},
                         {},
                         core::Conversion{core::formatOf(other), mode}.imm()});
      make({op,
            core::formatOf(other),
            width,
            there,
            {},
            {},
            core::Conversion{format}.imm()});
    } else {
      apply(op, a, b, op == Op::FFma ? operand() : never);
    }
  }

  Format format;
  unsigned width;
};
} // namespace

static void expectWithinRanges(TermGarden &garden, Term term) {
  Ranges &ranges = garden.terms.ranges();
  unsigned width = garden.terms.widthOf(term);
  int64_t low = garden.oneOf<int64_t>({INT64_MIN, -3, 0});
  int64_t high = garden.oneOf<int64_t>({INT64_MAX, 40, 1000});
  std::optional<std::vector<int64_t>> listed;
  if (width <= 64)
    listed = ranges.valuesOf(term, low, high, garden.oneOf({4, 64}));
  // Splitting into cases asks for the ranges of truth values too.
  Node node = garden.terms.node(term);
  llvm::ConstantRange ofOp =
      node.op == Op::Eq ? rangeOfOp(node, ranges.of(node.a), ranges.of(node.b),
                                    ranges.of(node.c))
                        : ranges.of(term);
  uint64_t factor = uint64_t(1) << garden.below(std::min(width, 4U));
  for (const APInt &value : garden.valuesOf(term)) {
    ASSERT_TRUE(ranges.of(term).contains(value) && ofOp.contains(value));
    if (ranges.isMultipleOf(term, factor))
      ASSERT_EQ(value.getRawData()[0] % factor, 0U);
    if (listed && value.sge(low) && value.sle(high))
      ASSERT_TRUE(llvm::is_contained(*listed, value.getSExtValue()));
  }
}

TEST(Rewrites, KeepIntegersAndTheirRanges) {
  unsigned regrouped = 0;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    static constexpr unsigned widths[] = {4, 8, 8, 32, 64, 72};
    IntegerGarden garden(seed, widths[seed % std::size(widths)]);
    auto isLoose = [](Term) { return false; };
    // Some run out of their budget.
    Regrouper regroup(garden.terms, isLoose, seed % 5 ? 1 << 20 : 40);
    for (unsigned step = 0; step < 40; ++step) {
      Term term = garden.grow();
      expectWithinRanges(garden, term);
      Term other = regroup(term);
      regrouped += other != term;
      garden.expectValues(other, garden.valuesOf(term), Format::Integer);
      ASSERT_FALSE(HasFailure()) << "step " << step;
    }
  }
  EXPECT_GT(regrouped, 500U);
}

TEST(Rewrites, KeepFloatsButForWhichNaN) {
  for (uint64_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const llvm::fltSemantics *formats[] = {
        &APFloat::IEEEsingle(), &APFloat::IEEEhalf(), &APFloat::IEEEdouble(),
        &APFloat::BFloat(), &APFloat::x87DoubleExtended()};
    FloatGarden garden(seed, *formats[seed % std::size(formats)],
                       {core::Filling::Boundary, core::Filling::Boundary,
                        core::Filling::Random});
    for (unsigned step = 0; step < 12; ++step) {
      garden.grow();
      ASSERT_FALSE(HasFailure()) << "step " << step;
    }
  }
}

TEST(Rewrites, RegroupFloatsToTheSameValueWhereNothingRounds) {
  unsigned changed = 0;
  for (uint64_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    FloatGarden garden(
        seed, seed % 7 ? APFloat::IEEEdouble() : APFloat::x87DoubleExtended(),
        core::Filling::Small);
    auto isLoose = [&](Term term) { return (term.id + seed) % 5 != 0; };
    Regrouper regroup(garden.terms, isLoose, 1 << 20);
    regroup.dropsNeutralFloats = seed % 2;
    // With three products, no value needs more than 53 bits.
    for (unsigned step = 0, products = 0; step < 6; ++step) {
      Op op = garden.oneOf(
          {Op::FAdd, Op::FAdd, Op::FMul, Op::FMul, Op::FMinimum, Op::FMaximum});
      if (op == Op::FMul && ++products > 3)
        continue;
      Term b = garden.below(2)
                   ? garden.recent(garden.width)
                   : garden.constant(garden.oneOf<double>(
                         {0.0, 1.0, -1.0, 2.0, 0.5, INFINITY, -INFINITY}));
      Term term = garden.apply(op, garden.recent(garden.width), b);
      garden.expectValues(regroup(term), garden.valuesOf(term), garden.format,
                          /*ignoresSignOfZero=*/true);
      ASSERT_FALSE(HasFailure()) << "step " << step;
    }
    changed += regroup.changedFloats;
  }
  EXPECT_GT(changed, 300U);
}

} // namespace assay::smt::test
