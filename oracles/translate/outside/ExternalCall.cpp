#include "oracles/translate/outside/ExternalCall.h"

#include "oracles/translate/Abi.h"
#include "oracles/translate/outside/Identity.h"
#include "oracles/translate/outside/World.h"
#include "passes/ir/ValueOperands.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace assay;
using namespace mlir;
using namespace assay::promises;
using core::BlockKind;
using core::InputSlot;
using core::Label;

namespace {
class ExternalCall {
public:
  /// `declaration` is the source's, so that both programs call the same thing.
  ExternalCall(Translator &t, StringRef callee, Operation *declaration);

  /// `declared` are the types in the source; `parts` have the `own` types.
  bool emit(const Signature &declared, TypeRange ownArguments,
            TypeRange ownResults, ArrayRef<Scalar> parts, Scalars &results);

private:
  /// Whether the source lets the callee do one of `deeds` through its operands,
  /// or in another way.
  bool mayOnOperands(uint64_t deeds) const {
    return deeds & ~promised.onArguments;
  }
  bool may(uint64_t deeds) const { return deeds & ~promised.elsewhere; }

  unsigned addSlot(const InputSlot &slot) {
    unsigned number = interface.addSlot(slot);
    interface.externalSlots.insert(number);
    return number;
  }
  Scalar draw(const Part &part, const std::optional<APInt> &limit = {},
              bool isIndex = false);
  Scalars drawParts(const TypeInfo &type);
  void overwrite(const View &view);
  Crossing drawValue(const TypeInfo &type, bool isTensor);
  /// The bytes from each pointer among the parts to the end of its block.
  SmallVector<View, 1> pointees(const Crossing &value);
  ValuePromises promisesOf(unsigned operand) const;
  /// Gives the buffers that the callee may write.
  SmallVector<View, 1> observeOperand(unsigned index);
  void perform();
  /// Lets a result be memory that the program knows already, or poison.
  void vary(Crossing &result);
  /// What a function without effects makes of its operands.
  Scalar digest();

  Translator &t;
  Interface &interface;
  World world;
  std::string name;
  Operation *declaration;
  CallPromises promised;
  SmallVector<Crossing, 2> operands;
};
} // namespace

ExternalCall::ExternalCall(Translator &t, StringRef callee,
                           Operation *declaration)
    : t(t), interface(t.module.interface), world(t),
      name(("call @" + callee).str()), declaration(declaration),
      promised(registered<Abi>().ofCallee(declaration)) {
  // What all the calls of the source promise holds of the callee.
  ArrayRef<Operation *> calls = interface.source.callsOf(declaration);
  if (calls.empty())
    return;
  CallPromises common{~promised.onArguments, ~promised.elsewhere};
  for (Operation *call : calls) {
    CallPromises own = registered<Abi>().ofCallee(call);
    common.onArguments &= own.onArguments;
    common.elsewhere &= own.elsewhere;
    if (!common.onArguments && !common.elsewhere)
      return;
  }
  promised.onArguments |= common.onArguments;
  promised.elsewhere |= common.elsewhere;
}

/// The next number that the world outside supplies.
Scalar ExternalCall::draw(const Part &part, const std::optional<APInt> &limit,
                          bool isIndex) {
  std::string slotName =
      limit ? "bounded results of " + name : "results of " + name;
  unsigned slot = addSlot(
      {InputSlot::Elements, part.width, part.format, limit, slotName, isIndex});
  HiddenWord counter{t.hiddenMemory("drawn from slot " + std::to_string(slot))};
  Scalar index = counter.get();
  counter.set(index + 1);
  return t.input(slot, part.width, index);
}

Scalars ExternalCall::drawParts(const TypeInfo &type) {
  Scalars parts;
  for (const Part &part : type.parts) {
    if (part.kind == Part::Data) {
      parts.push_back(
          draw(part, type.limit, getElementTypeOrSelf(type.type).isIndex()));
    } else if (part.kind == Part::PointerBlock) {
      uint64_t size = std::clamp<uint64_t>(
          registered<Abi>().ofResult(declaration).dereferenceable, 64, 1 << 16);
      View bytes =
          View::allocate(t, BlockKind::Heap,
                         t.info(IntegerType::get(type.type.getContext(), 8)),
                         {t.i64(size)}, 64);
      overwrite(bytes);
      parts.append({bytes.block, bytes.base});
    }
  }
  return parts;
}

void ExternalCall::overwrite(const View &view) {
  t.loopNest(view.sizes, [&](ArrayRef<Scalar> indices) {
    storeParts(view.at(indices), drawParts(*view.element), core::Atomic);
  });
}

Crossing ExternalCall::drawValue(const TypeInfo &type, bool isTensor) {
  if (!type.isBuffer())
    return {&type, drawParts(type)};
  auto memref = dyn_cast<MemRefType>(type.type);
  if (type.isUnranked || (memref && !memref.getLayout().isIdentity()))
    t.unsupported(
        llvm::formatv("an external function that gives {0}", type.type));
  Scalars sizes = t.sizes(type.shape, {});
  for (auto [size, given] : llvm::zip(sizes, type.shape)) {
    if (!ShapedType::isDynamic(given))
      continue;
    interface.addBound(
        "the dynamic sizes of an external function's results are one number");
    size = t.input(
        addSlot({InputSlot::Size, 64, {}, {}, "sizes from " + name, true}), 64,
        t.i64(0));
  }
  View view = View::allocate(t, isTensor ? BlockKind::Value : BlockKind::Heap,
                             *type.element, sizes, 64);
  overwrite(view);
  return {&type, {}, view};
}

SmallVector<View, 1> ExternalCall::pointees(const Crossing &value) {
  SmallVector<View, 1> views;
  for (auto [index, block] : llvm::enumerate(value.parts)) {
    if (value.type->parts[index].kind != Part::PointerBlock)
      continue;
    Scalar offset = value.parts[index + 1], size = t.sizeOf(block);
    views.push_back(
        View::dense({block, offset},
                    t.info(IntegerType::get(t.module.root.getContext(), 8)),
                    {t.select(t.ult(offset, size), size - offset, t.i64(0))}));
  }
  return views;
}

ValuePromises ExternalCall::promisesOf(unsigned operand) const {
  ValuePromises own = registered<Abi>().ofArgument(declaration, operand);
  own.ruledOut |= promised.onArguments;
  if (standsForValue(declaration, operand, operands.size()))
    own.ruledOut |= Write | Capture;
  if (!operands[operand].type->isPointer)
    own.copied.reset();
  return own;
}

SmallVector<View, 1> ExternalCall::observeOperand(unsigned index) {
  const Crossing &value = operands[index];
  std::string operand = name + " operand " + std::to_string(index);
  unsigned memoryLabel =
      t.module.label({"the memory at " + operand, Label::Event});
  ValuePromises own = promisesOf(index);
  if (own.copied) {
    t.observeBlock(memoryLabel, {value.parts[0], value.parts[1]},
                   t.i64(*own.copied), 8, core::Format::Integer);
    return {};
  }
  bool reads = !(own.ruledOut & Read), writes = !(own.ruledOut & Write);
  observeValue(t, value, operand, Label::Event);
  SmallVector<View, 1> buffers = pointees(value);
  for (const View &bytes : reads ? ArrayRef(buffers) : ArrayRef<View>())
    t.observeBlock(memoryLabel, bytes.first(), bytes.sizes[0], 8,
                   core::Format::Integer);
  // Only the contents matter to a callee that just reads them.
  if (writes || !(own.ruledOut & Capture))
    observeIdentity(t, value, operand, /*withContents=*/reads);
  if (value.type->kind == TypeInfo::MemRef)
    buffers.push_back(value.view);
  return writes ? buffers : SmallVector<View, 1>();
}

void ExternalCall::perform() {
  t.observe(t.module.label({name, Label::Event}), t.boolean(true));
  SmallVector<View, 1> writable;
  for (unsigned index = 0; index < operands.size(); ++index)
    writable.append(observeOperand(index));
  if (world.isPresent() && may(Read | Write))
    world.useKnownMemory(may(Write) && !interface.hasInvariants);
  for (auto [index, value] : llvm::enumerate(operands))
    if (ValuePromises own = promisesOf(index);
        world.isPresent() && !(own.ruledOut & Capture) && !own.copied)
      world.keep(value);
  for (const View &view : writable) {
    Scalar writes =
        t.read(addSlot({InputSlot::Scalar, 1, {}, {}, name + " writes"}));
    Scalar room = t.sizeOf(view.block, core::Extent::Writable);
    t.ifThen(writes & ~t.isZero(room), [&] { overwrite(view); });
  }
  StringRef callee = SymbolTable::getSymbolName(declaration);
  if (llvm::is_contained({"exit", "_exit", "_Exit", "quick_exit"}, callee))
    t.haltIf(t.boolean(true), "exit is called");
  else if (promised.neverReturns && !(may(Unwind) && interface.catches))
    t.haltIf(t.boolean(true), "an external call never returns");
  else if (world.isPresent())
    world.finishCall(may(Hang), may(Unwind));
}

void ExternalCall::vary(Crossing &result) {
  const TypeInfo &type = *result.type;
  bool isPointer = type.isPointer;
  if (!isPointer && type.kind != TypeInfo::MemRef) {
    if (promised.mayGivePoison)
      for (Scalar &part : result.parts)
        part = t.poisonIf(
            t.read(interface.addFlag(name + " gives poison", Need::Poison)),
            part);
    return;
  }
  auto partsOf = [&](const Crossing &value) {
    return isPointer ? value.parts : value.view.toParts(type);
  };

  SmallVector<Scalars> aliases;
  Scalars parts = partsOf(result);
  if (interface.hasQuirks && !interface.copiesBuffers &&
      !interface.distinctArguments &&
      !registered<Abi>().ofResult(declaration).isDistinct) {
    for (const Crossing &operand : operands)
      if (operand.type == &type)
        aliases.push_back(partsOf(operand));
    for (auto [index, region] : llvm::enumerate(world.regions))
      if (core::Pointer first = world.region(index).first;
          isPointer && region.isOpen)
        aliases.push_back({first.block, first.offset});
    // What the first call gave.
    core::Pointer saved =
        t.hiddenMemory(llvm::formatv("{0} of {1}", type.type, name).str(),
                       type.elementBytes());
    t.ifThen(t.isZero(t.load(saved, 32, 1, core::Atomic)),
             [&] { storeParts(saved, parts, core::Atomic); });
    aliases.push_back(loadParts(saved, type, core::Atomic));
  }
  Scalar choice = t.read(interface.addChoice(
      name + " gives memory that the program has already", Need::Aliasing,
      llvm::to_vector(llvm::seq<uint64_t>(1, aliases.size() + 1))));
  for (auto [index, alias] : llvm::enumerate(aliases))
    for (auto [part, other] : llvm::zip(parts, alias))
      part = t.select(t.eq(choice, t.i64(index + 1)), other, part);
  if (isPointer) {
    Scalar isNull =
        t.read(interface.addFlag(name + " gives null", Need::UnusualPointer));
    result.parts = {t.select(isNull, t.constant(32, 0), parts[0]),
                    t.select(isNull, t.i64(0), parts[1])};
  } else {
    result.view = View::fromParts(type, parts);
  }
  world.keep(result);
}

Scalar ExternalCall::digest() {
  uint64_t function = llvm::xxh3_64bits(name);
  Scalar all = t.copy(t.i64(0));
  auto absorb = [&](Scalar value) {
    t.assign(all, t.mixFreely(function, 64, all, value));
  };
  auto absorbBytes = [&](const Span &span) {
    t.loop(span.size,
           [&](Scalar byte) { absorb(t.load(span.first + byte, 8)); });
  };
  for (const Crossing &operand : operands)
    for (auto [index, held] : llvm::enumerate(operand.parts)) {
      if (Part::Kind kind = operand.type->parts[index].kind;
          kind == Part::Data) {
        absorb(held);
      } else if (kind == Part::PointerBlock) {
        absorb(sharedAddress(t, {held, operand.parts[index + 1]}));
        if (mayOnOperands(Read))
          absorbBytes(reachOf(t, definitePointer(t, operand.parts, index)));
      }
    }
  if (may(Read | ReadHidden))
    absorb(world.callCount());
  for (auto [index, region] : llvm::enumerate(world.regions))
    if (may(Read) && region.isOpen)
      absorbBytes(world.region(index));
  if (may(Hang | Unwind)) {
    Scalar mayHalt = t.read(
        interface.addFlag(name + " may never return", Need::ExternalEffects));
    Scalar when = t.read(interface.addSlot(
        {InputSlot::Scalar, 1, {}, {}, "when " + name + " returns"}));
    t.ifThen(mayHalt, [&] {
      t.haltIf(t.mixFreely(function + 1, 1, all, when),
               "an external call never returns");
    });
  }
  return all;
}

bool ExternalCall::emit(const Signature &declared, TypeRange ownArguments,
                        TypeRange ownResults, ArrayRef<Scalar> parts,
                        Scalars &results) {
  TypeMatcher given(t, ownArguments), wanted(t, ownResults);
  for (Type declaredType : declared.arguments) {
    const TypeInfo *type = findBoundaryType(t, declaredType);
    std::optional<Crossing> value =
        type ? given.receive(*type, parts) : std::nullopt;
    if (!value)
      return false;
    operands.push_back(std::move(*value));
  }
  SmallVector<const TypeInfo *, 1> resultTypes;
  bool isPure =
      !mayOnOperands(Write) && !may(Write | WriteHidden) && interface.target;
  for (Type declaredType : declared.results) {
    const TypeInfo *type =
        resultTypes.emplace_back(findBoundaryType(t, declaredType));
    if (!type)
      return false;
    isPure &= llvm::all_of(
        type->parts, [](const Part &part) { return part.kind == Part::Data; });
  }

  Scalar known = isPure ? digest() : Scalar();
  if (!isPure)
    perform();
  for (const TypeInfo *type : resultTypes) {
    const TypeInfo *own = wanted.nextBuffer();
    Crossing result{type};
    if (isPure)
      for (auto [index, part] : llvm::enumerate(type->parts))
        result.parts.push_back(t.mixFreely(llvm::xxh3_64bits(name) + 2,
                                           part.width, known, t.i64(index)));
    else
      result = drawValue(*type, own && own->kind == TypeInfo::Tensor);
    if (world.isPresent())
      vary(result);
    if (!wanted.pass(result, results))
      return false;
  }
  return given.isDone() && wanted.isDone();
}

static Scalars emitExternalCall(Translator &t, Operation *op,
                                Operation *function, OperandRange arguments,
                                ArrayRef<Scalar> parts) {
  StringRef path = t.module.symbols.pathOf(function);
  Operation *original = t.module.interface.source.lookupPath(path);
  Scalars results;
  if (original &&
      (!hasBody(original) || hasTrait(original, Trait::Interposable))) {
    Signature declared(original);
    // The extra operands of a variadic call are observed as they are.
    size_t fixed = Signature(function).arguments.size();
    if (fixed < arguments.size())
      llvm::append_range(declared.arguments,
                         arguments.drop_front(fixed).getTypes());
    if (ExternalCall(t, path, original)
            .emit(declared, arguments.getTypes(), op->getResultTypes(), parts,
                  results))
      return results;
  }
  t.unsupported("a call of @" + path +
                ", which the source does not declare so");
  return t.variables(op->getResultTypes());
}

Scalars assay::callExternal(Translator &t, Operation *op, Operation *function,
                            OperandRange arguments) {
  t.module.externalCalls.insert(op);
  return registered<Abi>().runExternalCall(
      t, op, function, arguments.getTypes(), t.parts(arguments),
      [&](ArrayRef<Scalar> parts) {
        return emitExternalCall(t, op, function, arguments, parts);
      });
}
