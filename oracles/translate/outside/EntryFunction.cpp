#include "oracles/translate/outside/EntryFunction.h"

#include "oracles/translate/outside/Caller.h"
#include "oracles/translate/outside/Handover.h"
#include "oracles/translate/outside/Identity.h"
#include "oracles/translate/outside/SharedAccesses.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;
using core::Label;

namespace {
/// A call of a function by the outside. Each step is false if the signature of
/// `function` does not stand for the source's.
class OutsideCall {
public:
  OutsideCall(Translator &t, Operation *function, Operation *sourceFunction,
              const std::string &suffix)
      : arguments(t, suffix), t(t), function(function),
        sourceFunction(sourceFunction), source(sourceFunction), own(function),
        suffix(suffix) {}

  bool makeArguments();
  bool callAndObserve();

  EntryArguments arguments;

private:
  Translator &t;
  Operation *function, *sourceFunction;
  Signature source, own;
  std::string suffix;
};
} // namespace

bool OutsideCall::makeArguments() {
  TypeMatcher parameters(t, own.arguments);
  for (Type sourceType : source.arguments) {
    const TypeInfo *type = findBoundaryType(t, sourceType);
    if (type && type->isUnranked && !t.module.interface.unrankedRank)
      t.unsupported("an unranked argument");
    if (t.module.failure)
      return false;
    const TypeInfo *next = parameters.nextBuffer();
    arguments.add(*type, next && next->kind == TypeInfo::Tensor);
    if (!parameters.skip(*type))
      return false;
  }
  for (EntryArguments::Reference &reference : arguments.references)
    reference.promises =
        registered<Abi>().ofArgument(sourceFunction, reference.argument);
  return true;
}

bool OutsideCall::callAndObserve() {
  TypeMatcher parameters(t, own.arguments), returned(t, own.results);
  World world(t);
  Scalars passed;
  bool mayBePoison = world.hasQuirks() && suffix.empty();
  for (auto [number, value] : llvm::enumerate(arguments.values))
    parameters.pass(mayBePoison ? withPoison(t, value, number, sourceFunction)
                                : value,
                    passed);

  // Parameters that are left over receive the results that are buffers.
  SmallVector<std::optional<Crossing>, 2> results;
  SmallVector<const TypeInfo *> resultTypes;
  for (Type sourceType : source.results) {
    const TypeInfo *type = findBoundaryType(t, sourceType);
    if (!type)
      return false;
    resultTypes.push_back(type);
    std::optional<Crossing> &result = results.emplace_back();
    if (parameters.isDone() || !type->isBuffer())
      continue;
    if (ShapedType::isDynamicShape(type->shape))
      return false;
    result = {type,
              {},
              View::allocate(t, BlockKind::Argument, *type->element,
                             t.sizes(type->shape, {}),
                             EntryArguments::alignment)};
    if (!parameters.pass(*result, passed))
      return false;
  }
  if (!parameters.isDone() || t.module.failure)
    return false;

  Scalars given = t.callBody(function, passed);
  if (world.isPresent() && t.module.interface.catches)
    t.ifThen(world.isUnwinding(), [&] {
      t.observe(t.module.label({"it throws", Label::Event}), t.boolean(true));
      arguments.finish();
      t.haltIf(t.boolean(true), "an exception");
    });
  ArrayRef<Scalar> rest = given;
  for (auto [index, result] : llvm::enumerate(results)) {
    if (!result)
      result = returned.receive(*resultTypes[index], rest);
    if (!result)
      return false;
    std::string name = "result " + std::to_string(index) + suffix;
    observeValue(t, *result, name, Label::Contents);
    observeIdentity(t, *result, name);
  }
  return returned.isDone();
}

static void refuseSignature(Translator &t) {
  t.unsupported("this change of a public function's signature");
}

void assay::callFromOutside(Translator &t, Operation *function,
                            Operation *sourceFunction,
                            const std::string &suffix) {
  OutsideCall call(t, function, sourceFunction, suffix);
  if (!call.makeArguments() || !call.callAndObserve())
    return refuseSignature(t);
  call.arguments.finish();
}

static unsigned stateChoiceSlot(Interface &interface, const std::string &when) {
  auto all = llvm::to_vector(
      llvm::seq<uint64_t>(1, interface.stateFunctions.size() + 1));
  unsigned slot =
      interface.addChoice("@{} is called " + when, Need::SeveralCalls, all);
  interface.valueNames[slot].assign(interface.stateFunctions.begin(),
                                    interface.stateFunctions.end());
  return slot;
}

void assay::callSomeStateFunction(Translator &t, const std::string &when) {
  Interface &interface = t.module.interface;
  Scalar choice = t.read(stateChoiceSlot(interface, when));
  for (auto [index, path] : llvm::enumerate(interface.stateFunctions))
    t.ifThen(t.eq(choice, t.i64(index + 1)), [&, path = path] {
      callFromOutside(t, t.module.symbols.lookupPath(path),
                      interface.source.lookupPath(path),
                      (" of @" + path + " " + when).str());
    });
}

static constexpr const char *earlierCalls[] = {"first", "just before"};
static constexpr const char *laterCalls[] = {"just after", "last"};

/// The first of the earlier calls may repeat, to drive a counter far.
static void emitEarlierCalls(Translator &t) {
  Interface &interface = t.module.interface;
  interface.addBound("sequences of up to 5 calls");
  unsigned repeats =
      interface.addChoice("the first call comes {} more times",
                          Need::SeveralCalls, {}, core::InputSlot::FixedQuirk);
  t.loop(t.read(repeats) + 1,
         [&](Scalar) { callSomeStateFunction(t, earlierCalls[0]); });
  callSomeStateFunction(t, earlierCalls[1]);
  if (!t.module.isStrict())
    return;
  auto slot = [&](const char *when) {
    return stateChoiceSlot(interface, when);
  };
  auto all = llvm::seq<uint64_t>(1, interface.stateFunctions.size() + 1);
  for (uint64_t one : all)
    for (uint64_t other : all)
      for (auto [early, late] : {std::pair(earlierCalls[0], earlierCalls[1]),
                                 std::pair(earlierCalls[1], laterCalls[0]),
                                 std::pair(laterCalls[0], laterCalls[1])})
        interface.scenarios.push_back(
            {{{slot(early), one}, {slot(late), other}}});
  for (uint64_t count : {3, 16, 300})
    for (uint64_t one : all)
      for (uint64_t other : all)
        interface.scenarios.push_back({{{slot(earlierCalls[0]), one},
                                        {repeats, count},
                                        {slot(laterCalls[0]), other}}});
}

static bool mayHandOutPointers(Translator &t, Operation *sourceFunction) {
  const Interface &interface = t.module.interface;
  return interface.callsOutside || interface.storesPointers ||
         interface.synchronizes ||
         interface.privateState == PrivateState::Reached ||
         !llvm::all_of(Signature(sourceFunction).results, [](Type type) {
           return type.isIntOrIndexOrFloat() || isa<TensorType>(type);
         });
}

/// Tells the world where the caller's memory lies.
static void shareRegions(World &world, EntryArguments &arguments,
                         EntryGlobals &globals) {
  SmallVector<Span> spans;
  for (const EntryArguments::Reference &reference : arguments.references) {
    const TypeInfo *element =
        arguments.values[reference.argument].type->element;
    world.regions.push_back({reference.name, reference.element,
                             element ? element->limit : std::nullopt,
                             !reference.promises.isDistinct});
    spans.push_back(reference.span);
  }
  globals.forEachMutable(
      [&](const Interface::ObservedGlobal &global, const Span &span) {
        world.regions.push_back({("@" + global.path).str(), global.part});
        spans.push_back(span);
      });
  for (auto [index, span] : llvm::enumerate(spans))
    world.placeRegion(index, span);
}

static void emitEntryFunction(Translator &t, Operation *function,
                              Operation *sourceFunction) {
  t.origin = function;
  Interface &interface = t.module.interface;
  World world(t);
  OutsideCall call(t, function, sourceFunction, "");
  if (!call.makeArguments())
    return refuseSignature(t);
  EntryGlobals globals(t);
  if (t.module.failure)
    return;
  if (interface.hasQuirks)
    varyMemory(t, call.arguments, globals);
  if (world.isPresent() && mayHandOutPointers(t, sourceFunction))
    shareRegions(world, call.arguments, globals);
  registered<Abi>().runConstructors(t);
  globals.prepare();
  Handover handover(t);
  handover.prepare();

  bool hasOtherCalls =
      world.isPresent() && interface.privateState == PrivateState::Reached;
  if (hasOtherCalls)
    emitEarlierCalls(t);
  if (!call.callAndObserve())
    return refuseSignature(t);
  handover.finish();
  if (hasOtherCalls)
    for (const char *when : laterCalls)
      callSomeStateFunction(t, when);
  call.arguments.finish();
  globals.observe();
  observeAtomicCounts(t);
  if (world.hasQuirks() && interface.callsOutside)
    world.useKeptMemory(/*mayWrite=*/false);
  registered<Abi>().runDestructors(t);
  t.ret({});
}

bool assay::translateEntry(ModuleTranslator &module, Operation *function,
                           Operation *sourceFunction) {
  return module.translate(
      [&](Translator &t) { emitEntryFunction(t, function, sourceFunction); });
}
