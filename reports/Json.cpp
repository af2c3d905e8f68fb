#include "reports/Json.h"

#include <cmath>

using namespace assay;
namespace json = llvm::json;
using llvm::StringRef;

static constexpr std::array<llvm::StringLiteral, 7> symptomNames = {
    "none", "value", "shape", "poison", "undefined", "events", "endless"};

json::Value assay::jsonText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

static json::Array jsonTexts(llvm::ArrayRef<std::string> texts) {
  return json::Array(llvm::map_range(texts, jsonText));
}

static void setUnlessEmpty(json::Object &object, StringRef key,
                           StringRef text) {
  if (!text.empty())
    object[key] = jsonText(text);
}

template <typename Map, typename Convert>
static json::Object jsonMap(const Map &map, Convert convert) {
  json::Object object;
  for (const auto &[key, value] : map)
    object[key] = convert(value);
  return object;
}

json::Object assay::judgementToJson(const Judgement &judgement) {
  json::Object object{{"function", jsonText(judgement.function)},
                      {"verdict", verdictName(judgement.verdict)}};
  if (judgement.line)
    object["line"] = judgement.line;
  setUnlessEmpty(object, "pass", judgement.pass);
  setUnlessEmpty(object, "reason", judgement.reason);
  setUnlessEmpty(object, "bounds", judgement.bounds);
  if (!judgement.assumptions.empty())
    object["assumptions"] = jsonTexts(judgement.assumptions);
  if (judgement.inputs)
    object["inputs"] = judgement.inputs;
  if (judgement.symptom != Symptom::None)
    object["symptom"] = symptomNames[static_cast<unsigned>(judgement.symptom)];
  if (const std::optional<Witness> &witness = judgement.witness)
    object["witness"] =
        json::Object{{"arguments", jsonTexts(witness->arguments)},
                     {"expected", jsonText(witness->expected)},
                     {"actual", jsonText(witness->actual)},
                     {"difference", jsonText(witness->difference)}};
  if (const std::optional<NativeOpinion> &native = judgement.native)
    object["native"] =
        json::Object{{"status", nativeStatusName(native->status)},
                     {"detail", jsonText(native->detail)}};
  return object;
}

json::Object assay::countsToJson(const VerdictCounts &counts) {
  json::Object object;
  for (unsigned index = 0; index < numVerdicts; ++index)
    if (counts.counts[index])
      object[verdictName(static_cast<Verdict>(index))] = counts.counts[index];
  return object;
}

json::Object assay::findingToJson(const Finding &finding) {
  json::Object object = judgementToJson(finding.judgement);
  object["format_version"] = formatVersion;
  object["id"] = finding.id();
  object["signature"] = jsonText(finding.signature);
  object["signature_version"] = finding.signatureVersion;
  object["count"] = finding.count();
  object["hits"] = jsonMap(finding.hits, std::identity());
  object["pipeline"] = jsonText(finding.pipeline);
  object["tool"] = jsonText(finding.tool);
  object["version"] = jsonText(finding.version);
  object["tool_flags"] = jsonTexts(finding.toolFlags);
  object["allow_reassociation"] = finding.allowReassociation;
  object["ops"] = finding.ops;
  object["original_ops"] = finding.originalOps;
  if (!finding.stack.empty())
    object["stack"] = jsonTexts(finding.stack);
  setUnlessEmpty(object, "pattern", finding.pattern);
  setUnlessEmpty(object, "origin", finding.origin);
  setUnlessEmpty(object, "native_main", finding.nativeMain);
  setUnlessEmpty(object, "native_lowering", finding.nativeLowering);
  return object;
}

static json::Object tallyToJson(const Tally &tally) {
  json::Object object{{"cases", tally.cases},
                      {"changed", tally.changed},
                      {"verdicts", countsToJson(tally.verdicts)}};
  if (!tally.counters.empty())
    object["counters"] = jsonMap(tally.counters, std::identity());
  return object;
}

static json::Object checkpointToJson(const Checkpoint &checkpoint) {
  json::Array lessons;
  for (const Lesson &lesson : checkpoint.lessons)
    lessons.push_back(json::Object{{"way", jsonText(lesson.way)},
                                   {"id", lesson.id},
                                   {"traits", lesson.traits}});
  auto entryToJson = [](const CensusEntry &entry) {
    return json::Object{{"count", entry.count}, {"first", entry.first}};
  };
  return json::Object{
      {"build", checkpoint.build},
      {"next_case", checkpoint.nextCase},
      {"hits", jsonMap(checkpoint.hits, std::identity())},
      {"generators", jsonMap(checkpoint.generators, tallyToJson)},
      {"census", jsonMap(checkpoint.census, entryToJson)},
      {"lessons", std::move(lessons)}};
}

json::Object assay::runToJson(const RunRecord &run) {
  json::Object object = tallyToJson(run.tally);
  object["format_version"] = formatVersion;
  object["id"] = run.id;
  object["description"] = jsonText(run.description);
  object["started"] = run.started;
  object["seconds"] = run.seconds;
  object["passes"] = jsonMap(run.passes, tallyToJson);
  if (!run.blocks.empty())
    object["blocks"] = run.blocks;
  object["first_seen"] = jsonMap(run.firstSeen, std::identity());
  json::Array samples;
  double earlierCases = 0, earlierSeconds = 0;
  for (const Sample &sample : run.samples) {
    json::Object entry = tallyToJson(sample.tally);
    entry["seconds"] = sample.seconds;
    double cases = sample.tally.cases;
    if (sample.seconds > earlierSeconds)
      entry["rate"] = std::round((cases - earlierCases) /
                                 (sample.seconds - earlierSeconds));
    earlierCases = cases;
    earlierSeconds = sample.seconds;
    if (!sample.megabytes.empty())
      entry["megabytes"] = jsonMap(sample.megabytes, std::identity());
    samples.push_back(std::move(entry));
  }
  object["samples"] = std::move(samples);
  if (run.checkpoint)
    object["checkpoint"] = checkpointToJson(*run.checkpoint);
  return object;
}

// llvm::json finds these by argument-dependent lookup.
namespace assay {

static bool fromJSON(const json::Value &value, Verdict &verdict,
                     json::Path path) {
  std::optional<Verdict> parsed =
      parseVerdict(value.getAsString().value_or(""));
  if (!parsed)
    path.report("expected a verdict");
  verdict = parsed.value_or(Verdict::Error);
  return parsed.has_value();
}

static bool fromJSON(const json::Value &value, Symptom &symptom, json::Path) {
  const auto *name = llvm::find(symptomNames, value.getAsString().value_or(""));
  if (name != symptomNames.end())
    symptom = static_cast<Symptom>(name - symptomNames.begin());
  return true;
}

static bool fromJSON(const json::Value &value, Witness &witness,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("arguments", witness.arguments) &&
         in.mapOptional("expected", witness.expected) &&
         in.mapOptional("actual", witness.actual) &&
         in.mapOptional("difference", witness.difference);
}

static bool fromJSON(const json::Value &value, NativeOpinion &native,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  std::string status;
  if (!in || !in.map("status", status))
    return false;
  native.status =
      parseNativeStatus(status).value_or(NativeOpinion::NotConfirmable);
  return in.mapOptional("detail", native.detail);
}

static bool fromJSON(const json::Value &value, Judgement &judgement,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("verdict", judgement.verdict) &&
         in.mapOptional("function", judgement.function) &&
         in.mapOptional("line", judgement.line) &&
         in.mapOptional("pass", judgement.pass) &&
         in.mapOptional("reason", judgement.reason) &&
         in.mapOptional("bounds", judgement.bounds) &&
         in.mapOptional("assumptions", judgement.assumptions) &&
         in.mapOptional("inputs", judgement.inputs) &&
         in.mapOptional("symptom", judgement.symptom) &&
         in.map("witness", judgement.witness) &&
         in.map("native", judgement.native);
}

static bool fromJSON(const json::Value &value, Finding &finding,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && fromJSON(value, finding.judgement, path) &&
         in.map("signature", finding.signature) &&
         in.map("hits", finding.hits) && in.map("pipeline", finding.pipeline) &&
         in.mapOptional("signature_version", finding.signatureVersion) &&
         in.mapOptional("tool", finding.tool) &&
         in.mapOptional("version", finding.version) &&
         in.mapOptional("tool_flags", finding.toolFlags) &&
         in.mapOptional("allow_reassociation", finding.allowReassociation) &&
         in.mapOptional("ops", finding.ops) &&
         in.mapOptional("original_ops", finding.originalOps) &&
         in.mapOptional("stack", finding.stack) &&
         in.mapOptional("pattern", finding.pattern) &&
         in.mapOptional("origin", finding.origin) &&
         in.mapOptional("native_main", finding.nativeMain) &&
         in.mapOptional("native_lowering", finding.nativeLowering);
}

static bool fromJSON(const json::Value &value, Tally &tally, json::Path path) {
  json::ObjectMapper in(value, path);
  std::map<std::string, uint64_t> verdicts;
  if (!in || !in.map("cases", tally.cases) ||
      !in.map("changed", tally.changed) || !in.map("verdicts", verdicts))
    return false;
  for (const auto &[name, count] : verdicts)
    if (std::optional<Verdict> verdict = parseVerdict(name))
      tally.verdicts[*verdict] = count;
  return in.mapOptional("counters", tally.counters);
}

static bool fromJSON(const json::Value &value, Sample &sample,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("seconds", sample.seconds) &&
         fromJSON(value, sample.tally, path) &&
         in.mapOptional("megabytes", sample.megabytes);
}

static bool fromJSON(const json::Value &value, Lesson &lesson,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("way", lesson.way) && in.map("id", lesson.id) &&
         in.map("traits", lesson.traits);
}

static bool fromJSON(const json::Value &value, CensusEntry &entry,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("count", entry.count) && in.map("first", entry.first);
}

static bool fromJSON(const json::Value &value, Checkpoint &checkpoint,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("build", checkpoint.build) &&
         in.map("next_case", checkpoint.nextCase) &&
         in.map("hits", checkpoint.hits) &&
         in.map("generators", checkpoint.generators) &&
         in.map("census", checkpoint.census) &&
         in.map("lessons", checkpoint.lessons);
}

static bool fromJSON(const json::Value &value, RunRecord &run,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("id", run.id) && in.map("seconds", run.seconds) &&
         fromJSON(value, run.tally, path) &&
         in.mapOptional("description", run.description) &&
         in.mapOptional("started", run.started) &&
         in.mapOptional("blocks", run.blocks) &&
         in.mapOptional("passes", run.passes) &&
         in.mapOptional("first_seen", run.firstSeen) &&
         in.mapOptional("samples", run.samples) &&
         in.map("checkpoint", run.checkpoint);
}

} // namespace assay

template <typename Record>
static llvm::Expected<Record> recordFromJson(const json::Value &value) {
  json::Path::Root root;
  Record record;
  if (!fromJSON(value, record, root))
    return root.getError();
  return record;
}

llvm::Expected<Finding> assay::findingFromJson(const json::Value &value) {
  return recordFromJson<Finding>(value);
}

llvm::Expected<RunRecord> assay::runFromJson(const json::Value &value) {
  return recordFromJson<RunRecord>(value);
}

/// LLVM's parser recurses without a limit.
static bool nestsTooDeeply(StringRef text) {
  constexpr int maxDepth = 64;
  int depth = 0;
  bool inString = false;
  for (size_t index = 0; index < text.size() && depth <= maxDepth; ++index) {
    char character = text[index];
    if (character == '"')
      inString = !inString;
    else if (inString)
      index += character == '\\';
    else if (character == '[' || character == '{')
      ++depth;
    else if (character == ']' || character == '}')
      --depth;
  }
  return depth > maxDepth;
}

/// LLVM reads 1e999 as infinity, and would write that as no JSON at all.
static bool holdsInfinity(const json::Value &value) {
  if (const json::Array *array = value.getAsArray())
    return llvm::any_of(*array, holdsInfinity);
  if (const json::Object *object = value.getAsObject())
    return llvm::any_of(llvm::make_second_range(*object), holdsInfinity);
  return !std::isfinite(value.getAsNumber().value_or(0));
}

llvm::Expected<json::Value> assay::parseStoredJson(StringRef text) {
  if (nestsTooDeeply(text))
    return llvm::createStringError("nested too deeply");
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return value;
  if (holdsInfinity(*value))
    return llvm::createStringError("a number is out of range");
  const json::Object *object = value->getAsObject();
  std::optional<int64_t> version =
      object ? object->getInteger("format_version") : std::nullopt;
  if (!version)
    return llvm::createStringError("no format_version");
  if (*version != formatVersion)
    return llvm::createStringError(
        "format_version is " + llvm::Twine(*version) +
        ", and this mlir-assay reads version " + llvm::Twine(formatVersion));
  return value;
}
