#include "fuzz-targets/search/Notepad.h"

#include "isolation/Wire.h"

using namespace assay;

bool Notepad::write(const KeptCase &kept) {
  std::string bytes = toWire(kept);
  page->size = bytes.size() > page->bytes.size()
                   ? 0
                   : bytes.copy(page->bytes.data(), bytes.size());
  return !empty();
}

std::optional<KeptCase> Notepad::read() const {
  if (empty())
    return std::nullopt;
  KeptCase kept;
  fromWire({page->bytes.data(), page->size}, kept);
  return kept;
}
