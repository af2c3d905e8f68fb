#include "oracles/refinement/Instances.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;

/// Adds what is known about one more instance, which was judged too.
static void uniteJudgements(Judgement &all, const Judgement &one) {
  if (one.verdict > all.verdict) {
    all.verdict = one.verdict;
    all.reason = one.reason;
  }
  all.inputs += one.inputs;
  for (const std::string &assumption : one.assumptions)
    if (!llvm::is_contained(all.assumptions, assumption))
      all.assumptions.push_back(assumption);
}

Judgement assay::judgeInstances(llvm::StringRef parameter,
                                llvm::ArrayRef<unsigned> values,
                                llvm::function_ref<Judgement(unsigned)> judge) {
  Judgement all{.verdict = Verdict::Bounded};
  std::optional<Judgement> leftOut, open;
  std::vector<std::string> judged, bounds;
  for (unsigned value : values) {
    Judgement one = judge(value);
    if (one.verdict == Verdict::Miscompile)
      one.reason +=
          (", where " + parameter + " is " + llvm::Twine(value)).str();
    if (isFinding(one.verdict) || one.verdict == Verdict::Unsupported)
      return one;
    if (isJudged(one.verdict)) {
      uniteJudgements(all, one);
      if (!one.bounds.empty() && !llvm::is_contained(bounds, one.bounds))
        bounds.push_back(one.bounds);
      judged.push_back(std::to_string(value));
    } else if (one.verdict == Verdict::Inconclusive) {
      open = open.value_or(one);
    } else if (!leftOut || one.verdict < leftOut->verdict) {
      leftOut = one;
    }
  }
  if (open || judged.empty())
    return open ? *open : *leftOut;
  std::string bound = parameter.str() + " is " + llvm::join(judged, " or ");
  if (all.verdict == Verdict::Bounded) {
    bounds.push_back(bound);
    all.bounds = llvm::join(bounds, "; ");
  } else {
    all.assumptions.push_back(bound);
  }
  return all;
}
