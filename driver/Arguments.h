// The parsed command line of one command. Options.td defines the flags.

#ifndef ASSAY_DRIVER_ARGUMENTS_H
#define ASSAY_DRIVER_ARGUMENTS_H

#include "llvm/Option/OptTable.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace assay {

struct Command;

enum Flag : unsigned {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "driver/Options.inc"
#undef OPTION
};

class Arguments {
public:
  /// Fails on a flag that `command` does not take, and on a value that is out
  /// of its flag's range. So the getters below cannot fail.
  static llvm::Expected<Arguments> parse(const Command &command,
                                         llvm::ArrayRef<const char *> words);

  static void printHelp(const Command &command, llvm::raw_ostream &os);

  /// Such as "--seed".
  static std::string spelling(Flag flag);

  bool has(Flag flag) const { return !values(flag).empty(); }
  std::vector<std::string> values(Flag flag) const;
  /// The last value given.
  std::optional<std::string> value(Flag flag) const;
  std::optional<uint64_t> integer(Flag flag) const;
  std::optional<double> real(Flag flag) const;

  /// The words that are no flags.
  std::vector<std::string> inputs() const { return values(OPT_INPUT); }

  /// Where text goes: standard output, unless that is for JSON.
  llvm::raw_ostream &text() const {
    return has(OPT_Json) ? llvm::errs() : llvm::outs();
  }

private:
  std::vector<std::pair<unsigned, std::string>> given;
};

} // namespace assay

#endif // ASSAY_DRIVER_ARGUMENTS_H
