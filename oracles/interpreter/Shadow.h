// What is known of the values with the mark Loose in a row of bytes. A byte
// without that mark has no shadow, so whoever overwrites it need not say so.

#ifndef ASSAY_ORACLES_INTERPRETER_SHADOW_H
#define ASSAY_ORACLES_INTERPRETER_SHADOW_H

#include "oracles/enclosures/Enclosure.h"
#include "oracles/enclosures/Recipe.h"
#include "oracles/ir/Value.h"

#include <variant>
#include <vector>

namespace assay::core {

/// An enclosure in a source, and a recipe in a target.
using FloatNote = std::variant<Enclosure, Recipe>;

class Shadow {
public:
  /// A value that lies whole in the row.
  struct Cell {
    uint64_t start;
    unsigned width;
    FloatNote note;

    unsigned size() const { return llvm::divideCeil(width, 8); }
  };

  void write(uint64_t offset, unsigned width, const FloatNote &note);

  // `marks` are those of the row, from its start.
  /// The value that has the byte at `offset`, unless a part of it is gone.
  const Cell *cellAt(uint64_t offset, const Marks *marks) const;
  /// Of any bytes, whatever was written to them.
  FloatNote read(uint64_t offset, unsigned width, const Marks *marks) const;
  /// `from` may be this very shadow.
  void copy(uint64_t offset, const Shadow &from, uint64_t fromOffset,
            uint64_t size, const Marks *fromMarks);

  /// The memory that it takes.
  size_t footprint() const {
    return cells.capacity() * sizeof(Cell) + places.capacity() * sizeof(Place);
  }

private:
  struct Place {
    /// One more than the number of a cell that starts here, or zero.
    uint32_t cell = 0;
    /// How far before this byte its value starts.
    uint32_t distance = 0;
  };
  /// The last value written to the byte, even if parts of it are gone.
  const Cell *lastAt(uint64_t offset) const;

  std::vector<Place> places;
  std::vector<Cell> cells;
};

} // namespace assay::core

#endif // ASSAY_ORACLES_INTERPRETER_SHADOW_H
