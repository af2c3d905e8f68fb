// Reductions of the pipeline: its passes and their options.

#include "passes/Surgery.h"
#include "reducer/reductions/Options.h"
#include "reducer/reductions/Reductions.h"

using namespace assay;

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
void reductions::dropPasses(Draft &draft) {
  if (draft.pipeline.passes().size() > 1)
    dropPassesFrom(draft.pipeline.elements, draft);
}

/// Lets options have their defaults.
void reductions::dropOptions(Draft &draft) {
  editOptions(draft.pipeline, [&](std::string &option) {
    if (draft.take())
      option.clear();
  });
}

/// Shortens an option's list, or makes one of its numbers smaller.
void reductions::shrinkOptions(Draft &draft) {
  editOptions(draft.pipeline, [&](std::string &option) {
    std::optional<NumberOption> list = NumberOption::parse(option);
    if (!list)
      return;
    if (list->numbers.size() > 1 && draft.take()) {
      list->numbers.pop_back();
      option = list->str();
      return;
    }
    for (int64_t &number : list->numbers)
      for (int64_t simpler : simplerNumbers(number))
        if (draft.take()) {
          number = simpler;
          option = list->str();
          return;
        }
  });
}

/// Replaces the passes by `canonicalize`, whose folders and patterns many of
/// them run too. It comes last, when the case holds nothing else that may fail.
void reductions::plainPass(Draft &draft) {
  std::vector<const PipelineElement *> passes = draft.pipeline.passes();
  if (!passes.empty() && passes.back()->name != "canonicalize" && draft.take())
    draft.pipeline.elements = {{"canonicalize"}};
}
