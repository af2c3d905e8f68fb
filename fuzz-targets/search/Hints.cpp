#include "fuzz-targets/search/Hints.h"

#include "oracles/ir/Random.h"
#include "passes/code/Trace.h"
#include "passes/ir/Surgery.h"

#include <set>

using namespace assay;
using namespace mlir;

/// Whether the kept programs take its branch only one way.
bool HintFinder::isUndecided(const CompareSite &site) const {
  return llvm::count_if(site.successors, [&](CodeAddress address) {
           return llvm::any_of(
               coverage.blocksIn(address, 1),
               [&](size_t block) { return probe.knows(block); });
         }) == 1;
}

std::vector<CompareSite> HintFinder::sitesToWatch(Runner &runner,
                                                  const Case &testCase,
                                                  CodeAddress own) {
  // Without optimisation, a plugin compares in helpers that all its code
  // shares.
  const PassCode &code = PassCode::get();
  std::vector<CodeAddress> functions = roles.decidingFunctions();
  for (auto [number, library] : llvm::enumerate(code.libraries))
    if (!library.isLarge())
      for (uint32_t start : library.functions)
        functions.push_back(number << 32 | start);
  llvm::sort(functions);
  functions.erase(llvm::unique(functions), functions.end());
  auto trace = std::make_unique_for_overwrite<Trace>();
  tracePasses(runner, testCase, functions, *trace);
  functions = trace->reached();
  llvm::sort(functions);

  std::vector<CompareSite> watched;
  for (CodeAddress function : functions) {
    auto [entry, isNew] = sites.try_emplace(function);
    if (isNew)
      entry->second = comparisonsIn(function);
    for (const CompareSite &site : entry->second)
      if (function == own || isUndecided(site) ||
          !code.libraryOf(function).isLarge())
        watched.push_back(site);
  }
  return watched;
}

/// Addresses, and the hashes of those, are far from any of these.
static bool mayBeHeldNumber(uint64_t number) {
  constexpr unsigned addressBits = 47;
  return number >> (addressBits - 3) == 0 || number >> addressBits != 0;
}

std::vector<Hint> HintFinder::hintsFor(Runner &runner, const Case &testCase,
                                       CodeAddress function) {
  std::vector<CompareSite> watched = sitesToWatch(runner, testCase, function);
  DenseMap<uint64_t, uint64_t> valueAt, typeAt;
  DenseSet<StringRef> kinds;
  std::set<uint64_t> numbers;
  auto addressOf = [](const void *pointer) {
    return reinterpret_cast<uint64_t>(pointer);
  };
  std::vector<Comparison> comparisons =
      traceComparisons(runner, testCase, watched, [&](Operation *program) {
        for (auto [number, value] : llvm::enumerate(valuesIn(program))) {
          valueAt[addressOf(value.getAsOpaquePointer())] = number;
          typeAt[addressOf(value.getType().getAsOpaquePointer())] = number;
          if (Operation *op = value.getDefiningOp()) {
            valueAt.try_emplace(addressOf(op), number);
            kinds.insert(op->getName().getStringRef());
            for (NamedAttribute attribute : attributesOf(op))
              if (auto held = dyn_cast<IntegerAttr>(attribute.getValue());
                  held && held.getValue().getBitWidth() > 0)
                numbers.insert(
                    {held.getValue().sextOrTrunc(64).getZExtValue(),
                     held.getValue().zextOrTrunc(64).getZExtValue()});
          }
        }
      });
  DenseMap<uint64_t, StringRef> kindAt;
  if (!comparisons.empty())
    for (RegisteredOperationName name :
         testCase.program.get()->getContext()->getRegisteredOperations())
      kindAt[addressOf(name.getTypeID().getAsOpaquePointer())] =
          name.getStringRef();

  std::set<Hint> best, others;
  DenseSet<CodeAddress> hinted;
  auto add = [&](const CompareSite &site, uint64_t from, uint64_t to) {
    // Many a branch cannot be taken at all.
    constexpr unsigned patience = 6;
    bool isOwn = roles.code.functionAt(site.address).first == function,
         isOpen = isUndecided(site) && timesHinted[site.address] < patience,
         mayBeAddress =
             site.bytes == 8 && !mayBeHeldNumber(from) && !mayBeHeldNumber(to);
    std::set<Hint> &hints = isOwn || isOpen ? best : others;
    hinted.insert(site.address);
    if (mayBeAddress && kindAt.contains(from) && kindAt.contains(to)) {
      if (kinds.contains(kindAt[from]))
        hints.insert({.fromOp = kindAt[from].str(), .toOp = kindAt[to].str()});
    } else if (mayBeAddress && valueAt.contains(from) && valueAt.contains(to)) {
      hints.insert({Hint::Value, valueAt[from], valueAt[to]});
    } else if (mayBeAddress && typeAt.contains(from) && typeAt.contains(to)) {
      hints.insert({Hint::Type, typeAt[from], typeAt[to]});
    } else if (mayBeHeldNumber(from) && mayBeHeldNumber(to) &&
               (isOwn || isOpen || numbers.contains(from))) {
      (isOpen || (numbers.contains(from) && (isOwn || from > 1)) ? best
                                                                 : others)
          .insert({Hint::Number, from, to});
    }
  };
  for (auto [site, left, right] : comparisons) {
    add(*site, left, right);
    if (!site->right.isFixed())
      add(*site, right, left);
  }

  for (CodeAddress site : hinted)
    ++timesHinted[site];

  auto some = [random = uint64_t{comparisons.size()}](const std::set<Hint> &all,
                                                      size_t most) mutable {
    std::vector<Hint> hints(all.begin(), all.end());
    llvm::shuffle(hints.begin(), hints.end(),
                  [&] { return core::nextRandom(random); });
    hints.resize(std::min(hints.size(), most));
    return hints;
  };
  // There are several ways to follow a hint.
  constexpr size_t maxFirst = 24, triesOfFirst = 4;
  // In the shared helpers of a plugin, no comparison stands out.
  size_t maxOthers = roles.code.libraryOf(function).isLarge() ? 32 : 160;
  std::vector<Hint> hints, first = some(best, maxFirst);
  for (size_t turn = 0; turn < triesOfFirst; ++turn)
    llvm::append_range(hints, first);
  llvm::append_range(hints, some(others, maxOthers));
  return hints;
}
