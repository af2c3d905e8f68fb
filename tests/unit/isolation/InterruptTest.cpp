#include "isolation/Interrupt.h"

#include <csignal>
#include <gtest/gtest.h>
#include <unistd.h>

using namespace assay;

TEST(InterruptDeathTest, OneRequestMayComeTwice) {
  auto twice = [] {
    catchInterrupts();
    std::raise(SIGTERM);
    std::raise(SIGTERM);
    _exit(interrupted() ? 0 : 1);
  };
  EXPECT_EXIT(twice(), testing::ExitedWithCode(0), "");
}

TEST(InterruptDeathTest, ALaterRequestEndsTheProcess) {
  auto insist = [] {
    catchInterrupts();
    std::raise(SIGINT);
    usleep(1100000);
    std::raise(SIGINT);
    _exit(0);
  };
  EXPECT_EXIT(insist(), testing::KilledBySignal(SIGINT), "");
}
