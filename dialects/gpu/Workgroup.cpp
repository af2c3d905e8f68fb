#include "dialects/gpu/Workgroup.h"

#include "dialects/arith/semantics/Floats.h"
#include "dialects/arith/semantics/Reduction.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace assay;
using namespace mlir;

/// Whether the threads meet in `op`.
static bool isCollective(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        return isa<gpu::BarrierOp, gpu::AllReduceOp>(nested)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

View assay::allocateAttribution(Translator &t, Value attribution) {
  const TypeInfo &type = t.info(attribution.getType());
  auto memref = cast<MemRefType>(attribution.getType());
  if (!memref.hasStaticShape() || !memref.getLayout().isIdentity())
    t.unsupported("an attribution of this type");
  return View::allocate(t, core::BlockKind::Stack, *type.element,
                        t.sizes(type.shape, {}), /*alignment=*/16);
}

void Workgroup::forEachThread(ValueRange needed, core::Emitter::Body step) {
  SmallVector<core::Range> ranges;
  for (Scalar size : launch.blockSizes)
    ranges.push_back(t.upTo(size, order.loopFlags()));
  t.inParallel([&] {
    t.loopOver(ranges, [&](View::Indices ids) {
      t.beginIteration();
      launch.threadIds.assign(ids);
      enterThread();
      for (Value value : needed)
        if (auto *found = saved.find(value); found != saved.end())
          t.bind(value,
                 loadParts(found->second.at(ids), *found->second.element));
      step();
    });
  });
}

void Workgroup::reserve(ValueRange values) {
  for (Value value : values) {
    const TypeInfo *type = t.module.findType(value.getType());
    if (!type || type->kind == TypeInfo::Tensor)
      return t.unsupported("a value of this type across a barrier");
    if (!saved.contains(value))
      saved[value] =
          View::allocate(t, core::BlockKind::Value, *type, launch.blockSizes);
  }
}

void Workgroup::save(Value value, ArrayRef<Scalar> parts) {
  if (!t.module.failure)
    storeParts(saved[value].at(launch.threadIds), parts);
}

void Workgroup::pass(ValueRange from, ValueRange to) {
  forEachThread(from, [&] {
    for (auto [given, taker] : llvm::zip(from, to))
      save(taker, t.parts(given));
  });
}

Scalar Workgroup::agreeOn(ValueRange needed, function_ref<Scalar()> condition) {
  Scalar some = t.copy(t.boolean(false)), all = t.copy(t.boolean(true));
  forEachThread(needed, [&] {
    Scalar holds = condition();
    t.assign({some, all}, {some | holds, all & holds});
  });
  t.undefinedIf(t.ne(some, all), "only some threads reach a barrier");
  return all;
}

void Workgroup::runPhase(ArrayRef<Operation *> ops) {
  if (ops.empty() || t.module.failure)
    return;
  SetVector<Value> needed;
  SmallVector<Value> lasting;
  auto isLater = [&](Operation *user) {
    return ops.back()->isBeforeInBlock(
        ops.back()->getBlock()->findAncestorOpInBlock(*user));
  };
  for (Operation *op : ops) {
    op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands())
        if (saved.contains(operand))
          needed.insert(operand);
    });
    // A constant number stays what it is.
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), isLater) &&
          !(result.getType().isIntOrIndex() &&
            matchPattern(result, m_Constant())))
        lasting.push_back(result);
  }
  reserve(lasting);
  forEachThread(needed.getArrayRef(), [&] {
    for (Operation *op : ops)
      t.translate(op);
    for (Value value : t.module.failure ? ArrayRef<Value>() : lasting)
      save(value, t.parts(value));
  });
}

void Workgroup::runPhases(Block &block) {
  SmallVector<Operation *> phase;
  for (Operation &op : block.without_terminator()) {
    if (!isCollective(&op)) {
      phase.push_back(&op);
      continue;
    }
    runPhase(std::exchange(phase, {}));
    const void *outer = std::exchange(t.origin, &op);
    if (!t.module.failure)
      runTogether(&op);
    t.origin = outer;
  }
  runPhase(phase);
}

static arith::AtomicRMWKind kindOfReduction(gpu::AllReduceOperation operation,
                                            bool isFloat) {
  using Kind = arith::AtomicRMWKind;
  // In the order of AllReduceOperation.
  const Kind kinds[] = {isFloat ? Kind::addf : Kind::addi,
                        isFloat ? Kind::mulf : Kind::muli,
                        Kind::minu,
                        Kind::mins,
                        Kind::minnumf,
                        Kind::maxu,
                        Kind::maxs,
                        Kind::maxnumf,
                        Kind::andi,
                        Kind::ori,
                        Kind::xori,
                        Kind::minimumf,
                        Kind::maximumf};
  return kinds[static_cast<size_t>(operation)];
}

void Workgroup::reduce(Operation *op) {
  auto reduction = cast<gpu::AllReduceOp>(op);
  Type type = reduction.getType();
  if (!t.module.findType(type))
    return t.unsupported("a reduction of this type");
  Scalar total = t.variable(t.widthOf(type)), isFirst = t.copy(t.boolean(true));
  auto combined = [&](Scalar next) {
    if (!reduction.getOp())
      return combineInAnyOrder(t, reduction.getBody(), total, next, order)[0];
    FreedomScope anyGrouping(t, statedInTarget(t, core::Reassociate));
    return combine(t, kindOfReduction(*reduction.getOp(), type.isFloat()),
                   t.formatOf(type), total, next);
  };
  forEachThread(reduction.getValue(), [&] {
    Scalar next = t.scalar(reduction.getValue());
    t.ifThen(
        isFirst, [&] { t.assign(total, next); },
        [&] { t.assign(total, combined(next)); });
    t.assign(isFirst, t.boolean(false));
  });
  t.bind(reduction, total);
}

void Workgroup::runTogether(Operation *op) {
  if (isa<gpu::BarrierOp>(op))
    return;
  if (isa<gpu::AllReduceOp>(op))
    return reduce(op);
  auto runAndPass = [&](Block &block, ValueRange to) {
    runPhases(block);
    if (!t.module.failure && !to.empty())
      pass(block.back().getOperands().take_back(to.size()), to);
  };
  reserve(op->getResults());
  if (auto branch = dyn_cast<scf::IfOp>(op)) {
    auto run = [&](Block *arm) {
      if (arm)
        runAndPass(*arm, op->getResults());
    };
    Value condition = branch.getCondition();
    t.ifThen(
        agreeOn(condition, [&] { return t.scalar(condition); }),
        [&] { run(branch.thenBlock()); }, [&] { run(branch.elseBlock()); });
  } else if (auto loop = dyn_cast<scf::ForOp>(op)) {
    Value index = loop.getInductionVar(), end = loop.getUpperBound(),
          step = loop.getStep();
    reserve(loop.getBody()->getArguments());
    pass(loop.getLowerBound(), index);
    pass(loop.getInitArgs(), loop.getRegionIterArgs());
    core::Op below = loop.getUnsignedCmp() ? core::Op::ULt : core::Op::SLt;
    t.loopWhile(
        [&] {
          return agreeOn({index, end}, [&] {
            return t.apply(below, t.scalar(index), t.scalar(end));
          });
        },
        [&] {
          runAndPass(*loop.getBody(), loop.getRegionIterArgs());
          forEachThread({index, step}, [&] {
            t.requirePositiveStep(t.scalar(step), loop.getUnsignedCmp());
            save(index, t.scalar(index) + t.scalar(step));
          });
        });
    pass(loop.getRegionIterArgs(), op->getResults());
  } else {
    t.unsupported("a barrier in " + op->getName().getStringRef());
  }
}

void Workgroup::run(Region &kernel, ValueRange privates) {
  if (llvm::none_of(kernel.getOps(),
                    [](Operation &op) { return isCollective(&op); }))
    return forEachThread({}, [&] {
      for (Value attribution : privates)
        t.bind(attribution, allocateAttribution(t, attribution));
      t.runBoundRegion(kernel, {});
    });
  if (!kernel.hasOneBlock())
    return t.unsupported("a barrier in a kernel of several blocks");
  reserve(privates);
  forEachThread({}, [&] {
    for (Value attribution : privates)
      save(attribution, allocateAttribution(t, attribution)
                            .toParts(t.info(attribution.getType())));
  });
  runPhases(kernel.front());
}
