// The reduction that asks for a pass which works on any dialect.

#include "dialects/builtin/Dialect.h"
#include "reducer/reductions/Reduction.h"

using namespace assay;

/// Replaces the passes by `canonicalize`, whose folders and patterns many of
/// them run too. It comes last, when the case holds nothing else that may fail.
static void plainPass(Draft &draft) {
  std::vector<const PipelineElement *> passes = draft.pipeline.passes();
  if (!passes.empty() && passes.back()->name != "canonicalize" && draft.take())
    draft.pipeline.elements = {{"canonicalize"}};
}

void assay::addBuiltinReductions(ReductionTable &table) {
  table.add({"plain-pass", Reduction::Single, 4, 10, plainPass,
             /*changesRequest=*/true});
}
