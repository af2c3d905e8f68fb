#include "passes/runners/Nesting.h"

#include "passes/pipeline/Suggestion.h"
#include "passes/runners/PassRegistry.h"
#include "passes/runners/Toolchain.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

static constexpr llvm::StringLiteral unknownPassComplaint =
    "does not refer to a registered pass";
static constexpr llvm::StringLiteral wrongOpComplaint = "' restricted to '";
static constexpr llvm::StringLiteral wrongInterfaceComplaint =
    "unable to schedule pass";
static constexpr llvm::StringLiteral wrongOptionsComplaint = "failed to add `";

bool assay::isPipelineError(llvm::StringRef diagnostic) {
  return diagnostic.contains(unknownPassComplaint) ||
         diagnostic.contains(wrongOpComplaint) ||
         diagnostic.contains(wrongInterfaceComplaint) ||
         diagnostic.contains("trying to schedule a pass") ||
         diagnostic.contains(wrongOptionsComplaint);
}

template <typename Named>
static std::vector<llvm::StringRef> namesIn(const std::vector<Named> &all) {
  std::vector<llvm::StringRef> names;
  names.reserve(all.size());
  for (const Named &each : all)
    names.emplace_back(each.name);
  return names;
}

static std::string unknownPass(llvm::StringRef name,
                               const Toolchain &toolchain) {
  std::string message = "unknown pass '" + name.str() + "'";
  if (toolchain.isExternal())
    message += " in " + toolchain.options().tool;
  else if (name.starts_with("test-"))
    return message + "; MLIR's test passes need --opt mlir-opt";
  if (auto [pass, options] = name.split('='); !options.empty())
    return (message + "; did you mean '" + pass + "{" + options + "}'?").str();
  return message +
         didYouMean(
             name, namesIn(toolchain.passes()),
             toolchain.isExternal()
                 ? ""
                 : "; a pass of your own needs --load-pass-plugin or --opt");
}

/// What is wrong with the options that `complaint` quotes, or "".
static std::string wrongOption(const RegisteredPass &pass,
                               llvm::StringRef complaint) {
  llvm::StringRef unknown =
      complaint.split("no such option ").second.split('\n').first;
  std::vector<llvm::StringRef> names = namesIn(pass.options);
  if (!unknown.empty())
    return "no such option " + unknown.str() +
           didYouMean(unknown, names,
                      names.empty() ? "; it has none"
                                    : "; it has " + llvm::join(names, ", "));
  llvm::StringRef given =
      complaint.split("` with options `").second.split('`').first;
  for (llvm::StringRef word : llvm::split(given, ' ')) {
    auto [name, value] = word.split('=');
    size_t index = llvm::find(names, name) - names.begin();
    if (index == names.size() || pass.options[index].type != "enum")
      continue;
    llvm::SmallVector<llvm::StringRef> values;
    llvm::append_range(values, pass.options[index].values);
    if (!llvm::is_contained(values, value))
      return "'" + name.str() + "' takes " + llvm::join(values, " or ") +
             ", not '" + value.str() + "'" + didYouMean(value, values);
  }
  return "";
}

/// `complaint`, or else what it means, where MLIR has only half said that.
static std::string explainComplaint(llvm::StringRef complaint,
                                    const Toolchain &toolchain) {
  llvm::StringRef name =
      complaint.split(wrongOptionsComplaint).second.split('`').first;
  if (!name.empty())
    for (const RegisteredPass &pass : readPassRegistry(toolchain.options()))
      if (pass.name == name)
        if (std::string what = wrongOption(pass, complaint); !what.empty())
          return "pass '" + pass.name + "': " + what;
  return complaint.trim().str();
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

/// MLIR takes any text for the name of an op, and then finds none to run on.
static llvm::Error checkAnchorNames(llvm::ArrayRef<PipelineElement> elements) {
  for (const PipelineElement &element : elements) {
    llvm::StringRef name = element.name;
    bool isOpName = name.contains('.') && llvm::all_of(name, [](char letter) {
                      return llvm::isAlnum(letter) ||
                             llvm::StringRef("._$-").contains(letter);
                    });
    if (element.isNest && name != "any" && !isOpName)
      return llvm::createStringError(
          "'" + name +
          "' in the pipeline is no name of an op, such as "
          "'func.func'; the options of a pass go in braces");
    if (llvm::Error error = checkAnchorNames(element.children))
      return error;
  }
  return llvm::Error::success();
}

llvm::Expected<std::string> PassNester::nest(llvm::StringRef text) {
  llvm::Expected<Pipeline> pipeline = Pipeline::parse(text);
  if (!pipeline)
    return pipeline.takeError();
  if (llvm::Error error = checkAnchorNames(pipeline->elements))
    return error;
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
    return llvm::createStringError(explainComplaint(complaint, toolchain));
  return nested;
}
