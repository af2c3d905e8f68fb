#include "oracles/smt/LoopCutter.h"

namespace assay::smt {

static const Memory::Block *blockOfPlace(const Snapshot &snapshot,
                                         Place place) {
  auto found = snapshot.blocks.find(place.site);
  return found == snapshot.blocks.end() || found->second == 0
             ? nullptr
             : &snapshot.memory.blocks[found->second - 1];
}

std::optional<Symbol> readPlace(Symbols &symbols, const Snapshot &snapshot,
                                Place place, unsigned bytes) {
  if (!place.site) {
    auto found = snapshot.registers.find(place.number);
    return found == snapshot.registers.end() ? std::nullopt
                                             : std::optional(found->second);
  }
  const Memory::Block *block = blockOfPlace(snapshot, place);
  if (!block || place.number + bytes > block->maxSize)
    return std::nullopt;
  return block->contents.read(symbols, place.number, bytes);
}

Symbol viewOf(Symbols &symbols, const Link &link, const Symbol &value) {
  if (!link.place.site)
    return value;
  unsigned low = 8 * link.byte,
           bits = std::min(8U, symbols.widthOf(value) - low);
  Symbol part = symbols.extract(value, low, bits);
  if (bits == 8)
    return part;
  return symbols.concat(link.hasOpenPadding
                            ? symbols.masked(8 - bits)
                            : Symbol{symbols.terms.zero(8 - bits)},
                        part);
}

static Snapshot snapshotOf(const LoopCutter::Path &path) {
  Snapshot snapshot{.memory = path.memory.state};
  for (core::Reg reg : path.live)
    snapshot.registers[reg] = path.registers[reg];
  path.recorder.spend(path.live.size() + path.memory.blockCount());
  for (int64_t index = 0; index < path.memory.blockCount(); ++index)
    if (const Memory::Block &block = snapshot.memory.blocks[index];
        block.site && block.isLive != never)
      if (auto [entry, isNew] =
              snapshot.blocks.try_emplace(block.site, index + 1);
          !isNew)
        entry->second = 0;
  return snapshot;
}

/// False if a turn has changed what no variable can stand for.
bool LoopCutter::noteChanges(LoopRecord &record, const Snapshot &before,
                             const Snapshot &after, const Path &path) {
  for (const auto &[reg, value] : before.registers)
    if (after.registers.at(reg) != value)
      record.changed.insert({nullptr, reg});
  bool isCovered = true;
  decltype(before.memory.blocks)::forEachDifference(
      before.memory.blocks, after.memory.blocks, [&](uint64_t index) {
        Memory::Block old = before.memory.blocks[index];
        const Memory::Block &fresh = after.memory.blocks[index];
        // No variable can name a block that a turn has made.
        if (!old.alignment)
          return;
        if (old.isLive != never) {
          isCovered &=
              old.contents.hasSameStart(fresh.contents) &&
              blockOfPlace(before, {old.site}) == &before.memory.blocks[index];
          if (isCovered)
            for (uint64_t offset : old.contents.differences(fresh.contents))
              record.changed.insert({old.site, offset});
        }
        old.contents = fresh.contents;
        isCovered &= old == fresh;
      });
  constexpr size_t maxPlaces = 2048;
  return path.recorder.spend(record.changed.size()) && isCovered &&
         record.changed.size() <= maxPlaces;
}

void LoopCutter::show(LoopPlan &plan, const Snapshot &state,
                      const std::string &name, const Path &path) {
  Symbols &symbols = path.recorder.symbols;
  const core::Label *label =
      &induction.labels.emplace_back(core::Label{name, core::Label::Event});
  auto observe = [&](const Symbol &value) {
    path.recorder.run.trace.push_back({label,
                                       Format::Integer,
                                       symbols.widthOf(value),
                                       path.recorder.here(),
                                       symbols.terms.i64(1),
                                       1,
                                       {value}});
  };
  auto read = [&](Place place, unsigned bytes) {
    std::optional<Symbol> value = readPlace(symbols, state, place, bytes);
    if (!value || value->provenance != never)
      path.recorder.fail(
          "a loop changes a pointer, or memory that is not always there");
    return value.value_or(Symbol{symbols.terms.zero(8 * bytes)});
  };
  observe({always});
  const LoopRecord &record =
      induction.records[isTarget][&plan - induction.plans.data()];
  for (Place place : record.changed)
    read(place, 1);
  for (Variable &variable : isTarget ? llvm::MutableArrayRef(plan.variables)
                                     : llvm::MutableArrayRef<Variable>()) {
    unsigned bytes = variable.isInMemory ? variable.width / 8 : 1;
    for (unsigned byte = 0; byte < bytes && !path.recorder.run.failure;
         ++byte) {
      auto partOf = [&](Place home) {
        return read({home.site, home.number + byte}, 1);
      };
      Symbol value = partOf(variable.homes.front());
      if (llvm::any_of(variable.homes,
                       [&](Place home) { return partOf(home) != value; }))
        path.recorder.fail("two values of a loop only seemed to be one");
      induction.hasLearnt |=
          value.poison != never && !std::exchange(variable.mayBePoison, true);
      induction.hasLearnt |= value.mask != never &&
                             !std::exchange(variable.mayBeUnspecified, true);
    }
  }
  for (const Link &link : plan.links) {
    const Variable &variable = plan.variables[link.variable];
    Place home = variable.homes.front();
    if (path.recorder.run.failure)
      return;
    observe(!isTarget ? read(link.place, 1)
            : variable.isInMemory
                ? read({home.site, home.number + link.byte}, 1)
                : viewOf(symbols, link, read(home, 1)));
  }
}

/// Puts variables into all that the loop changes. The source may take a value
/// that refines its own, so it needs no marks of its own.
void LoopCutter::forget(const LoopRecord &record, const LoopPlan &plan,
                        const Snapshot &state, unsigned visit,
                        const Path &path) {
  Symbols &symbols = path.recorder.symbols;
  Terms &terms = symbols.terms;
  enum Part : uint8_t { Bits, Poison, Mask, Unlinked };
  auto variableFor = [&](Part part, uint64_t number, uint64_t byte,
                         unsigned width) {
    return terms.free(
        induction.row,
        terms.i64(static_cast<int64_t>(uint64_t{visit} << 40 | number << 20 |
                                       byte << 2 | part)),
        width);
  };
  // Each byte in memory has marks of its own.
  auto valueOf = [&](unsigned number, unsigned byte) {
    const Variable &variable = plan.variables[number];
    Symbol value{variableFor(Bits, number, 0, variable.width)};
    if (variable.isInMemory)
      value = symbols.extract(value, 8 * byte, 8);
    if (variable.mayBePoison)
      value.poison =
          variableFor(Poison, number, variable.isInMemory ? byte : 0, 1);
    if (!variable.mayBeUnspecified)
      return value;
    symbols.usedReading = true;
    value.mask = variableFor(Mask, number, variable.isInMemory ? byte : 0,
                             symbols.widthOf(value));
    if (symbols.reading == Reading::Poison)
      value.poison = terms.either(
          value.poison, terms.nonZero(std::exchange(value.mask, never)));
    return value;
  };
  auto write = [&](Place place, const Symbol &value) {
    if (place.site)
      path.memory.state.blocks.edit(state.blocks.at(place.site) - 1)
          .contents.write(symbols, place.number, value);
    else
      path.registers[place.number] = value;
  };

  if (isTarget) {
    for (auto [number, variable] : llvm::enumerate(plan.variables))
      for (Place home : variable.homes)
        for (unsigned byte = 0;
             byte < (variable.isInMemory ? variable.width / 8 : 1); ++byte)
          write({home.site, home.number + byte}, valueOf(number, byte));
    return;
  }
  for (auto [number, place] : llvm::enumerate(record.changed))
    write(place,
          {variableFor(Unlinked, number, 0,
                       symbols.widthOf(*readPlace(symbols, state, place)))});
  for (const Link &link : plan.links) {
    Symbol value = valueOf(link.variable, link.byte);
    write(link.place, plan.variables[link.variable].isInMemory
                          ? value
                          : viewOf(symbols, link, value));
  }
}

void LoopCutter::repeat(const core::Instruction *head, bool dependsOnInput,
                        std::optional<Visit> &visit, const Path &path) {
  if (!dependsOnInput && (cuts() || !induction.recordsAllLoops))
    return;
  Recorder &recorder = path.recorder;
  Terms &terms = recorder.symbols.terms;
  std::vector<LoopRecord> &records = induction.records[isTarget];
  unsigned number = numbers.try_emplace(head, numbers.size()).first->second;
  records.resize(std::max<size_t>(records.size(), number + 1));
  LoopRecord &record = records[number];
  constexpr size_t enoughRepeats = 32;
  if (!cuts() && record.repeats.size() == enoughRepeats)
    return;
  induction.lacksLoop |= cuts() && number >= induction.plans.size();
  Snapshot state = snapshotOf(path);
  size_t known = record.changed.size();
  if (visit && !noteChanges(record, visit->start, state, path) &&
      dependsOnInput)
    return recorder.fail(
        "a loop changes the blocks themselves, or too much of them");
  if (!cuts()) {
    visit = {0, record.repeats.emplace_back(std::move(state))};
    return;
  }

  // Races between turns would go unseen, and free choices have no mask.
  if (number >= induction.plans.size() || state.memory.parallelDepth > 0 ||
      recorder.symbols.reading == Reading::Free ||
      recorder.symbols.reading == Reading::Frozen)
    return recorder.fail("a loop that induction does not cover");
  LoopPlan &plan = induction.plans[number];
  induction.hasLearnt |= record.changed.size() > known;
  unsigned own = visit ? visit->number : ++visits;
  show(plan, state,
       (visit ? "a later turn of loop " : "a first turn of loop ") +
           std::to_string(own),
       path);
  if (induction.hasLearnt)
    return recorder.fail("the plan of an induction must grow");
  // What follows may be undefined for all variables. It must not excuse a wrong
  // first value, so the run may end here.
  recorder.haltIf(visit ? always
                        : terms.free(induction.row,
                                     terms.i64(-static_cast<int64_t>(own)), 1));
  if (visit || !recorder.isRunning)
    return;
  forget(record, plan, state, own, path);
  visit = {own, snapshotOf(path)};
}

} // namespace assay::smt
