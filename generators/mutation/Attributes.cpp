// Mutations of constants and of the other attributes of an op.

#include "generators/builder/Literals.h"
#include "generators/mutation/Mutator.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace assay;

/// Whether the attribute `name` says what `op` computes. The others describe
/// the op's own layout, or are notes for some pass, which trusts them.
static bool isParameter(Operation *op, StringRef name) {
  return !name.contains_insensitive("segment") && symbolName(op).empty() &&
         !constantValueOf(op) &&
         !(op->isRegistered() && op->getDiscardableAttr(name));
}

using AttributeFilter = bool (*)(Attribute);
using AttributeEdit = Attribute (*)(Choices &, Attribute);

/// Whether `attribute` fits, or is an array with an element that does.
static bool holdsFitting(Attribute attribute, AttributeFilter fits) {
  auto array = dyn_cast<ArrayAttr>(attribute);
  return fits(attribute) || (array && llvm::any_of(array, [&](Attribute each) {
                               return holdsFitting(each, fits);
                             }));
}

static Attribute editFitting(Mutator &mutator, Attribute attribute,
                             AttributeFilter fits, AttributeEdit edit) {
  if (fits(attribute))
    return edit(mutator.choices, attribute);
  SmallVector<Attribute> elements(cast<ArrayAttr>(attribute).getValue());
  SmallVector<Attribute *> places;
  for (Attribute &element : elements)
    if (holdsFitting(element, fits))
      places.push_back(&element);
  Attribute &place = *mutator.any(places);
  place = editFitting(mutator, place, fits, edit);
  return place ? ArrayAttr::get(attribute.getContext(), elements) : Attribute();
}

static SmallVector<NamedAttribute> parametersOf(Operation *op,
                                                AttributeFilter fits) {
  SmallVector<NamedAttribute> all = attributesOf(op);
  llvm::erase_if(all, [&](NamedAttribute each) {
    return !isParameter(op, each.getName()) ||
           !holdsFitting(each.getValue(), fits);
  });
  return all;
}

/// Edits one parameter of one op, or an element of one, that fits.
static bool editParameter(Mutator &mutator, AttributeFilter fits,
                          AttributeEdit edit) {
  Operation *op = mutator.pickOp(
      [&](Operation *op) { return !parametersOf(op, fits).empty(); });
  if (!op)
    return false;
  NamedAttribute old = mutator.choices.pick(parametersOf(op, fits));
  Attribute value = editFitting(mutator, old.getValue(), fits, edit);
  if (value)
    changeAttribute(op, old.getName(), value);
  return value != nullptr;
}

static APInt numberNear(Choices &choices, const APInt &number) {
  auto wrapped = [&](int64_t small) {
    return APInt(64, small).sextOrTrunc(number.getBitWidth());
  };
  return choices.pick({number + 1, number - 1, number + 2, number.shl(1),
                       number.ashr(1), -number, wrapped(0), wrapped(1),
                       wrapped(choices.below(16))});
}

static Attribute otherScalar(Choices &choices, TypedAttr old) {
  if (old.getType().isInteger(0))
    return {};
  auto integer = dyn_cast<IntegerAttr>(old);
  if (integer && choices.chance(60))
    return IntegerAttr::get(old.getType(),
                            numberNear(choices, integer.getValue()));
  return drawLiteral(choices, old.getType());
}

static Attribute otherElements(Choices &choices, DenseElementsAttr old) {
  if (old.empty() || !old.getElementType().isIntOrIndexOrFloat())
    return {};
  auto vector = dyn_cast<VectorType>(old.getType());
  bool asSplat = old.size() > maxMutatedElements ||
                 (vector && vector.isScalable()) || choices.chance(25);
  auto values = old.getValues<Attribute>();
  SmallVector<Attribute> elements(values.begin(),
                                  asSplat ? values.begin() + 1 : values.end());
  Attribute &element = elements[choices.below(elements.size())];
  element = otherScalar(choices, cast<TypedAttr>(element));
  return element ? DenseElementsAttr::get(old.getType(), elements) : nullptr;
}

static bool changeConstant(Mutator &mutator) {
  Operation *op = mutator.pickOp([](Operation *op) {
    return isa_and_present<IntegerAttr, FloatAttr, DenseElementsAttr>(
        constantValueOf(op));
  });
  if (!op)
    return false;
  TypedAttr old = constantValueOf(op);
  auto dense = dyn_cast<DenseElementsAttr>(old);
  Attribute value = dense ? otherElements(mutator.choices, dense)
                          : otherScalar(mutator.choices, old);
  if (value)
    changeAttribute(op, "value", value);
  return value != nullptr;
}

/// A new dense array, after `edit` has changed a list of its elements.
template <typename Edit>
static Attribute editDenseArray(Attribute attribute, Edit edit) {
  auto apply = [&]<typename Array>(Array array) -> Attribute {
    SmallVector<int64_t> numbers(array.asArrayRef());
    edit(numbers);
    using Element = typename decltype(array.asArrayRef())::value_type;
    return Array::get(array.getContext(),
                      SmallVector<Element>(numbers.begin(), numbers.end()));
  };
  if (auto wide = dyn_cast<DenseI64ArrayAttr>(attribute))
    return apply(wide);
  if (auto narrow = dyn_cast<DenseI32ArrayAttr>(attribute))
    return apply(narrow);
  return apply(cast<DenseBoolArrayAttr>(attribute));
}

static int64_t denseArraySize(Attribute attribute) {
  return isa<DenseI64ArrayAttr, DenseI32ArrayAttr, DenseBoolArrayAttr>(
             attribute)
             ? cast<DenseArrayAttr>(attribute).size()
             : 0;
}

static Attribute otherNumber(Choices &choices, Attribute old) {
  if (auto dense = dyn_cast<DenseElementsAttr>(old))
    return otherElements(choices, dense);
  if (auto integer = dyn_cast<IntegerAttr>(old))
    return IntegerAttr::get(integer.getType(),
                            numberNear(choices, integer.getValue()));
  return editDenseArray(old, [&](SmallVector<int64_t> &numbers) {
    int64_t &number = numbers[choices.below(numbers.size())];
    // The lowest number of its width stands for an operand.
    if (number != INT64_MIN && number != INT32_MIN)
      number = numberNear(choices, APInt(64, number)).getSExtValue();
  });
}

static bool changeNumber(Mutator &mutator) {
  auto fits = [](Attribute attribute) {
    if (auto integer = dyn_cast<IntegerAttr>(attribute))
      return !integer.getType().isInteger(0);
    return isa<DenseElementsAttr>(attribute) || denseArraySize(attribute) > 0;
  };
  return editParameter(mutator, fits, otherNumber);
}

static bool permuteArray(Mutator &mutator) {
  auto fits = [](Attribute attribute) {
    auto array = dyn_cast<ArrayAttr>(attribute);
    return array ? array.size() > 1 : denseArraySize(attribute) > 1;
  };
  auto permuted = [](Choices &choices, Attribute old) -> Attribute {
    auto swapTwo = [&](auto &elements) {
      size_t first = choices.below(elements.size());
      std::swap(elements[first], elements[choices.below(elements.size())]);
    };
    auto array = dyn_cast<ArrayAttr>(old);
    if (!array)
      return editDenseArray(old, swapTwo);
    SmallVector<Attribute> elements(array.getValue());
    swapTwo(elements);
    return ArrayAttr::get(old.getContext(), elements);
  };
  return editParameter(mutator, fits, permuted);
}

/// Enums and flags print as `#dialect.name<keyword>`. MLIR has no list of their
/// keywords but the one in its complaint about a wrong keyword.
static Attribute otherKeyword(Choices &choices, Attribute old) {
  std::string text = debugString(old), complaint;
  size_t end = StringRef(text).rtrim('>').size();
  size_t begin = text.find_last_of("< ", end) + 1;
  if (StringRef flags = StringRef(text).rsplit('<').second; flags.contains(','))
    begin = text.size() - flags.size();
  auto with = [&](const Twine &keywords) {
    return parseAttribute(
        (text.substr(0, begin) + keywords + text.substr(end)).str(),
        old.getContext());
  };
  ScopedDiagnosticHandler listener(old.getContext(), [&](Diagnostic &error) {
    if (complaint.empty())
      complaint = error.str();
  });
  with("no_such_keyword");
  StringRef list = StringRef(complaint).split("one of").second;
  SmallVector<StringRef> keywords;
  llvm::SplitString(list.split(']').first, keywords, ":[, ");
  if (keywords.empty())
    return {};
  StringRef first = choices.pick(keywords);
  Attribute pair = choices.chance(30)
                       ? with(first + ", " + choices.pick(keywords))
                       : Attribute();
  return pair ? pair : with(first);
}

static bool changeKeyword(Mutator &mutator) {
  auto fits = [](Attribute attribute) {
    return attribute.getDialect().getNamespace() != "builtin";
  };
  return editParameter(mutator, fits, otherKeyword);
}

static void changeExpression(Choices &choices, MutableArrayRef<AffineExpr> all,
                             unsigned numDims) {
  AffineExpr &chosen = all[choices.below(all.size())];
  int64_t offset = choices.pick({1, -1, 2, -3}), factor = choices.between(2, 4);
  AffineExpr dim =
      numDims ? getAffineDimExpr(choices.below(numDims), chosen.getContext())
              : getAffineConstantExpr(0, chosen.getContext());
  if (all.size() > 1 && choices.chance(25))
    return std::swap(chosen, all[choices.below(all.size())]);
  chosen = choices.pick({chosen + offset, chosen + offset, chosen * factor,
                         offset - chosen, chosen + dim, chosen - dim, dim,
                         chosen.floorDiv(factor), chosen.ceilDiv(factor),
                         chosen % factor});
}

static Attribute otherMap(Choices &choices, Attribute old) {
  if (auto attribute = dyn_cast<AffineMapAttr>(old)) {
    AffineMap map = attribute.getValue();
    SmallVector<AffineExpr> results(map.getResults());
    changeExpression(choices, results, map.getNumDims());
    return AffineMapAttr::get(AffineMap::get(
        map.getNumDims(), map.getNumSymbols(), results, old.getContext()));
  }
  IntegerSet set = cast<IntegerSetAttr>(old).getValue();
  SmallVector<AffineExpr> constraints(set.getConstraints());
  SmallVector<bool> equalities(set.getEqFlags());
  if (choices.chance(25))
    equalities[choices.below(equalities.size())] ^= true;
  else
    changeExpression(choices, constraints, set.getNumDims());
  return IntegerSetAttr::get(IntegerSet::get(
      set.getNumDims(), set.getNumSymbols(), constraints, equalities));
}

static bool changeMap(Mutator &mutator) {
  auto fits = [](Attribute attribute) {
    if (auto map = dyn_cast<AffineMapAttr>(attribute))
      return map.getValue().getNumResults() > 0;
    auto set = dyn_cast<IntegerSetAttr>(attribute);
    return set && set.getValue().getNumConstraints() > 0;
  };
  return editParameter(mutator, fits, otherMap);
}

/// Sets a unit attribute, or removes an optional one.
static bool toggleAttribute(Mutator &mutator) {
  Operation *op = mutator.pickOp(
      [](Operation *op) { return !op->getName().getAttributeNames().empty(); });
  if (!op)
    return false;
  StringAttr name = mutator.choices.pick(op->getName().getAttributeNames());
  if (!isParameter(op, name))
    return false;
  if (attributeOf(op, name))
    removeAttribute(op, name);
  else
    changeAttribute(op, name, UnitAttr::get(op->getContext()));
  return true;
}

/// Takes an attribute from another op of the same name, which needs no
/// knowledge of its kind.
static bool borrowAttribute(Mutator &mutator) {
  auto anyKind = [](Attribute) { return true; };
  Operation *model = mutator.pickModel(
      [&](Operation *op) { return !parametersOf(op, anyKind).empty(); });
  if (!model)
    return false;
  NamedAttribute borrowed = mutator.choices.pick(parametersOf(model, anyKind));
  Operation *op = mutator.pickOp([&](Operation *op) {
    return op->getName() == model->getName() &&
           attributeOf(op, borrowed.getName()) != borrowed.getValue();
  });
  if (op)
    changeAttribute(op, borrowed.getName(), borrowed.getValue());
  return op != nullptr;
}

void assay::addAttributeMutations(MutationTable &table) {
  table.add({{"change-constant", 12, changeConstant},
             {"change-number", 10, changeNumber},
             {"permute-array", 4, permuteArray},
             {"change-keyword", 5, changeKeyword},
             {"change-map", 10, changeMap},
             {"toggle-attribute", 3, toggleAttribute},
             {"borrow-attribute", 3, borrowAttribute}});
}
