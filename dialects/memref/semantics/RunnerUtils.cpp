// The functions of mlir-runner's library that print and compare memrefs.

#include "dialects/math/FloatMath.h"
#include "dialects/memref/Dialect.h"
#include "oracles/translate/outside/Printing.h"
#include "oracles/translate/values/Descriptor.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace assay;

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
    Scalar error = math.apply(core::Op::FSub, {actual[0], expected[0]});
    Scalar allowed = math.apply(
        core::Op::FMul, {math.constant(type.type.isF32() ? 1e-6 : 1e-12),
                         math.apply(core::Op::FAbs, expected)});
    return math.compare(core::Less, allowed, math.constant(INFINITY)) &
           math.compare(core::Less | core::Equal,
                        math.apply(core::Op::FAbs, error), allowed);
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

void assay::addRunnerUtils(SemanticsTable &table) {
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
