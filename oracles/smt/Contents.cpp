#include "oracles/smt/Contents.h"

#include "oracles/smt/Ranges.h"

#include <numeric>

namespace assay::smt {

Contents Contents::startingWith(Symbols &symbols,
                                const std::vector<uint8_t> *data) {
  Contents contents;
  if (data && !data->empty())
    contents.start.data = data;
  if (symbols.reading == Reading::Free)
    contents.start.row = symbols.terms.newRow();
  return contents;
}

Contents Contents::ofInput(unsigned slot, bool mayBePoison) {
  Contents contents;
  contents.start.slot = slot;
  contents.start.mayBePoison = mayBePoison;
  return contents;
}

Term Contents::inputElement(Terms &terms, Term index) const {
  return terms.zext(terms.input(*start.slot, index),
                    8 * core::elementBytes(terms.slots[*start.slot].width));
}

Term Contents::inputPoison(Terms &terms, Term offset, uint64_t size) const {
  Term poison = never;
  if (!start.mayBePoison)
    return poison;
  Term unit = terms.i64(core::elementBytes(terms.slots[*start.slot].width));
  for (uint64_t byte = 0; byte < size; ++byte) {
    Term index =
        terms.apply(Op::UDiv, terms.add(offset, terms.i64(byte)), unit);
    poison = terms.either(poison, terms.input(*start.slot + 1, index));
  }
  return poison;
}

uint64_t Contents::pieceSize(Symbols &symbols, uint64_t offset,
                             uint64_t limit) const {
  Cell first = cells[offset];
  if (!first.value) {
    // Unwritten bytes are taken an element, or a word, at a time.
    uint64_t unit =
        start.slot ? core::elementBytes(symbols.terms.slots[*start.slot].width)
                   : 8;
    limit = std::min(limit, unit - offset % unit);
    if (start.data && offset < start.data->size())
      limit = std::min(limit, start.data->size() - offset);
  }
  uint32_t size = 1;
  while (size < limit &&
         cells[offset + size] ==
             (first.value ? Cell{first.value, first.byte + size} : Cell{}))
    ++size;
  return size;
}

Symbol Contents::readPiece(Symbols &symbols, uint64_t offset,
                           uint64_t size) const {
  Terms &terms = symbols.terms;
  if (Cell cell = cells[offset]; cell.value)
    return symbols.extract(symbols.kept(cell.value), 8 * cell.byte, 8 * size);
  if (start.slot) {
    uint64_t unit = core::elementBytes(terms.slots[*start.slot].width);
    return {terms.extract(inputElement(terms, terms.i64(offset / unit)),
                          8 * (offset % unit), 8 * size),
            inputPoison(terms, terms.i64(offset), size)};
  }
  if (start.data && offset < start.data->size()) {
    uint64_t word = 0;
    for (uint64_t index = size; index--;)
      word = word << 8 | (*start.data)[offset + index];
    return {terms.constant(8 * size, word)};
  }
  Contents blank;
  blank.start.row = start.row;
  return *blank.readStart(symbols, terms.i64(offset), size);
}

std::optional<Symbol> Contents::readStart(Symbols &symbols, Term offset,
                                          uint64_t size) const {
  Terms &terms = symbols.terms;
  auto join = [&](uint64_t step, llvm::function_ref<Term(Term)> pieceAt) {
    Term bits = pieceAt(offset);
    for (uint64_t done = step; done < size; done += step)
      bits = terms.concat(pieceAt(terms.add(offset, terms.i64(done))), bits);
    return terms.extract(bits, 0, 8 * size);
  };
  if (start.data)
    return std::nullopt;
  if (!start.slot)
    return symbols.unspecified(8 * size, [&] {
      return join(1, [&](Term at) { return terms.free(start.row, at, 8); });
    });

  uint64_t unit = core::elementBytes(terms.slots[*start.slot].width);
  auto elementAt = [&](Term at) {
    return inputElement(terms, terms.apply(Op::UDiv, at, terms.i64(unit)));
  };
  if (terms.ranges().isMultipleOf(offset, unit))
    return Symbol{join(unit, elementAt), inputPoison(terms, offset, size)};
  return Symbol{join(1,
                     [&](Term at) {
                       Term byte = terms.apply(Op::URem, at, terms.i64(unit));
                       Term shift = terms.zext(
                           terms.apply(Op::Shl, byte, terms.i64(3)), 8 * unit);
                       return terms.extract(
                           terms.apply(Op::LShr, elementAt(at), shift), 0, 8);
                     }),
                inputPoison(terms, offset, size)};
}

Symbol Contents::read(Symbols &symbols, uint64_t offset, uint64_t size) const {
  Symbol value;
  for (uint64_t done = 0, count; done < size; done += count) {
    count = pieceSize(symbols, offset + done, size - done);
    Symbol piece = readPiece(symbols, offset + done, count);
    value = done ? symbols.concat(piece, value) : piece;
  }
  return value;
}

void Contents::write(Symbols &symbols, uint64_t offset, const Symbol &value) {
  uint32_t number = symbols.keep(value), size = symbols.widthOf(value) / 8;
  for (uint32_t byte = 0; byte < size; ++byte)
    cells.edit(offset + byte) = {number, byte};
}

void Contents::fill(Symbols &symbols, uint64_t offset, uint64_t size,
                    const Symbol &byte) {
  uint32_t number = symbols.keep(byte);
  for (uint64_t done = 0; done < size; ++done)
    cells.edit(offset + done) = {number, 0};
}

void Contents::copy(Symbols &symbols, uint64_t offset, const Contents &from,
                    uint64_t fromOffset, uint64_t size) {
  bool isInPlace = offset == fromOffset && hasSameStart(from);
  for (uint64_t done = 0, count; done < size; done += count) {
    Cell cell = from.cells[fromOffset + done];
    count = 1;
    if (cell.value || isInPlace) {
      cells.edit(offset + done) = cell;
      continue;
    }
    count = from.pieceSize(symbols, fromOffset + done, size - done);
    write(symbols, offset + done,
          from.readPiece(symbols, fromOffset + done, count));
  }
}

std::vector<uint64_t> Contents::differences(const Contents &other) const {
  std::vector<uint64_t> offsets;
  decltype(cells)::forEachDifference(
      cells, other.cells, [&](uint64_t offset) { offsets.push_back(offset); });
  return offsets;
}

bool Contents::readsAsOne(Symbols &symbols, uint64_t offset,
                          uint64_t size) const {
  Symbol first;
  for (uint64_t done = 0, count; done < size; done += count) {
    count = pieceSize(symbols, offset + done, size - done);
    if (count == size)
      return true;
    Symbol piece = readPiece(symbols, offset + done, count);
    if (!done)
      first = piece;
    if (piece.poison != first.poison || piece.provenance != first.provenance)
      return false;
  }
  return true;
}

uint64_t Contents::merge(Symbols &symbols, Term condition,
                         const Contents &other, uint64_t size) {
  if (condition == always)
    return 0;
  std::vector<uint64_t> offsets;
  if (hasSameStart(other)) {
    offsets = differences(other);
  } else {
    offsets.resize(size);
    std::iota(offsets.begin(), offsets.end(), 0);
  }

  for (size_t next = 0, end = 0, count; next < offsets.size(); next += count) {
    uint64_t offset = offsets[next];
    while (end < offsets.size() && offsets[end] - offset == end - next)
      ++end;
    // The longer of the two values stays whole, if it can. Unwritten bytes have
    // no shape to keep.
    uint64_t mine = pieceSize(symbols, offset, end - next);
    uint64_t theirs = other.pieceSize(symbols, offset, end - next);
    uint64_t shorter = std::min(mine, theirs);
    count = std::max({shorter, cells[offset].value ? mine : 0,
                      other.cells[offset].value ? theirs : 0});
    if (count > shorter && !(readsAsOne(symbols, offset, count) &&
                             other.readsAsOne(symbols, offset, count)))
      count = shorter;
    Symbol ifTrue = read(symbols, offset, count);
    write(
        symbols, offset,
        symbols.choose(condition, ifTrue, other.read(symbols, offset, count)));
  }
  return offsets.size();
}

} // namespace assay::smt
