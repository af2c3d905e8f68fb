// mlir-assay list: shows the targets, the passes and the ops that are covered.

#include "driver/Commands.h"
#include "driver/ListPasses.h"
#include "driver/Setup.h"
#include "fuzz-targets/targets/PluginGenerators.h"
#include "oracles/translate/SemanticsTable.h"
#include "oracles/translate/plugins/PluginSemantics.h"
#include "passes/pipeline/Suggestion.h"
#include "reports/records/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace assay;

namespace {
/// Rows of text under named columns.
struct Listing {
  std::vector<llvm::StringRef> columns;
  std::vector<std::vector<std::string>> rows;
};
} // namespace

static void printListing(const Listing &listing, bool json) {
  std::vector<size_t> widths(listing.columns.size());
  for (const auto &row : listing.rows)
    for (auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, cell.size() + 2);
  for (const auto &row : listing.rows) {
    llvm::json::Object object;
    std::string line;
    for (auto [column, width, cell] : llvm::zip(listing.columns, widths, row)) {
      object[column] = jsonText(cell);
      line += cell + std::string(width - cell.size(), ' ');
    }
    if (json)
      llvm::outs() << llvm::json::Value(std::move(object)) << "\n";
    else
      llvm::outs() << llvm::StringRef(line).rtrim() << "\n";
  }
}

static Listing listTargets(const Toolchain &toolchain) {
  Listing listing{{"target", "generator", "description"}};
  GeneratorRegistry registry = generatorsOf(toolchain);
  for (llvm::StringRef target : registry.targets())
    for (const Generator &generator : registry.generators())
      if (generator.target == target)
        listing.rows.push_back(
            {generator.target, generator.name, generator.description});
  listing.rows.push_back({"all", "", "Every target above"});
  return listing;
}

static Listing listOps(const Toolchain &toolchain) {
  Listing listing{{"op"}};
  SemanticsTable semantics = registered<SemanticsTable>();
  PluginSemantics added(toolchain.extensions());
  for (llvm::StringRef name : added.ops.keys())
    semantics.ignore(name);
  for (llvm::StringRef name : semantics.opNames())
    listing.rows.push_back({name.str()});
  return listing;
}

CommandResult assay::listCommand(const Arguments &arguments) {
  std::string subject = arguments.inputs().front();
  if (subject == "passes") {
    if (llvm::Error error = listPasses(arguments))
      return error;
    return ExitClean;
  }
  if (arguments.inputs().size() > 1)
    return llvm::createStringError("only 'list passes' takes names");
  auto toolchain = loadToolchain(arguments);
  if (!toolchain)
    return toolchain.takeError();
  Listing listing;
  if (subject == "targets") {
    listing = listTargets(**toolchain);
  } else if (subject == "ops") {
    listing = listOps(**toolchain);
  } else {
    return llvm::createStringError(
        "cannot list '" + subject + "'" +
        didYouMean(subject, {"targets", "passes", "ops"},
                   "; choose targets, passes or ops"));
  }
  printListing(listing, arguments.has(OPT_Json));
  return ExitClean;
}
