#include "fuzz-targets/Survey.h"

#include "passes/Pipeline.h"

using namespace assay;

std::map<std::string, std::set<std::string>>
assay::targetsByPass(const GeneratorRegistry &registry,
                     mlir::MLIRContext &context) {
  constexpr uint64_t samples = 200;
  std::map<std::string, std::set<std::string>> targets;
  for (const Generator &generator : registry.generators())
    for (uint64_t seed = 0; seed < samples; ++seed) {
      Choices choices(seed);
      for (const std::string &pass :
           passNames(generator.generate(choices, context).pipeline))
        targets[pass].insert(generator.target);
    }
  return targets;
}
