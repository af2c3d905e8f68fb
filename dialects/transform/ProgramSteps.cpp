// Schedules that need to know nothing of a program but one op's name: sets of
// patterns, and the transform ops for loops, buffers and whole functions.

#include "dialects/transform/Dialect.h"
#include "dialects/transform/Schedule.h"
#include "dialects/vector/pieces/VectorValues.h"
#include "generators/builder/GeneratorTable.h"
#include "registry/Registry.h"

using namespace assay;
using namespace mlir;

namespace {

struct PatternSet {
  /// Without `transform.apply_patterns.`, with alternatives.
  StringRef text;
  /// As buildOneOf takes them.
  StringRef programs;
};

struct ProgramStep {
  /// Without `transform.`.
  StringRef name;
  /// It applies to one op that has one of these names.
  std::vector<StringRef> subjects;
  /// What follows the handle, with alternatives.
  StringRef options;
  /// Nothing if the step's type is only that of its operand.
  std::optional<unsigned> numResults;
  /// As buildOneOf takes them.
  StringRef programs;
};

} // namespace

static std::vector<PatternSet> patternSetRows() {

  return {
      {"linalg.erase_unnecessary_inputs", "tensor-chain unit-chain"},
      {"linalg.decompose_pack_unpack", "linalg.pack linalg.unpack"},
      {"linalg.decompose_pad", "linalg.pad tensor-views"},
      {"linalg.fold_add_into_dest", "contraction-sums"},
      {"linalg.fold_pack_unpack_into_empty", "view-chain relayout-chain"},
      {"linalg.pad_vectorization", "tensor-transfers"},
      {"tensor.bubble_up_extract_slice", "tensor-views"},
      {"tensor.decompose_concat", "tensor-views"},
      {"tensor.drop_redundant_insert_slice_rank_expansion", "tensor-views"},
      {"tensor.fold_into_pack_and_unpack", "relayout-chain"},
      {"tensor.fold_tensor_empty", "view-chain tensor-views"},
      {"tensor.fold_tensor_subset_ops_into_vector_transfers",
       "tensor-transfers"},
      {"tensor.merge_consecutive_insert_extract_slice", "tensor-views"},
      {"tensor.reassociative_reshape_folding", "tensor-views"},
      {"tensor.rewrite_as_constant <|aggressive>", "tensor-views"},
      {"memref.alloc_to_alloca", "memref-views"},
      {"memref.extract_address_computations", "memref-views buffer-transfers"},
      {"vector.cast_away_vector_leading_one_dim",
       "vectors vector.contraction vector-transfers"},
      {"vector.drop_inner_most_unit_dims_from_xfer_ops", "buffer-transfers"},
      {"vector.drop_unit_dims_with_shape_cast", "vectors"},
      {"vector.elementwise_to_vector", "vector.lanewise"},
      {"vector.fold_arith_extension", "vector.contraction"},
      {"vector.interleave_to_shuffle", "vector.interleave"},
      {"vector.lower_bitcast", "vector.bitcast"},
      {"vector.lower_broadcast", "vector.broadcast"},
      {"vector.lower_contraction lowering_strategy = "
       "<outerproduct|dot|parallelarith>",
       "vector.contraction"},
      {"vector.lower_create_mask", "vector.lanewise vector-transfers"},
      {"vector.lower_gather", "vector-transfers"},
      {"vector.lower_interleave", "vector.interleave"},
      {"vector.lower_masked_transfers", "vector-transfers"},
      {"vector.lower_multi_reduction lowering_strategy = "
       "<innerparallel|innerreduction>",
       "vector.multi-reduction"},
      {"vector.lower_outerproduct", "vector.outer-product"},
      {"vector.lower_scan", "vector.scan"},
      {"vector.lower_shape_cast", "vector.shape-cast"},
      {"vector.lower_transfer max_transfer_rank = <1|2|3>", "buffer-transfers"},
      {"vector.lower_transpose lowering_strategy = <eltwise|shuffle_1d>",
       "vector.transpose"},
      {"vector.materialize_masks", "vector-transfers"},
      {"vector.rank_reducing_subview_patterns", "buffer-transfers"},
      {"vector.reduction_to_contract",
       "vector.multi-reduction vector.contraction"},
      {"vector.rewrite_narrow_types", "vector.conversion vector.bitcast"},
      {"vector.sink_mem_ops", "buffer-transfers"},
      {"vector.sink_ops", "vectors vector.lanewise vector.extract"},
      {"vector.split_transfer_full_partial split_transfer_strategy = "
       "\"<vector-transfer|linalg-copy>\"",
       "buffer-transfers"},
      {"vector.transfer_permutation_patterns", "vector-transfers"},
      {"vector.transfer_to_scf max_transfer_rank = <1|1|2|0> "
       "full_unroll = <false|true>",
       "vector-transfers"},
      {"vector.unroll_from_elements", "vector.elements"},
      {"vector.unroll_to_elements", "vector.elements"},
  };
}

static std::vector<ProgramStep> programStepRows() {
  const std::vector<StringRef> loops{"scf.for", "affine.for"};
  const std::vector<StringRef> function{"func.func"};
  return {
      {"loop.unroll", loops, "{factor = <2|3|4|7>}", std::nullopt,
       "scalar-loops for-nests"},
      {"loop.unroll_and_jam", loops, "{factor = <2|3|4>}", std::nullopt,
       "for-nests affine-nest"},
      {"loop.coalesce", loops, "", 1, "for-nests affine-nest"},
      {"loop.promote_if_one_iteration",
       {"scf.for", "affine.for", "scf.forall"},
       "",
       std::nullopt,
       "scalar-loops affine-nest tensor-views"},
      {"loop.outline",
       {"scf.for"},
       "{func_name = \"outlined\"}",
       2,
       "scalar-loops for-nests"},
      {"memref.erase_dead_alloc_and_stores", function, "", 0,
       "buffer-transfers buffer-transfers memref-views"},
      {"structured.hoist_redundant_vector_transfers", function,
       "{verify_non_zero_trip}", 1, "buffer-transfers"},
      {"structured.insert_slice_to_copy",
       {"tensor.insert_slice", "tensor.parallel_insert_slice"},
       "",
       1,
       "tensor-views"},
      {"structured.rewrite_in_destination_passing_style",
       {"tensor.pad", "tensor.generate", "tensor.from_elements"},
       "",
       1,
       "tensor-views linalg.pad"},
      {"structured.eliminate_empty_tensors", function, "", std::nullopt,
       "tensor-chain"},
  };
}

/// `programs` lists kinds of program, and pieces that a program may end in.
static void buildOneOf(ProgramBuilder &b, StringRef programs) {
  StringRef name = b.choices.pickWord(programs);
  if (name.starts_with("vector."))
    return vectorsEndingIn(b, name);
  if (name.starts_with("linalg."))
    return chainEndingIn(b, name);
  registered<GeneratorTable>().kindNamed(name).recipe(b);
}

static Case generatePatternSet(const PatternSet &set, Choices &choices,
                               MLIRContext &context) {
  ProgramBuilder b(choices, context);
  buildOneOf(b, set.programs);
  Schedule schedule(b);
  Handle function = schedule.function();
  schedule.apply("apply_patterns to " + function +
                     " { transform.apply_patterns." +
                     choices.alternatives(set.text) + " }",
                 0, "!transform.any_op");
  return schedule.finish();
}

static Case generateProgramStep(const ProgramStep &step, Choices &choices,
                                MLIRContext &context) {
  constexpr unsigned attempts = 4;
  std::optional<ProgramBuilder> b;
  SmallVector<Operation *> subjects;
  for (unsigned tried = 0; subjects.empty() && tried < attempts; ++tried) {
    buildOneOf(b.emplace(choices, context), step.programs);
    b->module()->walk([&](Operation *op) {
      if (llvm::is_contained(step.subjects, op->getName().getStringRef()))
        subjects.push_back(op);
    });
  }
  Schedule schedule(*b);
  if (!subjects.empty()) {
    Handle subject = schedule.match(choices.pick(subjects), "subject");
    schedule.apply(step.name + " " + subject + " " +
                       choices.alternatives(step.options),
                   step.numResults.value_or(0),
                   step.numResults ? "" : "!transform.any_op");
  }
  return schedule.finish();
}

void assay::addProgramSteps(GeneratorTable &table) {
  for (const PatternSet &set : patternSetRows()) {
    StringRef name = set.text.split(' ').first;
    table.generators.push_back(
        {("patterns/" + name).str(), "patterns",
         ("programs for apply_patterns." + name).str(), 1,
         [set](Choices &choices, MLIRContext &context) {
           return generatePatternSet(set, choices, context);
         }});
  }
  for (const ProgramStep &step : programStepRows())
    table.generators.push_back(
        {("steps/" + step.name).str(), "steps",
         ("programs for transform." + step.name).str(), 1,
         [step](Choices &choices, MLIRContext &context) {
           return generateProgramStep(step, choices, context);
         }});
}
