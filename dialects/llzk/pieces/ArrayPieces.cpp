// The pieces of LLZK programs that work on arrays, and the programs themselves.

#include "dialects/llzk/Dialect.h"
#include "dialects/llzk/pieces/ArrayVocabulary.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Regions.h"

using namespace assay;
using namespace mlir;

using ArrayShape = ArrayVocabulary::Shape;

static const ArrayShape &shapeOfArray(ProgramBuilder &b, Value array) {
  return *ArrayVocabulary::of(b).shapeOf(array.getType());
}

static bool hasElements(const ArrayShape &shape) {
  return !llvm::is_contained(shape.sizes, 0);
}

/// An array whose shape `accepts`, by preference one in scope; or null.
static Value pickArray(ProgramBuilder &b,
                       function_ref<bool(const ArrayShape &)> accepts) {
  auto acceptsType = [&](Type type) {
    const ArrayShape *shape = ArrayVocabulary::of(b).shapeOf(type);
    return shape && accepts(*shape);
  };
  if (Value known =
          b.find([&](Value value) { return acceptsType(value.getType()); }))
    return known;
  Type type = b.pickType(acceptsType);
  return type ? b.value(type) : Value();
}

static Value lengthOf(ProgramBuilder &b, Value array, Value dimension) {
  return b.compute("array.len", {array, dimension}, b.ops.getIndexType());
}

/// A number that is a constant only once something has folded it.
static Value hiddenConstant(ProgramBuilder &b, int64_t number) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  if (b.choices.chance(40) && words.prime.ugt(number))
    return words.convertFelt(words.literal(APInt(64, number)));
  int64_t part = b.choices.below(3);
  return b.binary(IntegerOp::Add, b.index(number - part), part);
}

/// An index that no array has. In a branch that is not taken it does no harm.
static Value strayIndex(ProgramBuilder &b, int64_t size) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  if (b.choices.chance(50))
    return b.index(b.choices.pick<int64_t>({size, -1, INT64_MAX}));
  return words.convertFelt(
      words.literal(APInt::getOneBitSet(80, b.choices.between(63, 65))));
}

static Value drawArrayIndex(ProgramBuilder &b, Value array, size_t dimension) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  int64_t size = shapeOfArray(b, array).sizes[dimension];
  Type type = b.ops.getIndexType();
  if (ShapedType::isDynamic(size)) {
    if (b.choices.chance(50))
      return b.index(b.choices.below(2));
    Value length = lengthOf(b, array, b.index(dimension));
    return b.binary(IntegerOp::UnsignedRem, b.value(type), length);
  }
  if (b.risks() && b.choices.chance(5))
    return strayIndex(b, size);
  if (!b.choices.chance(words.dynamicPercent))
    return b.index(b.choices.below(size));
  if (b.choices.chance(15))
    return hiddenConstant(b, b.choices.below(size));
  Value raw = b.choices.chance(20) ? words.foldToIndex(b.value(words.felt))
                                   : b.value(type);
  // Inputs are chosen to keep an argument in bounds.
  if (isa<BlockArgument>(raw) && b.risks())
    return raw;
  return b.binary(IntegerOp::UnsignedRem, raw, size);
}

/// Indices for the first `count` dimensions.
static SmallVector<Value> drawArrayIndices(ProgramBuilder &b, Value array,
                                           size_t count = SIZE_MAX) {
  SmallVector<Value> indices;
  while (indices.size() < std::min(count, shapeOfArray(b, array).sizes.size()))
    indices.push_back(drawArrayIndex(b, array, indices.size()));
  return indices;
}

static Value readSomeElement(ProgramBuilder &b, Value array) {
  return ArrayVocabulary::of(b).read(array, drawArrayIndices(b, array));
}

static void writeSomeElement(ProgramBuilder &b, Value array) {
  Value element = b.value(shapeOfArray(b, array).element);
  ArrayVocabulary::of(b).write(array, drawArrayIndices(b, array), element);
}

static bool buildNewArray(ProgramBuilder &b) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  Type type = b.choices.pick(words.arrays).first;
  return static_cast<bool>(words.make(type));
}

static bool buildArrayRead(ProgramBuilder &b) {
  Value array = pickArray(b, hasElements);
  if (!array)
    return false;
  Value element = readSomeElement(b, array);
  b.choices.chance(8) ? b.offer(element) : b.define(element);
  return true;
}

static bool buildArrayWrite(ProgramBuilder &b) {
  Value array = pickArray(b, hasElements);
  if (array)
    writeSomeElement(b, array);
  return static_cast<bool>(array);
}

/// `array.extract`, or else `array.insert`.
static bool buildSubarray(ProgramBuilder &b, bool extracts) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  Value array = pickArray(b, [](const ArrayShape &shape) {
    return shape.row && shape.sizes.front() != 0;
  });
  if (!array)
    return false;
  Type part = shapeOfArray(b, array).row;
  size_t count = 1;
  for (const ArrayShape *shape = words.shapeOf(part);
       shape->row && shape->sizes.front() != 0 && b.choices.chance(50);
       shape = words.shapeOf(part), ++count)
    part = shape->row;
  SmallVector<Value> operands = {array};
  operands.append(drawArrayIndices(b, array, count));
  if (extracts) {
    words.adopt(b.compute("array.extract", operands, part));
  } else {
    operands.push_back(b.value(part));
    b.create("array.insert", operands);
  }
  return true;
}

static bool buildArrayLength(ProgramBuilder &b) {
  Value array = pickArray(b, [](const ArrayShape &) { return true; });
  if (!array)
    return false;
  int64_t rank = shapeOfArray(b, array).sizes.size();
  Value dimension;
  if (b.risks())
    // LLZK's verifier refuses a plain constant beyond the rank.
    dimension = hiddenConstant(b, b.choices.below(rank + 1));
  else if (b.choices.chance(20))
    dimension =
        b.binary(IntegerOp::UnsignedRem, b.value(b.ops.getIndexType()), rank);
  else
    dimension = b.index(b.choices.below(rank));
  b.define(lengthOf(b, array, dimension));
  return true;
}

/// A value that is one of two arrays, and is often written through at once.
static bool buildArrayAlias(ProgramBuilder &b) {
  Value first = pickArray(b, hasElements);
  if (!first)
    return false;
  Value second = b.value(first.getType());
  Value alias = b.offer(chooseAtRunTime(b, first, second, 50));
  if (b.choices.chance(60))
    writeSomeElement(b, alias);
  return true;
}

static bool buildConditionalRead(ProgramBuilder &b) {
  Value array = pickArray(b, hasElements);
  if (!array)
    return false;
  Type type = shapeOfArray(b, array).element;
  auto read = [&](unsigned arm) {
    if (b.choices.chance(20))
      writeSomeElement(b, array);
    return Values{arm == 0 || b.choices.chance(50) ? readSomeElement(b, array)
                                                   : b.value(type)};
  };
  b.define(buildIf(b, b.condition(), read)->getResult(0));
  return true;
}

/// Copies an element to a place in the same array or in another.
static bool buildElementCopy(ProgramBuilder &b) {
  Value from = pickArray(b, hasElements);
  if (!from)
    return false;
  Value element = readSomeElement(b, from);
  Value to = pickArray(b, [&](const ArrayShape &shape) {
    return shape.element == element.getType() && hasElements(shape);
  });
  ArrayVocabulary::of(b).write(to, drawArrayIndices(b, to), element);
  return true;
}

void assay::buildArrayProgram(ProgramBuilder &b, bool hasGlobals) {
  b.vocabulary = std::make_unique<ArrayVocabulary>(b);
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  words.describeModule(b.module());
  b.policy.maxResults = 16;
  b.policy.maxArguments = 8;
  // Those test `scf`, and the MLIR under LLZK has no unsigned loops.
  b.policy.allowsExtremeLoops = false;
  // LLZK has no `cf`.
  b.policy.allowsBranches = false;
  b.types = {words.felt, words.felt, b.ops.getI1Type(), b.ops.getIndexType()};
  llvm::append_range(b.types, words.arrays.keys());
  b.enable("array-elements");
  b.enableSome("array");
  b.enableSome("felt");
  words.hasGlobals = hasGlobals;
  if (hasGlobals)
    b.enable("llzk-globals", 200);
  if (b.choices.chance(55))
    b.enableSome("scf.if scf.for scf.while scf.index-switch");
  // No function of LLZK takes the i8 of a recursion.
  if (b.choices.chance(hasGlobals ? 60 : 25))
    b.enable("calls.call", 200);
  b.fillEntry(3, 16);
}

void assay::addArrayPieces(GeneratorTable &table) {
  table.addPieces("array-elements", {{"new", 10, buildNewArray},
                                     {"read", 18, buildArrayRead},
                                     {"write", 22, buildArrayWrite}});
  table.addPieces(
      "array",
      {{"extract", 8,
        [](ProgramBuilder &b) { return buildSubarray(b, /*extracts=*/true); }},
       {"insert", 8,
        [](ProgramBuilder &b) { return buildSubarray(b, /*extracts=*/false); }},
       {"len", 3, buildArrayLength},
       {"alias", 7, buildArrayAlias},
       {"copy", 6, buildElementCopy},
       {"conditional-read", 12, buildConditionalRead}});
}
