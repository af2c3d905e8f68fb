#include "reports/store/Store.h"
#include "oracles/ir/Random.h"
#include "reports/records/Results.h"
#include "reports/store/Files.h"

#include "llvm/Support/FileSystem.h"
#include "gtest/gtest.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;
using llvm::cantFail;

namespace {

Finding findingNumbered(unsigned number, const std::string &run = "a",
                        uint64_t hits = 1) {
  Finding finding;
  finding.signature = "cause " + std::to_string(number);
  finding.judgement = {.verdict = Verdict::Miscompile,
                       .function = "f",
                       .pass = "sroa",
                       .symptom = Symptom::Poison,
                       .witness = Witness{{"1 : i8"}, "2", "3", "2 vs 3"}};
  finding.pipeline = "builtin.module(sroa)";
  finding.input = "// the input\n";
  finding.original = std::string(5000, 'x');
  finding.hits[run] = hits;
  return finding;
}

class StoreTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("store", root));
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(root));
  }
  FindingStore open(const char *name = "out") {
    return cantFail(FindingStore::open(joinPath(root, name)));
  }
  Results read(std::initializer_list<const char *> names = {"out"}) {
    Results results;
    for (const char *name : names)
      cantFail(readResults(joinPath(root, name), results));
    return results;
  }
  /// Starts a process that does `work`, and exits with what it returns.
  static pid_t spawn(llvm::function_ref<int()> work) {
    pid_t child = fork();
    if (child == 0)
      _exit(work());
    return child;
  }
  static int statusOf(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return status;
  }

  llvm::SmallString<128> root;
};

TEST_F(StoreTest, ReadsBackWhatWasStored) {
  Finding finding = findingNumbered(1);
  EXPECT_TRUE(cantFail(open().add(finding)));
  Finding stored = read().findings.at(finding.id());
  EXPECT_EQ(stored.input, finding.input);
  EXPECT_EQ(stored.original, finding.original);
  EXPECT_EQ(stored.judgement.symptom, Symptom::Poison);
  EXPECT_EQ(stored.judgement.witness->arguments[0], "1 : i8");
}

TEST_F(StoreTest, CountsEachRunOnce) {
  FindingStore store = open();
  std::string id = findingNumbered(1).id();
  cantFail(store.add(findingNumbered(1, "a", 2)));
  EXPECT_FALSE(cantFail(store.add(findingNumbered(1, "b", 3))));
  cantFail(store.count(id, "a", 10));
  cantFail(store.count(id, "a", 7));
  EXPECT_EQ(read({"out", "out"}).findings.at(id).count(), 13u);
}

TEST_F(StoreTest, KeepsTheSmallerExampleInEitherOrder) {
  Finding small = findingNumbered(1, "a"), large = findingNumbered(1, "b");
  small.ops = 3;
  large.ops = 9;
  cantFail(open("small").add(small));
  cantFail(open("large").add(large));
  for (Results results : {read({"small", "large"}), read({"large", "small"})}) {
    EXPECT_EQ(results.findings.at(small.id()).ops, 3u);
    EXPECT_EQ(results.findings.at(small.id()).count(), 2u);
  }
}

TEST_F(StoreTest, LeavesANewerRecordThatAppearsWhileItIsOpen) {
  FindingStore store = open();
  Finding finding = findingNumbered(1);
  cantFail(store.add(finding));
  std::string newer = "{\"format_version\": 2}";
  std::string paths[] = {joinPath(store.folderOf(finding.id()), "finding.json"),
                         joinPath(root, "out/runs/a.json")};
  for (const std::string &path : paths)
    cantFail(replaceFile(path, newer));
  EXPECT_TRUE(llvm::errorToBool(store.add(finding).takeError()));
  EXPECT_TRUE(llvm::errorToBool(store.save({.id = "a"})));
  for (const std::string &path : paths)
    EXPECT_EQ(cantFail(readWholeFile(path)), newer);
}

TEST_F(StoreTest, NamesAndSkipsDamage) {
  const std::pair<const char *, std::string> damages[] = {
      {"finding.json", ""},
      {"finding.json", "{\"format_version\": 1, \"verd"},
      {"finding.json", "{\"format_version\": 0}"},
      {"finding.json", "{\"format_version\": 1, \"verdict\": 4}"},
      {"finding.json", std::string(1000000, '[')},
      {"original.mlir", "xx"}};
  FindingStore store = open();
  cantFail(store.add(findingNumbered(0)));
  Finding victim = findingNumbered(1);
  for (const auto &[file, text] : damages) {
    EXPECT_TRUE(cantFail(store.add(victim)));
    std::string path = joinPath(store.folderOf(victim.id()), file);
    cantFail(replaceFile(path, text));
    Results results = read();
    EXPECT_EQ(results.findings.size(), 1u);
    ASSERT_EQ(results.damaged.size(), 1u);
    EXPECT_NE(results.damaged[0].find(path), std::string::npos);
  }
  EXPECT_EQ(cantFail(listFolder(root + "/out/damaged")).size(), 5u);
}

TEST_F(StoreTest, TwoWritersLoseNothing) {
  constexpr unsigned findings = 8;
  auto write = [&](const char *run) {
    return spawn([&] {
      for (unsigned number = 0; number < findings; ++number)
        cantFail(open().add(findingNumbered(number, run)));
      return 0;
    });
  };
  for (pid_t child : {write("a"), write("b")})
    EXPECT_EQ(statusOf(child), 0);
  Results results = read();
  EXPECT_EQ(results.findings.size(), findings);
  for (const Finding *finding : results.ranked())
    EXPECT_EQ(finding->count(), 2u);
}

TEST_F(StoreTest, AKilledWriterDamagesNothing) {
  FindingStore store = open();
  uint64_t state = 1;
  size_t stored = 0;
  for (unsigned round = 0; round < 20; ++round) {
    pid_t child = spawn([&] {
      for (unsigned number = 0;; ++number)
        cantFail(store.add(findingNumbered(number, std::to_string(round))));
      return 0;
    });
    usleep(core::nextRandom(state) % 20000);
    kill(child, SIGKILL);
    statusOf(child);
    Results results = read();
    EXPECT_TRUE(results.damaged.empty());
    EXPECT_GE(results.findings.size(), stored);
    stored = results.findings.size();
  }
}

TEST_F(StoreTest, AFailedWriteLeavesNoTrace) {
  FindingStore store = open();
  cantFail(store.add(findingNumbered(0)));
  pid_t child = spawn([&] {
    rlimit limit = {1000, 1000};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
    return llvm::errorToBool(store.add(findingNumbered(1)).takeError()) ? 0 : 1;
  });
  EXPECT_EQ(statusOf(child), 0);
  EXPECT_EQ(read().findings.size(), 1u);
  EXPECT_TRUE(read().damaged.empty());
}

TEST_F(StoreTest, KeepsABoundedEvenSeries) {
  RunRecord run{.id = newRunId()};
  for (unsigned second = 1; second <= 5000; ++second) {
    run.tally.cases = second;
    run.sample(second);
    ASSERT_LE(run.samples.size(), RunRecord::maxSamples);
  }
  cantFail(open().save(run));
  std::vector<Sample> samples = read().runs.at(run.id).samples;
  EXPECT_EQ(samples.back().tally.cases, 5000u);
  for (size_t index = 1; index < samples.size(); ++index)
    EXPECT_LE(samples[index].seconds - samples[index - 1].seconds, 64);
}

Finding withNeeds(Finding finding) {
  finding.judgement.needs = {Need::Aliasing, Need::Poison};
  finding.input = "// with needs\n";
  return finding;
}

TEST_F(StoreTest, APlainWitnessWinsInEitherOrder) {
  Finding plain = findingNumbered(1, "a", 2);
  plain.ops = 9;
  Finding needy = withNeeds(findingNumbered(1, "b", 3));
  for (const char *name : {"out", "plain"})
    cantFail(open(name).add(plain));
  for (const char *name : {"out", "other", "needy"})
    cantFail(open(name).add(needy));
  EXPECT_FALSE(cantFail(open("other").add(plain)));
  for (const Results &results :
       {read({"out"}), read({"other"}), read({"needy", "plain"}),
        read({"plain", "needy"})}) {
    const Finding &kept = results.findings.at(plain.id());
    EXPECT_EQ(kept.input, plain.input);
    EXPECT_TRUE(kept.judgement.needs.empty());
    EXPECT_EQ(kept.count(), 5U);
  }
  auto replaced = cantFail(listFolder(joinPath(root, "other/replaced")));
  ASSERT_EQ(replaced.size(), 1U);
  EXPECT_EQ(cantFail(readFinding(replaced.front())).input, needy.input);
}

TEST_F(StoreTest, NeedsAreKeptAndRankLower) {
  FindingStore store = open();
  cantFail(store.add(withNeeds(findingNumbered(1, "a", 100))));
  cantFail(store.add(findingNumbered(2)));
  Results results = read();
  std::vector<const Finding *> ranked = results.ranked();
  EXPECT_EQ(ranked[0]->signature, "cause 2");
  EXPECT_EQ(ranked[1]->judgement.needs,
            (std::vector{Need::Aliasing, Need::Poison}));
  EXPECT_EQ(ranked[1]->title(),
            "miscompile in sroa: poison for a value [needs aliasing, poison]");
}

} // namespace
