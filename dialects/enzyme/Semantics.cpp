// Enzyme's caches and gradients, whichever dialect defines them, if any.
//
// A gradient is a block that holds one value. A cache is a block that holds a
// CacheState. Both own the tensors in them.

#include "dialects/enzyme/Parallel.h"
#include "oracles/translate/values/TypeName.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"

using namespace assay;
using namespace mlir;

namespace {

/// The entries of a cache lie in a block that doubles when it is full.
struct CacheState {
  static constexpr int64_t firstCapacity = 32;

  CacheState(Translator &t, Scalar header)
      : entries{header, t.i64(0)}, used{header, t.i64(8)},
        capacity{header, t.i64(16)} {}
  static constexpr int64_t size = 24;

  /// The places of the block, and of two sizes in bytes.
  core::Pointer entries, used, capacity;
};

} // namespace

static std::optional<TypeInfo> describeHandle(ModuleTranslator &module,
                                              Type type) {
  ScopedDiagnosticHandler silence(type.getContext(),
                                  [](Diagnostic &) { return success(); });
  std::string text;
  llvm::raw_string_ostream(text) << type;
  StringRef inner = StringRef(text).split('<').second.rsplit('>').first;
  Type parsed = parseType(inner, type.getContext());
  const TypeInfo *element = parsed ? module.findType(parsed) : nullptr;
  if (!element || element->isUnranked)
    return std::nullopt;
  TypeInfo info = TypeInfo::handle(32);
  info.element = element;
  return info;
}

/// `kind` is "Cache" or "Gradient".
static bool isHandle(const TypeInfo &info, StringRef kind) {
  std::string storage;
  return nameOfType(info.type, storage).split('.') ==
         std::pair(StringRef("enzyme"), kind);
}

static void initCache(Translator &t, Value handle, const TypeInfo &element) {
  Scalar header = t.alloc(core::BlockKind::Heap, t.i64(CacheState::size));
  CacheState state(t, header);
  Scalar capacity = t.i64(CacheState::firstCapacity * element.elementBytes());
  t.store(state.entries, t.allocStack(capacity));
  t.store(state.used, t.i64(0));
  t.store(state.capacity, capacity);
  t.bind(handle, header);
}

/// The contents are unspecified, but a buffer is well formed: a pass may copy
/// it around before the first set.
static void initGradient(Translator &t, Value handle, const TypeInfo &element) {
  Scalar cell = t.alloc(core::BlockKind::Heap, t.i64(element.elementBytes()));
  Scalars parts;
  if (element.kind == TypeInfo::Tensor) {
    Scalars sizes;
    for (int64_t size : element.shape)
      sizes.push_back(t.i64(ShapedType::isDynamic(size) ? 0 : size));
    parts = View::allocate(t, core::BlockKind::Value, *element.element, sizes)
                .toParts(element);
  } else if (element.isBuffer()) {
    for (const Part &part : element.parts)
      parts.push_back(t.constant(part.width, part.fixed.value_or(0)));
  }
  storeParts({cell, t.i64(0)}, parts);
  t.bind(handle, cell);
}

static void translateEnzymeInit(Translator &t, Operation *op) {
  if (op->getNumOperands() != 0 || op->getNumResults() != 1)
    return t.invalid("it must take nothing and give one handle");
  Value handle = op->getResult(0);
  const TypeInfo &info = t.info(handle.getType());
  bool isCache = isHandle(info, "Cache");
  if ((isCache || isHandle(info, "Gradient")) && isSharedByIterations(handle))
    initSharedHandle(t, handle, isCache);
  else if (isCache)
    initCache(t, handle, *info.element);
  else if (isHandle(info, "Gradient"))
    initGradient(t, handle, *info.element);
  else
    t.invalid("it must give a cache or a gradient");
}

static void pushOnCache(Translator &t, Operation *op, const TypeInfo &element) {
  CacheState state(t, t.scalar(op->getOperand(0)));
  Scalar used = t.load(state.used, 64);
  Scalar capacity = t.load(state.capacity, 64);
  t.growIf(t.eq(used, capacity), [&] {
    Scalar old = t.load(state.entries, 32);
    Scalar larger = t.alloc(core::BlockKind::Heap, capacity * 2);
    t.copyBytes({larger, t.i64(0)}, {old, t.i64(0)}, capacity);
    t.perform(core::Op::Free, old);
    t.store(state.entries, larger);
    t.store(state.capacity, capacity * 2);
  });
  storeParts({t.load(state.entries, 32), used}, t.take(op->getOpOperand(1)));
  t.store(state.used, used + element.elementBytes());
}

static void popFromCache(Translator &t, Operation *op,
                         const TypeInfo &element) {
  CacheState state(t, t.scalar(op->getOperand(0)));
  Scalar used = t.load(state.used, 64);
  t.undefinedIf(t.isZero(used), "pop of an empty cache");
  Scalar top = used - element.elementBytes();
  t.store(state.used, top);
  t.bind(op->getResult(0),
         loadParts({t.load(state.entries, 32), top}, element));
}

static void setGradient(Translator &t, Operation *op, const TypeInfo &element) {
  core::Pointer cell{t.scalar(op->getOperand(0)), t.i64(0)};
  if (element.kind == TypeInfo::Tensor)
    View::fromParts(element, loadParts(cell, element)).discard();
  storeParts(cell, t.take(op->getOpOperand(1)));
}

static void getGradient(Translator &t, Operation *op, const TypeInfo &element) {
  Scalars parts = loadParts({t.scalar(op->getOperand(0)), t.i64(0)}, element);
  if (element.kind == TypeInfo::Tensor)
    t.bind(op->getResult(0),
           View::fromParts(element, parts).clone(core::BlockKind::Value));
  else
    t.bind(op->getResult(0), parts);
}

using HandleAccess = void (*)(Translator &, Operation *, const TypeInfo &);

/// Checks what no verifier has if the dialect is unregistered.
static OpRule accessRule(StringRef kind, bool writes, HandleAccess emit,
                         HandleAccess emitShared) {
  return [=](Translator &t, Operation *op) {
    if (op->getNumOperands() != (writes ? 2 : 1) ||
        op->getNumResults() != (writes ? 0 : 1))
      return t.invalid("wrong number of operands or results");
    const TypeInfo &handle = t.info(op->getOperand(0).getType());
    Value value = writes ? op->getOperand(1) : op->getResult(0);
    if (!isHandle(handle, kind) || handle.element->type != value.getType())
      return t.invalid("the handle is no " + kind + " of the value's type");
    Value used = op->getOperand(0);
    bool isShared = isSharedByIterations(used);
    if (isShared &&
        (!used.getDefiningOp() ||
         used.getDefiningOp()->getName().getStringRef() != "enzyme.init"))
      return t.unsupported("a handle that is passed to parallel iterations");
    (isShared ? emitShared : emit)(t, op, *handle.element);
  };
}

namespace assay {

void addEnzymeSemantics(SemanticsTable &table) {
  table.type("enzyme.Cache", describeHandle);
  table.type("enzyme.Gradient", describeHandle);
  table.op("enzyme.init", translateEnzymeInit);
  table.op("enzyme.push",
           accessRule("Cache", true, pushOnCache, pushInParallel));
  table.op("enzyme.pop",
           accessRule("Cache", false, popFromCache, popInParallel));
  table.op("enzyme.set",
           accessRule("Gradient", true, setGradient, setInParallel));
  table.op("enzyme.get",
           accessRule("Gradient", false, getGradient, getGradient));
  table.op("enzyme.ignore_derivatives", [](Translator &t, Operation *op) {
    if (op->getNumOperands() != 1 ||
        !llvm::equal(op->getOperandTypes(), op->getResultTypes()))
      return t.invalid("it must give the one type that it takes");
    t.bind(op->getResult(0), t.take(op->getOpOperand(0)));
  });
}

} // namespace assay
