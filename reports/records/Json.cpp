#include "reports/records/Json.h"

#include <cmath>

using namespace assay;
namespace json = llvm::json;
using llvm::StringRef;

static constexpr std::array<llvm::StringLiteral, 10> symptomNames = {
    "none",   "value",   "shape",    "poison", "undefined",
    "events", "endless", "identity", "ending", "symbol"};

json::Value assay::jsonText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

static void setUnlessEmpty(json::Object &object, StringRef key,
                           StringRef text) {
  if (!text.empty())
    object[key] = jsonText(text);
}

void assay::addNeedsToJson(json::Object &object, const Judgement &judgement) {
  if (!judgement.needs.empty())
    object["needs"] = jsonTexts(llvm::map_range(judgement.needs, needName));
}

static json::Object stepToJson(const Step &step) {
  json::Object object{{"first", step.first + 1},
                      {"last", step.last + 1},
                      {"pass", jsonText(step.pass)}};
  setUnlessEmpty(object, "op", step.op);
  setUnlessEmpty(object, "file", step.file);
  if (step.line)
    object["line"] = step.line;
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
  addNeedsToJson(object, judgement);
  if (judgement.step)
    object["step"] = stepToJson(*judgement.step);
  if (const std::optional<NativeOpinion> &native = judgement.native)
    object["native"] =
        json::Object{{"status", nativeStatusName(native->status)},
                     {"detail", jsonText(native->detail)}};
  return object;
}

json::Object assay::findingToJson(const Finding &finding) {
  json::Object object = judgementToJson(finding.judgement);
  object["format_version"] = formatVersion;
  object["id"] = finding.id();
  object["signature"] = jsonText(finding.signature);
  object["signature_version"] = finding.signatureVersion;
  object["count"] = finding.count();
  object["hits"] = jsonMap(finding.hits);
  object["pipeline"] = jsonText(finding.pipeline);
  object["tool"] = jsonText(finding.tool);
  object["version"] = jsonText(finding.version);
  object["tool_flags"] = jsonTexts(finding.toolFlags);
  object["allow_reassociation"] = finding.allowReassociation;
  object["ops"] = finding.ops;
  object["original_ops"] = finding.originalOps;
  if (!finding.loweringFlags.empty())
    object["lowering_flags"] = jsonTexts(finding.loweringFlags);
  if (!finding.stack.empty())
    object["stack"] = jsonTexts(finding.stack);
  setUnlessEmpty(object, "pattern", finding.pattern);
  setUnlessEmpty(object, "culprit", finding.culprit);
  setUnlessEmpty(object, "edit", finding.edit);
  setUnlessEmpty(object, "origin", finding.origin);
  setUnlessEmpty(object, "native_main", finding.nativeMain);
  setUnlessEmpty(object, "native_lowering", finding.nativeLowering);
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

static bool fromJSON(const json::Value &value, Step &step, json::Path path) {
  json::ObjectMapper in(value, path);
  if (!in || !in.map("first", step.first) || !in.map("last", step.last))
    return false;
  for (unsigned *number : {&step.first, &step.last})
    *number = std::max(*number, 1U) - 1;
  return in.map("pass", step.pass) && in.mapOptional("op", step.op) &&
         in.mapOptional("file", step.file) && in.mapOptional("line", step.line);
}

static bool fromJSON(const json::Value &value, Judgement &judgement,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  std::vector<std::string> needs;
  if (!in || !in.mapOptional("needs", needs))
    return false;
  for (const std::string &name : needs)
    if (std::optional<Need> need = parseNeed(name))
      judgement.needs.push_back(*need);
  return in.map("verdict", judgement.verdict) &&
         in.map("step", judgement.step) &&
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
         in.mapOptional("lowering_flags", finding.loweringFlags) &&
         in.mapOptional("allow_reassociation", finding.allowReassociation) &&
         in.mapOptional("ops", finding.ops) &&
         in.mapOptional("original_ops", finding.originalOps) &&
         in.mapOptional("stack", finding.stack) &&
         in.mapOptional("pattern", finding.pattern) &&
         in.mapOptional("culprit", finding.culprit) &&
         in.mapOptional("edit", finding.edit) &&
         in.mapOptional("origin", finding.origin) &&
         in.mapOptional("native_main", finding.nativeMain) &&
         in.mapOptional("native_lowering", finding.nativeLowering);
}

} // namespace assay

llvm::Expected<Finding> assay::findingFromJson(const json::Value &value) {
  return recordFromJson<Finding>(value);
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

static std::optional<int64_t> versionOf(const json::Value &value) {
  const json::Object *object = value.getAsObject();
  return object ? object->getInteger("format_version") : std::nullopt;
}

bool assay::isOfNewerFormat(StringRef text) {
  if (nestsTooDeeply(text))
    return false;
  std::optional<json::Value> value =
      llvm::expectedToOptional(json::parse(text));
  return value && versionOf(*value) > formatVersion;
}

llvm::Expected<json::Value> assay::parseStoredJson(StringRef text) {
  if (nestsTooDeeply(text))
    return llvm::createStringError("nested too deeply");
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return value;
  if (holdsInfinity(*value))
    return llvm::createStringError("a number is out of range");
  std::optional<int64_t> version = versionOf(*value);
  if (!version)
    return llvm::createStringError("no format_version");
  if (*version != formatVersion)
    return llvm::createStringError(
        "format_version is " + llvm::Twine(*version) +
        ", and this mlir-assay reads version " + llvm::Twine(formatVersion));
  return value;
}
