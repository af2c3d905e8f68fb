// The arguments of an entry function: how the input makes them, and what is
// observed of them after the call.

#ifndef ASSAY_ORACLES_SEMANTICS_ENTRYARGUMENTS_H
#define ASSAY_ORACLES_SEMANTICS_ENTRYARGUMENTS_H

#include "oracles/semantics/Boundary.h"

namespace assay {

class EntryArguments {
public:
  /// Of each block that is passed to the function.
  static constexpr uint64_t alignment = 4096;

  explicit EntryArguments(Translator &t)
      : t(t), interface(t.module.interface) {}

  /// The next argument, which has `type` in the source. `isTensor` says that
  /// the function owns its block.
  Crossing add(const TypeInfo &type, bool isTensor);

  /// Observes the arguments' memory, and enters their slots in the interface.
  void finish();

private:
  Scalar readSlot(core::InputSlot::Kind kind, const std::string &name) {
    return t.input(interface.addSlot({kind, 64, {}, {}, name}), 64, t.i64(0));
  }
  unsigned fill(Scalar block, const Part &part,
                const std::optional<llvm::APInt> &limit,
                const std::string &name);
  Crossing makePlain(const TypeInfo &type, const std::string &name);
  core::Pointer makePointer(const std::string &name);
  Crossing makeBuffer(const TypeInfo &type, const std::string &name,
                      bool isTensor);
  View spreadOut(const TypeInfo &type, const View &dense,
                 const std::string &name);
  void alias(Crossing &value, const std::string &name);

  Translator &t;
  Interface &interface;
  std::vector<Interface::Argument> slots;
  llvm::SmallVector<Crossing, 4> arguments;
  /// Blocks whose final contents are observed whole.
  struct WholeBlock {
    Scalar block;
    Part part;
    std::string name;
  };
  llvm::SmallVector<WholeBlock> wholeBlocks;
};

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_ENTRYARGUMENTS_H
