// The flags of mlir-assay, and the commands that take each. Commands.h has the
// same list of commands, and Arguments.cpp the ranges of numbers.

include "llvm/Option/OptParser.td"

def ForCheck : OptionVisibility;
def ForCompare : OptionVisibility;
def ForRun : OptionVisibility;
def ForGen : OptionVisibility;
def ForFuzz : OptionVisibility;
def ForReduce : OptionVisibility;
def ForReplay : OptionVisibility;
def ForReport : OptionVisibility;
def ForMerge : OptionVisibility;
def ForList : OptionVisibility;

defvar judging = [ForCheck, ForCompare, ForFuzz, ForReduce, ForReplay];
defvar reading = judging # [ForRun];
defvar loading = reading # [ForGen, ForList];
defvar every = loading # [ForReport, ForMerge];

class Switch<string name, list<OptionVisibility> commands, string help>
    : Flag<["--", "-"], name>, Visibility<commands>, HelpText<help>;

// --name VALUE and --name=VALUE
multiclass Long<string name, string value, list<OptionVisibility> commands,
                string help> {
  def NAME : Separate<["--", "-"], name>, Visibility<commands>,
             MetaVarName<value>, HelpText<help>;
  def NAME # Joined : Joined<["--", "-"], name # "=">, Visibility<commands>,
                      Alias<!cast<Option>(NAME)>;
}

// -x VALUE and -x=VALUE; also --name VALUE and --name=VALUE
multiclass Short<string letter, string name, string value,
                 list<OptionVisibility> commands, string help> {
  def NAME : Separate<["-"], letter>, Visibility<commands>, MetaVarName<value>,
             HelpText<help>;
  let Visibility = commands, Alias = !cast<Option>(NAME) in {
    def NAME # Joined : Joined<["-"], letter # "=">;
    def NAME # Long : Separate<["--", "-"], name>;
    def NAME # LongJoined : Joined<["--", "-"], name # "=">;
  }
}

def Help : Switch<"help", every, "Show this text">;
def HelpShort : Flag<["-"], "h">, Visibility<every>, Alias<Help>;
def Json : Switch<"json", judging # [ForList], "Print JSON Lines">;
defm Output : Short<"o", "output", "PATH",
    [ForGen, ForFuzz, ForReduce, ForReport, ForMerge], "Where to write">;
def ByCulprit : Switch<"by-culprit", [ForReport],
    "Only list the functions at fault, in Markdown">;

// What is tested.
defm Pipeline : Short<"p", "pass-pipeline", "PIPELINE",
    [ForCheck, ForGen, ForFuzz, ForReduce],
    "The passes: mlir-opt's pipeline text, or a list such as sroa,mem2reg">;
defm OnlyPass : Long<"only-pass", "NAME", [ForCheck, ForGen, ForFuzz],
    "Test this pass of the RUN lines, on what the passes before it give">;
defm Schedule : Long<"schedule", "FILE", [ForCheck, ForGen, ForFuzz, ForReduce],
    "Apply this transform-dialect script">;
defm Opt : Long<"opt", "TOOL", loading,
    "Read files and run passes with this *-opt program">;
defm Plugin : Long<"plugin", "FILE", loading,
    "Load the dialects, passes, semantics and generators of this library">;
defm PassPlugin : Long<"load-pass-plugin", "FILE", loading,
    "Load the passes of this library">;
defm DialectPlugin : Long<"load-dialect-plugin", "FILE", loading,
    "Load the dialects of this library">;
defm Timeout : Long<"timeout", "SECONDS", reading,
    "The time for one case's passes (default 10; 2 in fuzz)">;
defm MemoryLimit : Long<"memory-limit", "MB", reading,
    "The memory of one worker or tool (default 4096; 1024 in fuzz)">;

// How it is judged.
defm Entry : Long<"entry", "NAME", [ForCheck, ForCompare, ForRun, ForReduce],
    "Take only this function">;
defm Arg : Long<"arg", "VALUE", [ForCheck, ForCompare, ForRun, ForReduce],
    "The next argument: an MLIR attribute, or @FILE.npy">;
defm Smt : Long<"smt", "off|sample|all", judging,
    "Which cases the solver sees (default all; sample in fuzz)">;
defm Native : Long<"native", "off|confirm|sample|all",
    [ForCheck, ForCompare, ForFuzz, ForReduce],
    "Run natively to confirm findings, and to audit some or all functions "
    "(default confirm; sample in fuzz)">;
// TableGen tells it from the flag above by its prefixes.
def RunNatively : Flag<["--"], "native">, Visibility<[ForRun]>,
    HelpText<"Compile the function and run it, in place of the interpreter">;
defm LowerWith : Long<"lower-with", "PIPELINE", reading # [ForGen],
    "Give a dialect its meaning by lowering both sides first">;
defm Library : Long<"library", "FILE", reading,
    "Take the bodies of declared functions from this file">;
def AllowReassociation : Switch<"allow-reassociation", judging,
    "Let floating-point reductions be reordered">;
def DistinctArguments : Switch<"distinct-arguments", judging,
    "Assume that memref and pointer arguments share no memory">;
def AliasArguments : Switch<"alias-arguments", judging,
    "Let arguments share memory, also for passes that assume they do not">;
def Structure : Switch<"structure", [ForCheck, ForFuzz, ForReduce],
    "Check use lists, clones, round trips and repeated runs, in every case">;
def NoStructure : Switch<"no-structure", [ForFuzz],
    "Do as --structure does in no case (default: in a sample)">;
def DumpCoreIR : Switch<"dump-core-ir", [ForCheck, ForCompare, ForRun],
    "Print each program to standard error as the oracles see it">;
defm MinJudged : Long<"min-judged", "PERCENT", [ForCheck, ForCompare, ForFuzz],
    "End with status 3 if fewer of the changed functions are judged">;
defm Seed : Long<"seed", "NUMBER", judging # [ForGen, ForList],
    "The seed of all random choices">;

// Campaigns.
defm Seeds : Long<"seeds", "PATH", [ForGen, ForFuzz],
    "Take mutants of this file, or of the files in this folder">;
defm Count : Short<"n", "count", "NUMBER", [ForGen],
    "How many cases to write (default 1)">;
defm Time : Long<"time", "SECONDS", [ForFuzz, ForReduce],
    "Stop after this time">;
defm Cases : Long<"cases", "NUMBER", [ForFuzz, ForList],
    "Stop after this many cases (list: of each pass), the same in every run">;
defm Jobs : Short<"j", "jobs", "NUMBER", [ForFuzz],
    "How many cores to use (default 1)">;
def JobsAttached : Joined<["-"], "j">, Visibility<[ForFuzz]>, Alias<Jobs>;
defm Shard : Long<"shard", "I/N", [ForFuzz],
    "Take every Nth case, from case I on">;
defm Engine : Long<"engine", "guided|random|libfuzzer|afl", [ForFuzz],
    "How to search (default: guided; random with --cases, --shard or --opt)">;
def Coverage : Switch<"coverage", [ForCheck, ForFuzz],
    "Count the basic blocks that each pass reaches, as guided engines do">;
defm Corpus : Long<"corpus", "PATH", [ForFuzz],
    "Also start from these inputs of an engine, such as its crashes">;
def Minimize : Switch<"minimize", [ForFuzz],
    "Only remove the inputs that add nothing to the folder's corpus">;

// Findings.
defm Known : Long<"known", "PATH", [ForCheck, ForFuzz],
    "Leave the bugs of this campaign or corpus out of the exit status">;
defm Baseline : Long<"baseline", "TOOL", [ForCheck, ForFuzz, ForReplay],
    "Do not count a failure that this older *-opt program has too">;
defm Test : Long<"test", "SCRIPT", [ForReduce],
    "Keep what this mlir-reduce script finds interesting (status not 0)">;
defm TestArg : Long<"test-arg", "WORD", [ForReduce],
    "The next argument of the script, before the file">;
defm Only : Long<"only", "REDUCTION", [ForReduce],
    "Use only the reductions that are named in this way">;
defm Add : Long<"add", "DIR", [ForReplay],
    "Add each finding to the corpus in this folder">;
def Record : Switch<"record", [ForReplay],
    "Write each outcome into its entry, for this tool and version">;
