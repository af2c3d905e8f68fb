#include "dialects/enzyme/pieces/Handles.h"

#include "mlir/AsmParser/AsmParser.h"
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

EnzymeHandle HandleBuilder::gradient(Value contents) {
  EnzymeHandle made = init("Gradient", contents.getType());
  set(made, contents);
  return made;
}

void HandleBuilder::set(EnzymeHandle gradient, Value value) {
  b.create("enzyme.set", {gradient.value, value});
}

Value HandleBuilder::get(EnzymeHandle gradient) {
  return b.compute("enzyme.get", gradient.value, gradient.element);
}
