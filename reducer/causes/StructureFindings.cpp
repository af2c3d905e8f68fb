#include "reducer/causes/StructureFindings.h"

#include "oracles/judge/Structure.h"
#include "passes/pipeline/Pipeline.h"

using namespace assay;

StructureScope::StructureScope(Workshop &workshop, const Source &given,
                               const FailingCase &failure)
    : restore(workshop.options().checksStructure) {
  bool &isOn = workshop.options().checksStructure;
  if (std::exchange(isOn, false) || asksForStructure(given))
    isOn = !failure.alike(
        failure.text,
        workshop.judge(failure.text, workshop.options().refinement));
}

FailingCase assay::withoutInnocentPasses(Workshop &workshop,
                                         FailingCase failure) {
  if (!blamesOp(failure.judgement))
    return failure;
  for (const std::string &program :
       {failure.text.program.text, failure.output}) {
    CaseText idle{{program}, Pipeline().str()};
    if (std::optional<FailingCase> alone = failure.alike(
            idle, workshop.judge(idle, workshop.options().refinement)))
      return std::move(*alone);
  }
  return failure;
}
