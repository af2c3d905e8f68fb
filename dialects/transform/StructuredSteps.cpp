// Schedules that rewrite the last op of a chain: vectorization, padding,
// packing, promotion and the lowerings of named ops.

#include "dialects/transform/Dialect.h"
#include "dialects/transform/Schedule.h"
#include "generators/builder/Dimensions.h"
#include "generators/builder/GeneratorTable.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

namespace {

struct StructuredStep {
  StringRef name;
  /// The pieces that may build the last op.
  StringRef roots;
  unsigned bufferPercent;
  /// With alternatives, if `apply` is null and the step has one result.
  StringRef options;
  void (*apply)(ScheduledChain &) = nullptr;
  unsigned weight = 1;
};

} // namespace

static SmallVector<int64_t> tileRoot(ScheduledChain &r) {
  SmallVector<int64_t> sizes = r.root.drawSizes(r.choices, LoopsToTile::Any);
  r.step("tile_using_for", "tile_sizes " + listed(sizes),
         1 + sizes.size() - llvm::count(sizes, 0));
  return sizes;
}

static Handle producerOfOperand(ScheduledChain &r, unsigned number) {
  return r.schedule.apply(
      "get_producer_of_operand " + r.current + "[" + Twine(number) + "]", 1)[0];
}

/// Vector sizes must be at least the loops' trip counts, so they are given only
/// where tiling or static shapes bound those.
static void vectorizeRoot(ScheduledChain &r) {
  SmallVector<int64_t> sizes(r.root.numLoops(), 0);
  if (r.choices.chance(35))
    sizes = tileRoot(r);
  bool isBounded = !sizes.empty();
  for (auto [loop, size] : llvm::enumerate(sizes)) {
    if (size == 0)
      size = r.root.extent(loop).value_or(0);
    isBounded &= size > 0;
    size += r.choices.chance(sizes.size() > 3 ? 10 : 35);
  }
  std::string options;
  if (isBounded && r.choices.chance(75))
    options = "vector_sizes " + listed(sizes);
  r.schedule.reassociates = true;
  r.step("vectorize",
         options + " {<vectorize_nd_extract||create_named_contraction>}", 0,
         "!transform.any_op");
}

static void vectorizeFunction(ScheduledChain &r) {
  SmallVector<StringRef> flags;
  for (StringRef flag :
       {"vectorize_padding", "vectorize_nd_extract",
        "flatten_1d_depthwise_conv", "fold_type_extensions_into_contract",
        "disable_multi_reduction_to_contract_patterns",
        "disable_transfer_permutation_map_lowering_patterns"})
    if (r.choices.chance(40))
      flags.push_back(flag);
  r.schedule.reassociates = true;
  r.current = r.schedule.function();
  r.step("vectorize_children_and_apply_patterns",
         "{" + commaSeparated(flags) + "}");
}

static std::string zeroPaddings(ScheduledChain &r) {
  return "padding_values = " +
         listed(llvm::map_to_vector(r.root.op->getOperands(), [&](Value v) {
           return debugString(r.b.ops.getZeroAttr(getElementTypeOrSelf(v)));
         }));
}

/// Only parallel loops are padded: a reduction would need a neutral value.
static void padRoot(ScheduledChain &r) {
  bool isTiled = r.choices.chance(60);
  if (isTiled)
    tileRoot(r);
  SmallVector<int64_t> loops, multiples, keeps;
  for (auto [loop, size] :
       llvm::enumerate(r.root.drawSizes(r.choices, LoopsToTile::Parallel)))
    if (size != 0) {
      loops.push_back(loop);
      multiples.push_back(std::min<int64_t>(size, 4));
    }
  while (keeps.size() < r.root.op->getNumOperands())
    keeps.push_back(r.choices.chance(60));
  r.step("pad",
         (loops.empty() ? "" : "pad_to_multiple_of " + listed(multiples)) +
             " {" + zeroPaddings(r) + ", padding_dimensions = " +
             listed(loops) + ", nofold_flags = " + listed(keeps) +
             "<|, copy_back_op = \"none\"|, copy_back_op = \"linalg.copy\">}",
         3);
  if (isTiled && keeps[0] && r.choices.chance(40)) {
    r.current = producerOfOperand(r, 0);
    r.step("hoist_pad", "by <1|1|2> loops");
  }
}

static void padThroughInterface(ScheduledChain &r) {
  SmallVector<int64_t> sizes =
      r.root.drawSizes(r.choices, LoopsToTile::Parallel);
  r.step("pad_tiling_interface",
         "to padding_sizes " + listed(sizes) + " pad_to_multiple_of {" +
             zeroPaddings(r) + "}",
         2);
}

/// Packing pads with zeros, which only a product's reduction may add up.
static void packRoot(ScheduledChain &r) {
  bool isProduct = r.root.op->getName().getStringRef() == "linalg.matmul";
  SmallVector<int64_t> sizes = r.root.drawSizes(
      r.choices, isProduct ? LoopsToTile::Any : LoopsToTile::Parallel);
  r.schedule.reassociates = true;
  if (!isProduct || r.choices.chance(40)) {
    r.step("pack", "packed_sizes = " + listed(sizes));
    return;
  }
  if (r.choices.chance(50)) {
    r.step("pack_greedily", "matmul_packed_sizes = [<2|3>, <2|4>, <2|3>] "
                            "matmul_inner_dims_order = " +
                                listed(drawPermutation(r.choices, 3)));
    return;
  }
  r.step("pack", "packed_sizes = [<2|3>, <2|4>, <2|3>]");
  Handle packed = r.current;
  r.current = producerOfOperand(r, r.choices.below(2));
  r.step("pack_transpose",
         "with_compute_op(" + packed +
             ") outer_perm = [<1, 0|0, 1>] inner_perm = [<1, 0|0, 1>]",
         3);
}

static void lowerRelayout(ScheduledChain &r) {
  StringRef name = r.root.op->getName().getStringRef();
  bool packs = name == "linalg.pack";
  auto typed = [](StringRef op) {
    return ("!transform.op<\"" + op + "\">").str();
  };
  SmallVector<StringRef> made{"tensor.pad", "tensor.expand_shape",
                              "linalg.transpose"};
  if (!packs)
    made = {"tensor.empty", "linalg.transpose", "tensor.collapse_shape",
            "tensor.extract_slice"};
  r.current = r.schedule.apply("cast " + r.current, 1,
                               "!transform.any_op to " + typed(name))[0];
  r.step(packs ? "lower_pack" : "lower_unpack",
         packs ? "{lowerPadLikeWithInsertSlice = <true|false>}"
               : "{lowerUnpadLikeWithExtractSlice = <true|false>}",
         made.size(),
         "(" + typed(name) + ") -> (" +
             commaSeparated(llvm::map_to_vector(made, typed)) + ")");
}

static void promoteOperands(ScheduledChain &r) {
  tileRoot(r);
  SmallVector<int64_t> operands =
      drawPermutation(r.choices, r.root.op->getNumOperands());
  operands.truncate(r.choices.between(1, operands.size()));
  r.step("promote", "{operands_to_promote = " + listed(operands) +
                        "<|, use_alloca><|, use_original_subview_size>}");
}

static void interchangeLoops(ScheduledChain &r) {
  r.step("generalize");
  if (r.root.numLoops() > 0)
    r.step("interchange",
           "iterator_interchange = " +
               listed(drawPermutation(r.choices, r.root.numLoops())));
}

static void decomposeWindows(ScheduledChain &r) {
  // Only a window with an extent of one decomposes.
  SmallVector<int64_t> sizes(r.root.numLoops());
  for (int64_t &size : sizes)
    size = r.choices.chance(40);
  if (r.choices.chance(50))
    r.step("tile_using_for", "tile_sizes " + listed(sizes),
           1 + llvm::count(sizes, 1));
  r.step("decompose");
}

static void convertToColumns(ScheduledChain &r) {
  r.schedule.reassociates = true;
  r.step("convert_conv2d_to_img2col", "", 2);
}

static void bufferizeRoot(ScheduledChain &r) {
  r.step("bufferize_to_allocation",
         "{<|bufferize_destination_only, >memcpy_op = \"<memref.copy|linalg."
         "copy|bufferization.materialize_in_destination>\"}",
         2, "!transform.any_op");
}

static std::vector<StructuredStep> structuredStepRows() {
  return {
      {"vectorize", "structured", 20, "", vectorizeRoot, 5},
      {"vectorize_children_and_apply_patterns",
       "linalg.generic linalg.windowed linalg.pad linalg.pack linalg.unpack "
       "linalg.contraction",
       15, "", vectorizeFunction, 3},
      {"pad", "structured", 0, "", padRoot, 2},
      {"pad_tiling_interface", "structured", 0, "", padThroughInterface},
      {"pack", "linalg.matmul linalg.map linalg.transpose linalg.elementwise",
       0, "", packRoot},
      {"lower_pack", "linalg.pack linalg.unpack", 0, "", lowerRelayout, 2},
      {"promote", "structured", 100, "", promoteOperands},
      {"interchange", "structured", 20, "", interchangeLoops},
      {"decompose", "linalg.windowed", 0, "", decomposeWindows},
      {"convert_conv2d_to_img2col", "linalg.conv2d", 0, "", convertToColumns},
      {"transpose_conv2d", "linalg.conv2d", 20, ""},
      {"transpose_matmul", "linalg.matmul", 0, "<<lhs|rhs>>"},
      {"flatten_elementwise",
       "linalg.map linalg.named-pointwise linalg.elementwise", 40, ""},
      {"scalarize", "linalg.generic", 0, ""},
      {"convert_to_loops", "structured", 100, ""},
      {"bufferize_to_allocation", "linalg.generic linalg.pad", 0, "",
       bufferizeRoot},
  };
}

static Case generateStructuredStep(const StructuredStep &step, Choices &choices,
                                   MLIRContext &context) {
  TensorTraits traits = TensorTraits::draw(choices);
  traits.onBuffers = choices.chance(step.bufferPercent);
  traits.unitExtents = choices.chance(25);
  traits.numProducers = 0;
  // What these break in tiling, the target `tiling` shows.
  traits.emptyExtents = traits.localConstants = false;
  traits.inputForm = traits.outputForm = std::nullopt;
  ScheduledChain rewrite(choices, context, traits, step.roots);
  if (step.apply)
    step.apply(rewrite);
  else
    rewrite.step(step.name, step.options);
  return rewrite.finish();
}

void assay::addStructuredSteps(GeneratorTable &table) {
  for (const StructuredStep &step : structuredStepRows())
    table.generators.push_back(
        {("steps/structured." + step.name).str(), "steps",
         ("programs for transform.structured." + step.name).str(), step.weight,
         [step](Choices &choices, MLIRContext &context) {
           return generateStructuredStep(step, choices, context);
         }});
}
