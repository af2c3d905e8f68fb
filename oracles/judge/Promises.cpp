#include "oracles/judge/Promises.h"

#include "registry/Registry.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace assay;

void assay::judgeAgainUnderPromises(
    MutableArrayRef<Judgement> judgements, ModuleOp source,
    const Liberties &liberties,
    function_ref<Judgement(ModuleOp, const std::string &)> judge) {
  auto granted =
      llvm::filter_to_vector(registered<PromiseTable>().promises,
                             [&](const PromiseTable::Promise &promise) {
                               return promise.isAssumed(liberties);
                             });
  for (Judgement &judgement : judgements) {
    if (granted.empty() || judgement.verdict != Verdict::Miscompile ||
        !judgement.witness)
      continue;
    OwningOpRef<ModuleOp> copy = source.clone();
    std::vector<std::string> stated;
    for (const PromiseTable::Promise &promise : granted)
      if (std::string words = promise.state(*copy, liberties); !words.empty())
        stated.push_back(std::move(words));
    if (stated.empty())
      return;
    judgement = judge(*copy, judgement.function);
    llvm::append_range(judgement.assumptions, stated);
  }
}
