#include "passes/VersionBridge.h"

#include "passes/Source.h"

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
static std::string aliasesForModuleAttributes(mlir::ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  unsigned count = 0;
  module->getAttrDictionary().walk([&](mlir::OpaqueAttr attribute) {
    stream << "#module_attribute" << count++ << " = " << attribute << "\n";
  });
  return text;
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
  return aliasesForModuleAttributes(module) +
         printGeneric(older ? *older : module);
}
