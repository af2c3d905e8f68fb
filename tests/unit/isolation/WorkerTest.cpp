#include "isolation/Worker.h"
#include "isolation/SharedMemory.h"
#include "isolation/Subprocess.h"
#include "isolation/Symbolizer.h"
#include "isolation/Wire.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <csignal>
#include <gtest/gtest.h>
#include <random>
#include <thread>
#include <unistd.h>

using namespace assay;

[[gnu::noinline]] static std::string trapInJob() { __builtin_trap(); }

/// Waits a few seconds at most. A process that nobody has collected has ended.
static bool endsSoon(pid_t process) {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    auto status = llvm::MemoryBuffer::getFileAsStream(
        "/proc/" + std::to_string(process) + "/stat");
    if (!status || (*status)->getBuffer().contains(") Z "))
      return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST(Worker, KeepsItsStateUntilItDies) {
  int calls = 0;
  Worker worker(
      [&](llvm::StringRef request) {
        return request == "die" ? trapInJob() : std::to_string(++calls);
      },
      {});
  EXPECT_EQ(worker.call("").answer, "1");
  EXPECT_EQ(worker.call("").answer, "2");
  EXPECT_TRUE(worker.call("die").death);
  EXPECT_EQ(worker.call("").answer, "1");
  EXPECT_EQ(calls, 0);
}

TEST(Worker, CarriesMessagesOfAnySize) {
  Worker echo([](llvm::StringRef request) { return request.str(); }, {});
  std::mt19937 random(1);
  for (size_t size : {0, 1, 4096, 3'000'001}) {
    std::string message(size, '\0');
    llvm::for_each(message, [&](char &byte) { byte = random(); });
    EXPECT_TRUE(echo.call(message).answer == message) << size;
  }
}

TEST(Worker, ReportsPhasePassLogAndStack) {
  Reply reply = runIsolated([] {
    enterPhase(Phase::Pass);
    notePass("culprit");
    llvm::errs() << "noise\nLLVM ERROR: the end\n";
    return trapInJob();
  });
  ASSERT_TRUE(reply.death);
  EXPECT_EQ(reply.death->cause, Death::Cause::Signal);
  EXPECT_EQ(reply.death->phase, Phase::Pass);
  EXPECT_EQ(reply.death->pass, "culprit");
  EXPECT_EQ(lastWords(reply.death->log), "LLVM ERROR: the end");
  std::vector<std::string> stack = Symbolizer().names(reply.death->frames);
  ASSERT_FALSE(stack.empty());
  EXPECT_TRUE(stack.front().starts_with("trapInJob")) << stack.front();
}

TEST(Worker, TimesOnlyThePhaseThatIsLimited) {
  auto napIn = [](Phase phase) {
    return runIsolated(
        [&] {
          enterPhase(phase);
          std::this_thread::sleep_for(
              std::chrono::milliseconds(phase == Phase::Pass ? 60000 : 300));
          return "awake";
        },
        {.passSeconds = 0.05});
  };
  EXPECT_EQ(napIn(Phase::Judge).answer, "awake");
  Reply reply = napIn(Phase::Pass);
  ASSERT_TRUE(reply.death);
  EXPECT_EQ(reply.death->cause, Death::Cause::Timeout);
}

TEST(Worker, IsReplacedIfKilledWhileIdle) {
  Worker worker([](llvm::StringRef) { return std::to_string(getpid()); }, {});
  pid_t first = std::stoi(worker.call("").answer);
  kill(first, SIGKILL);
  ASSERT_TRUE(endsSoon(first));
  EXPECT_FALSE(worker.call("").death);
}

TEST(Worker, TakesItsOwnWorkersWithIt) {
  SharedMemory<std::atomic<pid_t>> grandchild;
  auto linger = [&] {
    *grandchild = getpid();
    while (true)
      pause();
    return "";
  };
  Worker outer([&](llvm::StringRef) { return runIsolated(linger).answer; }, {});
  outer.send("");
  while (*grandchild == 0)
    Worker::wait(&outer);
  outer.stop();
  EXPECT_TRUE(endsSoon(*grandchild));
}

TEST(Subprocess, GivesStreamsAndStatus) {
  ProgramRun run =
      runProgram({"/bin/sh", "-c", "cat; echo oops >&2; exit 4"}, "text", {});
  EXPECT_EQ(run.output, "text");
  EXPECT_EQ(run.errors, "oops\n");
  EXPECT_EQ(run.status, 4);
  EXPECT_EQ(runProgram({"/no/such/program"}, "", {}).status, 127);
}

TEST(Subprocess, EndsTheChildrenOfAProgramThatHangs) {
  ProgramRun run = runProgram({"/bin/sh", "-c", "sleep 600 & echo $!; wait"},
                              "", {.passSeconds = 0.3});
  ASSERT_TRUE(run.death);
  EXPECT_EQ(run.death->cause, Death::Cause::Timeout);
  EXPECT_TRUE(endsSoon(std::stoi(run.output)));
}

TEST(Wire, ValuesSurviveTheTrip) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<std::optional<std::string>> texts(random() % 5), textsBack(1);
    for (auto &text : texts)
      if (random() % 2)
        text = std::string(random() % 40, static_cast<char>(random()));
    uint64_t number = random(), numberBack = 0;
    fromWire(toWire(texts, number), textsBack, numberBack);
    EXPECT_EQ(texts, textsBack);
    EXPECT_EQ(number, numberBack);
  }
}
