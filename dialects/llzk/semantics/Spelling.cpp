#include "dialects/llzk/semantics/Spelling.h"

#include "dialects/llzk/Primes.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay::llzk {

/// Drops `token` and the spaces before it, if that is how `text` goes on.
static bool consumeToken(StringRef &text, StringRef token) {
  text = text.ltrim();
  return text.consume_front(token);
}

static std::optional<APInt> consumeNumber(StringRef &text) {
  bool isNegative = consumeToken(text, "-");
  APInt number;
  unsigned radix = text.consume_front("0x") ? 16 : 10;
  if (text.consumeInteger(radix, number))
    return std::nullopt;
  number = number.zextOrTrunc(number.getActiveBits() + 1);
  return isNegative ? -number : number;
}

static std::optional<StringRef> consumeString(StringRef &text) {
  if (!consumeToken(text, "\""))
    return std::nullopt;
  auto [contents, rest] = text.split('"');
  text = rest;
  return contents;
}

/// Drops `#dialect.mnemonic` or `#dialect<mnemonic`.
static bool consumeMnemonic(StringRef &text, StringRef dialect,
                            StringRef mnemonic) {
  return consumeToken(text, dialect) &&
         (consumeToken(text, ".") || consumeToken(text, "<")) &&
         consumeToken(text, mnemonic);
}

static std::optional<std::string> fieldNameIn(StringRef text) {
  if (!consumeToken(text, "!felt.type"))
    return std::nullopt;
  std::optional<StringRef> name = "";
  if (consumeToken(text, "<")) {
    name = consumeString(text);
    if (!name || name->empty() || !consumeToken(text, ">"))
      return std::nullopt;
  }
  return text.trim().empty() ? std::optional(name->str()) : std::nullopt;
}

std::optional<std::string> readFieldName(Type type) {
  return fieldNameIn(debugString(type));
}

static std::optional<APInt> definedPrime(ModuleOp module, StringRef name) {
  Attribute fields = module->getAttr("llzk.fields");
  if (!fields)
    return std::nullopt;
  auto list = dyn_cast<ArrayAttr>(fields);
  for (Attribute field : list ? list.getValue() : ArrayRef(fields)) {
    std::string spelling = debugString(field);
    StringRef text = spelling;
    if (!consumeMnemonic(text, "#felt", "field") || !consumeToken(text, "<") ||
        consumeString(text) != name || !consumeToken(text, ","))
      continue;
    if (std::optional<APInt> prime = consumeNumber(text);
        prime && prime->sgt(1))
      return prime->trunc(prime->getActiveBits());
  }
  return std::nullopt;
}

std::optional<APInt> findPrime(ModuleOp root, StringRef name) {
  std::optional<APInt> prime = namedPrime(name);
  for (ModuleOp module = root; module && !prime;
       module = module->getParentOfType<ModuleOp>())
    prime = definedPrime(module, name);
  if (!prime)
    root.walk([&](ModuleOp module) {
      prime = definedPrime(module, name);
      return prime ? WalkResult::interrupt() : WalkResult::advance();
    });
  return prime;
}

std::optional<ArrayShape> readArrayShape(Type type) {
  std::string spelling = debugString(type);
  StringRef text = spelling;
  if (!consumeToken(text, "!array.type<") || !text.consume_back(">"))
    return std::nullopt;
  ArrayShape shape;
  do {
    int64_t size = ShapedType::kDynamic;
    if (!consumeToken(text, "?") && (text.consumeInteger(10, size) || size < 0))
      return std::nullopt;
    shape.sizes.push_back(size);
  } while (consumeToken(text, ","));
  if (!consumeToken(text, "x"))
    return std::nullopt;
  text = text.trim();
  if (text != "index" && text != "i1" && !fieldNameIn(text))
    return std::nullopt;
  shape.element = parseType(text, type.getContext());
  return shape.element ? std::optional(shape) : std::nullopt;
}

std::optional<APInt> readLiteral(Attribute attribute) {
  std::string spelling = debugString(attribute);
  StringRef text = spelling;
  if (!consumeMnemonic(text, "#felt", "const"))
    return std::nullopt;
  return consumeNumber(text);
}

std::string readKeyword(Attribute attribute) {
  if (!attribute)
    return "";
  std::string spelling = debugString(attribute);
  StringRef text = StringRef(spelling).rtrim("> ");
  return text.substr(text.find_last_of("< ") + 1).str();
}

} // namespace assay::llzk
