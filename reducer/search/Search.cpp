#include "reducer/search/Search.h"

#include "isolation/Interrupt.h"
#include "reducer/reductions/Reduction.h"

#include "llvm/Support/xxhash.h"

#include <unordered_set>

using namespace assay;

namespace {

class Search {
public:
  Search(Sandbox &sandbox, Candidate start, Predicate &predicate,
         const SearchOptions &options)
      : sandbox(sandbox), predicate(predicate), options(options),
        result{std::move(start)} {
    seen.insert(hashOf(result.best));
  }

  SearchResult run() {
    unsigned lastStage = allReductions().back().stage;
    for (unsigned stage = 0; stage <= lastStage; ++stage) {
      while (runRound(stage)) {
      }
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

  /// The reductions from `first` on that have not yet seen the best candidate.
  std::vector<size_t> dueReductions(size_t first, unsigned stage) const {
    std::vector<size_t> due;
    for (size_t index = first; index < allReductions().size(); ++index) {
      const Reduction &reduction = allReductions()[index];
      if (reduction.stage <= stage && triedOn[index] != version &&
          (options.mayChangeRequest || !reduction.changesRequest) &&
          (options.only.empty() ||
           llvm::is_contained(options.only, reduction.name)))
        due.push_back(index);
    }
    return due;
  }

  /// As countPlaces(). A reduction that dies has no places.
  std::vector<size_t> count(const std::vector<size_t> &reductions) {
    if (auto counts = sandbox.run(countPlaces, result.best.text, reductions))
      return *counts;
    return reductions.size() > 1 ? count({reductions.front()})
                                 : std::vector<size_t>{0};
  }

  /// Tries each reduction up to `stage`, and tells whether the case changed.
  bool runRound(unsigned stage) {
    uint64_t before = version;
    std::vector<size_t> due = dueReductions(0, stage);
    while (!due.empty() && !mustStop()) {
      std::vector<size_t> counts = count(due);
      for (size_t index : llvm::ArrayRef(due).take_front(counts.size()))
        triedOn[index] = version;
      size_t index = due[counts.size() - 1], places = counts.back();
      bool isBulk = allReductions()[index].kind == Reduction::Kind::Bulk;
      for (size_t chunk = isBulk ? places : 1; places > 0;) {
        places = sweep(index, chunk, places);
        if (chunk == 1 || stopped)
          break;
        chunk = (std::min(chunk, places) + 1) / 2;
      }
      due = dueReductions(index + 1, stage);
    }
    return version != before;
  }

  /// Tries the reduction on each run of `chunk` of its `places`, and returns
  /// the number of places that are left.
  size_t sweep(size_t reduction, size_t chunk, size_t places) {
    constexpr size_t maxBatchBytes = 1 << 18, unknown = SIZE_MAX;
    // A reduction that dies before it reaches its places would never end.
    constexpr unsigned maxDeathsInARow = 16;
    size_t begin = 0;
    unsigned deaths = 0;
    // Few enough that the search can be stopped; one, once an edit has died.
    size_t runsAtOnce = 16;
    while (begin < places) {
      std::vector<Candidate> batch;
      std::vector<size_t> begins;
      size_t bytes = 0;
      while (begin < places && batch.size() < predicate.batchSize() &&
             bytes < maxBatchBytes) {
        if (mustStop())
          return 0;
        Steps steps{reduction, chunk, begin,
                    std::min(begin + runsAtOnce * chunk, places)};
        std::optional<Proposal> proposal =
            sandbox.run(propose, result.best, steps);
        if (!proposal && std::exchange(runsAtOnce, 1) > 1)
          continue;
        deaths = proposal ? 0 : deaths + 1;
        begin = steps.end;
        if (deaths >= maxDeathsInARow)
          places = std::min(places, begin);
        else if (proposal && proposal->isPastLastPlace)
          places = proposal->place;
        if (!proposal || !proposal->candidate)
          continue;
        begin = proposal->place + chunk;
        if (seen.insert(hashOf(*proposal->candidate)).second) {
          bytes += proposal->candidate->text.program.text.size();
          batch.push_back(std::move(*proposal->candidate));
          begins.push_back(proposal->place);
        }
      }
      if (std::optional<size_t> index = accept(batch)) {
        result.hasChangedRequest |= allReductions()[reduction].changesRequest;
        begin = begins[*index];
        places = unknown;
        deaths = 0;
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

  Sandbox &sandbox;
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

SearchResult assay::searchSmallest(Sandbox &sandbox, Candidate start,
                                   Predicate &predicate,
                                   const SearchOptions &options) {
  return Search(sandbox, std::move(start), predicate, options).run();
}
