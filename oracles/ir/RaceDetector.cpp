#include "oracles/ir/RaceDetector.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace assay::core;

void RaceDetector::beginLoop() {
  ++now;
  loops.push_back({now, now});
  hasCompany = true;
}

void RaceDetector::beginIteration() { loops.back().iteration = ++now; }

void RaceDetector::endLoop() {
  loops.pop_back();
  settle();
}

void RaceDetector::settle() {
  hasCompany = !loops.empty() || !tasks.empty() || !unordered.empty();
  if (hasCompany)
    return;
  histories.clear();
  crowds.clear();
  if (signals.empty())
    now = lastAccess = 0;
}

void RaceDetector::beginTask() {
  tasks.push_back({++now, unordered});
  hasCompany = true;
}

void RaceDetector::endTask() {
  if (tasks.empty())
    return;
  unordered = std::move(tasks.back().unordered);
  if (lastAccess >= tasks.back().time)
    unordered.emplace_back(tasks.back().time, lastAccess + 1);
  tasks.pop_back();
  ++now;
  settle();
}

uint64_t RaceDetector::signal() {
  signals.push_back({++now, unordered});
  return signals.size();
}

void RaceDetector::await(uint64_t signal) {
  if (signal == 0 || signal > signals.size())
    return;
  Spans open = signals[signal - 1].unordered, both;
  open.emplace_back(signals[signal - 1].time, now + 1);
  for (auto mine = unordered.begin(), theirs = open.begin();
       mine != unordered.end() && theirs != open.end();) {
    Time first = std::max(mine->first, theirs->first),
         end = std::min(mine->second, theirs->second);
    if (first < end)
      both.emplace_back(first, end);
    ++(mine->second == end ? mine : theirs);
  }
  unordered = std::move(both);
  settle();
}

bool RaceDetector::isConcurrent(Time time) const {
  const auto *span = llvm::partition_point(
      unordered, [&](const auto &times) { return times.second <= time; });
  return (span != unordered.end() && span->first <= time) ||
         llvm::any_of(loops, [&](const Loop &loop) {
           return loop.start <= time && time < loop.iteration;
         });
}

bool RaceDetector::hasConcurrent(const History &byte, unsigned kind) const {
  return (byte.times[kind] && isConcurrent(byte.times[kind])) ||
         (byte.crowd &&
          llvm::any_of(crowds[byte.crowd - 1][kind],
                       [&](Time time) { return isConcurrent(time); }));
}

void RaceDetector::record(History &byte, unsigned kind) {
  if (!isConcurrent(byte.times[kind])) {
    byte.times[kind] = now;
    return;
  }
  // Outside of tasks, the access that is known races with all that this one
  // would.
  if (tasks.empty())
    return;
  if (!byte.crowd) {
    crowds.emplace_back();
    byte.crowd = crowds.size();
  }
  std::vector<Time> &times = crowds[byte.crowd - 1][kind];
  if (times.empty() || isConcurrent(times.back()))
    times.push_back(now);
  else
    times.back() = now;
}

bool RaceDetector::races(int32_t block, uint64_t offset, uint64_t size,
                         bool isWrite, bool isAtomic, bool isPeek) {
  std::vector<History> &bytes = histories[block];
  if (bytes.size() < offset + size)
    bytes.resize(offset + size);
  unsigned kind = isWrite + 2 * isAtomic;
  lastAccess = now;
  for (History &byte : llvm::MutableArrayRef(bytes).slice(offset, size)) {
    if (isPeek) {
      showsOrder |= hasConcurrent(byte, 1) || hasConcurrent(byte, 3);
      byte.peek = isConcurrent(byte.peek) ? byte.peek : now;
      continue;
    }
    showsOrder |= isWrite && byte.peek && isConcurrent(byte.peek);
    for (unsigned other = 0; other < 4; ++other) {
      bool conflicts = ((kind | other) & 1) && !(kind & other & 2);
      if (conflicts && hasConcurrent(byte, other))
        return true;
    }
    record(byte, kind);
  }
  return false;
}
