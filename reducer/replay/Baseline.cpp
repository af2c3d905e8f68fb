#include "reducer/replay/Baseline.h"

#include "reducer/search/FailsAlike.h"

using namespace assay;

Baseline::Baseline(std::unique_ptr<Toolchain> loaded, JudgeOptions options)
    : toolchain(std::move(loaded)), judge(*toolchain, std::move(options)),
      isolated(judge) {}

llvm::Expected<std::unique_ptr<Baseline>>
Baseline::load(const std::string &tool, const Toolchain &tested,
               JudgeOptions options) {
  ToolchainOptions own = tested.options();
  own.tool = tool;
  own.passPlugins = own.dialectPlugins = {};
  auto toolchain = Toolchain::load(std::move(own));
  if (!toolchain) {
    std::string why = llvm::toString(toolchain.takeError());
    llvm::StringRef rest = why;
    rest.consume_front("--opt: ");
    return llvm::createStringError("--baseline: " + rest);
  }
  options.refinement.native =
      std::min(options.refinement.native, NativeUse::TakeOver);
  return std::unique_ptr<Baseline>(
      new Baseline(std::move(*toolchain), std::move(options)));
}

bool Baseline::has(const Failure &failure, bool isQuick) {
  constexpr unsigned triesByChance = 6;
  const Judgement &wanted = failure.judgement;
  auto isAlike = [&](const Judgement &each) {
    if (isCrashOrInvalid(wanted.verdict))
      return isCrashOrInvalid(each.verdict);
    return each.verdict == wanted.verdict && each.function == wanted.function;
  };
  auto fails = [&](const JudgeOptions &options) {
    return llvm::any_of(isolated.judge(failure.text, options).judgements,
                        isAlike);
  };

  // The witness mostly settles it. But its values are not all of an input.
  JudgeOptions options = judge.defaults;
  options.refinement = withWitness(options.refinement, failure);
  options.refinement.useSolver = false;
  if (fails(options))
    return true;
  if (wanted.verdict == Verdict::Miscompile) {
    options.refinement = judge.defaults.refinement;
    options.refinement.entry = wanted.function;
    if (!isQuick && fails(options))
      return true;
    options.refinement.effort = Effort::Thorough;
    options.refinement.useSolver &= !isQuick;
    return (!isQuick || !wanted.needs.empty()) && fails(options);
  }
  options.startsAfresh = true;
  for (unsigned tries = 0;
       !isQuick && wanted.verdict != Verdict::Hang && tries < triesByChance;
       ++tries)
    if (fails(options))
      return true;
  return false;
}
