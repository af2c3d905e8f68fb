// The `linalg` ops that write the whole of a container.

#include "dialects/arith/pieces/Arithmetic.h"
#include "dialects/linalg/Dialect.h"
#include "dialects/memref/pieces/Containers.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace assay;
using namespace mlir;

static Value overwriteByCopy(Containers &c, const Container &to) {
  return c.written(c.b.create<linalg::CopyOp>(c.like(to).value, to.value), to)
      .value;
}

static Value overwriteByFill(Containers &c, const Container &to) {
  return c
      .written(c.b.create<linalg::FillOp>(c.b.value(to.element()), to.value),
               to)
      .value;
}

/// A `linalg.generic` that writes `to`, and may read it.
static Value overwriteByGeneric(Containers &c, const Container &to) {
  Type element = to.element();
  Container from = c.choices.chance(25) && to.isTensor() ? to : c.like(to);
  AffineMap identity = c.b.ops.getMultiDimIdentityMap(to.rank());
  SmallVector<AffineMap> maps(2, identity);
  if (to.rank() > 0 && c.choices.chance(35)) {
    SmallVector<AffineExpr> subscripts(identity.getResults());
    unsigned first = c.choices.below(to.rank());
    unsigned second = c.choices.below(to.rank());
    if (first != second && to.sizes[first] == to.sizes[second])
      std::swap(subscripts[first], subscripts[second]);
    else
      subscripts[first] = c.choices.pick(
          {to.sizes[first] - 1 - subscripts[first], subscripts[first] * 0,
           subscripts[first].floorDiv(2)});
    maps[0] = AffineMap::get(to.rank(), 0, subscripts, c.b.context());
  }
  auto op = c.b.create<linalg::GenericOp>(
      to.isTensor() ? TypeRange(ValueRange(to.value)) : TypeRange(), from.value,
      to.value, maps,
      SmallVector<utils::IteratorType>(to.rank(),
                                       utils::IteratorType::parallel));
  Block *body = c.b.addBlock(op.getRegion(), {element, element});
  c.b.enter(body);
  Value second =
      c.choices.chance(50) ? body->getArgument(1) : c.b.value(element);
  // The body may read a tensor behind the back of the indexing maps.
  if (to.isTensor() && c.choices.chance(15))
    second = c.load(c.choices.chance(50) ? to : from);
  c.b.create<linalg::YieldOp>(
      mixScalars(c.b, {body->getArgument(0), second}, element));
  c.b.leave();
  return c.written(op, to).value;
}

void assay::addLinalgOverwrites(GeneratorTable &table) {
  table.addPieces("overwrites", {{"linalg-copy", 6, overwriteByCopy},
                                 {"fill", 7, overwriteByFill},
                                 {"generic", 16, overwriteByGeneric}});
}
