#include "dialects/llvm/promises/Values.h"

#include "dialects/llvm/promises/Attributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace assay;
using namespace assay::promises;
using namespace mlir;
using core::Pointer;

static Scalar isNullPointer(Translator &t, Pointer pointer) {
  return t.isZero(pointer.block) & t.isZero(pointer.offset);
}

static Scalar isAlignedTo(Translator &t, Pointer pointer, uint64_t alignment) {
  if (llvm::isPowerOf2_64(alignment))
    return t.isAligned(pointer, alignment);
  t.invalid("the alignment " + Twine(alignment) + " is no power of two");
  return t.boolean(true);
}

static void requireDefinite(Translator &t, const TypeInfo &type,
                            ArrayRef<Scalar> parts) {
  for (auto [part, held] : llvm::zip(type.parts, parts)) {
    // The payload of a NaN is open, but is no `undef`.
    Scalar tested =
        part.format == core::Format::Integer
            ? held
            : t.compareFloats(part.format, core::Unordered, held, held);
    t.undefinedIf(~t.isDefinite(tested), "a noundef value is poison or undef");
  }
}

void promises::requireDereferenceable(Translator &t, Pointer pointer,
                                      Scalar bytes, bool mayBeNull) {
  // A slot outside its lifetime is still dereferenceable.
  Scalar size = t.select(t.hasKind(pointer.block, core::BlockKind::Stack),
                         t.sizeOf(pointer.block),
                         t.sizeOf(pointer.block, core::Extent::Live));
  t.ifThen(mayBeNull ? ~isNullPointer(t, pointer) : t.boolean(true), [&] {
    const char *reason = "a pointer is not dereferenceable as promised";
    t.require(core::Op::ULe, pointer.offset, size, reason);
    t.require(core::Op::ULe, bytes, size - pointer.offset, reason);
  });
}

/// Gives the condition under which the pointer is poison.
static Scalar applyPointerAttributes(Translator &t, DictionaryAttr attributes,
                                     Pointer pointer) {
  Scalar breaks = t.boolean(false);
  if (attributes.contains("llvm.nonnull"))
    breaks = isNullPointer(t, pointer);
  if (uint64_t alignment = numberOf(attributes, "llvm.align"))
    breaks = breaks | ~isAlignedTo(t, pointer, alignment);
  // These two imply `noundef`.
  pointer.offset = t.poisonIf(breaks, pointer.offset);
  if (uint64_t bytes = numberOf(attributes, "llvm.dereferenceable"))
    requireDereferenceable(t, pointer, t.i64(bytes));
  if (uint64_t bytes = numberOf(attributes, "llvm.dereferenceable_or_null"))
    requireDereferenceable(t, pointer, t.i64(bytes), /*mayBeNull=*/true);
  return breaks;
}

void promises::applyValueAttributes(Translator &t, DictionaryAttr attributes,
                                    const TypeInfo &type,
                                    MutableArrayRef<Scalar> parts) {
  if (attributes.empty())
    return;
  // A memref hands its attributes to the bare pointer that it may become.
  if (type.kind == TypeInfo::MemRef)
    parts[0] = t.poisonIf(
        applyPointerAttributes(t, attributes, {parts[0], parts[1]}), parts[0]);
  if (type.isBuffer())
    return;
  auto range = attributes.getAs<LLVM::ConstantRangeAttr>("llvm.range");
  for (auto [index, part] : llvm::enumerate(type.parts)) {
    Scalar &held = parts[index];
    if (part.kind == Part::PointerBlock) {
      Scalar &offset = parts[index + 1];
      Scalar breaks = applyPointerAttributes(t, attributes, {held, offset});
      held = t.poisonIf(breaks, held);
      offset = t.poisonIf(breaks, offset);
    } else if (range && range.getLower().getBitWidth() == part.width) {
      held = t.poisonIf(t.ule(t.constant(range.getUpper() - range.getLower()),
                              held - t.constant(range.getLower())),
                        held);
    }
  }
  if (attributes.contains("llvm.noundef"))
    requireDefinite(t, type, parts);
}

/// False for a bundle whose meaning is not known.
static bool assumeBundle(Translator &t, StringRef tag, ValueRange operands) {
  auto matches = [&](StringRef name, StringRef kinds) {
    return tag == name &&
           llvm::equal(kinds, operands.getTypes(), [](char kind, Type type) {
             return kind == '*' ||
                    (kind == 'p' ? isa<LLVM::LLVMPointerType>(type)
                                 : isa<IntegerType>(type));
           });
  };
  auto number = [&](unsigned position) {
    return t.zext(t.scalar(operands[position]), 64);
  };
  if (matches("align", "pi") || matches("align", "pii")) {
    Pointer pointer = t.pointer(operands[0]);
    if (operands.size() == 3)
      pointer.offset = pointer.offset - t.index(operands[2]);
    // Any other number than a power of two says that the pointer is null.
    Scalar holds =
        t.select(t.eq(t.apply(core::Op::PopCount, number(1)), t.i64(1)),
                 t.boolean(false), isNullPointer(t, pointer));
    for (unsigned power = 0; power <= 32; ++power)
      if (Scalar isIt = t.eq(number(1), t.i64(int64_t{1} << power));
          t.knownInt(isIt) != 0)
        holds = holds | (isIt & t.isAligned(pointer, uint64_t{1} << power));
    t.undefinedIf(~holds, "a pointer is not aligned as assumed");
  } else if (matches("nonnull", "p")) {
    t.undefinedIf(isNullPointer(t, t.pointer(operands[0])),
                  "a pointer is null in spite of an assumption");
  } else if (matches("dereferenceable", "pi") ||
             matches("dereferenceable_or_null", "pi")) {
    t.ifThen(~t.isZero(number(1)), [&] {
      requireDereferenceable(t, t.pointer(operands[0]), number(1),
                             tag.ends_with("null"));
    });
  } else if (matches("noundef", "*")) {
    requireDefinite(t, t.info(operands[0].getType()), t.parts(operands[0]));
  } else if (matches("separate_storage", "pp")) {
    Pointer a = t.pointer(operands[0]), b = t.pointer(operands[1]);
    Scalar shares = t.eq(a.block, b.block) & ~t.isZero(a.block);
    // Memrefs that are distinct may lie in one allocation.
    if (t.module.isTarget() &&
        !t.module.interface.source.opsNamed("memref.distinct_objects").empty())
      shares = shares & t.eq(a.offset, b.offset);
    t.undefinedIf(shares, "two pointers do not have separate storage");
  } else {
    return tag == "ignore" || tag == "cold";
  }
  return true;
}

static void translateAssume(Translator &t, LLVM::AssumeOp op) {
  t.undefinedIf(~t.scalar(op.getCond()), "llvm.intr.assume does not hold");
  for (auto [index, operands] : llvm::enumerate(op.getOpBundleOperands()))
    if (StringRef tag = cast<StringAttr>(op.getOpBundleTagsAttr()[index]);
        !assumeBundle(t, tag, operands))
      return t.unsupported("this bundle \"" + tag + "\" of llvm.intr.assume");
}

void promises::addAssumptions(SemanticsTable &table) {
  table.op<LLVM::AssumeOp>(translateAssume);
}
