#include "generators/builder/Generator.h"

#include "passes/pipeline/Suggestion.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;

const Generator &GeneratorSelection::pick(Choices &choices) const {
  const auto &candidates = byTarget[choices.below(byTarget.size())];
  llvm::SmallVector<unsigned> weights;
  for (const Generator *generator : candidates)
    weights.push_back(std::max(generator->weight, 1U));
  return *candidates[choices.weighted(weights)];
}

std::vector<const Generator *> GeneratorSelection::generators() const {
  std::vector<const Generator *> all;
  for (const auto &candidates : byTarget)
    llvm::append_range(all, candidates);
  return all;
}

void GeneratorSelection::drop(
    llvm::function_ref<bool(const Generator *)> isUseless) {
  if (llvm::all_of(generators(), isUseless))
    return;
  for (auto &candidates : byTarget)
    llvm::erase_if(candidates, isUseless);
  llvm::erase_if(byTarget,
                 [](const auto &candidates) { return candidates.empty(); });
}

void GeneratorRegistry::add(Generator generator) {
  auto earlier = llvm::find_if(entries, [&](const Generator &entry) {
    return entry.name == generator.name;
  });
  if (earlier == entries.end())
    entries.push_back(std::move(generator));
  else
    *earlier = std::move(generator);
}

std::vector<llvm::StringRef> GeneratorRegistry::targets() const {
  std::vector<llvm::StringRef> names;
  for (const Generator &generator : entries)
    if (!llvm::is_contained(names, generator.target))
      names.emplace_back(generator.target);
  return names;
}

static llvm::Error unknownTarget(llvm::StringRef name,
                                 const GeneratorRegistry &registry) {
  std::vector<llvm::StringRef> known = registry.targets();
  known.emplace_back("all");
  std::string choices =
      "; a pass goes after -p, and the targets are " + llvm::join(known, ", ");
  for (const Generator &generator : registry.generators())
    known.emplace_back(generator.name);
  return llvm::createStringError("unknown target '" + name + "'" +
                                 didYouMean(name, known, choices));
}

static bool answersTo(const Generator &generator, llvm::StringRef name) {
  return name == "all" || name == generator.target || name == generator.name;
}

llvm::Expected<GeneratorSelection>
GeneratorRegistry::select(llvm::ArrayRef<std::string> names) const {
  for (const std::string &name : names)
    if (name != "all" && llvm::none_of(entries, [&](const Generator &entry) {
          return answersTo(entry, name);
        }))
      return unknownTarget(name, *this);

  GeneratorSelection selection;
  for (llvm::StringRef target : targets()) {
    std::vector<const Generator *> chosen;
    for (const Generator &generator : entries)
      if (generator.target == target &&
          (names.empty() || llvm::any_of(names, [&](llvm::StringRef name) {
             return answersTo(generator, name);
           })))
        chosen.push_back(&generator);
    if (!chosen.empty())
      selection.byTarget.push_back(std::move(chosen));
  }
  if (selection.byTarget.empty())
    return llvm::createStringError("no generator is registered");
  return selection;
}
