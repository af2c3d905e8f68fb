#include "fuzz-targets/targets/PluginGenerators.h"

#include "fuzz-targets/targets/Targets.h"
#include "generators/builder/Literals.h"
#include "include/mlir-assay/Generators.h"
#include "passes/runners/Toolchain.h"

#include "mlir/IR/BuiltinDialect.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace mlir;

namespace {

struct PluginChoices final : plugin::Choices {
  explicit PluginChoices(assay::Choices &source) : source(source) {}

  uint64_t below(uint64_t count) override { return source.below(count); }
  int64_t between(int64_t low, int64_t high) override {
    return source.between(low, high);
  }
  bool chance(unsigned percent) override { return source.chance(percent); }
  TypedAttr literal(Type type) override { return drawLiteral(source, type); }

  assay::Choices &source;
};

/// What one call of a plugin's piece sees of the program.
class PluginProgram final : public plugin::Program {
public:
  explicit PluginProgram(ProgramBuilder &b)
      : b(b), drawn(b.choices), ops(b.loc, b.ops) {}

  ImplicitLocOpBuilder &builder() override { return ops; }
  plugin::Choices &choices() override { return drawn; }
  Type integerType() override { return b.pickIntegerType(); }
  Type floatType() override {
    if (Type type = b.pickType(llvm::IsaPred<FloatType>))
      return type;
    return b.types.emplace_back(drawFloatType(b.choices, b.context()));
  }
  Value value(Type type) override { return b.value(type); }
  Value find(function_ref<bool(Value)> accepts) override {
    return b.find(accepts);
  }
  Value condition() override { return b.condition(); }
  bool risks() override { return b.risks(); }
  void define(ValueRange values) override {
    // Selects, yields, branches and calls then hand such values on.
    for (Type type : values.getTypes())
      if ((isa<OpaqueType>(type) || !isa<BuiltinDialect>(type.getDialect())) &&
          !llvm::is_contained(b.types, type))
        b.types.push_back(type);
    b.defineAll(values);
  }

  void fill(Region &region, TypeRange arguments, StringRef terminator,
            TypeRange yielded) override {
    bool canNest = b.canNest();
    Operation *op = region.getParentOp();
    llvm::SaveAndRestore hides(
        b.hidesSymbols, b.hidesSymbols || (op && op->getNumRegions() == 1 &&
                                           !op->getDialect()));
    Block *block = b.addBlock(region, arguments);
    b.enter(block);
    for (Value argument : block->getArguments())
      b.offer(argument);
    if (canNest)
      b.fillBody();
    b.finishScope();
    b.create(terminator, b.values(yielded));
    b.leave();
  }

private:
  ProgramBuilder &b;
  PluginChoices drawn;
  ImplicitLocOpBuilder ops;
};

class PluginTarget final : public plugin::Target {
public:
  Target &piece(unsigned weight, Piece build) override {
    totalWeight += std::max(weight, 1U);
    pieces.push_back({"plugin", std::max(weight, 1U),
                      [build = std::move(build)](ProgramBuilder &b) {
                        PluginProgram program(b);
                        return build(program);
                      }});
    return *this;
  }
  Target &pipeline(StringRef text) override {
    return pipeline([text = text.str()](plugin::Choices &) { return text; });
  }
  Target &
  pipeline(std::function<std::string(plugin::Choices &)> draw) override {
    pipelines.push_back(std::move(draw));
    return *this;
  }
  Target &controlFlow(unsigned scf, unsigned cf) override {
    scfPercent = scf;
    cfPercent = cf;
    return *this;
  }

  Case generate(assay::Choices &choices, MLIRContext &context) const;

private:
  std::vector<assay::Piece> pieces;
  uint64_t totalWeight = 0;
  std::vector<std::function<std::string(plugin::Choices &)>> pipelines;
  unsigned scfPercent = 40, cfPercent = 20;
};

struct GeneratorCollector final : plugin::Generators {
  explicit GeneratorCollector(GeneratorRegistry &registry)
      : registry(registry) {}

  void add(StringRef name, StringRef description,
           decltype(Generator::generate) generate) {
    registry.add({.name = name.str(),
                  .target = name.str(),
                  .description = description.str(),
                  .generate = std::move(generate)});
  }

  plugin::Target &target(StringRef name, StringRef description) override {
    auto made = std::make_shared<PluginTarget>();
    targets.push_back(made);
    add(name, description, std::bind_front(&PluginTarget::generate, made));
    return *made;
  }

  void generator(StringRef name, StringRef description,
                 Generate generate) override {
    add(name, description,
        [generate = std::move(generate)](assay::Choices &choices,
                                         MLIRContext &context) {
          PluginChoices drawn(choices);
          Case result{ModuleOp::create(UnknownLoc::get(&context))};
          result.pipeline = generate(drawn, *result.program);
          return result;
        });
  }

  GeneratorRegistry &registry;
  /// Keeps a target valid even if a later one takes its name.
  std::vector<std::shared_ptr<PluginTarget>> targets;
};

} // namespace

Case PluginTarget::generate(assay::Choices &choices,
                            MLIRContext &context) const {
  PluginChoices drawn(choices);
  std::string passes = pipelines.empty() ? "" : choices.pick(pipelines)(drawn);
  ProgramBuilder b(choices, context);
  b.drawTypes();
  b.policy.constantPercent = choices.pick({0, 0, 15, 40});
  if (choices.chance(scfPercent))
    b.enableSome("scf");
  if (choices.chance(cfPercent))
    b.enableSome("cf");
  if (choices.chance(cfPercent))
    b.enable("calls");
  b.enableSome("arith");

  // Together, the plugin's pieces weigh as much as those of `arith`.
  uint64_t share = 0;
  for (const assay::Piece &other : piecesNamed("arith"))
    share += other.weight;
  for (assay::Piece &own : someOf(choices, pieces)) {
    own.weight = own.weight * share / totalWeight;
    b.enable(own);
  }

  b.fillEntry(3, 12);
  return {b.finish(), passes};
}

GeneratorRegistry assay::generatorsOf(const Toolchain &toolchain) {
  GeneratorRegistry registry = GeneratorRegistry::bundled();
  addPassTargets(registry, readPassRegistry(toolchain.options()));
  GeneratorCollector collector(registry);
  for (const plugin::Info *info : toolchain.extensions())
    if (info->addGenerators)
      info->addGenerators(collector);
  return registry;
}
