#include "oracles/translate/values/TypeInfo.h"

using namespace assay;
using core::Format;

TypeInfo TypeInfo::scalar(unsigned width, Format format) {
  TypeInfo info;
  info.parts.push_back({width, format});
  return info;
}

TypeInfo TypeInfo::handle(llvm::ArrayRef<unsigned> widths) {
  TypeInfo info;
  for (unsigned width : widths)
    info.parts.push_back({width, Format::Integer, Part::Internal});
  return info;
}

TypeInfo TypeInfo::pointer() {
  TypeInfo info;
  info.parts = {{32, Format::Integer, Part::PointerBlock},
                {64, Format::Integer, Part::PointerOffset}};
  info.isPointer = true;
  return info;
}

TypeInfo TypeInfo::dense(Kind kind, const TypeInfo &element,
                         llvm::ArrayRef<int64_t> shape) {
  TypeInfo info;
  info.kind = kind;
  info.element = &element;
  info.shape.assign(shape);
  info.parts.push_back({32, Format::Integer, Part::Internal});
  for (int64_t size : shape)
    info.parts.push_back({64, Format::Integer, Part::Internal,
                          size < 0 ? std::nullopt : std::optional(size)});
  return info;
}

bool TypeInfo::append(const TypeInfo &member, uint64_t count) {
  if (count > maxParts || parts.size() + count * member.parts.size() > maxParts)
    return false;
  for (uint64_t index = 0; index < count; ++index)
    parts.append(member.parts);
  return true;
}

uint64_t TypeInfo::elementBytes() const {
  uint64_t bytes = 0;
  for (const Part &part : parts)
    bytes += core::elementBytes(part.width);
  return bytes;
}
