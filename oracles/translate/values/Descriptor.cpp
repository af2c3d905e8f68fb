#include "oracles/translate/values/Descriptor.h"

using namespace assay;

View assay::readDescriptor(core::Pointer descriptor, Scalar rank,
                           const TypeInfo &element) {
  core::Emitter &e = *rank.emitter;
  unsigned most = TypeInfo::maxUnrankedRank;
  e.giveUpIf(e.ult(e.i64(most), rank),
             "an unranked buffer has too many dimensions");
  core::Pointer aligned = e.pointerAt(e.load(descriptor + 8, 64));
  View view;
  view.element = &element;
  view.block = aligned.block;
  view.base = aligned.offset;
  view.offset = e.load(descriptor + 16, 64);
  view.dynamicRank = rank;
  for (unsigned dim = 0; dim < most; ++dim) {
    view.sizes.push_back(e.copy(e.i64(1)));
    view.strides.push_back(e.copy(e.i64(1)));
    e.ifThen(e.slt(e.i64(dim), rank), [&] {
      core::Pointer size = descriptor + (24 + 8 * dim);
      e.assign(view.sizes.back(), e.load(size, 64));
      e.assign(view.strides.back(), e.load(size + rank * 8, 64));
    });
  }
  return view;
}

core::Pointer assay::writeDescriptor(const View &view, Scalar rank) {
  core::Emitter &e = view.emitter();
  core::Pointer descriptor{e.alloc(core::BlockKind::Heap, rank * 16 + 24, 16),
                           e.i64(0)};
  e.store(descriptor, e.address({view.block, e.i64(0)}));
  e.store(descriptor + 8, e.address({view.block, view.base}));
  e.store(descriptor + 16, view.offset);
  for (unsigned dim = 0; dim < view.rank(); ++dim)
    e.ifThen(e.slt(e.i64(dim), rank), [&] {
      core::Pointer size = descriptor + (24 + 8 * dim);
      e.store(size, view.sizes[dim]);
      e.store(size + rank * 8, view.strides[dim]);
    });
  return descriptor;
}
