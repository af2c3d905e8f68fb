#include "fuzz-targets/scheduling/Traits.h"

#include "passes/pipeline/Pipeline.h"
#include "reducer/search/Shape.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace assay;

/// Run records store traits, so the hash is the same in every process.
static void addTrait(Traits &traits, llvm::StringRef name, uint64_t salt = 0) {
  traits.set((llvm::xxh3_64bits(name) + salt) % traits.size());
}

static void addKindsOfType(Traits &traits, mlir::Type whole) {
  whole.walk([&](mlir::Type type) {
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    addTrait(traits, type.getAbstractType().getName(),
             type.isInteger() ? type.getIntOrFloatBitWidth()
                              : shaped && !shaped.hasStaticShape());
  });
}

Traits assay::traitsOf(mlir::ModuleOp program, llvm::StringRef pipeline) {
  Traits traits;
  program->walk([&](mlir::Operation *op) {
    addTrait(traits, op->getName().getStringRef());
    for (mlir::NamedAttribute attribute : op->getAttrDictionary())
      addTrait(traits, attribute.getName());
    for (mlir::Type type : op->getOperandTypes())
      addKindsOfType(traits, type);
  });
  for (const std::string &kind : shapeOf(program))
    addTrait(traits, kind);
  if (auto parsed = llvm::expectedToOptional(Pipeline::parse(pipeline)))
    for (const PipelineElement *pass : parsed->passes()) {
      addTrait(traits, pass->name);
      for (llvm::StringRef option : llvm::split(pass->options, ' '))
        addTrait(traits, option.split('=').first);
    }
  return traits;
}

static Traits kindsOfOp(mlir::ModuleOp program) {
  Traits kinds;
  program->walk([&](mlir::Operation *op) {
    addTrait(kinds, op->getName().getStringRef());
  });
  return kinds;
}

Traits assay::changesBetween(mlir::ModuleOp source, mlir::ModuleOp output) {
  Traits before = kindsOfOp(source), after = kindsOfOp(output);
  return (after & ~before) | (before & ~after) << 1;
}
