#include "fuzz-targets/scheduling/CaseStream.h"

#include "fuzz-targets/scheduling/Guide.h"
#include "fuzz-targets/scheduling/Task.h"
#include "generators/mutation/SeedCorpus.h"
#include "oracles/ir/Random.h"
#include "passes/ir/Surgery.h"
#include "passes/pipeline/ScheduleSteps.h"

#include "llvm/Support/FormatVariadic.h"

#include "isolation/Worker.h"
#include "passes/input/CaseText.h"
#include "passes/pipeline/Pipeline.h"
#include "passes/runners/Toolchain.h"

using namespace assay;

CaseStream::CaseStream(GeneratorSelection selection, uint64_t seed,
                       std::optional<std::string> pipeline)
    : selection(std::move(selection)), all(this->selection.generators()),
      seed(seed), pipeline(std::move(pipeline)) {}

bool CaseStream::hasEngine() const { return guide && !guide->engine().empty(); }

unsigned CaseStream::pick(uint64_t index,
                          llvm::ArrayRef<unsigned> weights) const {
  if (hasEngine())
    return guide->pick(index);
  // A change of passes costs a campaign thousands of breakpoints.
  constexpr unsigned inARow = 8;
  Choices choices(
      core::mixSeeds(~seed, weights.empty() ? index : index / inARow));
  return weights.empty() ? pickFrom(choices) : choices.weighted(weights);
}

unsigned CaseStream::pickFrom(Choices &choices) const {
  return llvm::find(all, &selection.pick(choices)) - all.begin();
}

Case CaseStream::generate(uint64_t index, unsigned generator,
                          mlir::MLIRContext &context) const {
  if (hasEngine())
    return guide->generate(index, context);
  Choices choices(core::mixSeeds(seed, index));
  return seeds ? withOwnPipeline(seeds->generate(index, choices))
               : generateFrom(choices, generator, context);
}

/// Of a generator, for a case whose passes are all there.
static constexpr unsigned maxDraws = 64;

bool CaseStream::lacksPassOf(const Case &testCase) const {
  return !passes.empty() &&
         llvm::any_of(passNames(testCase.pipeline), [&](llvm::StringRef pass) {
           return !passes.contains(pass);
         });
}

void CaseStream::keepTo(const Toolchain &toolchain,
                        mlir::MLIRContext &context) {
  for (const PassListing &pass : toolchain.passes())
    passes.insert(pass.name);
  auto lacksPasses = [&](unsigned generator) {
    Choices choices(generator);
    return lacksPassOf(generateFrom(choices, generator, context));
  };
  // A plugin's generator may crash.
  Worker worker;
  llvm::DenseSet<const Generator *> useless;
  for (unsigned generator = 0; generator < all.size(); ++generator)
    if (worker.call(lacksPasses, generator).value_or(false))
      useless.insert(all[generator]);
  selection.drop(
      [&](const Generator *generator) { return useless.contains(generator); });
  all = selection.generators();
}

Case CaseStream::generateFrom(Choices &choices, unsigned generator,
                              mlir::MLIRContext &context) const {
  Case result = all[generator]->generate(choices, context);
  for (unsigned draws = 1; draws < maxDraws && lacksPassOf(result); ++draws)
    result = all[generator]->generate(choices, context);
  return withOwnPipeline(std::move(result));
}

Case CaseStream::withOwnPipeline(Case result) const {
  if (!pipeline)
    return result;
  result.pipeline = *pipeline;
  // To other passes, a generator's schedule is only noise.
  if (schedule || !llvm::StringRef(*pipeline).contains(interpreterPass)) {
    dropSchedule(*result.program);
    result.allowReassociation = false;
  }
  if (!schedule)
    return result;
  embedSchedule(result.program, llvm::cantFail(parseSource(
                                    *schedule, *result.program->getContext())));
  return toCase({.pipeline = *pipeline, .schedule = Source()},
                std::move(result.program));
}

std::string CaseStream::origin(uint64_t index, unsigned generator) const {
  if (hasEngine())
    return llvm::formatv("{0}, {1}, case {2}", all[generator]->name,
                         guide->engine(), index);
  return llvm::formatv("{0}, seed {1}, case {2}",
                       seeds ? seeds->origin(index) : all[generator]->name,
                       seed, index);
}

std::string CaseStream::origin(const CaseRecord &record) const {
  return record.isMutant ? all[record.generator]->name + ", a mutant"
                         : origin(record.index, record.generator);
}

bool CaseStream::samplesStructure(uint64_t index) const {
  // Where they are cheap, they also see the first few, so that a short campaign
  // has some. The others go by a hash, so that each shard has its share.
  constexpr unsigned headStart = 2000;
  return structureEvery != 0 &&
         (index < headStart / structureEvery ||
          core::mixSeeds(1, index) % structureEvery == 0);
}
