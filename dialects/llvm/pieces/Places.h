// Pointers of an `llvm` program, with what the generator knows of where they
// point, and the many ways to derive one from another.

#ifndef ASSAY_DIALECTS_LLVM_PIECES_PLACES_H
#define ASSAY_DIALECTS_LLVM_PIECES_PLACES_H

#include "dialects/llvm/pieces/SlotTypes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace assay {

/// What most slots of a program are fit for. Either pass gives up on a slot at
/// its first awkward use, so only some slots, the wild ones, get such uses.
enum class SlotFocus {
  /// Slots are accessed whole.
  Promotion,
  /// Slots are aggregates, and are accessed by member.
  Splitting,
};

struct Place {
  mlir::Value address;
  /// What was declared there.
  mlir::Type type;
  /// The allocation, or null if it could be one of several.
  const void *object = nullptr;
  /// At least so many bytes of the allocation lie before and from the address.
  uint64_t before = 0, room = 0;
  uint64_t alignment = 1;
  /// May get uses that stop the passes.
  bool isWild = false;

  explicit operator bool() const { return static_cast<bool>(address); }
};

/// The places in scope.
class Places {
public:
  explicit Places(ProgramBuilder &b, SlotFocus focus = SlotFocus::Promotion);

  const SlotFocus focus;

  /// A new `llvm.alloca`.
  Place allocate(mlir::Type type, bool isWild);
  /// A place in a public global, whose final contents are a result. It has
  /// `room` bytes, unless that is more than the global has.
  Place outside(uint64_t room);

  /// Puts `place` in scope.
  Place track(const Place &place);
  /// A place in scope that `accepts`, or none.
  Place pick(llvm::function_ref<bool(const Place &)> accepts = nullptr);
  Place pickWild();
  /// A place in scope or a part of it, as `descend` gives; or none.
  Place pickPart(bool toLeaf, bool mustBeWild = false);

  /// One of the two, chosen at run time.
  Place either(const Place &first, const Place &second);
  /// The address of a member, spelled in one of many ways.
  Place member(const Place &aggregate, llvm::ArrayRef<int32_t> path);
  /// `place` or a part of it, as fits the focus. `toLeaf` asks for what a typed
  /// access would use.
  Place descend(Place place, bool toLeaf);
  /// Calls `visit` with the path to each scalar or vector in `type`.
  static void
  forEachLeaf(mlir::Type type,
              llvm::function_ref<void(llvm::ArrayRef<int32_t>)> visit);

private:
  Place offsetBy(Place place, mlir::Type element,
                 llvm::ArrayRef<mlir::LLVM::GEPArg> indices, int64_t offset);
  mlir::LLVM::GEPArg spell(int32_t index);
  Place anyElement(const Place &array);
  Place stray(const Place &place);
  Place disguise(Place place);

  ProgramBuilder &b;
  SlotTypes &types;
  const TypeLayout &layout;
  bool byteOffsets, strays, disguises, flags;
  llvm::SmallDenseMap<mlir::Value, Place, 16> known;
  mlir::LLVM::GlobalOp global;
};

} // namespace assay

#endif // ASSAY_DIALECTS_LLVM_PIECES_PLACES_H
