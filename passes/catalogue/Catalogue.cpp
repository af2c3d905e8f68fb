#include "passes/catalogue/Catalogue.h"

#include "passes/input/Source.h"
#include "passes/ir/Surgery.h"
#include "passes/pipeline/ScheduleSteps.h"
#include "registry/Registry.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;

static const PassTable &table() { return registered<PassTable>(); }

const PassRow *assay::findPassRow(llvm::StringRef name) {
  const PassRow *row = table().findByName(name);
  // No pattern stands for a transform op, and schedules are looked up often.
  return row || name.starts_with("transform.") ? row
                                               : table().findByPattern(name);
}

const PassRow &assay::passRow(llvm::StringRef name) {
  static constexpr PassRow unlisted = PassRow{"*"}.on("unlisted", "*");
  const PassRow *row = findPassRow(name);
  return row ? *row : unlisted;
}

std::vector<OptionAxis> assay::optionAxes(const PassRow &row,
                                          const RegisteredPass *registered) {
  std::vector<OptionAxis> named;
  for (llvm::StringRef word : wordsOf(row.options)) {
    auto [name, values] = word.split('=');
    named.push_back({name.str(), {}});
    for (llvm::StringRef value : llvm::split(values, '|'))
      named.back().values.push_back(value.str());
  }
  if (!registered)
    return named;

  std::vector<OptionAxis> axes;
  for (const RegisteredOption &option : registered->options) {
    auto given = llvm::find_if(named, [&](const OptionAxis &axis) {
      return axis.name == option.name;
    });
    if (given != named.end()) {
      axes.push_back(*given);
    } else if (!option.values.empty()) {
      axes.push_back({option.name, {""}});
      llvm::append_range(axes.back().values, option.values);
    }
  }
  return axes;
}

void assay::grant(Liberties &liberties, const Liberties &more) {
  liberties.reassociates |= more.reassociates;
  liberties.approximated |= more.approximated;
  liberties.assumesSizesFitVectors |= more.assumesSizesFitVectors;
  liberties.assumesNarrowIndices |= more.assumesNarrowIndices;
  liberties.assumesEqualShapes |= more.assumesEqualShapes;
  liberties.assumesDistinctArguments |= more.assumesDistinctArguments;
  liberties.copiesReturnedBuffers |= more.copiesReturnedBuffers;
  liberties.usesIntegersAsSizes |= more.usesIntegersAsSizes;
  liberties.hidesSymbols |= more.hidesSymbols;
  liberties.trustsItsUser |= more.trustsItsUser;
  if (more.widestInteger != 0 && (liberties.widestInteger == 0 ||
                                  more.widestInteger < liberties.widestInteger))
    liberties.widestInteger = more.widestInteger;
}

static void grantForNamesIn(Liberties &liberties, llvm::StringRef text,
                            mlir::ModuleOp program);

static void grantForPass(Liberties &liberties, PassUse use) {
  for (llvm::StringRef pass : table().passesBehind(use.name)) {
    use.name = pass;
    for (auto [granted, options] : passRow(pass).grants()) {
      // A row gives the default.
      granted.widestInteger =
          use.numberOption("widest-int-supported", granted.widestInteger);
      if (options.empty() || use.hasOption(options) ||
          (use.options == unknownOptions && !granted.trustsItsUser))
        grant(liberties, granted);
    }
    for (auto rule : table().rules)
      rule(liberties, use);
  }
  // A pass such as the inliner runs others.
  if (use.options.contains("pipeline"))
    grantForNamesIn(liberties, use.options, use.program);
}

/// For the passes and the transform ops that `text` names, with the options
/// that stand in braces after them.
static void grantForNamesIn(Liberties &liberties, llvm::StringRef text,
                            mlir::ModuleOp program) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, " \t\n\"'=,(){}[]<>%:");
  for (llvm::StringRef word : words) {
    if (!table().findByName(word) && table().passesBehind(word).size() == 1)
      continue;
    llvm::StringRef after = text.drop_front(word.end() - text.begin());
    llvm::StringRef options = unknownOptions;
    if (after.consume_front("{") && !after.split('}').first.contains('{'))
      options = after.split('}').first;
    grantForPass(liberties, {word, options, program});
  }
}

/// The attributes of a transform op, or the options that it gives a pass, as a
/// pipeline would have them.
static std::string optionsOfTransform(mlir::Operation *op) {
  auto given =
      llvm::dyn_cast_or_null<mlir::DictionaryAttr>(attributeOf(op, "options"));
  // The other operands are parameters, which are known only when it runs.
  if (given && op->getNumOperands() > 1)
    return unknownOptions.str();
  std::string text;
  llvm::raw_string_ostream os(text);
  for (mlir::NamedAttribute option : given ? given : op->getAttrDictionary()) {
    os << llvm::join(llvm::split(option.getName().strref(), '_'), "-");
    if (auto word = llvm::dyn_cast<mlir::StringAttr>(option.getValue()))
      os << '=' << word.getValue();
    else if (!llvm::isa<mlir::UnitAttr>(option.getValue()))
      option.getValue().print(os << '=', /*elideType=*/true);
    os << ' ';
  }
  return text;
}

static void grantForTransform(Liberties &liberties, mlir::Operation *op,
                              mlir::ModuleOp program) {
  // transform.apply_registered_pass
  auto pass = op->getAttrOfType<mlir::StringAttr>("pass_name");
  llvm::StringRef name = pass ? pass.getValue() : op->getName().getStringRef();
  bool readsOptions = pass || table().passesBehind(name).size() > 1 ||
                      name.ends_with("_type_converter");
  grantForPass(liberties,
               {name, readsOptions ? optionsOfTransform(op) : "", program, op});
}

Liberties assay::libertiesOfTransform(mlir::Operation *op,
                                      mlir::ModuleOp payload,
                                      const Liberties &ofLibraries) {
  Liberties liberties;
  llvm::SetVector<mlir::Operation *> reached;
  reached.insert(op);
  for (size_t next = 0; next < reached.size(); ++next)
    reached[next]->walk([&](mlir::Operation *inner) {
      grantForTransform(liberties, inner, payload);
      inner->getAttrDictionary().walk([&](mlir::SymbolRefAttr name) {
        mlir::Operation *callee =
            mlir::SymbolTable::lookupNearestSymbolFrom(inner, name);
        if (callee && callee->getNumRegions() > 0 &&
            !callee->getRegion(0).empty())
          reached.insert(callee);
        else
          grant(liberties, ofLibraries);
      });
    });
  return liberties;
}

Liberties assay::libertiesOf(mlir::ModuleOp program, llvm::StringRef pipeline) {
  Liberties liberties;
  auto parsed = llvm::expectedToOptional(Pipeline::parse(pipeline));
  if (!parsed)
    return liberties;
  for (const PipelineElement *pass : parsed->passes()) {
    grantForPass(liberties, {pass->name, pass->options, program});
    if (pass->name == interpreterPass)
      program.walk([&](mlir::Operation *op) {
        if (isScheduleOp(op))
          grantForTransform(liberties, op, program);
      });
    // A preloaded script is not in the program, so its text is searched.
    if (pass->name == preloadPass)
      for (const std::string &path : libraryPaths(pass->options))
        if (auto library = llvm::expectedToOptional(readSource(path)))
          grantForNamesIn(liberties, library->text, program);
  }
  return liberties;
}

Liberties assay::libertiesOf(const Case &testCase) {
  Liberties liberties = libertiesOf(*testCase.program, testCase.pipeline);
  liberties.reassociates |= testCase.allowReassociation;
  return liberties;
}

bool assay::hasIndependentSteps(llvm::StringRef pipeline) {
  if (!pipeline.contains(','))
    return false;
  auto parsed = llvm::expectedToOptional(Pipeline::parse(pipeline));
  if (!parsed || parsed->passes().size() < 2)
    return false;
  bool isFed = false;
  for (const PipelineElement *pass : parsed->passes()) {
    const PassRow *row = findPassRow(pass->name);
    if (!row || (row->feeds().empty() && !row->limit.empty()))
      return false;
    isFed |= !row->feeds().empty();
  }
  return isFed;
}

bool assay::breaksPrecondition(mlir::ModuleOp edited, mlir::ModuleOp original) {
  return llvm::any_of(table().preconditions, [&](auto findBroken) {
    return !findBroken(edited).empty() && findBroken(original).empty();
  });
}

bool assay::readsOtherFiles(llvm::StringRef pipeline) {
  return pipeline.contains(preloadPass);
}
