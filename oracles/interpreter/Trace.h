// What a run observed, and whether one such trace refines another.

#ifndef ASSAY_ORACLES_INTERPRETER_TRACE_H
#define ASSAY_ORACLES_INTERPRETER_TRACE_H

#include "oracles/interpreter/Shadow.h"
#include "oracles/ir/Program.h"

#include <optional>

namespace assay::core {

/// A mark on a byte, or on a register, that has unspecified bits.
constexpr Marks hasUnspecified = 64;

class Trace {
public:
  /// One Observe or ObserveBlock.
  struct Entry {
    unsigned label;
    Format format;
    unsigned width;
    uint64_t count;
    /// Where its bytes start.
    size_t start;
  };

  void clear();
  void append(unsigned label, Format format, const Value &value);
  /// `count` elements, core::elementBytes apart, with a mark for each byte.
  void append(unsigned label, Format format, unsigned width, uint64_t count,
              const uint8_t *bits, const Marks *byteMarks,
              const uint8_t *unspecifiedBits);

  Value element(const Entry &entry, uint64_t index) const;
  /// By its place among the bytes of all entries.
  Value valueAt(size_t start, unsigned width) const;
  const Marks *byteMarks() const { return marks.data(); }
  /// Whether the two entries, of one width and count, are the same bytes, and
  /// `otherEntry` has no poison.
  bool isPlainlyRefined(const Entry &entry, const Trace &other,
                        const Entry &otherEntry) const;
  size_t byteCount() const { return bytes.size(); }

  std::vector<Entry> entries;
  /// If `hasEnclosures`, those of the bytes with the mark Loose.
  Shadow shadow;
  bool hasEnclosures = false;

private:
  std::vector<uint8_t> bytes, marks, unspecified;
};

/// Reads a value of `width` bits from bytes, their marks and their unspecified
/// bits. The last matter only where the mark says so.
Value readValue(unsigned width, const uint8_t *bits, const Marks *marks,
                const uint8_t *unspecified);
void writeValue(const Value &value, uint8_t *bits, Marks *marks,
                uint8_t *unspecified);

/// The first place where a target's trace does not refine a source's.
struct Mismatch {
  enum Kind { Value, Poison, Sequence };
  Kind kind;
  /// One of them may be just past the last entry.
  size_t sourceEntry, targetEntry;
  uint64_t element;
};

struct TraceComparison {
  std::optional<Mismatch> mismatch;
  /// The reasons for which a difference was no mismatch: Opaque, LocalAddress,
  /// or Loose where no enclosure decides it.
  Marks excuses = 0;
  /// The source's label of the first value that is excused as Loose.
  const Label *undecided = nullptr;
  /// The source had poison or unspecified bits in what it observed.
  bool leftUncompared = false;
  /// Both had the address of a block of their own in one place, and those
  /// differ.
  bool skippedAddresses = false;
};

/// One side of a comparison.
struct Observed {
  const Program &program;
  const Trace &trace;
  /// The marks of all the conditions and addresses that the run used.
  Marks control;
  /// Of a source: the user lets all its float reductions be reordered, also an
  /// empty one, which computes nothing that could be marked Loose.
  bool mayReassociate = false;
  /// Of a source: the pass replaces ops by approximations.
  bool isApproximated = false;

  /// Whether the target may compute with a NaN that the source only passes on.
  bool mayChangeNaNs() const { return mayReassociate || isApproximated; }
};

TraceComparison compareTraces(const Observed &source, const Observed &target);

/// The marks that explain why the programs may differ, given the marks of
/// their conditions and addresses.
Marks excuseOf(Marks source, Marks target);

} // namespace assay::core

#endif // ASSAY_ORACLES_INTERPRETER_TRACE_H
