// Schedules that rewrite the last op of a chain: vectorization, padding,
// packing, promotion and the lowerings of named ops.

#include "dialects/linalg/pieces/Producers.h"
#include "dialects/linalg/pieces/TiledOp.h"
#include "dialects/transform/Schedule.h"
#include "fuzz-targets/targets/Schedules.h"
#include "generators/builder/Dimensions.h"
#include "generators/schedules/PassDrawer.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace assay;
using namespace mlir;

namespace {

/// A chain of ops, and a schedule for the last of them.
struct Rewrite {
  Rewrite(Choices &choices, MLIRContext &context, const TensorTraits &traits,
          ArrayRef<TensorProducer> roots)
      : choices(choices), b(choices, context), program(b, traits),
        root(program.buildChain(roots)), schedule(b),
        current(schedule.match(root.op, "root")) {}

  /// Applies `structured.NAME` to the current op, and goes on with the first
  /// result. `options` are for drawAlternatives.
  SmallVector<Handle> step(StringRef name, const Twine &options = "",
                           unsigned numResults = 1, StringRef types = {}) {
    SmallVector<Handle> results =
        schedule.apply("structured." + name + " " + current + " " +
                           drawAlternatives(choices, options.str()),
                       numResults, types);
    if (!results.empty())
      current = results.front();
    return results;
  }

  SmallVector<int64_t> tile(LoopsToTile which) {
    SmallVector<int64_t> sizes = root.drawSizes(choices, which);
    step("tile_using_for", "tile_sizes " + listed(sizes),
         1 + sizes.size() - llvm::count(sizes, 0));
    return sizes;
  }

  Handle producerOfOperand(unsigned number) {
    return schedule.apply(
        "get_producer_of_operand " + current + "[" + Twine(number) + "]", 1)[0];
  }

  template <typename Range>
  static std::string listed(const Range &items) {
    return "[" + commaSeparated(items) + "]";
  }

  Choices &choices;
  ProgramBuilder b;
  TensorProgram program;
  TiledOp root;
  Schedule schedule;
  Handle current;
};

struct StructuredStep {
  StringRef name;
  /// The producers of the last op. None means any structured op.
  std::vector<StringRef> producers;
  unsigned bufferPercent;
  /// For drawAlternatives, if `apply` is null and the step has one result.
  StringRef options;
  void (*apply)(Rewrite &) = nullptr;
  unsigned weight = 1;
};

} // namespace

/// Vector sizes must be at least the loops' trip counts, so they are given only
/// where tiling or static shapes bound those.
static void vectorizeRoot(Rewrite &r) {
  SmallVector<int64_t> sizes(r.root.numLoops(), 0);
  if (r.choices.chance(35))
    sizes = r.tile(LoopsToTile::Any);
  bool isBounded = !sizes.empty();
  for (auto [loop, size] : llvm::enumerate(sizes)) {
    if (size == 0)
      size = r.root.extent(loop).value_or(0);
    isBounded &= size > 0;
    size += r.choices.chance(sizes.size() > 3 ? 10 : 35);
  }
  std::string options;
  if (isBounded && r.choices.chance(75))
    options = "vector_sizes " + r.listed(sizes);
  r.schedule.reassociates = true;
  r.step("vectorize",
         options + " {<vectorize_nd_extract||create_named_contraction>}", 0,
         "!transform.any_op");
}

static void vectorizeFunction(Rewrite &r) {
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

static std::string zeroPaddings(Rewrite &r) {
  return "padding_values = " +
         r.listed(llvm::map_to_vector(r.root.op->getOperands(), [&](Value v) {
           return debugString(r.b.ops.getZeroAttr(getElementTypeOrSelf(v)));
         }));
}

/// Only parallel loops are padded: a reduction would need a neutral value.
static void padRoot(Rewrite &r) {
  bool isTiled = r.choices.chance(60);
  if (isTiled)
    r.tile(LoopsToTile::Any);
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
         (loops.empty() ? "" : "pad_to_multiple_of " + r.listed(multiples)) +
             " {" + zeroPaddings(r) + ", padding_dimensions = " +
             r.listed(loops) + ", nofold_flags = " + r.listed(keeps) +
             "<|, copy_back_op = \"none\"|, copy_back_op = \"linalg.copy\">}",
         3);
  if (isTiled && keeps[0] && r.choices.chance(40)) {
    r.current = r.producerOfOperand(0);
    r.step("hoist_pad", "by <1|1|2> loops");
  }
}

static void padThroughInterface(Rewrite &r) {
  SmallVector<int64_t> sizes =
      r.root.drawSizes(r.choices, LoopsToTile::Parallel);
  r.step("pad_tiling_interface",
         "to padding_sizes " + r.listed(sizes) + " pad_to_multiple_of {" +
             zeroPaddings(r) + "}",
         2);
}

/// Packing pads with zeros, which only a product's reduction may add up.
static void packRoot(Rewrite &r) {
  bool isProduct = r.root.op->getName().getStringRef() == "linalg.matmul";
  SmallVector<int64_t> sizes = r.root.drawSizes(
      r.choices, isProduct ? LoopsToTile::Any : LoopsToTile::Parallel);
  r.schedule.reassociates = true;
  if (!isProduct || r.choices.chance(40)) {
    r.step("pack", "packed_sizes = " + r.listed(sizes));
    return;
  }
  if (r.choices.chance(50)) {
    r.step("pack_greedily", "matmul_packed_sizes = [<2|3>, <2|4>, <2|3>] "
                            "matmul_inner_dims_order = " +
                                r.listed(drawPermutation(r.choices, 3)));
    return;
  }
  r.step("pack", "packed_sizes = [<2|3>, <2|4>, <2|3>]");
  Handle packed = r.current;
  r.current = r.producerOfOperand(r.choices.below(2));
  r.step("pack_transpose",
         "with_compute_op(" + packed +
             ") outer_perm = [<1, 0|0, 1>] inner_perm = [<1, 0|0, 1>]",
         3);
}

static void lowerRelayout(Rewrite &r) {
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

static void promoteOperands(Rewrite &r) {
  r.tile(LoopsToTile::Any);
  SmallVector<int64_t> operands =
      drawPermutation(r.choices, r.root.op->getNumOperands());
  operands.truncate(r.choices.between(1, operands.size()));
  r.step("promote", "{operands_to_promote = " + r.listed(operands) +
                        "<|, use_alloca><|, use_original_subview_size>}");
}

static void interchangeLoops(Rewrite &r) {
  r.step("generalize");
  if (r.root.numLoops() > 0)
    r.step("interchange",
           "iterator_interchange = " +
               r.listed(drawPermutation(r.choices, r.root.numLoops())));
}

static void decomposeWindows(Rewrite &r) {
  // Only a window with an extent of one decomposes.
  SmallVector<int64_t> sizes(r.root.numLoops());
  for (int64_t &size : sizes)
    size = r.choices.chance(40);
  if (r.choices.chance(50))
    r.step("tile_using_for", "tile_sizes " + r.listed(sizes),
           1 + llvm::count(sizes, 1));
  r.step("decompose");
}

static void convertToColumns(Rewrite &r) {
  r.schedule.reassociates = true;
  r.step("convert_conv2d_to_img2col", "", 2);
}

static void bufferizeRoot(Rewrite &r) {
  r.step("bufferize_to_allocation",
         "{<|bufferize_destination_only, >memcpy_op = \"<memref.copy|linalg."
         "copy|bufferization.materialize_in_destination>\"}",
         2, "!transform.any_op");
}

static std::vector<StructuredStep> structuredStepRows() {
  return {
      {"vectorize", {}, 20, "", vectorizeRoot, 5},
      {"vectorize_children_and_apply_patterns",
       {"generic", "windowed", "pad", "pack", "unpack", "contraction"},
       15,
       "",
       vectorizeFunction,
       3},
      {"pad", {}, 0, "", padRoot, 2},
      {"pad_tiling_interface", {}, 0, "", padThroughInterface},
      {"pack", {"matmul", "map", "transpose", "elementwise"}, 0, "", packRoot},
      {"lower_pack", {"pack", "unpack"}, 0, "", lowerRelayout, 2},
      {"promote", {}, 100, "", promoteOperands},
      {"interchange", {}, 20, "", interchangeLoops},
      {"decompose", {"windowed"}, 0, "", decomposeWindows},
      {"convert_conv2d_to_img2col", {"conv2d"}, 0, "", convertToColumns},
      {"transpose_conv2d", {"conv2d"}, 20, ""},
      {"transpose_matmul", {"matmul"}, 0, "<<lhs|rhs>>"},
      {"flatten_elementwise",
       {"map", "named-pointwise", "elementwise"},
       40,
       ""},
      {"scalarize", {"generic"}, 0, ""},
      {"convert_to_loops", {}, 100, ""},
      {"bufferize_to_allocation", {"generic", "pad"}, 0, "", bufferizeRoot},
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
  SmallVector<TensorProducer, 16> roots = structuredProducers();
  if (!step.producers.empty())
    roots = producersNamed(step.producers);
  Rewrite rewrite(choices, context, traits, roots);
  if (step.apply)
    step.apply(rewrite);
  else
    rewrite.step(step.name, step.options);
  rewrite.program.finish();
  return rewrite.schedule.finish();
}

void assay::addStructuredStepGenerators(GeneratorRegistry &registry) {
  for (const StructuredStep &step : structuredStepRows())
    registry.add({("steps/structured." + step.name).str(), "steps",
                  ("programs for transform.structured." + step.name).str(),
                  step.weight, [step](Choices &choices, MLIRContext &context) {
                    return generateStructuredStep(step, choices, context);
                  }});
}
