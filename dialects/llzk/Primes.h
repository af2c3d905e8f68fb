// The prime fields that LLZK knows by name.

#ifndef ASSAY_DIALECTS_LLZK_PRIMES_H
#define ASSAY_DIALECTS_LLZK_PRIMES_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace assay::llzk {

struct NamedField {
  llvm::StringLiteral name;
  /// In decimal.
  llvm::StringLiteral prime;
};

inline constexpr llvm::StringLiteral bn254ScalarPrime =
    "2188824287183927522224640574525727508854836440041603434369820418657580849"
    "5617";

inline constexpr NamedField namedFields[] = {
    {"babybear", "2013265921"},
    {"koalabear", "2130706433"},
    {"mersenne31", "2147483647"},
    {"goldilocks", "18446744069414584321"},
    {"bn128", bn254ScalarPrime},
    {"bn254", bn254ScalarPrime},
    {"grumpkin", "218882428718392752222464057452572750886963111572978236626890"
                 "37894645226208583"}};

/// The prime of the field `name`, in the least width that holds it unsigned.
inline std::optional<llvm::APInt> namedPrime(llvm::StringRef name) {
  for (const NamedField &field : namedFields) {
    llvm::APInt prime;
    if (field.name == name && !field.prime.getAsInteger(10, prime))
      return prime.zextOrTrunc(prime.getActiveBits());
  }
  return std::nullopt;
}

/// The signed `number` modulo `prime`, in the width of `prime`.
inline llvm::APInt reduce(const llvm::APInt &number, const llvm::APInt &prime) {
  unsigned width = std::max(number.getBitWidth(), prime.getBitWidth()) + 1;
  llvm::APInt rest = number.sext(width).srem(prime.zext(width));
  if (rest.isNegative())
    rest += prime.zext(width);
  return rest.trunc(prime.getBitWidth());
}

} // namespace assay::llzk

#endif // ASSAY_DIALECTS_LLZK_PRIMES_H
