#include "oracles/native/NativeFunction.h"

#include "oracles/native/Harness.h"
#include "oracles/native/Lowering.h"

using namespace assay;

struct NativeFunction::Answer {
  NativeRun::Kind kind = NativeRun::Unavailable;
  std::string reason;
  std::vector<core::Label> labels;
  RawTrace trace;
  bool hasRounded = false, isApproximate = false;
  std::vector<uint8_t> slotsRead;
};

NativeFunction::NativeFunction(const TranslatedFunction &function,
                               Limits limits, bool optimizes)
    : translated(function), limits(limits), optimizes(optimizes),
      worker(limits) {
  // What is plainly out of reach costs no process.
  if (function.function->getParentOp() != function.translator.root)
    obstacle = "the function is in a nested module";
  else if (function.translator.interface.target &&
           !function.translator.symbols.lifetimeLists.empty())
    obstacle = "the module has constructors or destructors";
  else
    obstacle = llvm::toString(
        Lowering::plan(*extractFunction(function.function)).takeError());
}

NativeFunction::~NativeFunction() = default;

llvm::Error NativeFunction::compile() {
  mlir::OwningOpRef<mlir::ModuleOp> module =
      extractFunction(translated.function);
  Lowering lowering = llvm::cantFail(Lowering::plan(*module));
  lowering.speedsUp = optimizes;
  isApproximate = lowering.approximates;
  if (llvm::Error error = lowering.apply(*module))
    return error;
  notePass("LLVM");
  return Harness::build(std::move(module), translated, optimizes)
      .moveInto(harness);
}

NativeFunction::Answer NativeFunction::serve(const core::Input &input) {
  if (!harness)
    if (llvm::Error error = compile())
      return {.reason = llvm::toString(std::move(error))};
  HostMachine &machine = harness->machine();
  // In this worker, that phase stands for the native code.
  enterPhase(Phase::Pass);
  bool hasReturned = machine.run(input);
  enterPhase(Phase::Judge);

  return {.kind = hasReturned            ? NativeRun::Returned
                  : machine.metUndefined ? NativeRun::Crashed
                                         : NativeRun::GaveUp,
          .reason = hasReturned ? "" : machine.stopReason,
          .labels = harness->labels().vec(),
          .trace = std::move(machine.trace),
          .hasRounded = harness->hasRounded,
          .isApproximate = isApproximate,
          .slotsRead = machine.slotsRead};
}

static NativeRun runOfDeath(const Death &death) {
  if (death.phase != Phase::Pass) {
    std::string words = lastWords(death.log);
    return {NativeRun::Unavailable,
            (death.pass.empty() ? "the native worker" : death.pass) +
                " dies: " + (words.empty() ? death.description : words)};
  }
  bool metLimit = death.cause == Death::Cause::Memory ||
                  death.cause == Death::Cause::StackOverflow;
  return {metLimit                               ? NativeRun::GaveUp
          : death.cause == Death::Cause::Timeout ? NativeRun::TimedOut
                                                 : NativeRun::Crashed,
          death.description};
}

NativeRun NativeFunction::run(const core::Input &input) {
  if (!obstacle.empty())
    return {NativeRun::Unavailable, obstacle};
  Reply<Answer> reply = worker.call(&NativeFunction::serve, this, input);
  Answer answer = reply ? std::move(*reply) : Answer();
  NativeRun run = reply.death ? runOfDeath(*reply.death)
                              : NativeRun{answer.kind, answer.reason};
  // The lowered program may read what the interpreter's never does, such as a
  // global that has become bytes. The two runs then have different inputs.
  size_t known = translated.translator.interface.slots.size();
  if (known < answer.slotsRead.size() &&
      llvm::is_contained(llvm::drop_begin(answer.slotsRead, known), 1))
    run = {NativeRun::Unavailable, "the lowering changes the form of an input"};
  if (run.kind == NativeRun::Unavailable)
    obstacle = run.reason;
  run.hasRounded = answer.hasRounded;
  run.isApproximate = answer.isApproximate;
  run.slotsRead = std::move(answer.slotsRead);

  run.program.labels = std::move(answer.labels);
  for (core::Label &label : run.program.labels) {
    // A type that the worker has made does not exist here.
    label.type = nullptr;
    for (const core::Label &own : translated.translator.program.labels)
      if (own.name == label.name && own.role == label.role)
        label.type = own.type;
  }
  const auto *bytes =
      reinterpret_cast<const uint8_t *>(answer.trace.bytes.data());
  std::vector<uint8_t> unmarked;
  for (const RawTrace::Entry &entry : answer.trace.entries) {
    uint64_t size = entry.count * core::elementBytes(entry.width);
    unmarked.resize(std::max<size_t>(unmarked.size(), size));
    run.trace.append(entry.label, entry.format, entry.width, entry.count, bytes,
                     unmarked.data(), unmarked.data());
    bytes += size;
  }
  return run;
}
