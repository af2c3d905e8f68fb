// Uses each part of the plugin interface, and misuses some, for the
// unregistered dialect `ext`. It has no dialect and no pass.

#include "include/mlir-assay/Generators.h"
#include "include/mlir-assay/Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace assay::plugin;

static Value isNegative(Expansion &e, Value value) {
  return e.create<arith::CmpIOp>(arith::CmpIPredicate::slt, value,
                                 e.integer(value.getType(), 0));
}

static void addTypes(Semantics &semantics) {
  // `!ext.word<8>`
  semantics.type("ext.word", [](Type type) -> Type {
    unsigned width = 0;
    StringRef data = cast<OpaqueType>(type).getTypeData();
    if (data.split('<').second.rtrim('>').getAsInteger(10, width))
      return nullptr;
    return IntegerType::get(type.getContext(), width);
  });
  semantics.type("ext.words", [](Type type) {
    auto dialect = cast<OpaqueType>(type).getDialectNamespace();
    return RankedTensorType::get({2}, OpaqueType::get(dialect, "word<8>"));
  });
  semantics.type("ext.endless",
                 [](Type type) { return RankedTensorType::get({2}, type); });
}

static void addOps(Semantics &semantics) {
  semantics.elementwise("ext.add", [](Expansion &e) {
    e.yield(e.compute("arith.addi", {e.operand(0), e.operand(1)}));
  });
  semantics.op("ext.double", [](Expansion &e) {
    e.yield(e.compute("ext.add", {e.operand(0), e.operand(0)}));
  });
  semantics.elementwise("ext.demand", [](Expansion &e) {
    e.undefinedIf(isNegative(e, e.operand(0)), "a negative demand");
    e.yield(e.operand(0));
  });
  semantics.elementwise("ext.hope", [](Expansion &e) {
    e.yield(e.poisonIf(isNegative(e, e.operand(0)), e.operand(0)));
  });
  semantics.op("ext.any",
               [](Expansion &e) { e.yield(e.unspecified(e.resultType())); });
  semantics.op("ext.twice", [](Expansion &e) {
    e.yield(e.inlineRegion(0, e.inlineRegion(0, e.operands())));
  });
  semantics.op("ext.if", [](Expansion &e) {
    Operation *choice =
        e.create("scf.if", e.operands(), e.resultTypes(), {}, /*regions=*/2);
    for (auto [to, from] : llvm::zip(choice->getRegions(), e.regions()))
      to.takeBody(from);
    e.yield(choice->getResults());
  });
  semantics.op("ext.yield",
               [](Expansion &e) { e.create("scf.yield", e.operands()); });
  semantics.op("ext.goto", [](Expansion &e) {
    e.create<cf::BranchOp>(e.successors().front(), e.operands());
  });
}

static void addWrongRules(Semantics &semantics) {
  semantics.op("ext.silent", [](Expansion &) {});
  semantics.op("ext.invalid", [](Expansion &e) {
    e.yield(e.compute("arith.addf", {e.operand(0), e.operand(0)}));
  });
  semantics.op("ext.circular", [](Expansion &e) {
    e.yield(e.compute("ext.circular", e.operands()));
  });
}

static void addExtensionSemantics(Semantics &semantics) {
  addTypes(semantics);
  addOps(semantics);
  addWrongRules(semantics);
}

static bool buildTwice(Program &p) {
  Type type = p.integerType();
  Operation *op = p.create("ext.twice", p.value(type), type, {}, /*regions=*/1);
  p.fill(op->getRegion(0), type, "ext.end", type);
  p.define(op->getResults());
  return true;
}

static bool buildWordSum(Program &p) {
  Type word = OpaqueType::get(p.builder().getStringAttr("ext"), "word<8>");
  Value left = p.value(word);
  p.define(p.compute("ext.add", {left, p.value(word)}));
  return true;
}

static std::string buildWholeModule(Choices &choices, ModuleOp module) {
  module.getContext()->loadDialect<arith::ArithDialect, func::FuncDialect>();
  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  auto f = func::FuncOp::create(b, "f", b.getFunctionType({}, b.getI8Type()));
  b.setInsertionPointToEnd(f.addEntryBlock());
  Value number = arith::ConstantOp::create(b, choices.literal(b.getI8Type()));
  func::ReturnOp::create(b, Value(arith::MulIOp::create(b, number, number)));
  return "sccp";
}

static void addExtensionGenerators(Generators &generators) {
  generators.target("ext", "regions and words")
      .piece(1, buildTwice)
      .piece(2, buildWordSum)
      .controlFlow(30, 15)
      .pipeline([](Choices &choices) {
        return choices.pick<std::string>({"cse", "canonicalize"});
      });
  generators.generator("ext-whole", "a square", buildWholeModule);
}

/// EXTENSION_CLAIMS makes it pose as a plugin for another release.
extern "C" const Info *mlirAssayGetPluginInfo() {
  static const Info info = [] {
    const char *claim = std::getenv("EXTENSION_CLAIMS");
    StringRef newer = claim ? claim : "";
    return Info{interfaceVersion + (newer == "interface"),
                LLVM_VERSION_MAJOR + unsigned(newer == "mlir"),
                LLVM_VERSION_MINOR,
                "ext",
                addExtensionSemantics,
                addExtensionGenerators};
  }();
  return &info;
}
