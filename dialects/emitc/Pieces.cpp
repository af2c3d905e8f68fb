// Programs of the types and the ops that C has.

#include "dialects/emitc/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"
#include "generators/builder/ProgramBuilder.h"

using namespace assay;
using namespace mlir;

/// An array on the stack, with a store and a load.
static bool buildCArray(ProgramBuilder &b) {
  constexpr int64_t size = 2;
  Type element = b.pickType();
  Value array =
      b.compute("memref.alloca", {}, MemRefType::get({size}, element));
  for (int64_t index = 0; index < size; ++index)
    b.create("memref.store", {b.value(element), array, b.index(index)});
  return bool(b.define(b.compute(
      "memref.load", {array, b.bounded(b.ops.getIndexType(), size)}, element)));
}

/// A conversion to EmitC gives up on a program with any op that it lacks.
static void drawCProgram(ProgramBuilder &b) {
  for (int count = 0; count < 2; ++count)
    b.types.push_back(b.ops.getIntegerType(b.choices.pick({32, 8, 16, 64, 1})));
  if (b.choices.chance(30))
    b.types.push_back(b.ops.getIndexType());
  b.policy.allowsBranches = false;
  b.enableSome("c-operators");
}

void assay::addEmitCPieces(GeneratorTable &table) {
  table.addPieces(
      "c-operators",
      {{"ring", 14,
        UniformOps{"arith.addi arith.subi arith.muli arith.andi arith.ori "
                   "arith.xori",
                   holdsIntegersOrIndices}},
       {"division", 6,
        UniformOps{"arith.divsi arith.divui arith.remsi arith.remui",
                   holdsIntegersOrIndices, 2, pickDivisor}},
       {"shift", 6,
        UniformOps{"arith.shli arith.shrsi arith.shrui", holdsIntegersOrIndices,
                   2, pickShiftAmount}},
       {"float", 8,
        UniformOps{"arith.addf arith.subf arith.mulf arith.divf", holdsFloats}},
       {"select", 8, buildSelect},
       {"conversions", 8, buildConversions}});
  table.addKind("c-arithmetic", [](ProgramBuilder &b) {
    drawCProgram(b);
    if (b.choices.chance(25))
      b.types.push_back(b.ops.getF32Type());
    if (b.choices.chance(15))
      b.enableSome("arith", 30);
    b.fillEntry(1, 4);
  });
  table.addKind("c-statements", [](ProgramBuilder &b) {
    drawCProgram(b);
    b.policy.maxResults = 1;
    b.enableSome("scf.if scf.for scf.while scf.index-switch", 200);
    b.enable({"array", 6, buildCArray});
    b.fillEntry(2, 7);
  });
}
