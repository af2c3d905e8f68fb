#include "oracles/refinement/text/Literals.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

static bool isInLiteral(char letter) {
  return llvm::isAlnum(letter) || StringRef("._+-").contains(letter);
}

/// Such as "1e-3" as "1.0e-3", for where no type can follow it.
static std::string withDecimalPoint(StringRef word) {
  StringRef sign = word.consume_front("-") ? "-" : "";
  StringRef digits = word.take_while(llvm::isDigit);
  StringRef rest = word.drop_front(digits.size());
  if (!rest.starts_with('.') &&
      (digits.empty() || !rest.starts_with_insensitive("e")))
    return (sign + word).str();
  return (sign + (digits.empty() ? "0" : digits) +
          (rest.starts_with('.') ? "" : ".0") + rest)
      .str();
}

/// `word` with its type, which is null if the user has given none; "" if they
/// are best left as they are.
static llvm::Expected<std::string> respellNumber(StringRef word, Type type,
                                                 FloatType usualFloat) {
  StringRef digits = word;
  bool isNegative = digits.consume_front("-");
  bool isHex = digits.consume_front("0x");
  APInt magnitude;
  bool isInteger = !digits.getAsInteger(isHex ? 16 : 10, magnitude);
  if (isInteger && (!type || type.isSignlessInteger())) {
    unsigned needed = magnitude.getActiveBits() + isNegative;
    unsigned width = type ? type.getIntOrFloatBitWidth() : 64;
    if (width < 2 || needed < width || (type && isNegative))
      return "";
    if (!type)
      width = isNegative && magnitude.isPowerOf2() && needed == 65
                  ? 64
                  : llvm::alignTo(needed, 64);
    return (word + (isNegative ? " : si" : " : ui") + Twine(width)).str();
  }
  auto floatType = type ? dyn_cast<FloatType>(type) : usualFloat;
  // The narrow formats may have no infinity, NaN, zero or sign.
  if (!floatType || floatType.getWidth() < 16 || (isHex && isInteger))
    return "";
  APFloat value(floatType.getFloatSemantics());
  auto status = llvm::expectedToOptional(value.convertFromString(
      digits.starts_with_insensitive("inf") ? (isNegative ? "-inf" : "inf")
                                            : word.lower(),
      APFloat::rmNearestTiesToEven));
  if (!status)
    return "";
  std::string name;
  llvm::raw_string_ostream(name) << floatType;
  if (*status & APFloat::opOverflow)
    return llvm::createStringError(word + " does not fit in " + name);
  return "0x" + llvm::toString(value.bitcastToAPInt(), 16, false) + " : " +
         name;
}

llvm::Expected<std::string> assay::respellLiterals(StringRef text, bool isWide,
                                                   MLIRContext &context) {
  constexpr size_t longestNumber = 5000;
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  FloatType usualFloat = Float64Type::get(&context);
  if (isWide)
    usualFloat = Float128Type::get(&context);
  std::string result;
  int depth = 0;
  while (!text.empty()) {
    StringRef word = text.take_while(isInLiteral);
    if (word.empty()) {
      depth += (text.front() == '<') - (text.front() == '>');
      result += text.front();
      text = text.drop_front();
      continue;
    }
    text = text.drop_front(word.size());
    word.consume_front("+");
    StringRef after = text.ltrim(), typeName;
    if (after.consume_front(":"))
      typeName = (after = after.ltrim()).take_while(isInLiteral);
    Type type =
        depth > 0 || typeName.empty() ? Type() : parseType(typeName, &context);
    StringRef bare = word.ltrim('-');
    bool isNumber =
        !bare.empty() && word.size() <= longestNumber &&
        (llvm::isDigit(bare.front()) || bare.front() == '.' ||
         llvm::is_contained({"inf", "infinity", "nan"}, bare.lower()));
    std::string typed;
    if (isNumber && depth == 0 && (type || typeName.empty()))
      if (llvm::Error error =
              respellNumber(word, type, usualFloat).moveInto(typed))
        return error;
    if (!typed.empty() && type)
      text = after.drop_front(typeName.size());
    result += typed.empty() ? withDecimalPoint(word) : typed;
  }
  return result;
}
