// The generators that the rows of passes describe: one for each pass and
// target.

#include "fuzz-targets/targets/Targets.h"

#include "llvm/ADT/MapVector.h"

using namespace assay;
using namespace mlir;

namespace {
/// The feeds of one pass in one target.
struct PassRecipe {
  struct Way {
    std::vector<const ProgramKind *> kinds;
    std::string pipeline;
  };
  std::vector<Way> ways;
  SmallVector<unsigned> weights;
};
} // namespace

static void addPassGenerators(GeneratorRegistry &registry,
                              const PassDrawer &drawer, StringRef pass) {
  llvm::MapVector<StringRef, PassRecipe> byTarget;
  for (const Feed &feed : passRow(pass).feeds()) {
    PassRecipe &recipe = byTarget[feed.target];
    recipe.ways.push_back(
        {kindsNamed(feed.programs), (feed.after + "," + pass).str()});
    recipe.weights.push_back(feed.weight);
  }
  for (const auto &[target, recipe] : byTarget) {
    auto generate = [drawer, recipe](Choices &choices, MLIRContext &context) {
      const auto &[kinds, passes] =
          recipe.ways[choices.weighted(recipe.weights)];
      std::string pipeline = drawer.draw(choices, passes);
      return Case{buildProgram(choices, context, choices.pick(kinds)->recipe),
                  pipeline};
    };
    registry.add({(target + "/" + pass).str(), target.str(),
                  ("programs for " + pass).str(), llvm::sum_of(recipe.weights),
                  generate});
  }
}

void assay::addPassTargets(GeneratorRegistry &registry,
                           ArrayRef<RegisteredPass> registered) {
  PassDrawer drawer(registered);
  addScalarSequences(registry, drawer);
  for (const PassRow &row : assay::registered<PassTable>().rows())
    for (StringRef pass : wordsOf(row.names))
      if (!row.feeds().empty())
        addPassGenerators(registry, drawer, pass);
  addPipelineTarget(registry, drawer);
  for (const RegisteredPass &pass : registered)
    if (!findPassRow(pass.name))
      addPassGenerators(registry, drawer, pass.name);
}
