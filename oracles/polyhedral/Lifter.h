// Lifts a program of structured core IR to a Model, by running it once on
// terms.
//
// A check of the source rules out inputs, and one of the target must never fail
// on the others. So the source is lifted first.

#ifndef ASSAY_ORACLES_POLYHEDRAL_LIFTER_H
#define ASSAY_ORACLES_POLYHEDRAL_LIFTER_H

#include "oracles/polyhedral/Model.h"

#include "llvm/ADT/MapVector.h"

namespace assay::poly {

/// The lifter guesses. If a guess proves wrong, it notes that here and throws
/// `Restart`, and both programs are lifted anew.
struct Guesses {
  /// The slots that loops, conditions and addresses depend on.
  std::vector<unsigned> parameters;
  /// What a loop adds to a register or a word of memory in each turn, or null
  /// if there is no such term. Without an entry, the guess is nothing.
  using Place = std::tuple<const core::Statement *, const void *, int64_t>;
  std::map<Place, Term> increments;
  /// Whether to unroll short parallel loops, whose tiles may be of any size.
  bool unrollsThreads = false, hasThreads = false;
  /// The terms whose values are taken one at a time, with the present ones.
  llvm::SmallMapVector<Term, Term, 2> fixed;
};
struct Restart {};
/// Thrown where all would be affine if `term` were a constant, as a tile size
/// that is known only at run time.
struct Enumerate {
  Term term;
  int64_t least, most;
  /// It has no other value.
  bool isExhaustive;
};

/// What lifting the two programs shares.
struct Lifting {
  Context &context;
  Guesses &guesses;
  /// As smt::Question has them.
  llvm::ArrayRef<std::optional<int64_t>> quirks;
  /// How many more statements it may run.
  int64_t &budget;

  /// The sizes of each array that an input fills, by its slot.
  std::map<uint64_t, llvm::SmallVector<Term, 4>> inputShapes;
  /// The distinct contents of globals, with the bytes of their elements.
  std::vector<std::pair<llvm::ArrayRef<uint8_t>, uint64_t>> contents;
  unsigned loops = 0;
  /// It has taken the plainest layout of an argument.
  bool fixesLayouts = false;
  /// Why the target is undefined on the suspect, if it is.
  std::string targetFault;
};

class Lifter {
public:
  Lifter(Lifting &lifting, Model &model)
      : lifting(lifting), model(model), context(lifting.context),
        terms(context.terms), inputs(context.inputs),
        arithmetic(context.arithmetic) {}

  void run();

private:
  using Statement = core::Statement;
  using Body = llvm::ArrayRef<Statement>;
  using Terms4 = llvm::SmallVector<Term, 4>;
  /// Words of memory whose values are known, such as counters.
  using Cells = std::map<std::pair<unsigned, int64_t>, Term>;
  struct Frame {
    const core::Function &function;
    std::vector<Term> registers;
    /// Its Stack arrays, which end with it.
    std::vector<Array *> stack;
    std::optional<Terms4> results;
  };

  // Statements and checks: Lifter.cpp.
  Terms4 call(const core::Function &function, llvm::ArrayRef<Term> arguments);
  void runBody(Body body);
  void execute(const Statement &in);
  Term valueOf(core::Reg reg);
  Term input(const Statement &in);
  void check(const Statement &in, Term fails);
  void undefinedAt(const Set &points, const std::string &reason);
  /// Whether a term with these caveats can steer the program here.
  bool isFaithful(const Caveats &caveats) const;
  void steerBy(const Caveats &caveats);
  void wantParameters(Term term);
  void wantConstant(Term term);
  [[noreturn]] void refuse(Term term, const std::string &what);

  // Loops and conditions: LiftControl.cpp.
  struct Carried;
  Scope &nestedScope();
  Term openLoop(Term lower, Term upper, int64_t step, Term *turns = nullptr);
  Terms4 openBox(llvm::ArrayRef<Term> sizes);
  void runLoop(const Statement &loop, Body body);
  std::vector<Carried> findCarried(const Statement &loop, Body body);
  bool endTurn(Carried &carried);
  void runIf(const Statement &in, Body then, Body otherwise);
  Term merge(Term condition, std::array<Side, 2> arms);

  // Memory: LiftMemory.cpp.
  void executeOnMemory(const Statement &in);
  Term allocate(Array array);
  Array &arrayOf(Term block);
  void shape(Array &array, uint64_t cell, Term address);
  Access &access(Access::Kind kind, Array &array, Term address, unsigned width,
                 uint16_t flags = 0);
  Term read(Array &array, Term address, unsigned width, uint16_t flags = 0);
  void write(Array &array, Term address, Term value, uint16_t flags = 0);
  void release(Array &array);
  void requireAligned(const Array &array, Term address, uint64_t alignment);
  void forEachElement(Term bytes, uint64_t cell, llvm::ArrayRef<Term> sizes,
                      llvm::function_ref<void(Term offset)> body);
  void copy(Array &to, Term toAddress, Array &source, Term sourceAddress,
            Term bytes);
  void fillFromInput(Array &array, uint64_t number, unsigned width);
  void fillFromGlobal(Array &array);
  void observe(const Statement &in, Term value);
  void observeBlock(const Statement &in);

  Lifting &lifting;
  Model &model;
  Context &context;
  Terms &terms;
  Inputs &inputs;
  Arithmetic &arithmetic;

  const Scope *scope = nullptr;
  Frame *frame = nullptr;
  Cells cells;
  unsigned callDepth = 0, brackets = 0;
};

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_LIFTER_H
