#include "fuzz-targets/engines/CampaignGuide.h"

#include "isolation/Interrupt.h"

#include "llvm/Support/Errno.h"

#include <thread>
#include <unistd.h>

using namespace assay;

CampaignGuide::CampaignGuide(CaseStream cases, const Toolchain &toolchain,
                             const CampaignOptions &campaign,
                             GuideOptions given)
    : stream(std::move(cases)), campaign(campaign), options(std::move(given)),
      coverage(toolchain), roles(PassCode::of(toolchain)), decoder(stream),
      corpus(decoder, campaign.folder, options.pipeline) {
  stream.guide = this;
}

llvm::Expected<Statistics>
CampaignGuide::run(Judge &judge, const CampaignObserver &observer) {
  if (llvm::Error error = start(judge))
    return error;
  std::string failure;
  double lastSave = 0;
  CampaignObserver watcher = observer;
  watcher.onProgress = [&](const Statistics &state) {
    observer.onProgress(state);
    if (interrupted())
      return;
    failure = llvm::toString(restartEngines());
    // The jobs wait for inputs that will not come.
    if (!failure.empty())
      std::raise(SIGINT);
  };
  watcher.onSave = [&](RunRecord &run, bool isLast) {
    noteBlocks(run.blocks, {run.seconds, coverage.counts()});
    // The names take seconds to find, and Ctrl-C must not wait for them.
    constexpr double share = 0.03, lastSeconds = 10;
    UnreachedByPass left = functions.unreached(
        !isLast ? share * (run.seconds - std::exchange(lastSave, run.seconds))
        : interrupted() ? 1
                        : lastSeconds);
    if (!isLast)
      return;
    run.unreached = std::move(left);
    patterns.addTo(run.unreached);
  };
  llvm::Expected<Statistics> state =
      runCampaign(stream, judge, campaign, watcher);
  if (state && !failure.empty())
    return llvm::createStringError(failure);
  return state;
}

llvm::StringRef CampaignGuide::engine() const {
  return options.engine ? llvm::StringRef(options.engine->engine) : "";
}

llvm::Error CampaignGuide::stageInputs(Judge &judge) {
  std::vector<StoredInput> inputs = corpus.read();
  if (inputs.size() > Corpus::maxInputs / 2) {
    corpus.minimize(judge, coverage);
    inputs = corpus.read();
  }
  shared->corpusSize = inputs.size();
  // A run that goes on must not repeat the mutations of the last, nor a shard
  // those of another.
  options.seed = core::mixSeeds(core::mixSeeds(options.seed, inputs.size()),
                                campaign.shard.value_or(0));

  llvm::append_range(inputs, corpus.readSeeds());
  for (const std::string &path : options.imports) {
    llvm::Expected<std::vector<StoredInput>> imported = readInputs(path);
    if (!imported)
      return imported.takeError();
    llvm::append_range(inputs, *imported);
  }
  // afl-fuzz cannot start from nothing.
  if (inputs.empty())
    inputs.emplace_back();
  numStartInputs = inputs.size();
  std::string folder = workspace->path(EngineProcess::startFolder);
  for (const StoredInput &stored : inputs)
    if (llvm::Error error = writeInput(folder, stored.input).takeError())
      return error;
  return llvm::Error::success();
}

llvm::Error CampaignGuide::start(Judge &judge) {
  if (options.engine) {
    if (llvm::Error error =
            Workspace::create(campaign.folder).moveInto(workspace))
      return error;
    if (llvm::Error error = stageInputs(judge))
      return error;
  }
  for (unsigned job = 0; job < campaign.jobs; ++job)
    if (!slots.emplace_back(coverage, options.engine.has_value()).channel)
      return llvm::createStringError("cannot make a channel to an engine: " +
                                     llvm::sys::StrError());
  if (options.breeds)
    for (auto [job, slot] : llvm::enumerate(slots))
      slot.search.emplace(stream, slot.probe, coverage, roles,
                          core::mixSeeds(options.seed, job));
  return restartEngines();
}

llvm::Error CampaignGuide::restartEngines() {
  // An engine that runs fewer inputs than this has got nowhere.
  constexpr unsigned fruitfulInputs = 1000, maxFruitlessStarts = 3;
  if (!options.engine)
    return llvm::Error::success();
  for (auto [number, slot] : llvm::enumerate(slots)) {
    if (slot.engine) {
      std::optional<std::string> end = slot.engine->poll();
      if (!end)
        continue;
      if (slot.shared->inputs - slot.inputsAtStart >= fruitfulInputs)
        slot.fruitlessStarts = 0;
      if (++slot.fruitlessStarts >= maxFruitlessStarts)
        return llvm::createStringError("the engine '" + engine() +
                                       "' keeps ending: " + *end);
      slot.shared->mustForget = true;
    }
    slot.inputsAtStart = slot.shared->inputs;
    slot.engine.emplace(*options.engine, *workspace, number,
                        core::mixSeeds(options.seed, slot.starts++),
                        slot.file.descriptor());
  }
  return llvm::Error::success();
}

/// There are as many slots as jobs, so a new job finds that of a dead one.
EngineSlot &CampaignGuide::claimSlot() {
  pid_t job = getppid();
  for (EngineSlot &slot : slots)
    if (slot.shared->owner == job)
      return slot;
  while (true) {
    for (EngineSlot &slot : slots)
      if (pid_t owner = slot.shared->owner;
          (owner == 0 || kill(owner, 0) != 0) &&
          slot.shared->owner.compare_exchange_strong(owner, job))
        return slot;
    std::this_thread::sleep_for(std::chrono::milliseconds(watchMilliseconds));
  }
}

void CampaignGuide::noteFailure() {
  const NumberedInput &current = own->shared->current;
  shared->failures[current.index % shared->failures.size()] = current;
  // An engine that kept the input would breed more of its kind.
  own->channel->novelty.clear();
}

void CampaignGuide::takeInput(uint64_t index) {
  EngineSlot::Shared &state = *own->shared;
  isFresh = !failedInput(index);
  if (!isFresh)
    return;
  state.current = {index, own->channel->next()};
  state.isUnderWay = true;
  ++state.inputs;
  if (state.mustForget.exchange(false)) {
    own->probe.forget();
    state.digests = {};
  }
}

std::optional<BredCase> CampaignGuide::beginCase(uint64_t index, bool isRerun,
                                                 Judge &judge) {
  enterPhase(Phase::Wait);
  if (!own)
    own = &claimSlot();
  if (own->shared->isUnderWay)
    noteFailure();
  own->shared->isUnderWay = isFresh = false;
  if (isRerun)
    return std::nullopt;
  std::optional<BredCase> bred;
  if (own->search && std::exchange(searched, index) != index) {
    enterPhase(Phase::Generate);
    bred = own->search->beginCase(
        index, judge, /*mayBreed=*/own->shared->inputs >= numStartInputs);
    enterPhase(Phase::Wait);
  }
  if (options.engine && !bred)
    takeInput(index);
  own->probe.start(judge.runner(), isFresh);
  return bred;
}

std::optional<CaseText> CampaignGuide::mutantText(uint64_t index) const {
  for (const EngineSlot &slot : slots)
    if (slot.search && slot.shared->owner == getpid())
      return slot.search->textOf(index);
  return std::nullopt;
}

bool CampaignGuide::isRepeat() {
  // A generator with few programs must not stall the campaign.
  constexpr unsigned maxRepeatsInARow = 16;
  if (!isFresh)
    return false;
  auto &digests = own->shared->digests;
  bool repeats =
      std::exchange(digests[digest % digests.size()], digest) == digest &&
      repeatsInARow < maxRepeatsInARow;
  repeatsInARow = repeats ? repeatsInARow + 1 : 0;
  own->shared->isUnderWay = !repeats;
  return repeats;
}

void CampaignGuide::endPasses(Runner &runner) {
  own->probe.stop(runner);
  if (!own->channel->novelty.empty())
    passesEnded = std::clock();
}

void CampaignGuide::endCase(const CaseRecord &record, const Case &testCase,
                            Judge &judge) {
  if (isFresh)
    endEnginesCase(record);
  if (std::exchange(searched, std::nullopt))
    own->search->endCase(record, testCase, judge);
  bool fails = isFinding(record.verdict);
  bool looksAtPatterns = own->probe.hasFoundFirst() &&
                         record.verdict != Verdict::InvalidIR &&
                         judge.runner().sharesProcess();
  // A failure is traced next.
  if (fails || looksAtPatterns)
    own->probe.hide();
  if (looksAtPatterns)
    patterns.watch(judge.runner(), testCase);
}

void CampaignGuide::endEnginesCase(const CaseRecord &record) {
  constexpr std::clock_t slowJudging = CLOCKS_PER_SEC / 10;
  Novelty &novelty = own->channel->novelty;
  if (!novelty.empty() && !record.usedSolver &&
      std::clock() - passesEnded > slowJudging)
    novelty.clear();
  if (!novelty.empty() && shared->corpusSize < Corpus::maxInputs)
    shared->corpusSize += corpus.add(own->shared->current.input);
  if (isFinding(record.verdict) || record.verdict == Verdict::Error)
    noteFailure();
  own->shared->isUnderWay = false;
}

/// Also that of a case that has not ended, as after a death. A slot notes
/// the failure before it moves on, so the slots are asked first.
std::optional<EngineInput> CampaignGuide::failedInput(uint64_t index) const {
  for (const EngineSlot &slot : slots) {
    const EngineSlot::Shared &state = *slot.shared;
    if (!state.isUnderWay || state.current.index != index)
      continue;
    EngineInput input = state.current.input;
    if (state.isUnderWay && state.current.index == index)
      return input;
  }
  const NumberedInput &failure =
      shared->failures[index % shared->failures.size()];
  return failure.index == index ? std::optional(failure.input) : std::nullopt;
}

EngineInput CampaignGuide::inputOf(uint64_t index) const {
  return failedInput(index).value_or(EngineInput());
}

unsigned CampaignGuide::pick(uint64_t index) {
  return decoder.pick(inputOf(index));
}

Case CampaignGuide::generate(uint64_t index, mlir::MLIRContext &context) {
  return decoder.generate(inputOf(index), context, &digest);
}
