#include "oracles/polyhedral/Safety.h"

using namespace assay;
using namespace assay::poly;

/// The pairs of instances that touch one element; or one block, if either ends
/// it. That is all pairs of one block, if the elements are not known.
static Map conflictsOf(const Access &a, const Access &b) {
  if (a.kind != Access::Free && b.kind != Access::Free && a.elements &&
      b.elements)
    return chain(a.elements, reverse(b.elements));
  return agreeingOn(allPairs(a.scope->domain, b.scope->domain),
                    a.array->scope->depth());
}

static void forbidUseAfter(const Access &end, const Access &use,
                           Inputs &inputs) {
  unsigned shared = end.scope->loopsSharedWith(*use.scope);
  Map pairs = conflictsOf(end, use), later;
  for (unsigned level = end.array->scope->depth(); level < shared; ++level)
    accumulate(later, Map(isl_map_order_lt(agreeingOn(pairs, level), isl_dim_in,
                                           level, isl_dim_out, level)));
  if (end.comesBefore(use))
    accumulate(later, agreeingOn(pairs, shared));
  if (later)
    inputs.forbid(domainOf(later), "a use of a block that may have ended");
}

static void forbidRace(const Access &a, const Access &b, Inputs &inputs) {
  for (auto [first, second] :
       llvm::zip(a.scope->iterations, b.scope->iterations)) {
    // Each iteration has its own of the arrays that it makes.
    if (first.region != second.region ||
        llvm::any_of(a.array->scope->iterations,
                     [&](const Scope::Iteration &made) {
                       return made.region == first.region && made.begin;
                     }))
      continue;
    Map pairs = agreeingOn(conflictsOf(a, b), first.regionDepth);
    if (first.begin == second.begin)
      pairs = pairs - agreeingOn(pairs, first.depth);
    inputs.forbid(domainOf(pairs), "parallel iterations that may race");
  }
}

void poly::requireSafety(const Model &model, Inputs &inputs) {
  for (const Array &array : model.arrays)
    for (const Access *a : array.accesses) {
      if (a->kind == Access::Read ||
          (a->kind == Access::Write && a->scope->iterations.empty()))
        continue;
      for (const Access *b : array.accesses) {
        if (a->kind == Access::Free)
          forbidUseAfter(*a, *b, inputs);
        bool isSeenTwice = b->kind == Access::Write &&
                           a->kind == Access::Write &&
                           b->position < a->position;
        if ((a->kind == Access::Free || (a->isWatched && b->isWatched)) &&
            !isSeenTwice)
          forbidRace(*a, *b, inputs);
      }
    }
}
