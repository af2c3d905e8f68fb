#include "oracles/refinement/text/Arguments.h"

#include "oracles/ir/Evaluate.h"
#include "oracles/refinement/text/Literals.h"
#include "oracles/refinement/text/Npy.h"
#include "oracles/refinement/text/ValueText.h"
#include "oracles/translate/values/AttributeNumbers.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace assay;
using namespace mlir;
using core::InputSlot;

static constexpr int64_t maxGivenElements = 1 << 24;
static constexpr size_t maxGivenBrackets = 64;
static constexpr unsigned maxGivenWidth = 4096;
/// That many of the widest elements, and a header.
static constexpr uint64_t maxNpyBytes = 16 * maxGivenElements + (1 << 20);

namespace {
/// The numbers of an attribute in row-major order, and its shape.
struct Numbers {
  struct Number {
    APInt bits;
    Type type;
  };
  std::vector<Number> values;
  SmallVector<int64_t> shape;

  /// False unless `attribute` holds numbers, and not too many.
  bool read(Attribute attribute);
};
} // namespace

static bool hasUsualWidths(Attribute attribute) {
  auto checkWidth = [](IntegerType type) {
    return type.getWidth() == 0 || type.getWidth() > maxGivenWidth
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return !attribute
              .walk([&](TypedAttr typed) {
                return typed.getType().walk(checkWidth);
              })
              .wasInterrupted();
}

/// Whether every list at the depths of `shape` has the size that it gives.
static bool isRectangular(Attribute attribute, ArrayRef<int64_t> shape) {
  if (shape.empty())
    return true;
  if (auto elements = dyn_cast<ElementsAttr>(attribute))
    return elements.getShapedType().getShape().take_front(shape.size()) ==
           shape;
  auto array = dyn_cast<ArrayAttr>(attribute);
  return array && static_cast<int64_t>(array.size()) == shape.front() &&
         llvm::all_of(array, [&](Attribute member) {
           return isRectangular(member, shape.drop_front());
         });
}

/// Equal members count each time, which a walk would visit once.
static uint64_t countElements(Attribute attribute) {
  if (auto elements = dyn_cast<ElementsAttr>(attribute))
    return std::min<uint64_t>(elements.getNumElements(), INT32_MAX);
  auto array = dyn_cast<ArrayAttr>(attribute);
  return array
             ? llvm::sum_of(llvm::map_range(array, countElements), uint64_t{0})
             : 1;
}

bool Numbers::read(Attribute attribute) {
  if (countElements(attribute) > maxGivenElements)
    return false;
  // The first member of each list stands for the others.
  Attribute first = attribute;
  while (auto array = dyn_cast_or_null<ArrayAttr>(first)) {
    shape.push_back(array.size());
    first = array.empty() ? nullptr : array[0];
  }
  if (auto elements = dyn_cast_or_null<ElementsAttr>(first))
    llvm::append_range(shape, elements.getShapedType().getShape());
  return forEachNumber(attribute, [&](const APInt &bits, Type type) {
    values.push_back({bits, type});
  });
}

static llvm::Expected<APInt> convertNumber(const Numbers::Number &number,
                                           const InputSlot &slot) {
  auto floatType = dyn_cast<FloatType>(number.type);
  bool isSigned = !number.type.isUnsignedInteger() && !number.type.isInteger(1);
  if (slot.format != core::Format::Integer) {
    const llvm::fltSemantics &semantics = core::semanticsOf(slot.format);
    if (floatType && &floatType.getFloatSemantics() == &semantics)
      return number.bits;
    if (core::isStorageFormat(slot.format))
      return llvm::createStringError("this float format needs its type given");
    APFloat value(semantics);
    bool losesInfo = false;
    APFloat::opStatus status = APFloat::opOK;
    if (floatType) {
      value = APFloat(floatType.getFloatSemantics(), number.bits);
      status =
          value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
    } else {
      status = value.convertFromAPInt(number.bits, isSigned,
                                      APFloat::rmNearestTiesToEven);
    }
    if (status & APFloat::opOverflow)
      return llvm::createStringError(
          "it has a number too large for a float of " + Twine(slot.width) +
          " bits");
    return value.bitcastToAPInt();
  }
  if (floatType)
    return llvm::createStringError("it has a float where an integer is needed");
  bool isNegative = isSigned && number.bits.isNegative();
  if (isNegative ? !number.bits.isSignedIntN(slot.width)
                 : !number.bits.isIntN(slot.width))
    return llvm::createStringError(llvm::toString(number.bits, 10, isSigned) +
                                   " does not fit in " + Twine(slot.width) +
                                   " bits");
  APInt bits = isNegative ? number.bits.sextOrTrunc(slot.width)
                          : number.bits.zextOrTrunc(slot.width);
  if (!slot.limit)
    return bits;
  return (isNegative ? *slot.limit - (-bits).urem(*slot.limit) : bits)
      .urem(*slot.limit);
}

static llvm::Expected<Attribute> readAttribute(std::string text, bool isWide,
                                               MLIRContext &context) {
  if (StringRef path = text; path.consume_front("@")) {
    // It is read once for each run, so a pipe would not do.
    llvm::sys::fs::file_status status;
    if (!llvm::sys::fs::status(path, status) &&
        (!is_regular_file(status) || status.getSize() > maxNpyBytes))
      return llvm::createFileError(
          path, llvm::createStringError("not a file of at most 257 MiB"));
    auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      return llvm::createFileError(path, file.getError());
    auto array = parseNpy((*file)->getBuffer(), context);
    if (!array)
      return llvm::createFileError(path, array.takeError());
    return *array;
  }
  // MLIR's parser recurses on brackets.
  size_t depth = 0;
  for (char c : text) {
    depth += StringRef("[({<").contains(c);
    depth -= depth && StringRef("])}>").contains(c);
    if (depth > maxGivenBrackets)
      return llvm::createStringError("its brackets nest more than 64 deep");
  }
  if (llvm::Error error = respellLiterals(text, isWide, context).moveInto(text))
    return error;
  std::string problem = "it is empty";
  ScopedDiagnosticHandler handler(
      &context, [&](Diagnostic &diagnostic) { problem = diagnostic.str(); });
  size_t read = 0;
  Attribute attribute = parseAttribute(text, &context, {}, &read);
  if (attribute && !StringRef(text).drop_front(read).trim().empty())
    return llvm::createStringError("it has text after the attribute");
  if (!attribute)
    return llvm::createStringError("it is not an MLIR attribute: " + problem);
  return attribute;
}

/// Sets the sizes of a buffer, and gives the number of its slot's elements.
static llvm::Expected<uint64_t> takeShape(const Interface::Argument &argument,
                                          ArrayRef<int64_t> given,
                                          core::Input &input) {
  uint64_t count = argument.lanes;
  const unsigned *slot = argument.sizes.begin();
  for (auto [dim, size] : llvm::enumerate(argument.shape)) {
    bool isDynamic = ShapedType::isDynamic(size);
    if (dim < given.size() ? !isDynamic && given[dim] != size
                           : isDynamic && !llvm::is_contained(given, 0))
      return llvm::createStringError(
          llvm::formatv("its shape does not fit {0}", argument.type));
    int64_t actual = dim < given.size() ? given[dim] : isDynamic ? 0 : size;
    if (isDynamic)
      input.set(*slot++, APInt(64, actual));
    count = llvm::SaturatingMultiply<uint64_t>(count, actual);
  }
  if (count > maxGivenElements)
    return llvm::createStringError("it has more than 2^24 elements");
  return count;
}

static llvm::Error takeArgument(const std::string &text,
                                const Interface::Argument &argument,
                                const Interface &interface,
                                MLIRContext &context, core::Input &input) {
  bool isWide = llvm::any_of(argument.values, [&](unsigned slot) {
    return interface.slots[slot].format != core::Format::Integer &&
           interface.slots[slot].width > 64;
  });
  auto attribute = readAttribute(text, isWide, context);
  if (!attribute)
    return attribute.takeError();
  if (!hasUsualWidths(*attribute))
    return llvm::createStringError("its integers must have 1 to " +
                                   Twine(maxGivenWidth) + " bits");
  Numbers numbers;
  if (!numbers.read(*attribute))
    return llvm::createStringError(
        "it is not a number, nor up to 2^24 numbers");
  // A vector's dimensions come after those of the buffer that holds it.
  Type element =
      argument.lanes ? getElementTypeOrSelf(argument.type) : argument.type;
  ArrayRef<int64_t> lanes, given = numbers.shape;
  if (auto vector = dyn_cast<VectorType>(element))
    lanes = vector.getShape();
  size_t rank = argument.shape.size();
  if (!isRectangular(*attribute, given.take_front(rank + lanes.size())))
    return llvm::createStringError("its rows differ in size");
  if ((given.size() > rank || numbers.values.size() > 1) &&
      given.take_front(rank + lanes.size()).take_back(lanes.size()) != lanes)
    return llvm::createStringError(
        llvm::formatv("its shape does not fit {0}", argument.type));

  SmallVector<uint64_t> counts;
  for (unsigned slot : argument.values) {
    bool isPointer = interface.slots[slot].kind == InputSlot::Elements;
    counts.push_back(!isPointer                    ? 1
                     : argument.values.size() == 1 ? numbers.values.size()
                                                   : interface.pointeeBytes);
  }
  if (argument.lanes) {
    if (auto error =
            takeShape(argument, numbers.shape, input).moveInto(counts[0]))
      return error;
  } else if (counts.size() == 1 &&
             interface.slots[argument.values[0]].kind == InputSlot::Elements) {
    // A pointer takes numbers of any type, as their bytes.
    auto &bytes = input.listed[argument.values[0]];
    for (const auto &[bits, type] : numbers.values) {
      APInt padded = bits.zext(8 * core::elementBytes(bits.getBitWidth()));
      for (unsigned low = 0; low < padded.getBitWidth(); low += 8)
        bytes.push_back(padded.extractBits(8, low));
    }
    return llvm::Error::success();
  }

  uint64_t needed = llvm::sum_of(counts), next = 0;
  bool isSplat = numbers.values.size() == 1;
  if (!isSplat && needed != numbers.values.size())
    return llvm::createStringError(
        llvm::formatv("it has {0} numbers, and {1} needs {2}",
                      numbers.values.size(), argument.type, needed));
  // One real number stands for itself, and has no imaginary part.
  if (isSplat && isa<ComplexType>(getElementTypeOrSelf(element)))
    numbers.values.push_back({APInt(1, 0), IntegerType::get(&context, 1)});
  for (auto [slot, count] : llvm::zip(argument.values, counts))
    for (uint64_t index = 0; index < count; ++index) {
      auto bits = convertNumber(numbers.values[next++ % numbers.values.size()],
                                interface.slots[slot]);
      if (!bits)
        return bits.takeError();
      input.listed[slot].push_back(*bits);
    }
  return llvm::Error::success();
}

llvm::Expected<core::Input> assay::parseArguments(ArrayRef<std::string> texts,
                                                  const Interface &interface,
                                                  MLIRContext &context) {
  if (texts.size() != interface.arguments.size())
    return llvm::createStringError(
        llvm::formatv("the function takes {0} arguments, and --arg gives {1}",
                      interface.arguments.size(), texts.size()));
  core::Input input;
  input.listed.resize(interface.slots.size());
  for (auto [index, text, argument] :
       llvm::enumerate(texts, interface.arguments))
    if (llvm::Error error =
            takeArgument(text, argument, interface, context, input))
      return llvm::createStringError("argument " + Twine(index) + ": " +
                                     llvm::toString(std::move(error)));
  return input;
}

static void appendElements(ShownValue &shown, const core::Input &input,
                           const Interface &interface, unsigned slot,
                           uint64_t count) {
  const InputSlot &described = interface.slots[slot];
  for (uint64_t index = 0; index < count; ++index)
    shown.numbers.push_back(
        {core::Value(input.element(described, slot, index)), described.format});
}

std::vector<std::string> assay::printArguments(const core::Input &input,
                                               const Interface &interface) {
  std::vector<std::string> texts;
  for (const Interface::Argument &argument : interface.arguments) {
    ShownValue shown{argument.type, argument.shape};
    const unsigned *size = argument.sizes.begin();
    uint64_t count = argument.lanes;
    for (int64_t &extent : shown.shape) {
      if (ShapedType::isDynamic(extent)) {
        extent = input.element(interface.slots[*size], *size, 0).getSExtValue();
        ++size;
      }
      count *= extent;
    }
    for (unsigned slot : argument.values) {
      bool isPointer =
          !argument.lanes && interface.slots[slot].kind == InputSlot::Elements;
      uint64_t bytes = interface.pointeeBytes;
      // The bytes that an argument leaves out are zero, up to the usual size.
      if (isPointer && argument.values.size() == 1 &&
          bytes == Interface::usualPointeeBytes)
        while (bytes > 1 &&
               input.element(interface.slots[slot], slot, bytes - 1).isZero())
          --bytes;
      appendElements(shown, input, interface, slot,
                     argument.lanes ? count
                     : isPointer    ? bytes
                                    : 1);
      if (isPointer && argument.values.size() == 1) {
        shown.shape = {static_cast<int64_t>(bytes)};
        shown.type = RankedTensorType::get(
            shown.shape, IntegerType::get(argument.type.getContext(), 8));
      }
    }
    texts.push_back(printValue(shown));
  }
  return texts;
}

/// Empty if the quirk is not set.
static std::string describeQuirk(const Interface &interface, unsigned number,
                                 ArrayRef<APInt> elements) {
  const InputSlot &slot = interface.slots[number];
  auto names = interface.valueNames.find(number);
  SmallVector<std::string> values;
  for (auto [index, element] : llvm::enumerate(elements)) {
    if (element.isZero())
      continue;
    uint64_t value = slot.width == 1 ? index : element.getZExtValue();
    values.push_back(names != interface.valueNames.end() &&
                             value <= names->second.size()
                         ? names->second[value - 1]
                         : std::to_string(value));
  }
  auto [before, after] = StringRef(slot.name).rsplit("{}");
  if (values.empty() || before.size() == slot.name.size())
    return values.empty() ? "" : slot.name;
  return (before + llvm::join(values, ", ") + after).str();
}

std::string assay::describeSurroundings(const core::Input &input,
                                        const Interface &interface,
                                        ArrayRef<uint64_t> counts) {
  llvm::SmallBitVector isArgument(interface.slots.size());
  for (const Interface::Argument &argument : interface.arguments)
    for (unsigned slot :
         llvm::concat<const unsigned>(argument.sizes, argument.values))
      isArgument.set(slot);
  SmallVector<std::string> notes;
  for (auto [number, slot] : llvm::enumerate(
           ArrayRef(interface.slots).take_front(input.listed.size())))
    if (slot.isQuirk())
      if (std::string clause =
              describeQuirk(interface, number, input.listed[number]);
          !clause.empty())
        notes.push_back((notes.empty() ? "that " : "") + clause);
  for (auto [index, slot, count] : llvm::enumerate(interface.slots, counts)) {
    if (isArgument[index] || count == 0 || slot.isQuirk() || slot.isProbe ||
        (slot.kind != InputSlot::Elements &&
         input.element(slot, index, 0).isZero()))
      continue;
    constexpr uint64_t mostShown = 8;
    ShownValue shown;
    appendElements(shown, input, interface, index,
                   std::min(count, mostShown + 1));
    notes.push_back(slot.name + " = " + printValue(shown, mostShown));
  }
  return llvm::join(notes, "; ");
}
