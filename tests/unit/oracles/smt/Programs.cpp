#include "tests/unit/oracles/smt/Programs.h"

#include "oracles/interpreter/Interpreter.h"
#include "oracles/ir/Flatten.h"

namespace assay::smt::test {

core::Program programOf(Body body, Body callee) {
  core::Program program;
  program.functions.resize(callee ? 3 : 2);
  program.labels = {{"result"}, {"event", core::Label::Event}};
  for (unsigned index = 0; index < program.functions.size(); ++index) {
    core::Emitter e(program, index);
    if (index == core::Program::entry)
      body(e);
    if (index == 2)
      callee(e);
    else
      e.ret({});
  }
  flatten(program);
  return program;
}

bool differsOn(const core::Program &source, const core::Program &target,
               const Slots &slots, const core::Input &input) {
  core::Interpreter own, theirs;
  core::RunOptions options{.reading = core::Reading::Garbage,
                           .detectsRepetition = true,
                           .stepLimit = 20'000};
  core::Outcome actual = theirs.run(target, slots, input, options);
  for (options.reading = core::Reading::Tracked;;
       options.reading = core::Reading::Poison) {
    core::Outcome expected = own.run(source, slots, input, options);
    if (expected.kind != core::Outcome::Returned)
      return false;
    if (actual.kind == core::Outcome::Returned) {
      auto mismatch =
          core::compareTraces({source, own.trace(), expected.control},
                              {target, theirs.trace(), actual.control})
              .mismatch;
      if (!mismatch || mismatch->kind != core::Mismatch::Poison)
        return mismatch.has_value();
    } else if (!actual.usedPoison) {
      return actual.kind == core::Outcome::Undefined ||
             actual.kind == core::Outcome::Endless;
    }
    if (options.reading == core::Reading::Poison)
      return true;
  }
}

Result prove(const core::Program &source, const core::Program &target,
             const Slots &slots, bool thorough) {
  Result result;
  auto replay = [&](const core::Input &input) {
    result.witness = input;
    return differsOn(source, target, slots, input);
  };
  Prover prover;
  static_cast<Answer &>(result) =
      prover.prove({source, target, slots, {}, replay, thorough});
  result.solverCalls = prover.solverCalls();
  return result;
}

core::Input someInput(uint64_t index) {
  return {.filling = static_cast<core::Filling>(index % 5), .seed = index * 64};
}

} // namespace assay::smt::test
