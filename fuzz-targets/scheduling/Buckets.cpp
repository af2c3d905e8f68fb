#include "fuzz-targets/scheduling/Buckets.h"

using namespace assay;

Buckets::Guess Buckets::guess(const std::string &bucket,
                              const Traits &traits) const {
  auto known = findings.find(bucket);
  if (known == findings.end())
    return {};
  // The fewest traits missing, and then the most needed.
  auto distance = [&](const auto &finding) {
    const Traits &needed = finding.second;
    return std::pair((needed & ~traits).count(), (~needed).count());
  };
  auto nearest = std::ranges::min_element(known->second, {}, distance);
  return {nearest->first, distance(*nearest).first == 0};
}

void Buckets::learn(const std::string &bucket, const std::string &id,
                    const Traits &traits) {
  findings[bucket].try_emplace(id, traits).first->second &= traits;
}

std::vector<BucketEntry> Buckets::entries() const {
  std::vector<BucketEntry> all;
  for (const auto &[bucket, ofBucket] : findings)
    for (const auto &[id, traits] : ofBucket) {
      BucketEntry &entry = all.emplace_back(BucketEntry{bucket, id});
      for (size_t bit = 0; bit < traits.size(); ++bit)
        if (traits[bit])
          entry.traits.push_back(bit);
    }
  return all;
}

void Buckets::learn(const BucketEntry &entry) {
  Traits traits;
  for (uint64_t bit : entry.traits)
    traits.set(bit % traits.size());
  learn(entry.bucket, entry.id, traits);
}
