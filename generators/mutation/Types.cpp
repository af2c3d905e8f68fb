// Mutations of types. They act on the whole module, as ops must agree on types.

#include "generators/builder/Literals.h"
#include "generators/mutation/Mutator.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <map>

using namespace mlir;
using namespace assay;

/// The type of each operand and result in the program that `fits`.
static SmallVector<Type> typesThat(Mutator &mutator,
                                   function_ref<bool(Type)> fits) {
  SmallVector<Type> types;
  mutator.pickOp([&](Operation *op) {
    llvm::append_range(types,
                       llvm::make_filter_range(op->getOperandTypes(), fits));
    llvm::append_range(types,
                       llvm::make_filter_range(op->getResultTypes(), fits));
    return false;
  });
  return types;
}

/// The number `scalar` in `type`; or 1, if that is of the other kind.
static Attribute convertScalar(Attribute scalar, Type type) {
  if (isa<FloatAttr>(scalar) != isa<FloatType>(type))
    return Builder(type.getContext()).getOneAttr(type);
  if (auto integer = dyn_cast<IntegerAttr>(scalar))
    return IntegerAttr::get(type,
                            integer.getValue().sextOrTrunc(integerWidth(type)));
  APFloat number = cast<FloatAttr>(scalar).getValue();
  bool rounded = false;
  number.convert(cast<FloatType>(type).getFloatSemantics(),
                 APFloat::rmNearestTiesToEven, &rounded);
  return FloatAttr::get(type, number);
}

/// `constant` as one of `type`, with its elements repeated to fill that. It
/// stays as it is where there is no such constant.
static Attribute convertConstant(TypedAttr constant, Type type) {
  if (type == constant.getType())
    return constant;
  if (isa<IntegerAttr, FloatAttr>(constant))
    return convertScalar(constant, type);
  auto dense = dyn_cast<DenseElementsAttr>(constant);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!dense || dense.empty() || (shaped && !shaped.hasStaticShape()) ||
      !dense.getElementType().isIntOrIndexOrFloat())
    return constant;
  if (!shaped)
    return convertScalar(*dense.value_begin<Attribute>(), type);
  bool asSplat =
      dense.isSplat() || shaped.getNumElements() > maxMutatedElements;
  SmallVector<Attribute> elements(asSplat ? 1 : shaped.getNumElements());
  for (auto [index, element] : llvm::enumerate(elements))
    element = convertScalar(dense.getValues<Attribute>()[index % dense.size()],
                            shaped.getElementType());
  return DenseElementsAttr::get(shaped, elements);
}

/// Gives values, type attributes and constants the types that `replacer` names,
/// and each other attribute what `adapt` makes of it.
static bool retypeProgram(Mutator &mutator, AttrTypeReplacer &replacer,
                          function_ref<Attribute(Attribute)> adapt) {
  bool changesSignature = false;
  auto retypeAll = [&](ValueRange values) {
    for (Value value : values)
      value.setType(replacer.replace(value.getType()));
  };
  mutator.program.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isScheduleOp(op))
      return WalkResult::skip();
    retypeAll(op->getResults());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        retypeAll(block.getArguments());
    for (NamedAttribute attribute : attributesOf(op)) {
      StringRef name = attribute.getName();
      Attribute old = attribute.getValue(), value = old;
      auto typed = dyn_cast<TypedAttr>(old);
      if (isa<TypeAttr>(old))
        value = replacer.replace(old);
      else if (typed && name.ends_with("value"))
        value = convertConstant(typed, replacer.replace(typed.getType()));
      if (!name.contains_insensitive("segment"))
        value = adapt(value);
      if (value == old)
        continue;
      changesSignature |= name == "function_type";
      changeAttribute(op, name, value);
    }
    return WalkResult::advance();
  });
  return !changesSignature || !mutator.options.keepsSignatures;
}

bool assay::retypeNumbers(Mutator &mutator, function_ref<Type(Type)> scalarFor,
                          bool dropsVectors) {
  auto replacement = [&](Type type) {
    return type.isSignlessIntOrIndexOrFloat() && !type.isInteger(0)
               ? scalarFor(type)
               : type;
  };
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](Type type) -> AttrTypeReplacer::ReplaceFnResult<Type> {
        if (auto vector = dyn_cast<VectorType>(type); vector && dropsVectors)
          return std::pair(replacement(vector.getElementType()),
                           WalkResult::skip());
        return std::pair(replacement(type), WalkResult::advance());
      });
  // The numbers inside a type, such as its memory space, keep their types.
  replacer.addReplacement(
      [](Attribute attribute) -> AttrTypeReplacer::ReplaceFnResult<Attribute> {
        if (isa<TypeAttr>(attribute))
          return std::nullopt;
        return std::pair(attribute, WalkResult::skip());
      });
  return retypeProgram(mutator, replacer, std::identity());
}

static bool changeElementType(Mutator &mutator) {
  Type holder = mutator.any(typesThat(mutator, [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return element.isSignlessIntOrIndexOrFloat() && !element.isInteger(1);
  }));
  if (!holder)
    return false;
  Choices &choices = mutator.choices;
  Type from = getElementTypeOrSelf(holder);
  Type to = isa<FloatType>(from) ? drawFloatType(choices, from.getContext())
            : choices.chance(8)  ? IndexType::get(from.getContext())
                                 : drawIntegerType(choices, from.getContext());
  return retypeNumbers(
      mutator, [&](Type type) { return type == from ? to : type; },
      /*dropsVectors=*/choices.chance(20));
}

using SizeMap = function_ref<int64_t(int64_t)>;

/// `attribute` with other sizes or bounds.
static Attribute withSizes(Attribute attribute, SizeMap sizeFor) {
  MLIRContext *context = attribute.getContext();
  if (auto array = dyn_cast<DenseI64ArrayAttr>(attribute))
    return DenseI64ArrayAttr::get(
        context, llvm::map_to_vector(array.asArrayRef(), sizeFor));
  if (auto map = dyn_cast<AffineMapAttr>(attribute);
      map && map.getValue().isSingleConstant() &&
      map.getValue().getNumInputs() == 0)
    return AffineMapAttr::get(AffineMap::getConstantMap(
        sizeFor(map.getValue().getSingleConstantResult()), context));
  auto integer = dyn_cast<IntegerAttr>(attribute);
  return integer && integer.getType().isIndex()
             ? IntegerAttr::get(integer.getType(), sizeFor(integer.getInt()))
             : attribute;
}

static bool hasSizes(Type type) {
  return isa<VectorType, RankedTensorType, MemRefType>(type) &&
         cast<ShapedType>(type).getRank() > 0;
}

/// Changes the sizes in all types and, if `inNumbers`, in attributes.
static bool resizeProgram(Mutator &mutator, SizeMap sizeFor, bool inNumbers) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type type) -> std::optional<Type> {
    if (!hasSizes(type))
      return std::nullopt;
    auto shape =
        llvm::map_to_vector(cast<ShapedType>(type).getShape(), sizeFor);
    if (isa<VectorType>(type) && *llvm::min_element(shape) <= 0)
      return std::nullopt;
    return cast<ShapedType>(type).clone(shape);
  });
  return retypeProgram(mutator, replacer, [&](Attribute attribute) {
    return inNumbers ? withSizes(attribute, sizeFor) : attribute;
  });
}

static bool changeSize(Mutator &mutator) {
  Type holder = mutator.any(typesThat(mutator, hasSizes));
  if (!holder)
    return false;
  Choices &choices = mutator.choices;
  int64_t from = choices.pick(cast<ShapedType>(holder).getShape());
  if (from <= 0)
    return false;
  int64_t to =
      choices.pick<int64_t>({choices.between(1, 9), choices.between(1, 9),
                             from - 1, from + 1, ShapedType::kDynamic});
  // Zero and one are seldom sizes where they stand as numbers.
  return resizeProgram(
      mutator, [&](int64_t size) { return size == from ? to : size; },
      from > 1 && to > 0 && !choices.chance(25));
}

/// Makes every size of the large types small. Numbers near a size, such as the
/// last index, keep their distance from it.
static bool shrinkSizes(Mutator &mutator) {
  constexpr int64_t largeCount = 1024, smallSize = 8, reach = 3;
  std::map<int64_t, int64_t> shrunk;
  for (Type type : typesThat(mutator, hasSizes)) {
    ArrayRef<int64_t> shape = cast<ShapedType>(type).getShape();
    double count = 1;
    for (int64_t size : shape)
      count *= std::max<int64_t>(size, 1);
    for (int64_t size : shape)
      if (count > largeCount && size > smallSize)
        shrunk[size] = 0;
  }
  int64_t last = 0, next = mutator.choices.between(3, 5);
  for (auto &[size, small] : shrunk) {
    next += size - last <= reach ? size - last : mutator.choices.between(1, 2);
    small = next;
    last = size;
  }
  auto sizeFor = [&](int64_t number) {
    auto above = shrunk.lower_bound(number);
    return number > smallSize && above != shrunk.end() &&
                   above->first - number <= reach
               ? above->second - (above->first - number)
               : number;
  };
  return !shrunk.empty() && resizeProgram(mutator, sizeFor, true);
}

void assay::addTypeMutations(MutationTable &table) {
  table.add({{"change-element-type", 6, changeElementType},
             {"change-size", 5, changeSize},
             {"shrink-sizes", 1, shrinkSizes}});
}
