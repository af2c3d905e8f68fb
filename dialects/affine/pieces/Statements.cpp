// The buffers of a NestProgram, and the statements that read and write them.

#include "dialects/affine/pieces/NestProgram.h"
#include "dialects/memref/pieces/Containers.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace assay;
using namespace mlir;

/// The size of every dimension of every buffer.
static constexpr int64_t bufferSize = 12;

Value NestProgram::addBuffer(unsigned rank, bool isLocal) {
  auto type = MemRefType::get(SmallVector<int64_t>(rank, bufferSize), element);
  Value buffer;
  if (isLocal) {
    buffer = b.create<memref::AllocOp>(type);
    // Left unspecified, it shows only what the nests write to it.
    if (choices.chance(50))
      b.create<memref::CopyOp>(b.argument(type), buffer);
    if (choices.chance(50))
      b.atScopeEnd([&b = b, buffer] { b.create<memref::DeallocOp>(buffer); });
  } else if (traits.privateCopies) {
    Value original = b.argument(type);
    buffer = b.create<memref::AllocaOp>(type);
    b.create<memref::CopyOp>(original, buffer);
    b.atScopeEnd([&b = b, buffer, original] {
      b.create<memref::CopyOp>(buffer, original);
    });
  } else {
    buffer = b.argument(type);
  }
  buffers.push_back(buffer);
  if (!traits.aliases || rank == 0)
    return buffer;
  aliases[buffer] =
      choices.chance(50)
          ? withDimensions(b, buffer, Sizes(rank, ShapedType::kDynamic))
          : Window(b, Sizes(rank, bufferSize)).extract(b, buffer);
  return buffer;
}

Value NestProgram::throughAlias(Value buffer) {
  Value alias = aliases.lookup(buffer);
  return alias && choices.chance(35) ? alias : buffer;
}

AffineExpr NestProgram::drawSubscript(unsigned counter, int64_t size) {
  bool isInStep = traits.stages && !choices.chance(15);
  if (counters.empty() ||
      (!isInStep && choices.chance(traits.invariants ? 60 : 8)))
    return b.ops.getAffineConstantExpr(choices.below(4));
  AffineExpr subscript =
      counter < counters.size() && (isInStep || !choices.chance(12))
          ? b.ops.getAffineDimExpr(counter)
          : anyCounter();
  if (traits.oddSubscripts && choices.chance(40)) {
    const AffineExpr forms[] = {subscript * 2,
                                -subscript,
                                subscript + anyCounter(),
                                subscript - anyCounter(),
                                subscript.floorDiv(2),
                                subscript.ceilDiv(3),
                                subscript % 3,
                                symbols.empty() ? subscript
                                                : subscript + anySymbol()};
    subscript = choices.pick(forms);
  }
  int64_t low = extreme(subscript, /*isUpper=*/false);
  int64_t spare = size - 1 - extreme(subscript, /*isUpper=*/true) + low;
  if (spare < 0)
    return subscript % size;
  // Neighbouring offsets give short dependences, in both directions.
  int64_t shift = std::max<int64_t>(-low, 0) +
                  (isInStep ? 0 : choices.pick({0, 1, 0, 2, 1}));
  return subscript + std::min(shift, spare - low);
}

NestProgram::Access NestProgram::drawAccess(Value buffer) {
  Access access{buffer};
  auto type = cast<MemRefType>(buffer.getType());
  unsigned first = 0;
  if (counters.size() > static_cast<size_t>(type.getRank()))
    first = choices.below(counters.size() - type.getRank() + 1);
  for (auto [dimension, size] : llvm::enumerate(type.getShape()))
    access.subscripts.push_back(drawSubscript(first + dimension, size));
  return access;
}

std::optional<NestProgram::Access> NestProgram::drawOwnElement() {
  Access access{owned};
  for (auto [position, counter] : llvm::enumerate(counters)) {
    int64_t spare = bufferSize - 1 - (counter.high - counter.low);
    if (spare < 0)
      return std::nullopt;
    AffineExpr index = b.ops.getAffineDimExpr(position);
    int64_t shift = std::max<int64_t>(-counter.low, 0) +
                    choices.chance(traits.stages ? 8 : 25);
    access.subscripts.push_back(traits.oddSubscripts && choices.chance(30)
                                    ? counter.high - index
                                    : index +
                                          std::min(shift, spare - counter.low));
  }
  if (choices.chance(traits.stages ? 5 : 15))
    std::reverse(access.subscripts.begin(), access.subscripts.end());
  return access;
}

/// A vector that starts at `access` and stays in bounds. Mostly null.
VectorType NestProgram::drawVectorAt(const Access &access) {
  if (!traits.vectorAccesses || !isAffine() || owned ||
      access.subscripts.empty() || choices.chance(50))
    return nullptr;
  int64_t room =
      bufferSize - extreme(access.subscripts.back(), /*isUpper=*/true);
  return VectorType::get(std::clamp<int64_t>(room, 1, choices.between(2, 4)),
                         element);
}

/// Loads or stores an element as a vector of one, or through its address. The
/// `place` is a buffer and its indices.
static Value accessOtherwise(ProgramBuilder &b, ValueRange place,
                             Value stored) {
  auto type = cast<MemRefType>(place[0].getType());
  Type element = type.getElementType(), word = b.ops.getI64Type();
  if (!type.hasStaticShape() || !type.getLayout().isIdentity() ||
      b.choices.chance(50)) {
    auto lane = VectorType::get({1}, element);
    if (!stored)
      return b.create<vector::ExtractOp>(b.compute("vector.load", place, lane),
                                         0);
    b.create<vector::StoreOp>(b.compute("vector.broadcast", stored, lane),
                              place[0], place.drop_front());
    return nullptr;
  }
  Value position = b.index(0);
  for (Value index : place.drop_front())
    position = b.binary(IntegerOp::Add,
                        b.binary(IntegerOp::Mul, position, bufferSize), index);
  Value start = b.compute("memref.extract_aligned_pointer_as_index", place[0],
                          b.ops.getIndexType());
  b.context()->loadDialect<LLVM::LLVMDialect>();
  Type pointer = LLVM::LLVMPointerType::get(b.context());
  Value first =
      b.compute("llvm.inttoptr", b.vocabulary->convert(start, word), pointer);
  Value address = b.create<LLVM::GEPOp>(pointer, element, first,
                                        b.vocabulary->convert(position, word));
  if (!stored)
    return b.create<LLVM::LoadOp>(element, address);
  b.create<LLVM::StoreOp>(stored, address);
  return nullptr;
}

Value NestProgram::perform(const Access &access, Value stored) {
  Value buffer = throughAlias(access.buffer);
  bool calls = traits.calls && choices.chance(stored ? 35 : 20);
  Values operands;
  if (!calls && isAffine() && !(traits.plainAccesses && choices.chance(35))) {
    AffineMap map = mapOf(access.subscripts, operands);
    VectorType type = drawVectorAt(access);
    if (!stored && !type)
      return b.create<affine::AffineLoadOp>(buffer, map, operands);
    if (!stored)
      return b.create<vector::ExtractOp>(
          b.create<affine::AffineVectorLoadOp>(type, buffer, map, operands),
          type.getDimSize(0) - 1);
    if (type)
      b.create<affine::AffineVectorStoreOp>(
          b.compute("vector.broadcast", stored, type), buffer, map, operands);
    else
      b.create<affine::AffineStoreOp>(stored, buffer, map, operands);
    return nullptr;
  }
  if (stored)
    operands.push_back(stored);
  operands.push_back(buffer);
  for (AffineExpr subscript : access.subscripts)
    operands.push_back(valueOf(subscript));
  if (!calls && traits.vectorAccesses && !isAffine() &&
      !access.subscripts.empty() && choices.chance(60))
    return accessOtherwise(b, ArrayRef(operands).drop_front(bool(stored)),
                           stored);
  auto plain = [&](ValueRange given) -> Values {
    return b
        .create(stored ? "memref.store" : "memref.load", given,
                SmallVector<Type>(!stored, element))
        ->getResults();
  };
  Values results =
      calls ? Values(b.vocabulary->call(
                  buildCallee(b, ValueRange(operands).getTypes(), plain),
                  operands))
            : plain(operands);
  return stored ? nullptr : results[0];
}

Value NestProgram::computeValue() {
  Value value;
  bool isInvariant = traits.invariants && choices.chance(40);
  for (unsigned left = isInvariant ? 0 : choices.pick({1, 2, 1, 2, 0});
       left > 0; --left) {
    Value buffer = choices.pick(buffers);
    if (lastWritten && choices.chance(55))
      buffer = lastWritten;
    else if (traits.stages && !choices.chance(15))
      buffer = buffers.front();
    if (!owned && lastStore && choices.chance(25))
      value = b.mix(value, b.offer(perform(*lastStore)));
    else if (buffer != owned)
      value = b.mix(value, b.offer(perform(drawAccess(buffer))));
    else if (ownElement)
      value = b.mix(value, b.offer(perform(*ownElement)));
  }
  if (!counters.empty() && choices.chance(25))
    value = b.mix(value, b.compute("arith.index_cast",
                                   choices.pick(counters).value, element));
  if (traits.pieces)
    b.fill(choices.between(1, 2));
  if (!value || traits.pieces || choices.chance(20))
    value = b.mix(value, b.value(element));
  return value;
}

void NestProgram::buildStatement() {
  if (owned && !ownElement)
    return;
  auto assign = [&] {
    Value target = owned ? owned : stage;
    if (!target)
      target = choices.pick(buffers);
    // A statement that reads what it writes carries a dependence.
    if (choices.chance(traits.stages ? 8 : lastWritten ? 40 : 100))
      lastWritten = target;
    Value value = computeValue();
    lastStore = owned ? *ownElement : drawAccess(target);
    lastWritten = target;
    perform(*lastStore, value);
  };
  if (!traits.conditions || counters.empty() || choices.chance(50))
    return assign();

  AffineExpr test = choices.chance(30)   ? anyCounter() - anyCounter()
                    : choices.chance(30) ? anyCounter() % 2
                                         : anyCounter() - choices.below(4);
  if (choices.chance(30))
    test = -test;
  bool isEquality = choices.chance(25);
  auto fill = [&](unsigned) {
    assign();
    b.takeUnused();
    return Values();
  };
  buildAlternatives(b, 1, fill, [&](TypeRange) -> Operation * {
    if (!isAffine()) {
      Value left = valueOf(test);
      return b.vocabulary->conditional(
          b.vocabulary->compare(isEquality ? Comparison::Eq : Comparison::Sge,
                                left, b.index(0)),
          {});
    }
    Values operands;
    AffineMap map = mapOf(test, operands);
    return b.create<affine::AffineIfOp>(
        IntegerSet::get(map.getNumDims(), map.getNumSymbols(), map.getResults(),
                        isEquality),
        operands, /*withElseRegion=*/false);
  });
}

void NestProgram::buildInterlude() {
  Value from = choices.pick(buffers), to = choices.pick(buffers);
  if (from != to && from.getType() == to.getType() && choices.chance(60))
    b.create<memref::CopyOp>(from, throughAlias(to));
  else
    buildStatement();
}
