#include "passes/pipeline/ScheduleSteps.h"

#include "passes/ir/Diagnostics.h"
#include "passes/ir/Surgery.h"

#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;

static constexpr llvm::StringLiteral targetTag = "transform.target_tag";
static constexpr llvm::StringLiteral sequenceHolderMark =
    "transform.with_named_sequence";

static llvm::StringRef payloadTag() { return payloadOption.split('=').second; }

static bool isTransform(mlir::Operation *op, llvm::StringRef name) {
  return isScheduleOp(op) && op->getName().stripDialect() == name;
}

static bool isDefinedSequence(mlir::Operation *op) {
  return op && isTransform(op, "named_sequence") && op->getNumRegions() == 1 &&
         op->getRegion(0).hasOneBlock();
}

/// Whether `op` only finds, passes on or shows handles. Names decide, as the
/// ops of a user's tool have no effects here.
static bool onlySteers(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  for (llvm::StringRef part : {".match.", ".get_", ".param.", ".debug."})
    if (name.contains(part))
      return true;
  return name.ends_with(".match") ||
         llvm::is_contained({"cast", "collect_matching", "merge_handles",
                             "num_associations", "print", "replicate", "select",
                             "split_handle", "verify", "yield"},
                            op->getName().stripDialect());
}

/// Whether a transform op other than a search may be given the root module.
static bool worksOnRoot(mlir::ModuleOp schedule) {
  bool mayDo = false;
  schedule.walk([&](mlir::Operation *op) {
    op->getAttrDictionary().walk(
        [&](mlir::StringAttr text) { mayDo |= text == "builtin.module"; });
    if (symbolName(op) != scheduleEntry || !isDefinedSequence(op))
      return;
    for (mlir::Value root : op->getRegion(0).getArguments())
      for (mlir::Operation *user : root.getUsers())
        mayDo |= !onlySteers(user) || isTransform(user, "cast");
  });
  return mayDo;
}

static void putBeside(mlir::OwningOpRef<mlir::ModuleOp> &program,
                      mlir::OwningOpRef<mlir::ModuleOp> schedule) {
  mlir::ModuleOp payload = program.release();
  payload->setAttr(targetTag,
                   mlir::StringAttr::get(payload.getContext(), payloadTag()));
  program = mlir::ModuleOp::create(payload.getLoc());
  program->push_back(payload);
  program->push_back(schedule.release());
}

void assay::embedSchedule(mlir::OwningOpRef<mlir::ModuleOp> &program,
                          mlir::OwningOpRef<mlir::ModuleOp> schedule) {
  if (mlir::ModuleOp payload = payloadOf(*program); payload != *program) {
    payload->remove();
    payload->removeAttr(targetTag);
    program = payload;
  }
  program->walk([](mlir::Operation *op) {
    if (symbolName(op) == scheduleEntry)
      op->erase();
  });
  if (worksOnRoot(*schedule))
    putBeside(program, std::move(schedule));
  else
    program->push_back(schedule.release());
}

void assay::dropSchedule(mlir::ModuleOp program) {
  for (mlir::Operation &op : llvm::make_early_inc_range(*program.getBody()))
    if (auto module = llvm::dyn_cast<mlir::ModuleOp>(op);
        module ? llvm::any_of(llvm::make_pointer_range(*module.getBody()),
                              isScheduleOp)
               : isScheduleOp(&op))
      op.erase();
}

mlir::ModuleOp assay::payloadOf(mlir::ModuleOp program) {
  for (mlir::ModuleOp inner : program.getOps<mlir::ModuleOp>())
    if (auto tag = inner->getAttrOfType<mlir::StringAttr>(targetTag);
        tag && tag == payloadTag())
      return inner;
  return program;
}

std::vector<std::string> assay::libraryPaths(llvm::StringRef options) {
  std::vector<std::string> paths;
  for (llvm::StringRef path : llvm::split(options.split('=').second, ','))
    paths.emplace_back(path.trim("\"'{} "));
  return paths;
}

Pipeline assay::standaloneSlice(const Pipeline &pipeline, size_t begin,
                                size_t end) {
  Pipeline slice;
  std::vector<const PipelineElement *> all = pipeline.passes();
  llvm::ArrayRef passes(all);
  if (llvm::any_of(passes.slice(begin, end - begin), [](const auto *pass) {
        return llvm::StringRef(pass->name).contains("interpreter");
      }))
    for (const PipelineElement *pass : passes.take_front(begin))
      if (pass->name == preloadPass)
        slice.elements.push_back(*pass);
  llvm::append_range(slice.elements, pipeline.slice(begin, end).elements);
  return slice;
}

bool assay::hasSeveralSteps(mlir::ModuleOp program, const Pipeline &pipeline) {
  std::vector<const PipelineElement *> passes = pipeline.passes();
  if (passes.size() != 1 || passes.front()->name != interpreterPass)
    return passes.size() > 1;
  unsigned count = 0;
  program.walk([&](mlir::Operation *op) {
    count += isScheduleOp(op) && !onlySteers(op) && !isDefinedSequence(op);
  });
  return count > 1;
}

static mlir::Operation *findSequence(mlir::ModuleOp program,
                                     llvm::StringRef name) {
  mlir::Operation *found = nullptr;
  program.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (!found && isDefinedSequence(op) && symbolName(op) == name)
      found = op;
  });
  return found;
}

static bool suppressesFailure(mlir::Operation *op) {
  // FailurePropagationMode::Suppress
  auto mode = op->getAttrOfType<mlir::IntegerAttr>("failure_propagation_mode");
  return mode && mode.getInt() == 2;
}

/// Puts the body of the included sequence in the place of `include`, if that
/// is at hand and within `budget`.
static bool inlineSequence(mlir::Operation *include, unsigned &budget) {
  auto name = include->getAttrOfType<mlir::SymbolRefAttr>("target");
  mlir::Operation *sequence =
      name ? mlir::SymbolTable::lookupNearestSymbolFrom(include, name)
           : nullptr;
  if (!isDefinedSequence(sequence) || sequence->isAncestor(include) ||
      sequence->getParentOp() !=
          mlir::SymbolTable::getNearestSymbolTable(include))
    return false;
  mlir::Block &body = sequence->getRegion(0).front();
  if (body.getOperations().size() > budget)
    return false;
  budget -= body.getOperations().size();
  mlir::IRMapping mapping;
  mapping.map(body.getArguments(), include->getOperands());
  mlir::OpBuilder builder(include->getContext());
  builder.setInsertionPointAfter(include);
  for (mlir::Operation &op : body.without_terminator())
    builder.clone(op, mapping);
  for (auto [result, value] :
       llvm::zip(include->getResults(), body.back().getOperands()))
    result.replaceAllUsesWith(mapping.lookup(value));
  return true;
}

void ScheduleSteps::collect(mlir::Block &block, bool propagatesFailure,
                            unsigned &opsToInline) {
  for (mlir::Operation *op = &block.front(); op != &block.back();) {
    bool isInlined = isTransform(op, "include") && propagatesFailure &&
                     !suppressesFailure(op) && inlineSequence(op, opsToInline);
    mlir::Operation *next = op->getNextNode();
    if (isInlined)
      op->erase();
    else if (isTransform(op, "sequence") || isTransform(op, "foreach"))
      collect(op->getRegion(0).front(),
              propagatesFailure && !suppressesFailure(op), opsToInline);
    else if (!onlySteers(op))
      entries.push_back({op, 0});
    op = next;
  }
}

/// Moves the preloaded scripts into the program, where they can be cut.
bool ScheduleSteps::adoptLibrary() {
  std::vector<std::string> paths;
  PipelineElement interpreter = pipeline.elements.back();
  for (const PipelineElement &pass : llvm::drop_end(pipeline.elements))
    llvm::append_range(paths, libraryPaths(pass.options));
  mlir::MLIRContext *context = program->getContext();
  FirstError silence(*context);
  mlir::OwningOpRef<mlir::ModuleOp> library;
  if (paths.empty() ||
      mlir::failed(mlir::transform::detail::assembleTransformLibraryFromPaths(
          context, paths, library)) ||
      !library)
    return false;
  library->removeSymNameAttr();
  library.get()->setAttr(sequenceHolderMark, mlir::UnitAttr::get(context));
  if (llvm::StringRef(interpreter.options).contains("payload-root-tag")) {
    program->push_back(library.release());
  } else {
    putBeside(program, std::move(library));
    interpreter.options += " " + payloadOption.str();
  }
  pipeline.elements = {interpreter};
  return isInLibrary = true;
}

std::optional<ScheduleSteps> ScheduleSteps::find(mlir::ModuleOp program,
                                                 Pipeline pipeline) {
  if (pipeline.elements.empty() ||
      pipeline.elements.back().name != interpreterPass)
    return std::nullopt;
  std::string name = llvm::StringRef(pipeline.elements.back().options)
                         .split("entry-point=")
                         .second.split(' ')
                         .first.trim("\"'")
                         .str();
  if (name.empty())
    name = scheduleEntry;
  ScheduleSteps schedule;
  schedule.program = program.clone();
  schedule.pipeline = std::move(pipeline);
  mlir::Operation *entry = findSequence(*schedule.program, name);
  if (!entry && schedule.adoptLibrary())
    entry = findSequence(*schedule.program, name);
  if (!entry || entry->getRegion(0).front().back().getNumOperands() > 0)
    return std::nullopt;

  // An op that is inlined keeps its location.
  llvm::DenseMap<mlir::Location, unsigned> occurrences;
  llvm::DenseMap<mlir::OperationName, unsigned> counts;
  program.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (isScheduleOp(op))
      occurrences.try_emplace(op->getLoc(), counts[op->getName()]++);
  });
  // Sequences that include each other twice grow exponentially.
  unsigned opsToInline = 4096;
  schedule.collect(entry->getRegion(0).front(), /*propagatesFailure=*/true,
                   opsToInline);
  for (Entry &step : schedule.entries)
    step.occurrence = occurrences.lookup(step.op->getLoc());
  if (schedule.entries.empty())
    return std::nullopt;
  return schedule;
}

Case ScheduleSteps::endingAt(size_t number) const {
  mlir::IRMapping mapping;
  Case cut{llvm::cast<mlir::ModuleOp>(program.get()->clone(mapping)),
           pipeline.str()};
  mlir::Operation *step = mapping.lookup(entries[number].op);
  for (mlir::Operation *op = step; !isDefinedSequence(op);
       op = op->getParentOp()) {
    mlir::Operation &yield = op->getBlock()->back();
    yield.setOperands({});
    while (yield.getPrevNode() != op)
      yield.getPrevNode()->erase();
  }
  for (mlir::Operation *op = step; !isDefinedSequence(op);
       op = op->getParentOp())
    while (op->getParentOp()->getNumResults() > 0)
      eraseResult(op->getParentOp(), 0);
  return cut;
}
