// Carries a value or an error out of a worker. A death becomes an error, too.

#ifndef ASSAY_ISOLATION_ANSWER_H
#define ASSAY_ISOLATION_ANSWER_H

#include "isolation/Wire.h"
#include "isolation/Worker.h"

#include "llvm/Support/Error.h"

namespace assay {

/// What a job returns for `result`.
template <typename T>
std::string answerOf(llvm::Expected<T> result) {
  std::optional<T> value;
  std::string error = llvm::toString(std::move(result).moveInto(value));
  return toWire(value, error);
}

/// The result that a job gave to answerOf().
template <typename T>
llvm::Expected<T> resultOf(const Reply &reply) {
  if (reply.death)
    return llvm::createStringError("while " +
                                   phaseActivity(reply.death->phase) + ": " +
                                   reply.death->description);
  std::optional<T> value;
  std::string error;
  fromWire(reply.answer, value, error);
  if (!value)
    return llvm::createStringError(error);
  return std::move(*value);
}

} // namespace assay

#endif // ASSAY_ISOLATION_ANSWER_H
