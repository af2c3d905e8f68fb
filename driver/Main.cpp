// Finds the command, checks its arguments, and runs it.

#include "driver/Commands.h"
#include "passes/pipeline/Suggestion.h"
#include "reports/formats/Text.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <z3.h>

using namespace assay;

static constexpr unsigned many = ~0U;

static constexpr Command commands[] = {
    {"check", ForCheck, checkCommand, 1, many, false,
     "PATH... [-p PIPELINE | --schedule FILE]",
     "Run passes on files, and judge each function",
     "kernel.mlir -p sroa,mem2reg\n"
     "model.mlir --schedule tile.mlir\n"
     "test/Transforms --opt build/bin/my-opt"},
    {"compare", ForCompare, compareCommand, 2, 2, false, "SOURCE TARGET",
     "Judge whether one file refines another",
     "before.mlir after.mlir\n"
     "before.mlir after.mlir --entry f --arg '7 : i32'"},
    {"run", ForRun, runCommand, 1, 1, false,
     "FILE [--entry NAME] [--arg VALUE]...", "Interpret a function",
     "kernel.mlir --entry f --arg '7 : i32' --arg @weights.npy"},
    {"gen", ForGen, genCommand, 0, many, false,
     "TARGET... [--seed S] [-n N] [-o DIR]", "Write generated cases",
     "mem2reg --seed 1 -n 100 -o cases\n"
     "tiling --seed 7"},
    {"fuzz", ForFuzz, fuzzCommand, 0, many, true,
     "[TARGET...] [-p PIPELINE] -o DIR", "Run a campaign",
     "mem2reg sroa -o out --time 60 -j 2\n"
     "-p my-pass --plugin MyPass.so -o out --time 600\n"
     "array --opt llzk-opt -o out --cases 100000"},
    {"reduce", ForReduce, reduceCommand, 1, 1, true,
     "FILE [-p PIPELINE | --schedule FILE | --test SCRIPT] -o FILE",
     "Shrink a failing case",
     "model.mlir -p cse,sroa,mem2reg -o small.mlir\n"
     "model.mlir --test interesting.sh -o small.mlir"},
    {"replay", ForReplay, replayCommand, 1, many, false, "PATH...",
     "Judge findings and regression cases again",
     "out corpora/regressions\n"
     "out/findings/1f0c9a7be2d4 --add corpora/regressions"},
    {"report", ForReport, reportCommand, 1, many, true, "DIR... -o PATH",
     "Write campaigns up as HTML, Markdown or JUnit XML",
     "out -o report.html\nshard-1 shard-2 -o junit.xml"},
    {"merge", ForMerge, mergeCommand, 1, many, true, "DIR... -o DIR",
     "Unite the folders of campaigns", "shard-1 shard-2 -o out"},
    {"list", ForList, listCommand, 1, many, false,
     "targets|ops|passes [PASS...]", "Show what is covered",
     "targets\npasses --opt my-opt"},
};

static void printOverview(llvm::raw_ostream &os) {
  os << "mlir-assay: does this MLIR pass ever change what a program computes?\n"
        "\nUSAGE: mlir-assay COMMAND [FLAG...]\n\nCOMMANDS:\n";
  for (const Command &command : commands)
    os << "  " << llvm::left_justify(command.name, 9) << command.summary
       << "\n";
  os << "\nEXAMPLES:\n";
  for (const Command &command : commands)
    os << "  mlir-assay " << command.name << " "
       << command.examples.split('\n').first << "\n";
  os << "\nEXIT STATUS: 1 with a finding; else 2 with an error; else 3 if "
        "nothing\nwas checked; else 0.\n"
        "\n'mlir-assay COMMAND --help' lists the flags of a command, and\n"
        "'mlir-assay --version' names its MLIR and its Z3.\n";
}

static llvm::Expected<const Command *> findCommand(llvm::StringRef name) {
  std::vector<llvm::StringRef> names = {"--help", "--version"};
  for (const Command &command : commands) {
    if (command.name == name)
      return &command;
    names.push_back(command.name);
  }
  return llvm::createStringError(
      "unknown command '" + name + "'" +
      didYouMean(name, names,
                 "; the command comes first, see 'mlir-assay --help'"));
}

static CommandResult dispatch(llvm::ArrayRef<const char *> words) {
  if (words.empty()) {
    printOverview(llvm::errs());
    return ExitError;
  }
  llvm::StringRef first = words.front();
  if (first == "--version") {
    llvm::outs() << "mlir-assay " ASSAY_VERSION "\nMLIR " LLVM_VERSION_STRING
                 << "\nZ3 " << Z3_get_full_version() << "\n";
    return ExitClean;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    if (words.size() > 1 && words[1] != first && words[1][0] != '-')
      return dispatch({words[1], "--help"});
    printOverview(llvm::outs());
    return ExitClean;
  }

  llvm::Expected<const Command *> found = findCommand(first);
  if (!found)
    return found.takeError();
  const Command &command = **found;
  llvm::Expected<Arguments> arguments =
      Arguments::parse(command, words.drop_front());
  if (!arguments)
    return arguments.takeError();
  if (arguments->has(OPT_Help)) {
    Arguments::printHelp(command, llvm::outs());
    return ExitClean;
  }

  size_t inputs = arguments->inputs().size();
  llvm::StringRef mistake;
  if (inputs < command.minInputs)
    mistake = "too few arguments";
  else if (inputs > command.maxInputs)
    mistake = "too many arguments";
  else if (command.needsOutput && !arguments->has(OPT_Output))
    mistake = "-o is missing";
  if (!mistake.empty())
    return llvm::createStringError(mistake + "; usage: mlir-assay " +
                                   command.name + " " + command.usage);
  return command.run(*arguments);
}

int main(int argc, const char **argv) {
  // A limit on file sizes then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  if (!llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty())
    llvm::errs().enable_colors(false);
  CommandResult status = dispatch({argv + 1, argv + argc});
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error(); error && status)
    status =
        llvm::createStringError("cannot write the output: " + error.message());
  llvm::outs().clear_error();
  if (status)
    return *status;
  llvm::WithColor::error(llvm::errs(), "mlir-assay")
      << printable(llvm::toString(status.takeError())) << "\n";
  return ExitError;
}
