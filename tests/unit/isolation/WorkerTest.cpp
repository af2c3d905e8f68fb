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

TEST(Worker, KeepsItsStateUntilItDiesOrWearsOut) {
  int calls = 0;
  Worker worker;
  auto count = [&] { return ++calls; };
  EXPECT_EQ(*worker.call(count), 1);
  EXPECT_EQ(*worker.call(count), 2);
  EXPECT_TRUE(worker.call(trapInJob).death);
  EXPECT_EQ(*worker.call(count), 1);
  worker.wear(0.5);
  EXPECT_EQ(*worker.call(count), 2);
  worker.wear(0.5);
  EXPECT_EQ(*worker.call(count), 1);
  EXPECT_EQ(calls, 0);
}

TEST(Worker, CarriesMessagesOfAnySize) {
  Worker worker;
  auto echo = [](std::string message) { return message; };
  std::mt19937 random(1);
  for (size_t size : {0, 1, 4096, 3'000'001}) {
    std::string message(size, '\0');
    llvm::for_each(message, [&](char &byte) { byte = random(); });
    EXPECT_TRUE(*worker.call(echo, message) == message) << size;
  }
}

TEST(Worker, CarriesErrors) {
  auto refuse = []() -> llvm::Expected<int> {
    return llvm::createStringError("refused");
  };
  EXPECT_EQ(llvm::toString(Worker().call(refuse).take().takeError()),
            "refused");
}

TEST(Worker, BlamesNoCallForTheDamageOfAnEarlierOne) {
  bool isDamaged = false;
  Worker worker;
  worker.call([&] { return isDamaged = true; });
  auto reply = worker.call([&] { return isDamaged ? trapInJob() : "whole"; });
  EXPECT_EQ(reply.value_or(""), "whole");
  EXPECT_TRUE(reply.unrepeated);

  worker.call([&] { return isDamaged = true; });
  EXPECT_FALSE(*worker.call([&] {
    suspectDamage();
    return isDamaged;
  }));
}

TEST(Worker, RepeatsADeathInAPassOnlyUntilItIsKnown) {
  SharedMemory<int> attempts;
  auto crash = [&] {
    enterPhase(Phase::Pass);
    ++*attempts;
    return trapInJob();
  };
  Worker worker;
  for (int call = 0; call < 3; ++call)
    EXPECT_TRUE(worker.call(crash).death);
  EXPECT_EQ(*attempts, 4);
}

TEST(Worker, GoesOnWithAJobThatGetsSomewhere) {
  SharedMemory<int> done;
  // Each process is damaged by its third piece.
  auto work = [&] {
    for (int pieces = 0; *done < 10; ++*done, noteWorkDone())
      if (++pieces > 3)
        trapInJob();
    return *done;
  };
  EXPECT_EQ(Worker().call(work).value_or(0), 10);
}

TEST(Worker, ReportsPhasePassLogAndStack) {
  auto reply = Worker().call([] {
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
    return Worker({.passSeconds = 0.05}).call([&] {
      enterPhase(phase);
      std::this_thread::sleep_for(
          std::chrono::milliseconds(phase == Phase::Pass ? 60000 : 300));
      return true;
    });
  };
  EXPECT_FALSE(napIn(Phase::Judge).death);
  auto reply = napIn(Phase::Pass);
  ASSERT_TRUE(reply.death);
  EXPECT_EQ(reply.death->cause, Death::Cause::Timeout);
}

TEST(Worker, IsReplacedIfKilledWhileIdle) {
  Worker worker;
  pid_t first = *worker.call(getpid);
  kill(first, SIGKILL);
  ASSERT_TRUE(endsSoon(first));
  EXPECT_FALSE(worker.call(getpid).death);
}

TEST(Worker, TakesItsOwnWorkersWithIt) {
  SharedMemory<std::atomic<pid_t>> grandchild;
  auto linger = [&] {
    *grandchild = getpid();
    while (true)
      pause();
    return 0;
  };
  Worker outer;
  outer.start([&] { return *Worker().call(linger); });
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
  struct Entry {
    std::optional<std::string> text;
    std::vector<llvm::APInt> numbers;
    bool operator==(const Entry &) const = default;
  };
  std::mt19937 random(2);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<Entry> entries(random() % 5), entriesBack(1);
    for (Entry &entry : entries) {
      if (random() % 2)
        entry.text = std::string(random() % 40, static_cast<char>(random()));
      entry.numbers.push_back(-llvm::APInt(32 + random() % 200, random()));
    }
    uint64_t number = random(), numberBack = 0;
    fromWire(toWire(entries, number), entriesBack, numberBack);
    EXPECT_TRUE(entries == entriesBack);
    EXPECT_EQ(number, numberBack);
  }
}
