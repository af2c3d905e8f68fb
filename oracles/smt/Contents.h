// The bytes of one block. Each names a byte of a stored value, so a value that
// is loaded as it was stored is the same term. Bytes that were never written
// cost nothing.

#ifndef ASSAY_ORACLES_SMT_CONTENTS_H
#define ASSAY_ORACLES_SMT_CONTENTS_H

#include "oracles/smt/SharedArray.h"
#include "oracles/smt/Symbols.h"

namespace assay::smt {

class Contents {
public:
  /// `data`, then unspecified bytes. `data` must outlive the contents.
  static Contents startingWith(Symbols &symbols,
                               const std::vector<uint8_t> *data = nullptr);
  /// The next slot says which elements are poison, if they `mayBePoison`.
  static Contents ofInput(unsigned slot, bool mayBePoison);

  Symbol read(Symbols &symbols, uint64_t offset, uint64_t size) const;
  /// The width of `value` is a multiple of 8.
  void write(Symbols &symbols, uint64_t offset, const Symbol &value);
  void fill(Symbols &symbols, uint64_t offset, uint64_t size,
            const Symbol &byte);
  /// `from` is another object.
  void copy(Symbols &symbols, uint64_t offset, const Contents &from,
            uint64_t fromOffset, uint64_t size);

  /// Becomes `other` unless `condition` holds. Returns how many bytes differed.
  /// `size` matters only if the two have not the same start.
  uint64_t merge(Symbols &symbols, Term condition, const Contents &other,
                 uint64_t size);

  /// Whether their bytes were the same before any was written.
  bool hasSameStart(const Contents &other) const {
    return start == other.start;
  }
  bool startsAsInput() const { return start.slot.has_value(); }
  /// In order, the offsets at which contents of the same start may differ.
  std::vector<uint64_t> differences(const Contents &other) const;
  /// In order, the offsets of the bytes that were written.
  std::vector<uint64_t> written() const { return differences({}); }
  /// The bytes at any offset before they were written, unless those were data.
  std::optional<Symbol> readStart(Symbols &symbols, Term offset,
                                  uint64_t size) const;

  bool operator==(const Contents &) const = default;

private:
  struct Cell {
    /// For Symbols::kept, or zero if the byte is still as at the start.
    uint32_t value = 0;
    uint32_t byte = 0;
    bool operator==(const Cell &) const = default;
  };
  struct Start {
    std::optional<unsigned> slot;
    bool mayBePoison = false;
    /// The free values of the unspecified bytes.
    uint64_t row = 0;
    const std::vector<uint8_t> *data = nullptr;
    bool operator==(const Start &) const = default;
  };

  /// How many bytes from `offset` on, `limit` at most, belong to one value.
  uint64_t pieceSize(Symbols &symbols, uint64_t offset, uint64_t limit) const;
  Symbol readPiece(Symbols &symbols, uint64_t offset, uint64_t size) const;
  /// Whether reading the bytes as one value spreads no mark among them.
  bool readsAsOne(Symbols &symbols, uint64_t offset, uint64_t size) const;
  Term inputElement(Terms &terms, Term index) const;
  /// Whether one of `size` unwritten bytes of an input is poison.
  Term inputPoison(Terms &terms, Term offset, uint64_t size) const;

  SharedArray<Cell, 5> cells;
  Start start;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_CONTENTS_H
