// The translator's walk over functions, regions, blocks and ops.

#include "oracles/translate/Abi.h"
#include "oracles/translate/Translator.h"
#include "oracles/translate/values/Layouts.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;

static constexpr unsigned maxRegionDepth = 512;

bool Translator::hasSupportedTypes(Operation *op) {
  auto isSupported = [&](Type type) {
    if (module.findType(type))
      return true;
    unsupported(llvm::formatv("type {0}", type));
    return false;
  };
  if (!llvm::all_of(op->getResultTypes(), isSupported) ||
      !llvm::all_of(op->getOperandTypes(), isSupported))
    return false;
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      if (!llvm::all_of(block.getArgumentTypes(), isSupported))
        return false;
      // A rule may read its terminators, whatever has failed before them.
      if (!block.empty() &&
          !llvm::all_of(block.back().getOperandTypes(), isSupported))
        return false;
    }
  return true;
}

void Translator::translate(Operation *op) {
  if (module.failure)
    return;
  const void *outer = std::exchange(origin, op);
  StringRef name = op->getName().getStringRef();
  const SemanticsTable &table = module.semantics;
  auto rule = table.ops.find(name);
  bool hasRule = rule != table.ops.end() && rule->second;

  if (++depth > maxRegionDepth) {
    module.fail(Verdict::Inconclusive, op,
                "the limit of " + Twine(maxRegionDepth) + " nested regions");
  } else if (!hasRule && !op->isRegistered()) {
    unsupported("op " + name);
  } else if (hasSupportedTypes(op)) {
    if (hasRule)
      rule->second(*this, op);
    else if (llvm::none_of(
                 table.fallbacks,
                 [&](const auto &other) { return other(*this, op); }) &&
             !applyUninterpreted(op))
      unsupported("op " + name);
    origin = op;
    if (!hasBoundResults(op))
      unsupported("this form of " + name);
    endUses(op);
  }
  --depth;
  origin = outer;
}

Operation *Translator::runBlock(Block &block) {
  for (Operation &op : llvm::drop_end(block))
    translate(&op);
  return &block.back();
}

Scalars Translator::yielded(Operation *terminator) {
  const void *outer = std::exchange(origin, terminator);
  Scalars result = take(terminator->getOperands());
  endUses(terminator);
  origin = outer;
  return result;
}

void Translator::branch(Operation *op, unsigned successor, Scalar condition) {
  if (condition)
    return ifThen(condition, [&] { branch(op, successor); });
  Scalars arguments;
  if (auto passes = dyn_cast<BranchOpInterface>(op))
    arguments =
        take(passes.getSuccessorOperands(successor).getForwardedOperands());
  if (op->getNumSuccessors() == 1)
    endUses(op);
  auto entry = blockEntries.find(op->getSuccessor(successor));
  if (entry == blockEntries.end())
    return unsupported("a branch in this kind of region");
  assign(entry->second.arguments, arguments);
  jump(entry->second.target);
}

void Translator::branchOn(Operation *op, Scalar value,
                          DenseIntElementsAttr cases) {
  if (cases)
    for (auto [index, expected] : llvm::enumerate(cases))
      branch(op, index + 1, eq(value, constant(expected)));
  branch(op, 0);
}

Scalars Translator::runRegion(Region &region, ArrayRef<Scalar> arguments,
                              TypeRange yieldedTypes) {
  if (region.empty() ||
      llvm::any_of(region, [](Block &block) { return block.empty(); })) {
    invalid("a block has no terminator");
    return variables(yieldedTypes);
  }
  bindAll(region.getArguments(), arguments);
  return runBoundRegion(region, yieldedTypes);
}

void Translator::runEitherRegion(Operation *op, Scalar condition) {
  Scalars results = variables(op->getResultTypes());
  auto run = [&](Region &region) {
    if (!region.empty())
      assign(results, runRegion(region, {}, op->getResultTypes()));
  };
  ifThen(
      condition, [&] { run(op->getRegion(0)); },
      [&] { run(op->getRegion(1)); });
  bindAll(op->getResults(), results);
}

Scalars Translator::runBoundRegion(Region &region, TypeRange yieldedTypes) {
  auto isYield = [&](Operation *terminator) {
    auto rule = module.semantics.ops.find(terminator->getName().getStringRef());
    if (rule == module.semantics.ops.end() || rule->second)
      return false;
    // A partial lowering leaves one dialect's return in another's function.
    if (!llvm::equal(terminator->getOperandTypes(), yieldedTypes))
      module.fail(terminator->isRegistered() &&
                          terminator->getParentOp()->isRegistered()
                      ? Verdict::Unsupported
                      : Verdict::InvalidIR,
                  terminator,
                  "the operands of " + terminator->getName().getStringRef() +
                      " do not have the expected types");
    return !module.failure;
  };
  Block &first = region.front();
  if (region.hasOneBlock() && isYield(&first.back()))
    return yielded(runBlock(first));

  // In reverse post-order, definitions come before their uses.
  llvm::ReversePostOrderTraversal<Block *> order(&first);
  for (Block *block : llvm::drop_begin(order))
    blockEntries[block] = {newTarget(), variables(block->getArgumentTypes())};
  Scalars results = variables(yieldedTypes);
  core::Target exit = newTarget();
  for (Block *block : order) {
    if (block != &first) {
      BlockEntry entry = blockEntries[block];
      place(entry.target);
      bindAll(block->getArguments(), entry.arguments);
    }
    Operation *terminator = runBlock(*block);
    if (isYield(terminator)) {
      assign(results, yielded(terminator));
      jump(exit);
      continue;
    }
    if (terminator->isRegistered() &&
        !terminator->hasTrait<OpTrait::IsTerminator>())
      module.fail(Verdict::InvalidIR, terminator, "a block has no terminator");
    translate(terminator);
    // Reached only if the terminator's rule neither jumps nor stops.
    giveUpIf(boolean(true), "a block that does not end");
  }
  place(exit);
  return results;
}

static bool computesWithIndices(Operation *function) {
  auto isIndex = [](Type type) { return getElementTypeOrSelf(type).isIndex(); };
  return function
      ->walk([&](Operation *op) {
        return llvm::any_of(op->getOperandTypes(), isIndex)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

void Translator::translateFunction(Operation *function) {
  origin = function;
  Signature signature(function);
  Region &body = function->getRegion(0);
  if (!hasSupportedTypes(function))
    return;
  if (!llvm::equal(body.getArgumentTypes(), signature.arguments))
    return invalid("a function's arguments do not have its type");
  if (llvm::any_of(body, [](Block &block) { return block.empty(); }))
    return invalid("a block has no terminator");

  if (uint64_t width = indexWidthAt(function);
      width != 64 && computesWithIndices(function))
    return unsupported("an index of " + Twine(width) + " bits");

  Scalars parameters;
  for (Type type : signature.arguments)
    for (const Part &part : info(type).parts)
      parameters.push_back(addParameter(part.width));
  auto run = [&](ArrayRef<Scalar> arguments) {
    bindAll(body.getArguments(), arguments);
    StringRef name = function->getName().getStringRef();
    if (auto prologue = module.semantics.functions.find(name);
        prologue != module.semantics.functions.end() && prologue->second)
      prologue->second(*this, function);
    return runBoundRegion(body, signature.results);
  };
  ret(registered<Abi>().runFunction(*this, function, parameters, run));
}

Scalars Translator::callBody(Operation *function, ArrayRef<Scalar> arguments) {
  Signature signature(function);
  SmallVector<unsigned> widths;
  for (Type type : signature.results)
    for (const Part &part : info(type).parts)
      widths.push_back(part.width);
  return call(module.functionIndex(function), arguments, widths);
}
