// What the translations of a source and of its target share: their inputs, and
// the callers and external functions that they are judged with.

#ifndef ASSAY_ORACLES_TRANSLATE_INTERFACE_H
#define ASSAY_ORACLES_TRANSLATE_INTERFACE_H

#include "oracles/ir/Input.h"
#include "oracles/translate/SymbolIndex.h"
#include "oracles/translate/values/TypeInfo.h"
#include "oracles/verdict/Verdict.h"

#include "mlir/IR/TypeUtilities.h"

#include <map>

namespace assay {

/// One way for the caller or an external function not to be plain: values for
/// some slots that are quirks.
struct Scenario {
  struct Setting {
    unsigned slot;
    uint64_t value = 1;
    /// The elements that get the value.
    unsigned first = 0, count = 1;
  };
  llvm::SmallVector<Setting, 2> settings;
};

/// How a judgement treats the private globals that a module writes.
enum class PrivateState : uint8_t {
  /// They have their initial values.
  Initial,
  /// They are inputs, and are compared: the step of an induction over calls.
  Arbitrary,
  /// Other calls come before and after the one that is judged.
  Reached,
};

/// The name of an op, and the element type of its first operand.
using OpKind = std::pair<mlir::OperationName, mlir::Type>;
inline OpKind kindOfOp(mlir::Operation *op) {
  return {op->getName(), op->getNumOperands()
                             ? mlir::getElementTypeOrSelf(op->getOperand(0))
                             : mlir::Type()};
}

struct Interface {
  /// The source's symbols. They say what is observed, in both programs.
  const SymbolIndex &source;
  /// Null where the source only runs.
  const SymbolIndex *target = nullptr;
  bool allowReassociation = false;
  /// The source's ops that the pass has replaced by approximations.
  llvm::DenseSet<OpKind> approximated;
  bool assumesSizesFitVectors = false;
  bool distinctArguments = false, hasNoPoisonIntegers = false;
  /// Buffers are passed under the rules of buffer deallocation: a function may
  /// return a copy, and an external one keeps no operand.
  bool copiesBuffers = false;
  /// If not, every quirk is a constant zero, and has no slot.
  bool hasQuirks = false;
  /// The bytes that a pointer argument points to.
  static constexpr uint64_t usualPointeeBytes = 128;
  uint64_t pointeeBytes = usualPointeeBytes;
  /// The source loads pointers, so those bytes may have to hold some.
  bool loadsPointers = false;
  /// It may put a pointer where the outside can find it.
  bool storesPointers = false;
  /// As core::Program has it.
  bool hasUndef = false;
  /// It has an atomic access or a fence that orders others.
  bool synchronizes = false;
  /// It promises that some memory never changes.
  bool hasInvariants = false;
  /// It may call an external function, and it catches exceptions.
  bool callsOutside = false, catches = false;
  /// One of the programs may compute an aligned address.
  bool roundsAddresses = false;
  /// The rank of every unranked argument.
  std::optional<unsigned> unrankedRank;

  PrivateState privateState = PrivateState::Initial;
  /// The paths of those globals, and of the public functions that use them.
  llvm::ArrayRef<llvm::StringRef> stateGlobals, stateFunctions;

  /// By the number of an argument: the slots that say whether it shares memory,
  /// and at which byte it starts.
  std::map<unsigned, std::pair<unsigned, unsigned>> places;

  /// The input slots of each argument of the source.
  struct Argument {
    mlir::Type type;
    /// Of a buffer: its shape, and a slot for each dynamic size.
    llvm::SmallVector<int64_t> shape;
    llvm::SmallVector<unsigned> sizes;
    /// Of a buffer: one slot, and the slot's elements that make one of its own.
    /// Of any other: a slot for each number or pointer.
    llvm::SmallVector<unsigned> values;
    unsigned lanes = 0;
  };
  std::vector<Argument> arguments;

  /// The source's globals whose contents are compared.
  struct ObservedGlobal {
    llvm::StringRef path;
    uint64_t size;
    Part part;
    enum Kind { Public, Constant, State } kind;
  };
  std::vector<ObservedGlobal> observedGlobals;

  std::vector<core::InputSlot> slots;
  llvm::StringMap<unsigned> slotsByName;
  /// What a witness needs if it sets a quirk, by slot.
  std::map<unsigned, Need> needs;
  /// The name of a quirk says what holds if it is set. A `{}` in it stands for
  /// its value, or for the places of its set bits. These are words for the
  /// values from 1 on.
  std::map<unsigned, std::vector<std::string>> valueNames;
  std::vector<Scenario> scenarios;
  std::vector<std::string> assumptions;
  /// The callers and external functions that no input stands for. With any,
  /// a proof is `bounded`.
  std::vector<std::string> bounds;

  /// The slots that external functions fill.
  llvm::SmallSetVector<unsigned, 4> externalSlots;

  /// Sets what depends on the ops of the source, from `loadsPointers` on.
  void surveySource();

  /// The number of the slot with this name, width and format.
  unsigned addSlot(const core::InputSlot &slot);
  /// The slot for what the outside has put into the global at `path`.
  unsigned addContents(llvm::StringRef path, Part part);
  /// What addFlag and addChoice give without `hasQuirks`.
  static constexpr unsigned noFlag = ~0U, noChoice = ~1U;
  /// A quirk of one bit. Each of its first `count` elements is a scenario.
  unsigned addFlag(const llvm::Twine &name, Need need, unsigned count = 1);
  /// A quirk of 64 bits. Each of `values` is a scenario.
  unsigned addChoice(const llvm::Twine &name, Need need,
                     llvm::ArrayRef<uint64_t> values,
                     core::InputSlot::Kind kind = core::InputSlot::Quirk);
  /// False if it was there already.
  bool addBound(const llvm::Twine &bound);
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_INTERFACE_H
