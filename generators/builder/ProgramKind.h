// A kind of program, by the name that the table of passes knows it by.

#ifndef ASSAY_GENERATORS_BUILDER_PROGRAMKIND_H
#define ASSAY_GENERATORS_BUILDER_PROGRAMKIND_H

#include "generators/builder/Generator.h"

namespace assay {

struct ProgramKind {
  llvm::StringRef name;
  std::function<mlir::OwningOpRef<mlir::ModuleOp>(Choices &,
                                                  mlir::MLIRContext &)>
      build;
};

/// Every kind.
llvm::ArrayRef<ProgramKind> programKinds();

/// The kinds that `names` lists, as Feed::programs does.
std::vector<const ProgramKind *> kindsNamed(llvm::StringRef names);

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_PROGRAMKIND_H
