#include "passes/Nesting.h"

#include "passes/Toolchain.h"

using namespace assay;

static constexpr llvm::StringLiteral unknownPassComplaint =
    "does not refer to a registered pass";
static constexpr llvm::StringLiteral wrongOpComplaint = "' restricted to '";
static constexpr llvm::StringLiteral wrongInterfaceComplaint =
    "unable to schedule pass";

bool assay::isPipelineError(llvm::StringRef diagnostic) {
  return diagnostic.contains(unknownPassComplaint) ||
         diagnostic.contains(wrongOpComplaint) ||
         diagnostic.contains(wrongInterfaceComplaint) ||
         diagnostic.contains("trying to schedule a pass") ||
         diagnostic.contains("failed to add `");
}

static std::string unknownPass(llvm::StringRef name,
                               const Toolchain &toolchain) {
  std::string message = "unknown pass '" + name.str() + "'";
  if (toolchain.isExternal())
    message += " in " + toolchain.options().tool;
  else if (name.starts_with("test-"))
    return message + "; MLIR's test passes need --opt mlir-opt";
  unsigned fewestTypos = std::min<size_t>(name.size() / 3 + 2, 5);
  std::string hint;
  for (const PassListing &pass : toolchain.passes()) {
    unsigned typos = name.edit_distance(pass.name, true, fewestTypos);
    if (typos < fewestTypos) {
      fewestTypos = typos;
      hint = "; did you mean '" + pass.name + "'?";
    }
  }
  if (hint.empty() && !toolchain.isExternal())
    hint = "; a pass of your own needs --load-pass-plugin or --opt";
  return message + hint;
}

const PassNester::Place &PassNester::placeOf(const PipelineElement &pass) {
  auto [entry, isNew] = places.try_emplace(pass.name);
  Place &place = entry->second;
  if (!isNew)
    return place;
  std::string text = trial(Pipeline{{pass}}.str());
  llvm::StringRef complaint = text;
  if (complaint.contains("'" + pass.name + "' " + unknownPassComplaint.str()))
    place.error = unknownPass(pass.name, toolchain);
  else if (complaint.contains(wrongOpComplaint))
    place.anchor = complaint.split(wrongOpComplaint).second.split('\'').first;
  else if (complaint.contains(wrongInterfaceComplaint))
    place.anchor = "any";
  return place;
}

llvm::Expected<std::string> PassNester::nest(llvm::StringRef text) {
  llvm::Expected<Pipeline> pipeline = Pipeline::parse(text);
  if (!pipeline)
    return pipeline.takeError();
  for (const PipelineElement *pass : pipeline->passes())
    if (const Place &place = placeOf(*pass); !place.error.empty())
      return llvm::createStringError(place.error);
  for (PipelineElement &element : pipeline->elements)
    if (!element.isNest && !placeOf(element).anchor.empty())
      element = {placeOf(element).anchor, "", true, {element}};
  return pipeline->str();
}

llvm::Expected<std::string> PassNester::nestAndTry(llvm::StringRef text) {
  llvm::Expected<std::string> nested = nest(text);
  if (!nested)
    return nested;
  if (std::string complaint = trial(*nested); isPipelineError(complaint))
    return llvm::createStringError(llvm::StringRef(complaint).trim());
  return nested;
}
