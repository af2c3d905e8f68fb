#include "oracles/interpreter/Trace.h"

#include "oracles/interpreter/FloatComparison.h"
#include "oracles/ir/Evaluate.h"

#include <cstring>

using namespace assay::core;
using llvm::APInt;

static APInt readBits(unsigned width, const uint8_t *bytes) {
  unsigned size = llvm::divideCeil(width, 8);
  APInt bits(8 * size, 0);
  llvm::LoadIntFromMemory(bits, bytes, size);
  return bits.trunc(width);
}

Value assay::core::readValue(unsigned width, const uint8_t *bits,
                             const Marks *marks, const uint8_t *unspecified) {
  Value value(readBits(width, bits));
  Marks ofAllBytes = width ? RawAddress : 0;
  for (unsigned low = 0; low < width; low += 8, ++marks, ++unspecified) {
    value.marks |= *marks & ~(hasUnspecified | RawAddress);
    ofAllBytes &= *marks;
    if (*marks & hasUnspecified) {
      unsigned count = std::min(8U, width - low);
      value.unspecified.insertBits(*unspecified & ((1U << count) - 1), low,
                                   count);
    }
  }
  value.marks |= ofAllBytes;
  return value;
}

void assay::core::writeValue(const Value &value, uint8_t *bits, Marks *marks,
                             uint8_t *unspecified) {
  unsigned size = llvm::divideCeil(value.bits.getBitWidth(), 8);
  llvm::StoreIntToMemory(value.bits, bits, size);
  llvm::StoreIntToMemory(value.unspecified, unspecified, size);
  for (unsigned byte = 0; byte < size; ++byte)
    marks[byte] = value.marks | (unspecified[byte] ? hasUnspecified : 0);
}

void Trace::clear() {
  entries.clear();
  bytes.clear();
  marks.clear();
  unspecified.clear();
  shadow = {};
  hasEnclosures = false;
}

void Trace::append(unsigned label, Format format, const Value &value) {
  unsigned width = value.bits.getBitWidth();
  size_t start = bytes.size();
  entries.push_back({label, format, width, 1, start});
  for (std::vector<uint8_t> *plane : {&bytes, &marks, &unspecified})
    plane->resize(start + elementBytes(width));
  writeValue(value, &bytes[start], &marks[start], &unspecified[start]);
}

void Trace::append(unsigned label, Format format, unsigned width,
                   uint64_t count, const uint8_t *bits, const Marks *byteMarks,
                   const uint8_t *unspecifiedBits) {
  entries.push_back({label, format, width, count, bytes.size()});
  uint64_t size = count * elementBytes(width);
  bytes.insert(bytes.end(), bits, bits + size);
  marks.insert(marks.end(), byteMarks, byteMarks + size);
  unspecified.insert(unspecified.end(), unspecifiedBits,
                     unspecifiedBits + size);
}

Value Trace::element(const Entry &entry, uint64_t index) const {
  return valueAt(entry.start + index * elementBytes(entry.width), entry.width);
}

Value Trace::valueAt(size_t start, unsigned width) const {
  return readValue(width, &bytes[start], &marks[start], &unspecified[start]);
}

bool Trace::isPlainlyRefined(const Entry &entry, const Trace &other,
                             const Entry &otherEntry) const {
  size_t size = entry.count * elementBytes(entry.width);
  if (size == 0)
    return true;
  const Marks *own = &marks[entry.start];
  const Marks *theirs = &other.marks[otherEntry.start];
  Marks any = 0;
  for (size_t byte = 0; byte < size; ++byte)
    any |= own[byte] | theirs[byte];
  return !(any & (Poison | hasUnspecified)) &&
         !std::memcmp(&bytes[entry.start], &other.bytes[otherEntry.start],
                      size);
}

Marks assay::core::excuseOf(Marks source, Marks target) {
  return ((source | target) & (Opaque | LocalAddress)) | (source & Loose);
}

namespace {
class TraceComparer {
public:
  TraceComparer(const Observed &source, const Observed &target)
      : source(source), target(target) {}

  TraceComparison compare() {
    while (true) {
      skipUncompared(source, sourceEntry);
      skipUncompared(target, targetEntry);
      bool sourceEnded = sourceEntry == source.trace.entries.size();
      bool targetEnded = targetEntry == target.trace.entries.size();
      if (sourceEnded && targetEnded)
        return result;
      if (sourceEnded || targetEnded || !haveSameForm()) {
        report(Mismatch::Sequence, 0, 0, 0);
        return result;
      }
      if (!compareElements())
        return result;
      ++sourceEntry;
      ++targetEntry;
    }
  }

private:
  void skipUncompared(const Observed &side, size_t &entry) const {
    bool comparesIdentity =
        source.program.observesIdentity && target.program.observesIdentity;
    const std::vector<Trace::Entry> &entries = side.trace.entries;
    for (; entry < entries.size(); ++entry) {
      const Label &label = side.program.labels[entries[entry].label];
      if (label.isValue() || (label.needsIdentity() && comparesIdentity))
        return;
    }
  }

  bool haveSameForm() const {
    const Trace::Entry &expected = source.trace.entries[sourceEntry];
    const Trace::Entry &actual = target.trace.entries[targetEntry];
    const Label &own = source.program.labels[expected.label];
    const Label &theirs = target.program.labels[actual.label];
    bool hasCount = own.role == Label::Reach ? expected.count <= actual.count
                                             : expected.count == actual.count;
    return expected.width == actual.width && hasCount &&
           own.role == theirs.role && own.name == theirs.name;
  }

  /// False if the comparison is over.
  bool compareElements() {
    const Trace::Entry &expected = source.trace.entries[sourceEntry];
    const Trace::Entry &actual = target.trace.entries[targetEntry];
    if (source.trace.isPlainlyRefined(expected, target.trace, actual))
      return true;
    ElementComparer elements(source, expected, target, actual);
    for (uint64_t index = 0; index < expected.count; ++index) {
      Value own = source.trace.element(expected, index);
      Value theirs = target.trace.element(actual, index);
      bool isOpen =
          !own.unspecified.isZero() && (expected.format == Format::Integer ||
                                        !isKnownNaN(own, expected.format));
      result.leftUncompared |= (isOpen || own.isPoison()) &&
                               source.program.labels[expected.label].isValue();
      bool mayBePoison = isOpen && !source.program.hasUndef &&
                         !(own.marks & Frozen) &&
                         (expected.format == Format::Integer ||
                          !isEitherZero(own, expected.format));
      if (own.isPoison() || (mayBePoison && theirs.isPoison()))
        continue;
      Fit fit = elements.fitOf(index, own, theirs);
      if (fit == Fit::Allowed)
        continue;
      own.marks = fit == Fit::Unknown ? own.marks | Loose : own.marks & ~Loose;
      // The two programs put their own blocks at other addresses.
      if (own.marks & theirs.marks & RawAddress && !theirs.isPoison()) {
        result.skippedAddresses = true;
        continue;
      }
      if (report(theirs.isPoison() ? Mismatch::Poison : Mismatch::Value, index,
                 own.marks, theirs.marks))
        return false;
      // After sizes that differ, nothing lines up.
      if (source.program.labels[expected.label].role == Label::Size)
        return false;
    }
    return true;
  }

  /// False if the difference has an excuse.
  bool report(Mismatch::Kind kind, uint64_t element, Marks own, Marks theirs) {
    own |= source.control;
    // No address may get into a value that is free of them in the source.
    theirs = (theirs & ~LocalAddress) | target.control;
    if (Marks excuse = excuseOf(own, theirs)) {
      result.excuses |= excuse;
      if (excuse & Loose && !result.undecided && kind != Mismatch::Sequence)
        result.undecided =
            &source.program.labels[source.trace.entries[sourceEntry].label];
      return false;
    }
    result.mismatch = {kind, sourceEntry, targetEntry, element};
    return true;
  }

  const Observed &source, &target;
  size_t sourceEntry = 0, targetEntry = 0;
  TraceComparison result;
};
} // namespace

TraceComparison assay::core::compareTraces(const Observed &source,
                                           const Observed &target) {
  return TraceComparer(source, target).compare();
}
