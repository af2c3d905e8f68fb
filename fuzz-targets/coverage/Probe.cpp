#include "fuzz-targets/coverage/Probe.h"

#include "oracles/ir/Random.h"
#include "passes/pipeline/Pipeline.h"
#include "passes/runners/Toolchain.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/xxhash.h"

#include <ucontext.h>

using namespace assay;

// A signal handler takes no context.
static Probe *installedProbe = nullptr;

static constexpr size_t featureBits = 1 << 24;

/// Outside passes, the copy of a large library is moved away. That of a small
/// one stays, and is armed for the harness as if that were a pass, which is
/// cheaper than the system calls.
static bool staysExposed(const Breakpoints &breakpoints) {
  constexpr size_t smallBlocks = 50000;
  return breakpoints.library.blocks.size() < smallBlocks;
}

Probe::Probe(BlockCoverage &coverage, Novelty *novelty)
    : coverage(coverage), enginesNovelty(novelty), novelty(novelty),
      known(outsidePasses + 1, coverage.blockLimit),
      knownFeatures(1, featureBits),
      rewrites([this](uint64_t feature) { report(feature); }) {
  bool isOfTool = coverage.toolchain && coverage.toolchain->isExternal();
  if (isOfTool)
    tool = ToolCode::create(*coverage.toolchain);
  for (const Library &library : coverage.libraries)
    if (tool)
      libraries.push_back(
          Breakpoints::createIn(&tool->byteAt(library.address), library));
    else if (!isOfTool && !library.blocks.empty())
      if (auto breakpoints = Breakpoints::create(library))
        libraries.push_back(std::move(breakpoints));
}

Probe::~Probe() {
  libraries.clear();
  if (installedProbe == this) {
    installedProbe = nullptr;
    std::signal(SIGTRAP, SIG_DFL);
  }
}

void Probe::onTrap(int number, siginfo_t *, void *context) {
#ifdef __x86_64__
  greg_t &next = static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP];
  for (const auto &breakpoints : installedProbe->libraries)
    if (std::optional<size_t> block = breakpoints->disarm(next - 1)) {
      --next;
      return installedProbe->reach(*block);
    }
#endif
  // The trap is the pass's own.
  std::signal(number, SIG_DFL);
  raise(number);
}

void Probe::install() {
  if (std::exchange(installedProbe, this) == this)
    return;
  struct sigaction action = {};
  action.sa_sigaction = onTrap;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGTRAP, &action, nullptr);
  leave();
}

void Probe::start(Runner &runner, bool isEngines) {
  novelty = isEngines ? enginesNovelty : nullptr;
  latest->count = 0;
  latest->hasFoundFirst = false;
  if (tool)
    return runner.observeTool(std::bind_front(&Probe::observeTool, this));
  install();
  runner.observe([this](llvm::function_ref<void()> perform,
                        const mlir::tracing::Action &action) {
    observe(perform, action);
  });
}

void Probe::stop(Runner &runner) {
  runner.observe(nullptr);
  runner.observeTool(nullptr);
}

void Probe::forget() {
  known.clear();
  knownFeatures.clear();
  rewrites = RewriteWatch([this](uint64_t feature) { report(feature); });
  lastPass = outsidePasses;
}

void Probe::forget(NewBlock reached) {
  for (unsigned row : {reached.pass, BlockCoverage::anyPass})
    known.reset(row, reached.block);
  lastPass = outsidePasses;
}

void Probe::forget(const Library &library) {
  for (unsigned row = 0; row <= BlockCoverage::anyPass; ++row)
    std::fill_n(known.row(row) + library.firstBlock / BitTable::wordBits,
                llvm::divideCeil(library.numBlocks(), BitTable::wordBits), 0);
  lastPass = outsidePasses;
}

void Probe::hide() {
  if (!tool)
    for (const auto &breakpoints : libraries)
      breakpoints->expose(false);
}

void Probe::report(uint64_t feature) {
  if (novelty && knownFeatures.set(0, feature % featureBits))
    novelty->add(feature);
}

void Probe::reach(size_t block) {
  if (!known.set(current, block) || current == outsidePasses)
    return;
  latest->hasFoundFirst |= coverage.add(current, block);
  // Most of what is new to one pass alone is shared code, of which there is too
  // much for the counters. One feature is enough to keep the case.
  bool isNewToAll = known.set(BlockCoverage::anyPass, block);
  if (isNewToAll && latest->count < latest->blocks.size())
    latest->blocks[latest->count++] = {current, block};
  if (novelty && (isNewToAll || novelty->empty()))
    novelty->add(
        core::mixSeeds(isNewToAll ? BlockCoverage::anyPass : current, block));
}

void Probe::readCounters(const Library &library) {
  constexpr size_t stretch = 256;
  static constexpr std::array<uint8_t, stretch> zeros = {};
  for (size_t first = 0; first < library.counters.size(); first += stretch) {
    auto counters = library.counters.drop_front(first).take_front(stretch);
    if (std::equal(counters.begin(), counters.end(), zeros.begin()))
      continue;
    for (auto [offset, count] : llvm::enumerate(counters))
      if (count != 0) {
        size_t block = library.firstBlock + first + offset;
        reach(block);
        report(core::mixSeeds(~block, llvm::Log2_32(count)));
      }
  }
}

void Probe::enter(unsigned pass) {
  current = pass;
  for (const Library &library : coverage.libraries)
    llvm::fill(llvm::MutableArrayRef(library.counters), 0);
  for (const auto &breakpoints : libraries) {
    if (pass != lastPass || staysExposed(*breakpoints))
      breakpoints->armAllBut(known.row(pass));
    breakpoints->expose(true);
  }
  lastPass = pass;
}

void Probe::leave() {
  for (const auto &breakpoints : libraries) {
    if (staysExposed(*breakpoints))
      breakpoints->armAllBut(known.row(outsidePasses));
    breakpoints->expose(staysExposed(*breakpoints));
  }
  if (current != outsidePasses)
    for (const Library &library : coverage.libraries)
      readCounters(library);
  current = outsidePasses;
}

void Probe::observeTool(llvm::function_ref<void(WatchedCode *)> perform,
                        llvm::StringRef pipeline) {
  current = coverage.numberOf(llvm::join(passNames(pipeline), ","));
  for (const auto &breakpoints : libraries)
    breakpoints->armAllBut(known.row(current));
  preload::CodeRecord &record = tool->copy.record();
  record.count = 0;
  perform(&tool->copy);
  for (uintptr_t pointer : std::span(record.reached).first(record.count))
    for (const auto &breakpoints : libraries)
      if (std::optional<CodeAddress> address = tool->addressOf(pointer))
        if (std::optional<size_t> block = breakpoints->disarm(
                reinterpret_cast<uintptr_t>(tool->code.memoryOf(*address))))
          reach(*block);
}

void Probe::observe(llvm::function_ref<void()> perform,
                    const mlir::tracing::Action &action) {
  if (current != outsidePasses) {
    if (novelty && action.getTag() == mlir::ApplyPatternAction::tag)
      return rewrites.tryPattern(perform, action);
    // A pass that another one runs counts as the outer one.
    return perform();
  }
  auto *execution = llvm::dyn_cast<mlir::PassExecutionAction>(&action);
  llvm::StringRef name = execution ? execution->getPass().getArgument() : "";
  if (name.empty())
    return perform();

  if (novelty)
    rewrites.beginPass(llvm::xxh3_64bits(name), execution->getOp());
  enter(coverage.numberOf(name));
  perform();
  leave();
  if (novelty)
    rewrites.endPass();
}
