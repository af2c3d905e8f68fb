#include "reports/records/Signature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SHA256.h"

using namespace assay;
using llvm::StringRef;

/// The number of frames that name a crash. Callers further out differ between
/// the paths that lead to one fault.
static constexpr unsigned framesInSignature = 3;

/// Removes everything between `open` and its matching `close`.
static std::string withoutBracketed(StringRef text, char open, char close) {
  std::string kept;
  unsigned depth = 0;
  char previous = 0;
  for (char character : text) {
    if (character == open)
      ++depth;
    else if (character == close && depth && previous != '-')
      --depth;
    else if (!depth)
      kept += character;
    previous = character;
  }
  return kept;
}

static void replaceAll(std::string &text, StringRef pattern, StringRef with) {
  llvm::Regex regex(pattern);
  llvm::SmallVector<StringRef> match;
  std::string result;
  StringRef rest = text;
  while (regex.match(rest, &match) && !match[0].empty()) {
    result.append(rest.begin(), match[0].begin()).append(with);
    rest = StringRef(match[0].end(), rest.end() - match[0].end());
  }
  text = result + rest.str();
}

std::string assay::diagnosticGist(StringRef diagnostic) {
  constexpr size_t maxLength = 600;
  StringRef line = diagnostic.split('\n').first.take_front(maxLength);
  std::string text = " " + withoutBracketed(line, '<', '>');
  replaceAll(text, "loc\\([^)]*\\):?|[^ ]*:[0-9]+:[0-9]+:?|error: ", "");
  replaceAll(text, "[ (]('[^']*'|\"[^\"]*\"|[%@^!][-A-Za-z0-9_.$#]+)", " _");
  replaceAll(text, "\\[[^]]*\\]", "_");
  replaceAll(text, " (tensor|memref|vector|index)([ ,)]|$)", " _ ");
  replaceAll(text, "-?[A-Za-z]*[0-9][0-9A-Za-z]*", "_");
  replaceAll(text, "_([ ,]*_)+", "_");
  replaceAll(text, "  +", " ");
  // What led up to a location, which a generated op does not have.
  replaceAll(text, " at *$", "");
  return StringRef(text).trim().str();
}

/// The function of a frame, without its arguments, template arguments and
/// offset. A frame in a function without a name keeps its address.
static std::string frameName(StringRef frame) {
  std::string name = frame.str();
  replaceAll(name, "\\(anonymous namespace\\)::| \\+ (0x)?[0-9a-f]+$", "");
  name = withoutBracketed(withoutBracketed(name, '<', '>'), '(', ')');
  return StringRef(name).trim().str();
}

/// Whether the frame belongs to the machinery that reports a crash.
static bool reportsCrash(StringRef name) {
  return name.empty() || name.starts_with("llvm::sys::") ||
         name.starts_with("__") || name.contains("libc.so") ||
         name.starts_with("libclang_rt.") || name.starts_with("libasan.") ||
         name.starts_with("libubsan.") ||
         llvm::is_contained({"abort", "raise", "gsignal", "pthread_kill",
                             "llvm::report_fatal_error",
                             "llvm::llvm_unreachable_internal"},
                            name);
}

bool assay::isInVerifier(llvm::ArrayRef<std::string> stack) {
  return llvm::any_of(stack, [](StringRef frame) {
    return frame.starts_with("mlir::verify(");
  });
}

static std::string topOfStack(llvm::ArrayRef<std::string> stack) {
  if (isInVerifier(stack))
    return "mlir::verify";
  llvm::SmallVector<std::string> names;
  for (const std::string &frame : stack) {
    std::string name = frameName(frame);
    if (!reportsCrash(name) && !llvm::is_contained(names, name))
      names.push_back(name);
    if (names.size() == framesInSignature)
      break;
  }
  return llvm::join(names, " < ");
}

/// One wrong computation shows as a wrong value, shape or poison, as the input
/// has it, so those are one kind.
static StringRef symptomKind(Symptom symptom) {
  switch (symptom) {
  case Symptom::Undefined:
    return "undefined behaviour";
  case Symptom::Endless:
    return "endless loop";
  case Symptom::Identity:
    return "another buffer";
  case Symptom::Ending:
    return "another ending";
  case Symptom::Symbol:
    return "lost symbol";
  default:
    return "wrong result";
  }
}

std::string assay::quickSignature(const Judgement &judgement,
                                  llvm::ArrayRef<std::string> stack) {
  std::string text = verdictName(judgement.verdict).str();
  if (!judgement.pass.empty())
    text += " in " + judgement.pass;
  if (judgement.verdict == Verdict::Hang)
    return text;
  if (std::string cause = structuralCause(judgement); !cause.empty())
    return text + ": " + cause;
  if (judgement.verdict == Verdict::Miscompile)
    return text + ": " + symptomKind(judgement.symptom).str();
  std::string frames = topOfStack(stack);
  return text + ": " +
         (frames.empty() ? diagnosticGist(judgement.reason) : frames);
}

std::string assay::shortHash(StringRef text) {
  auto digest = llvm::SHA256::hash(llvm::arrayRefFromStringRef(text));
  return llvm::toHex(llvm::ArrayRef(digest).take_front(6), /*LowerCase=*/true);
}
