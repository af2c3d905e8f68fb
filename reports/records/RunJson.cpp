#include "reports/records/RunJson.h"

#include "reports/records/Json.h"

#include <cmath>

using namespace assay;
namespace json = llvm::json;

json::Object assay::countsToJson(const VerdictCounts &counts) {
  json::Object object;
  for (unsigned index = 0; index < numVerdicts; ++index)
    if (counts.counts[index])
      object[verdictName(static_cast<Verdict>(index))] = counts.counts[index];
  return object;
}

static json::Object tallyToJson(const Tally &tally) {
  json::Object object{{"cases", tally.cases},
                      {"changed", tally.changed},
                      {"verdicts", countsToJson(tally.verdicts)}};
  if (!tally.counters.empty())
    object["counters"] = jsonMap(tally.counters);
  return object;
}

static json::Object checkpointToJson(const Checkpoint &checkpoint) {
  json::Array footprints;
  for (const Footprint &each : checkpoint.footprints)
    footprints.push_back(json::Object{{"id", each.id},
                                      {"function", jsonText(each.function)},
                                      {"symptom", jsonText(each.symptom)},
                                      {"blocks", each.blocks},
                                      {"decisive", each.isDecisive},
                                      {"rank", each.rank},
                                      {"branch", each.branch}});
  auto entryToJson = [](const BucketCount &entry) {
    return json::Object{{"count", entry.count}, {"first", entry.first}};
  };
  return json::Object{
      {"build", checkpoint.build},
      {"next_case", checkpoint.nextCase},
      {"hits", jsonMap(checkpoint.hits)},
      {"generators", jsonMap(checkpoint.generators, tallyToJson)},
      {"census", jsonMap(checkpoint.earlyFailures, entryToJson)},
      {"footprints", std::move(footprints)},
      {"errors", jsonTexts(checkpoint.errors)}};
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
  if (!run.unreached.empty())
    object["unreached"] = jsonMap(run.unreached);
  object["first_seen"] = jsonMap(run.firstSeen);
  if (!run.known.empty())
    object["known"] = run.known;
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
      entry["megabytes"] = jsonMap(sample.megabytes);
    samples.push_back(std::move(entry));
  }
  object["samples"] = std::move(samples);
  if (run.checkpoint)
    object["checkpoint"] = checkpointToJson(*run.checkpoint);
  return object;
}

// llvm::json finds these by argument-dependent lookup.
namespace assay {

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

static bool fromJSON(const json::Value &value, Footprint &footprint,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("id", footprint.id) &&
         in.map("function", footprint.function) &&
         in.map("symptom", footprint.symptom) &&
         in.map("blocks", footprint.blocks) &&
         in.map("decisive", footprint.isDecisive) &&
         in.map("rank", footprint.rank) && in.map("branch", footprint.branch);
}

static bool fromJSON(const json::Value &value, BucketCount &entry,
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
         in.map("census", checkpoint.earlyFailures) &&
         in.mapOptional("footprints", checkpoint.footprints) &&
         in.mapOptional("errors", checkpoint.errors);
}

static bool fromJSON(const json::Value &value, RunRecord &run,
                     json::Path path) {
  json::ObjectMapper in(value, path);
  return in && in.map("id", run.id) && in.map("seconds", run.seconds) &&
         fromJSON(value, run.tally, path) &&
         in.mapOptional("description", run.description) &&
         in.mapOptional("started", run.started) &&
         in.mapOptional("blocks", run.blocks) &&
         in.mapOptional("unreached", run.unreached) &&
         in.mapOptional("passes", run.passes) &&
         in.mapOptional("first_seen", run.firstSeen) &&
         in.mapOptional("known", run.known) &&
         in.mapOptional("samples", run.samples) &&
         in.map("checkpoint", run.checkpoint);
}

} // namespace assay

llvm::Expected<RunRecord> assay::runFromJson(const json::Value &value) {
  return recordFromJson<RunRecord>(value);
}
