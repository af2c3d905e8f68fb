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
  unsigned major = 0;
  mlir::OwningOpRef<mlir::ModuleOp> older;
  if (!version.consumeInteger(10, major) && major < LLVM_VERSION_MAJOR) {
    older = module.clone();
    older->walk([&](mlir::Operation *op) {
      for (const NewProperty &property : newProperties)
        if (major < property.since &&
            op->getName().getStringRef() == property.op)
          op->removeAttr(property.name);
    });
  }
  return printWithAliases(older ? *older : module);
}
