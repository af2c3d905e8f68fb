#include "passes/catalogue/Catalogue.h"

#include "passes/catalogue/ReturnedAliases.h"
#include "passes/input/Source.h"
#include "passes/ir/Surgery.h"
#include "passes/pipeline/ScheduleSteps.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace assay;

llvm::SmallVector<llvm::StringRef> assay::wordsOf(llvm::StringRef field) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(field, words);
  return words;
}

static llvm::GlobPattern patternOf(llvm::StringRef word) {
  return llvm::cantFail(llvm::GlobPattern::create(word));
}

namespace {
/// The rows by name. Every case looks its passes up.
struct RowIndex {
  RowIndex() {
    for (llvm::ArrayRef<PassRow> rows : {judgedRows(), unjudgedRows()})
      for (const PassRow &row : rows)
        for (llvm::StringRef name : wordsOf(row.names))
          if (name.contains('*'))
            byPattern.emplace_back(patternOf(name), &row);
          else
            byName[name] = &row;
  }

  static const RowIndex &get() {
    static const RowIndex index;
    return index;
  }

  llvm::StringMap<const PassRow *> byName;
  std::vector<std::pair<llvm::GlobPattern, const PassRow *>> byPattern;
};
} // namespace

const PassRow *assay::findPassRow(llvm::StringRef name) {
  const RowIndex &index = RowIndex::get();
  if (const PassRow *row = index.byName.lookup(name))
    return row;
  // No pattern stands for a transform op, and schedules are looked up often.
  if (name.starts_with("transform."))
    return nullptr;
  for (const auto &[pattern, row] : index.byPattern)
    if (pattern.match(name))
      return row;
  return nullptr;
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

static bool hasOption(llvm::StringRef options, llvm::StringRef starts) {
  for (llvm::StringRef start : wordsOf(starts)) {
    bool isOn = start.consume_front("!");
    for (llvm::StringRef option : wordsOf(options))
      if (option.starts_with(start))
        isOn =
            start.contains('=') ||
            !(option.ends_with_insensitive("=false") || option.ends_with("=0"));
    if (isOn)
      return true;
  }
  return false;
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

/// The value of `name` in `options`, or else `otherwise`.
static unsigned numberOption(llvm::StringRef options, llvm::StringRef name,
                             unsigned otherwise) {
  llvm::StringRef value = options.split(name).second.ltrim("\" =");
  unsigned number = 0;
  return value.consumeInteger(0, number) ? otherwise : number;
}

/// `granted` with the width that `options` give in place of the default.
static Liberties withGivenWidth(Liberties granted, llvm::StringRef options) {
  granted.widestInteger =
      numberOption(options, "widest-int-supported", granted.widestInteger);
  return granted;
}

namespace {
/// Pipelines, test passes and transform ops that do the work of other passes.
struct Proxy {
  llvm::StringLiteral names, passes;
};
} // namespace

static constexpr Proxy proxies[] = {
    {"buffer-deallocation-pipeline", "ownership-based-buffer-deallocation"},
    {"test-affine-* test-loop-fusion test-loop-permutation "
     "affine-super-vectorizer-test transform.affine.* "
     "transform.loop.unroll_and_jam test-scf-pipelining",
     "affine-loop-tile"},
    {"transform.affine.super_vectorize", "affine-super-vectorize"},
    {"transform.bufferization.one_shot_bufferize", "one-shot-bufferize"},
    {"transform.apply_conversion_patterns.vector.vector_to_llvm",
     "convert-vector-to-llvm"},
    {"transform.apply_conversion_patterns.dialect_to_llvm", "convert-to-llvm"},
    {"test-lower-to-llvm sparsifier gpu-lower-to-*-pipeline",
     "convert-vector-to-llvm convert-to-llvm"},
    {"sparsifier", "convert-math-to-libm"},
};

/// `name`, and the passes whose work it does.
static llvm::SmallVector<llvm::StringRef> passesBehind(llvm::StringRef name) {
  static const auto patterns = [] {
    std::vector<std::pair<llvm::GlobPattern, llvm::StringRef>> all;
    for (const Proxy &proxy : proxies)
      for (llvm::StringRef word : wordsOf(proxy.names))
        all.emplace_back(patternOf(word), proxy.passes);
    return all;
  }();
  llvm::SmallVector<llvm::StringRef> passes = {name};
  for (const auto &[pattern, behind] : patterns)
    if (pattern.match(name))
      llvm::append_range(passes, wordsOf(behind));
  return passes;
}

static void grantForNamesIn(Liberties &liberties, llvm::StringRef text,
                            mlir::ModuleOp program);

/// For a pass or a transform op that runs on `program`, or on something like
/// it. `program` may be null.
static void grantForPass(Liberties &liberties, llvm::StringRef name,
                         llvm::StringRef given, mlir::ModuleOp program) {
  for (llvm::StringRef pass : passesBehind(name)) {
    for (const auto &[granted, options] : passRow(pass).grants())
      if (options.empty() || hasOption(given, options) ||
          (given == unknownOptions && !granted.trustsItsUser))
        grant(liberties, withGivenWidth(granted, given));
    if (pass == "ownership-based-buffer-deallocation" && program)
      liberties.trustsItsUser |= mayWriteReturnedAlias(
          program, hasOption(given, "private-function-dynamic-ownership"));
  }
  // A pass such as the inliner runs others.
  if (given.contains("pipeline"))
    grantForNamesIn(liberties, given, program);
  // Every lowering to LLVM has this option, which promises narrow indices.
  unsigned indexWidth = numberOption(given, "index-bitwidth", 0);
  liberties.trustsItsUser |= indexWidth > 0 && indexWidth < 64;
}

/// For the passes and the transform ops that `text` names, with the options
/// that stand in braces after them.
static void grantForNamesIn(Liberties &liberties, llvm::StringRef text,
                            mlir::ModuleOp program) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, " \t\n\"'=,(){}[]<>%:");
  for (llvm::StringRef word : words) {
    if (!RowIndex::get().byName.contains(word) &&
        passesBehind(word).size() == 1)
      continue;
    llvm::StringRef after = text.drop_front(word.end() - text.begin());
    llvm::StringRef options = unknownOptions;
    if (after.consume_front("{") && !after.split('}').first.contains('{'))
      options = after.split('}').first;
    grantForPass(liberties, word, options, program);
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
  // Beside its target, such an op takes handles to the ops that give its sizes.
  liberties.usesIntegersAsSizes |= name.starts_with("transform.structured.") &&
                                   !name.ends_with("containing_op") &&
                                   op->getNumOperands() > 1;
  bool readsOptions = pass || passesBehind(name).size() > 1 ||
                      name.ends_with("_type_converter");
  grantForPass(liberties, name, readsOptions ? optionsOfTransform(op) : "",
               program);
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
    grantForPass(liberties, pass->name, pass->options, program);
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

bool assay::readsOtherFiles(llvm::StringRef pipeline) {
  return pipeline.contains(preloadPass);
}
