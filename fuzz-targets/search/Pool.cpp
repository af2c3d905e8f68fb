#include "fuzz-targets/search/Pool.h"

#include "isolation/Wire.h"

using namespace assay;

KeptCase Pool::read(const Row &row) const {
  KeptCase kept;
  fromWire({&layout->bytes[row.offset], row.size}, kept);
  return kept;
}

bool Pool::replace(Row &row, const KeptCase &kept) {
  Layout &all = *layout;
  std::string bytes = toWire(kept);
  if (bytes.size() > row.size) {
    if (all.numBytes + bytes.size() > all.bytes.size())
      return false;
    row.offset = std::exchange(all.numBytes, all.numBytes + bytes.size());
  }
  row.size = bytes.copy(&all.bytes[row.offset], bytes.size());
  return true;
}

void Pool::add(const KeptCase &kept, Row row) {
  Layout &all = *layout;
  if (all.numRows < all.rows.size() && replace(row, kept)) {
    all.rows[all.numRows] = row;
    ++all.numRows;
  }
}
