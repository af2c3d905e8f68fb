// The numbered cases of a campaign. Case i depends only on the seed, the
// targets and i, unless a campaign steers the choice of generators.

#ifndef ASSAY_FUZZ_TARGETS_SCHEDULING_CASESTREAM_H
#define ASSAY_FUZZ_TARGETS_SCHEDULING_CASESTREAM_H

#include "generators/builder/Generator.h"
#include "passes/input/Source.h"

#include "llvm/ADT/StringSet.h"

#include <optional>

namespace assay {

class Guide;
class SeedCorpus;
class Toolchain;
struct CaseRecord;

/// A context never frees its types and attributes, so the worker that holds one
/// is replaced after this many cases.
constexpr unsigned casesPerContext = 20000;

class CaseStream {
public:
  /// `pipeline`, if given, takes the place of each generator's own.
  CaseStream(GeneratorSelection selection, uint64_t seed,
             std::optional<std::string> pipeline = std::nullopt);

  llvm::ArrayRef<const Generator *> generators() const { return all; }
  /// Leaves out the generators and the draws whose passes `toolchain` lacks.
  void keepTo(const Toolchain &toolchain, mlir::MLIRContext &context);

  bool hasOwnPipeline() const { return pipeline.has_value(); }

  /// The generator of case `index`, as an index into generators(). `weights`
  /// has one entry a generator, or none for the targets' own weights.
  unsigned pick(uint64_t index, llvm::ArrayRef<unsigned> weights = {}) const;

  Case generate(uint64_t index, unsigned generator,
                mlir::MLIRContext &context) const;

  /// The same two for choices that come from elsewhere.
  unsigned pickFrom(Choices &choices) const;
  Case generateFrom(Choices &choices, unsigned generator,
                    mlir::MLIRContext &context) const;

  /// Such as "mem2reg-llvm, seed 1, case 17".
  std::string origin(uint64_t index, unsigned generator) const;
  std::string origin(const CaseRecord &record) const;

  Guide *guide = nullptr;
  bool hasEngine() const;
  /// Whether the structure oracles see case `index`.
  bool samplesStructure(uint64_t index) const;

  /// They see one case in so many, or none if this is zero.
  unsigned structureEvery = 0;
  /// If set, it makes the cases, and the selection is its own.
  std::shared_ptr<const SeedCorpus> seeds;

  /// If set, each case has this script, in generic form, for its own pipeline
  /// to apply.
  std::optional<Source> schedule;

private:
  bool lacksPassOf(const Case &testCase) const;
  Case withOwnPipeline(Case result) const;

  GeneratorSelection selection;
  std::vector<const Generator *> all;
  uint64_t seed;
  std::optional<std::string> pipeline;
  /// Those that there are; empty if they are not known.
  llvm::StringSet<> passes;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_SCHEDULING_CASESTREAM_H
