#include "dialects/llzk/pieces/ArrayVocabulary.h"

#include "dialects/llzk/Primes.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/Literals.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

static Attribute parseSpelled(ProgramBuilder &b, const Twine &text) {
  return parseAttribute(text.str(), b.context());
}

Operation *assay::createWithProperties(ProgramBuilder &b, StringRef name,
                                       ValueRange operands, TypeRange results,
                                       ArrayRef<NamedAttribute> properties,
                                       unsigned numRegions) {
  Operation *op = b.create(name, operands, results, {}, numRegions);
  if (failed(op->setPropertiesFromAttribute(b.ops.getDictionaryAttr(properties),
                                            [&] { return op->emitError(); })))
    llvm::report_fatal_error("the dialect of '" + name + "' is not LLZK's");
  return op;
}

/// The properties of an op that could also take operands of affine maps.
static SmallVector<NamedAttribute> withoutMapOperands(ProgramBuilder &b,
                                                      int32_t numOperands) {
  return {
      {"mapOpGroupSizes", b.ops.getDenseI32ArrayAttr({})},
      {"numDimsPerMap", b.ops.getDenseI32ArrayAttr({})},
      {"operandSegmentSizes", b.ops.getDenseI32ArrayAttr({numOperands, 0})}};
}

static SmallVector<int64_t> drawArraySizes(Choices &choices) {
  size_t rank = 1 + choices.weighted({36, 18, 4, 1});
  SmallVector<int64_t> sizes(rank);
  for (int64_t &size : sizes)
    size = rank == 1 ? choices.pick({2, 1, 2, 3, 1, 4, 5})
                     : choices.pick({2, 1, 2, rank == 2 ? 3 : 2});
  if (rank < 4 && choices.chance(5))
    sizes[choices.below(rank)] = choices.between(3, 12 / rank);
  if (choices.chance(2))
    sizes[choices.below(rank)] = 0;
  return sizes;
}

ArrayVocabulary::ArrayVocabulary(ProgramBuilder &b)
    : StandardVocabulary(b), dynamicPercent(b.choices.pick({0, 0, 15, 40})),
      initializerPercent(b.choices.pick({0, 60, 100})),
      nondetPercent(b.choices.pick({0, 0, 30, 100})),
      unwrittenPercent(b.choices.pick({0, 0, 0, 0, 15, 40})),
      arraysAreArguments(b.choices.chance(40)) {
  Choices &choices = b.choices;
  drawField(choices);
  std::string feltText = "!felt.type" + fieldSuffix;
  felt = parseType(feltText, b.context());
  std::pair<Type, StringRef> elements[] = {{felt, feltText},
                                           {b.ops.getIndexType(), "index"},
                                           {b.ops.getI1Type(), "i1"}};
  size_t numDrawn = 1 + choices.weighted({5, 4, 1});
  for (size_t drawn = 0; drawn < numDrawn; ++drawn) {
    auto [element, text] = elements[choices.weighted({15, 4, 1})];
    SmallVector<int64_t> sizes = drawArraySizes(choices);
    // Only an argument can have a dynamic size.
    if (drawn > 0 && arraysAreArguments && choices.chance(15))
      sizes[choices.below(sizes.size())] = ShapedType::kDynamic;
    addArrayType(element, text, sizes);
  }
}

void ArrayVocabulary::drawField(Choices &choices) {
  enum { Named, Bare, Custom };
  switch (choices.weighted({13, 5, 1})) {
  case Named:
    fieldName = choices.pick(llzk::namedFields).name;
    prime = *llzk::namedPrime(fieldName);
    break;
  case Bare:
    prime = *llzk::namedPrime("bn254");
    return;
  default:
    // LLZK remembers a name for as long as it runs, so each prime has its own.
    prime = APInt(64, choices.pick<uint64_t>({7, 3, 251, 65537, 4294967311}));
    fieldName = "prime" + std::to_string(prime.getZExtValue());
  }
  fieldSuffix = "<\"" + fieldName + "\">";
}

Type ArrayVocabulary::addArrayType(Type element, StringRef elementText,
                                   ArrayRef<int64_t> sizes) {
  if (sizes.empty())
    return {};
  auto spell = [](int64_t size) {
    return ShapedType::isDynamic(size) ? "?" : std::to_string(size);
  };
  std::string text = "!array.type<" +
                     llvm::join(llvm::map_to_vector(sizes, spell), ",") +
                     " x " + elementText.str() + ">";
  Type type = parseType(text, element.getContext());
  Type row = addArrayType(element, elementText, sizes.drop_front());
  arrays.insert({type, {element, SmallVector<int64_t, 3>(sizes), row}});
  return type;
}

const ArrayVocabulary::Shape *ArrayVocabulary::shapeOf(Type type) {
  const auto *entry = arrays.find(type);
  return entry == arrays.end() ? nullptr : &entry->second;
}

void ArrayVocabulary::describeModule(ModuleOp module) {
  MLIRContext *context = module.getContext();
  module->setAttr("llzk.lang", UnitAttr::get(context));
  if (!fieldName.empty() && !llzk::namedPrime(fieldName))
    module->setAttr("llzk.fields",
                    parseAttribute("[#felt.field<\"" + fieldName + "\", " +
                                       llvm::toString(prime, 10, false) + ">]",
                                   context));
}

APInt ArrayVocabulary::drawNumber() {
  unsigned width = std::max(prime.getBitWidth(), 64U) + 2;
  APInt modulus = prime.zext(width), small(width, b.choices.below(4));
  switch (b.choices.weighted({10, 3, 3, 1, 1})) {
  case 0:
    return APInt(width, b.choices.below(8)).urem(modulus);
  case 1:
    return (modulus - 1 - small.urem(modulus));
  case 2:
    return drawInteger(b.choices, width).urem(modulus);
  case 3:
    return -small;
  default:
    return modulus + small;
  }
}

Attribute ArrayVocabulary::literalAttribute(const APInt &number) {
  return parseSpelled(b, "#felt<const " +
                             llvm::toString(number, 10, /*Signed=*/true) +
                             (fieldSuffix.empty() ? "" : " : ") + fieldSuffix +
                             "> : !felt.type" + fieldSuffix);
}

Value ArrayVocabulary::literal(const APInt &number) {
  return createWithProperties(b, "felt.const", {}, felt,
                              {{"value", literalAttribute(number)}})
      ->getResult(0);
}

Value ArrayVocabulary::compareFelts() {
  SmallVector<Value> operands = b.values({felt, felt});
  if (operands[0] == operands[1])
    operands[1] = make(felt);
  StringRef name = b.choices.pick({"lt", "le", "gt", "ge", "eq", "ne"});
  Attribute predicate = parseSpelled(b, "#bool<cmp " + name + ">");
  return createWithProperties(b, "bool.cmp", operands, b.ops.getI1Type(),
                              {{"predicate", predicate}})
      ->getResult(0);
}

Value ArrayVocabulary::convertFelt(Value value, StringRef overflow) {
  bool toIndex = value.getType() == felt;
  Attribute mode = parseSpelled(b, "#cast<overflow " + overflow + ">");
  return createWithProperties(b, toIndex ? "cast.toindex" : "cast.tofelt",
                              value, toIndex ? b.ops.getIndexType() : felt,
                              {{"overflow", mode}})
      ->getResult(0);
}

Value ArrayVocabulary::foldToIndex(Value value) {
  constexpr uint64_t mersenne61 = (uint64_t{1} << 61) - 1;
  if (prime.getActiveBits() >= 64)
    value =
        b.compute("felt.umod", {value, literal(APInt(64, mersenne61))}, felt);
  return convertFelt(value);
}

Value ArrayVocabulary::read(Value array, ValueRange indices) {
  SmallVector<Value> operands = {array};
  llvm::append_range(operands, indices);
  return b.compute("array.read", operands, shapeOf(array.getType())->element);
}

void ArrayVocabulary::write(Value array, ValueRange indices, Value element) {
  SmallVector<Value> operands = {array};
  llvm::append_range(operands, indices);
  operands.push_back(element);
  b.create("array.write", operands);
}

Value ArrayVocabulary::adopt(Value array) {
  const Shape &shape = *shapeOf(array.getType());
  if (shape.isStatic() && shape.count() > 0 && b.choices.chance(60))
    b.atScopeEnd([this, &shape, array] {
      int64_t count = shape.count();
      int64_t first = b.choices.below(count);
      for (int64_t step : llvm::seq(std::min(count, b.choices.between(1, 3))))
        b.define(read(
            array, indicesOfElement(b, shape.sizes, (first + step) % count)));
    });
  return b.offer(array);
}

Value ArrayVocabulary::makeArray(Type type) {
  const Shape &shape = *shapeOf(type);
  SmallVector<Value> elements;
  if (b.choices.chance(initializerPercent))
    elements = b.values(SmallVector<Type>(shape.count(), shape.element));
  Value array =
      elements.empty() && b.choices.chance(nondetPercent)
          ? b.compute("llzk.nondet", {}, type)
          : createWithProperties(b, "array.new", elements, type,
                                 withoutMapOperands(b, elements.size()))
                ->getResult(0);
  for (int64_t position : llvm::seq<int64_t>(elements.size(), shape.count())) {
    if (b.choices.chance(unwrittenPercent))
      continue;
    Value element = b.value(shape.element);
    write(array, indicesOfElement(b, shape.sizes, position), element);
  }
  return adopt(array);
}

bool ArrayVocabulary::isArgumentType(Type type) {
  if (shapeOf(type))
    return arraysAreArguments;
  return type == felt || type.isIndex() || type.isInteger(1);
}

Value ArrayVocabulary::make(Type type) {
  if (const Shape *shape = shapeOf(type))
    return shape->isStatic() ? makeArray(type) : Value();
  if (type == felt)
    return literal(drawNumber());
  if (type.isInteger(1) && b.choices.chance(75))
    return compareFelts();
  if (type.isIndex() && !b.choices.chance(25))
    return b.index(b.choices.below(4));
  return StandardVocabulary::make(type);
}

SmallVector<Value> ArrayVocabulary::partsOf(Value value) {
  if (value.getType() == felt)
    return {foldToIndex(value)};
  const Shape *shape = shapeOf(value.getType());
  SmallVector<Value> elements;
  for (int64_t position :
       llvm::seq(shape && shape->isStatic() ? shape->count() : 0))
    elements.push_back(
        read(value, indicesOfElement(b, shape->sizes, position)));
  return elements;
}

SmallVector<Type> ArrayVocabulary::returns(ValueRange values) {
  // An LLZK function cannot return an i64.
  SmallVector<Value> returned = llvm::map_to_vector(values, [&](Value value) {
    return value.getType().isInteger(64) ? convert(value, indexType()) : value;
  });
  for (int extra = 0; extra < 2 && arraysAreArguments && b.choices.chance(35);
       ++extra)
    if (Value array =
            b.find([&](Value value) { return shapeOf(value.getType()); }))
      returned.push_back(array);
  b.create("function.return", returned);
  return llvm::to_vector(ValueRange(returned).getTypes());
}

Operation *ArrayVocabulary::function(StringRef name, TypeRange arguments,
                                     TypeRange results, bool isPublic) {
  SmallVector<NamedAttribute> properties = {
      {"function_type",
       TypeAttr::get(b.ops.getFunctionType(arguments, results))},
      {"sym_name", b.ops.getStringAttr(name)}};
  if (!arguments.empty() && b.choices.chance(10)) {
    SmallVector<Attribute> names;
    for (size_t position : llvm::seq(arguments.size()))
      names.push_back(b.ops.getDictionaryAttr(NamedAttribute(
          "function.arg_name", b.ops.getStringAttr("a" + Twine(position)))));
    properties.emplace_back("arg_attrs", b.ops.getArrayAttr(names));
  }
  Operation *op =
      createWithProperties(b, "function.def", {}, {}, properties, 1);
  if (hasGlobals)
    op->setDiscardableAttr("function.allow_witness", b.ops.getUnitAttr());
  op->setDiscardableAttr("function.allow_non_native_field_ops",
                         b.ops.getUnitAttr());
  // LLZK treats the arguments of a private callee differently.
  if (!isPublic && b.choices.chance(50))
    op->setDiscardableAttr("sym_visibility", b.ops.getStringAttr("private"));
  return op;
}

ValueRange ArrayVocabulary::call(Operation *callee, ValueRange arguments) {
  auto type = cast<FunctionType>(
      callee->getAttrOfType<TypeAttr>("function_type").getValue());
  SmallVector<NamedAttribute> properties =
      withoutMapOperands(b, arguments.size());
  properties.emplace_back(
      "callee",
      FlatSymbolRefAttr::get(callee->getAttrOfType<StringAttr>("sym_name")));
  return createWithProperties(b, "function.call", arguments, type.getResults(),
                              properties)
      ->getResults();
}
