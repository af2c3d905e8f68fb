// The promises of functions and calls. Both programs are held to their own.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/promises/Aliasing.h"
#include "dialects/llvm/promises/Attributes.h"
#include "dialects/llvm/promises/Claims.h"
#include "dialects/llvm/promises/Values.h"
#include "dialects/llvm/watches/Instrument.h"
#include "dialects/llvm/watches/Watches.h"
#include "oracles/translate/outside/World.h"

using namespace assay;
using namespace assay::promises;
using namespace mlir;

namespace {

/// One value among the arguments or the results.
struct Passed {
  unsigned position;
  const TypeInfo &type;
  MutableArrayRef<Scalar> parts;

  bool isPointer() const {
    return type.kind == TypeInfo::MemRef ||
           (parts.size() == 2 && type.parts[0].kind == Part::PointerBlock);
  }
};

/// The promises that `holder` makes about one run of `function`.
class PromisedRun {
public:
  PromisedRun(Translator &t, Operation *holder, Operation *function,
              TypeRange argumentTypes, ArrayRef<Scalar> given)
      : t(t), holder(holder), function(function), arguments(given),
        argumentTypes(argumentTypes) {
    if (t.module.isTarget())
      source = holdersInSource(t.module, function);
  }

  Scalars run(TypeRange resultTypes, CallBody body);

private:
  /// Of `deeds`, those that only the target rules out, going by `ruledOut`.
  uint64_t addedOf(uint64_t deeds,
                   function_ref<uint64_t(Operation *)> ruledOut) const;
  Scalar begin(const Rules &based, const Rules &other, Scalar block = {});
  void watchEffects();
  void watchArgument(const Passed &argument);
  void checkResult(const Passed &result);
  void checkFresh(const Passed &result);

  Translator &t;
  Operation *holder, *function;
  Scalars arguments;
  TypeRange argumentTypes;
  SmallVector<Operation *> source;
  Scalar firstBlock, firstWatch;
  Scalars uncaptured;
};

} // namespace

static std::vector<Passed> splitParts(Translator &t, TypeRange types,
                                      Scalars &all) {
  MutableArrayRef<Scalar> parts = all;
  std::vector<Passed> values;
  for (Type type : types) {
    const TypeInfo &info = t.info(type);
    if (parts.size() < info.parts.size())
      break;
    values.push_back({static_cast<unsigned>(values.size()), info,
                      parts.take_front(info.parts.size())});
    parts = parts.drop_front(info.parts.size());
  }
  return values;
}

uint64_t
PromisedRun::addedOf(uint64_t deeds,
                     function_ref<uint64_t(Operation *)> ruledOut) const {
  // What the target says of an external function is a matter for Claims.h.
  if (!t.module.isTarget() || !hasBody(function))
    return 0;
  for (Operation *other : source)
    deeds &= ~ruledOut(other);
  t.module.owesPromises |= deeds != 0;
  return deeds;
}

Scalar PromisedRun::begin(const Rules &based, const Rules &other,
                          Scalar block) {
  Scalar slot = Watches::of(t.module).begin(t, based, other, block, firstBlock);
  firstWatch = firstWatch ? firstWatch : slot;
  return slot;
}

/// A read of what the call has written does not count, so that needs a history.
static Rules forbidding(uint64_t deeds, uint64_t added) {
  return {deeds, added, {(deeds & (Read | Write)) == Read}};
}

void PromisedRun::watchEffects() {
  uint64_t onArguments = ruledOutOnArguments(holder);
  uint64_t elsewhere = ruledOutElsewhere(holder);
  uint64_t added = addedOf(elsewhere, ruledOutElsewhere);
  if (added & Hang && !plainlyEnds(t.module, function))
    t.module.fail(Verdict::Inconclusive, holder,
                  "the target adds the promise will_return, which cannot be "
                  "checked of a loop or of recursion");
  if (added & Unwind && !(t.module.symbols.opsNamed("llvm.invoke").empty() &&
                          t.module.symbols.opsNamed("llvm.resume").empty()))
    t.module.fail(Verdict::Inconclusive, holder,
                  "the target adds the promise no_unwind, which cannot be "
                  "checked in a module that handles exceptions");
  if (!onArguments && !(elsewhere & (Read | Write | Free)) && !added)
    return;
  Scalar slot =
      begin(forbidding(onArguments, addedOf(onArguments, ruledOutOnArguments)),
            forbidding(elsewhere, added));
  for (const Passed &argument : splitParts(t, argumentTypes, arguments))
    for (auto [index, part] : llvm::enumerate(argument.type.parts))
      if (part.kind == Part::PointerBlock ||
          (index == 0 && argument.isPointer()))
        argument.parts[index] =
            Watches::of(t.module).tag(t, argument.parts[index], slot);
}

void PromisedRun::watchArgument(const Passed &argument) {
  DictionaryAttr attributes = argumentAttributes(holder, argument.position);
  uint64_t deeds = ruledOutByArgument(holder, argument.position);
  bool isNoAlias = attributes.contains("llvm.noalias");
  if (!argument.isPointer() || attributes.contains("llvm.byval") ||
      (!deeds && !isNoAlias))
    return;
  bool keepsPositions =
      !source.empty() && Signature(source.front()).arguments.size() ==
                             Signature(function).arguments.size();
  Rules other, based = forbidding(
                   deeds, addedOf(deeds, [&](Operation *op) {
                     uint64_t all = 0;
                     size_t count = Signature(source.front()).arguments.size();
                     for (unsigned position = 0; position < count; ++position)
                       if (!keepsPositions || position == argument.position)
                         all |= ruledOutByArgument(op, position);
                     return all | ruledOutOnArguments(op);
                   }));
  if (isNoAlias) {
    based.classes = {1, 2};
    other.classes = {2, 1};
  }
  Scalar &block = argument.parts[0];
  Scalar slot = begin(based, other, block);
  block = Watches::of(t.module).tag(t, block, slot);
  if (deeds & Capture)
    uncaptured.push_back(slot);
}

/// A `noalias` result is like that of `malloc`. One from a pool may be so too,
/// which no single run shows.
void PromisedRun::checkFresh(const Passed &result) {
  if (!addedOf(1, [&](Operation *other) {
        return resultAttributes(other, result.position)
            .contains("llvm.noalias");
      }))
    return;
  Scalar block = result.parts[0];
  t.ifThen(
      t.select(t.isDefinite(block), ~t.isZero(block), t.boolean(false)), [&] {
        Scalar isOld = t.slt(block, firstBlock);
        t.undefinedIf(isOld & (t.hasKind(block, core::BlockKind::Argument) |
                               t.hasKind(block, core::BlockKind::Stack)),
                      "a noalias result points into the caller's memory");
        t.giveUpIf(isOld, "a noalias result that is no new allocation, "
                          "which cannot be checked");
      });
}

void PromisedRun::checkResult(const Passed &result) {
  for (const Passed &argument : splitParts(t, argumentTypes, arguments)) {
    if (&argument.type != &result.type || result.type.isBuffer() ||
        !argumentAttributes(holder, argument.position)
             .contains("llvm.returned"))
      continue;
    for (auto [given, returned] : llvm::zip(argument.parts, result.parts))
      returned = t.poisonIf(t.ne(given, returned), returned);
  }
  DictionaryAttr attributes = resultAttributes(holder, result.position);
  applyValueAttributes(t, attributes, result.type, result.parts);
  if (result.isPointer() && attributes.contains("llvm.noalias"))
    checkFresh(result);
}

Scalars PromisedRun::run(TypeRange resultTypes, CallBody body) {
  std::vector<Passed> values = splitParts(t, argumentTypes, arguments);
  bool hasUncaptured = false;
  for (const Passed &argument : values) {
    DictionaryAttr attributes = argumentAttributes(holder, argument.position);
    hasUncaptured |= attributes.contains("llvm.nocapture");
    if (!attributes.contains("llvm.byval"))
      applyValueAttributes(t, attributes, argument.type, argument.parts);
  }
  // Blocks are numbered in the order of their making.
  if (hasUncaptured || ruledOutElsewhere(holder) & (Read | Write | Free) ||
      resultAttributes(holder, 0).contains("llvm.noalias"))
    firstBlock = t.alloc(core::BlockKind::Value, t.i64(0));
  if (!t.module.semantics.findLibraryRule(function)) {
    watchEffects();
    for (const Passed &argument : values)
      watchArgument(argument);
  }

  Scalars results = body(arguments);
  t.origin = holder;
  // An exception brings no results.
  Scalar returns =
      t.module.interface.catches && (holder != function || !hasBody(function))
          ? ~World(t).isUnwinding()
          : t.boolean(true);
  for (Scalar slot : uncaptured)
    t.undefinedIf(Watches::of(t.module).isCaptured(t, slot, results),
                  "a copy of a nocapture argument outlives the call");
  if (firstWatch)
    Watches::of(t.module).end(t, firstWatch, results);
  results = t.copy(results);
  t.ifThen(returns, [&] {
    t.undefinedIf(t.boolean(hasPassthrough(holder, "noreturn")),
                  "a noreturn function returns");
    Scalars checked = results;
    for (const Passed &result : splitParts(t, resultTypes, checked))
      checkResult(result);
    t.assign(results, checked);
  });
  return results;
}

static Scalars runUnder(Translator &t, Operation *holder, Operation *function,
                        TypeRange argumentTypes, TypeRange resultTypes,
                        ArrayRef<Scalar> arguments, CallBody body) {
  if (!t.module.checksPromises || !mayPromise(holder))
    return body(arguments);
  const void *origin = t.origin;
  Scalars results = PromisedRun(t, holder, function, argumentTypes, arguments)
                        .run(resultTypes, [&](ArrayRef<Scalar> passed) {
                          t.origin = origin;
                          return body(passed);
                        });
  t.origin = origin;
  return results;
}

static Scalars runFunction(Translator &t, Operation *function,
                           ArrayRef<Scalar> parameters, CallBody body) {
  if (!t.module.checksPromises)
    return body(parameters);
  refuseUncheckedPromises(t.module, function);
  Signature signature(function);
  return runUnder(t, function, function, signature.arguments, signature.results,
                  parameters, [&](ArrayRef<Scalar> passed) {
                    Scalar slot = beginAliasScopes(t, function);
                    Scalars results = body(passed);
                    if (slot)
                      Watches::of(t.module).end(t, slot, results);
                    return results;
                  });
}

/// Null if the module promises nothing. The function that begins a watch may
/// not have been translated yet.
static Watches *expectedWatches(ModuleTranslator &module) {
  auto makesPromise = [&](Operation *function) {
    return hasBody(function) &&
           (mayPromise(function) ||
            llvm::any_of(module.symbols.callsOf(function), mayPromise));
  };
  struct PromiseSearch {
    bool isDone = false;
  };
  if (!std::exchange(module.state<PromiseSearch>().isDone, true) &&
      llvm::any_of(module.symbols.functions, makesPromise))
    Watches::of(module);
  return Watches::find(module);
}

static void noteDeeds(Translator &t, uint64_t deeds) {
  if (!t.module.isTarget() || !t.module.checksPromises)
    return;
  if (Watches *watches = expectedWatches(t.module))
    watches->allowExternal(t, t.i64(0), deeds);
}

/// Holds the running watches' added promises against what the external
/// `function` is declared to do, and lets it know the tags of its arguments.
static Scalars callOutside(Translator &t, Operation *call, Operation *function,
                           TypeRange types, Scalars arguments, CallBody body) {

  Watches *watches = expectedWatches(t.module);
  if (!watches)
    return body(arguments);
  SmallVector<Operation *> holders = {call, function};
  if (t.module.isTarget())
    llvm::append_range(
        holders, ArrayRef(holdersInSource(t.module, function)).take_front());
  auto allowed = [&](uint64_t deeds,
                     function_ref<uint64_t(Operation *)> ruledOut) {
    for (Operation *holder : holders)
      deeds &= ~ruledOut(holder);
    return deeds;
  };
  watches->allowExternal(t, t.i64(0), allowed(~Capture, ruledOutElsewhere));
  Scalar passed = t.i64(0), kept = passed;
  for (const Passed &argument : splitParts(t, types, arguments)) {
    Scalar tags = t.i64(0);
    for (Scalar part : argument.parts)
      tags = tags | watches->tagsOf(t, part);
    uint64_t deeds = allowed(Read | Write | Free | Capture, [&](Operation *op) {
      return ruledOutByArgument(op, argument.position) |
             ruledOutOnArguments(op);
    });
    if (argument.isPointer())
      watches->allowExternal(t, tags, deeds);
    passed = passed | tags;
    kept = deeds & Capture ? kept | tags : kept;
  }
  Scalar before = watches->leak(t, passed);
  Scalars results = body(arguments);
  watches->setLeaked(t, before | kept);
  return results;
}

/// Under the promises of `call`, and then those of the declaration.
static Scalars runDeclared(Translator &t, Operation *call, Operation *function,
                           TypeRange types, ArrayRef<Scalar> arguments,
                           CallBody body) {
  TypeRange results = call->getResultTypes();
  return runUnder(t, call, function, types, results, arguments,
                  [&](ArrayRef<Scalar> passed) {
                    return hasBody(function)
                               ? body(passed)
                               : runUnder(t, function, function, types, results,
                                          passed, body);
                  });
}

static Scalars runCall(Translator &t, Operation *call, Operation *function,
                       TypeRange types, ArrayRef<Scalar> arguments,
                       CallBody body) {
  // The library's output and its heap are memory that the module cannot reach.
  if (StringRef name = SymbolTable::getSymbolName(function);
      !hasBody(function) &&
      (name.contains("print") || name.starts_with("put") ||
       name.contains("alloc") || name.ends_with("free")))
    noteDeeds(t, ReadHidden | WriteHidden);
  AccessPromises scopes(t, call);
  return runDeclared(
      t, call, function, types, arguments, [&](ArrayRef<Scalar> passed) {
        // A library function reads its own operands, and uses them all.
        for (auto [given, promised] : llvm::zip(arguments, passed))
          if (!hasBody(function) && given.reg != promised.reg)
            t.undefinedIf(t.isDefinite(given) & ~t.isDefinite(promised),
                          "an argument of a library function breaks a promise");
        return body(passed);
      });
}

static Scalars runExternalCall(Translator &t, Operation *call,
                               Operation *function, TypeRange types,
                               ArrayRef<Scalar> arguments, CallBody body) {
  if (!t.module.checksPromises)
    return body(arguments);
  AccessPromises scopes(t, call);
  checkExternalClaims(t, call, function);
  return runDeclared(
      t, call, function, types, arguments, [&](ArrayRef<Scalar> passed) {
        return callOutside(t, call, function, types, Scalars(passed), body);
      });
}

void llvmir::addPromiseChecks(Abi &abi) {
  abi.runFunction = runFunction;
  abi.runCall = runCall;
  abi.runExternalCall = runExternalCall;
  abi.noteDeeds = noteDeeds;
  abi.instrument = instrument;
}
