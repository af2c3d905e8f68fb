#include "driver/Arguments.h"

#include "driver/Commands.h"
#include "passes/pipeline/OptFlags.h"
#include "passes/pipeline/Suggestion.h"
#include "passes/runners/Toolchain.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/Option.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

namespace {
using llvm::opt::DefaultVis;
#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "driver/Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr llvm::opt::OptTable::Info flagInfos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "driver/Options.inc"
#undef OPTION
};

struct FlagTable : llvm::opt::GenericOptTable {
  FlagTable()
      : GenericOptTable(OptionStrTable, OptionPrefixesTable, flagInfos) {
    setDashDashParsing(true);
  }
};

struct NumberRange {
  Flag flag;
  bool whole;
  double low, high;
};
} // namespace

static constexpr double anyCount = 0x1p64;
static constexpr NumberRange numberRanges[] = {
    {OPT_Cases, true, 1, anyCount}, {OPT_Count, true, 1, 1e9},
    {OPT_Jobs, true, 1, 1024},      {OPT_MemoryLimit, true, 128, 1e9},
    {OPT_MinJudged, false, 0, 100}, {OPT_Seed, true, 0, anyCount},
    {OPT_Time, false, 0.01, 1e9},   {OPT_Timeout, false, 0.01, 1e9},
};

/// What the flag takes in place of `value`, or "" if that is fine.
static std::string complaintAboutValue(const FlagTable &table, unsigned flag,
                                       llvm::StringRef value) {
  std::string given = ", not '" + value.str() + "'";
  for (const NumberRange &range : numberRanges) {
    if (range.flag != flag)
      continue;
    uint64_t whole = 0;
    double number = 0;
    if (!(range.whole && value.getAsInteger(10, whole)) &&
        !value.getAsDouble(number) && number >= range.low &&
        number <= range.high)
      return "";
    return llvm::formatv(
               "a {0}number from {1} to {2}", range.whole ? "whole " : "",
               llvm::format("%g", range.low),
               range.high == anyCount ? UINT64_MAX
                                      : static_cast<uint64_t>(range.high))
               .str() +
           given;
  }
  llvm::StringRef kind = table.getOptionMetaVar(flag);
  if (value.empty() &&
      llvm::is_contained({"DIR", "FILE", "PATH", "SCRIPT", "TOOL"}, kind))
    return "a path" + given;
  // A name in lower case is a list of the choices.
  llvm::SmallVector<llvm::StringRef> choices(llvm::split(kind, '|'));
  if (kind.empty() || !llvm::isLower(kind.front()) ||
      llvm::is_contained(choices, value))
    return "";
  return llvm::join(choices, " or ") + given + didYouMean(value, choices);
}

/// mlir-opt takes passes as flags, and its users' fingers know that.
static bool isPassOfMLIR(llvm::StringRef name) {
  registerPassesOfMLIR();
  return mlir::PassInfo::lookup(name) || mlir::PassPipelineInfo::lookup(name);
}

static llvm::Error unknownFlag(const Command &command, llvm::StringRef word) {
  llvm::StringRef flag = word.split('=').first;
  std::string hint = "; see 'mlir-assay " + command.name.str() + " --help'";
  std::vector<llvm::StringRef> own;
  for (const llvm::opt::OptTable::Info &info : flagInfos) {
    llvm::StringRef name = info.getPrefixedName(OptionStrTable);
    bool isOwn = info.Visibility & command.id;
    if (name == flag)
      return llvm::createStringError(
          isOwn ? "'" + flag.str() + "' takes no value"
                : "'" + command.name.str() + "' does not take '" + word.str() +
                      "'" + hint);
    if (isOwn && !name.ends_with('='))
      own.push_back(name);
  }
  if (llvm::sys::fs::exists(word))
    hint = "; for the file of that name, write './" + word.str() + "'";
  else if (llvm::is_contained(own, "-p") && isPassOfMLIR(flag.ltrim('-')))
    hint = "; did you mean '-p " + flag.ltrim('-').str() + "'?";
  else
    hint = didYouMean(flag, own, hint);
  return llvm::createStringError("unknown flag '" + word + "'" + hint);
}

llvm::Expected<Arguments> Arguments::parse(const Command &command,
                                           llvm::ArrayRef<const char *> words) {
  FlagTable table;
  unsigned missingAt = 0, missingCount = 0;
  llvm::opt::InputArgList list = table.ParseArgs(
      words, missingAt, missingCount, llvm::opt::Visibility(command.id));
  if (missingCount > 0)
    return llvm::createStringError("'" + llvm::Twine(words[missingAt]) +
                                   "' needs a value");
  Arguments arguments;
  for (const llvm::opt::Arg *arg : list) {
    unsigned flag = arg->getOption().getID();
    std::string value = arg->getNumValues() > 0 ? arg->getValue() : "";
    if (flag == OPT_UNKNOWN)
      return unknownFlag(command, value);
    if (std::string wanted = complaintAboutValue(table, flag, value);
        !wanted.empty())
      return llvm::createStringError("'" + arg->getSpelling().rtrim('=') +
                                     "' takes " + wanted);
    if (flag == OPT_Pipeline || flag == OPT_LowerWith)
      if (llvm::Error error = pipelineOfPaste(value).moveInto(value))
        return llvm::createStringError(arg->getSpelling().rtrim('=') + ": " +
                                       llvm::toString(std::move(error)));
    arguments.given.emplace_back(flag, std::move(value));
  }
  return arguments;
}

void Arguments::printHelp(const Command &command, llvm::raw_ostream &os) {
  std::string usage =
      ("mlir-assay " + command.name + " " + command.usage).str();
  FlagTable().printHelp(os, usage.c_str(), command.summary.str().c_str(),
                        /*ShowHidden=*/false, /*ShowAllAliases=*/false,
                        llvm::opt::Visibility(command.id));
  os << "\nEXAMPLES:\n";
  for (llvm::StringRef example : llvm::split(command.examples, '\n'))
    os << "  mlir-assay " << command.name << " " << example << "\n";
}

std::string Arguments::spelling(Flag flag) {
  return FlagTable().getOptionPrefixedName(flag).str();
}

std::vector<std::string> Arguments::values(Flag flag) const {
  std::vector<std::string> result;
  for (const auto &[id, value] : given)
    if (id == flag)
      result.push_back(value);
  return result;
}

std::optional<std::string> Arguments::value(Flag flag) const {
  std::vector<std::string> all = values(flag);
  return all.empty() ? std::nullopt : std::optional(std::move(all.back()));
}

std::optional<uint64_t> Arguments::integer(Flag flag) const {
  uint64_t number = 0;
  if (!llvm::to_integer(value(flag).value_or(""), number, 10))
    return std::nullopt;
  return number;
}

std::optional<double> Arguments::real(Flag flag) const {
  double number = 0;
  if (!has(flag) || !llvm::to_float(*value(flag), number))
    return std::nullopt;
  return number;
}
