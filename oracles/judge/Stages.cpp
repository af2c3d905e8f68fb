#include "oracles/judge/Stages.h"

#include "oracles/judge/StepLog.h"
#include "passes/catalogue/Catalogue.h"
#include "passes/pipeline/ScheduleSteps.h"

#include "mlir/IR/Verifier.h"

using namespace assay;

void assay::verifyAgain(mlir::ModuleOp source, PassRun &run) {
  std::string reason;
  mlir::ScopedDiagnosticHandler handler(run.output->getContext(),
                                        [&](mlir::Diagnostic &diagnostic) {
                                          if (reason.empty())
                                            reason = diagnostic.str();
                                        });
  // A source that verifies only in its tool leaves no way to tell.
  if (mlir::succeeded(mlir::verify(*run.output)) ||
      mlir::failed(mlir::verify(source)))
    return;
  run.status = PassRun::Status::InvalidIR;
  run.reason = reason;
}

namespace {
/// One case on its way. For each pass it asks for the runs of a schedule's
/// beginnings, then for that of the pass; at the end, for the whole pipeline.
class Course {
public:
  Course(const Case &whole, bool isThorough, const Runner &runner)
      : whole(whole), isThorough(isThorough), runner(runner),
        pipeline(llvm::cantFail(Pipeline::parse(whole.pipeline))),
        numPasses(pipeline.passes().size()), spelling(whole.spelling) {
    beginPass();
  }

  bool isOver() const { return due == Due::Nothing; }
  Case nextRun() const;
  /// `hasDied` if the run was left out, as it ends this process.
  void take(PassRun run, bool hasDied);

  Stages stages;

private:
  enum class Due { PartOfSchedule, Pass, Whole, Nothing };

  void beginPass();
  void takePart(PassRun run);
  void takePass(PassRun run, bool hasDied);
  void takeWhole(PassRun run);
  void addStage(Step step, Liberties liberties, PassRun &run);
  Step stepOfPasses(unsigned first, unsigned last) const;
  Step stepOfSchedule(size_t number) const;
  Liberties libertiesOfPart(size_t end) const;

  /// The program after so many changes.
  mlir::ModuleOp programAt(size_t count) const {
    if (count > 0)
      return *stages.changes[count - 1].program;
    return stages.toolSource ? *stages.toolSource : *whole.program;
  }
  mlir::ModuleOp latest() const { return programAt(stages.changes.size()); }

  const Case &whole;
  bool isThorough;
  const Runner &runner;
  Pipeline pipeline;
  unsigned numPasses, pass = 0;
  Due due = Due::Pass;

  /// The pass under way, the changes before it, and its input as a tool has it.
  Pipeline slice;
  size_t changesBefore = 0;
  std::string spelling;

  std::optional<ScheduleSteps> schedule;
  /// How many of its steps have been run, and how many the latest stage shows.
  size_t stepsRun = 0, stepsStaged = 0;
  /// The step since which its beginnings have failed, and how.
  std::optional<std::pair<size_t, PassRun::Status>> suspect;
};
} // namespace

void Course::beginPass() {
  slice = standaloneSlice(pipeline, pass, pass + 1);
  changesBefore = stages.changes.size();
  schedule = ScheduleSteps::find(latest(), slice);
  stepsRun = stepsStaged = 0;
  suspect.reset();
  due = schedule && schedule->steps().size() > 1 ? Due::PartOfSchedule
                                                 : Due::Pass;
}

Case Course::nextRun() const {
  if (due == Due::PartOfSchedule)
    return schedule->endingAt(stepsRun);
  if (due == Due::Pass)
    return {programAt(changesBefore).clone(), slice.str(), false, spelling};
  return {whole.program.get().clone(), whole.pipeline, false, whole.spelling};
}

Step Course::stepOfPasses(unsigned first, unsigned last) const {
  return {first, last, pipeline.passes()[last]->name};
}

Step Course::stepOfSchedule(size_t number) const {
  auto [op, occurrence] = schedule->steps()[number];
  Step step = stepOfPasses(pass, pass);
  step.op = op->getName().getStringRef();
  step.occurrence = occurrence;
  if (auto name = op->getAttrOfType<mlir::StringAttr>("pass_name"))
    step.pass = name.str();
  if (auto place = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
      place && (runner.sharesProcess() || schedule->isInLibrary)) {
    step.file = place.getFilename().str();
    step.line = place.getLine();
  }
  return step;
}

/// Of the steps since the latest stage, up to `end`.
Liberties Course::libertiesOfPart(size_t end) const {
  Liberties liberties;
  Liberties ofLibraries =
      libertiesOf(latest(), slice.slice(0, slice.elements.size() - 1).str());
  for (size_t number = stepsStaged; number < end; ++number)
    grant(liberties,
          libertiesOfTransform(schedule->steps()[number].op,
                               number == stepsStaged ? latest() : nullptr,
                               ofLibraries));
  return liberties;
}

void Course::addStage(Step step, Liberties liberties, PassRun &run) {
  liberties.reassociates |= whole.allowReassociation;
  stages.changes.push_back({std::move(step), liberties, std::move(run.output)});
}

/// A schedule need not leave valid IR between its steps, so a beginning that
/// fails matters only if the whole fails alike.
void Course::takePart(PassRun run) {
  using Status = PassRun::Status;
  size_t number = stepsRun++;
  bool goesOn = run.status == Status::Done || run.status == Status::InvalidIR;
  if (run.status == Status::Done) {
    addStage(stepOfSchedule(number), libertiesOfPart(stepsRun), run);
    stepsStaged = stepsRun;
    suspect.reset();
  } else if (!suspect || !goesOn) {
    suspect = {number, run.status};
  }
  if (!goesOn || stepsRun + 1 == schedule->steps().size())
    due = Due::Pass;
}

void Course::takePass(PassRun run, bool hasDied) {
  using Status = PassRun::Status;
  size_t numSteps = schedule ? schedule->steps().size() : 0;
  Step step =
      schedule ? stepOfSchedule(numSteps - 1) : stepOfPasses(pass, pass);
  if (run.status != Status::Done) {
    if (suspect && suspect->second == run.status)
      step = stepOfSchedule(suspect->first);
    // The op that gives up may be a search between two steps.
    if (!isFinding(judgementOfFailure(run).verdict))
      step = stepOfPasses(pass, pass);
    bool mayPassAsWhole = !hasDied && run.status != Status::Hang;
    // Passes in another process may need what a print between them loses.
    due = numPasses > 1 && mayPassAsWhole &&
                  (isThorough || !runner.sharesProcess())
              ? Due::Whole
              : Due::Nothing;
    stages.failure = std::move(run);
    stages.failedStep = std::move(step);
    return;
  }

  spelling = std::move(run.outputSpelling);
  if (!areSameModule(latest(), *run.output))
    addStage(std::move(step),
             schedule ? libertiesOfPart(numSteps)
                      : libertiesOf(latest(), slice.str()),
             run);
  if (++pass < numPasses)
    beginPass();
  else
    due = numPasses > 1 && isThorough ? Due::Whole : Due::Nothing;
}

void Course::takeWhole(PassRun run) {
  due = Due::Nothing;
  if (run.status != PassRun::Status::Done) {
    auto isBug = [](const PassRun &failed) {
      return isFinding(judgementOfFailure(failed).verdict);
    };
    if (!stages.failure || (isBug(run) && !isBug(*stages.failure))) {
      stages.failedStep = stepOfPasses(0, numPasses - 1);
      stages.failure = std::move(run);
    }
  } else if (!stages.failure) {
    if (!areSameModule(latest(), *run.output))
      stages.otherOutput = std::move(run.output);
  } else if (mlir::ModuleOp invalid = *stages.failure->output;
             !invalid || !stages.failure->pass.empty()) {
    // The pass that failed alone needs the others, so the rest is one step. But
    // invalid IR that the pass manager overlooks stays a finding.
    stages.failure.reset();
    stages.changes.resize(changesBefore);
    std::string rest = standaloneSlice(pipeline, pass, numPasses).str();
    addStage(stepOfPasses(pass, numPasses - 1), libertiesOf(latest(), rest),
             run);
  }
}

void Course::take(PassRun run, bool hasDied) {
  stages.assumesSource |= run.assumesSource;
  if (due == Due::Pass && pass == 0)
    stages.toolSource = std::move(run.source);
  if (run.status == PassRun::Status::Done && isThorough)
    verifyAgain(latest(), run);
  if (due == Due::PartOfSchedule)
    takePart(std::move(run));
  else if (due == Due::Pass)
    takePass(std::move(run), hasDied);
  else
    takeWhole(std::move(run));
}

std::vector<Stages> assay::runStages(Judge &judge,
                                     llvm::ArrayRef<const Case *> cases,
                                     Effort effort) {
  std::vector<Course> courses;
  courses.reserve(cases.size());
  for (const Case *testCase : cases)
    courses.emplace_back(*testCase, effort == Effort::Thorough, judge.runner());

  // All cases take a step together, which is faster in a tool.
  for (;;) {
    std::vector<Course *> open;
    std::vector<Case> steps;
    for (Course &course : courses)
      if (!course.isOver()) {
        open.push_back(&course);
        steps.push_back(course.nextRun());
      }
    if (open.empty())
      break;
    bool isFatal = judge.log && !judge.log->begin(StepLog::Work::Run);
    std::vector<PassRun> runs(steps.size());
    if (isFatal)
      runs.front().status = PassRun::Status::Crash;
    else
      runs = judge.runner().run(steps);
    if (judge.log)
      judge.log->end();
    for (auto [course, run] : llvm::zip(open, runs))
      course->take(std::move(run), isFatal);
  }

  std::vector<Stages> all;
  all.reserve(cases.size());
  for (Course &course : courses)
    all.push_back(std::move(course.stages));
  return all;
}
