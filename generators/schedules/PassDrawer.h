// Draws the options of passes, and sequences of passes, from the catalogue.

#ifndef ASSAY_GENERATORS_SCHEDULES_PASSDRAWER_H
#define ASSAY_GENERATORS_SCHEDULES_PASSDRAWER_H

#include "generators/builder/Choices.h"
#include "passes/catalogue/Catalogue.h"

#include <memory>

namespace assay {

/// Cheap to copy.
class PassDrawer {
public:
  /// Of a pass that is not in `registered`, only the options that its row names
  /// are drawn.
  explicit PassDrawer(llvm::ArrayRef<RegisteredPass> registered = {});

  /// Takes a list of passes with alternatives, in which an empty place is
  /// skipped. Each pass keeps the options that it has, and gets the others.
  std::string draw(Choices &choices, llvm::StringRef pattern) const;

  /// Up to `length` of `passes`, with their options. Only the first may have a
  /// precondition, and only the last may change signatures.
  std::string drawSequence(Choices &choices,
                           llvm::ArrayRef<llvm::StringRef> passes,
                           unsigned length) const;

private:
  std::shared_ptr<const llvm::StringMap<std::vector<OptionAxis>>> axes;
};

/// The judged passes that are fed the kind of program `kind` as it is; if a
/// `target` is given, in that target.
std::vector<llvm::StringRef> passesFed(llvm::StringRef kind,
                                       llvm::StringRef target = "");

} // namespace assay

#endif // ASSAY_GENERATORS_SCHEDULES_PASSDRAWER_H
