// Launches whose threads talk through memory, and the host's code around them.

#include "dialects/gpu/Dialect.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Regions.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

namespace {
/// A kernel in which a thread writes only its own cell of each buffer. It reads
/// another's only where barriers keep that from racing.
class KernelProgram {
public:
  explicit KernelProgram(ProgramBuilder &b);
  void build();

private:
  Value access(Value buffer, Value thread, Value stored = {});
  void barrier();
  void step();
  void steps();
  void launch();

  ProgramBuilder &b;
  Choices &choices;
  Type element;
  int64_t blocks, threads;
  Value blockId, threadId;
  SmallVector<Value> globals, buffers;
  /// Since the last barrier: the buffers written, and those read across
  /// threads.
  llvm::SmallPtrSet<Value, 4> written, peeked;
};
} // namespace

KernelProgram::KernelProgram(ProgramBuilder &b)
    : b(b), choices(b.choices), element(b.ops.getI32Type()),
      blocks(choices.between(1, 2)), threads(choices.between(2, 4)) {
  b.types = {element};
  b.policy.riskPercent = 0;
  b.enableSome("arith");
}

/// Stores `stored` to the cell of `thread`, or loads from it.
Value KernelProgram::access(Value buffer, Value thread, Value stored) {
  SmallVector<Value> indices{thread};
  if (cast<MemRefType>(buffer.getType()).getRank() == 2) {
    indices.insert(indices.begin(), blockId);
    if (choices.chance(30)) {
      OpFoldResult one = b.ops.getIndexAttr(1);
      buffer = b.create<memref::SubViewOp>(buffer, getAsOpFoldResult(indices),
                                           ArrayRef({one, one}),
                                           ArrayRef({one, one}));
      indices.assign(2, b.index(0));
    }
  }
  if (!stored)
    return b.create<memref::LoadOp>(buffer, indices);
  b.create<memref::StoreOp>(stored, buffer, indices);
  return nullptr;
}

void KernelProgram::barrier() {
  b.create("gpu.barrier", {});
  written.clear();
  peeked.clear();
}

void KernelProgram::step() {
  Value buffer = choices.pick(buffers);
  switch (choices.weighted({5, 5, 2, 2, 1, 2})) {
  case 0:
    if (peeked.contains(buffer))
      barrier();
    access(buffer, threadId, b.mix(access(buffer, threadId), b.value(element)));
    written.insert(buffer);
    return;
  case 1: {
    if (written.contains(buffer))
      barrier();
    Value next = b.binary(IntegerOp::UnsignedRem,
                          b.binary(IntegerOp::Add, threadId, 1), threads);
    b.define(access(buffer, next));
    peeked.insert(buffer);
    return;
  }
  case 2:
    return barrier();
  case 3:
    return b.fill(1);
  case 4:
    b.define(b.create<gpu::AllReduceOp>(
        access(buffer, threadId),
        gpu::AllReduceOperationAttr::get(
            b.context(), choices.pick({gpu::AllReduceOperation::ADD,
                                       gpu::AllReduceOperation::MAXSI,
                                       gpu::AllReduceOperation::XOR})),
        /*uniform=*/choices.chance(50)));
    return;
  default:
    if (!b.canNest())
      return;
    // Each turn starts and ends with no access pending.
    barrier();
    auto body = [&] {
      steps();
      barrier();
      return Values();
    };
    Operation *nest =
        choices.chance(60)
            ? buildLoop(b, {{b.index(0), b.index(2), b.index(1)}}, {},
                        [&](ValueRange) { return body(); })
            : buildIf(
                  b, b.vocabulary->compare(Comparison::Eq, blockId, b.index(0)),
                  [&](unsigned) { return body(); });
    b.defineAll(nest->getResults());
  }
}

void KernelProgram::steps() {
  for (int64_t count = choices.between(1, 5); count > 0; --count)
    step();
}

void KernelProgram::launch() {
  auto inSpace = [&](gpu::AddressSpace space) {
    return MemRefType::get({threads}, element, MemRefLayoutAttrInterface(),
                           gpu::AddressSpaceAttr::get(b.context(), space));
  };
  Value one = b.index(1);
  auto op = b.create<gpu::LaunchOp>(
      b.index(blocks), one, one, b.index(threads), one, one, nullptr, nullptr,
      ValueRange(),
      SmallVector<Type>(choices.below(3),
                        inSpace(gpu::AddressSpace::Workgroup)));
  b.enter(&op.getBody().front());
  bool asks = choices.chance(40);
  blockId =
      asks ? b.create<gpu::BlockIdOp>(gpu::Dimension::x) : op.getBlockIds().x;
  threadId =
      asks ? b.create<gpu::ThreadIdOp>(gpu::Dimension::x) : op.getThreadIds().x;
  b.offer(b.vocabulary->convert(threadId, element));
  buffers = globals;
  written.clear();
  peeked.clear();
  for (Value shared : op.getWorkgroupAttributions()) {
    access(shared, threadId, access(choices.pick(globals), threadId));
    written.insert(shared);
    buffers.append(2, shared);
  }
  steps();
  if (Value digest = b.digest()) {
    if (peeked.contains(globals[0]))
      barrier();
    access(globals[0], threadId, b.vocabulary->convert(digest, element));
  }
  b.create("gpu.terminator", {});
  b.leave();
}

void KernelProgram::build() {
  b.context()->loadDialect<gpu::GPUDialect>();
  auto type = MemRefType::get({blocks, threads}, element);
  // Only the first buffer is the caller's, so that none aliases another.
  globals.push_back(b.argument(type));
  if (choices.chance(60)) {
    Value host = b.argument(type);
    Value device = b.create<gpu::AllocOp>(type, Type(), ValueRange(),
                                          ValueRange(), ValueRange())
                       .getMemref();
    b.create<gpu::MemcpyOp>(Type(), ValueRange(), device, host);
    b.atScopeEnd([&b = b, host, device] {
      b.create<gpu::MemcpyOp>(Type(), ValueRange(), host, device);
      b.create<gpu::DeallocOp>(Type(), ValueRange(), device);
    });
    globals.push_back(device);
  }
  for (int64_t count = choices.between(1, 2); count > 0; --count) {
    b.fill(choices.below(3));
    launch();
    if (choices.chance(30))
      b.define(b.create<memref::LoadOp>(globals[0],
                                        SmallVector<Value>(2, b.index(0))));
  }
  b.endEntry();
}

void assay::addGPUPieces(GeneratorTable &table) {
  table.addKind("kernels", [](ProgramBuilder &b) { KernelProgram(b).build(); });
}
