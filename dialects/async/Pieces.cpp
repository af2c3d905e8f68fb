// Graphs of tasks. Each task writes a cell of its own, and reads those of the
// tasks that it has waited for.

#include "dialects/async/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/Async/IR/Async.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

namespace {
class TaskProgram {
public:
  explicit TaskProgram(ProgramBuilder &b);
  void build();

private:
  struct Task {
    Value token, value;
    int64_t cell;
  };

  Value cellOf(const Task &task) {
    return b.create<memref::LoadOp>(cells, b.index(task.cell));
  }
  /// Waits for `task`, and gives what it has computed.
  Value await(const Task &task);
  void execute();
  void call();

  static constexpr int64_t maxTasks = 4;
  ProgramBuilder &b;
  Choices &choices;
  Type element, token, future;
  Value cells;
  SmallVector<Task> tasks;
};
} // namespace

TaskProgram::TaskProgram(ProgramBuilder &b)
    : b(b), choices(b.choices), element(b.ops.getI32Type()) {
  b.context()->loadDialect<async::AsyncDialect>();
  token = async::TokenType::get(b.context());
  future = async::ValueType::get(element);
  b.types = {element};
  b.policy.riskPercent = 0;
  cells = b.argument(MemRefType::get({maxTasks}, element));
}

Value TaskProgram::await(const Task &task) {
  if (task.value && choices.chance(60))
    return b.compute("async.await", task.value, element);
  b.create("async.await", task.token);
  return cellOf(task);
}

void TaskProgram::execute() {
  SmallVector<Value> tokens, values;
  SmallVector<Task> before, inside;
  for (const Task &task : tasks) {
    if (choices.chance(45))
      continue;
    if (choices.chance(25)) {
      inside.push_back(task);
      continue;
    }
    before.push_back(task);
    bool takesValue = task.value && choices.chance(50);
    (takesValue ? values : tokens)
        .push_back(takesValue ? task.value : task.token);
  }
  Value seed = b.value(element);
  int64_t cell = llvm::size(tasks);
  auto op = b.create<async::ExecuteOp>(
      SmallVector<Type>(choices.below(2), element), tokens, values,
      [](OpBuilder &, Location, ValueRange) {});
  b.enter(op.getBody());
  for (Value argument : op.getBody()->getArguments())
    seed = b.mix(seed, argument);
  for (const Task &task : before)
    seed = b.mix(seed, cellOf(task));
  for (const Task &task : inside)
    seed = b.mix(seed, await(task));
  b.create<memref::StoreOp>(seed, cells, b.index(cell));
  b.create("async.yield", SmallVector<Value>(op.getBodyResults().size(), seed));
  b.leave();
  tasks.push_back({op.getToken(),
                   op.getBodyResults().empty() ? nullptr : op->getResult(1),
                   cell});
}

/// Calls an async function, which waits for the last task.
void TaskProgram::call() {
  SmallVector<Value> operands{cells, tasks.back().token};
  int64_t cell = llvm::size(tasks);
  async::FuncOp callee;
  b.atModuleLevel([&] {
    callee = b.create<async::FuncOp>(
        b.freshName("task"),
        b.ops.getFunctionType(ValueRange(operands).getTypes(),
                              {token, future}));
  });
  callee.setPrivate();
  b.enter(callee.addEntryBlock());
  Value outer = std::exchange(cells, callee.getArgument(0));
  Value result = b.binary(
      IntegerOp::Add, await({callee.getArgument(1), nullptr, cell - 1}), cell);
  b.create<memref::StoreOp>(result, cells, b.index(cell));
  b.create("async.return", result);
  cells = outer;
  b.leave();
  auto op = b.create<async::CallOp>(callee, operands);
  tasks.push_back({op.getResult(0), op.getResult(1), cell});
}

void TaskProgram::build() {
  bool calls = choices.chance(50);
  for (int64_t count = choices.between(1, maxTasks); count > 0; --count) {
    calls && !tasks.empty() && choices.chance(50) ? call() : execute();
    if (!choices.chance(30))
      continue;
    // A task that is awaited on only some paths.
    Task task = choices.pick(tasks);
    b.defineAll(buildIf(b, b.condition(), [&](unsigned arm) {
                  return Values{arm == 0 ? await(task) : b.value(element)};
                })->getResults());
  }
  if (choices.chance(60)) {
    for (const Task &task : tasks)
      b.define(await(task));
  } else {
    Value group = b.compute("async.create_group", b.index(llvm::size(tasks)),
                            async::GroupType::get(b.context()));
    for (const Task &task : tasks)
      b.compute("async.add_to_group", {task.token, group},
                b.ops.getIndexType());
    b.create("async.await_all", group);
  }
  b.endEntry();
}

void assay::addAsyncPieces(GeneratorTable &table) {
  table.addKind("tasks", [](ProgramBuilder &b) { TaskProgram(b).build(); });
}
