// An older build of the compiler under test, whose failures do not count.

#ifndef ASSAY_REDUCER_REPLAY_BASELINE_H
#define ASSAY_REDUCER_REPLAY_BASELINE_H

#include "oracles/judge/IsolatedJudge.h"
#include "reducer/search/Failure.h"

namespace assay {

class Baseline {
public:
  /// `tool` gets none of the plugins of `tested`, as the change may be in
  /// those.
  static llvm::Expected<std::unique_ptr<Baseline>>
  load(const std::string &tool, const Toolchain &tested, JudgeOptions options);

  /// Whether it fails on the case of `failure` too, in the same function and
  /// with the same verdict. A pass that reads stray memory fails by chance, so
  /// for those verdicts it gets further tries unless `isQuick`.
  bool has(const Failure &failure, bool isQuick = false);

  std::optional<std::string> describeFiles() const {
    return toolchain->describeFiles();
  }

private:
  Baseline(std::unique_ptr<Toolchain> toolchain, JudgeOptions options);

  std::unique_ptr<Toolchain> toolchain;
  Judge judge;
  IsolatedJudge isolated;
};

} // namespace assay

#endif // ASSAY_REDUCER_REPLAY_BASELINE_H
