#include "reducer/Search.h"

#include "isolation/Interrupt.h"
#include "reducer/reductions/Reduction.h"

#include "llvm/Support/xxhash.h"

#include <unordered_set>

using namespace assay;

namespace {

class Search {
public:
  Search(Workshop &workshop, Candidate start, Predicate &predicate,
         const SearchOptions &options)
      : workshop(workshop), predicate(predicate), options(options),
        result{std::move(start)} {
    seen.insert(hashOf(result.best));
  }

  SearchResult run() {
    unsigned lastStage = allReductions().back().stage;
    for (unsigned stage = 0; stage <= lastStage; ++stage) {
      while (runRound(stage)) {
      }
      if (options.onStageEnd && !stopped && stage < lastStage)
        options.onStageEnd(result.best);
    }
    result.isComplete = !stopped;
    return std::move(result);
  }

private:
  static uint64_t hashOf(const Candidate &candidate) {
    return llvm::xxh3_64bits(candidate.text.program.text) * 31 +
           llvm::xxh3_64bits(candidate.text.pipeline);
  }

  bool mustStop() {
    stopped = stopped || interrupted() ||
              (options.shouldStop && options.shouldStop());
    return stopped;
  }

  /// Tries each reduction up to `stage`, and tells whether the case changed.
  bool runRound(unsigned stage) {
    uint64_t before = version;
    for (auto [index, reduction] : llvm::enumerate(allReductions())) {
      bool isChosen = options.only.empty() ||
                      llvm::is_contained(options.only, reduction.name);
      isChosen &= options.mayChangeRequest || !reduction.changesRequest;
      if (!isChosen || reduction.stage > stage || triedOn[index] == version)
        continue;
      triedOn[index] = version;
      if (reduction.kind == Reduction::Kind::Single) {
        sweep(index, 1);
        continue;
      }
      std::optional<Proposal> count =
          workshop.run(propose, result.best, Step{index, 0, 0});
      for (size_t chunk = count ? count->places : 0; chunk;)
        if (size_t places = sweep(index, chunk); chunk == 1 || stopped)
          chunk = 0;
        else
          chunk = (std::min(chunk, places) + 1) / 2;
    }
    return version != before;
  }

  /// Tries the reduction on each run of `chunk` places, and returns the number
  /// of places that are left.
  size_t sweep(size_t reduction, size_t chunk) {
    constexpr size_t maxBatchBytes = 1 << 18;
    // A reduction that dies before it reaches its places would never end.
    constexpr unsigned maxDeathsInARow = 16;
    size_t begin = 0, places = 0;
    unsigned deaths = 0;
    for (bool atEnd = false; !atEnd;) {
      std::vector<Candidate> batch;
      std::vector<size_t> begins;
      size_t bytes = 0;
      while (!atEnd && batch.size() < predicate.batchSize() &&
             bytes < maxBatchBytes) {
        if (mustStop())
          return places;
        std::optional<Proposal> proposal = workshop.run(
            propose, result.best, Step{reduction, begin, begin + chunk});
        deaths = proposal ? 0 : deaths + 1;
        places = proposal ? proposal->places : places;
        atEnd = proposal ? places <= begin : deaths >= maxDeathsInARow;
        if (proposal && proposal->candidate &&
            seen.insert(hashOf(*proposal->candidate)).second) {
          bytes += proposal->candidate->text.program.text.size();
          batch.push_back(std::move(*proposal->candidate));
          begins.push_back(begin);
        }
        begin += chunk;
      }
      if (std::optional<size_t> index = accept(batch)) {
        begin = begins[*index];
        deaths = 0;
        atEnd = false;
      }
    }
    return places;
  }

  std::optional<size_t> accept(llvm::MutableArrayRef<Candidate> batch) {
    if (batch.empty())
      return std::nullopt;
    result.tests += batch.size();
    std::optional<size_t> index = predicate.firstThatHolds(batch);
    if (!index)
      return std::nullopt;
    for (const Candidate &untried : batch.drop_front(*index + 1))
      seen.erase(hashOf(untried));
    result.best = std::move(batch[*index]);
    ++version;
    if (options.onProgress)
      options.onProgress(result.best);
    return index;
  }

  Workshop &workshop;
  Predicate &predicate;
  const SearchOptions &options;
  SearchResult result;
  bool stopped = false;
  /// Counts the best candidates; and for each reduction, its last.
  uint64_t version = 1;
  std::vector<uint64_t> triedOn = std::vector<uint64_t>(allReductions().size());
  /// No candidate is tested twice, so the search cannot go round in circles.
  std::unordered_set<uint64_t> seen;
};

} // namespace

SearchResult assay::searchSmallest(Workshop &workshop, Candidate start,
                                   Predicate &predicate,
                                   const SearchOptions &options) {
  return Search(workshop, std::move(start), predicate, options).run();
}
