// The index dialect, for a 64-bit index.

#include "dialects/arith/semantics/Integers.h"
#include "dialects/index/Dialect.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace assay;
using namespace mlir;

void assay::addIndexSemantics(SemanticsTable &table) {
  using core::Op;
  addIntegerOps(table, {{"index.add", Op::Add},
                        {"index.sub", Op::Sub},
                        {"index.mul", Op::Mul},
                        {"index.divs", Op::SDiv},
                        {"index.divu", Op::UDiv},
                        {"index.remu", Op::URem},
                        {"index.maxs", Op::SMax},
                        {"index.maxu", Op::UMax},
                        {"index.mins", Op::SMin},
                        {"index.minu", Op::UMin},
                        {"index.shl", Op::Shl},
                        {"index.shrs", Op::AShr},
                        {"index.shru", Op::LShr},
                        {"index.and", Op::And},
                        {"index.or", Op::Or},
                        {"index.xor", Op::Xor}});
  addDivisions(table, {"index.rems", "index.floordivs", "index.ceildivs",
                       "index.ceildivu"});
  table.binary(
      "index.cmp", [](Translator &t, Operation *op, Scalar a, Scalar b) {
        // The two dialects spell their predicates alike.
        StringRef name = stringifyEnum(cast<index::CmpOp>(op).getPred());
        return compareIntegers(t, *arith::symbolizeCmpIPredicate(name), a, b);
      });
  table.unary("index.casts", [](Translator &t, Operation *op, Scalar a) {
    return t.sext(a, t.widthOf(op->getResult(0).getType()));
  });
  table.unary("index.castu", [](Translator &t, Operation *op, Scalar a) {
    return t.zext(a, t.widthOf(op->getResult(0).getType()));
  });
  table.op("index.sizeof", [](Translator &t, Operation *op) {
    t.bind(op->getResult(0), t.i64(64));
  });
  for (StringRef name : {"index.constant", "index.bool.constant"})
    table.op(name, [](Translator &t, Operation *op) {
      t.bindConstant(op->getResult(0), op->getAttr("value"));
    });
}
