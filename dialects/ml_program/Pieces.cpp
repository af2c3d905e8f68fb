// Loads and stores of `ml_program` globals, in regions and calls.

#include "dialects/ml_program/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Literals.h"

using namespace assay;
using namespace mlir;

static void tensorGlobals(ProgramBuilder &b) {
  Type element = b.ops.getI32Type();
  auto type = RankedTensorType::get({}, element);
  b.types.push_back(element);
  SmallVector<Attribute> globals(b.choices.between(1, 2));
  for (Attribute &global : globals) {
    StringAttr name = b.ops.getStringAttr(b.freshName("global"));
    global = FlatSymbolRefAttr::get(name);
    b.atModuleLevel([&] {
      b.create("ml_program.global", {}, {},
               {{"sym_name", name},
                {"sym_visibility", b.ops.getStringAttr("public")},
                {"type", TypeAttr::get(type)},
                {"is_mutable", b.ops.getUnitAttr()},
                {"value", drawLiteral(b.choices, type)}});
    });
  }
  b.enable({"global-load", 30, [&](ProgramBuilder &) {
              Value held = b.compute("ml_program.global_load", {}, type,
                                     {{"global", b.choices.pick(globals)}});
              b.define(b.compute("tensor.extract", held, element));
              return true;
            }});
  b.enable({"global-store", 30, [&](ProgramBuilder &) {
              Value held =
                  b.compute("tensor.from_elements", b.value(element), type);
              b.create("ml_program.global_store", held, {},
                       {{"global", b.choices.pick(globals)}});
              return true;
            }});
  b.enableSome("scf");
  b.enableSome("calls");
  b.fillEntry(4, 12);
}

void assay::addMLProgramPieces(GeneratorTable &table) {
  table.addKind("tensor-globals", tensorGlobals);
}
