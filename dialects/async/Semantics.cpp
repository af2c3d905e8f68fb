// The async dialect, its run time and its coroutines. A task runs to its end
// where it starts, and races with all that does not wait for it.

#include "dialects/async/Dialect.h"
#include "oracles/translate/ParallelOrder.h"
#include "oracles/translate/outside/Calls.h"
#include "oracles/translate/outside/Endings.h"

#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace assay {

using core::Op;

namespace {
/// A token, a value or a group. It is a block that ends with its last
/// reference.
struct Future {
  enum Field { References, Pending, IsError, Signal, Members, Payload };

  Future(Translator &t, Scalar block) : t(t), block(block) {}
  Future(Translator &t, Value value) : Future(t, t.scalar(value)) {}
  static Future create(Translator &t, Type type, int64_t references,
                       Scalar pending);

  core::Pointer at(Field field) const { return {block, t.i64(8 * field)}; }
  Scalar get(Field field) const { return t.load(at(field), 64); }
  void set(Field field, Scalar value) const { t.store(at(field), value); }
  void add(Field field, int64_t count) const { set(field, get(field) + count); }

  void drop(int64_t count) const;
  /// It is ready, after all that has happened so far.
  void finish() const;
  void await() const;
  /// The value that it holds, which stays there.
  Scalars load(Type type) const;

  Translator &t;
  Scalar block;
};
} // namespace

Future Future::create(Translator &t, Type type, int64_t references,
                      Scalar pending) {
  int64_t bytes = 8 * int64_t{Payload};
  if (auto value = dyn_cast<async::ValueType>(type))
    bytes += static_cast<int64_t>(t.info(value.getValueType()).elementBytes());
  Future future(t, t.alloc(core::BlockKind::Value, t.i64(bytes)));
  future.set(References, t.i64(references));
  future.set(Pending, pending);
  for (Field field : {IsError, Signal, Members})
    future.set(field, t.i64(0));
  return future;
}

void Future::drop(int64_t count) const {
  add(References, -count);
  t.undefinedIf(t.isNegative(get(References)),
                "more references are dropped than are held");
  t.ifThen(t.isZero(get(References)), [&] { t.perform(Op::Discard, block); });
}

void Future::finish() const {
  t.require(Op::Eq, get(Pending), t.i64(1), "an async value is set twice");
  set(Pending, t.i64(0));
  set(Signal, t.signal());
}

void Future::await() const {
  // All tasks that have started have also ended.
  Scalar hangs = ~t.isZero(get(Pending));
  t.giveUpIf(hangs & t.boolean(isInParallelLoop(t.currentOp())),
             "a task waits for a later one");
  t.undefinedIf(hangs, "an await of what no task has finished");
  t.await(get(Signal));
}

Scalars Future::load(Type type) const {
  const TypeInfo &held = t.info(type);
  Scalars parts = loadParts(at(Payload), held);
  return held.kind == TypeInfo::Tensor ? View::fromParts(held, parts)
                                             .clone(core::BlockKind::Value)
                                             .toParts(held)
                                       : parts;
}

/// Futures of `types` that are ready, where the values hold `payloads` in turn.
static Scalars readyFutures(Translator &t, TypeRange types,
                            ArrayRef<Scalar> payloads) {
  Scalars blocks;
  for (Type type : types) {
    Future future = Future::create(t, type, 1, t.i64(1));
    if (auto value = dyn_cast<async::ValueType>(type)) {
      size_t count = t.info(value.getValueType()).parts.size();
      storeParts(future.at(Future::Payload), payloads.take_front(count));
      payloads = payloads.drop_front(std::min(count, payloads.size()));
    }
    future.finish();
    blocks.push_back(future.block);
  }
  return blocks;
}

/// A failed assertion in a task is an error that only its awaiter sees.
static void refuseAssertions(Translator &t, Operation *task) {
  task->walk([&](cf::AssertOp) { t.unsupported("an assertion in a task"); });
}

static void translateExecute(Translator &t, async::ExecuteOp op) {
  refuseAssertions(t, op);
  Region &body = op.getBodyRegion();
  if (orderEffectOf(t, body) == OrderEffect::Values)
    leaveOrderOpen(t, "the atomic accesses of tasks");
  t.inTask([&] {
    Scalars arguments;
    for (Value operand : op->getOperands())
      Future(t, operand).await();
    for (auto [operand, type] :
         llvm::zip(op.getBodyOperands(), body.getArgumentTypes()))
      arguments.append(Future(t, operand).load(type));
    Scalars results =
        t.runRegion(body, arguments, body.front().back().getOperandTypes());
    t.bindAll(op.getResults(), readyFutures(t, op.getResultTypes(), results));
  });
}

static void awaitFuture(Translator &t, Operation *op) {
  Future future(t, op->getOperand(0));
  future.await();
  abortIf(t, ~t.isZero(future.get(Future::IsError)), "an awaited task fails");
  for (Value result : op->getResults())
    t.bind(result, future.load(result.getType()));
}

static void addToGroup(Translator &t, Operation *op) {
  Future member(t, op->getOperand(0)), group(t, op->getOperand(1));
  t.bind(op->getResult(0), group.get(Future::Members));
  group.add(Future::Members, 1);
  group.add(Future::Pending, -1);
  group.set(Future::IsError,
            group.get(Future::IsError) | member.get(Future::IsError));
  group.set(Future::Signal, t.inTask([&] {
    t.await(group.get(Future::Signal));
    member.await();
  }));
}

static void addTasks(SemanticsTable &table) {
  table.op<async::ExecuteOp>(translateExecute);
  table.yield("async.yield");
  table.op("async.await", awaitFuture);
  table.op("async.await_all", awaitFuture);
  for (std::string prefix : {"async.", "async.runtime."}) {
    table.op(prefix + "add_to_group", addToGroup);
    table.op(prefix + "create_group", [](Translator &t, Operation *op) {
      Value group = op->getResult(0);
      t.bind(group,
             Future::create(t, group.getType(), 1, t.scalar(op->getOperand(0)))
                 .block);
    });
  }
  table.function("async.func", refuseAssertions);
  table.op<async::ReturnOp>([](Translator &t, async::ReturnOp op) {
    t.ret(readyFutures(t, op->getParentOfType<async::FuncOp>().getResultTypes(),
                       t.take(op.getOperands())));
  });
  table.op<async::CallOp>([](Translator &t, async::CallOp op) {
    t.inTask([&] { callSymbol(t, op, op.getCalleeAttr(), op.getOperands()); });
  });
}

static void addAsyncRuntime(SemanticsTable &table) {
  auto add = [&](StringRef name, void (*rule)(Future, Operation *)) {
    table.op(("async.runtime." + name).str(),
             [rule](Translator &t, Operation *op) {
               rule(Future(t, op->getOperands().back()), op);
             });
  };
  // The task holds one reference, until it sets the value.
  table.op("async.runtime.create", [](Translator &t, Operation *op) {
    Value result = op->getResult(0);
    t.bind(result, Future::create(t, result.getType(), 2, t.i64(1)).block);
  });
  add("set_available", [](Future future, Operation *) {
    future.finish();
    future.drop(1);
  });
  add("set_error", [](Future future, Operation *) {
    future.set(Future::IsError, future.t.i64(1));
    future.finish();
    future.drop(1);
  });
  add("is_error", [](Future future, Operation *op) {
    future.t.bind(op->getResult(0),
                  ~future.t.isZero(future.get(Future::IsError)));
  });
  add("await", [](Future future, Operation *) { future.await(); });
  add("store", [](Future future, Operation *op) {
    storeParts(future.at(Future::Payload), future.t.take(op->getOpOperand(0)));
  });
  add("load", [](Future future, Operation *op) {
    future.t.bind(op->getResult(0), future.load(op->getResult(0).getType()));
  });
  add("add_ref", [](Future future, Operation *op) {
    future.add(Future::References,
               op->getAttrOfType<IntegerAttr>("count").getInt());
  });
  add("drop_ref", [](Future future, Operation *op) {
    future.drop(op->getAttrOfType<IntegerAttr>("count").getInt());
  });
  table.op("async.runtime.num_worker_threads",
           [](Translator &t, Operation *op) {
             t.module.assume("the async run time has 3 threads");
             t.bind(op->getResult(0), t.i64(3));
           });
}

/// A handle is a variable that says whether its coroutine has left the thread
/// of its caller. From there on, it is a task.
static void addCoroutines(SemanticsTable &table) {
  for (StringRef name :
       {"async.coro.id", "async.coro.begin", "async.coro.save"})
    table.op(name, [](Translator &t, Operation *op) {
      t.bind(op->getResult(0), t.copy(t.boolean(false)));
    });
  for (StringRef name :
       {"async.runtime.resume", "async.runtime.await_and_resume"})
    table.op(name, [](Translator &t, Operation *op) {
      Scalar hasLeft = t.scalar(op->getOperands().back());
      t.ifThen(~hasLeft, [&] { t.perform(Op::TaskBegin); });
      t.assign(hasLeft, t.boolean(true));
      if (op->getNumOperands() == 2)
        Future(t, op->getOperand(0)).await();
    });
  table.op<async::CoroSuspendOp>([](Translator &t, async::CoroSuspendOp op) {
    constexpr unsigned resumption = 1;
    t.branch(op, resumption);
  });
  table.ignore("async.coro.free");
  table.op<async::CoroEndOp>([](Translator &t, async::CoroEndOp op) {
    t.ifThen(t.scalar(op.getHandle()), [&] { t.perform(Op::TaskEnd); });
  });
}

void addAsyncSemantics(SemanticsTable &table) {
  for (StringRef name : {"async.token", "async.value", "async.group"})
    table.type(
        name,
        [](ModuleTranslator &module, Type type) -> std::optional<TypeInfo> {
          auto value = dyn_cast<async::ValueType>(type);
          if (value && !module.findType(value.getValueType()))
            return std::nullopt;
          return TypeInfo::handle(32);
        });
  for (StringRef name :
       {"async.coro.id", "async.coro.handle", "async.coro.state"})
    table.type(name,
               [](ModuleTranslator &, Type) { return TypeInfo::handle(1); });
  addTasks(table);
  addAsyncRuntime(table);
  addCoroutines(table);
}

} // namespace assay
