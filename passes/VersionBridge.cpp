#include "passes/VersionBridge.h"

#include "passes/Source.h"

#include "mlir/Support/DebugStringHelper.h"

using namespace assay;

namespace {
struct NewProperty {
  llvm::StringLiteral op, name;
  /// Tools of an earlier major version do not get it.
  unsigned since;
};
} // namespace

static constexpr NewProperty newProperties[] = {
    {"arith.divsi", "isExact", 22},
    {"arith.divui", "isExact", 22},
    {"arith.shrsi", "isExact", 22},
    {"arith.shrui", "isExact", 22},
    {"arith.trunci", "overflowFlags", 21},
    {"scf.execute_region", "no_inline", 22},
    {"scf.for", "unsignedCmp", 22},
};

/// Properties that were `array<i64: 1, 2>` before they became `[1, 2]`.
static constexpr NewProperty newLists[] = {
    {"transform.structured.tile_reduction_using_for", "tile_sizes", 21},
};

/// A tool that does not say is taken to be like this MLIR.
static unsigned majorOf(llvm::StringRef version) {
  unsigned major = 0;
  return version.consumeInteger(10, major) ? LLVM_VERSION_MAJOR : major;
}

bool assay::isOtherVersion(llvm::StringRef version) {
  return majorOf(version) != LLVM_VERSION_MAJOR;
}

/// An op cannot hold a property of the wrong type, so this works on the text.
static std::string respellLists(std::string text, llvm::StringRef version,
                                std::array<llvm::StringRef, 2> from,
                                std::array<llvm::StringRef, 2> to) {
  for (const NewProperty &list : newLists) {
    if (majorOf(version) >= list.since)
      continue;
    std::string op = ("\"" + list.op + "\"(").str();
    std::string start = (list.name + " = " + from[0]).str();
    for (size_t at = text.find(op); at != std::string::npos;
         at = text.find(op, at + 1)) {
      size_t open = text.find(start, at);
      size_t close = text.find(from[1], open);
      if (close >= text.find('\n', at))
        continue;
      text.replace(close, from[1].size(), to[1]);
      text.replace(open + start.size() - from[0].size(), from[0].size(), to[0]);
    }
  }
  return text;
}

std::string assay::updateFromVersion(llvm::StringRef text,
                                     llvm::StringRef version) {
  return respellLists(text.str(), version, {"array<i64: ", ">"}, {"[", "]"});
}

/// The generic form puts a module's attributes after its body, yet parsing one
/// of them may declare something that the body uses. An alias is parsed first.
/// It stands for the attribute, so that nothing is declared twice.
static std::string printWithAliases(mlir::ModuleOp module) {
  std::string aliases, text = printGeneric(module);
  unsigned count = 0;
  module->getAttrDictionary().walk([&](mlir::OpaqueAttr attribute) {
    std::string name = "#module_attribute" + std::to_string(count++);
    std::string spelling = mlir::debugString(attribute);
    aliases += name + " = " + spelling + "\n";
    // Without its brackets, one attribute's text may be the start of another's.
    size_t place = text.rfind(spelling);
    if (spelling.back() == '>' && place != std::string::npos)
      text.replace(place, spelling.size(), name);
  });
  return aliases + text;
}

std::string assay::printForVersion(mlir::ModuleOp module,
                                   llvm::StringRef version) {
  unsigned major = majorOf(version);
  mlir::OwningOpRef<mlir::ModuleOp> older;
  if (major < LLVM_VERSION_MAJOR) {
    older = module.clone();
    older->walk([&](mlir::Operation *op) {
      for (const NewProperty &property : newProperties)
        if (major < property.since &&
            op->getName().getStringRef() == property.op)
          op->removeAttr(property.name);
    });
  }
  return respellLists(printWithAliases(older ? *older : module), version,
                      {"[", "]"}, {"array<i64: ", ">"});
}
