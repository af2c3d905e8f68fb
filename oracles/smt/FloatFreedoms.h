// The freedoms of the float ops that gave each term, in all runs of a program.
// A term stands for the strict result, so a proof needs these as well.

#ifndef ASSAY_ORACLES_SMT_FLOATFREEDOMS_H
#define ASSAY_ORACLES_SMT_FLOATFREEDOMS_H

#include "oracles/smt/Terms.h"

namespace assay::smt {

class FloatFreedoms {
public:
  void note(Term term, const core::Instruction &instruction) {
    if (records.size() <= term.index())
      records.resize(term.index() + 1);
    Record &record = records[term.index()];
    record.isMade = true;
    record.some |= instruction.flags & core::AnyLoosening;
    record.all &= instruction.flags;
    record.stated |= core::statedFreedoms(instruction);
  }

  /// Whether an op with, and one without, the flag Reassociate gave `term`.
  bool madeLoosely(Term term) const {
    return at(term.index()).some & core::Reassociate;
  }
  bool madeStrictly(Term term) const {
    return !(at(term.index()).all & core::Reassociate);
  }

  /// Of a target: whether it states a freedom that `source` may not have.
  /// `common` are those of all the source's ops. `regroups` says that the proof
  /// matches the two programs' loose sums by regrouping.
  bool exceeds(const FloatFreedoms &source, uint16_t common,
               bool regroups) const {
    for (size_t index = 0; index < records.size(); ++index) {
      Record own = source.at(index);
      uint16_t stated = records[index].stated;
      if (own.isMade
              ? stated & ~own.all
              : stated & ~common && !(regroups && stated & core::Reassociate))
        return true;
    }
    return false;
  }

private:
  struct Record {
    bool isMade = false;
    /// The core::FloatFlags that some of the ops have, all have, some state.
    uint8_t some = 0, all = core::AnyLoosening, stated = 0;
  };
  Record at(size_t index) const {
    return index < records.size() ? records[index] : Record();
  }

  std::vector<Record> records;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_FLOATFREEDOMS_H
