// The kinds of program that are made of vectors, containers and complex
// numbers.

#include "dialects/vector/pieces/Transfers.h"
#include "fuzz-targets/targets/Programs.h"
#include "generators/builder/Pieces.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace assay;
using namespace mlir;

/// Mostly an integer, whose results are compared exactly in any order.
static Type drawShapedElement(ProgramBuilder &b) {
  Builder &types = b.ops;
  const Type elements[] = {types.getI32Type(),     types.getF32Type(),
                           types.getI8Type(),      types.getI64Type(),
                           types.getI16Type(),     types.getF16Type(),
                           types.getIntegerType(4)};
  return elements[b.choices.weighted({24, 9, 5, 2, 2, 1, 1})];
}

static void fillEntry(ProgramBuilder &b, int64_t least, int64_t most) {
  b.policy.maxArguments = 12;
  b.policy.maxResults = std::numeric_limits<unsigned>::max();
  b.beginFunction();
  b.fill(b.choices.between(least, most));
  b.endFunction("f");
}

void programs::vectorsEndingIn(ProgramBuilder &b, StringRef producer) {
  Type element =
      b.choices.chance(6) ? b.ops.getIndexType() : drawShapedElement(b);
  VectorValues values(b, element);
  b.policy.riskPercent = b.choices.pick({0, 0, 10});
  b.policy.constantPercent = b.choices.pick({0, 20, 50});
  b.enable(values.piece(40, producer));
  if (b.choices.chance(20)) {
    b.types = {
        VectorType::get(values.drawSizes(b.choices.between(1, 2)), element)};
    b.enableSome(b.choices.chance(50) ? arithPieces() : scfPieces(), 60);
  }
  fillEntry(b, 2, 5);
}

void programs::vectors(ProgramBuilder &b) { vectorsEndingIn(b, {}); }

static void buildTransferProgram(ProgramBuilder &b, unsigned tensorPercent,
                                 bool isAffine = false) {
  Type element = drawShapedElement(b);
  b.policy.riskPercent = 0;
  b.policy.constantPercent = b.choices.pick({0, 0, 25});
  ContainerTraits traits = ContainerTraits::draw(b.choices, tensorPercent);
  traits.affine |= isAffine;
  Containers containers(b, element, traits);
  VectorValues values(b, element);
  Transfers transfers(containers, values);
  b.enable(isAffine ? transfers.accessPiece(30) : transfers.transferPiece(30));
  b.enableSome({values.piece(15), transfers.indexedPiece(8),
                transfers.accessPiece(tensorPercent == 100 ? 1 : 20)});
  if (b.choices.chance(50))
    b.enableSome(containers.pieces(), 60);
  if (tensorPercent == 100 && b.choices.chance(20))
    b.enableSome(containers.tensorPieces());
  fillEntry(b, 1, 4);
}

void programs::tensorTransfers(ProgramBuilder &b) {
  buildTransferProgram(b, 100);
}

void programs::bufferTransfers(ProgramBuilder &b) {
  buildTransferProgram(b, 0);
}

void programs::affineAccesses(ProgramBuilder &b) {
  buildTransferProgram(b, 0, /*isAffine=*/true);
}

void programs::vectorTransfers(ProgramBuilder &b) {
  buildTransferProgram(b, b.choices.pick({100, 0, 100, 0, 50}));
}

static void buildViewProgram(ProgramBuilder &b, Type element) {
  ContainerTraits traits = ContainerTraits::draw(b.choices, 0);
  traits.viewPercent = b.choices.pick({40, 70});
  traits.structured = false;
  Containers containers(b, element, traits);
  b.types = {element};
  b.enableSome(containers.pieces());
  b.enableSome(ArrayRef(containers.pieces()).take_front());
  fillEntry(b, 2, 6);
}

void programs::memrefViews(ProgramBuilder &b) {
  buildViewProgram(b, drawShapedElement(b));
}

void programs::narrowBuffers(ProgramBuilder &b) {
  buildViewProgram(b, b.ops.getIntegerType(b.choices.pick({4, 2, 1})));
}

/// Containers of the common type pass through regions.
static void enableFlow(ProgramBuilder &b, Containers &containers,
                       bool ofTensors, unsigned percent) {
  Type common = containers.commonType(ofTensors);
  b.types = {common, common, containers.element};
  b.policy.riskPercent = 0;
  b.enableSome(containers.pieces());
  if (b.choices.chance(percent))
    b.enableSome(scfPieces(), 120);
}

static void buildTensorProgram(ProgramBuilder &b, bool meetsBuffers) {
  Containers containers(b, drawShapedElement(b),
                        ContainerTraits::draw(b.choices, 100));
  enableFlow(b, containers, /*ofTensors=*/true, 45);
  b.enableSome(containers.tensorPieces());
  // A module that holds a schedule must not hold a recursive function.
  if (meetsBuffers && b.choices.chance(20))
    b.enableSome(callPieces());
  if (meetsBuffers)
    b.enableSome(containers.boundaryPieces());
  fillEntry(b, 2, 7);
}

void programs::tensorViews(ProgramBuilder &b) {
  buildTensorProgram(b, /*meetsBuffers=*/false);
}

void programs::explicitBuffers(ProgramBuilder &b) {
  buildTensorProgram(b, /*meetsBuffers=*/true);
}

void programs::ownedBuffers(ProgramBuilder &b) {
  ContainerTraits traits = ContainerTraits::draw(b.choices, 0);
  traits.unowned = true;
  Containers containers(b, b.ops.getI32Type(), traits);
  enableFlow(b, containers, /*ofTensors=*/false, 85);
  if (b.choices.chance(25))
    b.enableSome(callPieces());
  if (b.choices.chance(20))
    b.enableSome(branchPieces());
  fillEntry(b, 4, 10);
}

void programs::deallocations(ProgramBuilder &b) {
  Choices &choices = b.choices;
  Type element = b.ops.getI32Type(), flag = b.ops.getI1Type();
  auto type = MemRefType::get({}, element);
  b.policy.constantPercent = choices.pick({0, 30});
  b.beginFunction();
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
  b.policy.maxResults = std::numeric_limits<unsigned>::max();
  b.endFunction("f");
}

void programs::complexArithmetic(ProgramBuilder &b) {
  Type part = b.choices.chance(30) ? b.ops.getF64Type() : b.ops.getF32Type();
  b.types = {ComplexType::get(part)};
  b.policy.riskPercent = b.choices.pick({0, 0, 30});
  b.policy.constantPercent = b.choices.pick({0, 30});
  b.enableSome(complexPieces());
  fillEntry(b, 1, 6);
}

void programs::mixed(ProgramBuilder &b) {
  Type element = drawShapedElement(b);
  ContainerTraits traits = ContainerTraits::draw(b.choices, 50);
  traits.affine = b.choices.chance(50);
  Containers containers(b, element, traits);
  VectorValues values(b, element);
  Transfers transfers(containers, values);
  b.drawTypes();
  b.types.append({element, containers.commonType(/*isTensor=*/true),
                  VectorType::get(values.drawSize(), element)});
  b.policy.riskPercent = b.choices.pick({0, 0, 5});
  b.enableSome(containers.pieces(), 150);
  b.enableSome(containers.tensorPieces());
  b.enableSome({values.piece(10), transfers.transferPiece(12),
                transfers.accessPiece(6), transfers.indexedPiece(3)});
  b.enableSome(arithPieces(), 40);
  for (auto [percent, pieces] :
       {std::pair{60, scfPieces()}, {40, callPieces()}, {15, branchPieces()}})
    if (b.choices.chance(percent))
      b.enableSome(pieces);
  fillEntry(b, 4, 10);
}
