#include "generators/mutation/SeedProgram.h"

#include "passes/catalogue/Catalogue.h"
#include "passes/ir/AnyFunction.h"
#include "passes/ir/Surgery.h"
#include "passes/pipeline/Pipeline.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetOperations.h"

using namespace mlir;
using namespace assay;

static Attribute denseFormOf(DenseResourceElementsAttr resource) {
  ShapedType type = resource.getType();
  Type element = type.getElementType();
  if (!type.hasStaticShape() || !element.isIntOrIndexOrFloat())
    return resource;
  ArrayRef<char> data = resource.getData();
  bool isSplat = false;
  if (!data.empty() && !element.isInteger(1) &&
      DenseElementsAttr::isValidRawBuffer(type, data, isSplat))
    return DenseElementsAttr::getFromRawBuffer(type, data);
  return DenseElementsAttr::get(type,
                                Builder(type.getContext()).getOneAttr(element));
}

void assay::inlineResources(ModuleOp program) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [](DenseResourceElementsAttr resource) -> std::optional<Attribute> {
        return denseFormOf(resource);
      });
  replacer.recursivelyReplaceElementsIn(program);
}

SmallVector<Operation *> assay::entriesOf(ModuleOp program) {
  SmallVector<Operation *> entries;
  for (Operation &op : program) {
    auto visibility =
        dyn_cast_or_null<StringAttr>(attributeOf(&op, "sym_visibility"));
    if (AnyFunction::from(&op) && (!visibility || visibility == "public"))
      entries.push_back(&op);
  }
  return entries;
}

OwningOpRef<ModuleOp> assay::focusOn(ModuleOp program, Operation *entry) {
  llvm::StringMap<Operation *> unneeded;
  SmallVector<Operation *> pending;
  for (Operation &op : program)
    if (&op != entry && !isScheduleOp(&op) &&
        (attributeOf(&op, "function_type") ||
         (!op.isRegistered() && !symbolName(&op).empty())))
      unneeded[symbolName(&op)] = &op;
    else
      pending.push_back(&op);
  DenseSet<Operation *> needed;
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (needed.insert(op).second)
      op->walk([&](Operation *user) {
        for (StringRef name : symbolsUsedBy(user))
          if (Operation *function = unneeded.lookup(name))
            pending.push_back(function);
      });
  }

  OwningOpRef<ModuleOp> copy = program.cloneWithoutRegions();
  auto builder = OpBuilder::atBlockEnd(&copy->getBodyRegion().emplaceBlock());
  IRMapping mapping;
  for (Operation &op : program) {
    // Values at the top need not come before their uses.
    if (op.getNumResults() > 0)
      return program.clone();
    if (needed.contains(&op))
      builder.clone(op, mapping);
  }
  return copy;
}

/// The names of the ops and of the dialects in `program`.
static DenseSet<StringRef> vocabularyOf(ModuleOp program) {
  DenseSet<StringRef> words;
  program.walk([&](Operation *op) {
    words.insert(op->getName().getStringRef());
    words.insert(op->getName().getDialectNamespace());
  });
  return words;
}

bool assay::hasPrecondition(StringRef pipeline) {
  return llvm::any_of(passNames(pipeline), [](StringRef pass) {
    return !passRow(pass).precondition.empty();
  });
}

Case assay::findModel(ModuleOp program, const GeneratorSelection &models,
                      Choices &choices) {
  constexpr unsigned candidates = 8;
  DenseSet<StringRef> own = vocabularyOf(program);
  Case best;
  double bestLikeness = 0;
  for (unsigned count = 0; count < candidates; ++count) {
    Case model = models.pick(choices).generate(choices, *program.getContext());
    DenseSet<StringRef> words = vocabularyOf(*model.program);
    double shared = llvm::set_intersection(own, words).size();
    double likeness = shared / (own.size() + words.size() - shared);
    // A schedule names the ops of its own program.
    if (likeness > bestLikeness &&
        llvm::none_of(model.program->getOps(),
                      [](Operation &op) { return isScheduleOp(&op); }) &&
        !hasPrecondition(model.pipeline)) {
      best = std::move(model);
      bestLikeness = likeness;
    }
  }
  return best;
}
