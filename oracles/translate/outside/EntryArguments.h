// The arguments of an entry function: how the input makes them, and what is
// observed of them after the call.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENTRYARGUMENTS_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENTRYARGUMENTS_H

#include "oracles/translate/Abi.h"
#include "oracles/translate/outside/World.h"

namespace assay {

class EntryArguments {
public:
  /// Of each block that is passed to the function.
  static constexpr uint64_t alignment = 4096;

  /// `suffix` ends the names of the arguments. It is empty for the call that
  /// is judged, whose blocks alone have the same numbers in both programs.
  EntryArguments(Translator &t, std::string suffix)
      : t(t), interface(t.module.interface), suffix(std::move(suffix)),
        kind(this->suffix.empty() ? core::BlockKind::Argument
                                  : core::BlockKind::Heap) {}

  /// The next argument, which has `type` in the source. `isTensor` says that
  /// the function owns its block.
  void add(const TypeInfo &type, bool isTensor);
  /// Observes the arguments' memory, and enters their slots in the interface.
  void finish();

  /// A memref, or a pointer that is or is in an argument. Each starts in a
  /// block of its own.
  struct Reference {
    std::string name;
    unsigned argument;
    /// Of a pointer: where it is among the argument's parts.
    std::optional<unsigned> part;
    Part element;
    /// All that belongs to it, with the gaps of a memref.
    Span span;
    ValuePromises promises;
  };

  llvm::SmallVector<Crossing, 4> values;
  llvm::SmallVector<Reference, 2> references;

private:
  Scalar readSlot(core::InputSlot::Kind slotKind, const std::string &name) {
    return t.read(interface.addSlot({slotKind, 64, {}, {}, name, true}));
  }
  unsigned fill(Scalar block, const TypeInfo &element, const std::string &name);
  Crossing makePlain(const TypeInfo &type, const std::string &name);
  core::Pointer makePointer(const std::string &name, unsigned part);
  Crossing makeBuffer(const TypeInfo &type, const std::string &name,
                      bool isTensor);
  View spreadOut(const TypeInfo &type, const View &dense,
                 const std::string &name);
  void observeReference(const Reference &reference);

  Translator &t;
  Interface &interface;
  std::string suffix;
  core::BlockKind kind;
  std::vector<Interface::Argument> slots;
  /// The blocks behind tables of pointers, with the names of those.
  llvm::SmallVector<std::pair<Scalar, std::string>, 0> pointees;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_ENTRYARGUMENTS_H
