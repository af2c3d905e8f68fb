#include "oracles/translate/values/View.h"

using namespace assay;
using core::BlockKind;
using core::Emitter;
using core::Pointer;
using llvm::ArrayRef;

Scalars assay::loadParts(Pointer from, const TypeInfo &type, uint16_t flags) {
  Emitter &e = *from.block.emitter;
  Scalars parts;
  int64_t position = 0;
  for (const Part &part : type.parts) {
    parts.push_back(part.fixed ? e.constant(part.width, *part.fixed)
                               : e.load(from + position, part.width, 1, flags));
    position += core::elementBytes(part.width);
  }
  return parts;
}

void assay::storeParts(Pointer to, ArrayRef<Scalar> parts, uint16_t flags) {
  int64_t position = 0;
  for (Scalar part : parts) {
    part.emitter->store(to + position, part, 1, flags);
    position += core::elementBytes(part.width);
  }
}

void assay::requireAligned(Pointer place, uint64_t alignment) {
  if (alignment > 1)
    place.block.emitter->load(place, 8, alignment);
}

View View::allocate(Emitter &e, BlockKind kind, const TypeInfo &element,
                    Indices sizes, uint64_t alignment) {
  for (Scalar size : sizes)
    e.require(core::Op::SLe, e.i64(0), size, "negative size");
  Scalar bytes = e.i64(element.elementBytes());
  for (Scalar size : sizes) {
    e.giveUpIf(e.apply(core::Op::UMulOverflows, bytes, size),
               "the limit on memory");
    bytes = bytes * size;
  }
  Scalar block = e.alloc(kind, bytes, alignment);
  // An element of several equal parts is a row of those.
  uint64_t cell = element.elementBytes();
  if (cell && llvm::all_equal(
                  llvm::map_range(element.parts, std::mem_fn(&Part::width))))
    cell /= element.parts.size();
  for (Scalar size : cell ? sizes : Indices())
    e.addDimension(block, size, cell);
  if (cell && (sizes.empty() || cell < element.elementBytes()))
    e.addDimension(block, e.i64(element.elementBytes() / cell), cell);
  return dense({block, e.i64(0)}, element, sizes);
}

View View::dense(Pointer first, const TypeInfo &element, Indices sizes) {
  Emitter &e = *first.block.emitter;
  View view;
  view.element = &element;
  view.block = first.block;
  view.base = first.offset;
  view.offset = e.i64(0);
  view.sizes.assign(sizes);
  view.strides.assign(sizes.size(), e.i64(1));
  for (size_t dim = sizes.size(); dim-- > 1;)
    view.strides[dim - 1] = view.strides[dim] * sizes[dim];
  view.denseSizes = view.sizes;
  view.denseStrides = view.strides;
  return view;
}

View View::fromParts(const TypeInfo &type, ArrayRef<Scalar> parts) {
  size_t rank = type.shape.size();
  View view;
  if (type.kind == TypeInfo::MemRef) {
    view.element = type.element;
    view.block = parts[0];
    view.base = parts[1];
    view.offset = parts[2];
    view.sizes.assign(parts.slice(3, rank));
    view.strides.assign(parts.slice(3 + rank, rank));
  } else {
    view = dense({parts[0], parts[0].emitter->i64(0)}, *type.element,
                 parts.slice(1, rank));
  }
  if (type.isUnranked)
    view.dynamicRank = parts.back();
  return view;
}

Scalars View::toParts(const TypeInfo &type) const {
  Emitter &e = emitter();
  Scalars parts = {block};
  auto appendDimensions = [&](ArrayRef<Scalar> values) {
    for (size_t dim = 0; dim < type.shape.size(); ++dim)
      parts.push_back(dim < values.size() ? values[dim] : e.i64(1));
  };
  if (type.kind == TypeInfo::MemRef)
    parts.append({base, offset});
  appendDimensions(sizes);
  if (type.kind == TypeInfo::MemRef)
    appendDimensions(strides);
  if (type.isUnranked) {
    e.giveUpIf(e.boolean(rank() > TypeInfo::maxUnrankedRank),
               "the limit on the rank of an unranked buffer");
    parts.push_back(actualRank());
  }
  return parts;
}

Scalar View::sizeAlong(Scalar dimension) const {
  Emitter &e = emitter();
  e.require(core::Op::ULt, dimension, actualRank(), "dimension out of bounds");
  Scalar size = e.i64(0);
  for (auto [dim, candidate] : llvm::enumerate(sizes))
    size = e.select(e.eq(dimension, e.i64(dim)), candidate, size);
  return size;
}

Scalar View::elementCount() const {
  Scalar count = emitter().i64(1);
  for (Scalar size : sizes)
    count = count * size;
  return count;
}

bool View::isDense() const {
  auto isSame = [](Scalar a, Scalar b) { return a.reg == b.reg; };
  if (llvm::equal(sizes, denseSizes, isSame) &&
      llvm::equal(strides, denseStrides, isSame))
    return true;
  std::optional<int64_t> expected = 1;
  for (size_t dim = rank(); dim-- > 0;) {
    std::optional<int64_t> size = emitter().knownInt(sizes[dim]);
    if (size != 1 &&
        (!expected || emitter().knownInt(strides[dim]) != expected))
      return false;
    if (!size || (expected && llvm::MulOverflow(*expected, *size, *expected)))
      expected.reset();
  }
  return true;
}

Pointer View::at(Indices indices) const {
  Scalar position = offset;
  for (auto [index, stride] : llvm::zip(indices, strides))
    position = position + index * stride;
  return {block,
          base + position * static_cast<int64_t>(element->elementBytes())};
}

void View::requireInBounds(Indices indices) const {
  for (auto [index, size] : llvm::zip(indices, sizes))
    emitter().require(core::Op::ULt, index, size, "index out of bounds");
}

Scalars View::load(Indices indices, uint16_t flags) const {
  requireInBounds(indices);
  return loadParts(at(indices), *element, flags);
}

void View::store(Indices indices, ArrayRef<Scalar> parts,
                 uint16_t flags) const {
  requireInBounds(indices);
  storeParts(at(indices), parts, flags);
}

View View::slice(Indices offsets, Indices sliceSizes, Indices steps,
                 bool isStrict) const {
  Emitter &e = emitter();
  Scalar hasElements = e.boolean(true);
  for (Scalar size : sliceSizes) {
    e.require(core::Op::SLe, e.i64(0), size, "negative size");
    hasElements = hasElements & e.ne(size, e.i64(0));
  }
  auto requireFit = [&](size_t dim) {
    const char *reason = "slice out of bounds";
    Scalar start = offsets[dim], count = sliceSizes[dim], step = steps[dim];
    e.require(core::Op::ULt, start, sizes[dim], reason);
    if (e.knownInt(count) == 1)
      return;
    if (e.knownInt(step) != 1)
      e.undefinedIf(e.apply(core::Op::SMulOverflows, count - 1, step), reason);
    e.require(core::Op::ULt, start + (count - 1) * step, sizes[dim], reason);
  };
  auto dims = llvm::seq(offsets.size());
  if (isStrict)
    for (size_t dim : dims)
      e.ifThen(e.ne(sliceSizes[dim], e.i64(0)), [&] { requireFit(dim); });
  else
    e.ifThen(hasElements, [&] { llvm::for_each(dims, requireFit); });

  View result = *this;
  result.sizes.assign(sliceSizes);
  for (auto [start, step, stride] : llvm::zip(offsets, steps, result.strides)) {
    result.offset = result.offset + start * stride;
    stride = stride * step;
  }
  return result;
}

View View::dropDimensions(const llvm::SmallBitVector &dropped) const {
  View result = *this;
  result.sizes.clear();
  result.strides.clear();
  for (unsigned dim = 0; dim < rank(); ++dim) {
    if (dim < dropped.size() && dropped[dim])
      continue;
    result.sizes.push_back(sizes[dim]);
    result.strides.push_back(strides[dim]);
  }
  return result;
}

void View::requireSizes(Indices expected) const {
  for (auto [size, other] : llvm::zip(sizes, expected))
    emitter().require(core::Op::Eq, size, other, "mismatched shapes");
}

void View::copyFrom(const View &source, uint16_t flags) const {
  Emitter &e = emitter();
  requireSizes(source.sizes);
  if (flags) {
    e.loopNest(sizes, [&](Indices indices) {
      storeParts(at(indices), loadParts(source.at(indices), *element), flags);
    });
    return;
  }
  // The innermost dimensions go in one piece where both sides allow it.
  size_t outer = rank();
  if (isDense() && source.isDense())
    outer = 0;
  else if (e.knownInt(strides.back()) == 1 &&
           e.knownInt(source.strides.back()) == 1)
    --outer;
  Scalar bytes = e.i64(element->elementBytes());
  for (Scalar size : ArrayRef(sizes).drop_front(outer))
    bytes = bytes * size;
  e.loopNest(ArrayRef(sizes).take_front(outer), [&](Indices indices) {
    e.copyBytes(at(indices), source.at(indices), bytes);
  });
}

View View::clone(BlockKind kind, uint64_t alignment) const {
  View result = allocate(emitter(), kind, *element, sizes, alignment);
  result.copyFrom(*this);
  result.dynamicRank = dynamicRank;
  return result;
}
