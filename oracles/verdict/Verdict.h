// What the oracles say about one function, or about a whole case.

#ifndef ASSAY_ORACLES_VERDICT_VERDICT_H
#define ASSAY_ORACLES_VERDICT_VERDICT_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace assay {

enum class Verdict {
  Proved,
  Bounded,
  Tested,
  Unchanged,
  Miscompile,
  InvalidIR,
  Crash,
  Hang,
  BrokenInvariant,
  Declined,
  Undefined,
  Unsupported,
  Inconclusive,
  Error,
};
constexpr unsigned numVerdicts = static_cast<unsigned>(Verdict::Error) + 1;

/// The name that users see, such as "invalid-ir".
llvm::StringRef verdictName(Verdict verdict);
std::optional<Verdict> parseVerdict(llvm::StringRef name);

/// The passes changed the function, and it was found to be right.
inline bool isJudged(Verdict verdict) { return verdict <= Verdict::Tested; }

inline bool isFinding(Verdict verdict) {
  return verdict >= Verdict::Miscompile && verdict <= Verdict::BrokenInvariant;
}

/// An input on which the target does not refine the source.
struct Witness {
  /// One MLIR attribute an argument, as `--arg` takes it.
  std::vector<std::string> arguments;
  /// What the source and the target give, such as "result 0 = 22 : i8".
  std::string expected, actual;
  /// The first place where they part, such as "result 0 at [1, 2]: 7 vs 9".
  std::string difference;

  /// Where a buffer or a pointee lies, if not at the start of memory of its
  /// own.
  struct Place {
    unsigned argument;
    /// In memory that all such arguments share.
    bool isShared;
    uint64_t offset;
  };
  /// Empty unless these are all that the witness needs.
  std::vector<Place> places;
};

/// How a miscompiled target goes wrong.
enum class Symptom {
  None,
  Value,
  Shape,
  Poison,
  Undefined,
  Events,
  Endless,
  Identity,
  Ending,
  Symbol
};

/// The kinds of reason that code tells apart. Judgement::reason is for people.
enum class Cause : uint8_t {
  Other,
  /// Each input took the source beyond a limit.
  SourceTooLarge,
  /// It verifies, but breaks a rule of one of its ops.
  InvalidSource,
  /// Of a given pair, it is the target that cannot be read.
  UnreadableTarget,
  /// An op does not survive printing and parsing, or cloning.
  RoundTrip,
  Clone,
  /// Two runs of the passes give different outputs.
  Repeat,
};

/// What a witness needs beyond one call with plain values. Such a finding is as
/// real as any, but ranks lower.
enum class Need : uint8_t {
  Aliasing,
  Poison,
  ReadOnlyMemory,
  ExtremeValue,
  SeveralCalls,
  /// One that is null, barely aligned, or points at a small object.
  UnusualPointer,
  /// A public or weak global that does not have its first value.
  GlobalState,
  /// An external function that does not return, or uses what has escaped.
  ExternalEffects,
};
constexpr unsigned numNeeds = static_cast<unsigned>(Need::ExternalEffects) + 1;

/// The name that users see, such as "read-only-memory".
llvm::StringRef needName(Need need);
std::optional<Need> parseNeed(llvm::StringRef name);

/// What native execution adds to a verdict.
struct NativeOpinion {
  enum Status {
    // On a miscompilation.
    Confirmed,
    NotConfirmable,
    Contradicted,
    // On the interpreter, after an audit.
    Agrees,
    NotAudited,
    /// They disagree, and the interpreter finds a lowering pass at fault.
    LoweringFault,
    /// They disagree, and the fault is ours or that of LLVM's code generator.
    Disagrees,
  };
  Status status = NotConfirmable;
  std::string detail;
  /// The lowering pass after which the interpreter gives another outcome.
  std::string faultyPass;
};

/// The name that users see, such as "not-confirmable".
llvm::StringRef nativeStatusName(NativeOpinion::Status status);
std::optional<NativeOpinion::Status> parseNativeStatus(llvm::StringRef name);

/// The place in a pipeline, or in its schedule, that a judgement is about.
struct Step {
  /// The passes of the pipeline, from 0. Several are judged together where the
  /// programs between them have no meaning.
  unsigned first = 0, last = 0;
  /// The last of those, or the pass that `op` runs.
  std::string pass;
  /// The transform op, if that pass applies a schedule.
  std::string op;
  /// Where `op` stands. A tool's print has no lines, so there it is known by
  /// how many ops of its name come before it.
  std::string file;
  unsigned line = 0, occurrence = 0;
};

struct Judgement {
  Verdict verdict = Verdict::Error;
  /// Empty where the judgement is about a whole module.
  std::string function;
  /// The line of the source function, or zero if it has none.
  unsigned line = 0;
  /// The pass at fault, where one is known.
  std::string pass;
  std::string reason;
  /// The loop and size bounds of a `bounded` verdict.
  std::string bounds;
  /// Every approximation made, and every result left uncompared.
  std::vector<std::string> assumptions;
  /// The number of defined inputs on which both programs agreed.
  unsigned inputs = 0;
  Symptom symptom = Symptom::None;
  std::optional<Witness> witness;
  /// Of the witness, in order. Empty for a plain one.
  std::vector<Need> needs;
  std::optional<NativeOpinion> native;
  /// The step that is wrong or could not be judged, of a schedule or of several
  /// passes.
  std::optional<Step> step;
  Cause cause = Cause::Other;
  /// The op at fault, if the cause is RoundTrip or Clone.
  std::string op;
};

/// Whether an op is at fault, whatever pass has made it.
inline bool blamesOp(const Judgement &judgement) {
  return !judgement.op.empty() && judgement.pass.empty();
}

/// Such as "round trip of cf.switch", if that names the cause better than the
/// program does; or else "".
std::string structuralCause(const Judgement &judgement);

} // namespace assay

#endif // ASSAY_ORACLES_VERDICT_VERDICT_H
