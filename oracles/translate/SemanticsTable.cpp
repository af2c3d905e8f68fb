#include "oracles/translate/SemanticsTable.h"

#include "oracles/translate/Translator.h"

using namespace assay;
using llvm::ArrayRef;
using llvm::StringRef;
using mlir::Operation;

void SemanticsTable::elementwise(StringRef name, ElementRule rule) {
  op(name, [rule = std::move(rule)](Translator &t, Operation *op) {
    t.applyElementwise(op, rule);
  });
}

void SemanticsTable::unary(
    StringRef name,
    std::function<Scalar(Translator &, Operation *, Scalar)> rule) {
  elementwise(name, [rule = std::move(rule)](Translator &t, Operation *op,
                                             ArrayRef<Scalar> operands) {
    if (operands.size() == 1)
      return Scalars{rule(t, op, operands[0])};
    t.unsupported(op->getName().getStringRef() + " on these operands");
    return Scalars();
  });
}

void SemanticsTable::binary(
    StringRef name,
    std::function<Scalar(Translator &, Operation *, Scalar, Scalar)> rule) {
  elementwise(name, [rule = std::move(rule)](Translator &t, Operation *op,
                                             ArrayRef<Scalar> operands) {
    if (operands.size() == 2)
      return Scalars{rule(t, op, operands[0], operands[1])};
    t.unsupported(op->getName().getStringRef() + " on these operands");
    return Scalars();
  });
}

void SemanticsTable::ignore(StringRef name) {
  op(name, [](Translator &, Operation *) {});
}

void SemanticsTable::forward(StringRef name) {
  op(name, [](Translator &t, Operation *op) {
    t.bindAll(op->getResults(), t.parts(op->getOperands()));
  });
}

const LibraryRule *SemanticsTable::findLibraryRule(Operation *function) const {
  return hasBody(function)
             ? nullptr
             : findLibraryRule(
                   mlir::SymbolTable::getSymbolName(function).strref());
}

const LibraryRule *SemanticsTable::findLibraryRule(StringRef name) const {
  auto found = libraries.find(name);
  return found == libraries.end() ? nullptr : &found->second;
}

std::vector<StringRef> SemanticsTable::opNames() const {
  std::vector<StringRef> names;
  llvm::append_range(names, ops.keys());
  llvm::append_range(names, functions.keys());
  llvm::append_range(names, globals.keys());
  llvm::sort(names);
  return names;
}
