#include "passes/pipeline/OptFlags.h"

#include "passes/pipeline/ShellWords.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

bool assay::isOptTool(llvm::StringRef program) {
  program.consume_back(".exe");
  program = program.rtrim("0123456789").rtrim("-}");
  return program.ends_with("opt");
}

/// Flags of mlir-opt that take their value as the next word, too.
static bool takesValue(llvm::StringRef flag) {
  return flag.starts_with("remarks-filter") ||
         llvm::is_contained({"o",
                             "p",
                             "pass-pipeline",
                             "load-pass-plugin",
                             "load-dialect-plugin",
                             "irdl-file",
                             "log-actions-to",
                             "log-mlir-actions-filter",
                             "profile-actions-to",
                             "debug-only",
                             "debug-counter",
                             "emit-bytecode-version",
                             "info-output-file",
                             "remark-format",
                             "remark-policy",
                             "remarks-output-file",
                             "mlir-debug-counter",
                             "mlir-diagnostic-verbosity-level",
                             "mlir-elide-elementsattrs-if-larger",
                             "mlir-elide-resource-strings-if-larger",
                             "mlir-generate-reproducer",
                             "mlir-output-format",
                             "mlir-pass-pipeline-crash-reproducer",
                             "mlir-pass-statistics-display",
                             "mlir-print-elementsattrs-with-hex-if-larger",
                             "mlir-print-ir-after",
                             "mlir-print-ir-before",
                             "mlir-print-ir-tree-dir",
                             "mlir-timing-display"},
                            flag);
}

/// Flags of mlir-opt that name no pass.
static bool isDriverFlag(llvm::StringRef flag) {
  for (llvm::StringRef prefix : {"mlir-", "remark-", "remarks-"})
    if (flag.starts_with(prefix))
      return true;
  return takesValue(flag) ||
         llvm::is_contained({"allow-unregistered-dialect", "color", "debug",
                             "disable-symbolication", "dump-pass-pipeline",
                             "elide-resource-data-from-bytecode",
                             "emit-bytecode", "no-implicit-module",
                             "output-split-marker", "print-debug-counter",
                             "run-reproducer", "stats", "stats-json",
                             "time-passes", "track-memory", "verify-roundtrip"},
                            flag);
}

llvm::Expected<OptCall>
assay::parseOptCall(llvm::ArrayRef<std::string> words,
                    llvm::function_ref<std::string(llvm::StringRef)> expand) {
  OptCall call;
  std::vector<PipelineElement> &elements = call.pipeline.elements;
  for (size_t i = 0; i < words.size(); ++i) {
    llvm::StringRef word = words[i];
    if (!word.starts_with('-'))
      call.inputs.push_back(word.str());
    if (!word.starts_with('-') || word == "-" || word == "--")
      continue;
    auto [flag, value] = word.ltrim('-').split('=');
    if (takesValue(flag) && !word.contains('=') && i + 1 < words.size())
      value = words[++i];
    bool isOff = value == "0" || value.equals_insensitive("false");

    if (flag == "o") {
      call.output = value;
    } else if (flag == "split-input-file") {
      call.splitMarker = value.empty() ? "// -----" : value;
    } else if (flag == "verify-each") {
      call.skipsVerifier = isOff;
    } else if (flag == "verify-diagnostics") {
      call.verifiesDiagnostics = !isOff;
    } else if (flag == "p" || flag == "pass-pipeline") {
      llvm::Expected<Pipeline> pipeline = Pipeline::parse(expand(value));
      if (!pipeline)
        return pipeline.takeError();
      llvm::append_range(elements, pipeline->elements);
    } else if (!isDriverFlag(flag)) {
      elements.push_back({flag.str(), expand(value)});
    }
  }
  return call;
}

/// Whether `text` is a pipeline as it stands, such as "--sroa,--mem2reg".
static bool isPlainPipeline(llvm::StringRef text) {
  auto pipeline = llvm::expectedToOptional(Pipeline::parse(text));
  return pipeline &&
         llvm::none_of(pipeline->elements, [](const PipelineElement &element) {
           return llvm::StringRef(element.name).find_first_of("='\"") !=
                  llvm::StringRef::npos;
         });
}

llvm::Expected<std::string> assay::pipelineOfPaste(llvm::StringRef text) {
  std::string line = llvm::join(llvm::split(text.trim(), "\\\n"), " ");
  llvm::StringRef flags = line;
  if (llvm::StringRef first = flags.take_until(llvm::isSpace);
      !first.starts_with('-') && isOptTool(first))
    flags = flags.drop_front(first.size()).ltrim();
  if (!flags.starts_with('-') || isPlainPipeline(text))
    return text.str();
  // The user's shell may have taken the quotes away.
  if (llvm::StringRef value = flags.ltrim('-');
      value.consume_front("pass-pipeline=") && isPlainPipeline(value))
    return value.str();

  llvm::Expected<std::vector<ShellPipe>> pipes = parseShellLine(flags);
  if (!pipes)
    return pipes.takeError();
  if (pipes->size() > 1 || pipes->front().size() > 1)
    return llvm::createStringError("give the flags of one command");
  llvm::Expected<OptCall> call =
      parseOptCall(pipes->front().front().words,
                   [](llvm::StringRef value) { return value.str(); });
  if (!call)
    return call.takeError();
  if (!call->inputs.empty())
    return llvm::createStringError("'" + call->inputs.front() +
                                   "' is neither a flag nor a flag's value");
  if (call->pipeline.elements.empty())
    return llvm::createStringError("these flags name no pass");
  return call->pipeline.str();
}
