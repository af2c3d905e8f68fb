#include "oracles/ir/RaceDetector.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace assay::core;

void RaceDetector::beginLoop() {
  ++now;
  loops.push_back({now, now});
}

void RaceDetector::beginIteration() { loops.back().iteration = ++now; }

void RaceDetector::endLoop() {
  loops.pop_back();
  if (!loops.empty())
    return;
  now = 0;
  histories.clear();
}

bool RaceDetector::isConcurrent(Time time) const {
  return llvm::any_of(loops, [&](const Loop &loop) {
    return loop.start <= time && time < loop.iteration;
  });
}

bool RaceDetector::races(int32_t block, uint64_t offset, uint64_t size,
                         bool isWrite, bool isAtomic, bool isPeek) {
  std::vector<History> &bytes = histories[block];
  if (bytes.size() < offset + size)
    bytes.resize(offset + size);
  unsigned kind = isWrite + 2 * isAtomic;
  for (History &byte : llvm::MutableArrayRef(bytes).slice(offset, size)) {
    if (isPeek) {
      showsOrder |= isConcurrent(byte.times[1]);
      byte.peek = isConcurrent(byte.peek) ? byte.peek : now;
      continue;
    }
    showsOrder |= isWrite && byte.peek && isConcurrent(byte.peek);
    for (unsigned other = 0; other < 4; ++other) {
      bool conflicts = ((kind | other) & 1) && !(kind & other & 2);
      if (conflicts && byte.times[other] && isConcurrent(byte.times[other]))
        return true;
    }
    // A concurrent access races with all that this one would, and with more.
    if (!isConcurrent(byte.times[kind]))
      byte.times[kind] = now;
  }
  return false;
}
