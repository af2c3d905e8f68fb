#include "passes/input/CaseText.h"

#include "passes/input/Chunks.h"
#include "passes/input/RunLines.h"
#include "passes/pipeline/ScheduleSteps.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace assay;

static constexpr llvm::StringLiteral reassociationMark =
    "// ASSAY: allow-reassociation";

CaseText assay::toText(const Case &testCase) {
  return {{printGeneric(*testCase.program)},
          testCase.pipeline,
          testCase.allowReassociation,
          std::nullopt,
          testCase.aliasing};
}

Case assay::toCase(const CaseText &text,
                   mlir::OwningOpRef<mlir::ModuleOp> program) {
  std::string pipeline = text.pipeline;
  if (text.schedule && payloadOf(*program) != *program)
    pipeline = (interpreterPass + "{" + payloadOption + "}").str();
  return {std::move(program), pipeline, text.allowReassociation, "",
          text.aliasing};
}

llvm::StringRef assay::aliasingFlag(Aliasing aliasing) {
  if (aliasing == Aliasing::ByPass)
    return "";
  return aliasing == Aliasing::Never ? "--distinct-arguments"
                                     : "--alias-arguments";
}

static std::string aliasingMark(Aliasing aliasing) {
  return "// ASSAY: " + aliasingFlag(aliasing).ltrim('-').str();
}

Aliasing assay::aliasingMarkedIn(llvm::StringRef text) {
  for (Aliasing aliasing : {Aliasing::Always, Aliasing::Never})
    if (text.contains(aliasingMark(aliasing)))
      return aliasing;
  return Aliasing::ByPass;
}

std::string assay::quoteWord(llvm::StringRef word) {
  auto isPlain = [](char letter) {
    return llvm::isAlnum(letter) ||
           llvm::StringRef("_-+=/.,:@").contains(letter);
  };
  if (!word.empty() && llvm::all_of(word, isPlain))
    return word.str();
  // A flag reads better with only its value in quotes.
  auto [flag, value] = word.split('=');
  if (word.starts_with('-') && !value.empty() && llvm::all_of(flag, isPlain))
    return flag.str() + "=" + quoteWord(value);
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::string assay::caseHeader(llvm::StringRef pipeline, bool allowReassociation,
                              llvm::StringRef toolName, Aliasing aliasing) {
  // `check` knows the stages that matter by the name of their program.
  bool isKnown = toolName.ends_with("opt") &&
                 toolName.find_first_of("=%\n") == llvm::StringRef::npos;
  std::string program = isKnown ? quoteWord(toolName) : "mlir-opt";
  std::string header = "// RUN: " + program + " %s --pass-pipeline=" +
                       quoteWord(llvm::join(llvm::split(pipeline, '%'), "%%")) +
                       "\n";
  if (allowReassociation)
    header += reassociationMark.str() + "\n";
  if (aliasing != Aliasing::ByPass)
    header += aliasingMark(aliasing) + "\n";
  return header;
}

/// The pipeline that a crash reproducer of MLIR's holds among its resources.
static std::optional<std::string> reproducerPipeline(const Source &file) {
  llvm::StringRef resources = llvm::StringRef(file.text).rsplit("\n{-#").second;
  llvm::StringRef rest =
      resources.split("mlir_reproducer:").second.split("pipeline: \"").second;
  std::string pipeline;
  for (; !rest.empty() && rest.front() != '"'; rest = rest.drop_front()) {
    // MLIR escapes a character as a backslash and itself, or two hex digits.
    uint8_t escaped = 0;
    if (rest.consume_front("\\") && rest.size() > 1 &&
        llvm::tryGetHexFromNibbles(rest[0], rest[1], escaped))
      rest = rest.drop_front();
    if (rest.empty())
      break;
    pipeline += escaped ? static_cast<char>(escaped) : rest.front();
  }
  return rest.empty() ? std::nullopt : std::optional(pipeline);
}

bool assay::namesPasses(const Source &file, const PassChoice &choice) {
  if (choice.pipeline || choice.schedule || reproducerPipeline(file))
    return true;
  // Malformed RUN lines are for casesOfFile() to report.
  std::vector<Skip> skips;
  auto requests = llvm::expectedToOptional(parseRunLines(file, skips));
  return !requests || *requests;
}

static llvm::Expected<std::vector<RunRequest>>
requestsOfFile(const Source &file, const PassChoice &choice,
               std::vector<Skip> &skips) {
  auto everyChunk = [&](llvm::StringRef pipeline) {
    return std::vector<RunRequest>{
        {pipeline.str(), "// -----", !choice.pipeline && !choice.schedule}};
  };
  if (choice.pipeline)
    return everyChunk(*choice.pipeline);
  if (choice.schedule)
    return everyChunk(interpreterPass);

  if (std::optional<std::string> pipeline = reproducerPipeline(file))
    return everyChunk(*pipeline);

  auto requests = parseRunLines(file, skips);
  if (!requests)
    return requests.takeError();
  if (!*requests) {
    if (llvm::StringRef(file.text).contains(scheduleEntry))
      return everyChunk(interpreterPass);
    return llvm::createStringError(
        file.file + ": no RUN line gives this file to an opt tool; name the "
                    "passes with -p PIPELINE or --schedule FILE");
  }
  // Next to lines that run passes, one that only prints adds nothing.
  auto isIdle = [](const RunRequest &request) {
    return request.pipeline == Pipeline().str();
  };
  if (!llvm::all_of(**requests, isIdle))
    llvm::erase_if(**requests, isIdle);
  return std::move(**requests);
}

/// Each run of `onlyPass` in `text`, after the passes before it; or the whole.
static std::vector<std::pair<std::string, std::string>>
partsToTest(const std::string &text, llvm::StringRef onlyPass) {
  auto pipeline = llvm::expectedToOptional(Pipeline::parse(text));
  if (onlyPass.empty() || !pipeline)
    return {{"", text}};
  std::vector<std::pair<std::string, std::string>> parts;
  for (auto [number, pass] : llvm::enumerate(pipeline->passes()))
    if (pass->name == onlyPass)
      parts.emplace_back(number ? pipeline->slice(0, number).str() : "",
                         pipeline->slice(number, number + 1).str());
  return parts;
}

static llvm::Expected<std::vector<CaseText>>
casesOfFiles(llvm::ArrayRef<Source> files, const PassChoice &choice,
             std::vector<Skip> &skips) {
  std::vector<CaseText> all;
  for (const Source &file : files) {
    llvm::Expected<std::vector<CaseText>> cases =
        casesOfFile(file, choice, skips);
    if (!cases)
      return cases.takeError();
    llvm::append_range(all, *cases);
  }
  return all;
}

llvm::Expected<std::vector<CaseText>>
assay::casesOfFile(const Source &file, const PassChoice &choice) {
  std::vector<Skip> skips;
  return casesOfFile(file, choice, skips);
}

llvm::Expected<std::vector<CaseText>>
assay::casesOfFile(const Source &file, const PassChoice &choice,
                   std::vector<Skip> &skips) {
  std::vector<Source> chunks = splitChunks(file);
  if (chunks.empty())
    return llvm::createStringError(file.file +
                                   ": the file holds only comments");
  if (chunks.size() > 1 &&
      llvm::StringRef(file.text).contains(separateCasesMark))
    return casesOfFiles(chunks, choice, skips);
  llvm::Expected<std::vector<RunRequest>> requests =
      requestsOfFile(file, choice, skips);
  if (!requests)
    return requests.takeError();

  bool allowReassociation =
      llvm::StringRef(file.text).contains(reassociationMark);
  Aliasing aliasing = aliasingMarkedIn(file.text);
  std::vector<CaseText> cases;
  std::set<std::tuple<unsigned, std::string, std::string>> taken;
  llvm::DenseSet<unsigned> skippedLines;
  for (const RunRequest &request : *requests) {
    chunks = request.splitMarker.empty()
                 ? std::vector<Source>{file}
                 : splitChunks(file, request.splitMarker);
    for (auto &[preparation, pipeline] :
         partsToTest(request.pipeline, choice.onlyPass))
      for (const Source &chunk : chunks)
        if (request.verifiesDiagnostics && expectsError(chunk)) {
          if (skippedLines.insert(chunk.line).second)
            skips.push_back({Skip::Chunk, chunk.line, "it expects an error"});
        } else if (choice.onlyPass.empty() ||
                   taken.emplace(chunk.line, preparation, pipeline).second) {
          cases.push_back({chunk, pipeline, allowReassociation, choice.schedule,
                           aliasing, preparation});
        }
  }
  return cases;
}
