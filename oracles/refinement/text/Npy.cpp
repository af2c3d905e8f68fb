#include "oracles/refinement/text/Npy.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace assay;
using namespace mlir;

/// What follows `key` in the header, which is the text of a Python dictionary.
static StringRef npyField(StringRef header, StringRef key) {
  return header.split(key).second.split(':').second.ltrim();
}

static Type npyElementType(char kind, unsigned size, MLIRContext &context) {
  Builder builder(&context);
  if (kind == 'b' && size == 1)
    return builder.getI1Type();
  if ((kind == 'i' || kind == 'u') && llvm::isPowerOf2_32(size) && size <= 8)
    return builder.getIntegerType(8 * size, kind == 'i');
  if (kind == 'f' && (size == 2 || size == 4 || size == 8))
    return size == 2   ? builder.getF16Type()
           : size == 4 ? builder.getF32Type()
                       : builder.getF64Type();
  // NumPy has no bfloat16 of its own, and saves one as two opaque bytes.
  if (kind == 'V' && size == 2)
    return builder.getBF16Type();
  if (kind == 'c' && (size == 8 || size == 16))
    return ComplexType::get(npyElementType('f', size / 2, context));
  return nullptr;
}

/// From column-major to row-major order.
static std::string fromFortranOrder(StringRef data, ArrayRef<int64_t> shape,
                                    size_t size) {
  std::string result(data.size(), 0);
  for (size_t from = 0; from < data.size() / size; ++from) {
    size_t to = 0, rest = from;
    for (int64_t extent : shape) {
      to = to * extent + rest % extent;
      rest /= extent;
    }
    data.substr(from * size, size).str().copy(&result[to * size], size);
  }
  return result;
}

llvm::Expected<DenseElementsAttr> assay::parseNpy(StringRef bytes,
                                                  MLIRContext &context) {
  if (!bytes.consume_front("\x93NUMPY") || bytes.size() < 6)
    return llvm::createStringError("not a .npy file");
  bool isLong = bytes[0] >= 2;
  size_t length = isLong ? llvm::support::endian::read32le(bytes.data() + 2)
                         : llvm::support::endian::read16le(bytes.data() + 2);
  bytes = bytes.drop_front(isLong ? 6 : 4);
  if (length > bytes.size())
    return llvm::createStringError("its header is cut short");
  StringRef header = bytes.take_front(length), data = bytes.drop_front(length);

  StringRef code = npyField(header, "descr").substr(1).take_until([](char c) {
    return c == '\'' || c == '"';
  });
  unsigned size = 0;
  Type element = code.size() > 2 && !code.drop_front(2).getAsInteger(10, size)
                     ? npyElementType(code[1], size, context)
                     : nullptr;
  if (!element)
    return llvm::createStringError("its dtype is not a kind of number");

  StringRef tuple = npyField(header, "shape");
  if (!tuple.consume_front("("))
    return llvm::createStringError("its header has no shape");
  SmallVector<int64_t> shape;
  uint64_t expected = size;
  for (StringRef item : llvm::split(tuple.split(')').first, ',')) {
    uint32_t extent = 0;
    if (item.trim().empty())
      continue;
    // Python 2 ends a long integer with an L.
    if (item.trim().rtrim('L').getAsInteger(10, extent))
      return llvm::createStringError("its shape is not a list of sizes");
    shape.push_back(extent);
    expected = llvm::SaturatingMultiply<uint64_t>(expected, extent);
  }
  if (expected != data.size())
    return llvm::createStringError("it has " + Twine(data.size()) +
                                   " bytes of data, but its shape needs " +
                                   Twine(expected));

  std::string raw = npyField(header, "fortran_order").starts_with("True")
                        ? fromFortranOrder(data, shape, size)
                        : data.str();
  size_t word = code[1] == 'c' ? size / 2 : size;
  for (size_t start = 0; code[0] == '>' && start < raw.size(); start += word)
    std::reverse(&raw[start], &raw[start + word]);
  auto type = RankedTensorType::get(shape, element);
  if (code[1] == 'b')
    return DenseElementsAttr::get(
        type, ArrayRef(SmallVector<bool>(raw.begin(), raw.end())));
  return DenseElementsAttr::getFromRawBuffer(type,
                                             ArrayRef(raw.data(), raw.size()));
}
