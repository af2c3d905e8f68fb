#include "oracles/smt/LoopPlanner.h"

#include "oracles/smt/Valuation.h"

namespace assay::smt {

using History = std::vector<std::optional<Symbol>>;

static History historyOf(Symbols &symbols, const LoopRecord &record,
                         Place place, unsigned bytes) {
  History history;
  for (const Snapshot &repeat : record.repeats)
    history.push_back(readPlace(symbols, repeat, place, bytes));
  return history;
}

/// Each register of the target, and each run of its bytes. Registers that have
/// always been equal are one.
static std::vector<std::pair<Variable, History>>
variablesOf(Symbols &symbols, const LoopRecord &target) {
  std::vector<std::pair<Variable, History>> all;
  for (auto place = target.changed.begin(); place != target.changed.end();) {
    Place first = *place;
    unsigned bytes = 1;
    for (++place; first.site && place != target.changed.end() &&
                  *place == Place{first.site, first.number + bytes};
         ++place)
      ++bytes;
    History history = historyOf(symbols, target, first, bytes);
    auto same = llvm::find_if(all, [&](const auto &other) {
      return !first.site && other.second == history;
    });
    if (same != all.end())
      same->first.homes.push_back(first);
    else
      all.push_back(
          {{.width = first.site ? 8 * bytes : symbols.widthOf(*history.front()),
            .isInMemory = first.site != nullptr,
            .homes = {first}},
           history});
  }
  return all;
}

/// How well the place of `link` has held its variable; nothing if it has not.
static std::optional<unsigned> scoreOf(Symbols &symbols,
                                       const LoopRecord &source,
                                       const Link &link, const History &history,
                                       llvm::ArrayRef<core::Input> inputs) {
  Terms &terms = symbols.terms;
  unsigned score = 0;
  for (auto [repeat, whole] : llvm::zip(source.repeats, history)) {
    std::optional<Symbol> own = readPlace(symbols, repeat, link.place);
    if (!own || !whole)
      continue;
    Symbol other = viewOf(symbols, link, *whole);
    if (symbols.widthOf(*own) != symbols.widthOf(other))
      return std::nullopt;
    Term differs =
        symbols.differsOutside(symbols.maskOf(*own), own->bits, other.bits);
    if (llvm::any_of(inputs, [&](const core::Input &input) {
          return holdsOn(terms, differs, input);
        }))
      return std::nullopt;
    score += 1 + (own->bits == other.bits) + (own->mask == other.mask) +
             (own->poison == other.poison);
  }
  return score;
}

LoopPlan planLoop(Symbols &symbols, const LoopRecord &source,
                  const LoopRecord &target, llvm::ArrayRef<core::Input> inputs,
                  const LoopPlan &earlier) {
  struct Candidate {
    size_t number;
    unsigned score = 0;
    std::vector<Link> links;
  };
  std::vector<Candidate> candidates;
  LoopPlan plan;
  for (auto &[variable, history] : variablesOf(symbols, target)) {
    for (const Variable &known : earlier.variables)
      if (known.homes.front() == variable.homes.front())
        std::tie(variable.mayBePoison, variable.mayBeUnspecified) =
            std::pair(known.mayBePoison, known.mayBeUnspecified);
    auto number = static_cast<unsigned>(plan.variables.size());
    plan.variables.push_back(variable);
    for (Place first : source.changed)
      for (bool hasOpenPadding : {false, true}) {
        if ((!first.site && variable.isInMemory) ||
            (hasOpenPadding && (!first.site || variable.width % 8 == 0)))
          continue;
        std::optional<Candidate> candidate = Candidate{candidates.size()};
        unsigned bytes = first.site ? llvm::divideCeil(variable.width, 8) : 1;
        for (unsigned byte = 0; byte < bytes && candidate; ++byte) {
          Link link{
              {first.site, first.number + byte}, number, byte, hasOpenPadding};
          std::optional<unsigned> score =
              source.changed.contains(link.place)
                  ? scoreOf(symbols, source, link, history, inputs)
                  : std::nullopt;
          candidate->score += score.value_or(0);
          candidate->links.push_back(link);
          if (!score)
            candidate.reset();
        }
        if (candidate)
          candidates.push_back(std::move(*candidate));
      }
  }
  // A wide variable has more bytes to score with, and so goes first.
  llvm::sort(candidates, [](const Candidate &a, const Candidate &b) {
    return std::pair(b.score, a.number) < std::pair(a.score, b.number);
  });
  std::set<Place> open = source.changed;
  for (const Candidate &candidate : candidates)
    if (llvm::all_of(candidate.links, [&](const Link &link) {
          return open.contains(link.place);
        }))
      for (const Link &link : candidate.links) {
        open.erase(link.place);
        plan.links.push_back(link);
      }
  return plan;
}

} // namespace assay::smt
