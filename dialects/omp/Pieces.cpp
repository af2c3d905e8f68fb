// Parallel loops that reduce in each of the ways that OpenMP has a name for.

#include "dialects/omp/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Literals.h"
#include "generators/builder/ProgramBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

static Value combinePartialResults(ProgramBuilder &b, Value x, Value y) {
  bool isFloat = x.getType().isFloat();
  if (b.choices.chance(30))
    std::swap(x, y);
  if (b.choices.chance(55))
    return b.compute(
        b.choices.pickWord(isFloat ? "arith.addf arith.mulf arith.maximumf"
                                   : "arith.addi arith.muli arith.andi "
                                     "arith.ori arith.xori arith.maxsi"),
        {x, y}, x.getType());
  using Floats = arith::CmpFPredicate;
  Value test =
      isFloat
          ? b.create<arith::CmpFOp>(b.choices.pick({Floats::OLT, Floats::OGT,
                                                    Floats::OLE, Floats::OGE}),
                                    x, y)
          : b.vocabulary->compare(static_cast<Comparison>(b.choices.between(
                                      static_cast<int>(Comparison::Slt),
                                      static_cast<int>(Comparison::Uge))),
                                  x, y);
  if (b.choices.chance(40))
    std::swap(x, y);
  return b.vocabulary->select(test, x, y);
}

static void parallelReductions(ProgramBuilder &b) {
  constexpr int64_t size = 4;
  SmallVector<Value> buffers, initial, terms;
  for (int64_t count = b.choices.between(1, 2); count > 0; --count) {
    Type element = b.choices.chance(40)
                       ? drawFloatType(b.choices, b.context())
                       : drawElementType(b.choices, b.context());
    buffers.push_back(b.argument(MemRefType::get({size}, element)));
    initial.push_back(b.value(element));
  }
  Value start = b.index(b.choices.between(0, 1)),
        end = b.choices.chance(40) ? b.bounded(b.ops.getIndexType(), size + 1)
                                   : b.index(size),
        step = b.index(b.choices.pick({1, 1, 2}));
  auto loop = b.create<scf::ParallelOp>(start, end, step, initial);
  b.enter(loop.getBody());
  for (Value buffer : buffers)
    terms.push_back(b.create<memref::LoadOp>(buffer, loop.getInductionVars()));
  for (Region &combiner : b.create<scf::ReduceOp>(terms).getReductions()) {
    b.enter(&combiner.front());
    b.create<scf::ReduceReturnOp>(combinePartialResults(
        b, combiner.getArgument(0), combiner.getArgument(1)));
    b.leave();
  }
  b.leave();
  b.endEntry(loop.getResults());
}

void assay::addOpenMPPieces(GeneratorTable &table) {
  table.addKind("parallel-reductions", parallelReductions);
}
