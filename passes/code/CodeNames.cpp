#include "passes/code/CodeNames.h"

#include "isolation/Symbolizer.h"
#include "passes/code/Archives.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace assay;
using llvm::StringRef;

/// The qualified name that `text` ends with, without what stands in brackets.
static std::string lastNameIn(StringRef text) {
  text.consume_back(" const");
  std::string name;
  int depth = 0;
  for (char letter : llvm::reverse(text)) {
    if (letter == ')' || letter == '>')
      ++depth;
    else if (depth > 0)
      depth -= letter == '(' || letter == '<';
    else if (StringRef(" ,(<*&").contains(letter))
      break;
    else
      name += letter;
  }
  return {name.rbegin(), name.rend()};
}

std::vector<std::string> assay::functionsInName(StringRef demangled) {
  std::string text = llvm::join(
      llvm::split(demangled.split(" (.").first, "(anonymous namespace)::"), "");
  std::vector<std::string> names;
  for (size_t at = 0; (at = text.find("::", at + 1)) != std::string::npos;) {
    StringRef rest = StringRef(text).substr(at + 2);
    if (rest.starts_with("$_") || rest.starts_with("'lambda"))
      names.push_back(lastNameIn(StringRef(text).take_front(at)));
  }
  names.push_back(lastNameIn(text));
  return names;
}

/// Whether a function of this name holds containers, IR or boilerplate.
static bool servesPasses(StringRef name) {
  static const llvm::Regex helpers(
      "^(__[a-z_]*|mlir::(impl|OpTrait))::|^__|^operator|^[^A-Za-z_]|"
      "^mlir::(.*::)?(detail|[a-z_]*_impl)::|"
      "^mlir::(Op|OpState|Operation|OperationName|OperationState|Value|Type|"
      "Attribute|Block|Region|RewriterBase|IRMapping|IRObjectWithUseList|"
      "IROperand|OpOperand|TypeID|PassWrapper|OperationPass|Pass|matchPattern|"
      "RegisteredOperationName|StorageUniquer|MLIRContext|"
      "(Op|Attribute|Type)Interface|OpFoldResult|PassRegistration|"
      "getValueOrCreate.*|m_[A-Za-z]*|AffineExprVisitor[A-Za-z]*|"
      "[A-Za-z]*(Builder|Range|Pattern|PatternSet|Rewriter|Iterator))(::|$)|"
      "(Op|Adaptor|Interface)::(build|create|classof|verify.*|print|parse|"
      "getODS.*|[a-z]*(Default)?Properties.*|[a-z]*InherentAttrs?|"
      "getEffects|inferReturnTypes)$|"
      "^mlir::.*(Attr|Type)::");
  // Templates have thousands of instances, and the match is slow.
  static llvm::StringMap<bool> known;
  auto [entry, isNew] = known.try_emplace(name);
  if (isNew)
    entry->second = name.empty() || name.starts_with("llvm::") ||
                    name.starts_with("std::") || helpers.match(name);
  return entry->second;
}

/// The library of a dialect's ops is mostly called to build and to ask.
static bool definesOps(StringRef library, StringRef file) {
  return library.ends_with("Dialect") && !file.contains("MemorySlot");
}

/// But these functions of it decide.
static constexpr std::array<StringRef, 6> decidingHooks = {
    "matchAndRewrite",       "canonicalize",       "getTiledImplementation",
    "getResultTilePosition", "decomposeOperation", "inferResultRanges"};

/// `library` is such as "MLIRTransforms".
static CodeName::Role roleInMLIR(StringRef library, StringRef file,
                                 StringRef function) {
  if (llvm::is_contained({"GreedyPatternRewriteDriver.cpp",
                          "DialectConversion.cpp", "FoldUtils.cpp",
                          "ConstantPropagationAnalysis.cpp"},
                         file))
    return CodeName::Driver;
  // The greedy driver sweeps away what any rewrite has left dead.
  if (file == "RegionUtils.cpp" &&
      llvm::is_contained(
          {"mlir::runRegionDCE", "propagateLiveness", "deleteDeadness"},
          function))
    return CodeName::Driver;
  // Every pass stands on these.
  if (llvm::is_contained({"MLIRIR", "MLIRSupport", "MLIRPass", "MLIRRewrite",
                          "MLIRPresburger", "MLIRDialectUtils",
                          "MLIRTransformDialect"},
                         library) ||
      function.ends_with("MatchOp::apply") || library.ends_with("Interface") ||
      library.ends_with("Interfaces") ||
      llvm::is_contained({"WalkPatternRewriteDriver.cpp",
                          "TopologicalSortUtils.cpp", "SliceAnalysis.cpp",
                          "IndexingUtils.cpp"},
                         file))
    return CodeName::Helper;
  return !definesOps(library, file) ||
                 llvm::is_contained(decidingHooks, function.rsplit("::").second)
             ? CodeName::PassLogic
             : CodeName::Helper;
}

/// What a library's header defines, or TableGen has written.
static bool isBorrowedSource(StringRef path) {
  return path.ends_with(".h.inc") || path.contains("/include/mlir/") ||
         path.contains("/mlir/lib/IR/") || path.contains("/include/llvm/") ||
         path.contains("/include/c++/") || path.starts_with("/usr/include/");
}

static CodeName nameOf(StringRef demangled, StringRef library, StringRef path,
                       bool isBorrowed) {
  std::vector<std::string> names = functionsInName(demangled);
  auto own = llvm::find_if_not(names, servesPasses);
  StringRef file = llvm::sys::path::filename(path);
  // The file of a unity build names nothing.
  CodeName name{own == names.end() ? names.back() : *own,
                file.starts_with("unity_") ? "" : file.str()};
  // Only the templates of libraries are beyond the demangler.
  if (own == names.end() || isBorrowed || demangled.starts_with("_Z"))
    return name;
  StringRef owner = StringRef(name.function).rsplit("::").first;
  name.instance =
      demangled.split((owner + "<").str()).second.split(">::").first;
  name.role = name.function.ends_with("Op::fold") ? CodeName::Folder
              : library.starts_with("MLIR")
                  ? roleInMLIR(library, file, name.function)
                  : CodeName::PassLogic;
  return name;
}

/// Whether it is the libMLIR.so that this program is linked with.
static bool isWholeMLIR(const CodeLibrary &library) {
  static const std::string linked = libraryOf(
      reinterpret_cast<const void *>(&mlir::registerMLIRContextCLOptions));
  return llvm::sys::path::filename(library.path).starts_with("libMLIR.so") &&
         llvm::sys::fs::equivalent(library.path, linked);
}

struct CodeNames::State {
  explicit State(const PassCode &code) : code(code) {
    for (const CodeLibrary &library : code.libraries)
      if (isWholeMLIR(library))
        whole = &library;
  }

  std::optional<CodeName> fromSymbols(CodeAddress address);
  std::optional<CodeName> fromArchives(CodeAddress address);
  const ArchivedFunction *archivedAt(CodeAddress address);
  Archives &archivesOfMLIR() {
    return archives ? *archives : archives.emplace(whole);
  }

  const PassCode &code;
  const CodeLibrary *whole = nullptr;
  llvm::symbolize::LLVMSymbolizer symbolizer{[] {
    llvm::symbolize::LLVMSymbolizer::Options options;
    options.Demangle = false;
    return options;
  }()};
  std::optional<Archives> archives;
  std::unordered_map<CodeAddress, CodeName> known;
  llvm::DenseMap<CodeAddress, const ArchivedFunction *> originals;
  llvm::DenseMap<const ArchivedFunction *, CodeName> archived;
};

std::optional<CodeName> CodeNames::State::fromSymbols(CodeAddress address) {
  StringRef path = code.libraryOf(address).path;
  auto frames = llvm::expectedToOptional(symbolizer.symbolizeInlinedCode(
      path, {static_cast<uint32_t>(address),
             llvm::object::SectionedAddress::UndefSection}));
  std::optional<CodeName> name;
  for (unsigned depth = 0; frames && depth < frames->getNumberOfFrames() &&
                           !(name && name->role != CodeName::Helper);
       ++depth) {
    const llvm::DILineInfo &frame = frames->getFrame(depth);
    if (frame.FunctionName == llvm::DILineInfo::BadString)
      continue;
    StringRef file = frame.FileName == llvm::DILineInfo::BadString
                         ? StringRef()
                         : frame.FileName;
    // A tool may hold MLIR's own functions, also those of another version.
    const ArchivedFunction *own =
        code.first == PassCode::firstOfTool
            ? archivesOfMLIR().find(frame.FunctionName)
            : nullptr;
    std::string demangled = llvm::demangle(frame.FunctionName);
    name = own ? nameOf(demangled, own->archive, own->file, own->isInline)
               : nameOf(demangled,
                        llvm::sys::path::filename(path)
                            .drop_front(3)
                            .split('.')
                            .first,
                        file, isBorrowedSource(file));
    name->line = frame.Line;
  }
  return name;
}

const ArchivedFunction *CodeNames::State::archivedAt(CodeAddress address) {
  if (&code.libraryOf(address) != whole)
    return nullptr;
  auto [start, bytes] = code.functionAt(address);
  auto [entry, isNew] = originals.try_emplace(start);
  if (isNew)
    entry->second = archivesOfMLIR().find(start, bytes);
  return entry->second;
}

std::optional<CodeName> CodeNames::State::fromArchives(CodeAddress address) {
  const ArchivedFunction *function = archivedAt(address);
  if (!function)
    return std::nullopt;
  auto [entry, isNew] = archived.try_emplace(function);
  if (isNew)
    entry->second =
        nameOf(llvm::demangle(function->mangledName), function->archive,
               function->file, function->isInline);
  return entry->second.file.empty() ? std::nullopt
                                    : std::optional(entry->second);
}

CodeNames::CodeNames(const PassCode &code)
    : state(std::make_unique<State>(code)) {}
CodeNames::~CodeNames() = default;

const CodeName &CodeNames::at(CodeAddress address) {
  if (auto found = state->known.find(address); found != state->known.end())
    return found->second;
  const PassCode &code = state->code;
  // The stubs that call other libraries are one function, which starts so.
  if (llvm::toStringRef(code.functionAt(address).second)
          .starts_with("\xff\x35"))
    return state->known[address] = {.function = ".plt"};
  std::optional<CodeName> name = state->fromArchives(address);
  if (!name)
    name = state->fromSymbols(address);
  // Where archives name nearly all, what is left is a stub or a header's copy.
  bool isLeftOver = &code.libraryOf(address) == state->whole &&
                    !state->archivesOfMLIR().empty();
  return state->known[address] = name.value_or(CodeName{
             .function = llvm::formatv(
                 "{0}+{1:x}",
                 llvm::sys::path::filename(code.libraryOf(address).path),
                 static_cast<uint32_t>(code.functionAt(address).first)),
             .role = isLeftOver ? CodeName::Helper : CodeName::PassLogic});
}

StringRef CodeNames::fileAt(CodeAddress address) {
  const ArchivedFunction *function = state->archivedAt(address);
  return function ? function->file : at(address).file;
}

CodeName::Role CodeNames::roleAt(CodeAddress address) {
  const ArchivedFunction *function = state->archivedAt(address);
  auto isNamed = [&](StringRef part) {
    return StringRef(function->mangledName).contains(part);
  };
  bool onlyServes =
      function &&
      (function->isInline ||
       (definesOps(function->archive, function->file) && !isNamed("Op4fold") &&
        llvm::none_of(decidingHooks, isNamed)));
  return onlyServes ? CodeName::Helper : at(address).role;
}
