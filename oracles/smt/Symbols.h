// The symbolic counterpart of core::Value and of core/Evaluate.h: bits that
// travel with their poison and their unspecified parts.

#ifndef ASSAY_ORACLES_SMT_SYMBOLS_H
#define ASSAY_ORACLES_SMT_SYMBOLS_H

#include "oracles/smt/Terms.h"

#include "llvm/ADT/DenseSet.h"

namespace assay::smt {

struct Symbol {
  /// Where they are unspecified, one of their possible values.
  Term bits;
  Term poison;
  /// The unspecified bits. `never` says that there are none, at any width.
  Term mask;
  /// Whether it derives from the address of a block.
  Term provenance;
  /// Whether a float op of `format` computed it. If it is a NaN, its sign and
  /// payload are then unspecified, beyond `mask`. Other float ops need not
  /// know.
  Term computed;
  Format format = Format::Integer;

  bool isPlain() const {
    return !(poison.id | mask.id | provenance.id | computed.id);
  }
  bool operator==(const Symbol &) const = default;
};

/// What a run takes an unspecified value for.
enum class Reading {
  /// Zero, under a mask. Both programs then make the same terms. In a target, a
  /// mask counts as a difference, whatever the bits under it would be.
  Masked,
  /// A new free variable. In a program with `undef`, each use takes another.
  Free,
  /// Masked, but what Freeze gives is a free variable.
  Frozen,
  Poison,
};

class Symbols {
public:
  explicit Symbols(Terms &terms) : terms(terms) {}

  Terms &terms;
  Reading reading = Reading::Masked;
  /// Whether the reading has mattered.
  bool usedReading = false;
  /// Whether some value may have the mark core::Frozen.
  bool hasFrozen = false;

  /// Whether the sign of a NaN is compared, where the source fixes it.
  bool keepsNaNSigns = true;
  /// Whether some mask has allowed more values than its bits can have: it has
  /// gone through a computation, or has been frozen.
  bool hasCoarseMask = false;
  /// The free variables that are not frozen are `undef`.
  bool choosesPerUse = false;

  /// `a` for another use: with new variables for those that are `undef`.
  Symbol chooseAgain(Symbol a, bool freezes = false);
  /// Whether another use of `bits` could give other bits.
  Term mayVary(Term bits) { return terms.ne(bits, chooseAgain({bits}).bits); }

  unsigned widthOf(const Symbol &a) const { return terms.widthOf(a.bits); }
  /// Under Reading::Free, `freeBits` gives its bits; by default they are new.
  Symbol unspecified(unsigned width,
                     llvm::function_ref<Term()> freeBits = nullptr);
  Symbol masked(unsigned width) {
    return {.bits = terms.zero(width), .mask = terms.ones(width)};
  }

  /// `bits`, with the marks of the operands, and unspecified if any of theirs
  /// is.
  Symbol dependingOn(Term bits, const Symbol &a, const Symbol &b = {});
  /// `a`, with all its bits masked if `condition` holds.
  Symbol unspecifiedIf(Term condition, Symbol a) {
    a.mask = unite(a.mask, maskIf(condition, widthOf(a)));
    return a;
  }

  /// Any pure instruction.
  Symbol evaluate(const core::Instruction &instruction, const Symbol &a,
                  const Symbol &b, const Symbol &c);
  /// `condition` is neither poison nor unspecified.
  Symbol choose(Term condition, Symbol ifTrue, Symbol ifFalse);
  Symbol extract(const Symbol &a, unsigned lowBit, unsigned width);
  Symbol concat(const Symbol &high, const Symbol &low);

  /// All the unspecified bits of `a`, in its own width.
  Term maskOf(const Symbol &a);
  Term hasUnspecified(const Symbol &a);
  /// Whether `a` and `b` differ in a bit that `mask` does not have.
  Term differsOutside(Term mask, Term a, Term b);
  /// `a` for a user that takes all NaNs of `format` alike.
  Symbol ignoringPayload(Symbol a, Format format);
  /// Whether `own` is a NaN of a fixed sign, which `theirs` need not have.
  Term losesNaNSign(const Symbol &own, const Symbol &theirs, Format format);
  /// Whether `a` is a NaN, whatever its unspecified bits are.
  Term isKnownNaN(const Symbol &a, Format format);
  /// Whether `a` is a zero of which only the sign is unspecified.
  Term isEitherZero(const Symbol &a, Format format);
  /// Whether `a` has unspecified bits, and is neither of those.
  Term isOpen(const Symbol &a, Format format);

  /// Values in memory are named by number. None has the number zero.
  uint32_t keep(const Symbol &value) {
    stored.push_back(value);
    return stored.size() - 1;
  }
  Symbol kept(uint32_t number) const { return stored[number]; }
  size_t keptCount() const { return stored.size(); }
  void forgetKept() { stored.resize(1); }

private:
  /// The same value, with `computed` moved into `mask`.
  Symbol spelledOut(Symbol a);
  /// `bits` under `mask`, with the poison and the provenance of the operands.
  Symbol derive(Term bits, Term mask, const Symbol &a, const Symbol &b = {},
                const Symbol &c = {});
  /// All ones if `condition` holds.
  Term maskIf(Term condition, unsigned width);
  Term unite(Term mask, Term other);
  Term integerMask(const Node &node, const Symbol &a, const Symbol &b,
                   const Symbol &c);
  Symbol evaluateSelect(const Symbol &a, const Symbol &b, const Symbol &c);

  // Undef.cpp
  Symbol freeze(const Symbol &a);
  Term newChoice(unsigned width, bool isFrozen);
  bool hasUndef(Term term);
  llvm::DenseSet<uint64_t> frozenRows;
  /// For the first nodes.
  std::vector<bool> undefNodes;

  // FloatSymbols.cpp
  Symbol evaluateFloat(const core::Instruction &instruction, const Symbol &a,
                       const Symbol &b, const Symbol &c);
  Symbol changeSignOnly(const core::Instruction &instruction, const Symbol &a);
  /// `a`, with its sign unspecified if `condition` holds.
  Symbol withOpenSign(Symbol a, Term condition);
  Term isZeroFloat(Term a, Format format);
  Term fitsInteger(const core::Instruction &instruction, Term a);

  std::vector<Symbol> stored{1};
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_SYMBOLS_H
