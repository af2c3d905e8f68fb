#include "oracles/semantics/EntryFunction.h"

#include "oracles/semantics/Boundary.h"
#include "oracles/semantics/Layouts.h"

#include <map>

using namespace assay;
using namespace mlir;
using core::BlockKind;
using core::InputSlot;
using core::Label;

static constexpr uint64_t argumentAlignment = 4096;

namespace {
class EntryBuilder {
public:
  explicit EntryBuilder(Translator &t) : t(t), interface(t.module.interface) {}

  bool build(Operation *function, Operation *sourceFunction);

private:
  Scalar readSlot(InputSlot::Kind kind, const std::string &name) {
    return t.input(interface.addSlot({kind, 64, {}, {}, name}), 64, t.i64(0));
  }
  unsigned fill(Scalar block, const Part &part,
                const std::optional<APInt> &limit, const std::string &name);
  Crossing makePlain(const TypeInfo &type, const std::string &name);
  core::Pointer makePointer(const std::string &name);
  Crossing makeBuffer(const TypeInfo &type, const std::string &name,
                      bool isTensor);
  View spreadOut(const TypeInfo &type, const View &dense,
                 const std::string &name);
  void alias(Crossing &value, const std::string &name);
  void observeGlobals();

  Translator &t;
  Interface &interface;
  std::vector<Interface::Argument> slots;
  SmallVector<Crossing, 4> arguments;
  /// Blocks whose final contents are observed whole.
  struct WholeBlock {
    Scalar block;
    Part part;
    std::string name;
  };
  SmallVector<WholeBlock> wholeBlocks;
};
} // namespace

unsigned EntryBuilder::fill(Scalar block, const Part &part,
                            const std::optional<APInt> &limit,
                            const std::string &name) {
  unsigned slot = interface.addSlot(
      {InputSlot::Elements, part.width, part.format, limit, name});
  t.perform(core::Op::InputBlock, block, slot);
  return slot;
}

core::Pointer EntryBuilder::makePointer(const std::string &name) {
  t.module.assume("a pointer argument points to " +
                  Twine(interface.pointeeBytes) + " bytes");
  Scalar skew = readSlot(InputSlot::Layout, "misalignment of pointers");
  Scalar size = t.i64(interface.pointeeBytes);
  Scalar block = t.alloc(BlockKind::Argument, size + skew, argumentAlignment);
  Scalar pointee = t.alloc(BlockKind::Argument, size, argumentAlignment);
  t.fillBytes({block, t.i64(0)}, skew, t.constant(8, 0));
  slots.back().values.push_back(fill(pointee, {8}, std::nullopt, name));
  t.copyBytes({block, skew}, {pointee, t.i64(0)}, size);
  wholeBlocks.push_back({block, {8}, "the memory at " + name});
  if (!interface.loadsPointers)
    return {block, skew};

  // The bytes move one step further away, behind a table of pointers to them.
  Scalar isIndirect = readSlot(InputSlot::Layout, "indirection of " + name);
  t.ifThen(~t.isZero(isIndirect), [&] {
    Scalar address = t.address({pointee, t.i64(0)});
    t.loop(t.i64(interface.pointeeBytes / 8),
           [&](Scalar index) { t.store({block, skew + index * 8}, address); });
  });
  wholeBlocks.push_back({pointee, {8}, "the memory behind " + name});
  return {block, skew};
}

Crossing EntryBuilder::makePlain(const TypeInfo &type,
                                 const std::string &name) {
  Crossing value{&type};
  for (auto [index, part] : llvm::enumerate(type.parts)) {
    bool isOnlyPart = type.parts.size() == (part.kind == Part::Data ? 1 : 2);
    std::string partName =
        isOnlyPart ? name : name + " part " + std::to_string(index);
    if (part.kind == Part::Data) {
      unsigned slot = interface.addSlot(
          {InputSlot::Scalar, part.width, part.format, type.limit, partName});
      slots.back().values.push_back(slot);
      value.parts.push_back(t.input(slot, part.width, t.i64(0)));
    } else if (part.kind == Part::PointerBlock) {
      core::Pointer pointer = makePointer(partName);
      value.parts.append({pointer.block, pointer.offset});
    }
  }
  return value;
}

/// Moves the elements of `dense` into a block with the strides of `type`.
View EntryBuilder::spreadOut(const TypeInfo &type, const View &dense,
                             const std::string &name) {
  unsigned rank = dense.rank();
  ArrayRef<Part> strides = ArrayRef(type.parts).take_back(rank);
  std::optional<int64_t> offset = type.parts[2].fixed;
  bool isStatic =
      offset && llvm::all_of(strides, [](const Part &p) { return p.fixed; });
  Scalar gap =
      isStatic ? Scalar() : readSlot(InputSlot::Layout, "gaps in " + name);

  View view = dense;
  view.offset = offset ? t.i64(*offset) : gap;
  Scalar extent = t.i64(1);
  for (auto [size, stride] : llvm::zip(view.sizes, strides)) {
    if (!stride.fixed)
      continue;
    Scalar covered = size * std::abs(*stride.fixed);
    extent = t.smax(extent, covered);
    // Dynamic sizes stay small enough for the elements to be distinct.
    for (const Part &other : strides)
      if (!t.knownInt(size) && other.fixed &&
          std::abs(*other.fixed) > std::abs(*stride.fixed))
        t.require(core::Op::SLe, covered, t.i64(std::abs(*other.fixed)),
                  "the elements of an argument overlap");
  }
  Scalar lowest = t.smin(view.offset, t.i64(0)), highest = view.offset;
  for (unsigned dim = rank; dim-- > 0;) {
    std::optional<int64_t> fixed = strides[dim].fixed;
    view.strides[dim] = fixed ? t.i64(*fixed) : extent + gap;
    if (!fixed)
      extent = view.strides[dim] * t.smax(view.sizes[dim], t.i64(1));
    Scalar reach = t.smax(view.sizes[dim] - 1, t.i64(0)) * view.strides[dim];
    Scalar &end = fixed.value_or(0) < 0 ? lowest : highest;
    end = end + reach;
  }

  view.block = View::allocate(t, BlockKind::Argument, *type.element,
                              {highest - lowest + 1}, argumentAlignment)
                   .block;
  view.base = lowest * -static_cast<int64_t>(type.element->elementBytes());
  const Part &part = type.element->parts[0];
  fill(view.block, part, type.element->limit, "the gaps of " + name);
  view.copyFrom(dense);
  wholeBlocks.push_back({view.block, part, "the buffer around " + name});
  return view;
}

Crossing EntryBuilder::makeBuffer(const TypeInfo &type, const std::string &name,
                                  bool isTensor) {
  Interface::Argument &argument = slots.back();
  if (type.isUnranked) {
    SmallVector<int64_t> shape(*interface.unrankedRank, ShapedType::kDynamic);
    argument.type = cast<ShapedType>(type.type).clone(shape);
    View view = makeBuffer(t.info(argument.type), name, isTensor).view;
    view.dynamicRank = t.i64(shape.size());
    return {&type, {}, view};
  }
  argument.shape.assign(type.shape);
  argument.lanes = type.element->parts.size();
  Scalars sizes = t.sizes(type.shape, {});
  for (auto [dim, size] : llvm::enumerate(type.shape)) {
    if (!ShapedType::isDynamic(size))
      continue;
    unsigned slot = interface.addSlot(
        {InputSlot::Size, 64, {}, {}, name + " size " + std::to_string(dim)});
    argument.sizes.push_back(slot);
    sizes[dim] = t.input(slot, 64, t.i64(0));
  }
  View view =
      View::allocate(t, isTensor ? BlockKind::Value : BlockKind::Argument,
                     *type.element, sizes, argumentAlignment);
  argument.values.push_back(
      fill(view.block, type.element->parts[0], type.element->limit, name));
  auto memref = dyn_cast<MemRefType>(type.type);
  if (memref && !memref.getLayout().isIdentity() && !lacksStrides(memref))
    view = spreadOut(type, view, name);
  return {&type, {}, view};
}

static bool mayAlias(const TypeInfo &type) {
  return type.kind == TypeInfo::MemRef ||
         (type.parts.size() == 2 && type.parts[0].kind == Part::PointerBlock);
}

/// Lets the input replace `value` by an earlier argument of the same type.
void EntryBuilder::alias(Crossing &value, const std::string &name) {
  const TypeInfo &type = *value.type;
  if (!mayAlias(type))
    return;
  bool isMemRef = type.kind == TypeInfo::MemRef;
  int64_t choice = 0;
  for (const Crossing &earlier : arguments) {
    if (!mayAlias(*earlier.type))
      continue;
    if (!interface.aliasArguments)
      return t.module.assume("memref and pointer arguments do not alias");
    if (earlier.type != &type) {
      t.module.assume("arguments of different types do not alias");
      continue;
    }
    Scalar isChosen = t.eq(readSlot(InputSlot::Layout, "aliasing of " + name),
                           t.i64(++choice));
    Scalars own = isMemRef ? value.view.toParts(type) : value.parts;
    Scalars other = isMemRef ? earlier.view.toParts(type) : earlier.parts;
    for (auto [part, replacement] : llvm::zip(own, other))
      if (part.reg != replacement.reg)
        part = t.select(isChosen, replacement, part);
    if (isMemRef)
      value.view = View::fromParts(type, own);
    else
      value.parts = own;
  }
}

void EntryBuilder::observeGlobals() {
  ModuleTranslator &module = t.module;
  bool isSource = &module.symbols == &interface.source;
  if (isSource) {
    interface.observedGlobals.clear();
    for (Operation *global : interface.source.globals) {
      if (!isPublicSymbol(global) || global->hasAttr("constant"))
        continue;
      int32_t block = module.globalBlock(global);
      if (!block)
        return;
      const core::Global &storage = module.program.globals[-1 - block];
      const TypeInfo *element = module.globalElements[-1 - block];
      if (!storage.isConstant)
        interface.observedGlobals.push_back(
            {interface.source.pathOf(global), storage.size,
             element ? element->parts[0] : Part{8}});
    }
  }
  for (const Interface::ObservedGlobal &observed : interface.observedGlobals) {
    Operation *global = module.symbols.lookupPath(observed.path);
    int32_t block = global ? module.globalBlock(global) : 0;
    if (!block || module.program.globals[-1 - block].size != observed.size)
      return t.unsupported("a change to the public global @" + observed.path);
    const Part &part = observed.part;
    t.observeBlock(module.label({("@" + observed.path).str()}),
                   {t.constant(32, block), t.i64(0)},
                   t.i64(observed.size / core::elementBytes(part.width)),
                   part.width, part.format);
  }
}

bool EntryBuilder::build(Operation *function, Operation *sourceFunction) {
  Signature source(sourceFunction), own(function);
  TypeMatcher parameters(t, own.arguments), returned(t, own.results);
  Scalars passed;
  for (auto [index, sourceType] : llvm::enumerate(source.arguments)) {
    const TypeInfo *type = findBoundaryType(t, sourceType);
    if (type && type->isUnranked && !interface.unrankedRank)
      t.unsupported("an unranked argument");
    if (t.module.failure)
      return false;
    std::string name = "argument " + std::to_string(index);
    slots.push_back({sourceType});
    const TypeInfo *next = parameters.nextBuffer();
    Crossing value =
        type->isBuffer()
            ? makeBuffer(*type, name, next && next->kind == TypeInfo::Tensor)
            : makePlain(*type, name);
    alias(value, name);
    if (!parameters.pass(value, passed))
      return false;
    arguments.push_back(std::move(value));
  }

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
                             t.sizes(type->shape, {}), argumentAlignment)};
    if (!parameters.pass(*result, passed))
      return false;
  }
  if (!parameters.isDone() || t.module.failure)
    return false;

  SmallVector<unsigned> widths;
  for (Type type : own.results)
    for (const Part &part : t.info(type).parts)
      widths.push_back(part.width);
  Scalars given = t.call(t.module.functionIndex(function), passed, widths);
  ArrayRef<Scalar> rest = given;
  for (auto [index, result] : llvm::enumerate(results)) {
    if (!result)
      result = returned.receive(*resultTypes[index], rest);
    if (!result)
      return false;
    observeValue(t, *result, "result " + std::to_string(index),
                 Label::Contents);
  }

  for (auto [index, argument] : llvm::enumerate(arguments))
    if (argument.type->kind == TypeInfo::MemRef)
      observeValue(t, argument, "argument " + std::to_string(index),
                   Label::Contents);
  for (const auto &[block, part, name] : wholeBlocks)
    t.observeBlock(t.module.label({name}), {block, t.i64(0)},
                   t.apply(core::Op::UDiv, t.sizeOf(block),
                           t.i64(core::elementBytes(part.width))),
                   part.width, part.format);
  observeGlobals();
  interface.arguments = std::move(slots);
  return returned.isDone();
}

/// Calls the `ctors` or the `dtors` of a program that runs as a whole, in the
/// order of their priorities.
static void callLifetimeFunctions(Translator &t, StringRef kind) {
  if (t.module.interface.hasTarget)
    return;
  std::multimap<int64_t, Operation *> functions;
  for (Operation &op : *t.module.root.getBody()) {
    if (!op.isRegistered() ||
        op.getName().getStringRef() != ("llvm.mlir.global_" + kind).str())
      continue;
    for (auto [name, priority] : llvm::zip(
             op.getAttrOfType<ArrayAttr>(kind).getAsRange<SymbolRefAttr>(),
             op.getAttrOfType<ArrayAttr>("priorities")
                 .getAsRange<IntegerAttr>()))
      functions.emplace(kind == "ctors" ? priority.getInt()
                                        : -priority.getInt(),
                        t.module.symbols.lookup(&op, name));
  }
  for (Operation *function : llvm::make_second_range(functions)) {
    if (!function || !hasBody(function) ||
        !Signature(function).arguments.empty() ||
        !Signature(function).results.empty())
      return t.unsupported("one of the global " + kind);
    t.call(t.module.functionIndex(function), {}, {});
  }
}

void assay::emitEntryFunction(Translator &t, Operation *function,
                              Operation *sourceFunction) {
  t.origin = function;
  callLifetimeFunctions(t, "ctors");
  if (!EntryBuilder(t).build(function, sourceFunction))
    t.unsupported("this change of a public function's signature");
  callLifetimeFunctions(t, "dtors");
  t.ret({});
}
