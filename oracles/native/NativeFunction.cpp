#include "oracles/native/NativeFunction.h"

#include "isolation/Wire.h"
#include "oracles/native/Harness.h"
#include "oracles/native/Lowering.h"

using namespace assay;

namespace {
struct WiredLabel {
  std::string name;
  core::Label::Role role;
  unsigned style;
};

auto wireFields(WiredLabel &label) {
  return std::tie(label.name, label.role, label.style);
}

/// The listed elements of one slot of an input.
struct WiredSlot {
  unsigned width = 0;
  std::vector<uint64_t> words;
};

auto wireFields(WiredSlot &slot) { return std::tie(slot.width, slot.words); }

struct NativeAnswer {
  NativeRun::Kind kind;
  std::string reason;
  std::vector<WiredLabel> labels;
  RawTrace trace;
  bool hasRounded = false, isApproximate = false;
  std::vector<uint8_t> slotsRead;
};

auto wireFields(NativeAnswer &answer) {
  return std::tie(answer.kind, answer.reason, answer.labels,
                  answer.trace.entries, answer.trace.bytes, answer.hasRounded,
                  answer.isApproximate, answer.slotsRead);
}
} // namespace

static std::string inputToWire(const core::Input &input) {
  std::vector<WiredSlot> slots(input.listed.size());
  for (auto [slot, elements] : llvm::zip(slots, input.listed))
    for (const llvm::APInt &element : elements) {
      slot.width = element.getBitWidth();
      llvm::append_range(slot.words, llvm::ArrayRef(element.getRawData(),
                                                    element.getNumWords()));
    }
  return toWire(slots, input.filling, input.seed);
}

static core::Input inputFromWire(llvm::StringRef bytes) {
  core::Input input;
  std::vector<WiredSlot> slots;
  fromWire(bytes, slots, input.filling, input.seed);
  for (const WiredSlot &slot : slots) {
    auto &elements = input.listed.emplace_back();
    unsigned count = llvm::APInt::getNumWords(slot.width);
    for (size_t at = 0; at < slot.words.size(); at += count)
      elements.emplace_back(slot.width, llvm::ArrayRef(&slot.words[at], count));
  }
  return input;
}

NativeFunction::NativeFunction(const TranslatedFunction &function,
                               Limits limits)
    : translated(function), limits(limits),
      worker([this](llvm::StringRef request) { return serve(request); },
             limits) {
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
  isApproximate = lowering.approximates;
  if (llvm::Error error = lowering.apply(*module))
    return error;
  notePass("LLVM");
  return Harness::build(std::move(module), translated).moveInto(harness);
}

std::string NativeFunction::serve(llvm::StringRef request) {
  if (!harness)
    if (llvm::Error error = compile())
      return toWire(NativeAnswer{NativeRun::Unavailable,
                                 llvm::toString(std::move(error))});
  core::Input input = inputFromWire(request);
  HostMachine &machine = harness->machine();
  // In this worker, that phase stands for the native code.
  enterPhase(Phase::Pass);
  bool hasReturned = machine.run(input);
  enterPhase(Phase::Judge);

  NativeAnswer answer{.kind = hasReturned            ? NativeRun::Returned
                              : machine.metUndefined ? NativeRun::Crashed
                                                     : NativeRun::GaveUp,
                      .reason = hasReturned ? "" : machine.stopReason,
                      .trace = std::move(machine.trace),
                      .hasRounded = harness->hasRounded,
                      .isApproximate = isApproximate,
                      .slotsRead = machine.slotsRead};
  for (const core::Label &label : harness->labels())
    answer.labels.push_back({label.name, label.role, label.style});
  return toWire(answer);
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
  Reply reply = worker.call(inputToWire(input));
  NativeAnswer answer;
  if (!reply.death)
    fromWire(reply.answer, answer);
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

  for (WiredLabel &label : answer.labels) {
    // A type that the worker has made does not exist here.
    const void *type = nullptr;
    for (const core::Label &own : translated.translator.program.labels)
      if (own.name == label.name && own.role == label.role)
        type = own.type;
    run.program.labels.push_back(
        {std::move(label.name), label.role, type, label.style});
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
