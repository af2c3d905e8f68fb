// The command line of an opt tool, on a RUN line or as a user has pasted it.

#ifndef ASSAY_PASSES_PIPELINE_OPTFLAGS_H
#define ASSAY_PASSES_PIPELINE_OPTFLAGS_H

#include "passes/pipeline/Pipeline.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace assay {

/// Whether `program` is named as mlir-opt and its relatives are.
bool isOptTool(llvm::StringRef program);

struct OptCall {
  Pipeline pipeline;
  /// What separates chunks; empty if the input is not split.
  std::string splitMarker;
  bool verifiesDiagnostics = false;
  bool skipsVerifier = false;
  /// The words that are neither flags nor their values.
  std::vector<std::string> inputs;
  std::string output;
};

/// Reads the words after the program. A flag that is not mlir-opt's own names
/// a pass. Pipelines and the options of passes go through `expand`.
llvm::Expected<OptCall>
parseOptCall(llvm::ArrayRef<std::string> words,
             llvm::function_ref<std::string(llvm::StringRef)> expand);

/// The pipeline that a user means by `text`: itself, or what it asks for if it
/// is flags, such as "--cse --canonicalize=max-iterations=3".
llvm::Expected<std::string> pipelineOfPaste(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_PASSES_PIPELINE_OPTFLAGS_H
