// The target `cache-removal`.

#include "dialects/enzyme/pieces/Sweeps.h"
#include "fuzz-targets/targets/Targets.h"

using namespace assay;
using namespace mlir;

namespace {

struct ShapeSwitch {
  llvm::StringLiteral name, description;
  bool CacheShapes::*flag;
};

} // namespace

static constexpr ShapeSwitch shapeSwitches[] = {
    {"uneven-step", "steps that do not divide the range",
     &CacheShapes::unevenStep},
    {"stepped-counter", "values of the counter of an scf.for with a step",
     &CacheShapes::steppedCounter},
    {"affine-counter", "values of the counter of any affine.for",
     &CacheShapes::affineCounter},
    {"reversed-range", "upper bounds below the lower",
     &CacheShapes::reversedRange},
    {"dynamic-inner", "run-time trip counts inside constant ones",
     &CacheShapes::dynamicInner},
    {"local-gradient", "gradients of a loop body that nested ops update",
     &CacheShapes::localGradient},
    {"dynamic-buffer", "cached memrefs of a dynamic size",
     &CacheShapes::dynamicBuffer},
    {"vectors", "caches and gradients of vectors", &CacheShapes::vectors},
    {"tensor-gradient", "gradients of tensors", &CacheShapes::tensorGradient},
    {"pure-regions", "values that pure ops compute in their regions",
     &CacheShapes::pureRegions},
};

static Case generateSweeps(Choices &choices, MLIRContext &context,
                           const CacheShapes &shapes) {
  ProgramBuilder b(choices, context);
  buildSweeps(b, shapes);
  return {b.finish(), "remove-unnecessary-enzyme-ops"};
}

void assay::addCacheTarget(GeneratorRegistry &registry) {
  auto add = [&](llvm::StringRef name, llvm::StringRef detail, unsigned weight,
                 decltype(Generator::generate) generate) {
    registry.add({("cache-" + name).str(), "cache-removal",
                  ("Enzyme's forward and reverse sweeps, with " + detail).str(),
                  weight, std::move(generate)});
  };
  add("plain", "none of the harder shapes", 2,
      [](Choices &choices, MLIRContext &context) {
        return generateSweeps(choices, context, {});
      });
  for (const ShapeSwitch &shape : shapeSwitches)
    add(shape.name, shape.description, 1,
        [flag = shape.flag](Choices &choices, MLIRContext &context) {
          CacheShapes shapes;
          shapes.*flag = true;
          return generateSweeps(choices, context, shapes);
        });
  add("blocks", "their loops and ifs lowered to branches", 2,
      [](Choices &choices, MLIRContext &context) {
        Case sweeps = generateSweeps(choices, context,
                                     {.localGradient = choices.chance(50)});
        sweeps.pipeline = "lower-affine,convert-scf-to-cf," + sweeps.pipeline;
        return sweeps;
      });
  add("parallel", "parallel loops", 1,
      [](Choices &choices, MLIRContext &context) {
        return Case{buildProgram(choices, context, buildParallelSweeps),
                    "remove-unnecessary-enzyme-ops"};
      });
  add("mixed", "any of the harder shapes together", 2,
      [](Choices &choices, MLIRContext &context) {
        CacheShapes shapes;
        for (const ShapeSwitch &shape : shapeSwitches)
          shapes.*shape.flag = choices.chance(50);
        return generateSweeps(choices, context, shapes);
      });
}
