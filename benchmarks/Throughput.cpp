// Cases a second on one core, each beside what it should be compared with.

#include "benchmarks/Fixtures.h"
#include "fuzz-targets/scheduling/Statistics.h"
#include "isolation/Subprocess.h"
#include "isolation/Worker.h"
#include "reports/records/Results.h"

#include "reports/store/Store.h"
#include "llvm/Support/FileSystem.h"

using namespace assay;

static const std::string stockOpt = ASSAY_LLVM_TOOLS_DIR "/mlir-opt";
static const std::string stockRunner = ASSAY_LLVM_TOOLS_DIR "/mlir-runner";

static const JudgeOptions withoutSolver = {
    {.effort = Effort::Campaign, .useSolver = false}};

static CaseStream streamOf(const std::string &target,
                           std::optional<std::string> pipeline = {}) {
  static const GeneratorRegistry registry = GeneratorRegistry::bundled();
  return {llvm::cantFail(registry.select(target)), /*seed=*/1,
          std::move(pipeline)};
}

static Case caseOf(const CaseStream &stream, uint64_t index, Judge &judge) {
  return stream.generate(index, stream.pick(index), judge.context());
}

/// The first `count` cases without a finding. Any other may crash this process.
static std::vector<uint64_t> harmlessCases(const CaseStream &stream,
                                           Judge &judge, size_t count) {
  Worker worker({.passSeconds = 1});
  auto fails = [&](uint64_t index) {
    Outcome outcome = judge.judge(caseOf(stream, index, judge));
    return isFinding(decisive(outcome.judgements).verdict);
  };
  std::vector<uint64_t> indices;
  for (uint64_t index = 0; indices.size() < count; ++index)
    if (!worker.call(fails, index).value_or(true))
      indices.push_back(index);
  return indices;
}

/// A whole case (generate, run, judge) against the floor: cloning the same
/// programs, running the passes and verifying.
static void caseOverFloor(benchmark::State &state, const char *target,
                          std::optional<std::string> pipeline) {
  constexpr size_t count = 2000;
  CaseStream stream = streamOf(target, std::move(pipeline));
  Judge judge(linkedToolchain(), withoutSolver);
  std::vector<uint64_t> indices = harmlessCases(stream, judge, count);
  double generating = 0, floor = 0, judging = 0, ops = 0, inputs = 0,
         judged = 0;
  for ([[maybe_unused]] auto iteration : state) {
    for (uint64_t index : indices) {
      Case testCase;
      generating +=
          cpuSecondsFor([&] { testCase = caseOf(stream, index, judge); });
      Judgement judgement;
      judging += cpuSecondsFor(
          [&] { judgement = decisive(judge.judge(testCase).judgements); });
      inputs += judgement.inputs;
      judged += isJudged(judgement.verdict);
      // Second, so that the floor does not pay for setting the pipeline up.
      floor += cpuSecondsFor([&] { judge.runner().run(testCase); });
      testCase.program->walk([&](mlir::Operation *) { ++ops; });
    }
  }
  state.counters["ops"] = ops / count;
  state.counters["inputs"] = inputs / judged;
  state.counters["floor_us"] = floor / count * 1e6;
  state.counters["generate_us"] = generating / count * 1e6;
  state.counters["case_us"] = (generating + judging) / count * 1e6;
  state.counters["x_floor"] = (generating + judging) / floor;
}
BENCHMARK_CAPTURE(caseOverFloor, mem2reg, "mem2reg", std::nullopt)
    ->Apply(measuredOnce);
BENCHMARK_CAPTURE(caseOverFloor, tiling, "tiling", std::nullopt)
    ->Apply(measuredOnce);
BENCHMARK_CAPTURE(caseOverFloor, canonicalize, "mem2reg", "canonicalize")
    ->Apply(measuredOnce);

/// What a script does for one case: it lowers each side with mlir-opt, and
/// gives it to mlir-runner. Its `main` is empty, which only favours the script.
static bool runByScript(const Case &testCase, const std::string &pipeline) {
  const std::string lowering =
      "convert-vector-to-llvm,convert-scf-to-cf,expand-strided-metadata,"
      "lower-affine,convert-to-llvm,reconcile-unrealized-casts)";
  std::string program = printModule(*testCase.program);
  program.insert(program.rfind('}'), "llvm.func @main() { llvm.return }\n");
  std::string withPasses = pipeline.substr(0, pipeline.size() - 1) + ",";
  for (const std::string &passes :
       {std::string("builtin.module("), withPasses}) {
    ProgramRun lowered = runProgram(
        {stockOpt, "--pass-pipeline=" + (passes + lowering)}, program, {});
    if (runProgram({stockRunner, "--entry-point-result=void"}, lowered.output,
                   {})
            .status != 0)
      return false;
  }
  return true;
}

/// The seconds that a script needs for a case that it can run.
static double scriptSeconds(const CaseStream &stream, Judge &judge) {
  constexpr uint64_t attempts = 30;
  double seconds = 0, succeeded = 0;
  for (uint64_t index = 0; index < attempts; ++index) {
    Case testCase = caseOf(stream, index, judge);
    std::string pipeline =
        llvm::cantFail(judge.runner().anchor(testCase.pipeline));
    Clock::time_point start = Clock::now();
    if (!runByScript(testCase, pipeline))
      continue;
    seconds += secondsSince(start);
    ++succeeded;
  }
  return seconds / succeeded;
}

/// A run of `mlir-assay fuzz`, with its crashes, reductions and audits.
static RunRecord timedCampaign(std::vector<std::string> words,
                               unsigned seconds) {
  llvm::SmallString<128> folder;
  if (llvm::sys::fs::createUniqueDirectory("assay-benchmark", folder))
    llvm::report_fatal_error("cannot make a folder for the campaign");
  words.insert(words.begin(), {ASSAY_PROGRAM, "fuzz", "--seed", "1", "--time",
                               std::to_string(seconds), "-o", folder.c_str()});
  ProgramRun run = runProgram(words, "", {.passSeconds = INFINITY});
  Results results;
  llvm::consumeError(readResults(folder, results));
  std::ignore = llvm::sys::fs::remove_directories(folder);
  if (results.runs.empty())
    llvm::report_fatal_error("the campaign failed: " + llvm::Twine(run.errors));
  return results.runs.begin()->second;
}

static double rateOf(const RunRecord &run) {
  return run.tally.cases / run.seconds;
}

/// Without the time that went to reducing failures, which no script does.
static double judgingRateOf(const RunRecord &run) {
  return run.tally.cases * 1e3 / run.tally.counters.at(caseLoopCounter);
}

/// The script's cases are those of `mem2reg`, which are the cheapest to lower.
static void campaignOverScript(benchmark::State &state, const char *target,
                               const char *solver) {
  Judge judge(linkedToolchain(), withoutSolver);
  for ([[maybe_unused]] auto iteration : state) {
    // Before and after, since the speed of a shared machine drifts.
    double script = scriptSeconds(streamOf("mem2reg"), judge) / 2;
    RunRecord run = timedCampaign({target, "--smt", solver}, 60);
    script += scriptSeconds(streamOf("mem2reg"), judge) / 2;
    state.counters["findings"] = run.firstSeen.size();
    state.counters["script_per_s"] = 1 / script;
    state.counters["cases_per_s"] = rateOf(run);
    state.counters["x_script"] = rateOf(run) * script;
    state.counters["x_script_judging"] = judgingRateOf(run) * script;
    const VerdictCounts &verdicts = run.tally.verdicts;
    state.counters["percent_by_solver"] =
        100.0 * (verdicts[Verdict::Proved] + verdicts[Verdict::Bounded]) /
        (verdicts.sum(isJudged) + verdicts[Verdict::Inconclusive]);
  }
}
BENCHMARK_CAPTURE(campaignOverScript, mem2reg_smt_off, "mem2reg", "off")
    ->Apply(measuredOnce);
BENCHMARK_CAPTURE(campaignOverScript, mem2reg_smt_all, "mem2reg", "all")
    ->Apply(measuredOnce);
BENCHMARK_CAPTURE(campaignOverScript, tiling_smt_all, "tiling", "all")
    ->Apply(measuredOnce);

static void twoJobsOverOne(benchmark::State &state) {
  auto rateWith = [](const char *jobs) {
    return rateOf(timedCampaign({"mem2reg", "--smt", "off", "-j", jobs}, 30));
  };
  for ([[maybe_unused]] auto iteration : state) {
    double one = rateWith("1"), two = rateWith("2");
    state.counters["x_one_job"] = two / one;
  }
}
BENCHMARK(twoJobsOverOne)->Apply(measuredOnce);

/// A minute with `--opt mlir-opt`, against one in this process.
static void toolOverInProcess(benchmark::State &state) {
  for ([[maybe_unused]] auto iteration : state) {
    RunRecord here = timedCampaign({"mem2reg", "sroa"}, 60),
              tool = timedCampaign({"mem2reg", "sroa", "--opt", stockOpt}, 60);
    state.counters["here_per_s"] = rateOf(here);
    state.counters["tool_per_s"] = rateOf(tool);
    state.counters["x_rate"] = rateOf(tool) / rateOf(here);
    state.counters["here_findings"] = here.firstSeen.size();
    state.counters["tool_findings"] = tool.firstSeen.size();
  }
}
BENCHMARK(toolOverInProcess)->Apply(measuredOnce);
