#include "reducer/search/Search.h"

#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

using namespace assay;

namespace {
struct AlwaysHolds : Predicate {
  std::optional<size_t>
  firstThatHolds(llvm::MutableArrayRef<Candidate>) override {
    return 0;
  }
  unsigned batchSize() const override { return 12; }
};
} // namespace

/// Ends with status 0 if the search ends by itself, with the case as it was.
[[noreturn]] static void searchWithDyingWorkers() {
  std::unique_ptr<Toolchain> toolchain = llvm::cantFail(Toolchain::load({}));
  Judge judge(*toolchain, {});
  Sandbox sandbox(judge);
  pthread_atfork(nullptr, nullptr, [] { _exit(1); });
  AlwaysHolds predicate;
  Candidate start{{{"func.func @f(%x: i8) { return }"}}};
  unsigned edits = 0;
  SearchResult result =
      searchSmallest(sandbox, start, predicate,
                     {.only = {"drop-arguments", "bypass-ops"},
                      .shouldStop = [&] { return ++edits > 100; }});
  _exit(!result.isComplete || edits == 0 ||
        result.best.text.program.text != start.text.program.text);
}

TEST(DyingWorkersDeathTest, ASearchEndsThoughEveryEditDies) {
  EXPECT_EXIT(searchWithDyingWorkers(), testing::ExitedWithCode(0), "");
}
