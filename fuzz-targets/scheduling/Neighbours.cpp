#include "fuzz-targets/scheduling/Neighbours.h"

#include "passes/pipeline/Pipeline.h"

using namespace assay;

static void addWordsOf(const Case &testCase, llvm::StringSet<> &words) {
  words.insert_range(passNames(testCase.pipeline));
  testCase.program.get()->walk(
      [&](mlir::Operation *op) { words.insert(op->getName().getStringRef()); });
}

Case Neighbours::operator()(const Case &reduced, unsigned, uint64_t number) {
  constexpr unsigned samples = 4;
  static const GeneratorRegistry registry = GeneratorRegistry::bundled();
  static const CaseStream stream(llvm::cantFail(registry.select({})),
                                 /*seed=*/0);
  mlir::MLIRContext &context = *reduced.program.get()->getContext();
  auto generate = [&](unsigned generator, uint64_t seed) {
    Choices choices(seed);
    return stream.generateFrom(choices, generator, context);
  };
  while (vocabularies.size() < stream.generators().size()) {
    llvm::StringSet<> words;
    for (unsigned seed = 0; seed < samples; ++seed)
      if (Case sample = generate(vocabularies.size(), seed); sample.program)
        addWordsOf(sample, words);
    vocabularies.push_back(std::move(words));
  }
  llvm::StringSet<> wanted;
  addWordsOf(reduced, wanted);
  auto best = std::ranges::max_element(
      vocabularies, {}, [&](const llvm::StringSet<> &words) {
        return llvm::count_if(wanted.keys(), [&](llvm::StringRef word) {
          return words.contains(word);
        });
      });
  Case neighbour = generate(best - vocabularies.begin(), number);
  neighbour.pipeline = reduced.pipeline;
  return neighbour;
}
