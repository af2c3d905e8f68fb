// TOSA's control flow and variables, and the kinds of TOSA program.

#include "dialects/tosa/Dialect.h"
#include "dialects/tosa/pieces/TosaGraph.h"
#include "generators/builder/Literals.h"

using namespace assay;
using namespace mlir;

/// Fills `graph`, which takes `inputs`, and yields what `compute` gives.
static void
fillTosaGraph(TosaGraph &g, Region &graph, ValueRange inputs,
              function_ref<SmallVector<Value>(ValueRange)> compute) {
  Block *block = g.b.addBlock(graph, inputs.getTypes());
  g.b.enter(block);
  for (auto [argument, input] : llvm::zip(block->getArguments(), inputs))
    g.b.offer(g.remember(argument, g.sizesOf(input)));
  g.b.create("tosa.yield", compute(block->getArguments()));
  g.b.leave();
}

/// What a piece makes of `x`, if that has the same type. Otherwise `x`.
static Value tosaStep(TosaGraph &g, Value x) {
  Value next = g.b.produce(piecesNamed("tosa-elements"), {.operand = x});
  return next && next.getType() == x.getType() &&
                 g.sizesOf(next) == g.sizesOf(x)
             ? next
             : x;
}

static Value tosaBranches(TosaGraph &g, Value x) {
  SmallVector<Value> inputs{x,
                            g.operand(getElementTypeOrSelf(x), g.sizesOf(x))};
  if (inputs[1].getType() != x.getType())
    inputs[1] = x;
  Value condition = g.b.argument(RankedTensorType::get(
      Sizes(g.choices.chance(10), 1), g.b.ops.getI1Type()));
  Operation *op = g.b.create("tosa.cond_if", {condition, inputs[0], inputs[1]},
                             x.getType(), {}, /*numRegions=*/2);
  for (Region &graph : op->getRegions())
    fillTosaGraph(g, graph, inputs, [&](ValueRange arguments) {
      return SmallVector<Value>{tosaStep(g, g.choices.pick(arguments))};
    });
  return g.remember(op->getResult(0), g.sizesOf(x));
}

static Value tosaLoop(TosaGraph &g, Value x) {
  Type integer = g.b.ops.getI32Type();
  Sizes unit(g.choices.chance(10), 1);
  auto number = [&](int64_t value) {
    return g.constant(integer, unit, [&] { return value; });
  };
  Value start = g.remember(number(g.choices.between(0, 2)), unit);
  Operation *op = g.b.create("tosa.while_loop", {start, x},
                             {start.getType(), x.getType()}, {}, 2);
  fillTosaGraph(g, op->getRegion(0), {start, x}, [&](ValueRange arguments) {
    return SmallVector<Value>{
        g.b.compute("tosa.greater", {number(3), arguments[0]},
                    RankedTensorType::get(unit, g.b.ops.getI1Type()))};
  });
  fillTosaGraph(g, op->getRegion(1), {start, x}, [&](ValueRange arguments) {
    return SmallVector<Value>{
        g.b.compute("tosa.add", {arguments[0], number(1)}, start.getType()),
        tosaStep(g, arguments[1])};
  });
  return g.remember(op->getResult(1), g.sizesOf(x));
}

/// Reads a new variable, before or after it writes `x` there.
static Value tosaVariable(TosaGraph &g, Value x) {
  auto type = cast<RankedTensorType>(x.getType());
  Attribute first = drawLiteral(g.choices, type);
  if (!first)
    return nullptr;
  StringAttr name = g.b.ops.getStringAttr(g.b.freshName("variable"));
  g.b.atModuleLevel([&] {
    g.b.create("tosa.variable", {}, {},
               {{"sym_name", name},
                {"var_shape", g.b.ops.getIndexTensorAttr(type.getShape())},
                {"type", TypeAttr::get(type.getElementType())},
                {"initial_value", first}});
  });
  auto read = [&] {
    return g.remember(
        g.b.compute("tosa.variable_read", {}, type, {{"name", name}}),
        g.sizesOf(x));
  };
  if (g.choices.chance(60))
    g.b.define(read());
  g.b.create("tosa.variable_write", x, {}, {{"name", name}});
  return read();
}

namespace {
struct TosaKind {
  StringRef name;
  /// The pieces of which a few are drawn, and those that it always has.
  StringRef drawn, always;
  TosaTraits traits;
};
} // namespace

static void buildTosaProgram(ProgramBuilder &b, const TosaKind &kind) {
  TosaTraits traits = kind.traits;
  traits.dynamicPercent = b.choices.pick({0, 0, 0, 40});
  b.state<TosaGraph>(traits);
  // Rewrites look for the same op twice, or for a pair.
  Pieces pool = piecesNamed(kind.drawn);
  auto weights = llvm::map_to_vector(
      pool, [](const Piece &piece) { return piece.weight; });
  for (int count = b.choices.pick({1, 2, 2, 3, 5}); count > 0; --count)
    b.enable(pool[b.choices.weighted(weights)]);
  if (!kind.always.empty())
    b.enable(kind.always, 150);
  b.fillEntry(1, kind.always.empty() ? 4 : 5);
}

// clang-format off
static constexpr TosaKind tosaKinds[] = {
    {"tosa", "tosa"},
    {"tosa-plain", "tosa-plain"},
    {"tosa-layouts", "tosa-layouts"},
    {"tosa-layers", "tosa-layers", "", {.constantPercent = 10}},
    {"tosa-padded-layers", "tosa-layers", "tosa.pad", {.constantPercent = 10}},
    {"tosa-constants", "tosa-plain", "", {.constantPercent = 100}},
    {"tosa-transposes", "tosa-elements tosa.reshape", "tosa.transpose"},
    {"tosa-flow", "tosa-flow tosa.gather"},
    {"tosa-variables", "tosa-elements", "tosa-state"},
    {"tosa-vague", "tosa tosa-flow", "", {.vaguePercent = 70}},
    {"tosa-unsigned", "tosa-layouts tosa.clamp tosa.cast", "", {.elements = "ui8 ui16"}},
    {"tosa-wide", "tosa-plain", "", {.elements = "i64 f64"}},
};
// clang-format on

void assay::addTosaPieces(GeneratorTable &table) {
  addTosaElementPieces(table);
  addTosaLayoutPieces(table);
  addTosaLayerPieces(table);
  table.addPieces("tosa-flow",
                  {{"if", 10, tosaBranches}, {"while", 10, tosaLoop}});
  table.addPieces("tosa-state", {{"variable", 10, tosaVariable}});
  for (const TosaKind &kind : tosaKinds)
    table.addKind(kind.name,
                  [&kind](ProgramBuilder &b) { buildTosaProgram(b, kind); });
}
