// What a user may have meant by a name that does not exist.

#ifndef ASSAY_PASSES_PIPELINE_SUGGESTION_H
#define ASSAY_PASSES_PIPELINE_SUGGESTION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay {

/// The end of a message about `name`: "; did you mean 'X'?" for the one of
/// `known` that it misspells or abbreviates, or else `otherwise`. Case and
/// leading dashes do not count.
std::string didYouMean(llvm::StringRef name,
                       llvm::ArrayRef<llvm::StringRef> known,
                       const std::string &otherwise = "");

} // namespace assay

#endif // ASSAY_PASSES_PIPELINE_SUGGESTION_H
