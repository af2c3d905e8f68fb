// The structure oracles: faults of the IR as a data structure, which neither
// the verifier nor one run of the passes shows.

#ifndef ASSAY_ORACLES_JUDGE_STRUCTURE_H
#define ASSAY_ORACLES_JUDGE_STRUCTURE_H

#include "oracles/judge/Judge.h"

namespace assay {

/// The line by which the text of a case asks for these oracles.
constexpr llvm::StringLiteral structureMark = "// ASSAY: structure\n";

inline bool asksForStructure(const Source &program) {
  return llvm::StringRef(program.text).contains(structureMark.drop_back());
}

/// Adds the first finding of these oracles to `outcome`, which `judge` has
/// given for `testCase`, unless that has one already. The passes run a few more
/// times, so call this in a worker.
void checkStructure(Judge &judge, const Case &testCase, Outcome &outcome,
                    const JudgeOptions &options);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_STRUCTURE_H
