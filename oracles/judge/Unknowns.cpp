#include "oracles/judge/Unknowns.h"

#include "passes/ir/Link.h"
#include "passes/ir/Surgery.h"
#include "passes/ir/TypeQueries.h"
#include "passes/ir/ValueOperands.h"

#include "llvm/ADT/StringSet.h"

#include <map>

using namespace assay;
using namespace mlir;

namespace {
/// What a function has, with all that it calls.
struct Contents {
  Contents(ModuleOp module, StringRef function) {
    llvm::SetVector<Operation *> needed = symbolsNeededBy(module, function);
    for (Operation *symbol : needed)
      if (isDeclaredFunction(symbol))
        calls[symbolName(symbol)] = 0;
      else if (attributeOf(symbol, "function_type"))
        functions.insert(symbolName(symbol));
    for (Operation *symbol : needed)
      symbol->walk([&](Operation *op) {
        if (op->getNumOperands() > 0)
          kinds.insert(op->getName().getStringRef());
        for (StringRef name : symbolsUsedBy(op))
          if (calls.contains(name))
            ++calls[name];
      });
  }

  /// Of each declared function.
  std::map<StringRef, unsigned> calls;
  llvm::StringSet<> functions, kinds;
};
} // namespace

static bool hasMore(const llvm::StringSet<> &after,
                    const llvm::StringSet<> &before) {
  return llvm::any_of(after.keys(),
                      [&](StringRef name) { return !before.contains(name); });
}

static void excuse(Judgement &judgement, const Twine &reason) {
  judgement = {.verdict = Verdict::Inconclusive,
               .function = judgement.function,
               .line = judgement.line,
               .reason = reason.str()};
}

void assay::excuseReplacedCalls(Judgement &judgement, ModulePair given,
                                ModulePair judged, bool areUnknown) {
  if (judgement.verdict != Verdict::Miscompile || !judgement.witness)
    return;
  StringRef function = judgement.function;
  Contents before(given.source, function), after(given.target, function);
  if (!hasMore(after.functions, before.functions) &&
      !(areUnknown && hasMore(after.kinds, before.kinds)))
    return;
  Contents source(judged.source, function), target(judged.target, function);
  auto lost = llvm::find_if(source.calls, [&](const auto &entry) {
    return target.calls[entry.first] < entry.second;
  });
  if (lost != source.calls.end())
    excuse(judgement, "the passes put code in the place of a call of @" +
                          lost->first +
                          ", whose body is not known; --library can give it");
}

static ArrayRef<BlockArgument> argumentsOf(ModuleOp module, StringRef name) {
  llvm::SetVector<Operation *> needed = symbolsNeededBy(module, name);
  if (needed.empty() || needed.front()->getNumRegions() == 0)
    return {};
  return needed.front()->getRegion(0).getArguments();
}

/// Whether `op` names a type that has a member of the type `pointer`.
static bool namesRecordWith(Operation *op, Type pointer) {
  SmallVector<Type> types(op->getResultTypes());
  for (NamedAttribute attribute : attributesOf(op))
    if (auto held = dyn_cast<TypeAttr>(attribute.getValue());
        held && op->getNumOperands() > 0 && symbolsUsedBy(op).empty())
      types.push_back(held.getValue());
  return llvm::any_of(types, [&](Type type) {
    return type != pointer && containsType(type, pointer);
  });
}

/// Whether such a record is read from it, or copied from it.
static bool pointsToRecord(Value argument) {
  return llvm::any_of(argument.getUsers(), [&](Operation *user) {
    if (user->getOperand(0) == argument)
      return namesRecordWith(user, argument.getType());
    Operation *destination = user->getOperand(0).getDefiningOp();
    return destination && user->getNumResults() == 0 &&
           user->getOperand(0).getType() == argument.getType() &&
           namesRecordWith(destination, argument.getType());
  });
}

void assay::excuseBuffersOfValues(
    Judgement &judgement, ModulePair given, ModulePair lowered,
    llvm::function_ref<Judgement(ModulePair)> judge) {
  if (judgement.symptom != Symptom::Identity)
    return;
  OwningOpRef<ModuleOp> source = lowered.source.clone(),
                        target = lowered.target.clone();
  if (!markValueOperands(*source, given.source) ||
      !markValueOperands(*target, given.target))
    return;
  if (Judgement again = judge({*source, *target}); isFinding(again.verdict))
    judgement = std::move(again);
  else
    excuse(judgement, "a call gets other buffers, which the lowering may have "
                      "made for values");
}

void assay::excuseDescriptors(Judgement &judgement, ModulePair given,
                              ModulePair lowered) {
  if (judgement.verdict != Verdict::Miscompile || !judgement.witness)
    return;
  ArrayRef<BlockArgument> written =
      argumentsOf(given.source, judgement.function);
  for (ModuleOp side : {lowered.source, lowered.target})
    for (BlockArgument argument : argumentsOf(side, judgement.function)) {
      auto hasBecomeIt = [&](BlockArgument own) {
        return !isBuiltinType(own.getType()) &&
               own.getType() != argument.getType();
      };
      if (!isBuiltinType(argument.getType()) &&
          llvm::any_of(written, hasBecomeIt) && pointsToRecord(argument))
        return excuse(judgement,
                      "a difference, where argument " +
                          Twine(argument.getArgNumber()) +
                          " is a descriptor that was filled with random bytes; "
                          "a caller that builds one would be judged");
    }
}
