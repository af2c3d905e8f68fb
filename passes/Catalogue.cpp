#include "passes/Catalogue.h"

#include "passes/Pipeline.h"
#include "passes/ReturnedAliases.h"
#include "passes/Source.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace assay;

static constexpr llvm::StringLiteral preloadPass = "transform-preload-library";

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

static bool hasOpNamed(mlir::ModuleOp program, llvm::StringRef names) {
  auto patterns = llvm::map_to_vector(wordsOf(names), patternOf);
  auto visit = [&](mlir::Operation *op) {
    for (const llvm::GlobPattern &pattern : patterns)
      if (pattern.match(op->getName().getStringRef()))
        return mlir::WalkResult::interrupt();
    return mlir::WalkResult::advance();
  };
  return program.walk(visit).wasInterrupted();
}

static void grant(Liberties &liberties, const Liberties &more) {
  liberties.reassociates |= more.reassociates;
  liberties.approximates |= more.approximates;
  liberties.assumesSizesFitVectors |= more.assumesSizesFitVectors;
  liberties.assumesNarrowIndices |= more.assumesNarrowIndices;
  liberties.assumesEqualShapes |= more.assumesEqualShapes;
  liberties.assumesDistinctArguments |= more.assumesDistinctArguments;
  liberties.copiesReturnedBuffers |= more.copiesReturnedBuffers;
  liberties.trustsItsUser |= more.trustsItsUser;
  if (more.widestInteger != 0 && (liberties.widestInteger == 0 ||
                                  more.widestInteger < liberties.widestInteger))
    liberties.widestInteger = more.widestInteger;
}

/// The value of `name` in `options`, or else `otherwise`. They are text as a
/// pipeline has it, or a dictionary as a schedule has it.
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

/// For a pass whose options are not known.
static void grant(Liberties &liberties, const PassRow &row) {
  for (const Grant &granted : row.grants())
    grant(liberties, granted.liberties);
}

/// For the passes and the transform ops that `text` names.
static void grantForNamesIn(Liberties &liberties, llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, " \t\n\"'=,(){}[]<>%:");
  for (llvm::StringRef word : words)
    if (const PassRow *row = RowIndex::get().byName.lookup(word))
      grant(liberties, *row);
}

/// A preloaded script is not in the program, so its text is searched.
static void grantForLibraries(Liberties &liberties, llvm::StringRef options) {
  for (llvm::StringRef path : llvm::split(options.split('=').second, ','))
    if (auto library = llvm::expectedToOptional(readSource(path.trim("\"' "))))
      grantForNamesIn(liberties, library->text);
}

/// What the options of any pass may ask for.
static void grantForOptions(Liberties &liberties, llvm::StringRef options) {
  // A pass such as the inliner runs others.
  if (options.contains("pipeline"))
    grantForNamesIn(liberties, options);
  // Every lowering to LLVM has this option, which promises narrow indices.
  unsigned indexWidth = numberOption(options, "index-bitwidth", 0);
  liberties.trustsItsUser |= indexWidth > 0 && indexWidth < 64;
}

static void grantForSchedule(Liberties &liberties, mlir::ModuleOp program) {
  program.walk([&](mlir::Operation *op) {
    llvm::StringRef name = op->getName().getStringRef();
    if (!name.starts_with("transform."))
      return;
    // transform.apply_registered_pass
    auto pass = op->getAttrOfType<mlir::StringAttr>("pass_name");
    grant(liberties, passRow(pass ? pass.getValue() : name));
    if (mlir::Attribute options = pass ? op->getAttr("options") : nullptr)
      grantForOptions(liberties, mlir::debugString(options));
  });
}

Liberties assay::libertiesOf(mlir::ModuleOp program, llvm::StringRef pipeline) {
  Liberties liberties;
  auto parsed = llvm::expectedToOptional(Pipeline::parse(pipeline));
  if (!parsed)
    return liberties;
  for (auto [number, pass] : llvm::enumerate(parsed->passes())) {
    for (const auto &[granted, options, ops] : passRow(pass->name).grants())
      // Only the first pass is known to see the ops of `program`.
      if ((options.empty() || hasOption(pass->options, options)) &&
          (ops.empty() || number > 0 || hasOpNamed(program, ops)))
        grant(liberties, withGivenWidth(granted, pass->options));
    grantForOptions(liberties, pass->options);
    if (pass->name == "ownership-based-buffer-deallocation" ||
        pass->name == "buffer-deallocation-pipeline")
      liberties.trustsItsUser |= mayWriteReturnedAlias(
          program,
          hasOption(pass->options, "private-function-dynamic-ownership"));
    if (pass->name == "transform-interpreter")
      grantForSchedule(liberties, program);
    if (pass->name == preloadPass)
      grantForLibraries(liberties, pass->options);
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

bool assay::leavesStateBehind(llvm::StringRef pipeline) {
  return pipeline.contains(preloadPass);
}
