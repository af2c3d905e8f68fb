// How the executor forks, orders and merges paths. A path that jumps backwards
// waits at the end of its loop, so all paths start an iteration together, and a
// counter that they agree on stays a constant.

#include "oracles/smt/Executor.h"

#include "llvm/ADT/STLExtras.h"

namespace assay::smt {

static constexpr uint64_t returnRank = ~uint64_t{0};

static uint64_t rankAt(unsigned pc) { return uint64_t{pc} << 32; }

static uint64_t rankOfJump(const ControlFlow &flow, unsigned from,
                           unsigned to) {
  if (to > from)
    return rankAt(to);
  // Of two loops that end together, the inner one repeats first.
  return rankAt(flow.loops[flow.loopAround[to]].last) + (~0U - to);
}

void Executor::wait(Frame &frame, unsigned from, Waiting path) {
  const ControlFlow &flow = frame.flow;
  for (unsigned loop = flow.loopAround[from];
       loop != ControlFlow::noLoop &&
       path.rank >
           rankOfJump(flow, flow.loops[loop].last, flow.loops[loop].head);
       loop = flow.loops[loop].parent)
    if (!std::exchange(frame.loops[loop].dependsOnInput, true))
      recorder.run.steering.push_back(path.guard.condition());

  recorder.spend(path.values.size() + path.guard.size() + frame.waiting.size());
  auto place = llvm::partition_point(frame.waiting, [&](const Waiting &other) {
    return other.rank > path.rank;
  });
  if (place == frame.waiting.end() || place->rank != path.rank) {
    frame.waiting.insert(place, std::move(path));
    return;
  }
  Term isEarlier = place->guard.merge(terms, path.guard);
  for (auto [mine, theirs] : llvm::zip(place->values, path.values))
    if (mine != theirs)
      mine = symbols.choose(isEarlier, mine, theirs);
  memory->merge(place->memory, isEarlier, path.memory);
}

void Executor::waitAt(Frame &frame, unsigned from, unsigned to, Guard guard) {
  Waiting path{rankOfJump(frame.flow, from, to), to, std::move(guard),
               memory->state};
  llvm::ArrayRef<core::Reg> live = frame.flow.liveAt(to);
  path.values.reserve(live.size());
  for (core::Reg reg : live)
    path.values.push_back(frame.registers[reg]);
  wait(frame, from, std::move(path));
}

bool Executor::enter(Frame &frame, uint64_t rank, unsigned pc) {
  frame.pc = pc;
  if (rank == rankAt(pc))
    return true;
  const std::vector<ControlFlow::Loop> &loops = frame.flow.loops;
  unsigned index = frame.flow.loopAround[pc];
  for (unsigned inner = index + 1;
       inner < loops.size() && loops[inner].head <= loops[index].last; ++inner)
    frame.loops[inner] = {};
  LoopState &loop = frame.loops[index];
  // A loop that nothing ends is cut as well.
  loop.dependsOnInput |= !loops[index].hasExit;
  recorder.run.hasInputLoop |= loop.dependsOnInput;
  if (cutter)
    cutter->repeat(&frame.function.code[pc], loop.dependsOnInput, loop.visit,
                   {recorder, *memory, frame.registers, frame.flow.liveAt(pc)});
  if (loop.dependsOnInput && ++loop.repeats > recorder.budget.iterations)
    recorder.stopIf(Stop::Unrolled, always);
  return recorder.spend(0) && recorder.isRunning;
}

bool Executor::jump(Frame &frame, unsigned from, unsigned to) {
  uint64_t rank = rankOfJump(frame.flow, from, to);
  if (frame.waiting.empty() || frame.waiting.back().rank > rank)
    return enter(frame, rank, to);
  waitAt(frame, from, to, recorder.guard);
  return false;
}

bool Executor::meetsOthers(Frame &frame, unsigned from) {
  if (frame.waiting.back().rank > rankAt(frame.pc))
    return false;
  waitAt(frame, from, frame.pc, recorder.guard);
  return true;
}

bool Executor::branch(Frame &frame, unsigned from, unsigned to, Term staysIf) {
  staysIf = recorder.guard.decide(terms, staysIf);
  if (staysIf == never)
    return jump(frame, from, to);
  if (staysIf != always) {
    Guard leaving = recorder.guard;
    leaving.add(terms, terms.invert(staysIf));
    waitAt(frame, from, to, std::move(leaving));
    recorder.guard.add(terms, staysIf);
  }
  return recorder.isRunning;
}

void Executor::finish(Frame &frame, unsigned from,
                      std::vector<Symbol> results) {
  if (frame.waiting.empty())
    frame.results = std::move(results);
  else
    wait(frame, from,
         {returnRank, 0, recorder.guard, memory->state, std::move(results)});
}

bool Executor::resume(Frame &frame) {
  Waiting path = std::move(frame.waiting.back());
  frame.waiting.pop_back();
  // The inputs of paths that have stopped are of no account, so the guard keeps
  // only what sets it apart from the other waiting paths.
  size_t needed = frame.guardSize;
  for (const Waiting &other : frame.waiting)
    needed = std::max(needed, path.guard.stepsToExclude(terms, other.guard));
  path.guard.truncate(needed);
  recorder.guard = std::move(path.guard);
  recorder.isRunning = true;
  memory->resume(std::move(path.memory));

  if (path.rank == returnRank) {
    frame.results = std::move(path.values);
    return false;
  }
  for (auto [reg, value] : llvm::zip(frame.flow.liveAt(path.pc), path.values))
    frame.registers[reg] = value;
  return enter(frame, path.rank, path.pc);
}

} // namespace assay::smt
