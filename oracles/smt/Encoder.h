// Turns terms into Z3 expressions. A term of one bit is a Bool, and any other a
// bit vector. What is not encoded exactly is an uninterpreted function or a
// free variable, so "unsatisfiable" is right at every precision.

#ifndef ASSAY_ORACLES_SMT_ENCODER_H
#define ASSAY_ORACLES_SMT_ENCODER_H

#include "oracles/smt/Solver.h"

#include "llvm/ADT/DenseSet.h"

#include <z3++.h>

namespace assay::smt {

class Encoder {
public:
  /// `cone` lists the nodes of the query.
  Encoder(z3::context &context, Terms &terms, const Query &query,
          std::vector<Term> cone);

  /// The formula, and the facts about its variables and functions.
  z3::expr_vector assertions;
  /// Whether every model of the assertions is a real one.
  bool isExact = true;

  /// Gives `outcome` the input and the choices that `model` describes.
  void read(const z3::model &model, Outcome &outcome);

private:
  z3::expr expressionOf(Term term);
  z3::expr bitsOf(Term term) { return asBits(expressionOf(term)); }
  z3::expr asBits(const z3::expr &value);
  z3::expr numeral(const llvm::APInt &value);
  z3::sort sortOf(unsigned width);
  z3::expr wrap(Z3_ast ast);

  z3::expr encode(Term term, const Node &node);
  z3::expr encodeLeaf(const Node &node);
  std::optional<z3::expr> encodeLogic(const Node &node);
  z3::expr encodeInteger(const Node &node);
  z3::expr encodeOverflow(const Node &node);
  z3::expr encodeCount(const Node &node);
  z3::expr encodeModular(const Node &node);
  z3::expr uninterpreted(const Node &node);

  // FloatEncoder.cpp
  z3::expr encodeFloat(const Node &node);
  z3::expr encodeOrdering(const Node &node);
  std::optional<z3::expr> encodeRounding(const Node &node);

  z3::context &context;
  Terms &terms;
  const Query &query;
  std::vector<Term> cone;
  /// For the first nodes of the cone.
  std::vector<z3::expr> expressions;
  /// The rows, by op and number, that are read at an index that is no constant.
  llvm::DenseSet<std::pair<unsigned, uint64_t>> indexedRows;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_ENCODER_H
