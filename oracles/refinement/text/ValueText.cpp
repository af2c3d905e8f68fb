#include "oracles/refinement/text/ValueText.h"

#include "oracles/interpreter/FloatComparison.h"
#include "oracles/ir/Evaluate.h"

#include "mlir/IR/BuiltinTypes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <charconv>

using namespace assay;
using namespace mlir;
using core::Format;
using core::Label;
using core::Observed;

/// How many numbers of one value a witness shows.
static constexpr size_t mostNumbersShown = 48;

/// The shortest text that MLIR reads back as the same float.
static std::string printFloat(const APInt &bits, Format format) {
  APFloat number(core::semanticsOf(format), bits);
  if (!number.isFinite() || bits.getBitWidth() > 64)
    return "0x" + llvm::toString(bits, 16, false);
  bool losesInfo = false;
  number.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven,
                 &losesInfo);
  double value = number.convertToDouble();
  char buffer[32];
  char *end =
      format == core::formatF32
          ? std::to_chars(buffer, std::end(buffer), static_cast<float>(value))
                .ptr
          : std::to_chars(buffer, std::end(buffer), value).ptr;
  std::string text(buffer, end);
  if (text.find('.') == std::string::npos)
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

static std::string printNumber(const core::Value &value, Format format,
                               bool isSigned = true) {
  if (value.isPoison())
    return "poison";
  if (format != Format::Integer)
    return value.unspecified.isZero() || core::isKnownNaN(value, format)
               ? printFloat(value.bits, format)
               : "unspecified";
  if (value.unspecified.isAllOnes())
    return "unspecified";
  if (!value.unspecified.isZero())
    return "0x" + llvm::toString(value.bits & ~value.unspecified, 16, false) +
           " (unspecified bits 0x" +
           llvm::toString(value.unspecified, 16, false) + ")";
  if (value.bits.getBitWidth() == 1)
    return value.bits.isOne() ? "true" : "false";
  return llvm::toString(value.bits, 10, isSigned);
}

/// A builtin type that holds a number of this form, in a list of several kinds.
static std::string typeOfNumber(unsigned width, Format format) {
  if (format == Format::Integer)
    return width == 1 ? "" : " : ui" + std::to_string(width);
  if (&core::semanticsOf(format) == &APFloat::BFloat())
    return " : bf16";
  return width < 16 ? "" : " : f" + std::to_string(width);
}

/// Prints `count` items in the brackets of `shape`.
static void printNested(llvm::raw_ostream &out, ArrayRef<int64_t> shape,
                        size_t count, size_t limit,
                        function_ref<void(size_t)> printItem) {
  auto endsAt = [&](size_t position) {
    size_t ends = 0, span = 1;
    for (int64_t size : llvm::reverse(shape))
      ends += position % (span *= std::max<int64_t>(size, 1)) == 0;
    return ends;
  };
  size_t open = 0;
  for (size_t index = 0; index < std::min(count, limit); ++index) {
    out << (index ? ", " : "") << std::string(endsAt(index), '[');
    printItem(index);
    out << std::string(endsAt(index + 1), ']');
    open += endsAt(index) - endsAt(index + 1);
  }
  if (count > limit)
    out << ", ..." << std::string(open, ']');
}

std::string assay::printValue(const ShownValue &value, size_t limit) {
  std::string text;
  llvm::raw_string_ostream out(text);
  SmallVector<int64_t> shape = value.shape;
  Type element = value.type;
  while (auto shaped = dyn_cast_or_null<ShapedType>(element)) {
    if (isa<VectorType>(shaped))
      llvm::append_range(shape, shaped.getShape());
    element = shaped.getElementType();
  }
  auto complex = dyn_cast_or_null<ComplexType>(element);
  bool isBuiltin = element && element.isIntOrIndexOrFloat();
  auto printAt = [&](size_t index) {
    const auto &[number, format] = value.numbers[index];
    if (!element || isBuiltin || complex)
      out << printNumber(number, format,
                         !element || !element.isUnsignedInteger());
    else
      out << printNumber(number, format, /*isSigned=*/false)
          << typeOfNumber(number.bits.getBitWidth(), format);
  };

  size_t count = value.numbers.size();
  if (isBuiltin && element == value.type && count == 1) {
    printAt(0);
    if (!element.isInteger(1))
      out << " : " << element;
  } else if (isBuiltin || complex) {
    out << "dense<";
    printNested(out, shape, complex ? count / 2 : count, limit,
                [&](size_t index) {
                  if (!complex)
                    return printAt(index);
                  out << "(";
                  printAt(2 * index);
                  out << ", ";
                  printAt(2 * index + 1);
                  out << ")";
                });
    out << "> : "
        << (isa<VectorType>(value.type)
                ? value.type
                : RankedTensorType::get(shape, element));
  } else if (count == 0) {
    out << "[]";
  } else {
    int64_t elements = ShapedType::getNumElements(shape);
    if (elements > 0 && static_cast<int64_t>(count) > elements)
      shape.push_back(static_cast<int64_t>(count) / elements);
    printNested(out, shape, count, limit, printAt);
  }
  return text;
}

namespace {
/// Successive entries of a trace whose labels have one name: one value.
struct TraceGroup {
  TraceGroup(const Observed &run, size_t entry)
      : run(run), begin(entry), end(entry) {
    const std::vector<core::Trace::Entry> &entries = run.trace.entries;
    if (entry == entries.size())
      return;
    // An event may well repeat, so its group starts where it is asked about.
    while (begin > 0 && labelAt(begin - 1).name == labelAt(entry).name &&
           labelAt(begin - 1).role != Label::Event)
      --begin;
    do
      ++end;
    while (end < entries.size() && labelAt(end).name == labelAt(entry).name &&
           labelAt(end - 1).role != Label::Event);
  }

  const Label &labelAt(size_t entry) const {
    return run.program.labels[run.trace.entries[entry].label];
  }

  ShownValue value(size_t limit) const {
    ShownValue shown{Type::getFromOpaquePointer(labelAt(begin).type)};
    for (size_t index = begin; index < end; ++index) {
      const core::Trace::Entry &entry = run.trace.entries[index];
      if (labelAt(index).role == Label::Size)
        shown.shape.push_back(std::max<int64_t>(
            0, run.trace.element(entry, 0).bits.getSExtValue()));
      else
        for (uint64_t at = 0;
             at < entry.count && shown.numbers.size() / 2 <= limit; ++at)
          shown.numbers.emplace_back(run.trace.element(entry, at),
                                     entry.format);
    }
    // An event's numbers come one at a time, and need not fill their type.
    if (labelAt(end - 1).role == Label::Event && shown.shape.empty() &&
        shown.type && !shown.type.isIntOrIndexOrFloat())
      shown.type = nullptr;
    return shown;
  }

  std::string describe() const {
    if (begin == end)
      return "nothing more";
    const Label &label = labelAt(begin);
    bool isMarker = label.role == Label::Event && !label.type && !label.style &&
                    run.trace.entries[begin].width == 1;
    return isMarker ? label.name
                    : label.name + " = " +
                          printValue(value(mostNumbersShown), mostNumbersShown);
  }

  const Observed &run;
  size_t begin, end;
};
} // namespace

static void forEachResultGroup(const Observed &run,
                               function_ref<void(const TraceGroup &)> visit) {
  for (size_t entry = 0; entry < run.trace.entries.size();) {
    TraceGroup group(run, entry);
    if (StringRef(group.labelAt(entry).name).starts_with("result "))
      visit(group);
    entry = group.end;
  }
}

std::vector<std::string> assay::printResults(const Observed &run) {
  std::vector<std::string> results;
  forEachResultGroup(run, [&](const TraceGroup &group) {
    results.push_back(printValue(group.value(SIZE_MAX)));
  });
  return results;
}

std::string assay::summarizeTrace(const Observed &run) {
  SmallVector<std::string> results;
  forEachResultGroup(run, [&](const TraceGroup &group) {
    results.push_back(group.describe());
  });
  return results.empty() ? "it returns" : llvm::join(results, "; ");
}

namespace {
/// The numbers of a group as one array, whose last dimension may be the lanes
/// of its elements.
struct GroupLayout {
  explicit GroupLayout(const TraceGroup &group) : begin(group.begin) {
    for (size_t index = group.begin; index < group.end; ++index) {
      firsts.push_back(count);
      if (group.labelAt(index).role != Label::Size)
        count += group.run.trace.entries[index].count;
    }
    ShownValue shown = group.value(0);
    shape = shown.shape;
    if (auto vector = dyn_cast_or_null<VectorType>(shown.type))
      shape.assign(vector.getShape());
    int64_t lanes =
        count / std::max<int64_t>(ShapedType::getNumElements(shape), 1);
    if (lanes > 1)
      shape.push_back(lanes);
  }

  SmallVector<int64_t> indicesOf(size_t entry, uint64_t element) const {
    uint64_t position = firsts[entry - begin] + element;
    SmallVector<int64_t> indices = shape;
    for (int64_t &index : llvm::reverse(indices)) {
      int64_t extent = std::max<int64_t>(index, 1);
      index = static_cast<int64_t>(position % extent);
      position /= extent;
    }
    return indices;
  }

  /// Such as " at [1, 2]"; nothing for a lone number.
  std::string describe(size_t entry, uint64_t element) const {
    SmallVector<int64_t> indices = indicesOf(entry, element);
    if (indices.empty())
      return "";
    return llvm::formatv(" at [{0}]",
                         llvm::make_range(indices.begin(), indices.end()));
  }

  size_t begin;
  uint64_t count = 0;
  /// The position at which each entry starts.
  SmallVector<uint64_t> firsts;
  SmallVector<int64_t> shape;
};

/// The wrong floats of one value.
struct WrongFloats {
  void add(ArrayRef<int64_t> indices) {
    if (count++ == 0)
      for (int64_t index : indices)
        box.emplace_back(index, index);
    for (auto [range, index] : llvm::zip(box, indices))
      range = {std::min(range.first, index), std::max(range.second, index)};
  }

  std::string describeBox() const {
    SmallVector<std::string> ranges;
    for (auto [low, high] : box)
      ranges.push_back(std::to_string(low) +
                       (low == high ? "" : ".." + std::to_string(high)));
    return "[" + llvm::join(ranges, ", ") + "]";
  }

  uint64_t count = 0;
  /// The least and the greatest of each index.
  SmallVector<std::pair<int64_t, int64_t>> box;
  double largestError = -1;
  /// Where that is, and what the two programs give there.
  std::string worst;
};
} // namespace

/// Infinite if only one of them is a number.
static double distanceOf(const core::Value &a, const core::Value &b,
                         Format format) {
  auto numberOf = [&](const core::Value &value) {
    APFloat number(core::semanticsOf(format), value.bits);
    bool losesInfo = false;
    number.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven,
                   &losesInfo);
    return value.isPoison() ? NAN : number.convertToDouble();
  };
  double x = numberOf(a), y = numberOf(b);
  if (std::isnan(x) || std::isnan(y))
    return std::isnan(x) && std::isnan(y) ? 0 : INFINITY;
  return x == y ? 0 : std::fabs(x - y);
}

static std::string describeEnclosure(std::optional<core::Interval> range,
                                     Format format) {
  if (!range)
    return "";
  auto print = [&](double end) {
    return std::isinf(end)
               ? std::string(end < 0 ? "-inf" : "inf")
               : printFloat(
                     APInt(APFloat::getSizeInBits(core::semanticsOf(format)),
                           core::HostFloat::of(format).bitsOf(end)),
                     format);
  };
  return "the source allows " + print(range->low) + " to " + print(range->high);
}

std::string assay::describeExtent(const Observed &source,
                                  const Observed &target,
                                  const core::Mismatch &mismatch) {
  if (mismatch.kind == core::Mismatch::Sequence)
    return "";
  const core::Trace::Entry &first = source.trace.entries[mismatch.sourceEntry];
  if (first.format == Format::Integer)
    return "";
  TraceGroup group(source, mismatch.sourceEntry);
  GroupLayout layout(group);
  if (layout.count == 1)
    return describeEnclosure(
        core::ElementComparer(source, first, target,
                              target.trace.entries[mismatch.targetEntry])
            .enclosureAt(0),
        first.format);

  WrongFloats wrong;
  for (size_t entry = mismatch.sourceEntry, other = mismatch.targetEntry;
       entry < group.end && other < target.trace.entries.size();
       ++entry, ++other) {
    const core::Trace::Entry &expected = source.trace.entries[entry];
    const core::Trace::Entry &actual = target.trace.entries[other];
    if (expected.format == Format::Integer || expected.width != actual.width ||
        expected.count > actual.count)
      continue;
    core::ElementComparer elements(source, expected, target, actual);
    for (uint64_t index = 0; index < expected.count; ++index) {
      core::Value own = source.trace.element(expected, index);
      core::Value theirs = target.trace.element(actual, index);
      if (own.isPoison() ||
          (own.unspecified.isAllOnes() && theirs.isPoison()) ||
          elements.fitOf(index, own, theirs) != core::Fit::Wrong)
        continue;
      wrong.add(layout.indicesOf(entry, index));
      double error = distanceOf(own, theirs, expected.format);
      if (error <= wrong.largestError)
        continue;
      wrong.largestError = error;
      wrong.worst = layout.describe(entry, index) + ": " +
                    printNumber(own, expected.format) + " vs " +
                    printNumber(theirs, expected.format);
      if (auto range = elements.enclosureAt(index))
        wrong.worst += ", where " + describeEnclosure(range, expected.format);
    }
  }
  if (wrong.count == 0)
    return "";
  return llvm::formatv("{0} of {1} elements of {2} {3} wrong, within {4}\n"
                       "the largest error is {5},{6}",
                       wrong.count, layout.count,
                       group.labelAt(mismatch.sourceEntry).name,
                       wrong.count == 1 ? "is" : "are", wrong.describeBox(),
                       llvm::format("%g", wrong.largestError), wrong.worst);
}

void assay::describeMismatch(const Observed &source, const Observed &target,
                             const core::Mismatch &mismatch, Witness &witness) {
  TraceGroup expected(source, mismatch.sourceEntry),
      actual(target, mismatch.targetEntry);
  witness.expected = expected.describe();
  witness.actual = actual.describe();
  if (mismatch.kind == core::Mismatch::Sequence) {
    witness.difference = "the sequence of prints and external calls";
    return;
  }
  const Label &label = expected.labelAt(mismatch.sourceEntry);
  // A felt has no sign, nor has an element of an LLZK array.
  Type type = Type::getFromOpaquePointer(label.type);
  bool isSigned = !type || (!isa<OpaqueType>(type) &&
                            type.getDialect().getNamespace() != "felt" &&
                            type.getDialect().getNamespace() != "array");
  auto number = [&](const Observed &run, size_t index) {
    const core::Trace::Entry &entry = run.trace.entries[index];
    return printNumber(run.trace.element(entry, mismatch.element), entry.format,
                       isSigned);
  };
  witness.difference =
      (label.role == Label::Size
           ? "size " + std::to_string(mismatch.sourceEntry - expected.begin) +
                 " of " + label.name
           : label.name + GroupLayout(expected).describe(mismatch.sourceEntry,
                                                         mismatch.element)) +
      ": " + number(source, mismatch.sourceEntry) + " vs " +
      number(target, mismatch.targetEntry);
  core::Value own = source.trace.element(
      source.trace.entries[mismatch.sourceEntry], mismatch.element);
  if (mismatch.kind == core::Mismatch::Poison && !own.unspecified.isZero() &&
      (own.marks & core::Frozen || own.unspecified.isSignMask()))
    witness.difference += own.marks & core::Frozen
                              ? ", but a frozen value is never poison"
                              : ", but only the sign is unspecified";
}
