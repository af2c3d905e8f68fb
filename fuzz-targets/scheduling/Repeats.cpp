#include "fuzz-targets/scheduling/Repeats.h"

using namespace assay;

Repeats::Guess Repeats::guess(const std::string &way,
                              const Traits &traits) const {
  auto known = byWay.find(way);
  if (known == byWay.end())
    return {};
  // The fewest traits missing, and then the most needed.
  auto distance = [&](const auto &finding) {
    const Traits &needed = finding.second;
    return std::pair((needed & ~traits).count(), (~needed).count());
  };
  auto nearest = std::ranges::min_element(known->second, {}, distance);
  return {nearest->first, distance(*nearest).first == 0};
}

void Repeats::learn(const std::string &way, const std::string &id,
                    const Traits &traits) {
  byWay[way].try_emplace(id, traits).first->second &= traits;
}

std::vector<Lesson> Repeats::lessons() const {
  std::vector<Lesson> all;
  for (const auto &[way, findings] : byWay)
    for (const auto &[id, traits] : findings) {
      Lesson &lesson = all.emplace_back(Lesson{way, id});
      for (size_t bit = 0; bit < traits.size(); ++bit)
        if (traits[bit])
          lesson.traits.push_back(bit);
    }
  return all;
}

void Repeats::learn(const Lesson &lesson) {
  Traits traits;
  for (uint64_t bit : lesson.traits)
    traits.set(bit % traits.size());
  learn(lesson.way, lesson.id, traits);
}
