#include "passes/runners/Tool.h"

#include "isolation/ForkServer.h"
#include "passes/runners/Toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace assay;

static constexpr llvm::StringLiteral chunkMarker = "// -----";

/// Naming the frames of a crash takes so long that it could pass for a hang.
static constexpr const char *unnamedFrames = "LLVM_DISABLE_SYMBOLIZATION=1";

std::unique_ptr<ForkServer> Tool::startServer(const std::string &program) {
  // Or else each run would look up the same symbols.
  return ForkServer::start(program, {unnamedFrames, "LD_BIND_NOW=1"});
}

Tool::Tool(const ToolchainOptions &options, ForkServer *server)
    : server(server), words{options.tool}, limits(options.limits) {
  for (const std::string &path : options.dialectPlugins)
    words.push_back("--load-dialect-plugin=" + path);
  for (const std::string &path : options.passPlugins)
    words.push_back("--load-pass-plugin=" + path);
}

std::vector<std::string>
Tool::commandWith(llvm::ArrayRef<std::string> flags) const {
  std::vector<std::string> all = words;
  llvm::append_range(all, flags);
  return all;
}

/// A fork of one process does the same on the same input, and a witness is
/// simplified by judging one case many times.
std::optional<ProgramRun>
Tool::runOrRecall(llvm::ArrayRef<std::string> command, llvm::StringRef input,
                  const ProgramOptions &options) const {
  constexpr size_t maxRuns = 8, maxBytes = 1 << 16;
  std::string request =
      llvm::join(command, "\n") + "\n\n" + input.take_front(maxBytes).str();
  for (const auto &[earlier, answer] : recent)
    if (earlier == request)
      return answer;
  std::optional<ProgramRun> answer =
      server->run(command, input, limits, options, nullptr);
  if (answer && answer->status == 0 && input.size() < maxBytes) {
    recent.emplace_front(std::move(request), *answer);
    recent.resize(std::min(recent.size(), maxRuns));
  }
  return answer;
}

ProgramRun Tool::run(llvm::ArrayRef<std::string> flags, llvm::StringRef input,
                     WatchedCode *code) const {

  std::vector<std::string> command = commandWith(flags);
  ProgramOptions options{{unnamedFrames}, chunkMarker};
  std::optional<ProgramRun> served;
  auto perform = [&](WatchedCode *used) {
    served = server->run(command, input, limits, options, used);
  };
  if (server && around && !code)
    around(perform);
  else if (server && code)
    perform(code);
  else if (server)
    served = runOrRecall(command, input, options);
  return served ? std::move(*served)
                : runProgram(command, input, limits, options);
}

std::vector<std::string> Tool::stackOf(const ProgramRun &crash,
                                       llvm::ArrayRef<std::string> flags,
                                       llvm::StringRef program) {

  constexpr size_t framesCompared = 16;
  constexpr double symbolizerSeconds = 60;
  std::vector<std::string> frames = parseStackDump(crash.errors);
  if (frames.empty())
    return frames;
  auto [entry, isNew] = namedStacks.try_emplace(
      llvm::join(llvm::ArrayRef(frames).take_front(framesCompared), "\n"));
  if (isNew) {
    Limits patient = limits;
    patient.passSeconds += symbolizerSeconds;
    entry->second =
        parseStackDump(runProgram(commandWith(flags), program, patient).errors);
  }
  return entry->second.empty() ? frames : entry->second;
}

bool assay::hasCrashed(const ProgramRun &run) {
  llvm::StringRef errors = run.errors;
  return run.death || run.status > 1 ||
         (run.status == 1 &&
          (errors.contains("LLVM ERROR: ") || errors.contains("Sanitizer: ")));
}

/// Reads "[within split at ]<stdin>:LINE[ offset :LINE]:COLUMN: error: ...".
static std::optional<ToolError> parseErrorLine(llvm::StringRef line) {
  auto [place, message] = line.split("error: ");
  if (place.size() == line.size())
    return std::nullopt;
  ToolError error{0, 0, message.str()};
  place = place.split("<stdin>:").second;
  if (place.consumeInteger(10, error.line))
    return error;
  unsigned offset = 0;
  if (place.consume_front(" offset :") && !place.consumeInteger(10, offset))
    error.line += offset - 1;
  if (place.consume_front(":"))
    place.consumeInteger(10, error.column);
  return error;
}

std::vector<ToolError> assay::toolErrors(llvm::StringRef errors) {
  std::vector<ToolError> found;
  for (llvm::StringRef line : llvm::split(errors, '\n'))
    if (std::optional<ToolError> error = parseErrorLine(line))
      found.push_back(std::move(*error));
  return found;
}

ToolError assay::firstToolError(llvm::StringRef errors) {
  std::vector<ToolError> found = toolErrors(errors);
  return found.empty() ? ToolError{0, 0, errors.trim().split('\n').first.str()}
                       : found.front();
}

/// Gives each failed run the errors that point into its program. `starts` has
/// the line on which each program starts.
static void distributeErrors(llvm::StringRef errors,
                             llvm::ArrayRef<unsigned> starts,
                             llvm::MutableArrayRef<ProgramRun> runs) {
  for (const ToolError &error : toolErrors(errors)) {
    size_t index = llvm::upper_bound(starts, error.line) - starts.begin() - 1;
    if (index < runs.size())
      runs[index].errors += llvm::formatv("<stdin>:{0}:{1}: error: {2}\n",
                                          error.line - starts[index] + 1,
                                          error.column, error.message);
  }
}

/// Appends the results of at least the first program.
void Tool::runTogether(llvm::ArrayRef<std::string> flags,
                       llvm::ArrayRef<llvm::StringRef> programs,
                       std::vector<ProgramRun> &results) const {

  std::string input;
  std::vector<unsigned> starts;
  unsigned line = 1;
  for (llvm::StringRef program : programs) {
    if (!starts.empty())
      input += ("\n" + chunkMarker + "\n").str();
    starts.push_back(line);
    input += program;
    line += program.count('\n') + 2;
  }
  std::vector<std::string> splitFlags = flags;
  splitFlags.emplace_back("--split-input-file");
  ProgramRun batch = run(splitFlags, input);

  llvm::SmallVector<llvm::StringRef> outputs;
  llvm::StringRef(batch.output).split(outputs, chunkMarker);
  bool crashed = hasCrashed(batch);
  if (crashed)
    outputs.pop_back();
  if (crashed ? outputs.size() >= programs.size()
              : outputs.size() != programs.size())
    outputs.clear();

  std::vector<ProgramRun> runs(outputs.size());
  distributeErrors(batch.errors, starts, runs);
  // An error may come from what an earlier program left in the process, so each
  // message counts only once a program has given it alone.
  llvm::StringSet<> confirmed;
  for (auto [program, output, result] : llvm::zip(programs, outputs, runs)) {
    result.output = output.ltrim();
    result.status = result.output.empty();
    bool isClean = result.status == 0 && result.errors.empty();
    if (!isClean &&
        !confirmed.contains(firstToolError(result.errors).message)) {
      result = run(flags, program);
      if (result.status == 1 && !result.errors.empty())
        confirmed.insert(firstToolError(result.errors).message);
    }
    results.push_back(std::move(result));
  }

  // Output that was still buffered is lost, so the culprit may come a little
  // after the last whole answer.
  for (llvm::StringRef program : programs.drop_front(outputs.size())) {
    results.push_back(run(flags, program));
    if (hasCrashed(results.back()))
      break;
  }
}

std::vector<ProgramRun>
Tool::runEach(llvm::ArrayRef<std::string> flags,
              llvm::ArrayRef<llvm::StringRef> programs) const {
  auto canShareRun = [](llvm::StringRef program) {
    return !program.contains(chunkMarker.drop_back(2)) &&
           !program.contains('\0');
  };
  std::vector<ProgramRun> results;
  while (results.size() < programs.size()) {
    llvm::ArrayRef<llvm::StringRef> rest = programs.drop_front(results.size());
    // A failure is run again alone, which costs less than a batch with a
    // server.
    if (auto batch = rest.take_while(canShareRun);
        batch.size() > (server ? 3 : 1)) {
      runTogether(flags, batch, results);
      continue;
    }
    // A crash counts only if it repeats.
    ProgramRun first = run(flags, rest.front());
    results.push_back(hasCrashed(first) ? run(flags, rest.front())
                                        : std::move(first));
  }
  return results;
}

llvm::Expected<std::string> Tool::probe() const {
  Tool patient = *this;
  patient.limits.passSeconds = std::max(limits.passSeconds, 5.0);
  ProgramRun echo = patient.run({"--mlir-print-op-generic"}, "module {}\n");
  llvm::StringRef errors = echo.errors;
  // mlir-opt goes on without a plugin that it cannot load.
  if (errors.contains("Failed to load"))
    return llvm::createStringError(words.front() + ": " + errors.trim());
  if (echo.status != 0 ||
      !llvm::StringRef(echo.output).contains("\"builtin.module\"")) {
    std::string why =
        echo.death ? echo.death->description : firstToolError(errors).message;
    return llvm::createStringError(
        "'" + words.front() +
        "' does not work as an MLIR opt tool: it did not print an empty "
        "module back" +
        (why.empty() ? "" : " (" + why + ")"));
  }
  patient.server = nullptr;
  std::string banner = patient.run({"--version"}).output;
  llvm::StringRef version = llvm::StringRef(banner)
                                .split("LLVM version ")
                                .second.take_until(llvm::isSpace);
  return version.empty() ? "unknown" : version.str();
}

/// The function of "#3 0x7f12 NAME (LIBRARY+0x12)", "#3 0x7f12 NAME FILE:1:2"
/// or "3 LIBRARY 0x7f12 NAME + 39"; the library and offset if it has no name.
static std::optional<std::string> parseFrame(llvm::StringRef line) {
  line = line.trim();
  bool symbolized = line.consume_front("#");
  unsigned number = 0;
  if (line.consumeInteger(10, number) || !line.contains(" 0x"))
    return std::nullopt;
  auto [library, rest] = line.split(" 0x");
  llvm::StringRef address = rest.take_while(llvm::isHexDigit);
  rest = rest.drop_front(address.size()).trim();
  rest.consume_front("in ");
  if (!symbolized && !rest.empty())
    return rest.rsplit(" + ").first.str();
  // Only the place in its page does not change from run to run.
  if (!symbolized)
    return (library.trim() + "+0x..." + address.take_back(3)).str();
  if (rest.starts_with('(') && !rest.contains(' '))
    return llvm::sys::path::filename(rest.trim("()")).str();
  auto [name, place] = rest.rsplit(' ');
  return (place.contains("+0x") || place.count(':') == 2 ? name : rest).str();
}

std::vector<std::string> assay::parseStackDump(llvm::StringRef errors) {
  std::vector<std::string> frames;
  bool sawRuntime = false;
  for (llvm::StringRef line : llvm::split(errors, '\n')) {
    std::optional<std::string> frame = parseFrame(line);
    if (!frame)
      continue;
    bool inRuntime = line.contains("libc.so") || line.contains("libstdc++") ||
                     line.contains(" ./") || line.contains("__restore_rt");
    // What comes before the C library's first frame is the signal handler.
    if (inRuntime && !std::exchange(sawRuntime, true) && frames.size() <= 4)
      frames.clear();
    if (!inRuntime)
      frames.push_back(std::move(*frame));
  }
  return frames;
}
