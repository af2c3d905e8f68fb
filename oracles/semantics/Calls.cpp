// Calls. One of an external function is an event: its operands are observed,
// and its results, and what it writes to their buffers, are inputs.

#include "oracles/semantics/Boundary.h"
#include "oracles/semantics/llvmir/LLVMIR.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;
using core::InputSlot;
using core::Label;

namespace {
class ExternalCall {
public:
  /// `declaration` is the source's, so that both programs call the same thing.
  ExternalCall(Translator &t, StringRef callee, Operation *declaration)
      : t(t), name(("call @" + callee).str()), declaration(declaration) {}

  /// `declared` are the types in the source; `parts` have the `own` types.
  bool emit(const Signature &declared, TypeRange ownArguments,
            TypeRange ownResults, ArrayRef<Scalar> parts, Scalars &results);

private:
  Scalar draw(const Part &part, const std::optional<APInt> &limit = {});
  Scalars drawParts(const TypeInfo &type);
  void overwrite(const View &view);
  Crossing drawValue(const TypeInfo &type, bool isTensor);
  /// The bytes from each pointer among the parts to the end of its block.
  SmallVector<View, 1> pointees(const Crossing &value);
  Attribute attributeOf(unsigned argument, StringRef attribute) const;
  bool mayWrite(unsigned argument) const;
  /// How much of the memory at `argument` the callee gets a copy of.
  std::optional<uint64_t> bytesPassedByValue(unsigned argument) const;

  Translator &t;
  std::string name;
  Operation *declaration;
};
} // namespace

/// The next number that the world outside supplies.
Scalar ExternalCall::draw(const Part &part, const std::optional<APInt> &limit) {
  std::string slotName =
      limit ? "bounded results of " + name : "results of " + name;
  unsigned slot = t.module.interface.addSlot(
      {InputSlot::Elements, part.width, part.format, limit, slotName});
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
      parts.push_back(draw(part, type.limit));
    } else if (part.kind == Part::PointerBlock) {
      View bytes = View::allocate(
          t, BlockKind::Heap,
          t.info(IntegerType::get(type.type.getContext(), 8)), {t.i64(64)}, 64);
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
    t.module.assume("the dynamic sizes of an external function's results are "
                    "one number");
    size = t.input(t.module.interface.addSlot(
                       {InputSlot::Size, 64, {}, {}, "sizes from " + name}),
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

Attribute ExternalCall::attributeOf(unsigned argument,
                                    StringRef attribute) const {
  auto all = declaration->getAttrOfType<ArrayAttr>("arg_attrs");
  auto own = all && argument < all.size()
                 ? dyn_cast<DictionaryAttr>(all[argument])
                 : nullptr;
  return own ? own.get(attribute) : nullptr;
}

bool ExternalCall::mayWrite(unsigned argument) const {
  auto effects =
      declaration->getAttrOfType<LLVM::MemoryEffectsAttr>("memory_effects");
  if (effects && (effects.getArgMem() == LLVM::ModRefInfo::NoModRef ||
                  effects.getArgMem() == LLVM::ModRefInfo::Ref))
    return false;
  return !attributeOf(argument, "llvm.readonly") &&
         !attributeOf(argument, "llvm.readnone");
}

std::optional<uint64_t>
ExternalCall::bytesPassedByValue(unsigned argument) const {
  auto type = dyn_cast_or_null<TypeAttr>(attributeOf(argument, "llvm.byval"));
  if (!type)
    return std::nullopt;
  TypeExtent extent =
      llvmir::layoutAt(t.module, declaration).extentOf(type.getValue());
  return extent.isSized ? std::optional(extent.allocSize) : std::nullopt;
}

bool ExternalCall::emit(const Signature &declared, TypeRange ownArguments,
                        TypeRange ownResults, ArrayRef<Scalar> parts,
                        Scalars &results) {
  t.observe(t.module.label({name, Label::Event}), t.boolean(true));
  TypeMatcher given(t, ownArguments), wanted(t, ownResults);
  SmallVector<View, 1> writable;
  for (auto [index, declaredType] : llvm::enumerate(declared.arguments)) {
    const TypeInfo *type = findBoundaryType(t, declaredType);
    std::optional<Crossing> value =
        type ? given.receive(*type, parts) : std::nullopt;
    if (!value)
      return false;
    std::string operand = name + " operand " + std::to_string(index);
    std::optional<uint64_t> copied = isa<LLVM::LLVMPointerType>(declaredType)
                                         ? bytesPassedByValue(index)
                                         : std::nullopt;
    if (!copied)
      observeValue(t, *value, operand, Label::Event);
    bool isWritable = !copied && mayWrite(index);
    if (type->kind == TypeInfo::MemRef && isWritable)
      writable.push_back(value->view);
    for (const View &bytes : pointees(*value)) {
      t.observeBlock(t.module.label({"the memory at " + operand, Label::Event}),
                     bytes.first(), copied ? t.i64(*copied) : bytes.sizes[0], 8,
                     core::Format::Integer);
      if (isWritable)
        writable.push_back(bytes);
    }
  }

  t.module.assume("an external function touches only the buffers passed to it");
  for (const View &view : writable) {
    Scalar writes =
        t.input(t.module.interface.addSlot(
                    {InputSlot::Scalar, 1, {}, {}, name + " writes"}),
                1, t.i64(0));
    Scalar room = t.produce(core::Op::SizeOf, 64, view.block, {}, /*imm=*/1);
    t.ifThen(writes & ~t.isZero(room), [&] { overwrite(view); });
  }
  for (Type declaredType : declared.results) {
    const TypeInfo *type = findBoundaryType(t, declaredType);
    const TypeInfo *own = wanted.nextBuffer();
    if (!type ||
        !wanted.pass(drawValue(*type, own && own->kind == TypeInfo::Tensor),
                     results))
      return false;
  }
  return given.isDone() && wanted.isDone();
}

Scalars Translator::callBody(Operation *function, ArrayRef<Scalar> arguments) {
  Signature signature(function);
  SmallVector<unsigned> widths;
  for (Type type : signature.results)
    for (const Part &part : info(type).parts)
      widths.push_back(part.width);
  return call(module.functionIndex(function), arguments, widths);
}

/// Translator::callBody, if `op` has the types of its callee.
static Scalars callDefined(Translator &t, Operation *op, Operation *function,
                           TypeRange types, ArrayRef<Scalar> parts) {
  Signature signature(function);
  if (!llvm::equal(signature.arguments, types) ||
      !llvm::equal(signature.results, op->getResultTypes())) {
    // What verifies although the types differ is variadic or indirect.
    if (op->isRegistered())
      t.unsupported("a call whose types are not its callee's");
    else
      t.invalid("a call's types are not its callee's");
    return t.variables(op->getResultTypes());
  }
  return t.callBody(function, parts);
}

Scalars Translator::callFunction(Operation *op, Operation *function,
                                 OperandRange arguments) {
  if (hasBody(function)) {
    Scalars copies;
    for (Value argument : arguments) {
      const TypeInfo &type = info(argument.getType());
      copies.append(type.kind == TypeInfo::Tensor
                        ? view(argument).clone(BlockKind::Value).toParts(type)
                        : parts(argument));
    }
    return callDefined(*this, op, function, arguments.getTypes(), copies);
  }

  StringRef path = module.symbols.pathOf(function);
  if (auto rule = module.semantics.libraries.find(
          SymbolTable::getSymbolName(function).getValue());
      rule != module.semantics.libraries.end()) {
    rule->second(*this, op, arguments);
    if (llvm::all_of(op->getResults(),
                     [&](Value result) { return bindings.contains(result); }))
      return parts(op->getResults());
    unsupported("this call of @" + path);
    return variables(op->getResultTypes());
  }

  Operation *original = module.interface.source.lookupPath(path);
  Scalars results;
  if (original && !hasBody(original)) {
    Signature declared(original);
    // The extra operands of a variadic call are observed as they are.
    size_t fixed = Signature(function).arguments.size();
    if (fixed < arguments.size())
      llvm::append_range(declared.arguments,
                         arguments.drop_front(fixed).getTypes());
    if (ExternalCall(*this, path, original)
            .emit(declared, arguments.getTypes(), op->getResultTypes(),
                  parts(arguments), results))
      return results;
  }
  unsupported("a call of @" + path + ", which the source does not declare so");
  return variables(op->getResultTypes());
}

void Translator::callSymbol(Operation *op, SymbolRefAttr callee,
                            OperandRange arguments) {
  Operation *function = callee ? module.symbols.lookup(op, callee) : nullptr;
  if (!function ||
      !module.semantics.isFunction(function->getName().getStringRef()))
    return unsupported("a call of something other than a known function");
  bindAll(op->getResults(),
          hasBody(function) ? callDefined(*this, op, function,
                                          arguments.getTypes(), take(arguments))
                            : callFunction(op, function, arguments));
}
