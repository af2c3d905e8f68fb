#include "oracles/translate/outside/Boundary.h"

#include "oracles/translate/Abi.h"
#include "oracles/translate/values/Descriptor.h"
#include "oracles/translate/values/Layouts.h"

#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;
using core::BlockKind;
using core::Label;

static bool isSamePart(const Part &a, const Part &b) {
  return a.width == b.width && a.format == b.format && a.kind == b.kind;
}

const TypeInfo *assay::findBoundaryType(Translator &t, Type type) {
  const TypeInfo *info = t.module.findType(type);
  auto crosses = [&](const Part &part) {
    return info->isBuffer() ? part.kind == Part::Data &&
                                  isSamePart(part, info->element->parts[0])
                            : part.kind != Part::Internal;
  };
  if (info &&
      (info->isBuffer() ? !info->element->parts.empty() &&
                              llvm::all_of(info->element->parts, crosses)
                        : llvm::all_of(info->parts, crosses)))
    return info;
  t.unsupported(
      llvm::formatv("type {0} in a public or external signature", type));
  return nullptr;
}

TypeMatcher::TypeMatcher(Translator &t, TypeRange types) : t(t) {
  for (Type type : types) {
    const TypeInfo *info = t.module.findType(type);
    if (!info)
      t.unsupported(llvm::formatv("type {0}", type));
    else if (info->isBuffer())
      units.push_back({info, {}});
    else
      for (const Part &part : info->parts)
        units.push_back({nullptr, part});
  }
}

bool TypeMatcher::accept(ArrayRef<Part> parts) {
  if (!llvm::equal(ArrayRef(units).drop_front(next).take_front(parts.size()),
                   parts, [](const Unit &unit, const Part &part) {
                     return !unit.buffer && isSamePart(unit.part, part);
                   }))
    return false;
  next += parts.size();
  return true;
}

const TypeInfo *TypeMatcher::acceptBuffer(const TypeInfo &type) {
  const TypeInfo *own = nextBuffer();
  if (!own || own->shape != type.shape || own->isUnranked != type.isUnranked ||
      !llvm::equal(own->element->parts, type.element->parts, isSamePart) ||
      (own->kind != type.kind &&
       !(type.kind == TypeInfo::Tensor && own->kind == TypeInfo::MemRef)))
    return nullptr;
  if (own != &type && (lacksStrides(own->type) || lacksStrides(type.type)))
    return nullptr;
  ++next;
  return own;
}

/// Whether lowered code lays out the elements of `type` as this product does.
static bool hasNativeLayout(Translator &t, const TypeInfo &type) {
  return type.kind != TypeInfo::Array && !lacksStrides(type.type) &&
         !mayBePadded(*type.element) &&
         registered<Abi>().laysOutAlike(t.module.root, *type.element);
}

bool TypeMatcher::acceptDescriptor(const TypeInfo &type) {
  TypeInfo descriptor;
  descriptor.append(TypeInfo::pointer(), 2);
  descriptor.append(TypeInfo::scalar(64), 1 + 2 * type.shape.size());
  return !type.isUnranked && hasNativeLayout(t, type) &&
         accept(descriptor.parts);
}

/// A rank, and a pointer to the descriptor.
bool TypeMatcher::acceptUnrankedDescriptor(const TypeInfo &type) {
  TypeInfo descriptor = TypeInfo::scalar(64);
  descriptor.append(TypeInfo::pointer());
  return type.isUnranked && hasNativeLayout(t, type) &&
         accept(descriptor.parts);
}

bool TypeMatcher::acceptBarePointer(const TypeInfo &type) {
  auto memref = dyn_cast<MemRefType>(type.type);
  return hasNativeLayout(t, type) && !ShapedType::isDynamicShape(type.shape) &&
         (!memref || memref.getLayout().isIdentity()) &&
         accept(TypeInfo::pointer().parts);
}

bool TypeMatcher::acceptElements(const TypeInfo &type) {
  TypeInfo elements;
  return type.kind == TypeInfo::Array &&
         !ShapedType::isDynamicShape(type.shape) &&
         elements.append(*type.element,
                         ShapedType::getNumElements(type.shape)) &&
         accept(elements.parts);
}

bool TypeMatcher::skip(const TypeInfo &type) {
  if (!type.isBuffer())
    return accept(type.parts);
  return acceptBuffer(type) || acceptDescriptor(type) ||
         acceptUnrankedDescriptor(type) || acceptBarePointer(type) ||
         acceptElements(type);
}

bool TypeMatcher::pass(const Crossing &value, Scalars &parts) {
  const TypeInfo &type = *value.type;
  const View &view = value.view;
  if (!type.isBuffer()) {
    parts.append(value.parts);
    return accept(type.parts);
  }
  if (const TypeInfo *own = acceptBuffer(type)) {
    Scalars passed = view.toParts(*own);
    if (own->type != type.type)
      for (auto [given, part] : llvm::zip(passed, own->parts))
        if (part.fixed)
          t.giveUpIf(t.ne(given, t.i64(*part.fixed)),
                     "a signature whose layouts have changed");
    parts.append(passed);
  } else if (acceptDescriptor(type)) {
    parts.append({view.block, t.i64(0), view.block, view.base, view.offset});
    parts.append(view.sizes);
    parts.append(view.strides);
  } else if (acceptUnrankedDescriptor(type)) {
    Scalar rank = view.actualRank();
    core::Pointer descriptor = writeDescriptor(view, rank);
    parts.append({rank, descriptor.block, descriptor.offset});
  } else if (acceptBarePointer(type)) {
    parts.append({view.block, view.first().offset});
  } else if (acceptElements(type)) {
    int64_t count = ShapedType::getNumElements(type.shape);
    for (int64_t index = 0; index < count; ++index)
      parts.append(loadParts(
          view.first() +
              index * static_cast<int64_t>(type.element->elementBytes()),
          *type.element));
  } else {
    return false;
  }
  return true;
}

std::optional<Crossing> TypeMatcher::receive(const TypeInfo &type,
                                             ArrayRef<Scalar> &parts) {
  auto takeParts = [&](size_t count) {
    ArrayRef<Scalar> front = parts.take_front(count);
    parts = parts.drop_front(count);
    return front;
  };
  Crossing value{&type};
  size_t rank = type.shape.size();
  if (!type.isBuffer()) {
    if (!accept(type.parts))
      return std::nullopt;
    value.parts.assign(takeParts(type.parts.size()));
  } else if (const TypeInfo *own = acceptBuffer(type)) {
    Scalars given(takeParts(own->parts.size()));
    for (auto [held, part] : llvm::zip(given, own->parts))
      if (part.fixed)
        held = t.i64(*part.fixed);
    value.view = View::fromParts(*own, given);
  } else if (acceptDescriptor(type)) {
    // Without the allocated pointer, a descriptor is the parts of a memref.
    TypeInfo memref = type;
    memref.kind = TypeInfo::MemRef;
    value.view = View::fromParts(memref, takeParts(5 + 2 * rank).drop_front(2));
  } else if (acceptUnrankedDescriptor(type)) {
    ArrayRef<Scalar> given = takeParts(3);
    value.view = readDescriptor({given[1], given[2]}, given[0], *type.element);
  } else if (acceptBarePointer(type)) {
    ArrayRef<Scalar> pointer = takeParts(2);
    value.view = View::dense({pointer[0], pointer[1]}, *type.element,
                             t.sizes(type.shape, {}));
  } else if (acceptElements(type)) {
    value.view = View::allocate(t, BlockKind::Value, *type.element,
                                t.sizes(type.shape, {}));
    storeParts(value.view.first(),
               takeParts(ShapedType::getNumElements(type.shape) *
                         type.element->parts.size()));
  } else {
    return std::nullopt;
  }
  return value;
}

Scalar assay::sharedAddress(Translator &t, core::Pointer pointer) {
  if (!t.module.interface.target)
    return t.address(pointer);
  Scalar isShared =
      t.isZero(pointer.block) | t.hasKind(pointer.block, BlockKind::Argument);
  // Both parts keep their poison.
  Scalar mask = t.sext(isShared, 64);
  return t.address({pointer.block & t.zext(mask, 32), pointer.offset & mask});
}

void assay::observeValue(Translator &t, const Crossing &value,
                         const std::string &name, Label::Role role) {
  const TypeInfo &type = *value.type;
  const void *shown = type.type.getAsOpaquePointer();
  unsigned label = t.module.label({name, role, shown});
  for (auto [index, held] : llvm::enumerate(value.parts)) {
    const Part &part = type.parts[index];
    if (part.kind == Part::Data)
      t.observe(label, held, part.format);
    else if (part.kind == Part::PointerOffset)
      t.observe(label, sharedAddress(t, {value.parts[index - 1], held}));
  }
  if (!type.isBuffer())
    return;

  const View &view = value.view;
  unsigned sizeLabel = t.module.label({name, Label::Size, shown});
  for (auto [dim, size] : llvm::enumerate(view.sizes))
    t.ifThen(view.dynamicRank ? t.slt(t.i64(dim), view.dynamicRank)
                              : t.boolean(true),
             [&, size = size] { t.observe(sizeLabel, size); });
  bool isDense = view.isDense();
  View dense = isDense ? view : view.clone(BlockKind::Value);
  const Part &part = type.element->parts[0];
  t.observeBlock(label, dense.first(),
                 dense.elementCount() *
                     static_cast<int64_t>(type.element->parts.size()),
                 part.width, part.format);
  if (!isDense)
    dense.discard();
}
