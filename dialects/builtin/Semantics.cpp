// The builtin types, and `unrealized_conversion_cast`.

#include "dialects/builtin/Dialect.h"
#include "oracles/translate/outside/Boundary.h"
#include "oracles/translate/values/Layouts.h"

using namespace assay;
using namespace mlir;

static constexpr unsigned maxIntegerWidth = 4096;

static std::optional<TypeInfo> describeBuffer(ModuleTranslator &module,
                                              Type type) {
  auto shaped = cast<ShapedType>(type);
  const TypeInfo *element = module.findType(shaped.getElementType());
  if (!element || element->kind == TypeInfo::Tensor)
    return std::nullopt;

  SmallVector<int64_t> shape(TypeInfo::maxUnrankedRank, ShapedType::kDynamic);
  if (shaped.hasRank())
    shape.assign(shaped.getShape());
  TypeInfo info = TypeInfo::dense(TypeInfo::Tensor, *element, shape);
  auto indexPart = [](int64_t value) {
    return Part{64, core::Format::Integer, Part::Internal,
                ShapedType::isDynamic(value) ? std::nullopt
                                             : std::optional(value)};
  };
  if (isa<BaseMemRefType>(type)) {
    int64_t offset = ShapedType::kDynamic;
    SmallVector<int64_t> strides;
    auto memref = dyn_cast<MemRefType>(type);
    if (lacksStrides(type) && isOneToOne(memref.getLayout().getAffineMap()))
      memref = MemRefType::get(shape, memref.getElementType());
    if (!memref)
      strides = shape;
    else if (failed(memref.getStridesAndOffset(strides, offset)))
      return std::nullopt;
    info.kind = TypeInfo::MemRef;
    info.parts.insert(info.parts.begin() + 1,
                      {indexPart(ShapedType::kDynamic), indexPart(offset)});
    for (int64_t stride : strides)
      info.parts.push_back(indexPart(stride));
  }
  if (auto ranked = dyn_cast<RankedTensorType>(type);
      ranked && ranked.getEncoding())
    for (auto isSparse : module.semantics.sparseEncodings)
      info.isSparse |= isSparse(ranked.getEncoding());
  info.isUnranked = !shaped.hasRank();
  if (info.isUnranked)
    info.parts.push_back(indexPart(ShapedType::kDynamic));
  return info;
}

static std::optional<TypeInfo> describeRepeated(ModuleTranslator &module,
                                                Type element, uint64_t count) {
  const TypeInfo *member = module.findType(element);
  TypeInfo info;
  if (!member || member->isBuffer() || !info.append(*member, count))
    return std::nullopt;
  info.limit = member->limit;
  return info;
}

static void addBuiltinTypes(SemanticsTable &table) {
  using Described = std::optional<TypeInfo>;
  table.type("builtin.integer", [](ModuleTranslator &, Type type) -> Described {
    unsigned width = type.getIntOrFloatBitWidth();
    if (width == 0 || width > maxIntegerWidth)
      return std::nullopt;
    return TypeInfo::scalar(width);
  });
  table.type("builtin.index",
             [](ModuleTranslator &, Type) { return TypeInfo::scalar(64); });
  for (StringRef name :
       {"f16", "bf16", "tf32", "f32", "f64", "f80", "f128", "f8E5M2", "f8E4M3",
        "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E3M4",
        "f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E8M0FNU"})
    table.type(("builtin." + name).str(), [](ModuleTranslator &, Type type) {
      const llvm::fltSemantics &semantics =
          cast<FloatType>(type).getFloatSemantics();
      return TypeInfo::scalar(APFloat::getSizeInBits(semantics),
                              core::formatOf(semantics));
    });
  table.type("builtin.complex", [](ModuleTranslator &module, Type type) {
    return describeRepeated(module, cast<ComplexType>(type).getElementType(),
                            2);
  });
  table.type("builtin.vector",
             [](ModuleTranslator &module, Type type) -> Described {
               auto vector = cast<VectorType>(type);
               uint64_t count = 1;
               for (int64_t size : vector.getShape())
                 count = llvm::SaturatingMultiply<uint64_t>(count, size);
               if (vector.isScalable())
                 return std::nullopt;
               return describeRepeated(module, vector.getElementType(), count);
             });
  for (StringRef name : {"builtin.tensor", "builtin.unranked_tensor",
                         "builtin.memref", "builtin.unranked_memref"})
    table.type(name, describeBuffer);
}

/// A memref lies in one allocation, so a descriptor whose two pointers are into
/// different ones describes none. That of a global has no allocated pointer.
static void requireOneAllocation(Translator &t, Type type,
                                 ArrayRef<Scalar> given) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || given.size() != 5 + 2 * memref.getShape().size())
    return;
  Scalar allocated = given[0], aligned = given[2];
  if (allocated.width != aligned.width)
    return;
  t.undefinedIf(~t.isZero(allocated) & ~t.eq(allocated, aligned),
                "a descriptor points into two allocations");
  t.undefinedIf(t.hasKind(aligned, core::BlockKind::Argument) &
                    (t.isZero(allocated) | ~t.isZero(given[1])),
                "a descriptor does not point to the start of its allocation");
  // After the pointers, it has the parts of a memref after its base.
  for (auto [held, part] :
       llvm::zip(given.drop_front(4), llvm::drop_begin(t.info(type).parts, 2)))
    if (part.fixed)
      t.require(core::Op::Eq, held, t.constant(held.width, *part.fixed),
                "a descriptor differs from its type");
}

/// Converts as a changed signature would, in either direction, or else keeps
/// the bits.
static void translateConversionCast(Translator &t,
                                    UnrealizedConversionCastOp op) {
  Scalars given = t.take(op.getInputs());
  auto hasBuffer = [&](TypeRange types) {
    return llvm::any_of(types,
                        [&](Type type) { return t.info(type).isBuffer(); });
  };
  auto hasTensor = [](TypeRange types) {
    return llvm::any_of(types, llvm::IsaPred<TensorType>);
  };
  TypeRange from = op.getOperandTypes(), to = op.getResultTypes();
  if (!hasBuffer(from) && !hasBuffer(to)) {
    if (given.size() == t.variables(to).size())
      t.bindAll(op.getResults(), given);
    return;
  }
  if (hasTensor(from) != hasTensor(to))
    return;

  if (to.size() == 1 && hasBuffer(to)) {
    TypeMatcher matcher(t, from);
    ArrayRef<Scalar> rest = given;
    auto value = matcher.receive(t.info(to[0]), rest);
    if (!value || !matcher.isDone())
      return;
    if (t.module.isStrict() && !hasBuffer(from))
      requireOneAllocation(t, to[0], given);
    t.bind(op.getResult(0), value->view);
  } else if (from.size() == 1) {
    TypeMatcher matcher(t, to);
    const TypeInfo &type = t.info(from[0]);
    Scalars parts;
    if (type.isBuffer() &&
        matcher.pass({&type, {}, View::fromParts(type, given)}, parts) &&
        matcher.isDone())
      t.bindAll(op.getResults(), parts);
  }
}

void assay::addBuiltinSemantics(SemanticsTable &table) {
  addBuiltinTypes(table);
  table.op<UnrealizedConversionCastOp>(translateConversionCast);
}
