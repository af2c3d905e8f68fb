// Kinds of program that keep their values in memrefs.

#include "dialects/memref/Dialect.h"
#include "dialects/memref/pieces/Containers.h"
#include "generators/builder/GeneratorTable.h"

using namespace assay;
using namespace mlir;

Containers &assay::enableVariables(ProgramBuilder &b, ContainerTraits traits) {
  traits.viewPercent = b.choices.pick({0, 15});
  traits.hiddenSizes = b.choices.chance(30);
  traits.layoutPercent = 8;
  traits.spacePercent = 5;
  auto &c = b.state<Containers>(traits);
  c.views = piecesNamed("views.slice views.cast");
  b.enable("containers.read containers.write", 220);
  b.enableSome("containers.overwrite containers.choose containers.callee slots",
               80);
  return c;
}

/// Variables that are `memref.alloca`s. A pass gives up on one at its first
/// awkward use, so only some of them are wild.
static void buildSlots(ProgramBuilder &b, unsigned scalarPercent) {
  Choices &choices = b.choices;
  b.drawTypes();
  if (choices.chance(15))
    b.types.push_back(b.ops.getIndexType());
  if (choices.chance(10))
    b.types.push_back(VectorType::get({choices.between(1, 3)}, b.pickType()));
  b.policy.riskPercent = choices.pick({0, 0, 10});
  Containers &c =
      enableVariables(b, {.wildPercent = 35,
                          .localPercent = 98,
                          .stackPercent = 99,
                          .flowPercent = choices.pick({0U, 20U, 50U}),
                          .scalarPercent = scalarPercent,
                          .affine = choices.chance(25)});
  b.enableSome("arith", 30);
  b.enableSome("cf");
  if (choices.chance(50))
    b.enableSome("scf", 80);
  if (choices.chance(8))
    b.enableSome("callers");
  c.declare(/*isWild=*/false);
  for (int64_t count = choices.below(3); count > 0; --count)
    c.declare(choices.chance(50));
  b.fillEntry(3, 14);
}

/// Accesses and copies through chains of views. A null `element` is drawn.
static void buildViews(ProgramBuilder &b, Type element = nullptr) {
  ContainerTraits traits = ContainerTraits::draw(b, 0);
  if (element)
    traits.element = element;
  traits.viewPercent = b.choices.pick({40, 70});
  traits.structured = false;
  b.state<Containers>(traits);
  b.types = {traits.element};
  b.enableSome("containers");
  b.enable("containers.read");
  b.fillEntry(2, 6);
}

/// Nothing but accesses of elements, which any pass on memrefs can take.
static void buildPlainAccesses(ProgramBuilder &b, ContainerTraits traits) {
  traits.element = b.ops.getIntegerType(b.choices.pick({32, 8, 64}));
  traits.stackPercent = 50;
  traits.copiesInLoops = true;
  traits.hiddenSizes = b.choices.chance(50);
  traits.affine = b.choices.chance(35);
  b.state<Containers>(traits).views =
      someOf(b.choices, piecesNamed("buffer-views"));
  b.types = {traits.element};
  b.policy.riskPercent = 0;
  b.enable("containers.read containers.write");
  b.fillEntry(2, 5);
}

/// Heap buffers that pass through control flow, and that nothing frees yet.
static void ownedBuffers(ProgramBuilder &b) {
  ContainerTraits traits = ContainerTraits::draw(b, 0);
  traits.element = b.ops.getI32Type();
  traits.unowned = true;
  traits.localPercent = 70;
  b.state<Containers>(traits).enableFlow(/*ofTensors=*/false, 85);
  if (b.choices.chance(25))
    b.enableSome("calls");
  if (b.choices.chance(20))
    b.enableSome("cf");
  b.fillEntry(4, 10);
}

void assay::addMemRefPrograms(GeneratorTable &table) {
  table.addKind("memref-scalars", [](ProgramBuilder &b) { buildSlots(b, 88); });
  table.addKind("memref-arrays", [](ProgramBuilder &b) { buildSlots(b, 5); });
  table.addKind("memref-views", [](ProgramBuilder &b) { buildViews(b); });
  table.addKind("narrow-buffers", [](ProgramBuilder &b) {
    buildViews(b, b.ops.getIntegerType(b.choices.pick({4, 2, 1})));
  });
  table.addKind("buffer-views", [](ProgramBuilder &b) {
    buildPlainAccesses(
        b, {.viewPercent = 70, .localPercent = 40, .spacePercent = 20});
  });
  table.addKind("buffer-layouts", [](ProgramBuilder &b) {
    buildPlainAccesses(b, {.localPercent = 100, .layoutPercent = 100});
  });
  table.addKind("owned-buffers", ownedBuffers);
}
