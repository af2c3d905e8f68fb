#include "fuzz-targets/engines/LocalTarget.h"

#include "fuzz-targets/campaign/CaseLoop.h"
#include "fuzz-targets/coverage/Probe.h"
#include "fuzz-targets/engines/Decoder.h"
#include "fuzz-targets/scheduling/Guide.h"
#include "fuzz-targets/targets/PluginGenerators.h"
#include "passes/pipeline/OptFlags.h"
#include "reducer/causes/Triage.h"
#include "reports/formats/Text.h"
#include "reports/records/Signature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace assay;

static llvm::StringRef setting(const char *name) { return std::getenv(name); }

static std::vector<std::string> settingList(const char *name, char separator) {
  llvm::SmallVector<llvm::StringRef> parts;
  setting(name).split(parts, separator, -1, /*KeepEmpty=*/false);
  return {parts.begin(), parts.end()};
}

namespace {
/// What is under test, and with which programs.
struct Subject {
  std::unique_ptr<Toolchain> toolchain;
  /// The selection points into this.
  std::unique_ptr<GeneratorRegistry> registry;
  GeneratorSelection selection;
  std::optional<std::string> pipeline;
};

class LocalTarget : public FuzzTarget, Guide {
public:
  explicit LocalTarget(Subject given)
      : subject(std::move(given)),
        stream(subject.selection, 0, subject.pipeline), decoder(stream),
        probe(coverage, &*novelty) {
    stream.guide = this;
    range.count = 1;
    if (setting("MLIR_ASSAY_SMT") == "all")
      range.solver = SolverUse::All;
    replaceJudge();
    probe.install();
  }

  void run(const EngineInput &given, uint8_t *map, size_t size) override;

private:
  std::optional<BredCase> beginCase(uint64_t, bool, Judge &given) override {
    probe.start(given.runner());
    return std::nullopt;
  }
  void endPasses(Runner &runner) override { probe.stop(runner); }
  llvm::StringRef engine() const override { return "by hand"; }
  unsigned pick(uint64_t) override { return decoder.pick(*input); }
  Case generate(uint64_t, mlir::MLIRContext &context) override;

  void replaceJudge();
  uint8_t &counterOf(llvm::StringRef text) const {
    return counters[llvm::xxh3_64bits(text) % counters.size()];
  }
  [[noreturn]] void abortAt(const Failure &failure) const;

  Subject subject;
  CaseStream stream;
  Decoder decoder;
  BlockCoverage coverage{*subject.toolchain};
  /// Like what the probe has seen, it outlives a child of a fork server.
  SharedMemory<Novelty> novelty;
  Probe probe;
  std::optional<Judge> judge;
  unsigned casesInContext = 0;
  CaseRange range;
  CaseLog log;
  bool printsCases = !setting("MLIR_ASSAY_PRINT").empty();

  std::optional<EngineInput> input;
  std::span<uint8_t> counters;
  uint8_t *crashCounter = nullptr;
};
} // namespace

void LocalTarget::replaceJudge() {
  judge.emplace(*subject.toolchain,
                JudgeOptions{.refinement = {.effort = Effort::Campaign}});
  casesInContext = 0;
}

Case LocalTarget::generate(uint64_t, mlir::MLIRContext &context) {
  Case testCase = decoder.generate(*input, context);
  if (printsCases)
    llvm::errs() << caseFile(toText(testCase), *subject.toolchain);
  // afl-fuzz keeps only the crashes whose counters differ.
  crashCounter = &counterOf(llvm::join(passNames(testCase.pipeline), ","));
  *crashCounter = 1;
  return testCase;
}

void LocalTarget::abortAt(const Failure &failure) const {
  const Judgement &judgement = failure.judgement;
  if (!printsCases)
    llvm::errs() << caseFile(failure.text, *subject.toolchain);
  llvm::errs() << "mlir-assay: ";
  printJudgement(llvm::errs(), "", judgement);
  counterOf(quickSignature(judgement, {})) = 1;
  std::abort();
}

void LocalTarget::run(const EngineInput &given, uint8_t *map, size_t size) {
  if (std::exchange(input, given) != given)
    novelty->clear();
  if (++casesInContext > casesPerContext)
    replaceJudge();
  counters = {map, size};
  log.done = 0;
  for (const FailedCase &failed : runCaseLoop(stream, *judge, range, 1, log))
    abortAt(failed.failure);
  *crashCounter = 0;
  novelty->copyTo(map, size);
}

static std::vector<std::string> targetsOf(llvm::StringRef program) {
  std::vector<std::string> names = settingList("MLIR_ASSAY_TARGETS", ',');
  llvm::StringRef name = llvm::sys::path::filename(program);
  if (names.empty() && name.consume_front("mlir-assay-") && name.contains('-'))
    names.emplace_back(name.split('-').second);
  return names;
}

llvm::Expected<std::unique_ptr<FuzzTarget>>
assay::openLocalTarget(llvm::StringRef program) {
  if (!llvm::is_contained({"", "off", "all"}, setting("MLIR_ASSAY_SMT")))
    return llvm::createStringError("MLIR_ASSAY_SMT takes off or all, not '" +
                                   setting("MLIR_ASSAY_SMT") + "'");
  Subject subject;
  if (llvm::Error error = Toolchain::load({.wholePlugins = settingList(
                                               "MLIR_ASSAY_PLUGINS", ':')})
                              .moveInto(subject.toolchain))
    return error;
  subject.registry =
      std::make_unique<GeneratorRegistry>(generatorsOf(*subject.toolchain));
  if (llvm::Error error = subject.registry->select(targetsOf(program))
                              .moveInto(subject.selection))
    return error;
  if (llvm::StringRef passes = setting("MLIR_ASSAY_PIPELINE");
      !passes.empty()) {
    Judge judge(*subject.toolchain, {});
    llvm::Error error = pipelineOfPaste(passes).moveInto(subject.pipeline);
    if (!error)
      error = IsolatedJudge(judge).resolve(*subject.pipeline).takeError();
    if (error)
      return llvm::createStringError("MLIR_ASSAY_PIPELINE: " +
                                     llvm::toString(std::move(error)));
  }
  return std::make_unique<LocalTarget>(std::move(subject));
}
