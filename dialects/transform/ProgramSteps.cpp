// Schedules that need to know nothing of a program but one op's name: sets of
// patterns, and the transform ops for loops, buffers and whole functions.

#include "dialects/transform/Schedule.h"
#include "fuzz-targets/targets/Programs.h"
#include "fuzz-targets/targets/Schedules.h"
#include "generators/schedules/PassDrawer.h"

using namespace assay;
using namespace assay::programs;
using namespace mlir;

namespace {

/// A kind of program, or one that ends in the op of a named producer.
struct StepInput {
  StepInput(Kind kind) : kind(kind) {}
  StepInput(void (*endingIn)(ProgramBuilder &, StringRef), StringRef producer)
      : endingIn(endingIn), producer(producer) {}

  void build(ProgramBuilder &b) const {
    kind ? kind(b) : endingIn(b, producer);
  }

private:
  Kind kind = nullptr;
  void (*endingIn)(ProgramBuilder &, StringRef) = nullptr;
  StringRef producer;
};

struct PatternSet {
  /// Without `transform.apply_patterns.`, with options for drawAlternatives.
  StringRef text;
  std::vector<StepInput> feeds;
};

struct ProgramStep {
  /// Without `transform.`.
  StringRef name;
  /// It applies to one op that has one of these names.
  std::vector<StringRef> subjects;
  /// What follows the handle, for drawAlternatives.
  StringRef options;
  /// Nothing if the step's type is only that of its operand.
  std::optional<unsigned> numResults;
  std::vector<StepInput> feeds;
};

} // namespace

static std::vector<PatternSet> patternSetRows() {
  auto lanes = [](StringRef last) { return StepInput(vectorsEndingIn, last); };
  auto chain = [](StringRef last) { return StepInput(chainEndingIn, last); };
  return {
      {"linalg.erase_unnecessary_inputs", {tensorChain, unitChain}},
      {"linalg.decompose_pack_unpack", {chain("pack"), chain("unpack")}},
      {"linalg.decompose_pad", {chain("pad"), tensorViews}},
      {"linalg.fold_add_into_dest", {contractionSums}},
      {"linalg.fold_pack_unpack_into_empty", {viewChain, relayoutChain}},
      {"linalg.pad_vectorization", {tensorTransfers}},
      {"tensor.bubble_up_extract_slice", {tensorViews}},
      {"tensor.decompose_concat", {tensorViews}},
      {"tensor.drop_redundant_insert_slice_rank_expansion", {tensorViews}},
      {"tensor.fold_into_pack_and_unpack", {relayoutChain}},
      {"tensor.fold_tensor_empty", {viewChain, tensorViews}},
      {"tensor.fold_tensor_subset_ops_into_vector_transfers",
       {tensorTransfers}},
      {"tensor.merge_consecutive_insert_extract_slice", {tensorViews}},
      {"tensor.reassociative_reshape_folding", {tensorViews}},
      {"tensor.rewrite_as_constant <|aggressive>", {tensorViews}},
      {"memref.alloc_to_alloca", {memrefViews}},
      {"memref.extract_address_computations", {memrefViews, bufferTransfers}},
      {"vector.cast_away_vector_leading_one_dim",
       {vectors, lanes("contraction"), vectorTransfers}},
      {"vector.drop_inner_most_unit_dims_from_xfer_ops", {bufferTransfers}},
      {"vector.drop_unit_dims_with_shape_cast", {vectors}},
      {"vector.elementwise_to_vector", {lanes("lanewise")}},
      {"vector.fold_arith_extension", {lanes("contraction")}},
      {"vector.interleave_to_shuffle", {lanes("interleave")}},
      {"vector.lower_bitcast", {lanes("bitcast")}},
      {"vector.lower_broadcast", {lanes("broadcast")}},
      {"vector.lower_contraction lowering_strategy = "
       "<outerproduct|dot|parallelarith>",
       {lanes("contraction")}},
      {"vector.lower_create_mask", {lanes("lanewise"), vectorTransfers}},
      {"vector.lower_gather", {vectorTransfers}},
      {"vector.lower_interleave", {lanes("interleave")}},
      {"vector.lower_masked_transfers", {vectorTransfers}},
      {"vector.lower_multi_reduction lowering_strategy = "
       "<innerparallel|innerreduction>",
       {lanes("multi-reduction")}},
      {"vector.lower_outerproduct", {lanes("outer-product")}},
      {"vector.lower_scan", {lanes("scan")}},
      {"vector.lower_shape_cast", {lanes("shape-cast")}},
      {"vector.lower_transfer max_transfer_rank = <1|2|3>", {bufferTransfers}},
      {"vector.lower_transpose lowering_strategy = <eltwise|shuffle_1d>",
       {lanes("transpose")}},
      {"vector.materialize_masks", {vectorTransfers}},
      {"vector.rank_reducing_subview_patterns", {bufferTransfers}},
      {"vector.reduction_to_contract",
       {lanes("multi-reduction"), lanes("contraction")}},
      {"vector.rewrite_narrow_types", {lanes("conversion"), lanes("bitcast")}},
      {"vector.sink_mem_ops", {bufferTransfers}},
      {"vector.sink_ops", {vectors, lanes("lanewise"), lanes("extract")}},
      {"vector.split_transfer_full_partial split_transfer_strategy = "
       "\"<vector-transfer|linalg-copy>\"",
       {bufferTransfers}},
      {"vector.transfer_permutation_patterns", {vectorTransfers}},
      {"vector.transfer_to_scf max_transfer_rank = <1|1|2|0> "
       "full_unroll = <false|true>",
       {vectorTransfers}},
      {"vector.unroll_from_elements", {lanes("elements")}},
      {"vector.unroll_to_elements", {lanes("elements")}},
  };
}

static std::vector<ProgramStep> programStepRows() {
  const std::vector<StringRef> loops{"scf.for", "affine.for"};
  const std::vector<StringRef> function{"func.func"};
  return {
      {"loop.unroll",
       loops,
       "{factor = <2|3|4|7>}",
       std::nullopt,
       {scalarLoops, forNests}},
      {"loop.coalesce", loops, "", 1, {forNests, affineNest}},
      {"loop.promote_if_one_iteration",
       {"scf.for", "affine.for", "scf.forall"},
       "",
       std::nullopt,
       {scalarLoops, affineNest, tensorViews}},
      {"loop.outline",
       {"scf.for"},
       "{func_name = \"outlined\"}",
       2,
       {scalarLoops, forNests}},
      {"memref.erase_dead_alloc_and_stores",
       function,
       "",
       0,
       {bufferTransfers, bufferTransfers, memrefViews}},
      {"structured.hoist_redundant_vector_transfers",
       function,
       "{verify_non_zero_trip}",
       1,
       {bufferTransfers}},
      {"structured.insert_slice_to_copy",
       {"tensor.insert_slice", "tensor.parallel_insert_slice"},
       "",
       1,
       {tensorViews}},
      {"structured.rewrite_in_destination_passing_style",
       {"tensor.pad", "tensor.generate", "tensor.from_elements"},
       "",
       1,
       {tensorViews, {chainEndingIn, "pad"}}},
      {"structured.eliminate_empty_tensors",
       function,
       "",
       std::nullopt,
       {tensorChain}},
  };
}

static Case generatePatternSet(const PatternSet &set, Choices &choices,
                               MLIRContext &context) {
  ProgramBuilder b(choices, context);
  choices.pick(set.feeds).build(b);
  Schedule schedule(b);
  Handle function = schedule.function();
  schedule.apply("apply_patterns to " + function +
                     " { transform.apply_patterns." +
                     drawAlternatives(choices, set.text) + " }",
                 0, "!transform.any_op");
  return schedule.finish();
}

static Case generateProgramStep(const ProgramStep &step, Choices &choices,
                                MLIRContext &context) {
  constexpr unsigned attempts = 4;
  std::optional<ProgramBuilder> b;
  SmallVector<Operation *> subjects;
  for (unsigned tried = 0; subjects.empty() && tried < attempts; ++tried) {
    choices.pick(step.feeds).build(b.emplace(choices, context));
    b->module()->walk([&](Operation *op) {
      if (llvm::is_contained(step.subjects, op->getName().getStringRef()))
        subjects.push_back(op);
    });
  }
  Schedule schedule(*b);
  if (!subjects.empty()) {
    Handle subject = schedule.match(choices.pick(subjects), "subject");
    schedule.apply(step.name + " " + subject + " " +
                       drawAlternatives(choices, step.options),
                   step.numResults.value_or(0),
                   step.numResults ? "" : "!transform.any_op");
  }
  return schedule.finish();
}

void assay::addPatternSetGenerators(GeneratorRegistry &registry) {
  for (const PatternSet &set : patternSetRows()) {
    StringRef name = set.text.split(' ').first;
    registry.add({("patterns/" + name).str(), "patterns",
                  ("programs for apply_patterns." + name).str(), 1,
                  [set](Choices &choices, MLIRContext &context) {
                    return generatePatternSet(set, choices, context);
                  }});
  }
}

void assay::addProgramStepGenerators(GeneratorRegistry &registry) {
  for (const ProgramStep &step : programStepRows())
    registry.add({("steps/" + step.name).str(), "steps",
                  ("programs for transform." + step.name).str(), 1,
                  [step](Choices &choices, MLIRContext &context) {
                    return generateProgramStep(step, choices, context);
                  }});
}
