#include "oracles/smt/Solver.h"

#include "oracles/smt/Encoder.h"

namespace assay::smt {

static bool isQuadratic(Op op) {
  return (op >= Op::Mul && op <= Op::SRem) || op == Op::SMulOverflows ||
         op == Op::UMulOverflows;
}

bool isAbstract(const Terms &terms, const Node &node, Precision precision) {
  if (precision != Precision::Outline || !isQuadratic(node.op))
    return false;
  // Scaling an index is cheap.
  return node.op != Op::Mul || !terms.isConstant(node.b) ||
         terms.valueOf(node.b).popcount() > 2;
}

/// About how many gates Z3 makes of `node`. It makes them before it looks at
/// its resource limit.
static uint64_t gatesOf(const Terms &terms, const Node &node,
                        Precision precision) {
  uint64_t width = std::max(node.width, terms.widthOf(node.a));
  if (node.op == Op::Move || node.op == Op::Extract || node.op == Op::Concat)
    return 1;
  if (isQuadratic(node.op) && !isAbstract(terms, node, precision)) {
    if (node.op == Op::Mul && terms.isConstant(node.b))
      return width * terms.valueOf(node.b).popcount();
    return width * width * (node.op == Op::Mul ? 1 : 3);
  }
  if (precision == Precision::Exact && node.op == Op::MulMod)
    return 16 * width * width;
  if (precision == Precision::Exact && node.op >= Op::FAdd &&
      node.op <= Op::FToUI)
    return (node.op == Op::FDiv || node.op == Op::FSqrt ? 32 : 4) * width *
           width;
  bool isShift = node.op >= Op::Shl && node.op <= Op::AShr;
  bool isCount = node.op >= Op::PopCount && node.op <= Op::TrailingZeros;
  return isShift || isCount ? 8 * width : width;
}

Solver::Solver() = default;
Solver::~Solver() = default;

void Solver::renew() {
  context.reset();
  workDone = 0;
}

Outcome Solver::ask(Terms &terms, const Query &query, std::vector<Term> cone) {
  if (!context)
    context = std::make_unique<z3::context>();
  ++calls;
  Encoder encoder(*context, terms, query, std::move(cone));
  z3::solver solver(*context, z3::solver::simple());
  z3::params parameters(*context);
  parameters.set("rlimit", query.resourceLimit);
  solver.set(parameters);
  solver.add(z3::mk_and(encoder.assertions));
  z3::check_result result = solver.check();

  Outcome outcome{.isExact = encoder.isExact};
  z3::stats statistics = solver.statistics();
  for (unsigned index = 0; index < statistics.size(); ++index)
    if (statistics.key(index) == "rlimit count" && statistics.is_uint(index))
      outcome.work = statistics.uint_value(index) - workDone;
  workDone += outcome.work;
  if (result == z3::unsat)
    outcome.kind = Outcome::Impossible;
  if (result == z3::sat) {
    encoder.read(solver.get_model(), outcome);
    outcome.kind = Outcome::Possible;
  }
  return outcome;
}

Outcome Solver::check(Terms &terms, const Query &query) {
  if (!query.formula.isNode())
    return {query.formula == never ? Outcome::Impossible : Outcome::Possible,
            /*isExact=*/true};
  std::vector<Term> cone = terms.cone(query.formula, query.isOpaque);
  uint64_t gates = 0;
  for (Term term : cone)
    gates += query.isOpaque && query.isOpaque(term)
                 ? terms.widthOf(term)
                 : gatesOf(terms, terms.node(term), query.precision);
  constexpr unsigned workPerGate = 2;
  if (gates > query.resourceLimit / workPerGate)
    return {};

  constexpr uint64_t workPerContext = 200'000'000;
  if (workDone > workPerContext)
    renew();
  try {
    return ask(terms, query, std::move(cone));
  } catch (const z3::exception &) {
    renew();
    return {.work = query.resourceLimit};
  }
}

} // namespace assay::smt
