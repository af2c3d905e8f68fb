#include "passes/Catalogue.h"

#include "passes/Pipeline.h"
#include "passes/Source.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

namespace {
struct CatalogueEntry {
  /// A pass, or a transform op.
  llvm::StringLiteral name;
  Liberties liberties;
  /// If given, the entry applies only with an option that starts like this.
  llvm::StringLiteral option = "";
};
} // namespace

static constexpr Liberties reassociates{.reassociates = true};
static constexpr Liberties approximates{.approximates = true};
static constexpr Liberties trustsItsUser{.trustsItsUser = true};

static constexpr CatalogueEntry catalogue[] = {
    {"affine-parallelize", reassociates, "parallel-reductions"},
    {"affine-super-vectorize", reassociates, "vectorize-reductions"},
    {"assay-tile", reassociates, "reduction=outer-"},
    {"convert-vector-to-llvm", reassociates, "reassociate-fp-reductions"},
    {"lower-vector-multi-reduction", reassociates},
    {"transform.apply_patterns.vector.lower_multi_reduction", reassociates},
    // Zeros that pad a sum change the sign of a zero.
    {"transform.structured.pad", reassociates},
    {"transform.structured.pad_tiling_interface", reassociates},
    {"transform.structured.split_reduction", reassociates},
    {"transform.structured.tile_reduction_using_for", reassociates},
    {"transform.structured.tile_reduction_using_forall", reassociates},
    {"transform.structured.vectorize",
     {.reassociates = true, .assumesSizesFitVectors = true}},
    {"transform.structured.vectorize_children_and_apply_patterns",
     reassociates},

    {"arith-emulate-unsupported-floats", approximates},
    {"convert-complex-to-llvm", approximates},
    {"convert-complex-to-standard", approximates},
    {"convert-math-to-funcs", approximates},
    {"convert-math-to-llvm", approximates},
    {"math-expand-ops", approximates},
    {"math-extend-to-supported-types", approximates},
    {"test-expand-math", approximates},
    {"test-math-algebraic-simplification", approximates},
    {"test-math-polynomial-approximation", approximates},
    {"tosa-narrow-f64-to-f32", approximates},
    {"transform.apply_patterns.vector.lower_contraction", approximates},
    {"transform.apply_patterns.vector.lower_outerproduct", approximates},
    {"transform.structured.decompose_winograd_op", approximates},
    {"transform.structured.winograd_conv2d", approximates},

    {"transform.func.cast_and_call", trustsItsUser},
    {"transform.scf.take_assumed_branch", trustsItsUser},
    {"transform.structured.replace", trustsItsUser},
};

static constexpr llvm::StringLiteral preloadPass = "transform-preload-library";

static bool hasOption(llvm::StringRef options, llvm::StringRef wanted) {
  return llvm::any_of(llvm::split(options, ' '), [&](llvm::StringRef option) {
    return option.starts_with(wanted) && !option.ends_with("=false") &&
           !option.ends_with("=0");
  });
}

static void grant(Liberties &liberties,
                  llvm::function_ref<bool(const CatalogueEntry &)> applies) {
  for (const CatalogueEntry &entry : catalogue) {
    if (!applies(entry))
      continue;
    liberties.reassociates |= entry.liberties.reassociates;
    liberties.approximates |= entry.liberties.approximates;
    liberties.assumesSizesFitVectors |= entry.liberties.assumesSizesFitVectors;
    liberties.trustsItsUser |= entry.liberties.trustsItsUser;
  }
}

/// A preloaded script is not in the program, so its text is searched.
static void grantForLibraries(Liberties &liberties, llvm::StringRef options) {
  for (llvm::StringRef path : llvm::split(options.split('=').second, ','))
    if (auto library = llvm::expectedToOptional(readSource(path.trim("\" "))))
      grant(liberties, [&](const CatalogueEntry &entry) {
        return llvm::StringRef(library->text).contains(entry.name);
      });
}

Liberties assay::libertiesOf(const Case &testCase) {
  Liberties liberties{.reassociates = testCase.allowReassociation};
  auto pipeline = llvm::expectedToOptional(Pipeline::parse(testCase.pipeline));
  if (!pipeline)
    return liberties;
  bool appliesSchedule = false;
  for (const PipelineElement *pass : pipeline->passes()) {
    grant(liberties, [&](const CatalogueEntry &entry) {
      return entry.name == pass->name && hasOption(pass->options, entry.option);
    });
    appliesSchedule |= pass->name == "transform-interpreter";
    if (pass->name == preloadPass)
      grantForLibraries(liberties, pass->options);
  }
  if (appliesSchedule)
    testCase.program.get().walk([&](mlir::Operation *op) {
      llvm::StringRef name = op->getName().getStringRef();
      if (!name.starts_with("transform."))
        return;
      // transform.apply_registered_pass
      auto pass = op->getAttrOfType<mlir::StringAttr>("pass_name");
      grant(liberties, [&](const CatalogueEntry &entry) {
        return entry.name == (pass ? pass.getValue() : name);
      });
    });
  return liberties;
}

Liberties assay::libertiesOfPass(llvm::StringRef name) {
  Liberties liberties;
  grant(liberties,
        [&](const CatalogueEntry &entry) { return entry.name == name; });
  return liberties;
}

bool assay::leavesStateBehind(llvm::StringRef pipeline) {
  return pipeline.contains(preloadPass);
}
