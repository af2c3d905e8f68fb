#include "tests/unit/readers/Readers.h"

#include <gtest/gtest.h>

using namespace assay::readers;

using EveryReader = testing::TestWithParam<size_t>;

TEST_P(EveryReader, KeepsItsLawsOnDamagedSamples) {
  const Reader &reader = allReaders()[GetParam()];
  for (const std::string &sample : reader.samples) {
    Reading reading = reader.read(sample);
    EXPECT_TRUE(reading.isAccepted) << sample;
    EXPECT_EQ(reading.breach, "") << sample;
  }

  constexpr unsigned trials = 2000;
  std::mt19937 random(GetParam());
  unsigned numAccepted = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    std::string bytes = reader.samples[trial % reader.samples.size()];
    for (unsigned count = 1 + random() % 3; count > 0; --count)
      bytes = damage(bytes, reader, random);
    Reading reading = reader.read(bytes);
    ASSERT_EQ(reading.breach, "") << testing::PrintToString(bytes);
    numAccepted += reading.isAccepted;
  }
  // Both ways through the reader are tried.
  EXPECT_GT(numAccepted, trials / 50);
  EXPECT_LT(numAccepted, trials - trials / 50);
}

INSTANTIATE_TEST_SUITE_P(Readers, EveryReader,
                         testing::Range<size_t>(0, allReaders().size()),
                         [](const auto &info) {
                           return std::string(allReaders()[info.param].name);
                         });
