// assay-trust: tests the oracles against native execution, on generated cases.

#include "benchmarks/trust/Trials.h"
#include "fuzz-targets/scheduling/CaseStream.h"
#include "isolation/Symbolizer.h"
#include "isolation/Worker.h"
#include "oracles/ir/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace assay;

static constexpr llvm::StringLiteral trustUsage =
    "usage: assay-trust programs|outputs|mutants|proofs COUNT [SEED "
    "[TARGET...]]\n"
    "The programs of each trial that needs a look are saved in the current "
    "folder.\n";

static void saveProgram(const std::string &path, llvm::StringRef text) {
  if (text.empty())
    return;
  llvm::logAllUnhandledErrors(
      llvm::writeToOutput(path,
                          [&](llvm::raw_ostream &os) {
                            os << text;
                            return llvm::Error::success();
                          }),
      llvm::errs());
}

int main(int argc, char **argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  words.resize(std::max<size_t>(words.size(), 3), "0");
  auto *attempt = llvm::StringSwitch<decltype(&tryProgram)>(words[0])
                      .Case("programs", tryProgram)
                      .Case("outputs", tryOutput)
                      .Case("mutants", tryMutant)
                      .Case("proofs", tryProof)
                      .Default(nullptr);
  uint64_t count = 0, seed = 0;
  if (!attempt || llvm::StringRef(words[1]).getAsInteger(10, count) || !count ||
      llvm::StringRef(words[2]).getAsInteger(10, seed)) {
    llvm::errs() << trustUsage;
    return 2;
  }
  llvm::ExitOnError orExit("assay-trust: ", 2);
  GeneratorRegistry registry = GeneratorRegistry::bundled();
  CaseStream stream(
      orExit(registry.select(llvm::ArrayRef(words).drop_front(3))), seed);
  std::unique_ptr<Toolchain> toolchain =
      orExit(Toolchain::load({.limits = {.passSeconds = 2}}));
  Judge judge(*toolchain, {});
  Worker worker(toolchain->options().limits);
  auto attemptCase = [&](uint64_t index) {
    return attempt(judge,
                   stream.generate(index, stream.pick(index), judge.context()),
                   core::mixSeeds(~seed, ~index));
  };

  // Targets whose programs cannot be lowered would never reach the count.
  constexpr uint64_t casesPerTrial = 50;
  std::map<std::pair<Trial::Kind, std::string>, uint64_t> outcomes;
  std::array<uint64_t, Trial::Failed + 1> kinds = {};
  uint64_t index = 0;
  for (; index - kinds[Trial::Skipped] < count && index / casesPerTrial < count;
       ++index) {
    Reply<Trial> reply = worker.call(attemptCase, index);
    Trial trial = reply.value_or(Trial());
    if (reply.death)
      trial.outcome =
          "the worker dies while " + phaseActivity(reply.death->phase).str();
    if (reply.death && reply.death->phase == Phase::Judge) {
      trial.kind = Trial::Missed;
      trial.detail = reply.death->description + " in " +
                     llvm::join(llvm::ArrayRef<std::string>(
                                    Symbolizer().names(reply.death->frames))
                                    .take_front(4),
                                ", ");
    }
    ++kinds[trial.kind];
    ++outcomes[{trial.kind, trial.outcome}];
    if (trial.detail.empty())
      continue;
    std::string stem = llvm::formatv("{0}-{1}-{2}", words[0], seed, index);
    saveProgram(stem + ".mlir", trial.source);
    saveProgram(stem + ".mutant.mlir", trial.target);
    llvm::outs() << stem << " ("
                 << stream.generators()[stream.pick(index)]->name
                 << "): " << trial.outcome << ": " << trial.detail << "\n";
    llvm::outs().flush();
  }

  for (const auto &[key, number] : outcomes)
    llvm::outs() << llvm::formatv(
        "{0,8} {1}{2}\n", number,
        key.first == Trial::Skipped ? "skipped: " : "", key.second);
  uint64_t trials = index - kinds[Trial::Skipped];
  llvm::outs() << llvm::formatv(
      "{0} trials: {1} passed, {2} missed, {3} failed\n", trials,
      kinds[Trial::Passed], kinds[Trial::Missed], kinds[Trial::Failed]);
  // One miss in a hundred is allowed.
  return trials < count || kinds[Trial::Failed] > 0 ||
         99 * kinds[Trial::Missed] > kinds[Trial::Passed];
}
