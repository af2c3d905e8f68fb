// LLZK's arrays and functions. In a function an array is a reference; into and
// out of one it goes by value. The ops may be unregistered, and so unverified:
// each rule checks its op's form.

#include "dialects/llzk/Dialect.h"
#include "dialects/llzk/semantics/Spelling.h"
#include "oracles/translate/outside/Calls.h"

using namespace assay;
using namespace mlir;

/// Nothing frees an array, and it may outlive the function that made it.
static constexpr core::BlockKind arrayStorage = core::BlockKind::Heap;

static std::optional<TypeInfo> describeArray(ModuleTranslator &module,
                                             Type type) {
  std::optional<llzk::ArrayShape> shape = llzk::readArrayShape(type);
  const TypeInfo *element = shape ? module.findType(shape->element) : nullptr;
  if (!element)
    return std::nullopt;
  return TypeInfo::dense(TypeInfo::Array, *element, shape->sizes);
}

/// Null unless `value` is an array.
static const TypeInfo *arrayInfo(Translator &t, Value value) {
  const TypeInfo &info = t.info(value.getType());
  return info.kind == TypeInfo::Array ? &info : nullptr;
}

/// Binds `array` to fresh storage, filled with `elements` if there are any.
static void bindNewArray(Translator &t, Value array, ValueRange elements) {
  const TypeInfo &info = t.info(array.getType());
  if (ShapedType::isDynamicShape(info.shape))
    return t.unsupported("a new array of unknown size");
  uint64_t count = 1;
  for (int64_t size : info.shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  if (!elements.empty() && elements.size() != count)
    return t.invalid("it needs no elements, or all of them");

  View view =
      View::allocate(t, arrayStorage, *info.element, t.sizes(info.shape, {}));
  for (auto [position, element] : llvm::enumerate(elements)) {
    if (element.getType() != info.element->type)
      return t.invalid("an element has the wrong type");
    storeParts(view.first() + position * info.element->elementBytes(),
               t.parts(element));
  }
  t.bind(array, view);
}

static void translateNewArray(Translator &t, Operation *op) {
  if (op->getNumResults() != 1 || !arrayInfo(t, op->getResult(0)))
    return t.invalid("it needs an array result");
  bindNewArray(t, op->getResult(0), op->getOperands());
}

static void translateNondet(Translator &t, Operation *op) {
  if (op->getNumResults() != 1 || op->getNumOperands() != 0)
    return t.invalid("it needs one result and no operand");
  Value result = op->getResult(0);
  if (arrayInfo(t, result))
    return bindNewArray(t, result, {});
  if (t.info(result.getType()).isBuffer())
    return t.unsupported("an arbitrary tensor or memref");
  // It is one value for all its uses, and one that its type has.
  const TypeInfo &type = t.info(result.getType());
  Scalars parts = t.unspecifiedOf(type.type);
  for (Scalar &part : parts) {
    part = t.apply(core::Op::Freeze, part);
    if (type.limit)
      part = t.select(t.ult(part, t.constant(*type.limit)), part,
                      t.constant(part.width, 0));
  }
  t.bind(result, parts);
}

namespace {
/// The parts of `read`, `write`, `extract` and `insert`.
struct ArrayAccess {
  View array;
  Scalars indices;
  /// What is read or written: an element, or a subarray.
  Value data;

  /// The elements behind the leading `indices`.
  View subarray() const {
    View leading = array;
    leading.sizes.truncate(indices.size());
    leading.requireInBounds(indices);
    return View::dense(array.at(indices), *array.element,
                       ArrayRef(array.sizes).drop_front(indices.size()));
  }
};
} // namespace

/// An op on an array and indices, whose data is its last operand if it
/// `writes`, and else its result.
static void addArrayAccess(SemanticsTable &table, StringRef name, bool writes,
                           bool isSubarray,
                           void (*rule)(Translator &, const ArrayAccess &)) {
  table.op(name, [=](Translator &t, Operation *op) {
    ValueRange operands = op->getOperands();
    if (operands.size() <= writes || op->getNumResults() == writes ||
        op->getNumResults() > 1 || !arrayInfo(t, operands.front()))
      return t.invalid("it has the wrong operands or results");
    const TypeInfo &array = *arrayInfo(t, operands.front());
    ValueRange indices = operands.drop_front().drop_back(writes);
    Value data = writes ? operands.back() : op->getResult(0);
    const TypeInfo *part = arrayInfo(t, data);
    if (isSubarray != (part != nullptr) ||
        (part ? part->element->type : data.getType()) != array.element->type ||
        indices.size() + (part ? part->shape.size() : 0) !=
            array.shape.size() ||
        !llvm::all_of(indices.getTypes(), llvm::IsaPred<IndexType>))
      return t.invalid("its indices or its data do not fit the array");
    rule(t, {t.view(operands.front()), t.parts(indices), data});
  });
}

static void translateArrayLength(Translator &t, Operation *op) {
  if (op->getNumOperands() != 2 || op->getNumResults() != 1 ||
      !arrayInfo(t, op->getOperand(0)) ||
      !op->getOperand(1).getType().isIndex() ||
      !op->getResult(0).getType().isIndex())
    return t.invalid("it needs an array, an index and an index result");
  t.bind(op->getResult(0),
         t.view(op->getOperand(0)).sizeAlong(t.scalar(op->getOperand(1))));
}

/// Gives each array among `values` storage of its own.
static void copyArrays(Translator &t, ValueRange values) {
  for (Value value : values)
    if (!t.module.failure && arrayInfo(t, value))
      t.bind(value, t.view(value).clone(arrayStorage));
}

static void translateFunctionCall(Translator &t, Operation *op) {
  auto callee = op->getAttrOfType<SymbolRefAttr>("callee");
  if (!callee)
    return t.invalid("it needs a 'callee'");
  auto segments = op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
  if (segments && segments.size() == 2 && segments[1] != 0)
    return t.unsupported("a call with affine map operands");
  callSymbol(t, op, callee, op->getOperands());
  // The callee may have returned one array twice.
  if (op->getNumResults() > 1)
    copyArrays(t, op->getResults());
}

void assay::addArraySemantics(SemanticsTable &table) {
  table.type("array.type", describeArray);
  table.op("array.new", translateNewArray);
  table.op("array.len", translateArrayLength);
  table.op("llzk.nondet", translateNondet);
  addArrayAccess(table, "array.read", /*writes=*/false, /*isSubarray=*/false,
                 [](Translator &t, const ArrayAccess &access) {
                   t.bind(access.data, access.array.load(access.indices));
                 });
  addArrayAccess(table, "array.write", /*writes=*/true, /*isSubarray=*/false,
                 [](Translator &t, const ArrayAccess &access) {
                   access.array.store(access.indices, t.parts(access.data));
                 });
  addArrayAccess(table, "array.extract", /*writes=*/false, /*isSubarray=*/true,
                 [](Translator &t, const ArrayAccess &access) {
                   t.bind(access.data, access.subarray().clone(arrayStorage));
                 });
  addArrayAccess(table, "array.insert", /*writes=*/true, /*isSubarray=*/true,
                 [](Translator &t, const ArrayAccess &access) {
                   access.subarray().copyFrom(t.view(access.data));
                 });

  table.function("function.def", [](Translator &t, Operation *function) {
    copyArrays(t, function->getRegion(0).getArguments());
  });
  table.yield("function.return");
  table.op("function.call", translateFunctionCall);
}
