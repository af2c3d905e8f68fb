#include "dialects/enzyme/pieces/Handles.h"

#include "dialects/arith/pieces/Arithmetic.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;

EnzymeHandle HandleBuilder::init(StringRef kind, Type element) {
  Type &type = types[{kind, element}];
  if (!type)
    type = parseType(llvm::formatv("!enzyme.{0}<{1}>", kind, element).str(),
                     b.context());
  return {b.compute("enzyme.init", {}, type), element};
}

EnzymeHandle HandleBuilder::cache(Type element, Block *block) {
  OpBuilder::InsertionGuard guard(b.ops);
  b.ops.setInsertionPointToStart(block);
  return init("Cache", element);
}

bool HandleBuilder::mayPush(Value value) const {
  Block *block = pushedIn.lookup(value);
  return !block || block == b.ops.getInsertionBlock();
}

void HandleBuilder::push(EnzymeHandle cache, Value value) {
  pushedIn[value] = b.ops.getInsertionBlock();
  b.create("enzyme.push", {cache.value, value});
}

Value HandleBuilder::pop(EnzymeHandle cache) {
  return b.compute("enzyme.pop", cache.value, cache.element);
}

EnzymeHandle HandleBuilder::gradientOf(Value contents) {
  EnzymeHandle made = init("Gradient", contents.getType());
  set(made, contents);
  return made;
}

Value HandleBuilder::drawContents(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return b.value(type);
  SmallVector<Type> elements(tensor.getNumElements(), tensor.getElementType());
  return b.compute("tensor.from_elements", b.values(elements), type);
}

void HandleBuilder::read(EnzymeHandle gradient) {
  Value contents = get(gradient);
  if (isa<TensorType>(gradient.element))
    unpackValues(b, contents);
  else
    b.define(contents);
}

void HandleBuilder::declareGradient() {
  Type type = b.pickType();
  if (shapes.tensorGradient && !isa<VectorType>(type) && b.choices.chance(70))
    type = RankedTensorType::get({b.choices.between(1, 2)}, type);
  EnzymeHandle gradient = gradientOf(
      b.choices.chance(50) ? drawContents(type)
                           : b.vocabulary->constant(b.ops.getZeroAttr(type)));
  inScope.push_back(gradient);
  bool isRead = !b.choices.chance(10);
  b.atScopeEnd([this, gradient, isRead] {
    if (isRead)
      read(gradient);
    inScope.pop_back();
  });
}

void HandleBuilder::touchGradient(bool mayDeclare) {
  if (mayDeclare && b.choices.chance(20))
    declareGradient();
  auto usable = llvm::filter_to_vector(inScope, [&](EnzymeHandle handle) {
    Block *block = handle.value.getParentBlock();
    return shapes.localGradient || block == entry ||
           block == b.ops.getInsertionBlock();
  });
  EnzymeHandle gradient =
      b.choices.chance(50) ? usable.back() : b.choices.pick(usable);
  Type type = gradient.element;
  switch (b.choices.weighted({5, 2, 2, 1})) {
  case 0: {
    Value contribution = drawContents(type);
    set(gradient, mixScalars(b, {contribution, get(gradient)}, type));
    break;
  }
  case 1:
    read(gradient);
    break;
  case 2:
    read(gradient);
    set(gradient, b.vocabulary->constant(b.ops.getZeroAttr(type)));
    break;
  default:
    set(gradient, drawContents(type));
  }
}

void HandleBuilder::keepWord(Value word) {
  if (!words.value) {
    OpBuilder::InsertionGuard guard(b.ops);
    b.ops.setInsertionPointToStart(entry);
    words = gradientOf(b.integer(word.getType(), 0));
  }
  set(words, b.mix(get(words), word));
}

void HandleBuilder::readWords() {
  if (words.value)
    b.define(get(words));
}
