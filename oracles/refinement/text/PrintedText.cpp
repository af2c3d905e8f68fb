// Turns the printed tokens of a trace into text.

#include "oracles/translate/outside/Printing.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/refinement/text/ValueText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace assay {

namespace {
class TextRenderer {
public:
  TextRenderer(const core::Program &program, const core::Trace &trace,
               llvm::raw_ostream &out)
      : program(program), trace(trace), rest(trace.entries), out(out) {}

  void renderAll() {
    while (!rest.empty())
      renderToken();
  }

private:
  /// Zero past the end, for a run may stop in the middle of a print.
  llvm::APInt takeBits() {
    if (rest.empty())
      return llvm::APInt(64, 0);
    return trace.element(rest.consume_front(), 0).bits;
  }
  int64_t takeInteger() { return takeBits().getSExtValue(); }

  void renderNumber(bool isSigned = true);
  void renderToken();
  void renderMemRef(PrintStyle style);
  void renderElements(llvm::ArrayRef<int64_t> sizes, unsigned depth);

  const core::Program &program;
  const core::Trace &trace;
  llvm::ArrayRef<core::Trace::Entry> rest;
  llvm::raw_ostream &out;
};
} // namespace

void TextRenderer::renderNumber(bool isSigned) {
  if (rest.empty())
    return;
  core::Format format = rest.front().format;
  bool isInteger = format == core::Format::Integer;
  if (core::Value value = trace.element(rest.front(), 0);
      value.isPoison() || (!value.unspecified.isZero() &&
                           (isInteger || !core::isKnownNaN(value, format)))) {
    out << (value.isPoison() ? "poison" : "unspecified");
    rest = rest.drop_front();
    return;
  }
  if (isInteger)
    return takeBits().print(out, isSigned);
  llvm::APFloat number(core::semanticsOf(format), takeBits());
  bool losesInfo = false;
  number.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &losesInfo);
  out << llvm::format("%g", number.convertToDouble());
}

void TextRenderer::renderToken() {
  switch (auto style = static_cast<PrintStyle>(
              program.labels[rest.front().label].style)) {
  case PrintStyle::Character:
    out << static_cast<char>(takeInteger());
    return;
  case PrintStyle::Number:
    return renderNumber();
  case PrintStyle::Unsigned:
    return renderNumber(/*isSigned=*/false);
  case PrintStyle::ComplexPart:
    out << '(';
    renderNumber();
    out << ',';
    renderNumber();
    out << ')';
    return;
  case PrintStyle::RankedMemRef:
  case PrintStyle::UnrankedMemRef:
  case PrintStyle::UnrankedShape:
    return renderMemRef(style);
  default:
    rest = rest.drop_front();
  }
}

void TextRenderer::renderMemRef(PrintStyle style) {
  int64_t rank = takeInteger();
  out << (style == PrintStyle::RankedMemRef ? "" : "Unranked ")
      << "Memref base@ = " << llvm::format_hex(takeInteger(), 0)
      << " rank = " << rank;
  out << " offset = " << takeInteger();
  llvm::SmallVector<int64_t> sizes, strides;
  for (int64_t dim = 0; dim < rank; ++dim) {
    sizes.push_back(takeInteger());
    strides.push_back(takeInteger());
  }
  out << " sizes = [";
  llvm::interleaveComma(sizes, out);
  out << "] strides = [";
  llvm::interleaveComma(strides, out);
  out << ']';
  if (style != PrintStyle::UnrankedShape) {
    out << " data = \n";
    if (sizes.empty() || llvm::is_contained(sizes, 0))
      sizes.assign(1, sizes.empty());
    renderElements(sizes, 1);
  }
  out << '\n';
}

void TextRenderer::renderElements(llvm::ArrayRef<int64_t> sizes,
                                  unsigned depth) {
  out << '[';
  for (int64_t index = 0; index < sizes.front() && !rest.empty(); ++index) {
    if (index > 0)
      (out << (sizes.size() > 1 ? ", \n" : ", ")).indent(depth);
    if (sizes.size() > 1)
      renderElements(sizes.drop_front(), depth + 1);
    else
      renderToken();
  }
  out << ']';
}

std::string renderPrinted(const core::Program &program,
                          const core::Trace &trace) {
  std::string text;
  llvm::raw_string_ostream out(text);
  TextRenderer(program, trace, out).renderAll();
  return text;
}

} // namespace assay
