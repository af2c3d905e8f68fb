// A core program whose entry function a test writes.

#ifndef ASSAY_TESTS_UNIT_ORACLES_IR_ONEFUNCTION_H
#define ASSAY_TESTS_UNIT_ORACLES_IR_ONEFUNCTION_H

#include "oracles/interpreter/Interpreter.h"
#include "oracles/ir/Emitter.h"
#include "oracles/ir/Flatten.h"

namespace assay::core::test {

/// Its inputs are the elements of slot 0, and it observes under label 0.
inline Program programOf(llvm::function_ref<void(Emitter &)> write) {
  Program program;
  program.functions.resize(Program::entry + 1);
  program.labels.push_back({"result"});
  Emitter(program, Program::initializer).ret({});
  Emitter e(program, Program::entry);
  write(e);
  e.ret({});
  return program;
}

inline Scalar inputAt(Emitter &e, int64_t index) {
  return e.input(0, 64, e.i64(index));
}

struct Ran {
  Outcome outcome;
  std::vector<int64_t> observed;
};

inline Ran run(Program program, const Input &input = {},
               const RunOptions &options = {}) {
  flatten(program);
  Interpreter interpreter;
  InputSlot slot{InputSlot::Elements, 64};
  Ran ran{interpreter.run(program, slot, input, options)};
  for (const Trace::Entry &entry : interpreter.trace().entries)
    ran.observed.push_back(
        interpreter.trace().element(entry, 0).bits.getSExtValue());
  return ran;
}

} // namespace assay::core::test

#endif // ASSAY_TESTS_UNIT_ORACLES_IR_ONEFUNCTION_H
