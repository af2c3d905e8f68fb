#include "fuzz-targets/coverage/Novelty.h"
#include "fuzz-targets/engines/Decoder.h"
#include "passes/input/CaseText.h"

#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"

#include <gtest/gtest.h>
#include <set>

using namespace assay;

namespace {

/// Twenty parts, each of a drawn length.
std::vector<std::vector<uint64_t>> drawParts(llvm::ArrayRef<uint8_t> bytes) {
  Choices choices(bytes);
  std::vector<std::vector<uint64_t>> parts(20);
  for (std::vector<uint64_t> &numbers : parts) {
    Choices::Part part(choices);
    numbers.resize(choices.between(1, 8));
    for (uint64_t &number : numbers)
      number = choices.below(1000);
  }
  return parts;
}

TEST(EngineInput, OneEditChangesFewParts) {
  std::vector<uint8_t> bytes(choiceSeedBytes + choiceEditBytes);
  bytes[0] = 7;
  auto before = drawParts(bytes);
  EXPECT_EQ(before, drawParts(llvm::ArrayRef(bytes).take_front(1)));
  std::set<size_t> everChanged;
  for (size_t place = choiceSeedBytes; place < bytes.size(); ++place) {
    bytes[place] = 1;
    auto after = drawParts(bytes);
    bytes[place] = 0;
    unsigned changed = 0;
    for (size_t part = 0; part < before.size(); ++part)
      if (before[part] != after[part]) {
        ++changed;
        everChanged.insert(part);
      }
    EXPECT_LE(changed, 5U);
  }
  EXPECT_EQ(everChanged.size(), before.size());
}

TEST(EngineInput, EditsFavourRareOptionsButNoImpossibleOne) {
  std::vector<uint8_t> bytes(choiceSeedBytes + choiceEditBytes, 9);
  Choices choices(bytes);
  std::array<unsigned, 3> counts = {};
  for (unsigned round = 0; round < 200; ++round) {
    ++counts[choices.weighted({1000, 0, 1})];
    EXPECT_FALSE(choices.chance(0));
    EXPECT_TRUE(choices.chance(100));
  }
  EXPECT_EQ(counts[1], 0U);
  EXPECT_GT(counts[2], 50U);
}

TEST(EngineInput, MutantsGiveValidProgramsAndKeepThemWhenStamped) {
  mlir::DialectRegistry dialects;
  mlir::registerAllDialects(dialects);
  mlir::registerAllExtensions(dialects);
  mlir::MLIRContext context(dialects, mlir::MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  GeneratorRegistry registry = GeneratorRegistry::bundled();
  CaseStream some(llvm::cantFail(registry.select({"sroa", "tiling"})), 0);
  CaseStream every(llvm::cantFail(registry.select({})), 0);
  Decoder narrow(some), wide(every);

  EngineInput input;
  uint64_t random = 1;
  for (unsigned round = 0; round < 150; ++round) {
    input.mutate(random);
    Case testCase = narrow.generate(input, context);
    std::string text = toText(testCase).program.text;
    ASSERT_TRUE(mlir::succeeded(mlir::verify(*testCase.program))) << text;
    EngineInput stored(narrow.stamped(input).bytes());
    ASSERT_EQ(text, toText(wide.generate(stored, context)).program.text);
  }
}

TEST(Novelty, FeaturesOfOneCounterStayApart) {
  auto novelty = std::make_unique<Novelty>();
  std::set<uint8_t> values;
  for (uint64_t turn = 0; turn < 8; ++turn) {
    std::vector<uint8_t> map(Novelty::numCounters);
    novelty->clear();
    novelty->add(4 + turn * (Novelty::numCounters - 1));
    novelty->copyTo(map.data(), map.size());
    values.insert(map[5]);
  }
  EXPECT_EQ(values.size(), 8U);
}

} // namespace
