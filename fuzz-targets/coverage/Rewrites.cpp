#include "fuzz-targets/coverage/Rewrites.h"

#include "oracles/ir/Random.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/xxhash.h"

using namespace assay;

/// Unlike Operation::walk(), this runs no code of the library under test.
static void visitInline(mlir::Operation &op,
                        llvm::function_ref<void(mlir::Operation &)> visit) {
  visit(op);
  for (mlir::Region &region : op.getRegions())
    for (mlir::Block &block : region)
      for (mlir::Operation &inner : block)
        visitInline(inner, visit);
}

/// Changes with the ops below `root`, their order and their operands.
static uint64_t structureHash(mlir::Operation &root) {
  uint64_t hash = 0;
  auto add = [&](const void *part) {
    hash = hash * 0x9e3779b97f4a7c15 + reinterpret_cast<uintptr_t>(part);
  };
  visitInline(root, [&](mlir::Operation &op) {
    add(&op);
    add(op.getRawDictionaryAttrs().getAsOpaquePointer());
    for (mlir::OpOperand &operand : op.getOpOperands())
      add(operand.get().getAsOpaquePointer());
  });
  return hash;
}

void RewriteWatch::beginPass(uint64_t next, mlir::Operation *nextRoot) {
  pass = next;
  root = nextRoot;
  growth.clear();
  visitInline(*root, [&](mlir::Operation &op) { --growth[op.getName()]; });
}

void RewriteWatch::endPass() {
  visitInline(*root, [&](mlir::Operation &op) { ++growth[op.getName()]; });
  // A reward for ever more ops would breed slow cases.
  constexpr int many = 16;
  for (auto [name, produced] : growth)
    if (produced > 0)
      report(core::mixSeeds(pass ^ llvm::xxh3_64bits(name.getStringRef()),
                            llvm::Log2_32(std::min(produced, many)) / 2));
}

void RewriteWatch::tryPattern(llvm::function_ref<void()> perform,
                              const mlir::tracing::Action &action) {
  // The action keeps its pattern and its outcome to itself.
  llvm::SmallString<256> name;
  llvm::raw_svector_ostream stream(name);
  action.print(stream);
  uint64_t feature = core::mixSeeds(pass, llvm::xxh3_64bits(name.str())) >> 1;

  // A look costs two walks, so a pattern that keeps failing gets few.
  constexpr unsigned eagerLooks = 256, laterLookEvery = 31;
  Attempts &tried = attempts[feature];
  ++tried.count;
  if (tried.hasApplied ||
      (tried.count > eagerLooks && tried.count % laterLookEvery != 0))
    return perform();
  uint64_t before = structureHash(*root);
  perform();
  if (structureHash(*root) == before)
    return;
  attempts[feature].hasApplied = true;
  report(feature);
}
