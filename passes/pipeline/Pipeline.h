// The syntax of pass pipelines: mlir-opt's text, and bare lists of passes.

#ifndef ASSAY_PASSES_PIPELINE_PIPELINE_H
#define ASSAY_PASSES_PIPELINE_PIPELINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

/// A pass with its options, or a nest such as `func.func(cse)`.
struct PipelineElement {
  /// The pass, or the op that a nest runs on.
  std::string name;
  /// The text between a pass's braces.
  std::string options;
  bool isNest = false;
  std::vector<PipelineElement> children;
};

/// What runs on the top-level module, in order.
struct Pipeline {
  std::vector<PipelineElement> elements;

  /// Takes "builtin.module(func.func(cse))", "func.func(cse),inline" and "cse".
  static llvm::Expected<Pipeline> parse(llvm::StringRef text);

  /// Always "builtin.module(...)".
  std::string str() const;

  /// The passes from number `begin` up to `end`, in their nests.
  Pipeline slice(size_t begin, size_t end) const;

  /// Every pass, in order, without the nests.
  std::vector<const PipelineElement *> passes() const;
};

/// Each pass of `pipeline` once, in order; none if it is malformed.
std::vector<std::string> passNames(llvm::StringRef pipeline);

} // namespace assay

#endif // ASSAY_PASSES_PIPELINE_PIPELINE_H
