#include "passes/RunLines.h"

#include "passes/Pipeline.h"
#include "passes/ShellWords.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace assay;

namespace {
/// What the stages so far have done to the test file.
struct FileHistory {
  Pipeline pipeline;
  std::string splitMarker;
  bool meantToFail = false;
};

/// The arguments of one call of an opt tool.
struct OptCall {
  FileHistory effect;
  std::string input, output;
};

class RunLineReader {
public:
  explicit RunLineReader(const Source &file)
      : folder(llvm::sys::path::parent_path(file.file)) {
    if (folder.empty())
      folder = ".";
    files["%s"] = {};
  }

  llvm::Error directive(llvm::StringRef keyword, llvm::StringRef text);

  std::optional<std::vector<RunRequest>> requests;

private:
  llvm::Error followPipe(const ShellPipe &pipe);
  llvm::Expected<OptCall> parseOptCall(llvm::ArrayRef<std::string> words) const;
  std::string expandPaths(llvm::StringRef options) const;

  std::string folder;
  /// The DEFINE lines, oldest first.
  std::vector<std::pair<std::string, std::string>> macros;
  /// The test file, and the files that stages have made of it.
  llvm::StringMap<FileHistory> files;
};
} // namespace

static bool isOptTool(llvm::StringRef program) {
  program.consume_back(".exe");
  program = program.rtrim("0123456789").rtrim("-}");
  return program.ends_with("opt");
}

/// Flags of mlir-opt that take their value as the next word, too.
static bool takesValue(llvm::StringRef flag) {
  return llvm::is_contained({"o", "p", "pass-pipeline", "load-pass-plugin",
                             "load-dialect-plugin", "irdl-file",
                             "log-actions-to", "profile-actions-to",
                             "debug-only", "emit-bytecode-version"},
                            flag);
}

/// Flags of mlir-opt that name no pass.
static bool isDriverFlag(llvm::StringRef flag) {
  for (llvm::StringRef prefix : {"mlir-", "remark-", "remarks-"})
    if (flag.starts_with(prefix))
      return true;
  return takesValue(flag) ||
         llvm::is_contained(
             {"allow-unregistered-dialect", "color", "debug",
              "dump-pass-pipeline", "elide-resource-data-from-bytecode",
              "emit-bytecode", "no-implicit-module", "output-split-marker",
              "run-reproducer", "verify-diagnostics", "verify-each",
              "verify-roundtrip"},
             flag);
}

std::string RunLineReader::expandPaths(llvm::StringRef options) const {
  std::string expanded;
  while (!options.empty()) {
    if (options.consume_front("%%")) {
      expanded += '%';
    } else if (options.consume_front("%p") || options.consume_front("%S")) {
      llvm::StringRef tail = options.substr(0, options.find_first_of(" ,})"));
      options = options.drop_front(tail.size());
      // MLIR's options have two kinds of quotes, and no escapes.
      llvm::StringRef path = folder;
      bool isPlain = path.find_first_of(" ,'\"") == llvm::StringRef::npos;
      llvm::StringRef quote = isPlain ? "" : path.contains('"') ? "'" : "\"";
      expanded += (quote + path + tail + quote).str();
    } else if (options.consume_front("%t") || options.consume_front("%/t")) {
      // Checking a test must not write its scratch files.
      options = options.substr(options.find_first_of(" ,})"));
      expanded += "/dev/null";
    } else {
      expanded += options.front();
      options = options.drop_front();
    }
  }
  return expanded;
}

llvm::Expected<OptCall>
RunLineReader::parseOptCall(llvm::ArrayRef<std::string> words) const {
  OptCall call;
  std::vector<PipelineElement> &elements = call.effect.pipeline.elements;
  for (size_t i = 0; i < words.size(); ++i) {
    llvm::StringRef word = words[i];
    if (!word.starts_with('-') || word == "-") {
      // Other words are the values of flags, or a test suite's own macros.
      if (call.input.empty() || files.contains(word))
        call.input = word == "-" ? "" : word;
      continue;
    }
    auto [flag, value] = word.ltrim('-').split('=');
    if (takesValue(flag) && !word.contains('=') && i + 1 < words.size())
      value = words[++i];

    if (flag == "o") {
      call.output = value;
    } else if (flag == "split-input-file") {
      call.effect.splitMarker = value.empty() ? "// -----" : value;
    } else if (flag == "verify-each") {
      call.effect.meantToFail = value == "0" || value == "false";
    } else if (flag == "p" || flag == "pass-pipeline") {
      llvm::Expected<Pipeline> pipeline = Pipeline::parse(expandPaths(value));
      if (!pipeline)
        return pipeline.takeError();
      llvm::append_range(elements, pipeline->elements);
    } else if (!isDriverFlag(flag)) {
      elements.push_back({flag.str(), expandPaths(value)});
    }
  }
  return call;
}

llvm::Error RunLineReader::followPipe(const ShellPipe &pipe) {
  std::optional<FileHistory> history;
  bool ranOpt = false;
  for (const ShellCommand &command : pipe) {
    llvm::ArrayRef<std::string> words = command.words;
    bool negated = false;
    for (; !words.empty() &&
           (llvm::is_contained({"not", "--crash", "env"}, words.front()) ||
            llvm::is_contained(words.front(), '='));
         words = words.drop_front())
      negated |= words.front() == "not";
    if (words.empty() || !(isOptTool(words.front()) || words.front() == "cat"))
      break;
    llvm::Expected<OptCall> call = parseOptCall(words.drop_front());
    if (!call)
      return call.takeError();

    const std::string &input =
        call->input.empty() ? command.input : call->input;
    if (auto known = files.find(input); known != files.end())
      history = known->second;
    else if (!history)
      break;
    if (words.front() == "cat")
      continue;
    ranOpt = true;
    llvm::append_range(history->pipeline.elements,
                       call->effect.pipeline.elements);
    history->meantToFail |= negated || call->effect.meantToFail;
    if (history->splitMarker.empty())
      history->splitMarker = call->effect.splitMarker;
    for (const std::string &output : {call->output, command.output})
      if (llvm::StringRef(output).starts_with("%t"))
        files[output] = *history;
  }
  if (!ranOpt)
    return llvm::Error::success();
  if (!requests)
    requests.emplace();
  RunRequest request{history->pipeline.str(), history->splitMarker};
  if (!history->meantToFail && !llvm::is_contained(*requests, request))
    requests->push_back(std::move(request));
  return llvm::Error::success();
}

llvm::Error RunLineReader::directive(llvm::StringRef keyword,
                                     llvm::StringRef text) {
  constexpr size_t maxLength = 1 << 20;
  if (keyword != "RUN:") {
    llvm::StringRef name = text.split('=').first.trim();
    std::string value = text.split('=').second.trim().str();
    auto known = llvm::find_if(
        macros, [&](const auto &macro) { return macro.first == name; });
    if (known != macros.end())
      known->second = std::move(value);
    else if (name.starts_with("%{"))
      macros.emplace_back(name, std::move(value));
    return llvm::Error::success();
  }

  std::string line = text.str();
  // As in lit, a macro may use those that were defined before it.
  for (const auto &[name, value] : llvm::reverse(macros)) {
    for (size_t at = line.find(name);
         at != std::string::npos && line.size() <= maxLength;
         at = line.find(name, at + value.size()))
      line.replace(at, name.size(), value);
  }
  if (line.size() > maxLength)
    return llvm::createStringError("longer than the limit of 1 MB");
  llvm::Expected<std::vector<ShellPipe>> pipes = parseShellLine(line);
  if (!pipes)
    return pipes.takeError();
  for (const ShellPipe &pipe : *pipes)
    if (llvm::Error error = followPipe(pipe))
      return error;
  return llvm::Error::success();
}

llvm::Expected<std::optional<std::vector<RunRequest>>>
assay::parseRunLines(const Source &file) {
  RunLineReader reader(file);
  if (file.isBytecode())
    return reader.requests;
  std::string pending;
  unsigned number = file.line - 1, firstLine = 0;
  auto failure = [&](const llvm::Twine &message) {
    return llvm::createStringError(file.file + ":" + llvm::Twine(firstLine) +
                                   ": RUN line: " + message);
  };
  for (llvm::StringRef line : llvm::split(file.text, '\n')) {
    ++number;
    line = line.trim();
    if (!line.consume_front("//"))
      continue;
    line = line.ltrim("/ \t");
    llvm::StringRef keyword = line.take_front(line.find(':') + 1);
    if (keyword != "RUN:" && keyword != "DEFINE:" && keyword != "REDEFINE:")
      continue;
    if (pending.empty())
      firstLine = number;
    bool continues = line.consume_back("\\");
    pending.append(line.drop_front(keyword.size()));
    if (continues)
      continue;
    if (llvm::Error error =
            reader.directive(keyword, std::exchange(pending, "")))
      return failure(llvm::toString(std::move(error)));
  }
  if (!pending.empty())
    return failure("ends in a backslash, but no line continues it");
  return reader.requests;
}
