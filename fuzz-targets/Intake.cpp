#include "fuzz-targets/Intake.h"

#include "reports/Signature.h"

using namespace assay;

llvm::Expected<Sighting> Intake::take(const Failure &failure,
                                      llvm::StringRef origin) {
  Finding finding;
  finding.judgement = decisive(failure.report.judgements);
  finding.stack = failure.report.stack;
  finding.signature = quickSignature(finding.judgement, finding.stack);
  if (!stored.insert(finding.id()).second)
    return Sighting{finding.id()};

  llvm::Expected<ResolvedPipeline> pipeline =
      isolated.resolve(failure.text.pipeline);
  if (!pipeline)
    return pipeline.takeError();
  std::string program = failure.text.program.text;
  if (auto loaded = llvm::expectedToOptional(isolated.load(failure.text)))
    program = printModule(*loaded->program);

  const Toolchain &toolchain = judge.toolchain();
  std::vector<std::string> command = toolchain.command(pipeline->text, program);
  finding.pipeline = pipeline->text;
  finding.tool = command.front();
  finding.toolFlags.assign(command.begin() + 1, command.end() - 1);
  finding.version = toolchain.version();
  finding.allowReassociation = failure.text.allowReassociation;
  finding.input = finding.original =
      caseHeader(finding.pipeline, finding.allowReassociation,
                 toolchain.toolName()) +
      program;
  finding.output = failure.report.output;
  finding.origin = origin;
  finding.hits[runId] = 1;
  if (llvm::Error error = store.add(finding).takeError())
    return error;
  return Sighting{finding.id(), finding.judgement, finding.stack};
}
