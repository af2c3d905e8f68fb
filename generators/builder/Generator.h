// Named generators of cases, and the registry that groups them into targets.

#ifndef ASSAY_GENERATORS_BUILDER_GENERATOR_H
#define ASSAY_GENERATORS_BUILDER_GENERATOR_H

#include "generators/builder/Choices.h"
#include "passes/ir/Case.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace assay {

/// One kind of program, with the passes that it is made for.
struct Generator {
  /// Unique in a registry, such as "mem2reg-llvm".
  std::string name;

  /// What a user names on the command line, such as "mem2reg". Several
  /// generators may serve one target.
  std::string target;

  /// One line, for `list targets`.
  std::string description;

  /// Its share of the cases, relative to the other generators of its target.
  unsigned weight = 1;

  /// Builds a case whose program verifies and has the public entry `@f`. The
  /// case depends on the choices alone. The context knows all of MLIR's
  /// dialects and allows unregistered ones; the generator loads what it uses.
  std::function<Case(Choices &, mlir::MLIRContext &)> generate;

  /// If set, it draws a schedule for a copy of a user's program. The case has
  /// no program if there is nothing to schedule.
  std::function<Case(Choices &, mlir::ModuleOp)> schedule;
};

/// The generators of some targets. It points into the registry that made it.
class GeneratorSelection {
public:
  /// Draws a target, all being equally likely, then a generator by weight.
  const Generator &pick(Choices &choices) const;

  std::vector<const Generator *> generators() const;

  /// Leaves out those that `isUseless`, unless none would be left.
  void drop(llvm::function_ref<bool(const Generator *)> isUseless);

private:
  friend class GeneratorRegistry;

  /// Neither this nor any of its elements is empty.
  std::vector<std::vector<const Generator *>> byTarget;
};

class GeneratorRegistry {
public:
  /// The generators that come with the product.
  static GeneratorRegistry bundled();

  /// Adds `generator`, in place of an earlier one of the same name.
  void add(Generator generator);

  const std::deque<Generator> &generators() const { return entries; }

  /// Each target once, in the order of registration.
  std::vector<llvm::StringRef> targets() const;

  /// Each of `names` is a target, a generator or "all". No names means "all".
  /// The result does not depend on the order of the names.
  llvm::Expected<GeneratorSelection>
  select(llvm::ArrayRef<std::string> names) const;

private:
  std::deque<Generator> entries;
};

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_GENERATOR_H
