#include "passes/input/Source.h"

#include "passes/input/Chunks.h"
#include "passes/ir/Diagnostics.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace assay;

bool Source::isBytecode() const { return text.starts_with("ML\xefR"); }

static llvm::Error tooLarge() {
  return llvm::createStringError("larger than the limit of " +
                                 llvm::Twine(maxSourceMegabytes) + " MB");
}

static llvm::Error notText() {
  return llvm::createStringError(
      "binary data, and neither MLIR text nor MLIR bytecode");
}

/// Reads piece by piece, so that an endless device is refused early.
static llvm::Error readStream(llvm::sys::fs::file_t file, Source &source) {
  std::vector<char> piece(1 << 16);
  while (true) {
    llvm::Expected<size_t> count = llvm::sys::fs::readNativeFile(file, piece);
    if (!count || *count == 0)
      return count.takeError();
    llvm::StringRef bytes(piece.data(), *count);
    source.text += bytes;
    if (source.text.size() >> 20 >= maxSourceMegabytes)
      return tooLarge();
    if (bytes.contains('\0') && !source.isBytecode() &&
        !llvm::hasUTF16ByteOrderMark({source.text.data(), source.text.size()}))
      return notText();
  }
}

static llvm::Error readBytes(llvm::StringRef path, Source &source) {
  namespace fs = llvm::sys::fs;
  if (path == "-")
    return readStream(fs::getStdinHandle(), source);
  if (fs::file_status status;
      !fs::status(path, status) && status.getSize() >> 20 >= maxSourceMegabytes)
    return tooLarge();
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  llvm::scope_exit close([&] { std::ignore = fs::closeFile(*file); });
  return readStream(*file, source);
}

/// Undoes what editors do to text: encodings, marks and line ends.
static llvm::Error normalizeText(std::string &text) {
  if (llvm::ArrayRef bytes(text.data(), text.size());
      llvm::hasUTF16ByteOrderMark(bytes)) {
    std::string converted;
    if (!llvm::convertUTF16ToUTF8String(bytes, converted) ||
        llvm::is_contained(converted, '\0'))
      return notText();
    text = std::move(converted);
  }
  llvm::StringRef rest = text;
  rest.consume_front("\xef\xbb\xbf");
  rest.consume_back("\x1a");
  std::string plain;
  plain.reserve(rest.size());
  while (!rest.empty()) {
    auto [line, next] = rest.split('\r');
    plain += line;
    if (line.size() < rest.size() && !next.starts_with('\n'))
      plain += '\n';
    rest = next;
  }
  text = std::move(plain);
  if (llvm::StringRef(text).trim().empty())
    return llvm::createStringError("the file is empty");
  return llvm::Error::success();
}

llvm::Expected<Source> assay::readSource(llvm::StringRef path) {
  Source source{"", sourceName(path)};
  llvm::Error error = readBytes(path, source);
  if (!error && !source.isBytecode())
    error = normalizeText(source.text);
  if (error)
    return llvm::createStringError(source.file + ": " +
                                   llvm::toString(std::move(error)));
  return source;
}

std::vector<Source> assay::splitChunks(const Source &source,
                                       llvm::StringRef marker) {
  std::vector<Source> chunks = allChunks(source, marker);
  llvm::erase_if(chunks, std::not_fn(hasCode));
  return chunks;
}

/// The offset at which brackets nest deeper than the limit, if they do.
static std::optional<size_t> findExcessiveNesting(llvm::StringRef text) {
  unsigned depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char next = i + 1 < text.size() ? text[i + 1] : '\0';
    switch (text[i]) {
    case '/':
      if (next == '/')
        i = std::min(text.find('\n', i), text.size());
      break;
    case '"':
      for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; ++i)
        i += text[i] == '\\';
      break;
    case '-':
      i += next == '>';
      break;
    case '<':
    case '(':
    case '[':
    case '{':
      // "<=" and ">=" compare, in an integer set.
      if (next != '=' && ++depth > maxNestingDepth)
        return i;
      break;
    case '>':
    case ')':
    case ']':
    case '}':
      depth -= depth > 0 && (text[i] != '>' || next != '=');
      break;
    default:
      break;
    }
  }
  return std::nullopt;
}

llvm::Error assay::checkNesting(const Source &source) {
  std::optional<size_t> offset =
      source.isBytecode() ? std::nullopt : findExcessiveNesting(source.text);
  if (!offset)
    return llvm::Error::success();
  llvm::StringRef before = llvm::StringRef(source.text).take_front(*offset);
  return llvm::createStringError(
      source.file + ":" + llvm::Twine(source.line + before.count('\n')) + ":" +
      llvm::Twine(*offset - before.rfind('\n')) +
      ": nested deeper than the limit of " + llvm::Twine(maxNestingDepth) +
      " levels");
}

static bool regionsNestDeeperThan(mlir::Operation *op, unsigned limit) {
  for (mlir::Region &region : op->getRegions())
    for (mlir::Operation &child : region.getOps())
      if (limit == 0 || regionsNestDeeperThan(&child, limit - 1))
        return true;
  return false;
}

/// Makes the locations in a chunk count from the start of its file.
static void shiftLines(mlir::ModuleOp module, const Source &source) {
  module.walk([&](mlir::Operation *op) {
    auto place = llvm::dyn_cast<mlir::FileLineColLoc>(op->getLoc());
    if (place && place.getFilename() == source.file)
      op->setLoc(mlir::FileLineColLoc::get(place.getFilename(),
                                           place.getLine() + source.line - 1,
                                           place.getColumn()));
  });
}

llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
assay::parseSource(const Source &source, mlir::MLIRContext &context) {
  if (llvm::Error error = checkNesting(source))
    return error;
  llvm::StringRef bytes = source.text;
  // Bytecode holds blobs that are aligned relative to its start.
  std::unique_ptr<llvm::WritableMemoryBuffer> aligned;
  if (source.isBytecode()) {
    aligned = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
        bytes.size(), source.file, llvm::Align(4096));
    llvm::copy(bytes, aligned->getBufferStart());
    bytes = {aligned->getBufferStart(), bytes.size()};
  }

  FirstError error(context, source.line - 1);
  auto module = mlir::parseSourceString<mlir::ModuleOp>(
      bytes, mlir::ParserConfig(&context), source.file);
  if (!module)
    return llvm::createStringError(error.text.starts_with(source.file)
                                       ? error.text
                                       : source.file + ": " + error.text);
  if (source.isBytecode() && regionsNestDeeperThan(*module, maxNestingDepth))
    return llvm::createStringError(source.file +
                                   ": nested deeper than the limit of " +
                                   llvm::Twine(maxNestingDepth) + " levels");
  if (source.line > 1)
    shiftLines(*module, source);
  return module;
}

static std::string printWith(mlir::ModuleOp module,
                             const mlir::OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, flags);
  if (!text.ends_with('\n'))
    text += '\n';
  return text;
}

std::string assay::printModule(mlir::ModuleOp module) {
  return printWith(module, mlir::OpPrintingFlags());
}

std::string assay::printGeneric(mlir::ModuleOp module,
                                mlir::OpPrintingFlags flags) {
  return printWith(module, flags.printGenericOpForm());
}

bool assay::areSameModule(mlir::ModuleOp left, mlir::ModuleOp right) {
  return mlir::OperationEquivalence::isEquivalentTo(
      left, right, mlir::OperationEquivalence::IgnoreLocations);
}

std::string assay::printFaithfully(mlir::ModuleOp module) {
  std::string text = printModule(module);
  auto copy =
      llvm::expectedToOptional(parseSource({text}, *module.getContext()));
  return copy && areSameModule(module, **copy) ? text : printGeneric(module);
}
