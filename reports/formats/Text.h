// The forms of judgements and findings that a terminal shows.

#ifndef ASSAY_REPORTS_FORMATS_TEXT_H
#define ASSAY_REPORTS_FORMATS_TEXT_H

#include "reports/records/Finding.h"
#include "reports/records/RunRecord.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace assay {

/// "FILE:LINE: @FUNCTION: VERDICT", then indented lines for the witness, the
/// assumptions and the stack. `file` may be empty.
void printJudgement(llvm::raw_ostream &os, llvm::StringRef file,
                    const Judgement &judgement,
                    llvm::ArrayRef<std::string> stack = {});

/// One more such entry: `label`, and the lines of `text` aligned beside it.
/// Prints nothing if `text` is empty.
void printField(llvm::raw_ostream &os, llvm::StringRef label,
                llvm::StringRef text);

/// Such as "1 case" and "2 cases".
std::string counted(uint64_t count, llvm::StringRef noun);

/// Such as "3 proved, 1 miscompile"; "nothing" if all are zero.
std::string describeCounts(const VerdictCounts &counts);

/// `text` as valid UTF-8, with each control character but the line feed and the
/// tab written as `\xNN`.
std::string printable(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_REPORTS_FORMATS_TEXT_H
