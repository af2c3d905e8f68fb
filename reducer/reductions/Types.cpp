// Reductions that change a type, or an extent, wherever it occurs.

#include "passes/ir/Surgery.h"
#include "reducer/reductions/Reduction.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

#include <set>

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

/// The types of the program's values and type attributes, and their parts;
/// each before its parts.
static llvm::SetVector<Type> typesOf(Draft &draft) {
  llvm::SetVector<Type> types;
  auto add = [&](Type type) {
    type.walk<WalkOrder::PreOrder>([&](Type part) { types.insert(part); });
  };
  for (Operation *op : draft.ops()) {
    for (NamedAttribute attribute : attributesOf(op))
      if (auto type = dyn_cast<TypeAttr>(attribute.getValue()))
        add(type.getValue());
    llvm::for_each(op->getResultTypes(), add);
    llvm::for_each(op->getOperandTypes(), add);
  }
  return types;
}

/// A constant of `type` that is like `value`, or null.
static Attribute retyped(Attribute value, Type type) {
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value)) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (dense.empty())
      return nullptr;
    auto elements = dense.getValues<Attribute>();
    if (!shaped)
      return retyped(elements[0], type);
    SmallVector<Attribute> kept;
    for (int64_t index :
         llvm::seq(dense.isSplat() ? 1 : shaped.getNumElements()))
      kept.push_back(
          retyped(elements[index % dense.size()], shaped.getElementType()));
    return llvm::is_contained(kept, nullptr)
               ? nullptr
               : DenseElementsAttr::get(shaped, kept);
  }
  auto integer = dyn_cast<IntegerAttr>(value);
  auto real = dyn_cast<FloatAttr>(value);
  if (real && isa<FloatType>(type))
    return FloatAttr::get(type, real.getValueAsDouble());
  if ((!integer && !real) || !type.isIntOrIndex())
    return nullptr;
  APInt bits = integer ? integer.getValue() : real.getValue().bitcastToAPInt();
  return IntegerAttr::get(
      type,
      bits.sextOrTrunc(type.isIndex() ? IndexType::kInternalStorageBitWidth
                                      : type.getIntOrFloatBitWidth()));
}

/// Applies `change` to every type of the program, and to their parts.
static void replaceTypes(Draft &draft, function_ref<Type(Type)> change) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type type) { return change(type); });
  // Other numbers, such as an alignment, have a type that their op fixes.
  replacer.addReplacement([](IntegerAttr number) {
    return std::pair<Attribute, WalkResult>(number, WalkResult::skip());
  });
  for (Operation *op : draft.ops()) {
    for (NamedAttribute attribute : attributesOf(op)) {
      Attribute old = attribute.getValue(), updated;
      auto typed = dyn_cast<TypedAttr>(old);
      if (isa<TypeAttr>(old))
        updated = replacer.replace(old);
      else if (typed && attribute.getName().strref().ends_with("value"))
        if (Type type = replacer.replace(typed.getType());
            type != typed.getType())
          updated = retyped(old, type);
      if (updated && updated != old)
        changeAttribute(op, attribute.getName(), updated);
    }
    replacer.replaceElementsIn(op, /*replaceAttrs=*/false,
                               /*replaceLocs=*/false, /*replaceTypes=*/true);
  }
}

/// Changes every number `from` in attributes to `to`.
static void replaceNumbers(Draft &draft, int64_t from, int64_t to,
                           bool constantsOnly) {
  for (Operation *op : draft.ops()) {
    if (isScheduleOp(op) ||
        (constantsOnly && !op->hasTrait<OpTrait::ConstantLike>()))
      continue;
    for (NamedAttribute attribute : attributesOf(op)) {
      Attribute value = attribute.getValue();
      if (auto number = dyn_cast<IntegerAttr>(value);
          number && number.getValue() == static_cast<uint64_t>(from)) {
        value = IntegerAttr::get(number.getType(), to);
      } else if (auto array = dyn_cast<DenseI64ArrayAttr>(value)) {
        SmallVector<int64_t> elements(array.asArrayRef());
        llvm::replace(elements, from, to);
        value = DenseI64ArrayAttr::get(op->getContext(), elements);
      } else if (auto map = dyn_cast<AffineMapAttr>(value);
                 map && map.getValue().isSingleConstant() &&
                 map.getValue().getSingleConstantResult() == from) {
        value =
            AffineMapAttr::get(AffineMap::getConstantMap(to, op->getContext()));
      }
      if (value != attribute.getValue())
        changeAttribute(op, attribute.getName(), value);
    }
  }
}

/// Makes an extent smaller in all shapes; then also in all sizes and bounds.
static void shrinkExtents(Draft &draft) {
  std::set<int64_t, std::greater<>> extents;
  for (Type type : typesOf(draft))
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      extents.insert(shaped.getShape().begin(), shaped.getShape().end());
  extents.erase(ShapedType::kDynamic);

  for (int64_t extent : extents)
    for (int64_t smaller : simplerNumbers(extent))
      for (bool inNumbers : {true, false}) {
        if (smaller == 0 || !draft.take())
          continue;
        if (inNumbers)
          replaceNumbers(draft, extent, smaller, /*constantsOnly=*/false);
        return replaceTypes(draft, [&](Type type) -> Type {
          auto shaped = dyn_cast<ShapedType>(type);
          if (!shaped || !shaped.hasRank())
            return type;
          SmallVector<int64_t> shape(shaped.getShape());
          llvm::replace(shape, extent, smaller);
          return shaped.clone(shape);
        });
      }
}

/// Types with fewer parts than `type`, or more usual ones.
static SmallVector<Type> simplerTypes(Type type) {
  Builder builder(type.getContext());
  SmallVector<Type> simpler;
  if (isa<IntegerType, FloatType>(type)) {
    for (Type other : std::initializer_list<Type>{
             builder.getI32Type(), builder.getI8Type(), builder.getI64Type(),
             builder.getF32Type()}) {
      if (other == type)
        break;
      if (isa<IntegerType>(other) || isa<FloatType>(type))
        simpler.push_back(other);
    }
  } else if (auto vector = dyn_cast<VectorType>(type)) {
    simpler.push_back(vector.getElementType());
  } else if (auto memref = dyn_cast<MemRefType>(type)) {
    if (Type plain =
            MemRefType::get(memref.getShape(), memref.getElementType());
        plain != type)
      simpler.push_back(plain);
  }
  for (auto addSimpler : registered<ReductionTable>().simplerTypes)
    addSimpler(type, simpler);
  return simpler;
}

/// The size in bytes of each stack slot.
static SmallVector<int64_t> slotSizes(Draft &draft) {
  SmallVector<int64_t> sizes;
  DataLayout layout(draft.program);
  draft.program.walk([&](Operation *op) {
    for (auto slotType : registered<ReductionTable>().slotTypes)
      if (Type type = slotType(op))
        sizes.push_back(layout.getTypeSize(type).getKnownMinValue());
  });
  return sizes;
}

/// Replaces a type by a simpler one. A constant that was the size of a stack
/// slot, such as the length of a copy, follows it.
static void simplifyTypes(Draft &draft) {
  for (Type type : typesOf(draft))
    for (Type simpler : simplerTypes(type)) {
      if (!draft.take())
        continue;
      SmallVector<int64_t> before = slotSizes(draft);
      replaceTypes(draft,
                   [&](Type other) { return other == type ? simpler : other; });
      for (auto [from, to] : llvm::zip_equal(before, slotSizes(draft)))
        if (from != to && from > 1)
          replaceNumbers(draft, from, to, /*constantsOnly=*/true);
      return;
    }
}

void reductions::addTypeReductions(ReductionTable &table) {
  table.add({"shrink-extents", Reduction::Single, 3, 10, shrinkExtents});
  table.add({"simplify-types", Reduction::Single, 2, 50, simplifyTypes});
}
