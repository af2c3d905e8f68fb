#include "fuzz-targets/targets/Programs.h"

#include "dialects/affine/pieces/NestProgram.h"
#include "dialects/linalg/pieces/Producers.h"
#include "generators/builder/Literals.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

static void buildWholeChain(ProgramBuilder &b,
                            function_ref<void(TensorTraits &)> adjust,
                            ArrayRef<TensorProducer> roots = tilableProducers(),
                            bool onlyRoots = false) {
  TensorTraits traits = TensorTraits::draw(b.choices);
  traits.onBuffers = false;
  traits.numProducers = b.choices.between(0, 3);
  adjust(traits);
  TensorProgram program(b, traits);
  if (onlyRoots)
    program.earlierProducers.assign(roots.begin(), roots.end());
  program.buildChain(roots);
  program.finish();
}

/// A few kinds of op alone, so that each pair of them meets often.
static void buildChainOf(ProgramBuilder &b, ArrayRef<StringRef> names) {
  b.policy.constantPercent = b.choices.pick({0, 60});
  buildWholeChain(
      b,
      [&](TensorTraits &traits) {
        traits.numProducers = b.choices.between(2, 4);
        traits.unitExtents = b.choices.chance(25);
      },
      producersNamed(names), /*onlyRoots=*/true);
}

void programs::tensorChain(ProgramBuilder &b) {
  if (!b.choices.chance(35))
    return buildWholeChain(b, [](TensorTraits &) {});
  SmallVector<StringRef> names(b.choices.between(1, 3));
  for (StringRef &name : names)
    name = b.choices.pick(tilableProducers()).name;
  buildChainOf(b, names);
}

void programs::relayoutChain(ProgramBuilder &b) {
  buildChainOf(
      b, {"pack", "unpack", b.choices.pick({"transpose", "pad", "fill"})});
}

void programs::contractionSums(ProgramBuilder &b) {
  buildChainOf(b, {"named-pointwise", "matmul"});
}

void programs::bufferChain(ProgramBuilder &b) {
  buildWholeChain(
      b, [](TensorTraits &traits) { traits.onBuffers = true; },
      structuredProducers());
}

void programs::viewChain(ProgramBuilder &b) {
  buildWholeChain(b, [](TensorTraits &traits) { traits.views = true; });
}

void programs::unitChain(ProgramBuilder &b) {
  buildWholeChain(b, [&](TensorTraits &traits) {
    traits.unitExtents = true;
    traits.onBuffers = b.choices.chance(15);
  });
}

void programs::chainEndingIn(ProgramBuilder &b, StringRef producer) {
  buildWholeChain(
      b,
      [&](TensorTraits &traits) {
        traits.numProducers = 0;
        traits.unitExtents = b.choices.chance(30);
      },
      producersNamed(producer));
}

static void buildNestsOf(ProgramBuilder &b, LoopKind kind, unsigned count) {
  // Most odd loops are not fused, so several nests get fewer of them.
  NestTraits traits = NestTraits::draw(b.choices, count > 1 ? 35 : 100);
  if (count > 1) {
    traits.stages = b.choices.chance(80);
    traits.temporaries |= b.choices.chance(40);
    traits.privateCopies =
        b.choices.chance(kind == LoopKind::Parallel ? 75 : 10);
  }
  traits.pieces = b.choices.chance(15);
  if (traits.pieces)
    b.enableSome(arithPieces());
  NestProgram(b, traits).buildNests(kind, count);
  b.endFunction("f");
}

void programs::affineNest(ProgramBuilder &b) {
  buildNestsOf(b, LoopKind::AffineFor, 1);
}

void programs::affineNests(ProgramBuilder &b) {
  buildNestsOf(b, LoopKind::AffineFor, b.choices.pick({2, 2, 3}));
}

void programs::affineParallelNests(ProgramBuilder &b) {
  buildNestsOf(b, LoopKind::AffineParallel, b.choices.between(1, 2));
}

void programs::forNests(ProgramBuilder &b) {
  buildNestsOf(b, LoopKind::For, b.choices.between(1, 2));
}

void programs::parallelNests(ProgramBuilder &b) {
  buildNestsOf(b, LoopKind::Parallel, b.choices.pick({2, 2, 1, 3, 2, 2}));
}

void programs::forallNests(ProgramBuilder &b) {
  buildNestsOf(b, LoopKind::Forall, 1);
}

/// A loop whose counter is only scaled and shifted by invariant values.
static bool buildScaledLoop(ProgramBuilder &b) {
  Type type = b.choices.chance(50) ? b.ops.getIndexType() : b.pickIntegerType();
  if (integerWidth(type) < 8)
    return false;
  SmallVector<Value> factors(b.choices.between(1, 2));
  for (Value &factor : factors)
    factor = b.choices.chance(50) ? b.value(type)
                                  : b.integer(type, b.choices.between(-2, 5));
  Value lower = b.integer(type, b.choices.between(-2, 2));
  Value upper = b.bounded(type, 8);
  Value step = b.integer(type, b.choices.between(1, 3));
  auto loop = b.create<scf::ForOp>(lower, upper, step, b.value(type));
  b.enter(loop.getBody());
  Value term = loop.getInductionVar();
  for (Value factor : factors)
    term = b.binary(b.choices.pick({IntegerOp::Add, IntegerOp::Mul}), term,
                    factor);
  b.create<scf::YieldOp>(b.mix(loop.getRegionIterArg(0), term));
  b.leave();
  b.define(loop.getResult(0));
  return true;
}

/// An invariant op that is defined only where the loop around it runs.
static bool buildGuardingLoop(ProgramBuilder &b) {
  Type type = b.choices.chance(50) ? b.ops.getIndexType() : b.pickIntegerType();
  if (integerWidth(type) < 8)
    return false;
  Value trips = b.bounded(type, 4), dividend = b.value(type);
  // Without a trip, it is zero or minus one.
  Value divisor =
      b.choices.chance(70)
          ? trips
          : b.binary(IntegerOp::Sub, b.binary(IntegerOp::Mul, trips, 2), 1);
  Value lower = b.integer(type, 0), step = b.integer(type, 1);
  auto loop = b.create<scf::ForOp>(lower, trips, step, b.value(type));
  b.enter(loop.getBody());
  StringRef name =
      type.isIndex() && b.choices.chance(50)
          ? b.choices.pick({"index.divs", "index.divu", "index.rems",
                            "index.remu", "index.ceildivs", "index.ceildivu",
                            "index.floordivs"})
          : b.choices.pick({"arith.divsi", "arith.divui", "arith.remsi",
                            "arith.remui", "arith.ceildivsi", "arith.ceildivui",
                            "arith.floordivsi"});
  Value term = b.compute(name, {dividend, divisor}, type);
  b.create<scf::YieldOp>(b.mix(loop.getRegionIterArg(0), term));
  b.leave();
  b.define(loop.getResult(0));
  return true;
}

void programs::scalarLoops(ProgramBuilder &b) {
  b.enable({"guarding-loop", 8, buildGuardingLoop});
  b.enable({"scaled-loop", 15, buildScaledLoop});
  b.drawTypes();
  b.types.push_back(b.ops.getIndexType());
  b.enableSome(arithPieces());
  for (const Piece &piece : scfPieces())
    b.enable({piece.name, piece.name == "scf-for" ? 40 : piece.weight / 2,
              piece.build});
  b.beginFunction();
  b.fill(b.choices.between(4, 12));
  b.endFunction("f");
}
