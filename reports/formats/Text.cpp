#include "reports/formats/Text.h"

#include "passes/pipeline/ScheduleSteps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace assay;
using llvm::StringRef;

std::string assay::printable(StringRef text) {
  std::string result;
  for (char character : text) {
    auto byte = static_cast<unsigned char>(character);
    if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f)
      result += "\\x" + llvm::toHex(StringRef(&character, 1));
    else
      result += character;
  }
  return llvm::json::isUTF8(result) ? result : llvm::json::fixUTF8(result);
}

std::string assay::counted(uint64_t count, StringRef noun) {
  return (llvm::Twine(count) + " " + noun + (count == 1 ? "" : "s")).str();
}

void assay::printField(llvm::raw_ostream &os, StringRef label, StringRef text) {
  constexpr size_t labelWidth = 10, maxLineLength = 2000;
  if (text.empty())
    return;
  for (StringRef line : llvm::split(text.rtrim('\n'), '\n')) {
    os << "  " << label;
    os.indent(labelWidth - label.size())
        << printable(line.take_front(maxLineLength))
        << (line.size() > maxLineLength ? "...\n" : "\n");
    label = "";
  }
}

static std::string describeStep(const Step &step) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (!step.op.empty()) {
    os << step.op;
    if (step.pass != interpreterPass)
      os << " \"" << step.pass << '"';
    if (step.line)
      os << " at " << (step.file.empty() ? "line " : step.file + ":")
         << step.line;
  } else {
    os << step.pass << ", pass " << step.last + 1 << " of the pipeline";
  }
  if (step.first < step.last)
    os << ", judged together with the passes from " << step.first + 1 << " on";
  return text;
}

void assay::printJudgement(llvm::raw_ostream &os, StringRef file,
                           const Judgement &judgement,
                           llvm::ArrayRef<std::string> stack) {
  if (!file.empty()) {
    os << file;
    if (judgement.line)
      os << ':' << judgement.line;
    os << ": ";
  }
  if (!judgement.function.empty())
    os << '@' << printable(judgement.function) << ": ";
  os << verdictName(judgement.verdict);
  if (!judgement.pass.empty())
    os << " in " << judgement.pass;
  if (judgement.verdict == Verdict::Tested)
    os << " on " << counted(judgement.inputs, "input");
  if (!judgement.bounds.empty())
    os << " (" << judgement.bounds << ')';
  auto [headline, details] = StringRef(judgement.reason).split('\n');
  if (!headline.empty())
    os << ": " << printable(headline);
  os << '\n';

  printField(os, "", details);
  if (const std::optional<Witness> &witness = judgement.witness) {
    printField(os, "input:",
               witness->arguments.empty()
                   ? "no arguments"
                   : llvm::join(witness->arguments, "\n"));
    printField(os, "expected:", witness->expected);
    printField(os, "actual:", witness->actual);
    if (witness->difference != headline)
      printField(os, "differs:", witness->difference);
  }
  printField(os, "needs:", describeNeeds(judgement));
  if (const std::optional<NativeOpinion> &native = judgement.native)
    printField(
        os, "native:",
        (nativeStatusName(native->status) + ": " + native->detail).str());
  printField(os, "assumes:", llvm::join(judgement.assumptions, "\n"));
  constexpr size_t framesShown = 8;
  printField(os, "stack:", llvm::join(stack.take_front(framesShown), "\n"));
  if (judgement.step)
    printField(os, "step:", describeStep(*judgement.step));
}

std::string assay::describeCounts(const VerdictCounts &counts) {
  std::vector<std::string> parts;
  for (unsigned index = 0; index < numVerdicts; ++index)
    if (uint64_t count = counts.counts[index])
      parts.push_back(std::to_string(count) + " " +
                      verdictName(static_cast<Verdict>(index)).str());
  return parts.empty() ? "nothing" : llvm::join(parts, ", ");
}
