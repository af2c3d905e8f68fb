// How a function is judged, and what its passes were allowed.

#ifndef ASSAY_ORACLES_REFINEMENT_PAIR_REFINEMENTOPTIONS_H
#define ASSAY_ORACLES_REFINEMENT_PAIR_REFINEMENTOPTIONS_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

/// How much work one function may cost.
enum class Effort {
  /// For small generated programs, of which there are always more.
  Campaign,
  /// For a user's file.
  Thorough,
};

/// What native execution is used for. Each includes those before it.
enum class NativeUse {
  Off,
  /// For a user's program that is too large to interpret.
  TakeOver,
  /// For each miscompilation.
  Confirm,
  /// To audit the interpreter, in a small share of the time.
  Sample,
  /// To audit it on every function that is judged.
  All,
};

/// Which callers and external functions a function is judged with.
enum class Callers {
  /// Only the plainest, as suits the reduction of a plain witness.
  Plain,
  /// As many others as the effort allows.
  ByEffort,
  /// Each scenario at least once.
  All,
};

struct RefinementOptions {
  Effort effort = Effort::Thorough;
  /// With the effort of a campaign: give up on a long run much sooner.
  bool isBrief = false;
  bool useSolver = true;
  bool allowReassociation = false;
  /// Patterns for the ops that the passes may replace by approximations.
  std::string approximatedOps;
  /// The passes were promised that no dynamic size exceeds its vector's.
  bool assumesSizesFitVectors = false;
  /// No memref or pointer argument shares memory with another, or with a
  /// global.
  bool distinctArguments = false;
  /// No pass has that liberty of its own.
  bool aliasArguments = false;
  /// A function may return a copy of a buffer that it does not own.
  bool copiesReturnedBuffers = false;
  /// No scalar integer argument is poison.
  bool hasNoPoisonIntegers = false;
  /// The passes may make public symbols private.
  bool hidesSymbols = false;
  /// Judge a function even if the target has it unchanged.
  bool judgesUnchanged = false;
  uint64_t seed = 0;
  /// Judge this function alone.
  std::string entry;
  /// An input to try first: an MLIR attribute or "@FILE.npy" an argument.
  std::vector<std::string> arguments;
  NativeUse native = NativeUse::Off;
  Callers callers = Callers::ByEffort;
  /// The open file that gets the core IR of each program.
  std::optional<int> dumpTo;
};

} // namespace assay

#endif // ASSAY_ORACLES_REFINEMENT_PAIR_REFINEMENTOPTIONS_H
