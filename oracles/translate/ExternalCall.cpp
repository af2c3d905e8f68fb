#include "oracles/translate/ExternalCall.h"

#include "dialects/llvm/promises/Functions.h"
#include "dialects/llvm/semantics/LLVMIR.h"
#include "oracles/translate/Identity.h"
#include "oracles/translate/World.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;
using core::InputSlot;
using core::Label;

namespace {
/// What the source lets an external function do.
struct Effects {
  Effects() = default;
  /// Of a declaration or a call.
  explicit Effects(Operation *op);

  void combine(const Effects &other, bool (*how)(bool, bool)) {
    for (bool Effects::*effect :
         {&Effects::readsOperands, &Effects::writesOperands,
          &Effects::readsKnown, &Effects::writesKnown, &Effects::readsHidden,
          &Effects::writesHidden, &Effects::mayNotReturn, &Effects::mayUnwind})
      this->*effect = how(this->*effect, other.*effect);
  }
  bool writes() const { return writesOperands || writesKnown || writesHidden; }

  /// On its operands, on other memory that the program can reach, and on
  /// memory that it cannot.
  bool readsOperands = false, writesOperands = false;
  bool readsKnown = false, writesKnown = false;
  bool readsHidden = false, writesHidden = false;
  bool mayNotReturn = false, mayUnwind = false;
};

class ExternalCall {
public:
  /// `declaration` is the source's, so that both programs call the same thing.
  ExternalCall(Translator &t, StringRef callee, Operation *declaration);

  /// `declared` are the types in the source; `parts` have the `own` types.
  bool emit(const Signature &declared, TypeRange ownArguments,
            TypeRange ownResults, ArrayRef<Scalar> parts, Scalars &results);

private:
  Scalar draw(const Part &part, const std::optional<APInt> &limit = {},
              bool isIndex = false);
  Scalars drawParts(const TypeInfo &type);
  void overwrite(const View &view);
  Crossing drawValue(const TypeInfo &type, bool isTensor);
  /// The bytes from each pointer among the parts to the end of its block.
  SmallVector<View, 1> pointees(const Crossing &value);
  bool promises(unsigned argument, StringRef attribute) const {
    return argumentAttribute(declaration, argument, attribute) != nullptr;
  }
  /// How much of the memory at `argument` the callee gets a copy of.
  std::optional<uint64_t> bytesPassedByValue(unsigned argument) const;
  /// The size of the object behind a pointer that the callee gives.
  int64_t resultBytes() const;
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
  Effects effects;
  SmallVector<Crossing, 2> operands;
};
} // namespace

Effects::Effects(Operation *op) {
  using LLVM::ModRefInfo;
  auto stated = op->getAttrOfType<LLVM::MemoryEffectsAttr>("memory_effects");
  auto allows = [&](ModRefInfo (LLVM::MemoryEffectsAttr::*place)() const,
                    ModRefInfo access) {
    return !stated || (stated.*place)() == access ||
           (stated.*place)() == ModRefInfo::ModRef;
  };
  using Stated = LLVM::MemoryEffectsAttr;
  readsOperands = allows(&Stated::getArgMem, ModRefInfo::Ref);
  writesOperands = allows(&Stated::getArgMem, ModRefInfo::Mod);
  readsKnown = allows(&Stated::getOther, ModRefInfo::Ref);
  writesKnown = allows(&Stated::getOther, ModRefInfo::Mod);
  for (auto place : {&Stated::getInaccessibleMem, &Stated::getErrnoMem,
                     &Stated::getTargetMem0, &Stated::getTargetMem1}) {
    readsHidden |= allows(place, ModRefInfo::Ref);
    writesHidden |= allows(place, ModRefInfo::Mod);
  }
  mayNotReturn =
      !op->hasAttr("will_return") && !hasPassthrough(op, "willreturn");
  mayUnwind = !op->hasAttr("no_unwind") && !hasPassthrough(op, "nounwind");
}

ExternalCall::ExternalCall(Translator &t, StringRef callee,
                           Operation *declaration)
    : t(t), interface(t.module.interface), world(t),
      name(("call @" + callee).str()), declaration(declaration),
      effects(declaration) {
  // What all the calls of the source promise holds of the callee.
  auto &calls = t.module.sourceCalls;
  if (calls.empty() && isa<LLVM::LLVMFuncOp>(declaration))
    declaration->getParentOp()->walk([&](CallOpInterface call) {
      if (auto symbol = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
        calls[symbol.getLeafReference()].push_back(call);
    });
  auto own = calls.find(callee);
  if (own == calls.end())
    return;
  Effects ofCalls;
  for (Operation *call : own->second)
    ofCalls.combine(Effects(call), [](bool a, bool b) { return a || b; });
  effects.combine(ofCalls, [](bool a, bool b) { return a && b; });
}

int64_t ExternalCall::resultBytes() const {
  constexpr uint64_t usual = 64, most = 1 << 16;
  auto all = declaration->getAttrOfType<ArrayAttr>("res_attrs");
  uint64_t bytes = usual;
  for (StringRef promise :
       {"llvm.dereferenceable", "llvm.dereferenceable_or_null"})
    if (auto size =
            all ? cast<DictionaryAttr>(all[0]).getAs<IntegerAttr>(promise)
                : nullptr)
      bytes = std::max(bytes, size.getValue().getLimitedValue(most));
  return static_cast<int64_t>(bytes);
}

/// The next number that the world outside supplies.
Scalar ExternalCall::draw(const Part &part, const std::optional<APInt> &limit,
                          bool isIndex) {
  std::string slotName =
      limit ? "bounded results of " + name : "results of " + name;
  unsigned slot = t.module.interface.addSlot(
      {InputSlot::Elements, part.width, part.format, limit, slotName, isIndex});
  int32_t block =
      t.module.namedGlobal("drawn from slot " + std::to_string(slot),
                           {8, 8, std::vector<uint8_t>(8)});
  core::Pointer counter{t.constant(32, block), t.i64(0)};
  Scalar index = t.load(counter, 64, 1, core::Atomic);
  t.store(counter, index + 1, 1, core::Atomic);
  return t.input(slot, part.width, index);
}

Scalars ExternalCall::drawParts(const TypeInfo &type) {
  Scalars parts;
  for (const Part &part : type.parts) {
    if (part.kind == Part::Data) {
      parts.push_back(
          draw(part, type.limit, getElementTypeOrSelf(type.type).isIndex()));
    } else if (part.kind == Part::PointerBlock) {
      View bytes =
          View::allocate(t, BlockKind::Heap,
                         t.info(IntegerType::get(type.type.getContext(), 8)),
                         {t.i64(resultBytes())}, 64);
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
    size =
        t.input(t.module.interface.addSlot(
                    {InputSlot::Size, 64, {}, {}, "sizes from " + name, true}),
                64, t.i64(0));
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

std::optional<uint64_t>
ExternalCall::bytesPassedByValue(unsigned argument) const {
  auto type = dyn_cast_or_null<TypeAttr>(
      argumentAttribute(declaration, argument, "llvm.byval"));
  if (!type || !isa<LLVM::LLVMPointerType>(operands[argument].type->type))
    return std::nullopt;
  TypeExtent extent =
      llvmir::layoutAt(t.module, declaration).extentOf(type.getValue());
  return extent.isSized ? std::optional(extent.allocSize) : std::nullopt;
}

SmallVector<View, 1> ExternalCall::observeOperand(unsigned index) {
  const Crossing &value = operands[index];
  std::string operand = name + " operand " + std::to_string(index);
  unsigned memoryLabel =
      t.module.label({"the memory at " + operand, Label::Event});
  if (std::optional<uint64_t> copied = bytesPassedByValue(index)) {
    t.observeBlock(memoryLabel, {value.parts[0], value.parts[1]},
                   t.i64(*copied), 8, core::Format::Integer);
    return {};
  }
  bool isOpaque = promises(index, "llvm.readnone");
  bool reads =
      effects.readsOperands && !isOpaque && !promises(index, "llvm.writeonly");
  bool writes =
      effects.writesOperands && !isOpaque && !promises(index, "llvm.readonly");
  bool captures = !promises(index, "llvm.nocapture");

  observeValue(t, value, operand, Label::Event);
  SmallVector<View, 1> buffers = pointees(value);
  for (const View &bytes : reads ? ArrayRef(buffers) : ArrayRef<View>())
    t.observeBlock(memoryLabel, bytes.first(), bytes.sizes[0], 8,
                   core::Format::Integer);
  // Only the contents matter to a callee that just reads them.
  if (writes || captures)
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
  if (world.isPresent() && (effects.readsKnown || effects.writesKnown))
    world.useKnownMemory(effects.writesKnown && !interface.hasInvariants);
  for (auto [index, value] : llvm::enumerate(operands))
    if (world.isPresent() && !promises(index, "llvm.nocapture") &&
        !bytesPassedByValue(index))
      world.keep(value);
  for (const View &view : writable) {
    Scalar writes = t.read(
        interface.addSlot({InputSlot::Scalar, 1, {}, {}, name + " writes"}));
    Scalar room = t.sizeOf(view.block, core::Extent::Writable);
    t.ifThen(writes & ~t.isZero(room), [&] { overwrite(view); });
  }
  StringRef callee = SymbolTable::getSymbolName(declaration);
  if (llvm::is_contained({"exit", "_exit", "_Exit", "quick_exit"}, callee))
    t.haltIf(t.boolean(true), "exit is called");
  else if (hasPassthrough(declaration, "noreturn") &&
           !(effects.mayUnwind && interface.catches))
    t.haltIf(t.boolean(true), "an external call never returns");
  else if (world.isPresent())
    world.finishCall(effects.mayNotReturn, effects.mayUnwind);
}

void ExternalCall::vary(Crossing &result) {
  const TypeInfo &type = *result.type;
  bool isPointer = isa<LLVM::LLVMPointerType>(type.type);
  if (!isPointer && type.kind != TypeInfo::MemRef) {
    if (isa<LLVM::LLVMFuncOp>(declaration))
      for (Scalar &part : result.parts)
        part = t.poisonIf(
            t.read(interface.addFlag(name + " gives poison", Need::Poison)),
            part);
    return;
  }
  auto partsOf = [&](const Crossing &value) {
    return isPointer ? value.parts : value.view.toParts(type);
  };
  auto attributes = declaration->getAttrOfType<ArrayAttr>("res_attrs");
  SmallVector<Scalars> aliases;
  Scalars parts = partsOf(result);
  if (interface.hasQuirks && !interface.copiesBuffers &&
      !interface.distinctArguments &&
      !(attributes &&
        cast<DictionaryAttr>(attributes[0]).contains("llvm.noalias"))) {
    for (const Crossing &operand : operands)
      if (operand.type == &type)
        aliases.push_back(partsOf(operand));
    for (auto [index, region] : llvm::enumerate(t.module.regions))
      if (core::Pointer first = world.region(index).first;
          isPointer && region.isOpen)
        aliases.push_back({first.block, first.offset});
    // What the first call gave.
    uint64_t size = type.elementBytes();
    core::Pointer saved{
        t.constant(32, t.module.namedGlobal(
                           llvm::formatv("{0} of {1}", type.type, name).str(),
                           {size, 8, std::vector<uint8_t>(size)})),
        t.i64(0)};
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
        if (effects.readsOperands)
          absorbBytes(reachOf(t, definitePointer(t, operand.parts, index)));
      }
    }
  if (effects.readsKnown || effects.readsHidden)
    absorb(world.callCount());
  for (auto [index, region] : llvm::enumerate(t.module.regions))
    if (effects.readsKnown && region.isOpen)
      absorbBytes(world.region(index));
  if (effects.mayNotReturn || effects.mayUnwind) {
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
  bool isPure = !effects.writes() && interface.target;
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
  if (original && (!hasBody(original) || isInterposable(original))) {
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
  return promises::runExternalCall(
      t, op, function, arguments.getTypes(), t.parts(arguments),
      [&](ArrayRef<Scalar> parts) {
        return emitExternalCall(t, op, function, arguments, parts);
      });
}
