// The ops in which a plugin's expansions say what MLIR's own ops cannot.

#include "oracles/translate/Translator.h"
#include "oracles/translate/plugins/PluginSemantics.h"

using namespace assay;
using namespace mlir;

void assay::addExpansionOps(SemanticsTable &table) {
  // The text is null-terminated, and lives as long as the context.
  auto textOf = [](Operation *op) {
    return op->getAttrOfType<StringAttr>("text").data();
  };
  table.op("assay.assume",
           [=](Translator &t, Operation *op) { t.module.assume(textOf(op)); });
  table.op("assay.unsupported",
           [=](Translator &t, Operation *op) { t.unsupported(textOf(op)); });
  table.op("assay.undefined_if", [=](Translator &t, Operation *op) {
    // A message then names the user's op.
    if (auto *written =
            OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(op->getLoc()))
      t.origin = written;
    t.undefinedIf(t.scalar(op->getOperand(0)), textOf(op));
  });
  table.op("assay.unspecified", [](Translator &t, Operation *op) {
    t.bind(op->getResult(0), t.unspecifiedOf(op->getResult(0).getType()));
  });
  table.elementwise("assay.poison_if", [](Translator &t, Operation *,
                                          ArrayRef<core::Scalar> parts) {
    core::Scalars results;
    for (core::Scalar part : parts.drop_front())
      results.push_back(t.poisonIf(parts.front(), part));
    return results;
  });
  table.yield("assay.yield");
  table.elementwise("assay.map", [](Translator &t, Operation *op,
                                    ArrayRef<core::Scalar> parts) {
    Region &body = op->getRegion(0);
    return t.runRegion(body, parts, body.front().back().getOperandTypes());
  });
}
