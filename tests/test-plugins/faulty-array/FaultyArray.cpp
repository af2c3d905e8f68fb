// The array plugin with one seeded fault, of a kind that LLZK has had. The
// environment variable ARRAY_FAULT names it.

#include "plugins/array/transforms/Passes.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <cstdlib>

using namespace mlir;
using namespace assay::llzk;

static bool hasFault(StringRef name) {
  const char *fault = std::getenv("ARRAY_FAULT");
  return fault && name == fault;
}

/// Makes `OpT` claim to have no effects, so that cse merges two of them.
template <typename OpT>
static void markPure(MLIRContext *context) {
  OperationName(OpT::getOperationName(), context)
      .getInterface<MemoryEffectOpInterface>()
      ->getEffects = [](const MemoryEffectOpInterface::Concept *, Operation *,
                        SmallVectorImpl<MemoryEffects::EffectInstance> &) {};
}

static bool hasConstantIndices(ValueRange indices) {
  return llvm::all_of(indices, constantIndex);
}

/// Overlooks that a write at a dynamic index may hit any element.
static bool overwritesAtConstantIndex(Operation *op, WriteOp write) {
  auto other = dyn_cast<WriteOp>(op);
  return (!other || hasConstantIndices(other.getIndices())) &&
         mayOverwrite(op, write);
}

/// Overlooks that a read at a dynamic index may see any element.
static void eraseWritesWithoutConstantRead(NewOp made) {
  DenseSet<int64_t> read;
  for (Operation *user : made->getUsers()) {
    if (!isa<ReadOp, WriteOp>(user))
      return;
    if (auto access = dyn_cast<ReadOp>(user))
      if (auto position = made.getType().getPositionOf(access.getIndices()))
        read.insert(*position);
  }
  for (Operation *user : llvm::make_early_inc_range(made->getUsers()))
    if (auto write = dyn_cast<WriteOp>(user))
      if (auto position = made.getType().getPositionOf(write.getIndices());
          position && !read.contains(*position))
        write.erase();
}

/// Takes for granted that a constant index fits 64 signed bits.
static void requireNarrowIndex(ToIndexOp cast) {
  auto constant = cast.getValue().getDefiningOp<ConstOp>();
  if (constant && !constant.getValue().getValue().isSignedIntN(64) &&
      llvm::any_of(cast->getUsers(), llvm::IsaPred<ReadOp, WriteOp>))
    std::abort();
}

/// Takes for granted that a constant dimension lies below the rank.
static void requireKnownDimension(LenOp length) {
  std::optional<int64_t> dimension = constantIndex(length.getDimension());
  if (dimension &&
      uint64_t(*dimension) >= length.getArray().getType().getRank())
    std::abort();
}

static void simplifyWithFault(Operation *root) {
  if (hasFault("wide-index"))
    root->walk(requireNarrowIndex);
  if (hasFault("length-beyond-rank"))
    root->walk(requireKnownDimension);
  forwardWrites(root, hasFault("stale-value") ? overwritesAtConstantIndex
                                              : mayOverwrite);
  if (hasFault("lost-write")) {
    SmallVector<NewOp> arrays;
    root->walk([&](NewOp made) { arrays.push_back(made); });
    llvm::for_each(arrays, eraseWritesWithoutConstantRead);
  }
}

static void registerFaultyDialects(DialectRegistry *registry) {
  registerDialects(*registry);
  if (hasFault("pure-new"))
    registry->addExtension(+[](MLIRContext *context, ArrayDialect *) {
      markPure<NewOp>(context);
    });
  if (hasFault("pure-nondet"))
    registry->addExtension(+[](MLIRContext *context, LlzkDialect *) {
      markPure<NondetOp>(context);
    });
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty-array", LLVM_VERSION_STRING,
          registerFaultyDialects};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty-array", LLVM_VERSION_STRING, [] {
            registerArrayToScalar(simplifyWithFault);
            registerRemoveUnusedAllocations();
            registerDuplicateRemoval([](Operation *op) {
              return mayTouchGlobals(op) &&
                     !(hasFault("pure-call") && isa<CallOp>(op));
            });
          }};
}
