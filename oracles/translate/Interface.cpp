#include "oracles/translate/Interface.h"

using namespace assay;
using core::InputSlot;

void Interface::surveySource() {
  callsOutside = source.hasExternalFunction;
  catches = source.has(Trait::CatchesExceptions);
  synchronizes = source.has(Trait::Synchronizes);
  hasInvariants = source.has(Trait::PromisesInvariance);
  distinctArguments |= source.has(Trait::PromisesDistinctBuffer);
  loadsPointers = source.has(Trait::LoadsPointer);
  storesPointers = source.has(Trait::StoresPointer) ||
                   (source.has(Trait::SpillsPointer) &&
                    (callsOutside || source.has(Trait::CopiesBytes)));
  size_t makers = source.opsWith(Trait::MakesUndef).size();
  hasUndef = makers && makers + source.opsWith(Trait::KeepsUndef).size() ==
                           source.opCount();
}

unsigned Interface::addSlot(const InputSlot &slot) {
  std::string key = slot.name;
  key.push_back(static_cast<char>(slot.format));
  key += std::to_string(slot.width);
  auto [entry, isNew] = slotsByName.try_emplace(key, slots.size());
  if (isNew)
    slots.push_back(slot);
  return entry->second;
}

unsigned Interface::addContents(llvm::StringRef path, Part part) {
  return addSlot(
      {InputSlot::Elements, part.width, part.format, {}, ("@" + path).str()});
}

unsigned Interface::addFlag(const llvm::Twine &name, Need need,
                            unsigned count) {
  if (!hasQuirks)
    return noFlag;
  unsigned slot = addSlot({InputSlot::Quirk, 1, {}, {}, name.str()});
  if (needs.try_emplace(slot, need).second)
    for (unsigned index = 0; index < count; ++index)
      scenarios.push_back({{{slot, 1, index}}});
  return slot;
}

unsigned Interface::addChoice(const llvm::Twine &name, Need need,
                              llvm::ArrayRef<uint64_t> values,
                              InputSlot::Kind kind) {
  if (!hasQuirks)
    return noChoice;
  unsigned slot = addSlot({kind, 64, {}, {}, name.str()});
  if (needs.try_emplace(slot, need).second)
    for (uint64_t value : values)
      scenarios.push_back({{{slot, value}}});
  return slot;
}

bool Interface::addBound(const llvm::Twine &bound) {
  std::string text = bound.str();
  bool isNew = !llvm::is_contained(bounds, text);
  if (isNew)
    bounds.push_back(std::move(text));
  return isNew;
}
