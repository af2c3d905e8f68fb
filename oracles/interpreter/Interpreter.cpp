// The interpreter's registers, calls and checks: every instruction in full.

#include "oracles/interpreter/Interpreter.h"

#include "oracles/ir/Evaluate.h"

using namespace assay::core;
using llvm::APInt;
using llvm::ArrayRef;

Outcome Interpreter::run(const Program &newProgram,
                         ArrayRef<InputSlot> newSlots, const Input &newInput,
                         const RunOptions &newOptions) {
  program = &newProgram;
  slots = newSlots;
  input = &newInput;
  options = newOptions;
  outcome = {};
  frames.clear();
  races = {};
  observed.clear();
  snapshot.reset();
  floats.reset();
  // A note takes some twenty times the room of its float.
  uint64_t noteBytes = 2 * options.byteLimit;
  if (options.encloses && newProgram.hasLooseFloats)
    floats.emplace(0, noteBytes);
  else if (options.variant && newProgram.statedFreedoms)
    floats.emplace(options.variant, noteBytes);
  readCounts.assign(slots.size(), 0);
  memory.reset(newProgram, options.reading, input->seed, options.byteLimit);

  if (runFunction(Program::initializer)) {
    memory.protectConstants();
    runFunction(Program::entry);
  }
  outcome.showsOrder |= races.showsOrder;
  if (races.showsOrder && options.reading != Reading::Garbage)
    outcome.control |= Opaque;
  if (floats) {
    outcome.extraSteps = floats->work;
    observed.hasEnclosures = options.encloses && !floats->isExhausted();
  }
  return outcome;
}

bool Interpreter::runFunction(unsigned index) {
  enter(program->functions[index], {});
  while (!frames.empty())
    if (!runFrame())
      return false;
  return true;
}

/// Runs the top frame until it calls or returns.
bool Interpreter::runFrame() {
  const Instruction *code = frames.back().function->code.data();
  Register *own = registers.data() + frames.back().base;
  FastContext context{code,
                      memory,
                      races,
                      outcome.steps,
                      options.stepLimit,
                      floats ? &*floats : nullptr};
  if (floats)
    floats->setFrame(*frames.back().function, frames.back().base);
  while (true) {
    const Instruction *slow = runFast(code + frames.back().next, own, context);
    frames.back().next = slow + 1 - code;
    if (!step(*slow))
      return false;
    if (slow->op == Op::Call || slow->op == Op::Return)
      return true;
  }
}

bool Interpreter::stop(Outcome::Kind kind, const char *reason) {
  outcome.kind = kind;
  outcome.reason = reason;
  const Frame &frame = frames.back();
  size_t index = frame.next ? frame.next - 1 : 0;
  outcome.instruction = &frame.function->code[index];
  outcome.origin = frame.function->origins[index];
  // A helper that comes from no op fails on behalf of its caller.
  for (const Frame &caller : llvm::drop_begin(llvm::reverse(frames)))
    if (!outcome.origin)
      outcome.origin = caller.function->origins[caller.next - 1];
  return false;
}

Value Interpreter::read(Reg reg) const {
  const Frame &frame = frames.back();
  const Register &held = registers[frame.base + reg];
  if (held.marks & boxed)
    return boxes[frame.base + reg];
  return Value(APInt(frame.function->widths[reg], held.bits), held.marks);
}

void Interpreter::write(Reg reg, Value value) {
  if (options.reading == Reading::Garbage)
    value.unspecified.clearAllBits();
  if (floats && value.marks & Loose)
    floats->forget(reg);
  size_t index = frames.back().base + reg;
  registers[index] = {value.bits.getRawData()[0], value.marks};
  if (value.bits.getBitWidth() <= 64 && value.unspecified.isZero())
    return;
  registers[index].marks |= boxed;
  if (boxes.size() <= index)
    boxes.resize(registers.size());
  boxes[index] = std::move(value);
}

void Interpreter::writeResult(const Instruction &instruction, Value result) {
  if (!floats || !(result.marks & Loose))
    return write(instruction.dst, std::move(result));
  using Word = FloatTracker::Word;
  Word word = Word::of(result);
  floats->compute(instruction,
                  {Word::of(read(instruction.a)), Word::of(read(instruction.b)),
                   Word::of(read(instruction.c))},
                  word);
  result.marks = word.marks;
  if (instruction.width <= 64)
    result.bits = word.bits;
  FloatNote note = floats->noteOf(instruction.dst);
  write(instruction.dst, std::move(result));
  floats->noteOf(instruction.dst) = note;
}

void Interpreter::move(size_t to, size_t from) {
  registers[to] = registers[from];
  if (floats && registers[to].marks & Loose)
    floats->move(to, from);
  if (!(registers[to].marks & boxed))
    return;
  if (boxes.size() <= to)
    boxes.resize(registers.size());
  boxes[to] = boxes[from];
}

Value Interpreter::freshUnspecified(unsigned width) {
  if (options.reading == Reading::Garbage)
    return Value(randomBits(width, memory.garbage()));
  Value value(APInt::getZero(width));
  if (options.reading == Reading::Poison)
    value.marks = Poison;
  else
    value.unspecified.setAllBits();
  return value;
}

bool Interpreter::readControl(Reg reg, uint64_t &bits) {
  const Register &held = registers[frames.back().base + reg];
  bits = held.bits;
  outcome.control |= held.marks & ~(Poison | boxed);
  if (held.marks & Poison) {
    outcome.usedPoison = true;
    return stop(Outcome::Undefined, "a condition, index or address is poison");
  }
  if (held.marks & boxed && !read(reg).unspecified.isZero())
    return stop(Outcome::Excluded,
                "a condition, index or address is unspecified");
  return true;
}

bool Interpreter::enter(const Function &function, ArrayRef<Reg> arguments) {
  size_t callerBase = frames.empty() ? 0 : frames.back().base;
  size_t base =
      frames.empty() ? 0 : callerBase + frames.back().function->widths.size();
  size_t end = base + function.widths.size();
  if (frames.size() >= maxCallDepth ||
      (base && end * sizeof(Register) > options.byteLimit))
    return stop(Outcome::GaveUp, "calls nest too deeply");
  if (registers.size() < end)
    registers.resize(end);
  std::fill(registers.begin() + base, registers.begin() + end, Register());
  outcome.steps += function.widths.size() / 8;

  frames.push_back({&function, base, 0, memory.stackMark()});
  for (const auto &[reg, value] : function.constants) {
    if (value.getBitWidth() <= 64)
      registers[base + reg].bits = value.getZExtValue();
    else
      write(reg, Value(value));
  }
  for (auto [parameter, argument] : llvm::zip(function.parameters, arguments))
    move(base + parameter, callerBase + argument);
  return true;
}

void Interpreter::leave(ArrayRef<Reg> results) {
  Frame callee = frames.back();
  frames.pop_back();
  memory.releaseStack(callee.stackMark);
  if (frames.empty())
    return;
  const Frame &caller = frames.back();
  const Instruction &call = caller.function->code[caller.next - 1];
  for (auto [receiver, result] :
       llvm::zip(caller.function->resultsOf(call), results))
    move(caller.base + receiver, callee.base + result);
}

bool Interpreter::require(const Instruction &instruction) {
  uint64_t unused = 0;
  if (!readControl(instruction.a, unused) ||
      !readControl(instruction.b, unused))
    return false;
  APInt a = read(instruction.a).bits, b = read(instruction.b).bits;
  if (isMet(instruction, a, b))
    return true;
  outcome.operands = {a.sextOrTrunc(64).getSExtValue(),
                      b.sextOrTrunc(64).getSExtValue()};
  return stop(Outcome::Undefined, program->reasons[instruction.imm]);
}

bool Interpreter::checkSteps() {
  return outcome.steps <=
             options.stepLimit * (options.detectsRepetition ? 2 : 1) ||
         stop(Outcome::OutOfSteps, "the step limit");
}

/// Called after each jump beyond the limit. It finds a cycle by Brent's method:
/// it compares with a snapshot, which it renews at doubling distances.
bool Interpreter::checkRepetition() {
  const Frame &frame = frames.back();
  size_t used = frame.base + frame.function->widths.size();
  auto hasSameBoxes = [&] {
    for (size_t index = 0; index < used; ++index)
      if (registers[index].marks & boxed &&
          boxes[index].bits != snapshot->boxes[index].bits)
        return false;
    return true;
  };
  if (snapshot && snapshot->frames.back() == frame &&
      std::equal(snapshot->registers.begin(), snapshot->registers.end(),
                 registers.begin()) &&
      hasSameBoxes() && snapshot->frames == frames) {
    if (memory.fingerprint() == snapshot->memory) {
      outcome.isSilent = snapshot->entries == observed.entries.size();
      for (const Frame &running : frames)
        outcome.stack.push_back(
            running.function->origins[running.next - (&running != &frame)]);
      return stop(Outcome::Endless, "its state repeats, so it never ends");
    }
    outcome.steps += options.stepLimit / 256;
  }
  uint64_t beyond = outcome.steps - options.stepLimit;
  if (!snapshot || beyond > 2 * snapshot->steps + 64)
    snapshot = {{registers.begin(), registers.begin() + used},
                boxes,
                frames,
                memory.fingerprint(),
                beyond,
                observed.entries.size()};
  return true;
}

/// How a check that holds ends the run.
static Outcome::Kind endingOf(Op check, bool excusesOverflow) {
  switch (check) {
  case Op::OverflowIf:
    return excusesOverflow ? Outcome::Excluded : Outcome::Undefined;
  case Op::ExcludeIf:
    return Outcome::Excluded;
  case Op::GiveUpIf:
    return Outcome::GaveUp;
  case Op::HaltIf:
    return Outcome::Returned;
  default:
    return Outcome::Undefined;
  }
}

/// Whether a target may give either sign to the result of a float op: a zero
/// under NoSignedZeros, or a NaN that it has computed and not just converted.
static bool picksSign(const Instruction &instruction, const Value &result) {
  if (!result.unspecified.isSignBitSet() || instruction.op == Op::FCompare)
    return false;
  if (instruction.flags & NoSignedZeros && result.unspecified.isSignMask())
    return true;
  return instruction.op != Op::FConvert &&
         isKnownNaN(result, instruction.format);
}

bool Interpreter::step(const Instruction &instruction) {
  Op op = instruction.op;
  if (isPure(op)) {
    Value a = read(instruction.a);
    Value result =
        evaluate(instruction, a, read(instruction.b), read(instruction.c));
    if (op == Op::Freeze && a.isPoison() && options.reading == Reading::Garbage)
      result.bits = randomBits(instruction.width, memory.garbage());
    if (options.reading == Reading::Garbage && isFloatOp(op) &&
        picksSign(instruction, result) && memory.garbage() >> 63)
      result.bits.flipBit(instruction.width - 1);
    outcome.usedOpaque |= op == Op::Mix && !instruction.flags;
    // Wide arithmetic is slow enough to count.
    outcome.steps += (instruction.width / 64) * (op == Op::PowMod ? 512 : 4);
    writeResult(instruction, std::move(result));
    return true;
  }

  const Function &function = *frames.back().function;
  uint64_t a = 0;
  switch (op) {
  case Op::Unspecified:
    write(instruction.dst, freshUnspecified(instruction.width));
    return true;
  case Op::Input:
    if (!readControl(instruction.a, a))
      return false;
    readCounts[instruction.imm] = std::max(readCounts[instruction.imm], a + 1);
    write(instruction.dst,
          Value(input->element(slots[instruction.imm], instruction.imm, a)));
    return true;
  case Op::JumpUnless:
    if (!readControl(instruction.a, a))
      return false;
    [[fallthrough]];
  case Op::Jump:
    if (a == 0)
      frames.back().next = instruction.imm;
    return outcome.steps <= options.stepLimit ||
           (checkSteps() && checkRepetition());
  case Op::Call:
    return checkSteps() && enter(program->functions[instruction.imm],
                                 function.listedOperands(instruction));
  case Op::Return:
    leave(function.listedOperands(instruction));
    return true;
  case Op::IsDefinite: {
    Value value = read(instruction.a);
    write(instruction.dst,
          Value(APInt(1, !value.isPoison() && (value.unspecified.isZero() ||
                                               value.marks & Frozen))));
    return true;
  }
  case Op::OverflowIf:
    if (instruction.flags && !options.excusesOverflow)
      return true;
    [[fallthrough]];
  case Op::ExcludeIf:
    // What overflows on poison is poison, and that is no use of it.
    if (read(instruction.a).isPoison())
      return true;
    [[fallthrough]];
  case Op::UndefinedIf:
  case Op::GiveUpIf:
  case Op::HaltIf:
    return readControl(instruction.a, a) &&
           (a == 0 || stop(endingOf(op, options.excusesOverflow),
                           program->reasons[instruction.imm]));
  case Op::Require:
    return require(instruction);
  case Op::ParallelBegin:
    races.beginLoop();
    return true;
  case Op::IterationBegin:
    races.beginIteration();
    return true;
  case Op::ParallelEnd:
    races.endLoop();
    return true;
  case Op::TaskBegin:
    races.beginTask();
    return true;
  case Op::TaskEnd:
    races.endTask();
    return true;
  case Op::Signal:
    write(instruction.dst, Value(APInt(64, races.signal())));
    return true;
  case Op::Await:
    if (!readControl(instruction.a, a))
      return false;
    races.await(a);
    return true;
  case Op::Variant:
    outcome.showsOrder |=
        static_cast<OrderUse>(instruction.imm) != OrderUse::Watched;
    write(instruction.dst, Value(APInt(64, options.variant)));
    return true;
  case Op::Observe:
    outcome.showsOrder |= races.isActive();
    // The iterations of a source's parallel loop may come in any order.
    if (races.isActive() && options.reading != Reading::Garbage)
      outcome.control |= Opaque;
    observed.append(instruction.imm, instruction.format, read(instruction.a));
    if (floats && read(instruction.a).marks & Loose)
      observed.shadow.write(observed.entries.back().start, instruction.width,
                            floats->noteOf(instruction.a));
    return observed.entries.size() <=
               options.byteLimit / sizeof(Trace::Entry) ||
           stop(Outcome::GaveUp, "the limit on output");
  default:
    return stepMemory(instruction);
  }
}
