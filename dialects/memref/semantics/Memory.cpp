// The ops of the memref dialect that make, access and free memory.

#include "dialects/arith/semantics/Floats.h"
#include "dialects/memref/Dialect.h"
#include "oracles/translate/Constants.h"
#include "oracles/translate/ParallelOrder.h"
#include "oracles/translate/outside/SharedAccesses.h"
#include "oracles/translate/values/Layouts.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;

/// A buffer is aligned as `malloc` would align it; but in a source, only the
/// heap is, since the lowering aligns the stack and globals for their elements
/// alone.
static uint64_t alignmentOfBuffer(ModuleTranslator &module, BlockKind kind,
                                  const TypeInfo &element,
                                  std::optional<uint64_t> requested) {
  uint64_t least = kind == BlockKind::Heap || !module.isStrict() ? 16 : 1;
  return std::max({requested.value_or(1), least,
                   llvm::PowerOf2Ceil(element.elementBytes())});
}

static void allocateMemRef(Translator &t, Value result, BlockKind kind,
                           ValueRange dynamicSizes,
                           std::optional<uint64_t> requested) {
  const TypeInfo &type = t.info(result.getType());
  uint64_t alignment =
      alignmentOfBuffer(t.module, kind, *type.element, requested);
  Scalars sizes = t.sizes(type.shape, dynamicSizes);
  if (cast<MemRefType>(result.getType()).getLayout().isIdentity() ||
      lacksStrides(result.getType()))
    return t.bind(result,
                  View::allocate(t, kind, *type.element, sizes, alignment));

  Scalars layout;
  for (const Part &part :
       llvm::concat<const Part>(ArrayRef(type.parts).slice(2, 1),
                                ArrayRef(type.parts).take_back(sizes.size()))) {
    if (part.fixed.value_or(-1) < 0)
      return t.unsupported("an allocation with a dynamic or negative layout");
    layout.push_back(t.i64(*part.fixed));
  }
  Scalar span = layout[0] + 1;
  for (auto [size, stride] : llvm::zip(sizes, llvm::drop_begin(layout))) {
    t.require(core::Op::SLe, t.i64(0), size, "negative size");
    span = span + t.smax(size - 1, t.i64(0)) * stride;
  }
  View view = View::allocate(t, kind, *type.element, span, alignment);
  view.offset = layout[0];
  view.sizes = sizes;
  view.strides.assign(layout.begin() + 1, layout.end());
  t.bind(result, view);
}

static void translateMemRefCopy(Translator &t, memref::CopyOp op) {
  View from = t.view(op.getSource()), to = t.view(op.getTarget());
  if (from.rank() != to.rank()) {
    // One is unranked, and its extra dimensions have size 1.
    for (View *view : {&from, &to}) {
      view->sizes.resize(std::max(from.rank(), to.rank()), t.i64(1));
      view->strides.resize(view->sizes.size(), t.i64(1));
    }
  }
  Scalar isShifted = t.ne(from.first().offset, to.first().offset);
  // The stride of a unit dimension moves no element.
  for (auto [size, one, other] :
       llvm::zip(from.sizes, from.strides, to.strides))
    isShifted = isShifted | (t.ne(one, other) & t.slt(t.i64(1), size));
  // The order of a copy is not fixed, so reads race with writes to their bytes.
  t.ifThen(
      t.select(t.eq(from.block, to.block), isShifted, t.boolean(false)),
      [&] {
        t.perform(core::Op::ParallelBegin);
        t.perform(core::Op::IterationBegin);
        View saved = from.clone(BlockKind::Value);
        t.perform(core::Op::IterationBegin);
        to.copyFrom(saved);
        t.perform(core::Op::ParallelEnd);
        saved.discard();
      },
      [&] { to.copyFrom(from); });
}

static void translateRealloc(Translator &t, memref::ReallocOp op) {
  View old = t.view(op.getSource());
  allocateMemRef(t, op, BlockKind::Heap, op->getOperands().drop_front(),
                 op.getAlignment());
  View grown = t.view(op);
  if (t.module.isStrict())
    t.excludeIf(t.hasKind(old.block, BlockKind::Argument) &
                    ~t.slt(old.sizes[0], grown.sizes[0]),
                "a caller's buffer that does not grow may stay where it is");
  old.sizes[0] = grown.sizes[0] = t.smin(old.sizes[0], grown.sizes[0]);
  grown.copyFrom(old);
  t.perform(core::Op::Free, old.block);
}

static std::optional<GlobalDefinition>
describeMemRefGlobal(ModuleTranslator &module, Operation *op) {
  auto global = cast<memref::GlobalOp>(op);
  MemRefType type = global.getType();
  if (!type.getLayout().isIdentity())
    return std::nullopt;
  std::optional<GlobalDefinition> definition = describeDenseGlobal(
      module, type,
      dyn_cast_or_null<ElementsAttr>(global.getInitialValueAttr()));
  if (!definition)
    return std::nullopt;
  definition->isExternal = global.isExternal();
  definition->storage.alignment = alignmentOfBuffer(
      module, BlockKind::Global, *definition->element, global.getAlignment());
  definition->storage.isConstant = global.getConstant();
  return definition;
}

/// Replaces an element by what `update` makes of it.
static void updateAtomically(Translator &t, Value memref, ValueRange indices,
                             function_ref<Scalars(ArrayRef<Scalar>)> update) {
  // The updates of a parallel loop come in any order.
  FreedomScope anyOrder(t, isInParallelLoop(t.currentOp()) ? core::Reassociate
                                                           : 0);
  View view = t.view(memref);
  Scalars place = t.parts(indices);
  view.store(place, update(view.load(place, core::Atomic)), core::Atomic);
  observeAtomic(t, {SharedAccess::Update, view.at(place)}, {});
}

/// The place that a load or a store accesses.
template <typename OpT>
static core::Pointer checkedElementOf(Translator &t, OpT op) {
  View view = t.view(op.getMemRef());
  Scalars indices = t.parts(op.getIndices());
  view.requireInBounds(indices);
  core::Pointer place = view.at(indices);
  requireAligned(place, op.getAlignment().value_or(1));
  return place;
}

/// Lanes that are not whole bytes may be packed, and then share their poison.
static Scalars storedParts(Translator &t, Value value) {
  Scalars parts(t.parts(value));
  if (!t.module.isStrict() || !isa<VectorType>(value.getType()) ||
      parts.size() < 2 || parts.front().width % 8 == 0)
    return parts;
  Scalar allAreDefinite = t.boolean(true);
  for (Scalar lane : parts)
    allAreDefinite = allAreDefinite & t.isDefinite(lane);
  for (Scalar &lane : parts)
    lane = t.poisonIf(~allAreDefinite, lane);
  return parts;
}

static void addMemRefAccesses(SemanticsTable &table) {
  table.op<memref::LoadOp>([](Translator &t, memref::LoadOp op) {
    t.bind(op, loadParts(checkedElementOf(t, op), t.info(op.getType())));
  });
  table.op<memref::StoreOp>([](Translator &t, memref::StoreOp op) {
    storeParts(checkedElementOf(t, op), storedParts(t, op.getValue()));
  });
  table.op<memref::CopyOp>(translateMemRefCopy);
  table.ignore("memref.prefetch");
  table.op<memref::AtomicRMWOp>([](Translator &t, memref::AtomicRMWOp op) {
    updateAtomically(
        t, op.getMemref(), op.getIndices(), [&](ArrayRef<Scalar> old) {
          t.bind(op, old);
          return Scalars{combine(t, op.getKind(), t.formatOf(op.getType()),
                                 old[0], t.scalar(op.getValue()))};
        });
  });
  table.yield("memref.atomic_yield");
  table.op<memref::GenericAtomicRMWOp>(
      [](Translator &t, memref::GenericAtomicRMWOp op) {
        updateAtomically(
            t, op.getMemref(), op.getIndices(), [&](ArrayRef<Scalar> old) {
              t.bind(op, old);
              return t.runRegion(op.getAtomicBody(), old, op.getType());
            });
      });
}

void assay::addMemRefSemantics(SemanticsTable &table) {
  addMemRefAccesses(table);
  table.op<memref::AllocOp>([](Translator &t, memref::AllocOp op) {
    allocateMemRef(t, op, BlockKind::Heap, op.getDynamicSizes(),
                   op.getAlignment());
  });
  table.op<memref::AllocaOp>([](Translator &t, memref::AllocaOp op) {
    allocateMemRef(t, op, BlockKind::Stack, op.getDynamicSizes(),
                   op.getAlignment());
  });
  table.op<memref::ReallocOp>(translateRealloc);
  table.op<memref::DeallocOp>([](Translator &t, memref::DeallocOp op) {
    t.perform(core::Op::Free, t.view(op.getMemref()).block);
  });
  table.yield("memref.alloca_scope.return");
  table.op<memref::AllocaScopeOp>([](Translator &t, memref::AllocaScopeOp op) {
    Scalar mark = t.produce(core::Op::StackMark, 64);
    t.bindAll(op.getResults(),
              t.runRegion(op.getBodyRegion(), {}, op.getResultTypes()));
    t.perform(core::Op::StackRelease, mark);
  });

  table.global("memref.global", describeMemRefGlobal);
  table.op<memref::GetGlobalOp>([](Translator &t, memref::GetGlobalOp op) {
    int32_t block =
        t.module.globalBlock(t.module.symbols.lookup(op, op.getNameAttr()));
    const TypeInfo &type = t.info(op.getType());
    t.bind(op, View::dense({t.constant(32, block), t.i64(0)}, *type.element,
                           t.sizes(type.shape, {})));
  });
}
