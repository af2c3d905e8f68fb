// Reductions of the pipeline: its passes and their options.

#include "passes/catalogue/Catalogue.h"
#include "passes/ir/Surgery.h"
#include "reducer/reductions/Options.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;
using namespace assay::reductions;

static void dropPassesFrom(std::vector<PipelineElement> &elements,
                           Draft &draft) {
  std::vector<PipelineElement> kept;
  for (PipelineElement &element : elements) {
    dropPassesFrom(element.children, draft);
    if (element.isNest ? !element.children.empty() : !draft.take())
      kept.push_back(std::move(element));
  }
  elements = std::move(kept);
}

/// Removes passes.
static void dropPasses(Draft &draft) {
  if (draft.pipeline.passes().size() > 1)
    dropPassesFrom(draft.pipeline.elements, draft);
}

/// Lets options have their defaults.
static void dropOptions(Draft &draft) {
  editOptions(draft.pipeline, [&](std::string &option) {
    if (draft.take())
      option.clear();
  });
}

namespace {
/// How far the numbers of an option may shrink.
struct OptionFloor {
  size_t length = 1;
  int64_t number = INT64_MIN;
};
} // namespace

/// No lower than the values that the table of passes draws for `key`, which are
/// known to be within the pass's contract.
static OptionFloor floorOf(const Pipeline &pipeline, llvm::StringRef key) {
  std::optional<OptionFloor> floor;
  for (const PipelineElement *pass : pipeline.passes())
    for (const OptionAxis &axis : optionAxes(passRow(pass->name), nullptr))
      for (const std::string &value : axis.values) {
        auto list = NumberOption::parse(axis.name + "=" + value);
        if (axis.name != key || !list)
          continue;
        if (!floor)
          floor = {SIZE_MAX, INT64_MAX};
        floor->length = std::min(floor->length, list->numbers.size());
        floor->number =
            std::min(floor->number, *llvm::min_element(list->numbers));
      }
  return floor.value_or(OptionFloor());
}

/// Shortens an option's list, or makes one of its numbers smaller.
static void shrinkOptions(Draft &draft) {
  editOptions(draft.pipeline, [&](std::string &option) {
    std::optional<NumberOption> list = NumberOption::parse(option);
    if (!list)
      return;
    OptionFloor floor = floorOf(draft.pipeline, list->key);
    if (list->numbers.size() > floor.length && draft.take()) {
      list->numbers.pop_back();
      option = list->str();
      return;
    }
    for (int64_t &number : list->numbers)
      for (int64_t simpler : simplerNumbers(number))
        if (simpler >= floor.number && draft.take()) {
          number = simpler;
          option = list->str();
          return;
        }
  });
}

void reductions::addPassReductions(ReductionTable &table) {
  table.add({"drop-passes", Reduction::Bulk, 0, 10, dropPasses});
  table.add({"drop-options", Reduction::Bulk, 0, 100, dropOptions});
  table.add({"shrink-options", Reduction::Single, 3, 20, shrinkOptions});
}
