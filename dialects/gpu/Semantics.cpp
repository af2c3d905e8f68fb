// Launches and their kernels, and the host's side of the gpu dialect. A token
// is the signal of the task that its op runs as.

#include "dialects/arith/semantics/Reduction.h"
#include "dialects/gpu/Dialect.h"
#include "dialects/gpu/Workgroup.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace assay;
using namespace mlir;

/// Runs `work` after the op's dependencies, and beside the host if it is async.
static void runOnStream(Translator &t, Operation *op,
                        core::Emitter::Body work) {
  auto async = cast<gpu::AsyncOpInterface>(op);
  auto run = [&] {
    for (Value token : async.getAsyncDependencies())
      t.await(t.scalar(token));
    work();
  };
  if (Value token = async.getAsyncToken())
    t.bind(token, t.inTask(run));
  else
    run();
}

/// `op` launches `kernel`, which belongs to `holder`.
template <typename Launch, typename Holder>
static void runKernel(Translator &t, Launch op, Holder holder,
                      core::Emitter::Body enterThread) {
  auto &launch = t.module.state<GpuLaunch>();
  if (launch.translator || op.hasClusterSize())
    return t.unsupported("a launch with clusters, or within another");
  auto sizesOf = [&](gpu::KernelDim3 given) {
    Scalars sizes = t.indices({given.x, given.y, given.z});
    for (Scalar size : sizes)
      t.require(core::Op::SLe, t.i64(0), size, "a launch of negative size");
    return sizes;
  };
  launch.gridSizes = sizesOf(op.getGridSizeOperandValues());
  launch.blockSizes = sizesOf(op.getBlockSizeOperandValues());
  Region &kernel = holder.getBody();
  OrderEffect least = OrderEffect::None;
  kernel.walk([&](gpu::AllReduceOp reduction) {
    if (!reduction.getOp() && !isOrderFree(reduction.getBody()))
      least = OrderEffect::Values;
  });
  IterationOrder order = IterationOrder::ofLoop(t, kernel, least);
  SmallVector<core::Range> ranges;
  for (Scalar size : launch.gridSizes)
    ranges.push_back(t.upTo(size, order.loopFlags()));
  Value bytes = op.getDynamicSharedMemorySize();

  launch.translator = &t;
  t.inParallel([&] {
    t.loopOver(ranges, [&](View::Indices ids) {
      t.beginIteration();
      launch.blockIds.assign(ids);
      launch.shared = {};
      if (bytes)
        launch.shared = View::allocate(
            t, core::BlockKind::Stack,
            t.info(IntegerType::get(op.getContext(), 8)), t.index(bytes), 16);
      for (Value attribution : holder.getWorkgroupAttributions())
        t.bind(attribution, allocateAttribution(t, attribution));
      Workgroup(t, order, enterThread)
          .run(kernel, holder.getPrivateAttributions());
    });
  });
  launch.translator = nullptr;
}

static void translateLaunch(Translator &t, gpu::LaunchOp op) {
  const auto &launch = t.module.state<GpuLaunch>();
  runOnStream(t, op, [&] {
    runKernel(t, op, op, [&] {
      auto ids = llvm::to_vector(
          llvm::concat<const Scalar>(launch.blockIds, launch.threadIds,
                                     launch.gridSizes, launch.blockSizes));
      t.bindAll(op.getBody().getArguments().take_front(ids.size()), ids);
    });
  });
}

static void translateLaunchFunc(Translator &t, gpu::LaunchFuncOp op) {
  auto kernel = dyn_cast_or_null<gpu::GPUFuncOp>(
      t.module.symbols.lookup(op, op.getKernel()));
  if (!kernel || op.getAsyncObject() ||
      !llvm::all_of(kernel.getBody().getArgumentTypes(),
                    [&](Type type) { return t.module.findType(type); }))
    return t.unsupported("a launch of this kernel");
  auto requireKnown = [&](DenseI32ArrayAttr known, gpu::KernelDim3 given) {
    if (known)
      for (auto [size, actual] : llvm::zip(
               known.asArrayRef(), t.indices({given.x, given.y, given.z})))
        t.require(core::Op::Eq, actual, t.i64(size),
                  "a launch of other sizes than its kernel knows");
  };
  requireKnown(kernel.getKnownGridSizeAttr(), op.getGridSizeOperandValues());
  requireKnown(kernel.getKnownBlockSizeAttr(), op.getBlockSizeOperandValues());
  for (auto [argument, given] :
       llvm::zip(kernel.getBody().getArguments(), op.getKernelOperands()))
    if (isa<TensorType>(given.getType()))
      t.bindBorrowed(argument, t.view(given));
    else
      t.bind(argument, t.parts(given));
  runOnStream(t, op, [&] { runKernel(t, op, kernel, [] {}); });
}

/// An op that asks about the running launch, in the dimension `dim`.
template <typename OpT>
static void addGpuQuery(SemanticsTable &table,
                        Scalar (*answer)(const GpuLaunch &, size_t dim)) {
  table.op<OpT>([answer](Translator &t, OpT op) {
    const auto &launch = t.module.state<GpuLaunch>();
    if (launch.translator != &t)
      return t.unsupported(op->getName().getStringRef() + " outside a kernel");
    Scalar value = answer(launch, static_cast<size_t>(op.getDimension()));
    if (std::optional<APInt> bound = op.getUpperBound())
      t.require(llvm::is_one_of<OpT, gpu::BlockDimOp, gpu::GridDimOp>::value
                    ? core::Op::ULe
                    : core::Op::ULt,
                value, t.constant(*bound), "a launch beyond an upper bound");
    t.bind(op, value);
  });
}

static void addKernelOps(SemanticsTable &table) {
  using L = const GpuLaunch &;
  addGpuQuery<gpu::ThreadIdOp>(
      table, [](L l, size_t dim) { return l.threadIds[dim]; });
  addGpuQuery<gpu::BlockIdOp>(table,
                              [](L l, size_t dim) { return l.blockIds[dim]; });
  addGpuQuery<gpu::BlockDimOp>(
      table, [](L l, size_t dim) { return l.blockSizes[dim]; });
  addGpuQuery<gpu::GridDimOp>(table,
                              [](L l, size_t dim) { return l.gridSizes[dim]; });
  addGpuQuery<gpu::GlobalIdOp>(table, [](L l, size_t dim) {
    return l.blockIds[dim] * l.blockSizes[dim] + l.threadIds[dim];
  });
  table.op("gpu.dynamic_shared_memory", [](Translator &t, Operation *op) {
    const auto &launch = t.module.state<GpuLaunch>();
    if (launch.translator == &t && launch.shared.block)
      t.bind(op->getResult(0), launch.shared);
  });
  // A Workgroup runs those that it can reach.
  for (StringRef name : {"gpu.barrier", "gpu.all_reduce"})
    table.op(name, [name](Translator &t, Operation *) {
      t.unsupported(name + " outside the body of a kernel");
    });
  for (StringRef name : {"gpu.terminator", "gpu.return", "gpu.yield"})
    table.yield(name);
}

static void addDeviceMemory(SemanticsTable &table) {
  table.op<gpu::AllocOp>([](Translator &t, gpu::AllocOp op) {
    const TypeInfo &type = t.info(op.getType());
    if (!op.getType().getLayout().isIdentity())
      return;
    runOnStream(t, op, [&] {
      t.bind(op.getMemref(),
             View::allocate(t, core::BlockKind::Heap, *type.element,
                            t.sizes(type.shape, op.getDynamicSizes()), 64));
    });
  });
  table.op<gpu::DeallocOp>([](Translator &t, gpu::DeallocOp op) {
    runOnStream(t, op, [&] {
      t.perform(core::Op::Free, t.view(op.getMemref()).block);
    });
  });
  table.op<gpu::MemcpyOp>([](Translator &t, gpu::MemcpyOp op) {
    runOnStream(t, op,
                [&] { t.view(op.getDst()).copyFrom(t.view(op.getSrc())); });
  });
  table.op<gpu::MemsetOp>([](Translator &t, gpu::MemsetOp op) {
    runOnStream(t, op, [&] {
      View buffer = t.view(op.getDst());
      t.loopNest(buffer.sizes, [&](View::Indices indices) {
        storeParts(buffer.at(indices), t.parts(op.getValue()));
      });
    });
  });
  for (StringRef name :
       {"gpu.host_register", "gpu.host_unregister", "gpu.set_default_device"})
    table.ignore(name);
}

void assay::addGPUSemantics(SemanticsTable &table) {
  table.type("gpu.async_token",
             [](ModuleTranslator &, Type) { return TypeInfo::handle(64); });
  table.op<gpu::LaunchOp>(translateLaunch);
  table.op<gpu::LaunchFuncOp>(translateLaunchFunc);
  table.op("gpu.wait",
           [](Translator &t, Operation *op) { runOnStream(t, op, [] {}); });
  addKernelOps(table);
  addDeviceMemory(table);
}
