#include "oracles/smt/Comparison.h"

#include "oracles/smt/Valuation.h"

#include "oracles/ir/Evaluate.h"

namespace assay::smt {

namespace {
class TraceMatcher {
public:
  TraceMatcher(Symbols &symbols, Budget &budget, bool sourceHasFrozen,
               Comparison &result)
      : symbols(symbols), terms(symbols.terms), recorder(symbols, budget),
        sourceHasFrozen(sourceHasFrozen), result(result) {}

  void match(llvm::ArrayRef<Observation> source,
             llvm::ArrayRef<Observation> target);

private:
  void matchByPosition(llvm::ArrayRef<Observation> source,
                       llvm::ArrayRef<Observation> target);
  void matchEntries(Term when, const Observation &own,
                    const Observation &theirs);
  void matchElements(Term when, Format format, Symbol own, Symbol theirs);
  /// The elements that one of the two has written, if the others are equal.
  std::optional<std::vector<uint64_t>> touched(const Observation &own,
                                               const Observation &theirs);
  void note(Term &failure, Term when, Term condition) {
    failure = terms.either(failure, terms.both(when, condition));
  }

  Symbols &symbols;
  Terms &terms;
  /// Only counts the work.
  Recorder recorder;
  bool sourceHasFrozen;
  Comparison &result;
  /// The entry at hand is a result or an event.
  bool isValue = true;
  /// When those are poison.
  std::vector<Term> poisons;
};
} // namespace

static bool haveSameForm(const Observation &a, const Observation &b) {
  return a.width == b.width && a.label->role == b.label->role &&
         a.label->name == b.label->name;
}

void TraceMatcher::matchElements(Term when, Format format, Symbol own,
                                 Symbol theirs) {
  if (format != Format::Integer && core::isStorageFormat(format))
    format = Format::Integer;
  bool isFloat = format != Format::Integer;
  if (isFloat) {
    if (Term loses = symbols.losesNaNSign(own, theirs, format); loses != never)
      note(result.wrong,
           terms.both(when,
                      terms.invert(terms.either(own.poison, theirs.poison))),
           loses);
    own = symbols.ignoringPayload(own, format);
    theirs = symbols.ignoringPayload(theirs, format);
  }
  result.leavesUncompared |= own.mask != never && isValue;
  if (own.poison != never && isValue)
    poisons.push_back(own.poison);
  result.showsUnspecified |= own.mask != never;
  result.usesAddresses |= own.provenance != never || theirs.provenance != never;
  theirs.provenance = own.provenance;
  if (own == theirs || own.poison == always)
    return;

  when = terms.both(when, terms.invert(own.poison));
  if (theirs.poison != own.poison) {
    Term isAllowed = sourceHasFrozen ? never : symbols.isOpen(own, format);
    note(result.poison, when,
         terms.both(theirs.poison, terms.invert(isAllowed)));
    when = terms.both(when, terms.invert(theirs.poison));
  }
  Term ownMask = symbols.maskOf(own), theirMask = symbols.maskOf(theirs);
  Term differs = symbols.differsOutside(ownMask, own.bits, theirs.bits);
  if (theirMask != ownMask)
    differs = terms.either(
        differs, symbols.differsOutside(ownMask, theirMask,
                                        terms.zero(symbols.widthOf(own))));
  if (isFloat && differs != never) {
    Term isNaN = symbols.isKnownNaN(own, format);
    Term isAlsoNaN = symbols.isKnownNaN(theirs, format);
    differs = terms.both(differs, terms.invert(terms.both(isNaN, isAlsoNaN)));
    if (own.mask != never)
      differs =
          terms.either(differs, terms.both(isNaN, terms.invert(isAlsoNaN)));
  }
  note(result.wrong, when, differs);
  result.sides.source.insert(result.sides.source.end(),
                             {own.bits, own.poison, ownMask});
  result.sides.target.insert(result.sides.target.end(),
                             {theirs.bits, theirs.poison, theirMask});
}

std::optional<std::vector<uint64_t>>
TraceMatcher::touched(const Observation &own, const Observation &theirs) {
  if (!own.elements.empty() || !theirs.elements.empty() ||
      own.offset != theirs.offset || !own.contents.startsAsInput() ||
      !own.contents.hasSameStart(theirs.contents))
    return std::nullopt;
  std::vector<uint64_t> indices;
  for (uint64_t offset : own.contents.differences(theirs.contents)) {
    uint64_t index = (offset - own.offset) / core::elementBytes(own.width);
    if (offset >= own.offset && (indices.empty() || indices.back() != index))
      indices.push_back(index);
  }
  return indices;
}

void TraceMatcher::matchEntries(Term when, const Observation &own,
                                const Observation &theirs) {
  if (when == never)
    return;
  if (!haveSameForm(own, theirs))
    return note(result.wrong, when, always);
  if (theirs.isInParallel && !own.isInParallel)
    return recorder.fail("the target alone prints or calls in a parallel loop");
  note(result.wrong, when,
       own.label->role == core::Label::Reach
           ? terms.ult(theirs.count, own.count)
           : terms.ne(own.count, theirs.count));
  isValue = own.label->isValue();
  result.sides.source.insert(result.sides.source.end(), {own.when, own.count});
  result.sides.target.insert(result.sides.target.end(),
                             {theirs.when, theirs.count});

  std::optional<std::vector<uint64_t>> indices = touched(own, theirs);
  uint64_t count = std::min(own.maxCount, theirs.maxCount);
  for (uint64_t next = 0; next < (indices ? indices->size() : count); ++next) {
    uint64_t index = indices ? (*indices)[next] : next;
    if (index >= count || !recorder.spend(4))
      return;
    Symbol expected = own.element(symbols, index);
    matchElements(terms.both(when, terms.ult(terms.i64(index), own.count)),
                  own.format, expected, theirs.element(symbols, index));
  }
}

void TraceMatcher::matchByPosition(llvm::ArrayRef<Observation> source,
                                   llvm::ArrayRef<Observation> target) {
  if (!recorder.spend(8 * source.size() * target.size()))
    return;
  unsigned width = llvm::Log2_64(source.size() + target.size()) + 2;
  // For each entry and for the end, how many entries come before it.
  auto positions = [&](llvm::ArrayRef<Observation> trace) {
    std::vector<Term> before{terms.zero(width)};
    for (const Observation &entry : trace) {
      Term last = before.back();
      before.push_back(terms.select(
          entry.when, terms.add(last, terms.constant(width, 1)), last));
    }
    return before;
  };
  std::vector<Term> own = positions(source), theirs = positions(target);
  note(result.wrong, always, terms.ne(own.back(), theirs.back()));
  for (auto [i, first] : llvm::enumerate(source))
    for (auto [j, second] : llvm::enumerate(target))
      if (recorder.spend(0))
        matchEntries(terms.both(terms.both(first.when, second.when),
                                terms.eq(own[i], theirs[j])),
                     first, second);
}

void TraceMatcher::match(llvm::ArrayRef<Observation> source,
                         llvm::ArrayRef<Observation> target) {
  auto lineUp = [&](const Observation &own, const Observation &theirs) {
    return own.when == theirs.when && haveSameForm(own, theirs);
  };
  while (!source.empty() && !target.empty()) {
    bool atFront = lineUp(source.front(), target.front());
    if (!atFront && !lineUp(source.back(), target.back()))
      break;
    const Observation &own =
        atFront ? source.consume_front() : source.consume_back();
    matchEntries(own.when, own,
                 atFront ? target.consume_front() : target.consume_back());
  }
  if (!source.empty() || !target.empty())
    matchByPosition(source, target);
  result.failure = recorder.run.failure;
  // That a poison argument gives poison is not worth a word.
  auto plain = [&](Term, const Node &node) -> std::optional<Term> {
    if (node.op == Op::Input && terms.slots[node.imm].isQuirk())
      return terms.zero(node.width);
    return std::nullopt;
  };
  for (Term poison : substitute(terms, poisons, plain))
    result.leavesUncompared |= poison != never;
}

Term completes(Terms &terms, const Run &run) {
  Term all = run.ends ? always : never;
  for (const Stop &stop : run.stops)
    if (stop.kind != Stop::Wraps)
      all = terms.both(all, terms.invert(stop.when));
  return all;
}

Term isCut(Terms &terms, const Run &run) {
  Term cut = never;
  for (const Stop &stop : llvm::reverse(run.stops))
    if (stop.kind != Stop::Wraps)
      cut = terms.select(stop.when, stop.isBound() ? always : never, cut);
  return cut;
}

/// Whether an index of the input on which `condition` depends is huge.
static Term hasHugeIndex(Terms &terms, Term condition) {
  Term any = never;
  for (Term term : terms.cone(condition))
    if (terms.opOf(term) == Op::Input &&
        terms.slots[terms.node(term).imm].isIndex)
      any = terms.either(
          any, terms.ne(term, terms.sext(
                                  terms.extract(term, 0, core::modestIndexBits),
                                  terms.widthOf(term))));
  return any;
}

Comparison compareRuns(Symbols &symbols, Budget &budget, const Run &source,
                       const Run &target) {
  Terms &terms = symbols.terms;
  Comparison result{.premise = completes(terms, source)};
  result.sides.source.push_back(result.premise);
  result.usesAddresses = source.usesAddresses || target.usesAddresses;
  if (target.ends)
    TraceMatcher(symbols, budget, source.hasFrozen, result)
        .match(source.trace, target.trace);

  // An earlier stop overrides all that follows it.
  for (const Stop &stop : llvm::reverse(target.stops)) {
    result.sides.target.push_back(stop.when);
    if (source.stopConditions.contains(stop.when.id))
      continue;
    bool overflows = stop.kind == Stop::Overflow || stop.kind == Stop::Wraps;
    Term isExcused = overflows ? hasHugeIndex(terms, stop.when) : never;
    result.excusesOverflow |= isExcused != never;
    Term when =
        stop.kind == Stop::Wraps ? terms.both(stop.when, isExcused) : stop.when;
    auto override = [&](Term &condition, bool holds) {
      condition = terms.select(when, holds ? terms.invert(isExcused) : never,
                               condition);
    };
    result.targetStops = terms.either(when, result.targetStops);
    override(result.poison, stop.kind == Stop::Poison);
    override(result.wrong, stop.kind == Stop::Undefined ||
                               stop.kind == Stop::Unspecified ||
                               stop.kind == Stop::Overflow);
    override(result.targetIsCut, stop.isBound());
  }
  return result;
}

} // namespace assay::smt
