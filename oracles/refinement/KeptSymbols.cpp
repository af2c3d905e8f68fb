#include "oracles/refinement/KeptSymbols.h"

#include "oracles/translate/Abi.h"

using namespace assay;
using namespace mlir;

static Judgement changedSymbol(StringRef path, const char *reason,
                               const Twine &before, const Twine &after) {
  Witness witness{.expected = ("@" + path + " " + before).str(),
                  .actual = ("@" + path + " " + after).str()};
  witness.difference = witness.actual;
  return {.verdict = Verdict::Miscompile,
          .reason = reason,
          .symptom = Symptom::Symbol,
          .witness = std::move(witness)};
}

static bool isDefinition(Operation *symbol) {
  if (symbol->hasAttr("function_type"))
    return hasBody(symbol);
  auto declared = dyn_cast<SymbolOpInterface>(symbol);
  return !hasTrait(symbol, Trait::Declaration) &&
         !(declared && declared.isDeclaration());
}

std::optional<Judgement> assay::checkSymbolIsKept(const SymbolIndex &source,
                                                  const SymbolIndex &target,
                                                  Operation *symbol,
                                                  bool hasState) {
  StringRef path = source.pathOf(symbol);
  Operation *other = target.lookupPath(path);
  bool isPublic = isPublicSymbol(symbol);
  auto describeThreads = [](Operation *global) {
    return hasTrait(global, Trait::ThreadLocal) ? "is thread-local"
                                                : "is shared by all threads";
  };
  if (other && (isPublic || hasState) &&
      hasTrait(symbol, Trait::ThreadLocal) !=
          hasTrait(other, Trait::ThreadLocal))
    return changedSymbol(path,
                         "the target changes which threads share a global",
                         describeThreads(symbol), describeThreads(other));
  if (!isPublic || !isDefinition(symbol) ||
      (hasTrait(symbol, Trait::Discardable) &&
       (!other || !isDefinition(other))))
    return std::nullopt;

  const char *lost = "the target loses a public symbol";
  if (!other && target.hasUnknownScope)
    return std::nullopt;
  if (!other)
    return changedSymbol(path, lost, "is public", "is gone");
  if (!isPublicSymbol(other))
    return changedSymbol(path, lost, "is public", "is private");
  if (!isDefinition(other))
    return changedSymbol(path, lost, "is defined", "is only declared");
  // A lowering may take the linkage from an attribute.
  if (symbol->getName() != other->getName())
    return std::nullopt;
  auto linkageOf = registered<Abi>().linkageOf;
  if (linkageOf(symbol) != linkageOf(other))
    return changedSymbol(path, "the target changes the linkage of a symbol",
                         "has " + linkageOf(symbol) + " linkage",
                         "has " + linkageOf(other) + " linkage");
  if (!hasTrait(symbol, Trait::Constant) && hasTrait(other, Trait::Constant))
    return changedSymbol(path, "the target makes a public global constant",
                         "may be written", "is constant");
  return std::nullopt;
}
