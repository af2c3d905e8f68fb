#include "reducer/causes/Spectrum.h"

#include <gtest/gtest.h>
#include <numeric>
#include <random>

using namespace assay;

TEST(Spectrum, NamesTheBlockThatDecidesAmongRandomOnes) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    std::vector<CodeAddress> blocks(40);
    std::iota(blocks.begin(), blocks.end(), 1);
    CodeAddress fault = blocks[random() % blocks.size()];
    Spectrum spectrum(blocks, [](CodeAddress) { return true; });
    for (unsigned run = 0; run < 60; ++run) {
      std::vector<CodeAddress> reached;
      llvm::copy_if(blocks, std::back_inserter(reached),
                    [&](CodeAddress) { return random() % 3 != 0; });
      spectrum.add(reached, llvm::is_contained(reached, fault));
    }
    EXPECT_EQ(spectrum.suspects(true).top, std::vector{fault}) << seed;
  }
}

TEST(Spectrum, TheFirstOfEqualSuspectsComesFirstAndHelpersStayApart) {
  Spectrum spectrum({1, 9, 4, 7}, [](CodeAddress block) { return block != 7; });
  spectrum.add({1}, /*fails=*/false);
  EXPECT_EQ(spectrum.suspects(true).top, (std::vector<CodeAddress>{9, 4}));
  EXPECT_EQ(spectrum.suspects(false).top, std::vector<CodeAddress>{7});
}
