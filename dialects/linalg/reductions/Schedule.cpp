// Reductions of the steps of a schedule that tile, fuse and pad.

#include "dialects/linalg/reductions/Schedule.h"

#include "dialects/linalg/Dialect.h"
#include "passes/ir/Surgery.h"
#include "reducer/reductions/Options.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace mlir;
using namespace assay;
using namespace assay::reductions;

using Numbers = SmallVector<int64_t>;

/// Two lists of `structured.pad`, whose entries belong together.
static constexpr StringLiteral paddedLoops = "padding_dimensions",
                               paddingMultiples = "static_pad_to_multiple_of";

/// The numbers of a dense array, or of an array of integers.
static std::optional<Numbers> numbersOf(Attribute attribute) {
  if (auto dense = dyn_cast<DenseI64ArrayAttr>(attribute))
    return Numbers(dense.asArrayRef());
  auto array = dyn_cast<ArrayAttr>(attribute);
  if (!array || !llvm::all_of(array, llvm::IsaPred<IntegerAttr>))
    return std::nullopt;
  return llvm::map_to_vector(array.getAsRange<IntegerAttr>(),
                             [](IntegerAttr item) { return item.getInt(); });
}

/// Sets a list of `op`. An op that gives a handle to each loop that it makes
/// loses one for each size that is gone.
static void setNumbers(Operation *op, NamedAttribute list,
                       const Numbers &numbers) {
  Builder builder(op);
  auto isTiled = [](int64_t size) { return size != 0; };
  int64_t loopsGone = llvm::count_if(*numbersOf(list.getValue()), isTiled) -
                      llvm::count_if(numbers, isTiled);
  changeAttribute(op, list.getName(),
                  isa<ArrayAttr>(list.getValue())
                      ? Attribute(builder.getI64ArrayAttr(numbers))
                      : builder.getDenseI64ArrayAttr(numbers));
  if (!list.getName().strref().ends_with("sizes"))
    return;
  if (attributeOf(op, "scalable_sizes"))
    changeAttribute(
        op, "scalable_sizes",
        builder.getDenseBoolArrayAttr(SmallVector<bool>(numbers.size())));
  bool namesLoops = llvm::is_contained(
      {"transform.structured.tile_using_for", "transform.structured.fuse"},
      op->getName().getStringRef());
  if (namesLoops && loopsGone == 1 && !attributeOf(op, "use_forall") &&
      op->getResults().back().use_empty())
    eraseResult(op, op->getNumResults() - 1);
}

/// Makes one number in a list of a schedule smaller.
static void simplifySchedule(Draft &draft) {
  // Vector sizes promise to cover the tiles, and nothing checks that they do.
  if (llvm::any_of(draft.ops(), [](Operation *op) {
        return op->getName().getStringRef() == "transform.structured.vectorize";
      }))
    return;
  for (Operation *op : llvm::filter_to_vector(draft.ops(), isScheduleOp))
    for (NamedAttribute list : attributesOf(op)) {
      // Other loops would not be reductions, or would be named twice.
      if (list.getName().strref().ends_with("dims") ||
          list.getName() == paddedLoops)
        continue;
      Numbers numbers = numbersOf(list.getValue()).value_or(Numbers());
      bool takesZero = list.getName() != paddingMultiples;
      for (int64_t &number : numbers)
        for (int64_t simpler : simplerNumbers(number))
          if (ShapedType::isStatic(number) && (takesZero || simpler != 0) &&
              draft.take()) {
            number = simpler;
            return setNumbers(op, list, numbers);
          }
    }
}

namespace {
/// A step that tiles one loop by a constant.
struct PlainStep {
  StringLiteral name, keyword;
  unsigned numResults;
  bool tilesParallelLoops, tilesReductions;
};
} // namespace

/// From the plainest on.
static constexpr PlainStep plainSteps[] = {
    {"tile_using_for", "tile_sizes", 2, true, true},
    {"tile_using_forall", "num_threads", 2, true, false},
    {"tile_reduction_using_for", "by tile_sizes =", 4, false, true},
    {"tile_reduction_using_forall", "by num_threads =", 4, false, true},
};

/// The steps that ask less of the tiling code than the case does.
static ArrayRef<PlainStep> plainerSteps(Draft &draft) {
  std::vector<const PipelineElement *> passes = draft.pipeline.passes();
  if (passes.size() != 1 ||
      !llvm::is_contained({"transform-interpreter", "assay-tile"},
                          passes.front()->name))
    return {};
  // Only a case that may reorder a reduction can ask for a partial one.
  bool isPartial =
      StringRef(passes.front()->options).contains("reduction=outer");
  unsigned numSteps = 0;
  const PlainStep *own = std::end(plainSteps);
  for (Operation *op : draft.ops()) {
    StringRef name = op->getName().getStringRef();
    if (!name.consume_front("transform.structured.") || name == "match")
      continue;
    // Any other step does not rest on tiling, whose faults would take its
    // place.
    if (!name.contains("tile") && !name.contains("fuse") &&
        !name.contains("split"))
      return {};
    isPartial |= name.contains("tile_reduction");
    own = ++numSteps > 1 || op->getNumOperands() > 1
              ? std::end(plainSteps)
              : llvm::find_if(plainSteps, [&](const PlainStep &step) {
                  return step.name == name;
                });
  }
  if (numSteps == 0 && passes.front()->name != "assay-tile")
    return {};
  return ArrayRef(std::begin(plainSteps), own)
      .take_while([&](const PlainStep &step) {
        return isPartial || step.tilesParallelLoops;
      });
}

static void requestPlainTiling(Draft &draft, Operation *root,
                               const PlainStep &step, unsigned loop,
                               unsigned size) {
  constexpr const char *schedule = R"(
    transform.named_sequence @__transform_main(
        %module: !transform.any_op {{transform.readonly}) {{
      %root = transform.structured.match attributes {{root} in %module
          : (!transform.any_op) -> !transform.any_op
      %tiled:{0} = transform.structured.{1} %root {2} [{3}{4}]
          : (!transform.any_op) -> ({5})
      transform.yield
    })";
  MLIRContext *context = root->getContext();
  draft.program->walk([](Operation *op) {
    op->removeDiscardableAttr("root");
    if (isScheduleOp(op) && isa<ModuleOp>(op->getParentOp()))
      op->erase();
  });
  root->setAttr("root", UnitAttr::get(context));
  draft.program->setAttr("transform.with_named_sequence",
                         UnitAttr::get(context));
  draft.pipeline.elements = {{"transform-interpreter"}};
  std::string zeros = llvm::join(SmallVector<StringRef>(loop, "0, "), "");
  std::string types = llvm::join(
      SmallVector<StringRef>(step.numResults, "!transform.any_op"), ", ");
  (void)parseSourceString(llvm::formatv(schedule, step.numResults, step.name,
                                        step.keyword, zeros, size, types)
                              .str(),
                          draft.program.getBody(),
                          ParserConfig(context, /*verifyAfterParse=*/false));
}

/// Replaces fusion, splitting and other tilings by the tiling of one loop, on
/// which they all rest.
static void plainTiling(Draft &draft) {
  for (const PlainStep &step : plainerSteps(draft))
    for (Operation *op :
         llvm::filter_to_vector(draft.ops(), llvm::IsaPred<TilingInterface>))
      for (auto [loop, iterator] :
           llvm::enumerate(cast<TilingInterface>(op).getLoopIteratorTypes())) {
        bool fits = iterator == utils::IteratorType::parallel
                        ? step.tilesParallelLoops
                        : step.tilesReductions && isa<linalg::LinalgOp>(op);
        for (unsigned size : {1, 2, 3})
          if (fits && draft.take())
            return requestPlainTiling(draft, op, step, loop, size);
      }
}

/// The ops that compute `value`, as text.
static std::string definitionOf(Value value, unsigned depth = 6) {
  Operation *op = value.getDefiningOp();
  if (!op || depth == 0)
    return "argument";
  std::string text = op->getName().getStringRef().str();
  if (Attribute constant; matchPattern(op, m_Constant(&constant)))
    llvm::raw_string_ostream(text) << constant;
  for (Value operand : op->getOperands())
    text += "(" + definitionOf(operand, depth - 1) + ")";
  return text;
}

/// How the program computes each size that its schedule takes from it.
static std::set<std::string> runTimeSizesOf(ModuleOp program) {
  SmallVector<DictionaryAttr> tags;
  program->walk([&](Operation *op) {
    if (auto tag = dyn_cast_or_null<DictionaryAttr>(
            isScheduleOp(op) ? attributeOf(op, "op_attrs") : nullptr))
      tags.push_back(tag);
  });
  std::set<std::string> sizes;
  program->walk([&](Operation *op) {
    if (op->getNumResults() == 1 && op->getResult(0).getType().isIndex() &&
        llvm::is_contained(tags, op->getDiscardableAttrDictionary()))
      sizes.insert(definitionOf(op->getResult(0)));
  });
  return sizes;
}

/// An edit of such a size could make it zero or negative, which would be the
/// caller's fault.
static bool keepsRunTimeSizes(Draft &draft, ModuleOp base) {
  std::set<std::string> sizes = runTimeSizesOf(draft.program);
  return sizes.empty() || std::ranges::includes(runTimeSizesOf(base), sizes);
}

/// A step relies on the filter that selects its ops, on padding sizes being
/// multiples, on sizes and factors other than zero, and on the loops that it
/// names. No verifier says so.
static bool spoilsSchedule(Operation *op, NamedAttribute attribute,
                           Attribute replacement) {
  if (!isScheduleOp(op))
    return false;
  if (!replacement)
    return op->getName().getStringRef() == "transform.structured.match" ||
           attribute.getName() == "pad_to_multiple_of";
  auto number = dyn_cast<IntegerAttr>(replacement);
  return !number || (number.getValue().isZero() &&
                     !attribute.getName().strref().ends_with("dimension"));
}

void reductions::renameSelectedOp(Draft &draft, StringRef from, StringRef to) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](StringAttr name) {
    return name == from ? StringAttr::get(name.getContext(), to) : name;
  });
  for (Operation *op : draft.ops())
    if (Attribute names = isScheduleOp(op) ? attributeOf(op, "ops") : nullptr)
      changeAttribute(op, "ops", replacer.replace(names));
  editOptions(draft.pipeline, [&](std::string &option) {
    auto [key, value] = StringRef(option).split('=');
    if (value == from)
      option = (key + "=" + to).str();
  });
}

/// Removes `loop` from the list `name`, if that has an entry a loop or lists
/// loops. Returns whether it does.
static bool dropLoopFromList(StringRef name, Numbers &numbers, unsigned loop) {
  if (name.ends_with("sizes") || name.ends_with("threads")) {
    if (loop < numbers.size())
      numbers.erase(numbers.begin() + loop);
    return true;
  }
  if (!name.ends_with("interchange") && !name.ends_with("dims") &&
      name != paddedLoops)
    return false;
  llvm::erase(numbers, loop);
  for (int64_t &other : numbers)
    other -= other > loop;
  return true;
}

/// Removes the multiple to which `op` pads `loop`, if it has one.
static void dropPaddingMultiple(Operation *op, unsigned loop) {
  Attribute loops = attributeOf(op, paddedLoops);
  auto multiples =
      dyn_cast_or_null<DenseI64ArrayAttr>(attributeOf(op, paddingMultiples));
  if (!loops || !multiples)
    return;
  Numbers padded = numbersOf(loops).value_or(Numbers()), kept;
  for (auto [other, multiple] : llvm::zip(padded, multiples.asArrayRef()))
    if (other != loop)
      kept.push_back(multiple);
  changeAttribute(op, paddingMultiples, Builder(op).getDenseI64ArrayAttr(kept));
}

void reductions::dropLoopFromRequests(Draft &draft, unsigned loop) {
  for (Operation *op : draft.ops()) {
    if (!isScheduleOp(op))
      continue;
    auto dimension =
        dyn_cast_or_null<IntegerAttr>(attributeOf(op, "dimension"));
    if (dimension && dimension.getInt() > loop)
      changeAttribute(op, "dimension",
                      Builder(op).getI64IntegerAttr(dimension.getInt() - 1));
    dropPaddingMultiple(op, loop);
    // A list of sizes comes last, because setting it may replace the op.
    SmallVector<NamedAttribute> lists = attributesOf(op);
    llvm::partition(lists, [](NamedAttribute list) {
      return !list.getName().strref().ends_with("sizes");
    });
    for (NamedAttribute list : lists)
      if (std::optional<Numbers> numbers = numbersOf(list.getValue());
          numbers && dropLoopFromList(list.getName(), *numbers, loop))
        setNumbers(op, list, *numbers);
  }
  editOptions(draft.pipeline, [&](std::string &option) {
    std::optional<NumberOption> list = NumberOption::parse(option);
    if (list && dropLoopFromList(list->key, list->numbers, loop))
      option = list->str();
  });
}

void assay::addScheduleReductions(ReductionTable &table) {
  table.add({"simplify-schedule", Reduction::Single, 1, 90, simplifySchedule});
  table.add({"plain-tiling", Reduction::Single, 1, 10, plainTiling,
             /*changesRequest=*/true});
  table.guards.push_back(keepsRunTimeSizes);
  table.protectedAttributes.push_back(spoilsSchedule);
}
