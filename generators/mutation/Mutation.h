// Makes one random change to a module of any dialects, registered or not, such
// that it still verifies.

#ifndef ASSAY_GENERATORS_MUTATION_MUTATION_H
#define ASSAY_GENERATORS_MUTATION_MUTATION_H

#include "generators/builder/Choices.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace assay {

class Mutator;
struct Hint;

struct Mutation {
  llvm::StringLiteral name;
  unsigned weight;
  /// Edits one place, or returns false. It must keep each use below its
  /// definition, which MLIR does not check inside unregistered ops. It need not
  /// keep the program valid otherwise, nor undo an edit that it gives up.
  bool (*apply)(Mutator &mutator);
  /// What verifies after it can also be printed and read.
  bool keepsSyntax = false;
};

/// What dialects register for the mutator.
struct MutationTable {
  void add(llvm::ArrayRef<Mutation> added) {
    llvm::append_range(mutations, added);
  }

  std::vector<Mutation> mutations;
  mlir::Value (*makeConstant)(mlir::OpBuilder &, mlir::Location,
                              mlir::TypedAttr) = nullptr;
};

/// Those that serve any dialect, and those that are registered.
llvm::ArrayRef<Mutation> allMutations();

struct MutationOptions {
  /// A second module of the same context, to take ops and attributes from.
  mlir::ModuleOp donor;
  /// Leave the type of each function as it is.
  bool keepsSignatures = false;
  /// Bring in no kind of op that neither the program nor the donor has.
  bool keepsVocabulary = false;
  /// If not empty, the name of the only mutation to try.
  llvm::StringRef only;
  /// How many changes may be given up before there is no mutant.
  unsigned attempts = 24;
  /// For the mutation "follow-hint".
  const Hint *hint = nullptr;
};

struct Mutant {
  /// Null if no attempt gave a valid change.
  mlir::OwningOpRef<mlir::ModuleOp> program;
  llvm::StringRef mutation;
};

/// A copy of `original`, which must verify, with one change inside its
/// functions. The mutant depends on the arguments alone, and may have undefined
/// behaviour. Transform schedules stay as they are. The context must know
/// MLIR's dialects. A verifier can crash on odd input, so call this in a
/// worker.
Mutant mutate(mlir::ModuleOp original, Choices &choices,
              const MutationOptions &options = {});

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATION_MUTATION_H
