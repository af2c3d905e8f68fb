// Pieces that move vectors in and out of containers.

#include "dialects/memref/pieces/Containers.h"
#include "dialects/vector/Dialect.h"
#include "dialects/vector/pieces/VectorValues.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Operands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace assay;
using namespace mlir;

static bool hasAdjacentElements(const Container &container) {
  return container.isTensor() ||
         cast<MemRefType>(container.type()).isLastDimUnitStride();
}

namespace {

struct Transfer {
  /// The container's dimension for each of the vector's, or -1 to broadcast.
  Sizes dimensions, lanes;
  llvm::SmallVector<mlir::Value> indices;
  llvm::SmallVector<bool> inBounds;
  mlir::Value mask;
  bool masksRegion = false;
};

class Transfers {
public:
  explicit Transfers(ProgramBuilder &b)
      : b(b), choices(b.choices), containers(b.state<Containers>()),
        vectors(b.state<VectorValues>()),
        maskPercent(choices.pick({0, 25, 50})),
        permutedPercent(choices.pick({0, 25, 60})),
        overhangPercent(choices.pick({0, 15, 40})) {}

  /// A few transfers of one container, whose places tend to be equal or close.
  bool transfers() {
    containers.update([&](const Container &in) {
      Transfer first = drawTransfer(in);
      auto some = [&](const Container &now) {
        return transferSome(now, first);
      };
      return choices.chance(20) ? containers.repeat(in, some) : some(in);
    });
    return true;
  }

  /// The same with loads and stores: plain, masked, compressed or `affine`.
  bool accesses() {
    containers.update([&](const Container &in) { return accessSome(in); });
    return true;
  }

  bool gatherOrScatter() {
    containers.update([&](const Container &in) { return accessIndexed(in); });
    return true;
  }

  AffineMap mapOf(const Transfer &transfer, const Container &in) const {
    auto results = llvm::map_to_vector(transfer.dimensions, [&](int64_t place) {
      return place < 0 ? b.ops.getAffineConstantExpr(0)
                       : b.ops.getAffineDimExpr(place);
    });
    return AffineMap::get(in.rank(), 0, results, b.context());
  }

  Sizes drawDimensions(const Container &in, unsigned rank) {
    SmallVector<int64_t> all = drawOrder(choices, in.rank(), permutedPercent);
    return Sizes(ArrayRef(all).take_back(rank));
  }

  void place(Transfer &transfer, const Container &in) {
    Sizes room = in.sizes;
    transfer.inBounds.clear();
    for (auto [dimension, lanes] :
         llvm::zip(transfer.dimensions, transfer.lanes)) {
      bool fits = dimension < 0 || (lanes <= in.sizes[dimension] &&
                                    !choices.chance(overhangPercent));
      transfer.inBounds.push_back(dimension < 0 ||
                                  (fits && choices.chance(85)));
      if (dimension >= 0)
        room[dimension] += fits ? 1 - lanes : choices.chance(15);
    }
    transfer.indices = containers.indicesIn(room);
  }

  void drawMask(Transfer &transfer, const Container &in) {
    transfer.mask = nullptr;
    if (llvm::all_of(transfer.dimensions, [](int64_t d) { return d < 0; }) ||
        !choices.chance(maskPercent))
      return;
    transfer.mask = vectors.get(vector::inferTransferOpMaskType(
        VectorType::get(transfer.lanes, in.element()), mapOf(transfer, in)));
    transfer.masksRegion = choices.chance(30);
  }

  Transfer drawTransfer(const Container &in) {
    unsigned rank = std::min(in.rank(), 3U);
    if (rank > 0 && choices.chance(35))
      rank = choices.chance(10) ? 0 : choices.between(1, rank);
    Transfer transfer{drawDimensions(in, rank)};
    bool isWhole = choices.chance(35);
    for (int64_t dimension : transfer.dimensions) {
      int64_t size = in.sizes[dimension];
      transfer.lanes.push_back(
          isWhole ? size
                  : choices.between(1, size + choices.chance(overhangPercent)));
    }
    place(transfer, in);
    drawMask(transfer, in);
    return transfer;
  }

  /// Changes one thing, which a pass that pairs two transfers must not
  /// overlook.
  void vary(Transfer &transfer, const Container &in) {
    switch (choices.weighted({3, 3, 2, 2})) {
    case 0:
      return drawMask(transfer, in);
    case 1:
      return place(transfer, in);
    case 2:
      transfer.dimensions = drawDimensions(in, transfer.lanes.size());
      place(transfer, in);
      return drawMask(transfer, in);
    default:
      transfer = drawTransfer(in);
    }
  }

  Value read(const Transfer &transfer, const Container &from) {
    Value padding = b.value(from.element());
    Operation *op = b.create<vector::TransferReadOp>(
        VectorType::get(transfer.lanes, from.element()), from.value,
        transfer.indices, AffineMapAttr::get(mapOf(transfer, from)), padding,
        transfer.masksRegion ? nullptr : transfer.mask,
        b.ops.getBoolArrayAttr(transfer.inBounds));
    if (transfer.mask && transfer.masksRegion)
      op = vector::maskOperation(b.ops, op, transfer.mask);
    return op->getResult(0);
  }

  Container write(const Transfer &transfer, Value value, const Container &to) {
    Operation *op = b.create<vector::TransferWriteOp>(
        value, to.value, transfer.indices,
        AffineMapAttr::get(mapOf(transfer, to)),
        transfer.masksRegion ? nullptr : transfer.mask,
        b.ops.getBoolArrayAttr(transfer.inBounds));
    if (transfer.mask && transfer.masksRegion)
      op = vector::maskOperation(b.ops, op, transfer.mask);
    return containers.written(op, to);
  }

  Value readAs(Type type) {
    if (!isa<VectorType>(type) || laneOf(type) != containers.traits.element)
      return nullptr;
    Container from = containers.source();
    Transfer transfer{.lanes = lanesOf(type)};
    unsigned rank = std::min<unsigned>(transfer.lanes.size(), from.rank());
    if (rank > 0 && choices.chance(permutedPercent / 2))
      --rank;
    transfer.dimensions = drawDimensions(from, rank);
    while (transfer.dimensions.size() < transfer.lanes.size())
      transfer.dimensions.insert(
          transfer.dimensions.begin() +
              choices.below(transfer.dimensions.size() + 1),
          -1);
    place(transfer, from);
    drawMask(transfer, from);
    return read(transfer, from);
  }

  Value valueToWrite(VectorType type, Value lastRead) {
    if (!lastRead || lastRead.getType() != type || choices.chance(25))
      return vectors.get(type);
    if (choices.chance(50))
      return lastRead;
    return b.compute(holdsFloats(type) ? "arith.subf" : "arith.subi",
                     {vectors.get(type), lastRead}, type);
  }

  Container transferSome(Container in, Transfer transfer) {
    Value lastRead;
    bool writes = choices.chance(50);
    for (unsigned left = choices.pick({2, 1, 2, 3, 4}); left > 0; --left) {
      if (writes) {
        auto type = VectorType::get(transfer.lanes, in.element());
        in = write(transfer, valueToWrite(type, lastRead), in);
      } else {
        lastRead = b.define(
            read(transfer, choices.chance(20) ? containers.like(in) : in));
      }
      if (left == 1)
        break;
      writes ^= !choices.chance(25);
      if (choices.chance(10))
        b.fillBody();
      if (choices.chance(40))
        vary(transfer, in);
    }
    return in;
  }

  Container accessSome(const Container &in) {
    if (in.isTensor() || in.rank() == 0 || !hasAdjacentElements(in))
      return transferSome(in, drawTransfer(in));
    enum Form { Plain, Masked, Compressed, Affine };
    Sizes room = in.sizes, lanes(in.rank() > 1 && choices.chance(20) ? 2 : 1);
    for (auto [count, extent] :
         llvm::zip(llvm::reverse(lanes), llvm::reverse(room))) {
      count = choices.between(1, extent);
      extent -= count - 1;
    }
    auto type = VectorType::get(lanes, in.element());
    Value lastRead;
    for (unsigned left = choices.between(1, 3); left > 0; --left) {
      bool isFlat = lanes.size() == 1, writes = choices.chance(50);
      size_t form = choices.weighted({3, isFlat ? 3U : 0, isFlat ? 2U : 0,
                                      containers.traits.affine ? 8U : 0});
      Value data = writes ? valueToWrite(type, lastRead) : nullptr;
      SmallVector<Value> operands = containers.indicesIn(
          room, form == Affine ? Containers::IndexKind::Affine
                               : Containers::IndexKind::Any);
      if (form == Affine) {
        if (writes)
          b.create<affine::AffineVectorStoreOp>(data, in.value, operands);
        else
          lastRead = b.define(
              b.create<affine::AffineVectorLoadOp>(type, in.value, operands));
        continue;
      }
      operands.insert(operands.begin(), in.value);
      if (form != Plain)
        operands.append(
            {vectors.mask(lanes), writes ? data : vectors.get(type)});
      else if (writes)
        operands.insert(operands.begin(), data);
      static constexpr StringLiteral names[][2] = {
          {"vector.load", "vector.store"},
          {"vector.maskedload", "vector.maskedstore"},
          {"vector.expandload", "vector.compressstore"}};
      if (writes)
        b.create(names[form][1], operands);
      else
        lastRead = b.define(b.compute(names[form][0], operands, type));
    }
    return in;
  }

  Container accessIndexed(const Container &in) {
    if (in.rank() == 0 || !hasAdjacentElements(in))
      return transferSome(in, drawTransfer(in));
    // The offsets are distinct, and stay within the last dimension.
    int64_t span = in.sizes.back() - choices.below(in.sizes.back());
    Sizes room = in.sizes, lanes{span - choices.between(0, span - 1)};
    room.back() -= span - 1;
    SmallVector<int64_t> order = drawPermutation(choices, span);
    order.truncate(lanes[0]);
    if (choices.chance(35))
      std::iota(order.begin(), order.end(),
                choices.below(span - lanes[0] + 1) * choices.chance(40));
    if (lanes[0] % 2 == 0 && choices.chance(30))
      lanes = {2, lanes[0] / 2};
    Type lane = choices.pick<Type>(
        {b.ops.getIndexType(), b.ops.getI32Type(), b.ops.getI8Type()});
    auto offsetType = VectorType::get(lanes, lane);
    Value offsets =
        lane.isIndex() && lanes.size() == 1 && choices.chance(25)
            ? b.compute("vector.step", {}, offsetType)
            : b.vocabulary->constant(DenseElementsAttr::get(
                  offsetType, llvm::map_to_vector(order, [&](int64_t at) {
                    return APInt(integerWidth(lane), at);
                  })));
    SmallVector<Value> operands = containers.indicesIn(room);
    operands.insert(operands.begin(), in.value);
    operands.append(
        {offsets, vectors.mask(lanes), vectors.get(lanes, in.element())});
    if (choices.chance(45))
      return containers.written(b.create("vector.scatter", operands,
                                         in.isTensor()
                                             ? TypeRange(ValueRange(in.value))
                                             : TypeRange()),
                                in);
    b.define(b.compute("vector.gather", operands, operands.back().getType()));
    return in;
  }

private:
  ProgramBuilder &b;
  Choices &choices;
  Containers &containers;
  VectorValues &vectors;
  /// How many transfers are masked, are permuted, and hang over the end.
  unsigned maskPercent, permutedPercent, overhangPercent;
};

} // namespace

static Value readVector(VectorValues &v, Type type) {
  return v.b.state<Transfers>().readAs(type);
}

void assay::addTransferPieces(GeneratorTable &table) {
  table.addPieces("transfers", {{"some", 12, &Transfers::transfers},
                                {"accesses", 6, &Transfers::accesses},
                                {"indexed", 3, &Transfers::gatherOrScatter}});
  table.addPieces("vector", {{"transfer-read", 25, readVector}});
}
