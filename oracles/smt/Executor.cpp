#include "oracles/smt/Executor.h"

#include "oracles/ir/Evaluate.h"

namespace assay::smt {

using core::Instruction;

Executor::Executor(const core::Program &program, Symbols &symbols,
                   Budget &budget)
    : program(program), symbols(symbols), terms(symbols.terms),
      recorder(symbols, budget), prepared(program.functions.size()) {}

Run Executor::run(const Assignment &assignment, Reading reading) {
  fixed = &assignment;
  symbols.reading = reading;
  symbols.usedReading = symbols.hasFrozen = symbols.hasCoarseMask = false;
  symbols.choosesPerUse = reading == Reading::Free && program.hasUndef;
  recorder.run = {};
  recorder.guard = {};
  recorder.isRunning = true;
  memory.emplace(program, recorder);
  if (cutter)
    cutter->beginRun();
  memory->lacksBlocks = cutter && cutter->cuts();
  if (call(core::Program::initializer, {})) {
    memory->protectsConstants = true;
    recorder.run.ends = call(core::Program::entry, {}).has_value();
  }
  recorder.run.ends |= recorder.run.halted != never && !recorder.run.failure;
  recorder.run.usedReading = symbols.usedReading;
  recorder.run.freezes = symbols.hasFrozen;
  recorder.run.hasFrozen = symbols.hasFrozen || program.hasUndef;
  recorder.run.hasCoarseMask = symbols.hasCoarseMask;
  memory.reset();
  return std::move(recorder.run);
}

Executor::Prepared &Executor::prepare(unsigned index) {
  if (prepared[index])
    return *prepared[index];
  const core::Function &function = program.functions[index];
  prepared[index] = std::make_unique<Prepared>(ControlFlow(function));
  std::vector<Symbol> &registers = prepared[index]->registers;
  for (unsigned width : function.widths)
    registers.push_back({width ? terms.zero(width) : never});
  for (const auto &[reg, value] : function.constants)
    registers[reg] = {terms.constant(value)};
  registers[0] = {};
  return *prepared[index];
}

bool Executor::mayEnter(unsigned function) {
  constexpr size_t maxDepth = 400;
  if (calls.size() >= maxDepth)
    recorder.fail("calls nest too deeply for the solver");
  // A call repeats as the input says if a branch has forked since the last one.
  unsigned repeats = 0;
  size_t guardSize = recorder.guard.size();
  for (auto [caller, size] : llvm::reverse(calls))
    if (caller == function)
      repeats += std::exchange(guardSize, size) > size;
  recorder.run.hasInputLoop |= repeats > 0;
  if (repeats > recorder.budget.iterations)
    recorder.stopIf(Stop::Unrolled, always);
  return recorder.spend(program.functions[function].widths.size() / 4) &&
         recorder.isRunning;
}

std::optional<std::vector<Symbol>>
Executor::call(unsigned index, llvm::ArrayRef<Symbol> arguments) {
  if (!mayEnter(index))
    return std::nullopt;
  Prepared &callee = prepare(index);
  Frame frame{program.functions[index], callee.flow, callee.registers,
              recorder.guard.size(),
              std::vector<LoopState>(callee.flow.loops.size())};
  for (auto [reg, value] : llvm::zip(frame.function.parameters, arguments))
    frame.registers[reg] = value;
  calls.emplace_back(index, frame.guardSize);
  int64_t callerMark = std::exchange(memory->frameMark, memory->stackMark());

  advance(frame);
  while (!frame.waiting.empty() && !recorder.run.failure)
    if (resume(frame))
      advance(frame);

  recorder.isRunning = frame.results && !recorder.run.failure;
  if (recorder.isRunning) {
    recorder.guard.truncate(frame.guardSize);
    memory->releaseStack(terms.i64(0));
  }
  memory->frameMark = callerMark;
  calls.pop_back();
  return recorder.isRunning ? std::move(frame.results) : std::nullopt;
}

std::vector<Symbol>
Executor::Frame::listedOperands(const Instruction &instruction) const {
  std::vector<Symbol> values;
  for (core::Reg reg : function.listedOperands(instruction))
    values.push_back(registers[reg]);
  return values;
}

/// One op is one use of each operand, however many instructions read it.
void Executor::chooseOperands(Frame &frame, unsigned pc) {
  const Instruction &instruction = frame.function.code[pc];
  const void *origin = frame.function.origins[pc];
  if (std::exchange(frame.origin, origin) != origin)
    frame.chosen.clear();
  if (core::hasListedOperands(instruction.op))
    return;
  size_t termsBefore = terms.size();
  for (core::Reg reg : {instruction.a, instruction.b, instruction.c})
    if (reg && frame.chosen.insert(reg).second)
      frame.registers[reg] = symbols.chooseAgain(frame.registers[reg]);
  if (instruction.op != Op::Load && instruction.op != Op::Move)
    frame.chosen.insert(instruction.dst);
  else
    frame.chosen.erase(instruction.dst);
  recorder.spend(terms.size() - termsBefore);
}

void Executor::advance(Frame &frame) {
  while (recorder.isRunning) {
    unsigned pc = frame.pc++;
    const Instruction &instruction = frame.function.code[pc];
    if (symbols.choosesPerUse)
      chooseOperands(frame, pc);
    --recorder.budget.steps;
    if (core::isPure(instruction.op)) {
      compute(frame, instruction);
    } else if (instruction.op == Op::Return) {
      return finish(frame, pc, frame.listedOperands(instruction));
    } else if (isJump(instruction.op)) {
      Term staysIf = instruction.op == Op::Jump
                         ? never
                         : recorder.steer(frame.registers[instruction.a]);
      if (!recorder.isRunning || !branch(frame, pc, instruction.imm, staysIf))
        return;
    } else {
      perform(frame, instruction);
    }
    if (!frame.waiting.empty() && recorder.isRunning && meetsOthers(frame, pc))
      return;
  }
}

void Executor::compute(Frame &frame, const Instruction &instruction) {
  const Symbol &a = frame.registers[instruction.a],
               &b = frame.registers[instruction.b];
  Symbol &result = frame.registers[instruction.dst];
  Op op = instruction.op;
  if (op >= Op::Add && op <= Op::UMulOverflows && a.isPlain() && b.isPlain()) {
    result = {terms.apply(op, a.bits, b.bits)};
    return;
  }
  if (core::isFloatOp(op) && usesStorageFormat(instruction))
    return recorder.fail("the solver does not compute in float formats that "
                         "lack a NaN or a zero");
  recorder.budget.steps -=
      instruction.width / 64 * (op == Op::PowMod ? 512 : 1);
  result = symbols.evaluate(instruction, a, b, frame.registers[instruction.c]);
  bool mayBeFree = (op >= Op::FAdd && op <= Op::FSqrt) || op == Op::FLibm ||
                   op == Op::FConvert;
  if (freedoms && mayBeFree && result.bits.isNode())
    freedoms->note(result.bits, instruction);
}

void Executor::performCall(Frame &frame, const Instruction &instruction) {
  if (std::optional<std::vector<Symbol>> results =
          call(instruction.imm, frame.listedOperands(instruction)))
    for (auto [reg, value] :
         llvm::zip(frame.function.resultsOf(instruction), *results))
      frame.registers[reg] = value;
}

Symbol Executor::readInput(unsigned slot, Term index) {
  const std::optional<int64_t> &value = (*fixed)[slot];
  Term element = value && terms.slots[slot].isQuirk()
                     ? terms.zero(terms.slots[slot].width)
                     : terms.input(slot, index);
  if (value)
    element =
        terms.select(terms.eq(index, terms.i64(0)),
                     terms.constant(terms.slots[slot].width, *value), element);
  return {element};
}

void Executor::observe(const Instruction &instruction, const Symbol &a,
                       const Symbol &b, const Symbol &c) {
  Observation observation{&program.labels[instruction.imm], instruction.format,
                          instruction.width, recorder.here()};
  observation.isInParallel = memory->state.parallelDepth > 0;
  if (instruction.op == Op::ObserveBlock) {
    memory->observe({a, b}, c, observation);
    // What unwritten bytes are depends on the reading, which will change.
    if (symbols.reading == Reading::Free ||
        symbols.reading == Reading::Frozen) {
      std::vector<Symbol> elements;
      for (uint64_t index = 0;
           index < observation.maxCount && recorder.spend(4); ++index)
        elements.push_back(
            symbols.chooseAgain(observation.element(symbols, index)));
      observation.elements = std::move(elements);
    }
  } else {
    observation.count = terms.i64(observation.maxCount = 1);
    observation.elements = {a};
  }
  constexpr size_t maxEntries = 1 << 20;
  if (recorder.run.trace.size() > maxEntries)
    recorder.fail("the programs show too much for the solver");
  if (recorder.spend(8) && recorder.isRunning &&
      observation.label->role != core::Label::Shown)
    recorder.run.trace.push_back(std::move(observation));
}

void Executor::perform(Frame &frame, const Instruction &instruction) {
  auto listed = [&](unsigned index) -> const Symbol & {
    return frame.registers[frame.function.lists[instruction.a + index]];
  };
  Op op = instruction.op;
  if (op == Op::Call)
    return performCall(frame, instruction);
  if (op == Op::Copy)
    return memory->copy({listed(0), listed(1)}, {listed(2), listed(3)},
                        listed(4));
  if (op == Op::Fill)
    return memory->fill({listed(0), listed(1)}, listed(2), listed(3));

  const Symbol &a = frame.registers[instruction.a],
               &b = frame.registers[instruction.b],
               &c = frame.registers[instruction.c];
  Symbol &result = frame.registers[instruction.dst];
  switch (op) {
  case Op::Unspecified:
    result = symbols.unspecified(instruction.width);
    return;
  case Op::Input:
    result = readInput(instruction.imm, terms.zext(recorder.steer(a), 64));
    return;
  case Op::UndefinedIf:
    return recorder.stopIf(Stop::Undefined, recorder.steer(a));
  case Op::Require: {
    Term left = recorder.steer(a), right = recorder.steer(b);
    Term holds = terms.apply(comparisonOf(instruction), left, right);
    return recorder.stopIf(Stop::Undefined, terms.invert(holds));
  }
  case Op::IsDefinite:
    recorder.run.steersByChoice |= a.mask != never;
    result = {terms.invert(
        terms.either(terms.either(a.poison, symbols.hasUnspecified(a)),
                     symbols.mayVary(a.bits)))};
    return;
  case Op::ExcludeIf:
  case Op::OverflowIf: {
    // What overflows on poison is poison, and that is no use of it.
    Term counts = terms.invert(a.poison);
    return recorder.stopIf(op == Op::ExcludeIf ? Stop::Excluded
                           : instruction.flags ? Stop::Wraps
                                               : Stop::Overflow,
                           terms.both(counts, recorder.steer(a, counts)));
  }
  case Op::HaltIf:
    return recorder.haltIf(recorder.steer(a));
  case Op::GiveUpIf:
    return recorder.stopIf(Stop::Limited, recorder.steer(a),
                           program.reasons[instruction.imm]);
  case Op::Alloc:
    result = memory->allocate(instruction, a);
    return;
  case Op::Free:
    return memory->free(a);
  case Op::Discard:
    return memory->discard(a);
  case Op::SetLive:
    return memory->setLive(a, instruction.imm);
  case Op::SizeOf:
  case Op::KindOf:
  case Op::HasEscaped:
    result = memory->inspect(instruction, a);
    return;
  case Op::IsAligned:
    result = memory->isAligned({a, b}, instruction.imm);
    return;
  case Op::Restrict:
    return memory->restrict(a, recorder.steer(b), recorder.steer(c));
  case Op::Escape:
    return memory->escape(a);
  case Op::Load:
    result = memory->load(instruction, {a, b});
    return;
  case Op::Store:
    return memory->store(instruction, {a, b}, c);
  case Op::InputBlock:
    return memory->fillWithInput(a, instruction.imm,
                                 instruction.flags &&
                                     !(*fixed)[instruction.imm + 1]);
  case Op::StackMark:
    result = {terms.i64(memory->stackMark())};
    return;
  case Op::StackRelease:
    return memory->releaseStack(recorder.steer(a));
  case Op::Address:
  case Op::AddressBlock:
  case Op::AddressOffset:
    result = memory->convertAddress(op, a, b);
    return;
  case Op::ParallelBegin:
  case Op::IterationBegin:
  case Op::ParallelEnd:
    return memory->markParallel(op);
  case Op::Variant:
    if (static_cast<core::OrderUse>(instruction.imm) == core::OrderUse::Obliged)
      recorder.fail("the order of a parallel loop may matter");
    result = {terms.i64(0)};
    return;
  case Op::Observe:
  case Op::ObserveBlock:
    return observe(instruction, a, b, c);
  default:
    return recorder.fail("the solver does not know an instruction");
  }
}

} // namespace assay::smt
