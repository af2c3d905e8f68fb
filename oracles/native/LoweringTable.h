// What each dialect needs on its way to the `llvm` dialect.

#ifndef ASSAY_ORACLES_NATIVE_LOWERINGTABLE_H
#define ASSAY_ORACLES_NATIVE_LOWERINGTABLE_H

#include "mlir/IR/BuiltinOps.h"

#include <map>
#include <string>
#include <vector>

namespace assay {

struct LoweringTable {
  /// What a step takes apart. The steps run in this order.
  enum Stage {
    Graphs,
    Shapes,
    Elementwise,
    Tensors,
    Nests,
    Parallelism,
    Vectors,
    Views,
    Expressions,
    Functions,
    Operators,
    Regions,
    Intrinsics,
    Rest,
  };

  struct Step {
    /// One pass, in mlir-opt's pipeline text.
    std::string pass;
    /// It runs if the name of an op starts with one of these words, which
    /// spaces separate; without any, always. The word "tensor<" stands for any
    /// op on tensors. Since a step makes new ops, later ones also name what
    /// those come from, unless it lists them in `makes`.
    llvm::StringRef triggers;
    /// It does not run if one starts with this.
    llvm::StringRef unless;
    /// False if it leaves invalid IR for the next step to mend.
    bool verifies = true;
    /// Comes first if the program is large. It makes that run faster, and
    /// changes no value.
    void (*speedUp)(mlir::ModuleOp) = nullptr;
    llvm::StringRef makes;
  };

  /// The steps of one stage run in the order in which they were added.
  void add(Stage stage, Step step) { steps.emplace(stage, std::move(step)); }

  std::multimap<Stage, Step> steps;
  /// The dialects whose ops the steps lower.
  std::vector<llvm::StringRef> dialects;
  /// For ops that no pass lowers: their name, and lines of a schedule that
  /// take apart those in `%module`.
  std::vector<std::pair<llvm::StringRef, std::string>> recipes;
  /// Triggers for the ops whose lowering chooses an order or a formula of its
  /// own.
  std::vector<llvm::StringRef> approximated;
  /// The ops with steps of their own that passes commonly make of others.
  std::vector<llvm::StringRef> commonlyMade;
};

} // namespace assay

#endif // ASSAY_ORACLES_NATIVE_LOWERINGTABLE_H
