#include "fuzz-targets/campaign/Yield.h"

#include "oracles/ir/Random.h"
#include "oracles/judge/Judge.h"
#include "oracles/translate/SemanticsTable.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/pipeline/Pipeline.h"

#include <set>

using namespace assay;

/// The passes that `generator` is for.
static std::set<std::string> passesOf(const Generator &generator,
                                      Judge &judge) {
  constexpr uint64_t samples = 40;
  llvm::StringRef named = llvm::StringRef(generator.name).split('/').second;
  if (llvm::any_of(judge.toolchain().passes(),
                   [&](const PassListing &pass) { return pass.name == named; }))
    return {named.str()};
  std::set<std::string> passes;
  for (uint64_t seed = 0; seed < samples; ++seed) {
    Choices choices(seed);
    for (std::string &pass :
         passNames(generator.generate(choices, judge.context()).pipeline))
      // One with feeds has generators of its own.
      if (const PassRow *row = findPassRow(pass); !row || row->feeds().empty())
        passes.insert(std::move(pass));
  }
  return passes;
}

llvm::Expected<GeneratorsByPass>
assay::generatorsByPass(const GeneratorRegistry &registry, Judge &judge) {
  judge.toolchain().passes();
  auto survey = [&] {
    enterPhase(Phase::Generate);
    std::vector<std::vector<std::string>> names;
    for (const Generator &generator : registry.generators())
      llvm::append_range(names.emplace_back(), passesOf(generator, judge));
    return names;
  };
  auto names = Worker().call(survey).take();
  if (!names)
    return names.takeError();
  GeneratorsByPass byPass;
  for (auto [generator, passes] : llvm::zip(registry.generators(), *names))
    for (const std::string &pass : passes)
      byPass[pass].push_back(&generator);
  return byPass;
}

/// Case `seed` of `pass` alone, or nothing if the passes before it fail.
static std::optional<Case> caseFor(llvm::StringRef pass,
                                   llvm::ArrayRef<const Generator *> generators,
                                   uint64_t seed, Judge &judge) {
  constexpr unsigned maxDraws = 50;
  Choices choices(seed);
  for (unsigned draw = 0; draw < maxDraws; ++draw) {
    enterPhase(Phase::Generate);
    Case drawn = choices.pick(generators)->generate(choices, judge.context());
    auto pipeline = llvm::expectedToOptional(Pipeline::parse(drawn.pipeline));
    if (!pipeline)
      continue;
    std::vector<const PipelineElement *> passes = pipeline->passes();
    size_t end = passes.size();
    while (end > 0 && passes[end - 1]->name != pass)
      --end;
    if (end == 0)
      continue;
    if (end > 1) {
      drawn.pipeline = pipeline->slice(0, end - 1).str();
      PassRun run = std::move(judge.runner().run(drawn, Phase::Generate)[0]);
      if (run.status != PassRun::Status::Done)
        return std::nullopt;
      drawn.program = std::move(run.output);
    }
    drawn.pipeline = pipeline->slice(end - 1, end).str();
    return drawn;
  }
  return std::nullopt;
}

static PassYield yieldOfCase(const GeneratorsByPass &generators, Judge &judge,
                             const std::string &pass, uint64_t seed) {
  auto found = generators.find(pass);
  std::optional<Case> drawn = found == generators.end()
                                  ? std::nullopt
                                  : caseFor(pass, found->second, seed, judge);
  if (!drawn)
    return {};
  Outcome outcome = judge.judge(*drawn);
  Verdict verdict = decisive(outcome.judgements).verdict;
  return {1, outcome.changed,
          isJudged(verdict) || verdict == Verdict::Miscompile,
          isFinding(verdict), watchPatterns(judge.runner(), *drawn)[pass]};
}

YieldMeter::YieldMeter(const GeneratorsByPass &generators, Judge &judge)
    : generators(generators), judge(judge),
      worker(judge.toolchain().options().limits) {}

PassYield YieldMeter::measure(llvm::StringRef pass, unsigned count,
                              uint64_t seed) {
  auto run = [this](const std::string &name, uint64_t caseSeed) {
    return yieldOfCase(generators, judge, name, caseSeed);
  };
  PassYield total;
  auto &[tried, applied] = total.patterns;
  // Other passes show a pattern only once a program has its op.
  auto listed = [this] {
    return canonicalizationsOf(judge.context(),
                               registered<SemanticsTable>().opNames());
  };
  if (pass == "canonicalize" && judge.runner().sharesProcess())
    for (const std::string &name :
         worker.call(listed).value_or(std::vector<std::string>()))
      tried.insert(name);
  for (unsigned index = 0, hangs = 0; index < count; ++index) {
    auto reply = worker.call(run, pass.str(), core::mixSeeds(seed, index));
    PassYield one = reply.value_or(PassYield());
    if (reply.death && reply.death->phase == Phase::Pass)
      one = {.cases = 1, .findings = 1};
    total.cases += one.cases;
    total.changed += one.changed;
    total.judged += one.judged;
    total.findings += one.findings;
    tried.merge(one.patterns.tried);
    applied.merge(one.patterns.applied);
    if (reply.death && reply.death->cause == Death::Cause::Timeout &&
        ++hangs > index / 50)
      break;
  }
  return total;
}

std::vector<std::string> PassYield::neverApplied() const {
  std::vector<std::string> names;
  std::ranges::set_difference(patterns.tried, patterns.applied,
                              std::back_inserter(names));
  return names;
}
