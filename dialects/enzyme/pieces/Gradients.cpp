#include "dialects/enzyme/pieces/Gradients.h"

#include "dialects/enzyme/pieces/Computations.h"

using namespace assay;
using namespace mlir;

Value SweepGradients::drawContents(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return b.value(type);
  SmallVector<Type> elements(tensor.getNumElements(), tensor.getElementType());
  return b.compute("tensor.from_elements", b.values(elements), type);
}

void SweepGradients::read(EnzymeHandle gradient) {
  Value contents = handles.get(gradient);
  if (isa<TensorType>(gradient.element))
    unpackValues(b, contents);
  else
    b.define(contents);
}

void SweepGradients::declare() {
  Type type = b.pickType();
  if (shapes.tensorGradient && !isa<VectorType>(type) && b.choices.chance(70))
    type = RankedTensorType::get({b.choices.between(1, 2)}, type);
  EnzymeHandle gradient = handles.gradient(
      b.choices.chance(50) ? drawContents(type)
                           : b.vocabulary.constant(b, b.ops.getZeroAttr(type)));
  inScope.push_back(gradient);
  bool isRead = !b.choices.chance(10);
  b.atScopeEnd([this, gradient, isRead] {
    if (isRead)
      read(gradient);
    inScope.pop_back();
  });
}

void SweepGradients::touch(bool mayDeclare) {
  if (mayDeclare && b.choices.chance(20))
    declare();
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
    handles.set(gradient, accumulate(b, handles.get(gradient), contribution));
    break;
  }
  case 1:
    read(gradient);
    break;
  case 2:
    read(gradient);
    handles.set(gradient, b.vocabulary.constant(b, b.ops.getZeroAttr(type)));
    break;
  default:
    handles.set(gradient, drawContents(type));
  }
}

void SweepGradients::keepWord(Value word) {
  if (!words.value) {
    OpBuilder::InsertionGuard guard(b.ops);
    b.ops.setInsertionPointToStart(entry);
    words = handles.gradient(b.integer(word.getType(), 0));
  }
  handles.set(words, b.mix(handles.get(words), word));
}

void SweepGradients::readWords() {
  if (words.value)
    b.define(handles.get(words));
}
