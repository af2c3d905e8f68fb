// vector.print, and the functions of mlir-runner's library that it lowers to.

#include "oracles/translate/outside/Printing.h"
#include "dialects/vector/Dialect.h"
#include "oracles/translate/outside/Endings.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

static void printCharacter(Translator &t, Scalar character) {
  printToken(t, "a printed character", PrintStyle::Character, character);
}

static void printText(Translator &t, StringRef text) {
  for (char character : text)
    printCharacter(t, t.constant(8, character));
}

/// Integers that print alike are one token, whatever their types.
static void printInteger(Translator &t, Scalar value, bool isSigned) {
  unsigned width = std::max(value.width, 64U) + 1;
  printToken(t, "a printed number", PrintStyle::Number,
             isSigned ? t.sext(value, width) : t.zext(value, width));
}

static void printFloat(Translator &t, Scalar value, core::Format format) {
  printToken(t, "a printed number", PrintStyle::Number, value, format);
}

static void printNested(Translator &t, ArrayRef<Scalar> lanes,
                        ArrayRef<int64_t> shape, Type element) {
  if (shape.empty() && isa<FloatType>(element))
    return printFloat(t, lanes[0], t.formatOf(element));
  if (shape.empty())
    return printInteger(t, lanes[0],
                        !element.isIndex() && !element.isUnsignedInteger() &&
                            lanes[0].width > 1);
  size_t rowSize = lanes.size() / shape.front();
  for (int64_t row = 0; row < shape.front(); ++row) {
    printText(t, row == 0 ? "( " : ", ");
    printNested(t, lanes.slice(row * rowSize, rowSize), shape.drop_front(),
                element);
  }
  printText(t, " )");
}

static StringRef textOf(vector::PrintPunctuation punctuation) {
  switch (punctuation) {
  case vector::PrintPunctuation::NewLine:
    return "\n";
  case vector::PrintPunctuation::Comma:
    return ", ";
  case vector::PrintPunctuation::Open:
    return "( ";
  case vector::PrintPunctuation::Close:
    return " )";
  default:
    return "";
  }
}

static void translatePrint(Translator &t, vector::PrintOp op) {
  if (std::optional<StringRef> text = op.getStringLiteral())
    return printText(t, text->take_until([](char c) { return c == 0; }));
  if (Value source = op.getSource()) {
    Type element = getElementTypeOrSelf(source);
    if (!element.isIntOrIndexOrFloat())
      return t.unsupported("vector.print of this type");
    SmallVector<int64_t> shape;
    if (auto type = dyn_cast<VectorType>(source.getType()))
      shape = type.getRank() ? llvm::to_vector(type.getShape())
                             : SmallVector<int64_t>{1};
    printNested(t, t.parts(source), shape, element);
  }
  printText(t, textOf(op.getPunctuation()));
}

/// A function without results whose arguments have parts of these widths.
static void
addPrinter(SemanticsTable &table, StringRef name, std::vector<unsigned> widths,
           std::function<void(Translator &, ArrayRef<Scalar>)> print) {
  table.library(name, [name, widths = std::move(widths),
                       print = std::move(print)](Translator &t, Operation *call,
                                                 ValueRange arguments) {
    Scalars parts = t.parts(arguments);
    if (call->getNumResults() ||
        !llvm::equal(parts, widths, [](Scalar part, unsigned width) {
          return part.width == width;
        }))
      return t.unsupported("a call of " + name + " with other types");
    print(t, parts);
  });
}

static void printCString(Translator &t, ArrayRef<Scalar> pointer) {
  core::Pointer next{pointer[0], t.copy(pointer[1])};
  t.loopWhile([&] { return ~t.isZero(t.load(next, 8)); },
              [&] {
                printCharacter(t, t.load(next, 8));
                t.assign(next.offset, next.offset + 1);
              });
}

static void addScalarPrinters(SemanticsTable &table) {
  for (auto [name, punctuation] :
       {std::pair{"printNewline", vector::PrintPunctuation::NewLine},
        {"printComma", vector::PrintPunctuation::Comma},
        {"printOpen", vector::PrintPunctuation::Open},
        {"printClose", vector::PrintPunctuation::Close}})
    addPrinter(table, name, {}, [punctuation](Translator &t, ArrayRef<Scalar>) {
      printText(t, textOf(punctuation));
    });
  for (auto [name, isSigned] :
       {std::pair{"printI64", true}, {"printU64", false}})
    addPrinter(table, name, {64},
               [isSigned](Translator &t, ArrayRef<Scalar> parts) {
                 printInteger(t, parts[0], isSigned);
               });
  for (auto [name, semantics] : {std::pair{"printF16", &APFloat::IEEEhalf()},
                                 {"printBF16", &APFloat::BFloat()},
                                 {"printF32", &APFloat::IEEEsingle()},
                                 {"printF64", &APFloat::IEEEdouble()}})
    addPrinter(table, name, {APFloat::getSizeInBits(*semantics)},
               [semantics](Translator &t, ArrayRef<Scalar> parts) {
                 printFloat(t, parts[0], core::formatOf(*semantics));
               });
  addPrinter(table, "printApFloat", {32, 64},
             [](Translator &t, ArrayRef<Scalar> parts) {
               int64_t number = t.knownInt(parts[0]).value_or(-1);
               if (number < 0 || number > APFloat::S_MaxSemantics)
                 return t.unsupported("printApFloat of an unknown format");
               const llvm::fltSemantics &semantics =
                   APFloat::EnumToSemantics(APFloat::Semantics(number));
               printFloat(t,
                          t.zext(parts[1], APFloat::getSizeInBits(semantics)),
                          core::formatOf(semantics));
             });
  addPrinter(table, "printString", {32, 64}, printCString);
  // A lowered assertion calls it, and declares it without its result.
  table.library("puts", [](Translator &t, Operation *call, ValueRange text) {
    if (text.size() != 1)
      return t.unsupported("a call of puts with other types");
    if (!isMessageOfAssertion(text[0])) {
      core::Pointer first = t.pointer(text[0]);
      printCString(t, {first.block, first.offset});
      printText(t, "\n");
    }
    for (Value result : call->getResults())
      t.bind(result, t.unspecifiedOf(result.getType()));
  });
}

void addVectorPrinting(SemanticsTable &table) {
  table.op<vector::PrintOp>(translatePrint);
  addScalarPrinters(table);
}

} // namespace assay
