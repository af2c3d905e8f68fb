#include "passes/input/RunLines.h"

#include "passes/input/LitScript.h"
#include "passes/pipeline/OptFlags.h"
#include "passes/pipeline/ShellWords.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace assay;

namespace {
/// What the stages so far have done to the test file.
struct FileHistory {
  Pipeline pipeline;
  std::string splitMarker;
  bool verifiesDiagnostics = false;
  bool meantToFail = false;
};

class RunLineReader {
public:
  RunLineReader(const Source &file, std::vector<Skip> &skips)
      : folder(llvm::sys::path::parent_path(file.file)), skips(skips) {
    if (folder.empty())
      folder = ".";
    files["%s"] = {};
    files["%S/" + llvm::sys::path::filename(file.file).str()] = {};
  }

  llvm::Error follow(const LitCommand &command);

  std::optional<std::vector<RunRequest>> requests;

private:
  /// Nothing for text that is not known to come from the test file.
  using Contents = std::optional<FileHistory>;

  llvm::Error followStage(const ShellCommand &command);
  llvm::Error followOpt(const ShellCommand &command,
                        llvm::ArrayRef<std::string> words);
  void followOther(llvm::ArrayRef<std::string> words);
  Contents contentsOf(llvm::StringRef name) const;
  void write(llvm::StringRef name, const Contents &contents);
  /// Makes a request of the opt stages so far, and empties the pipe.
  void endStages();
  void skip(const llvm::Twine &reason);
  std::string expandPaths(llvm::StringRef options) const;

  std::string folder;
  std::vector<Skip> &skips;
  /// The test file, and the files that stages have made of it.
  llvm::StringMap<FileHistory> files;
  unsigned line = 0;
  /// What the last stage printed, and whether an opt tool had a part in it.
  Contents piped;
  bool ranOpt = false;
};
} // namespace

std::string RunLineReader::expandPaths(llvm::StringRef options) const {
  std::string expanded;
  while (!options.empty()) {
    if (options.consume_front("%%")) {
      expanded += '%';
    } else if (options.consume_front("%S")) {
      llvm::StringRef tail = options.substr(0, options.find_first_of(" ,})"));
      options = options.drop_front(tail.size());
      // MLIR's options have two kinds of quotes, and no escapes.
      llvm::StringRef path = folder;
      bool isPlain = path.find_first_of(" ,'\"") == llvm::StringRef::npos;
      llvm::StringRef quote = isPlain ? "" : path.contains('"') ? "'" : "\"";
      expanded += (quote + path + tail + quote).str();
    } else if (options.consume_front("%t")) {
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

void RunLineReader::skip(const llvm::Twine &reason) {
  if (skips.empty() || skips.back().line != line)
    skips.push_back({Skip::RunLine, line, reason.str()});
}

RunLineReader::Contents RunLineReader::contentsOf(llvm::StringRef name) const {
  auto known = files.find(name);
  return known == files.end() ? Contents() : known->second;
}

void RunLineReader::write(llvm::StringRef name, const Contents &contents) {
  if (!contents)
    files.erase(name);
  else if (!llvm::is_contained({"", "-", "/dev/null"}, name))
    files[name] = *contents;
}

void RunLineReader::endStages() {
  Contents history = std::exchange(piped, std::nullopt);
  if (!std::exchange(ranOpt, false) || !history)
    return;
  if (!requests)
    requests.emplace();
  RunRequest request{history->pipeline.str(), history->splitMarker,
                     history->verifiesDiagnostics};
  if (history->meantToFail)
    skip("it is meant to fail, or to give invalid IR");
  else if (!llvm::is_contained(*requests, request))
    requests->push_back(std::move(request));
}

/// `words` are those of `command` after the tool's name.
llvm::Error RunLineReader::followOpt(const ShellCommand &command,
                                     llvm::ArrayRef<std::string> words) {
  llvm::Expected<OptCall> call = parseOptCall(
      words, [this](llvm::StringRef value) { return expandPaths(value); });
  if (!call)
    return call.takeError();
  std::vector<std::string> &inputs = call->inputs;
  if (!command.input.empty())
    inputs.push_back(command.input);
  if (!inputs.empty()) {
    endStages();
    auto isKnown = [&](const std::string &word) {
      return files.contains(word);
    };
    auto unknown = llvm::find_if_not(inputs, isKnown);
    if (unknown == inputs.end()) {
      piped = contentsOf(inputs.front());
    } else if (llvm::any_of(inputs, isKnown)) {
      skip("the meaning of '" + *unknown + "' is not known");
      if (!requests)
        requests.emplace();
    } else {
      skip("'" + *unknown + "' is not known to hold this file");
    }
  }
  if (piped) {
    ranOpt = true;
    llvm::append_range(piped->pipeline.elements, call->pipeline.elements);
    piped->meantToFail |=
        call->skipsVerifier ||
        llvm::is_contained(
            llvm::ArrayRef(command.words).drop_back(words.size()), "not");
    piped->verifiesDiagnostics |= call->verifiesDiagnostics;
    if (piped->splitMarker.empty())
      piped->splitMarker = call->splitMarker;
  } else {
    skip("an opt tool reads what another program has printed");
  }
  write(call->output, piped);
  return llvm::Error::success();
}

/// Whether a word of a command that is not understood may run passes.
static bool mayRunPasses(llvm::StringRef word) {
  return llvm::any_of(llvm::split(word, ' '), [](llvm::StringRef part) {
    return !part.starts_with('-') && !part.starts_with("%t") && isOptTool(part);
  });
}

void RunLineReader::followOther(llvm::ArrayRef<std::string> words) {
  llvm::StringRef program = words.front();
  if (program == "tee") {
    for (const std::string &name : words.drop_front())
      write(name, piped);
    return;
  }
  if (program == "cat" && words.size() == 1)
    return;
  endStages();
  if (program == "cat" && words.size() == 2)
    piped = contentsOf(words.back());
  else if ((program == "cp" || program == "mv") && words.size() > 2)
    write(words.back(), contentsOf(words[words.size() - 2]));
  else if (llvm::any_of(words, mayRunPasses) ||
           (program.starts_with('%') && llvm::is_contained(words, "%s") &&
            !program.contains_insensitive("FileCheck")))
    skip("the meaning of '" + program + "' is not known");
}

llvm::Error RunLineReader::followStage(const ShellCommand &command) {
  llvm::ArrayRef<std::string> words = command.words;
  if (words.empty())
    return llvm::Error::success();
  // These run another command as it is, after words of their own.
  bool isWrapped = llvm::is_contained(words.front(), '=') ||
                   llvm::is_contained({"not", "env", "timeout", "nice", "time",
                                       "stdbuf", "exec"},
                                      words.front());
  const std::string *tool = llvm::find_if(words, [](llvm::StringRef word) {
    return !word.contains('=') && isOptTool(word);
  });
  if (tool == words.begin() || (isWrapped && tool != words.end())) {
    if (llvm::Error error = followOpt(command, {tool + 1, words.end()}))
      return error;
  } else {
    if (!command.input.empty()) {
      endStages();
      piped = contentsOf(command.input);
    }
    followOther(words);
  }
  write(command.output, piped);
  return llvm::Error::success();
}

llvm::Error RunLineReader::follow(const LitCommand &command) {
  line = command.line;
  llvm::Expected<std::vector<ShellPipe>> pipes = parseShellLine(command.text);
  if (!pipes)
    return pipes.takeError();
  for (const ShellPipe &pipe : *pipes) {
    for (const ShellCommand &stage : pipe)
      if (llvm::Error error = followStage(stage))
        return error;
    endStages();
  }
  return llvm::Error::success();
}

llvm::Expected<std::optional<std::vector<RunRequest>>>
assay::parseRunLines(const Source &file, std::vector<Skip> &skips) {
  llvm::Expected<std::vector<LitCommand>> commands = readLitScript(file);
  if (!commands)
    return commands.takeError();
  RunLineReader reader(file, skips);
  for (const LitCommand &command : *commands)
    if (llvm::Error error = reader.follow(command))
      return runLineError(file, command.line, std::move(error));
  return reader.requests;
}
