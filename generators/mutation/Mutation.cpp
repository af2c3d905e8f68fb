#include "generators/mutation/Mutation.h"

#include "generators/mutation/Mutator.h"
#include "oracles/invariants/RoundTrips.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/input/Source.h"
#include "registry/Registry.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/SetOperations.h"

using namespace assay;
using namespace mlir;

ArrayRef<Mutation> assay::allMutations() {
  static const MutationTable all = [] {
    MutationTable table = registered<MutationTable>();
    addDataflowMutations(table);
    addOpMutations(table);
    addExpressionMutations(table);
    addAttributeMutations(table);
    addTypeMutations(table);
    return table;
  }();
  return all.mutations;
}

static DenseSet<OperationName> kindsIn(ArrayRef<ModuleOp> programs) {
  DenseSet<OperationName> kinds;
  for (ModuleOp program : programs)
    if (program)
      program->walk([&](Operation *op) { kinds.insert(op->getName()); });
  return kinds;
}

Mutant assay::mutate(ModuleOp original, Choices &choices,
                     const MutationOptions &options) {
  SmallVector<unsigned> weights;
  for (const Mutation &mutation : allMutations())
    weights.push_back(options.only.empty() ? mutation.weight
                                           : options.only == mutation.name);
  if (llvm::none_of(weights, std::identity()))
    return {};

  ScopedDiagnosticHandler silence(original.getContext(),
                                  [](Diagnostic &) { return success(); });
  for (unsigned attempt = 0; attempt < options.attempts; ++attempt) {
    const Mutation &mutation = allMutations()[choices.weighted(weights)];
    OwningOpRef<ModuleOp> program = original.clone();
    Mutator mutator(*program, choices, options);
    if (!mutation.apply(mutator) || areSameModule(original, *program) ||
        failed(verify(*program)))
      continue;
    if (breaksPrecondition(*program, original) ||
        (options.keepsVocabulary &&
         !llvm::set_is_subset(kindsIn({*program}),
                              kindsIn({original, options.donor}))))
      continue;
    // Verifiers leave unchecked much that an op's syntax cannot express.
    if (mutation.keepsSyntax || survivesText(*program) ||
        !survivesText(original))
      return {std::move(program), mutation.name};
  }
  return {};
}
