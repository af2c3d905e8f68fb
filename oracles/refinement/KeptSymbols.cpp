#include "oracles/refinement/KeptSymbols.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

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

static StringRef linkageOf(Operation *symbol) {
  auto linkage = symbol->getAttrOfType<LLVM::LinkageAttr>("linkage");
  return stringifyLinkage(linkage ? linkage.getLinkage()
                                  : LLVM::Linkage::External);
}

static bool isDefinition(Operation *symbol) {
  if (auto global = dyn_cast<LLVM::GlobalOp>(symbol))
    return global.getValueOrNull() || global.getInitializerBlock();
  if (symbol->getNumRegions())
    return hasBody(symbol);
  auto declared = dyn_cast<SymbolOpInterface>(symbol);
  return symbol->getName().getStringRef() == "memref.global"
             ? symbol->hasAttr("initial_value")
             : !declared || !declared.isDeclaration();
}

std::optional<Judgement> assay::checkSymbolIsKept(const SymbolIndex &source,
                                                  const SymbolIndex &target,
                                                  Operation *symbol,
                                                  bool hasState) {
  StringRef path = source.pathOf(symbol);
  Operation *other = target.lookupPath(path);
  bool isPublic = isPublicSymbol(symbol);
  auto describeThreads = [](Operation *global) {
    return global->hasAttr("thread_local_") ? "is thread-local"
                                            : "is shared by all threads";
  };
  if (other && (isPublic || hasState) &&
      symbol->hasAttr("thread_local_") != other->hasAttr("thread_local_"))
    return changedSymbol(path,
                         "the target changes which threads share a global",
                         describeThreads(symbol), describeThreads(other));
  if (!isPublic || !isDefinition(symbol) ||
      (isDiscardable(symbol) && (!other || !isDefinition(other))))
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
  // A lowering takes the linkage of a `func.func` from an attribute.
  if (symbol->getName() == other->getName() &&
      linkageOf(symbol) != linkageOf(other))
    return changedSymbol(path, "the target changes the linkage of a symbol",
                         "has " + linkageOf(symbol) + " linkage",
                         "has " + linkageOf(other) + " linkage");
  if (symbol->getName() == other->getName() && !symbol->hasAttr("constant") &&
      other->hasAttr("constant"))
    return changedSymbol(path, "the target makes a public global constant",
                         "may be written", "is constant");
  return std::nullopt;
}
