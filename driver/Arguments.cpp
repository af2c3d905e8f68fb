#include "driver/Arguments.h"

#include "driver/Commands.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/Option.h"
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

/// What `value` should have been, or "" if it is fine.
static std::string expectedValue(const FlagTable &table, unsigned flag,
                                 llvm::StringRef value) {
  for (const NumberRange &range : numberRanges) {
    if (range.flag != flag)
      continue;
    uint64_t whole = 0;
    double number = 0;
    if (!(range.whole && value.getAsInteger(10, whole)) &&
        !value.getAsDouble(number) && number >= range.low &&
        number <= range.high)
      return "";
    return llvm::formatv(range.whole ? "a whole number from {0:F0} to {1}"
                                     : "a number from {0} to {1}",
                         range.low,
                         range.high == anyCount
                             ? UINT64_MAX
                             : static_cast<uint64_t>(range.high));
  }
  // A name in lower case is a list of the choices.
  llvm::StringRef choices = table.getOptionMetaVar(flag);
  if (choices.empty() || !llvm::isLower(choices.front()) ||
      llvm::is_contained(llvm::split(choices, '|'), value))
    return "";
  return llvm::join(llvm::split(choices, '|'), " or ");
}

static llvm::Error unknownFlag(const FlagTable &table, const Command &command,
                               const std::string &word) {
  constexpr unsigned maxTypos = 3;
  std::string flag = llvm::StringRef(word).split('=').first.str(), nearest;
  std::string hint = "see 'mlir-assay " + command.name.str() + " --help'";
  if (llvm::any_of(flagInfos, [&](const llvm::opt::OptTable::Info &info) {
        return info.getPrefixedName(OptionStrTable) == flag;
      }))
    return llvm::createStringError("'" + command.name + "' does not take '" +
                                   word + "'; " + hint);
  if (table.findNearest(flag, nearest, llvm::opt::Visibility(command.id),
                        /*MinimumLength=*/3, maxTypos) <= maxTypos)
    hint = "did you mean '" + nearest + "'?";
  return llvm::createStringError("unknown flag '" + word + "'; " + hint);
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
      return unknownFlag(table, command, value);
    if (std::string wanted = expectedValue(table, flag, value); !wanted.empty())
      return llvm::createStringError("'" + arg->getSpelling() + "' takes " +
                                     wanted + ", not '" + value + "'");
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
