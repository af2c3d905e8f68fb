// vector.print, and the functions of mlir-runner's support libraries.

#include "dialects/vector/semantics/Printing.h"

#include "dialects/math/Semantics.h"
#include "oracles/translate/Descriptor.h"
#include "oracles/translate/Endings.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

using core::Op;

static void printToken(Translator &t, StringRef name, PrintStyle style,
                       Scalar value,
                       core::Format format = core::Format::Integer,
                       core::Label::Role role = core::Label::Event) {
  t.observe(t.module.label({name.str(), role, nullptr, unsigned(style)}), value,
            format);
}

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

namespace {
/// What the name of a library function says about the memrefs that it takes.
struct MemRefParameter {
  /// Takes one memref from the front of `arguments`, where it is a buffer, or
  /// one of the forms that the lowering to LLVM gives it.
  std::optional<View> take(Translator &t, ValueRange &arguments) const;

  Type (*element)(Builder &);
  std::optional<unsigned> rank;
};
} // namespace

std::optional<View> MemRefParameter::take(Translator &t,
                                          ValueRange &arguments) const {
  auto next = [&](function_ref<bool(const TypeInfo &)> fits) {
    if (arguments.empty() || !fits(t.info(arguments.front().getType())))
      return Value();
    Value first = arguments.front();
    arguments = arguments.drop_front();
    return first;
  };
  Builder builder(t.module.root.getContext());
  const TypeInfo &expected = t.info(element(builder));
  if (Value buffer = next([&](const TypeInfo &type) {
        return type.isBuffer() &&
               llvm::equal(type.element->parts, expected.parts,
                           [](const Part &a, const Part &b) {
                             return a.width == b.width && a.format == b.format;
                           });
      })) {
    View view = t.view(buffer);
    view.dynamicRank = view.actualRank();
    return view;
  }
  Value givenRank =
      next([&](const TypeInfo &type) { return type.type.isInteger(64); });
  Value pointer = next([](const TypeInfo &type) {
    return type.parts.size() == 2 && type.parts[0].kind == Part::PointerBlock;
  });
  if (!pointer)
    return std::nullopt;
  core::Pointer place = t.pointer(pointer);
  if (givenRank || rank)
    return readDescriptor(place, rank ? t.i64(*rank) : t.scalar(givenRank),
                          expected);
  return readDescriptor(t.pointerAt(t.load(place + 8, 64)), t.load(place, 64),
                        expected);
}

static void printMemRef(Translator &t, const View &view, PrintStyle style,
                        Type element) {
  auto show = [&](Scalar value) {
    printToken(t, "a printed layout", PrintStyle::Number, value,
               core::Format::Integer, core::Label::Shown);
  };
  printToken(t, "the rank of a printed memref", style, view.dynamicRank);
  show(t.address({view.block, view.base}));
  show(view.offset);
  for (unsigned dim = 0; dim < view.rank(); ++dim)
    t.ifThen(t.slt(t.i64(dim), view.dynamicRank), [&] {
      printToken(t, "a size of a printed memref", PrintStyle::Number,
                 view.sizes[dim]);
      show(view.strides[dim]);
    });
  if (style == PrintStyle::UnrankedShape)
    return;
  PrintStyle elementStyle = element.isInteger(8) ? PrintStyle::Character
                            : element.isIndex()  ? PrintStyle::Unsigned
                            : isa<ComplexType>(element)
                                ? PrintStyle::ComplexPart
                                : PrintStyle::Number;
  t.loopNest(view.sizes, [&](View::Indices indices) {
    for (Scalar part : loadParts(view.at(indices), *view.element))
      printToken(t, "an element of a printed memref", elementStyle, part,
                 view.element->parts[0].format);
  });
}

/// Floats of 32 and 64 bits may be off by a little; the rest must be equal.
static Scalar elementsAgree(Translator &t, const TypeInfo &type,
                            ArrayRef<Scalar> actual,
                            ArrayRef<Scalar> expected) {
  FloatMath math(t, type.parts[0].format);
  if (type.type.isF32() || type.type.isF64()) {
    Scalar error = math.apply(Op::FSub, {actual[0], expected[0]});
    Scalar allowed =
        math.apply(Op::FMul, {math.constant(type.type.isF32() ? 1e-6 : 1e-12),
                              math.apply(Op::FAbs, expected)});
    return math.compare(core::Less, allowed, math.constant(INFINITY)) &
           math.compare(core::Less | core::Equal, math.apply(Op::FAbs, error),
                        allowed);
  }
  Scalar agree = t.boolean(true);
  for (auto [a, b] : llvm::zip(actual, expected))
    agree =
        agree & (isa<ComplexType>(type.type) ? math.compare(core::Equal, a, b)
                                             : t.eq(a, b));
  return agree;
}

/// The number of elements that differ, or -1 if the layouts do.
static Scalar countMismatches(Translator &t, const View &actual,
                              const View &expected) {
  Scalar areAlike = t.eq(actual.dynamicRank, expected.dynamicRank) &
                    t.eq(actual.offset, expected.offset);
  for (unsigned dim = 0; dim < actual.rank(); ++dim)
    areAlike = areAlike & (t.sle(actual.dynamicRank, t.i64(dim)) |
                           (t.eq(actual.sizes[dim], expected.sizes[dim]) &
                            t.eq(actual.strides[dim], expected.strides[dim])));
  Scalar count = t.copy(t.sext(~areAlike, 64));
  t.ifThen(areAlike, [&] {
    t.loopNest(actual.sizes, [&](View::Indices indices) {
      Scalar agree = elementsAgree(t, *actual.element, actual.load(indices),
                                   expected.load(indices));
      t.assign(count, count + t.zext(~agree, 64));
    });
  });
  return count;
}

/// A function under its own name, and under that of its C interface.
static void addMemRefFunction(SemanticsTable &table, const Twine &name,
                              const LibraryRule &rule) {
  table.library(name.str(), rule);
  table.library(("_mlir_ciface_" + name).str(), rule);
}

static void addMemRefPrinter(SemanticsTable &table, const Twine &name,
                             MemRefParameter parameter, PrintStyle style) {
  addMemRefFunction(
      table, name, [=](Translator &t, Operation *call, ValueRange arguments) {
        std::optional<View> view = parameter.take(t, arguments);
        if (!view || !arguments.empty() || call->getNumResults())
          return t.unsupported("a call that prints a memref, with other types");
        Builder builder(call->getContext());
        printMemRef(t, *view, style, parameter.element(builder));
      });
}

static void addMemRefFunctions(SemanticsTable &table, StringRef suffix,
                               Type (*element)(Builder &)) {
  MemRefParameter unranked{element, std::nullopt};
  addMemRefPrinter(table, "printMemref" + suffix, unranked,
                   PrintStyle::UnrankedMemRef);
  addMemRefPrinter(table, "printMemrefShape" + suffix, unranked,
                   PrintStyle::UnrankedShape);
  for (unsigned rank = 0; rank <= 4; ++rank)
    addMemRefPrinter(table, "printMemref" + Twine(rank) + "d" + suffix,
                     {element, rank}, PrintStyle::RankedMemRef);
  addMemRefFunction(
      table, "verifyMemRef" + suffix,
      [=](Translator &t, Operation *call, ValueRange arguments) {
        std::optional<View> actual = unranked.take(t, arguments);
        std::optional<View> expected = unranked.take(t, arguments);
        if (!actual || !expected || actual->rank() != expected->rank() ||
            !arguments.empty() || call->getNumResults() != 1 ||
            !call->getResult(0).getType().isInteger(64))
          return t.unsupported("a call of verifyMemRef with other types");
        t.bind(call->getResult(0), countMismatches(t, *actual, *expected));
      });
}

void addPrintingSemantics(SemanticsTable &table) {
  table.op<vector::PrintOp>(translatePrint);
  addScalarPrinters(table);
  auto add = [&](StringRef suffix, Type (*element)(Builder &)) {
    addMemRefFunctions(table, suffix, element);
  };
  add("I8", [](Builder &b) -> Type { return b.getI8Type(); });
  add("I16", [](Builder &b) -> Type { return b.getI16Type(); });
  add("I32", [](Builder &b) -> Type { return b.getI32Type(); });
  add("I64", [](Builder &b) -> Type { return b.getI64Type(); });
  add("Ind", [](Builder &b) -> Type { return b.getIndexType(); });
  add("F16", [](Builder &b) -> Type { return b.getF16Type(); });
  add("BF16", [](Builder &b) -> Type { return b.getBF16Type(); });
  add("F32", [](Builder &b) -> Type { return b.getF32Type(); });
  add("F64", [](Builder &b) -> Type { return b.getF64Type(); });
  add("C32",
      [](Builder &b) -> Type { return ComplexType::get(b.getF32Type()); });
  add("C64",
      [](Builder &b) -> Type { return ComplexType::get(b.getF64Type()); });
}

} // namespace assay
