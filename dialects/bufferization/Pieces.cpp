// The `bufferization` ops: those that One-Shot Bufferize takes as input, which
// need a program in which nothing else uses a memref, and deallocations.

#include "dialects/bufferization/Dialect.h"
#include "dialects/memref/pieces/Containers.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

/// A tensor in a new buffer, or in an argument that nothing else uses.
static bool enterTensors(Containers &c) {
  Container model = c.pick();
  ShapedType type = model.plainType(/*isTensor=*/true);
  if (!c.b.isInCallee() && c.choices.chance(50)) {
    SmallVector<NamedAttribute> promises{{"restrict", c.b.ops.getUnitAttr()}};
    if (c.b.canBranch() && c.choices.chance(50))
      promises.emplace_back("writable", c.b.ops.getUnitAttr());
    c.written(c.b.create("bufferization.to_tensor",
                         c.b.argument(model.plainType(/*isTensor=*/false)),
                         type, promises),
              model);
    return true;
  }
  bool copies = c.choices.chance(50);
  model =
      c.written(c.b.create("bufferization.alloc_tensor",
                           copies ? ValueRange(model.value) : ValueRange(),
                           copies ? model.type() : type,
                           {{"operandSegmentSizes",
                             c.b.ops.getDenseI32ArrayAttr({0, copies, 0})}}),
                model);
  if (!copies)
    c.overwrite(model);
  return true;
}

static bool leaveTensors(Containers &c) {
  Container from = c.source();
  Attribute yes = c.b.ops.getUnitAttr();
  ShapedType bufferType = from.plainType(/*isTensor=*/false);
  if (from.type().hasStaticShape() && c.choices.chance(30)) {

    c.b.define(
        c.load({c.b.compute("bufferization.to_buffer", from.value,
                            withAnyLayout(bufferType), {{"read_only", yes}}),
                from.sizes}));
  } else if (!c.b.isInCallee() && c.choices.chance(50)) {
    SmallVector<NamedAttribute> promises{{"writable", yes}};
    if (c.choices.chance(50))
      promises.emplace_back("restrict", yes);
    c.b.create("bufferization.materialize_in_destination",
               {from.value, c.b.argument(bufferType)}, {}, promises);
  } else {
    Container to = c.like(from);
    c.written(c.b.create("bufferization.materialize_in_destination",
                         {from.value, to.value}, to.type()),
              to);
  }
  return true;
}

static void explicitBuffers(ProgramBuilder &b) {
  b.state<Containers>(ContainerTraits::draw(b, 100))
      .enableFlow(/*ofTensors=*/true, 45);
  b.enableSome("tensors");
  if (b.choices.chance(20))
    b.enableSome("calls");
  b.enableSome("bufferization");
  b.fillEntry(2, 7);
}

/// `bufferization.dealloc`, on buffers that may alias.
static void deallocations(ProgramBuilder &b) {
  Choices &choices = b.choices;
  Type element = b.ops.getI32Type(), flag = b.ops.getI1Type();
  auto type = MemRefType::get({}, element);
  b.policy.constantPercent = choices.pick({0, 30});
  SmallVector<Value> live;
  for (int64_t count = choices.between(1, 3); count > 0; --count) {
    live.push_back(b.create<memref::AllocOp>(type));
    b.create<memref::StoreOp>(b.value(element), live.back());
  }
  auto some = [&](int64_t least, int64_t most) {
    SmallVector<Value> picked(choices.between(least, most));
    for (Value &buffer : picked) {
      buffer = choices.pick(live);
      if (choices.chance(30))
        buffer = b.compute("arith.select",
                           {b.value(flag), buffer, choices.pick(live)}, type);
      if (choices.chance(12))
        buffer = b.compute("bufferization.clone", buffer, type);
      if (choices.chance(10))
        buffer =
            b.create<memref::ExtractStridedMetadataOp>(buffer).getBaseBuffer();
    }
    return picked;
  };
  // Only what a deallocation retains is used after it.
  for (unsigned left = choices.pick({1, 1, 2}); left > 0 && !live.empty();
       --left) {
    SmallVector<Value> operands = some(1, 3);
    auto numFreed = static_cast<int32_t>(operands.size());
    operands.append(b.values(SmallVector<Type>(numFreed, flag)));
    live = some(0, 3);
    operands.append(live);
    auto numKept = static_cast<int32_t>(live.size());
    b.defineAll(
        b.create("bufferization.dealloc", operands,
                 SmallVector<Type>(numKept, flag),
                 {{"operandSegmentSizes",
                   b.ops.getDenseI32ArrayAttr({numFreed, numFreed, numKept})}})
            ->getResults());
    for (Value buffer : live)
      b.define(b.create<memref::LoadOp>(buffer));
  }
  b.policy.makeRoomForShapes();
  b.endEntry();
}

void assay::addBufferizationPieces(GeneratorTable &table) {
  table.addPieces("bufferization",
                  {{"enter", 10, enterTensors}, {"leave", 10, leaveTensors}});
  table.addKind("explicit-buffers", explicitBuffers);
  table.addKind("deallocations", deallocations);
}
