#include "generators/mutation/Mutation.h"

#include "generators/mutation/Mutator.h"
#include "oracles/invariants/RoundTrips.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/input/Source.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace assay;

ArrayRef<Mutation> assay::allMutations() {
  using namespace mutations;
  static constexpr Mutation all[] = {
      {"swap-operands", 6, swapOperands},
      {"replace-operand", 10, replaceOperand},
      {"constant-operand", 6, constantOperand},
      {"constant-to-argument", 6, constantToArgument},
      {"return-value", 4, returnValue},
      {"insert-arithmetic", 3, insertArithmetic},
      {"replace-op", 10, replaceOp},
      {"remove-op", 4, removeOp},
      {"duplicate-op", 4, duplicateOp},
      {"move-op", 5, moveOp},
      {"hoist-op", 2, hoistOp},
      {"splice-op", 8, spliceOp},
      {"change-constant", 12, changeConstant},
      {"change-number", 10, changeNumber},
      {"change-keyword", 5, changeKeyword},
      {"change-map", 10, changeMap},
      {"permute-array", 4, permuteArray},
      {"toggle-attribute", 3, toggleAttribute},
      {"borrow-attribute", 3, borrowAttribute},
      {"change-element-type", 4, changeElementType},
      {"change-size", 5, changeSize},
      {"shrink-sizes", 1, shrinkSizes},
      {"wrap-in-if", 3, wrapInIf},
      {"wrap-in-loop", 3, wrapInLoop},
      {"wrap-in-region", 1, wrapInRegion},
      {"branch-around", 2, branchAround},
      {"swap-branches", 2, swapBranches},
  };
  return all;
}

Mutant assay::mutate(ModuleOp original, Choices &choices,
                     const MutationOptions &options) {
  SmallVector<unsigned> weights;
  for (const Mutation &mutation : allMutations())
    weights.push_back(options.only.empty() || options.only == mutation.name
                          ? mutation.weight
                          : 0);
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
    if (breaksPrecondition(*program, original))
      continue;
    // Verifiers leave unchecked much that an op's syntax cannot express.
    if (survivesText(*program) || !survivesText(original))
      return {std::move(program), mutation.name};
  }
  return {};
}
