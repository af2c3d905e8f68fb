#include "fuzz-targets/scheduling/CaseStream.h"

#include "fuzz-targets/scheduling/Guide.h"
#include "generators/mutation/SeedCorpus.h"
#include "oracles/ir/Random.h"
#include "passes/ir/Surgery.h"
#include "passes/pipeline/ScheduleSteps.h"

#include "llvm/Support/FormatVariadic.h"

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
  Choices choices(core::mixSeeds(~seed, index));
  return weights.empty() ? pickFrom(choices) : choices.weighted(weights);
}

unsigned CaseStream::pickFrom(Choices &choices) const {
  return llvm::find(all, &selection.pick(choices)) - all.begin();
}

/// To other passes, a generator's schedule is only noise.
static void dropSchedule(mlir::ModuleOp program) {
  for (mlir::Operation &op : llvm::make_early_inc_range(*program.getBody()))
    if (auto module = llvm::dyn_cast<mlir::ModuleOp>(op);
        module ? llvm::any_of(llvm::make_pointer_range(*module.getBody()),
                              isScheduleOp)
               : isScheduleOp(&op))
      op.erase();
}

Case CaseStream::generate(uint64_t index, unsigned generator,
                          mlir::MLIRContext &context) const {
  if (hasEngine())
    return guide->generate(index, context);
  Choices choices(core::mixSeeds(seed, index));
  return seeds ? withOwnPipeline(seeds->generate(index, choices))
               : generateFrom(choices, generator, context);
}

Case CaseStream::generateFrom(Choices &choices, unsigned generator,
                              mlir::MLIRContext &context) const {
  return withOwnPipeline(all[generator]->generate(choices, context));
}

Case CaseStream::withOwnPipeline(Case result) const {
  if (!pipeline)
    return result;
  result.pipeline = *pipeline;
  if (!llvm::StringRef(*pipeline).contains(interpreterPass)) {
    dropSchedule(*result.program);
    result.allowReassociation = false;
  }
  return result;
}

std::string CaseStream::origin(uint64_t index, unsigned generator) const {
  if (hasEngine())
    return llvm::formatv("{0}, {1}, case {2}", all[generator]->name,
                         guide->engine(), index);
  return llvm::formatv("{0}, seed {1}, case {2}",
                       seeds ? seeds->origin(index) : all[generator]->name,
                       seed, index);
}

bool CaseStream::samplesStructure(uint64_t index) const {
  // Where they are cheap, they also see the first few, so that a short campaign
  // has some. The others go by a hash, so that each shard has its share.
  constexpr unsigned headStart = 2000;
  return structureEvery != 0 &&
         (index < headStart / structureEvery ||
          core::mixSeeds(1, index) % structureEvery == 0);
}
