#include "reducer/causes/Evidence.h"

using namespace assay;

static size_t countRunsThrough(const Evidence::Blocks &path,
                               llvm::ArrayRef<Evidence::Blocks> runs) {
  return llvm::count_if(runs, [&](const Evidence::Blocks &run) {
    return std::ranges::includes(run, path);
  });
}

bool Evidence::isDecisive(const Blocks &path, bool isPassLogic) const {
  constexpr size_t enoughVariants = 8, enoughOrdinary = 12;
  size_t failing = spectrum.failing + spectrum.untraced,
         near = countRunsThrough(path, passingVariants);
  bool isSharp = 3 * near <= failing;
  if (passingVariants.size() < enoughVariants || near > failing)
    return false;
  if (passingOrdinary.size() < enoughOrdinary)
    return isPassLogic && isSharp;
  size_t right = countRunsThrough(path, passingOrdinary),
         wrong = countRunsThrough(path, failingOrdinary);
  return wrong > right || (isSharp && right <= passingOrdinary.size() / 16);
}

bool Evidence::hasManySymptoms(const Blocks &path) const {
  constexpr size_t least = 3, share = 16;
  return countRunsThrough(path, otherFailures) >=
         std::max<size_t>(least,
                          (spectrum.failing + spectrum.untraced) / share);
}
