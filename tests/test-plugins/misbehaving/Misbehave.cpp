// A pass that goes wrong in a chosen way, in functions that hold a chosen op.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"

#include <cstdlib>
#include <thread>

using namespace mlir;

static constexpr const char *taintVariable = "MISBEHAVE_TAINT";

[[gnu::noinline]] static void writeThrough(volatile int *pointer) {
  *pointer = 1;
}

[[gnu::noinline]] static int recurse(const volatile int *depth) {
  volatile int next = *depth + 1;
  return next < 0 ? 0 : recurse(&next) + next;
}

[[noreturn]] static void hoardMemory() {
  std::vector<std::string> hoard;
  while (true)
    hoard.emplace_back(1 << 20, 'x');
}

[[noreturn]] static void spin() {
  for (volatile unsigned count = 0;;)
    count = count + 1;
}

namespace {
struct MisbehavePass : PassWrapper<MisbehavePass, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MisbehavePass)

  MisbehavePass() = default;
  MisbehavePass(const MisbehavePass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "misbehave"; }
  StringRef getDescription() const override { return "Go wrong on purpose"; }

  void runOnOperation() override {
    Operation *victim = nullptr;
    getOperation().walk([&](Operation *op) {
      if (!victim && op->getName().getStringRef() == trigger)
        victim = op;
    });
    // A stray write, after which the process breaks every function.
    if (how == "taint") {
      if (victim)
        setenv(taintVariable, "", /*replace=*/1);
      if (std::getenv(taintVariable))
        getOperation().getBody().emplaceBlock();
      return;
    }
    // Another, which spoils the type f64 for later cases alone.
    if (how == "scribble") {
      std::string text;
      llvm::raw_string_ostream stream(text);
      getOperation()->getParentOp()->print(stream,
                                           OpPrintingFlags().assumeVerified());
      if (!StringRef(text).contains("f64"))
        std::memset(
            static_cast<void *>(Float64Type::get(&getContext()).getImpl()), 0,
            sizeof(void *));
      return;
    }
    // With `once`, only the first run that gets here misbehaves.
    if (!victim || (!once.empty() && llvm::sys::fs::create_directory(
                                         once, /*IgnoreExisting=*/false)))
      return;
    endProcess();
    damage(victim);
  }

  void endProcess() {
    volatile int zero = 0;
    if (how == "segfault")
      writeThrough(reinterpret_cast<int *>(zero)); // NOLINT: the fault
    else if (how == "fatal")
      llvm::report_fatal_error("the pass gave up");
    else if (how == "exit")
      std::exit(0);
    else if (how == "recurse")
      zero = recurse(&zero);
    else if (how == "memory")
      hoardMemory();
    else if (how == "spin")
      spin();
    else if (how == "sleep")
      std::this_thread::sleep_for(std::chrono::hours(1));
  }

  void damage(Operation *victim) {
    if (how == "swap-if-large" && (sizes.empty() || sizes[0] < 2))
      return;
    if (StringRef(how).starts_with("swap")) {
      Value left = victim->getOperand(0);
      victim->setOperand(0, victim->getOperand(1));
      victim->setOperand(1, left);
    } else if (how == "invalid") {
      victim->setOperand(0, victim->getResult(0));
    } else if (how == "null") {
      victim->getOpOperand(0).drop();
    } else if (how == "chatter") {
      llvm::outs() << "chatter\n";
      llvm::outs().flush();
      victim->emitError("only a complaint");
    } else {
      if (how == "decline")
        victim->emitError("cannot handle this op");
      else if (how == "contract")
        victim->emitError("broken invariant: a promise was not kept");
      signalPassFailure();
    }
  }

  Option<std::string> how{
      *this, "how",
      llvm::cl::desc("segfault, fatal, exit, recurse, memory, spin, sleep, "
                     "swap, swap-if-large, invalid, null, taint, scribble, "
                     "chatter, decline, contract or silent")};
  Option<std::string> trigger{*this, "op", llvm::cl::init("arith.subi"),
                              llvm::cl::desc("The op that sets it off")};
  ListOption<int64_t> sizes{*this, "sizes",
                            llvm::cl::desc("The first is large from 2 on")};
  Option<std::string> once{*this, "once",
                           llvm::cl::desc("A folder that marks the first run")};
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "misbehaving", "1",
          [] { PassRegistration<MisbehavePass>(); }};
}
