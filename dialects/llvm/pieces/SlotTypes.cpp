#include "dialects/llvm/pieces/SlotTypes.h"

#include "generators/builder/Literals.h"

#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace assay;
using namespace mlir;

void assay::drawDataLayout(ProgramBuilder &b) {
  if (!b.choices.chance(25))
    return;
  MLIRContext *context = b.context();
  context->getOrLoadDialect<DLTIDialect>();
  SmallVector<DataLayoutEntryInterface> entries;
  if (b.choices.chance(25))
    entries.push_back(DataLayoutEntryAttr::get(
        b.ops.getStringAttr("dlti.endianness"), b.ops.getStringAttr("big")));
  auto add = [&](Type type, ArrayRef<int64_t> bits) {
    entries.push_back(
        DataLayoutEntryAttr::get(type, b.ops.getI64VectorAttr(bits)));
  };
  if (entries.empty() || b.choices.chance(50)) {
    // MLIR and LLVM fill gaps in different ways, so list every integer type, as
    // a module imported from LLVM does.
    int64_t pointer = b.choices.chance(25) ? 32 : 64;
    int64_t widest = pointer == 32 ? b.choices.pick({32, 64, 16}) : 128;
    for (int64_t width : {1, 8, 16, 32, 64, 128}) {
      int64_t alignment = std::clamp<int64_t>(width, 8, widest);
      add(b.ops.getIntegerType(width), {alignment, alignment});
    }
    add(b.ops.getF64Type(), {std::min<int64_t>(widest, 64), 64});
    add(LLVM::LLVMPointerType::get(context),
        {pointer, pointer, pointer, pointer});
  }
  b.module()->setAttr(DLTIDialect::kDataLayoutAttrName,
                      DataLayoutSpecAttr::get(context, entries));
}

SlotTypes::SlotTypes(ProgramBuilder &b)
    : layout(b.module()), b(b), oddIntegers(b.choices.chance(10)),
      floats(b.choices.chance(35)), vectors(b.choices.chance(20)),
      oddVectors(b.choices.chance(15)), pointers(b.choices.chance(12)),
      packed(b.choices.chance(35)), nested(b.choices.chance(55)),
      empty(b.choices.chance(6)), named(b.choices.chance(12)) {
  DataLayoutSpecInterface stated = b.module().getDataLayoutSpec();
  statesIntegers = stated && !stated.getSpecForType<IntegerType>().empty();
  b.types.push_back(b.ops.getIntegerType(b.choices.pick({32, 8, 16, 64})));
  for (int64_t count = b.choices.below(3); count > 0; --count)
    b.types.push_back(drawScalar());
}

Type SlotTypes::drawScalar() {
  if (floats && b.choices.chance(3))
    return b.choices.pick<Type>({b.ops.getF128Type(), b.ops.getF80Type()});
  if (floats && b.choices.chance(35))
    return drawFloatType(b.choices, b.context());
  if (oddIntegers && b.choices.chance(40)) {
    // Unless a module says how, MLIR and LLVM align these in different ways.
    if (statesIntegers && b.choices.chance(30))
      return b.ops.getIntegerType(b.choices.pick({33, 40, 48}));
    return b.ops.getIntegerType(
        b.choices.pick({1, 1, 4, 7, 12, 24, 65, 96, 128}));
  }
  return b.ops.getIntegerType(b.choices.pick({32, 8, 16, 64}));
}

Type SlotTypes::drawLeaf() {
  if (pointers && b.choices.chance(20))
    return LLVM::LLVMPointerType::get(b.context());
  Type scalar = b.choices.chance(65) ? b.pickType() : drawScalar();
  if (!vectors || !b.choices.chance(35))
    return scalar;
  int64_t lanes =
      oddVectors ? b.choices.between(1, 6) : 1 << b.choices.below(3);
  return VectorType::get({lanes}, scalar);
}

static constexpr unsigned maxNesting = 3;

Type SlotTypes::drawMember(unsigned depth) {
  if (empty && b.choices.chance(20))
    return b.choices.chance(50)
               ? Type(LLVM::LLVMArrayType::get(drawLeaf(), 0))
               : LLVM::LLVMStructType::getLiteral(b.context(), {});
  if (nested && depth < maxNesting && b.choices.chance(depth == 1 ? 35 : 15))
    return drawAggregate(depth);
  return drawLeaf();
}

/// A context keeps one body for each name, so the name comes from the body.
static Type namedStructLike(LLVM::LLVMStructType literal) {
  uint64_t hash = llvm::xxh3_64bits(llvm::formatv("{0}", Type(literal)).str());
  auto type = LLVM::LLVMStructType::getIdentified(
      literal.getContext(), llvm::formatv("s{0:x-}", hash).str());
  return succeeded(type.setBody(literal.getBody(), literal.isPacked()))
             ? type
             : literal;
}

Type SlotTypes::drawAggregate(unsigned depth) {
  int64_t count = b.choices.pick({2, 2, 3, 1, depth == 0 ? 4 : 2});
  // Passes have limits on the number of members. These hold only leaves.
  if (depth == 0 && b.choices.chance(3)) {
    count = b.choices.between(5, 17);
    depth = maxNesting;
  }
  Type type;
  if (b.choices.chance(35)) {
    type = LLVM::LLVMArrayType::get(drawMember(depth + 1), count);
  } else {
    SmallVector<Type> fields(count);
    for (Type &field : fields)
      field = drawMember(depth + 1);
    auto literal = LLVM::LLVMStructType::getLiteral(
        b.context(), fields, packed && b.choices.chance(50));
    type = named && b.choices.chance(60) ? namedStructLike(literal) : literal;
  }
  if (layout.extentOf(type).storeSize > 0)
    return type;
  return LLVM::LLVMStructType::getLiteral(b.context(), {type, drawLeaf()});
}

Type SlotTypes::drawPun(uint64_t room) {
  Type best = b.ops.getI8Type();
  for (int64_t draws = b.choices.between(1, 5); draws > 0; --draws) {
    Type type = drawLeaf();
    uint64_t size = layout.extentOf(type).storeSize;
    if (size <= room && size >= layout.extentOf(best).storeSize)
      best = type;
  }
  return best;
}
