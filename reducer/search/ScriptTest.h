// The predicate "a script finds it interesting", as mlir-reduce has it.

#ifndef ASSAY_REDUCER_SEARCH_SCRIPTTEST_H
#define ASSAY_REDUCER_SEARCH_SCRIPTTEST_H

#include "reducer/search/Search.h"

namespace assay {

/// The script gets the path of a file as its last argument, and exits with a
/// status other than zero if the file is interesting.
class ScriptTest : public Predicate {
public:
  /// `command` is the script and its first arguments.
  static llvm::Expected<std::unique_ptr<ScriptTest>>
  create(std::vector<std::string> command, const Limits &limits);
  ~ScriptTest() override;

  /// Fails, and says why, unless the script finds `candidate` interesting.
  llvm::Error require(const Candidate &candidate);

  std::optional<size_t>
  firstThatHolds(llvm::MutableArrayRef<Candidate> candidates) override;

private:
  std::vector<std::string> command;
  std::string folder;
  Limits limits;
};

} // namespace assay

#endif // ASSAY_REDUCER_SEARCH_SCRIPTTEST_H
