#include "oracles/interpreter/Shadow.h"

using namespace assay::core;

void Shadow::write(uint64_t offset, unsigned width, const FloatNote &note) {
  unsigned size = llvm::divideCeil(width, 8);
  if (places.size() < offset + size)
    places.resize(offset + size);
  for (unsigned byte = 0; byte < size; ++byte)
    places[offset + byte].distance = byte;
  if (uint32_t number = places[offset].cell) {
    cells[number - 1] = {offset, width, note};
    return;
  }
  cells.push_back({offset, width, note});
  places[offset].cell = cells.size();
}

const Shadow::Cell *Shadow::lastAt(uint64_t offset) const {
  if (offset >= places.size())
    return nullptr;
  uint32_t distance = places[offset].distance;
  uint32_t number = places[offset - distance].cell;
  return number && distance < cells[number - 1].size() ? &cells[number - 1]
                                                       : nullptr;
}

const Shadow::Cell *Shadow::cellAt(uint64_t offset, const Marks *marks) const {
  const Cell *cell = lastAt(offset);
  for (unsigned byte = 0; cell && byte < cell->size(); ++byte)
    if (!(marks[cell->start + byte] & Loose) ||
        places[cell->start + byte].distance != byte)
      return nullptr;
  return cell;
}

FloatNote Shadow::read(uint64_t offset, unsigned width,
                       const Marks *marks) const {
  if (const Cell *cell = cellAt(offset, marks);
      cell && cell->start == offset && cell->width == width)
    return cell->note;
  Enclosure pieces = Enclosure::ofBits(0);
  for (uint64_t low = 0; low < width; low += 8, ++offset) {
    if (!(marks[offset] & Loose))
      continue;
    const Cell *cell = lastAt(offset);
    const auto *part = cell ? std::get_if<Enclosure>(&cell->note) : nullptr;
    if (!part || part->mayBePoison)
      return Enclosure::anything();
    if (part->isExact())
      continue;
    uint64_t shift = 8 * (offset - cell->start);
    pieces.varying |= width > 64 || cell->width > 64
                          ? UINT64_MAX
                          : (part->varyingBits() >> shift & 0xff) << low;
  }
  return pieces;
}

void Shadow::copy(uint64_t offset, const Shadow &from, uint64_t fromOffset,
                  uint64_t size, const Marks *fromMarks) {
  std::vector<Cell> moved;
  for (uint64_t at = fromOffset, end = at + size; at < end;) {
    if (!(fromMarks[at] & Loose)) {
      ++at;
      continue;
    }
    const Cell *cell = from.cellAt(at, fromMarks);
    moved.push_back(cell && cell->start == at && at + cell->size() <= end
                        ? *cell
                        : Cell{at, 8, from.read(at, 8, fromMarks)});
    at += moved.back().size();
  }
  for (const Cell &cell : moved)
    write(cell.start - fromOffset + offset, cell.width, cell.note);
}
