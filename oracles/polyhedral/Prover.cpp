#include "oracles/polyhedral/Prover.h"

#include "oracles/polyhedral/Evaluator.h"
#include "oracles/polyhedral/Matcher.h"
#include "oracles/polyhedral/Safety.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <isl/options.h>
#include <set>

using namespace assay;
using namespace assay::poly;

namespace {
/// What all attempts at one question share.
struct Session {
  explicit Session(const smt::Question &question) : question(question) {
    isl_options_set_on_error(isl.get(), ISL_ON_ERROR_CONTINUE);
    // isl counts its allocations and pivots, some millions in a second.
    isl_ctx_set_max_operations(isl.get(),
                               question.thorough ? 20'000'000 : 1'500'000);
  }

  /// Calls `use` once the lifter's guesses hold. The target is not lifted if no
  /// input is left.
  void
  lift(Guesses &guesses,
       llvm::function_ref<void(Lifting &, Model &source, Model &target)> use);
  void match(Context &context, const Model &source, const Model &target);
  void proveEachValue(Guesses guesses);

  const smt::Question &question;
  std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> isl{isl_ctx_alloc(),
                                                        isl_ctx_free};
  int64_t statements = question.thorough ? 400'000 : 40'000;
  std::vector<std::optional<int64_t>> fixedSlots = question.quirks;
  Terms terms;
  Answer answer;
  std::set<std::string> assumptions, bounds;
};
} // namespace

static bool isSafe(const Model &model, Inputs inputs) {
  try {
    requireSafety(model, inputs);
    return true;
  } catch (const Unproved &) {
    return false;
  }
}

void Session::lift(Guesses &guesses,
                   llvm::function_ref<void(Lifting &, Model &, Model &)> use) {
  for (;;) {
    std::vector<unsigned> parameters = guesses.parameters;
    Inputs inputs(isl.get(), question.slots, parameters);
    Context context{terms, inputs};
    Lifting lifting{context, guesses, fixedSlots, statements};
    Model source{question.source, /*isTarget=*/false},
        target{question.target, /*isTarget=*/true};
    try {
      answer.isSourceTame = false;
      Lifter(lifting, source).run();
      if (!inputs.allow(inputs.everywhere()))
        return;
      answer.isSourceTame = source.checks.empty() && !source.hasOtherChecks &&
                            isSafe(source, inputs);
      Lifter(lifting, target).run();
      return use(lifting, source, target);
    } catch (const Restart &) {
      continue;
    } catch (const Unproved &) {
      if (inputs.suspect)
        answer.suspect = inputs.suspect;
      answer.targetFault = lifting.targetFault;
      throw;
    }
  }
}

void Session::match(Context &context, const Model &source,
                    const Model &target) {
  Dataflow sourceFlow(context, source), targetFlow(context, target);
  std::optional<Matcher> matcher(std::in_place, context, source, target,
                                 sourceFlow, targetFlow);
  try {
    matcher->run();
  } catch (const Unproved &first) {
    if (!matcher->hasGroups && !question.allowsReassociation)
      throw;
    // Trees that differ are a weaker sign of a fault than bags that do.
    answer.suspect = std::exchange(context.inputs.suspect, std::nullopt);
    sourceFlow.forgetOpen();
    targetFlow.forgetOpen();
    matcher.emplace(context, source, target, sourceFlow, targetFlow);
    matcher->regroups = true;
    matcher->padsFloats = question.allowsReassociation;
    try {
      matcher->run();
    } catch (const Unproved &second) {
      throw Unproved{first.reason + (first.reason == second.reason
                                         ? ""
                                         : ", or " + second.reason)};
    }
  }
  if (matcher->hasOpenValues)
    assumptions.insert(smt::openValues);
  if (matcher->hasRegroupedFloats)
    assumptions.insert(smt::regroupedFloats);
}

void Session::proveEachValue(Guesses guesses) {
  try {
    lift(guesses, [&](Lifting &lifting, Model &source, Model &target) {
      Inputs &inputs = lifting.context.inputs;
      requireSafety(target, inputs);
      match(lifting.context, source, target);
      answer.kind = Answer::Proved;
      answer.hasDefinedInput |=
          answer.isSourceTame && inputs.allow(inputs.everywhere());
      if (target.excusesOverflow)
        assumptions.insert(smt::excusedOverflow);
      if (lifting.fixesLayouts)
        bounds.insert(smt::plainestLayouts);
    });
  } catch (const Enumerate &cases) {
    if (!cases.isExhaustive)
      bounds.insert(llvm::formatv("{0} from {1} to {2}",
                                  question.slots[cases.term->op.imm].name,
                                  cases.least, cases.most));
    for (int64_t value = cases.least; value <= cases.most; ++value) {
      guesses.fixed[cases.term] = terms.constant(value, cases.term->op.width);
      proveEachValue(guesses);
    }
  }
}

Answer poly::prove(const smt::Question &question) {
  Session session(question);
  Answer &answer = session.answer;
  Guesses guesses;
  for (auto [number, slot] : llvm::enumerate(question.slots))
    if (slot.kind == core::InputSlot::Size)
      guesses.parameters.push_back(number);
  try {
    session.proveEachValue(guesses);
    if (answer.kind == Answer::Unknown)
      throw Unproved{"the source is never defined"};
    answer.kind = session.bounds.empty() ? Answer::Proved : Answer::Bounded;
    answer.boundsSizes = !session.bounds.empty();
    answer.detail = llvm::join(session.bounds, ", ");
    answer.assumptions.assign(session.assumptions.begin(),
                              session.assumptions.end());
  } catch (const Unproved &unproved) {
    answer.kind = Answer::Unknown;
    isl_error error = isl_ctx_last_error(session.isl.get());
    answer.detail = error == isl_error_none || error == isl_error_quota
                        ? unproved.reason
                        : std::string("an error of isl: ") +
                              isl_ctx_last_error_msg(session.isl.get());
  }
  return answer;
}

bool poly::confirmDifference(const smt::Question &question,
                             const core::Input &input, llvm::StringRef name,
                             uint64_t element, bool isExact) {
  Session session(question);
  session.fixedSlots.resize(question.slots.size());
  for (auto [number, slot] : llvm::enumerate(question.slots))
    if (slot.kind != core::InputSlot::Elements && slot.width <= 64)
      session.fixedSlots[number] =
          input.element(slot, number, 0).getSExtValue();
  bool differs = false;
  try {
    Guesses guesses;
    session.lift(guesses, [&](Lifting &lifting, Model &source, Model &target) {
      core::Value expected =
          evaluateElement(lifting, source, input, name, element);
      core::Value actual =
          evaluateElement(lifting, target, input, name, element);
      differs = session.answer.isSourceTame && expected.unspecified.isZero() &&
                !(expected.marks & ~(isExact ? core::Loose : 0)) &&
                !(actual.marks & core::Opaque) &&
                (actual.isPoison() || !actual.unspecified.isZero() ||
                 actual.bits != expected.bits);
    });
  } catch (const Unproved &) {
    return false;
  } catch (const Enumerate &) {
    return false;
  }
  return differs;
}
