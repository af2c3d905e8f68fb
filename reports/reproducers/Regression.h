// An entry of a regression corpus: one .mlir file that holds a case, and in its
// comments what each tool is expected to make of it.
//
//   // RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(sroa))'
//   // EXPECT: miscompile with mlir-opt 22.1.8
//   // EXPECT: correct with mlir-opt 23.1.0
//   // ENTRY: f
//   // ARGUMENT: 11 : i8

#ifndef ASSAY_REPORTS_REPRODUCERS_REGRESSION_H
#define ASSAY_REPORTS_REPRODUCERS_REGRESSION_H

#include "reports/records/Finding.h"

#include "llvm/Support/Error.h"

namespace assay {

struct Expectation {
  /// "correct", "disputed", "declined", or the verdict of a finding.
  std::string outcome;
  std::string tool, version;

  bool expectsFinding() const;
};

struct Regression {
  /// The whole file.
  std::string text;
  /// Never empty.
  std::vector<Expectation> expectations;
  /// An input to try first.
  std::string entry;
  std::vector<std::string> arguments;
  /// What the tool of the first expectation gave, from `// OUTPUT:` lines. It
  /// is judged where that tool is not at hand.
  std::string output;

  /// An error names the line.
  static llvm::Expected<Regression> parse(llvm::StringRef text);

  /// The entry that expects the finding of the tool that gave it.
  static Regression of(const Finding &finding);

  /// Records `expectation`, in place of one for the same tool and version.
  void expect(const Expectation &expectation);

  /// The expectation for `tool` at `version`, else for its nearest earlier
  /// version, else for its nearest later one. Null if it has none.
  const Expectation *nearest(llvm::StringRef tool,
                             llvm::StringRef version) const;
};

/// Whether version `first` is before `second`. Those that are not numbers, such
/// as commits, have no order.
bool isEarlierVersion(llvm::StringRef first, llvm::StringRef second);

} // namespace assay

#endif // ASSAY_REPORTS_REPRODUCERS_REGRESSION_H
