#include "passes/runners/VersionBridge.h"

#include "passes/input/Source.h"
#include "passes/ir/Surgery.h"
#include "passes/runners/VersionTable.h"
#include "registry/Registry.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace assay;

/// A tool that does not say is taken to be like this MLIR.
static unsigned majorOf(llvm::StringRef version) {
  unsigned major = 0;
  return version.consumeInteger(10, major) ? LLVM_VERSION_MAJOR : major;
}

bool assay::isOtherVersion(llvm::StringRef version) {
  return majorOf(version) != LLVM_VERSION_MAJOR;
}

static llvm::StringRef nameOfProperty(llvm::StringRef property) {
  return property.split(' ').first;
}

/// Takes the first entry of a dictionary off `rest`, up to its comma or brace.
static llvm::StringRef takeProperty(llvm::StringRef &rest) {
  size_t end = 0;
  for (unsigned depth = 0; end < rest.size(); ++end) {
    char next = rest[end];
    if (depth == 0 && (next == ',' || next == '}'))
      break;
    if (next == '"') {
      for (++end; end < rest.size() && rest[end] != '"'; ++end)
        end += rest[end] == '\\';
    } else if (rest.substr(end).starts_with("->") ||
               rest.substr(end).starts_with(">=")) {
      ++end;
    } else {
      depth += llvm::StringRef("<([{").contains(next);
      depth -= depth > 0 && llvm::StringRef(">)]}").contains(next);
    }
  }
  llvm::StringRef property = rest.take_front(end);
  rest = rest.substr(end);
  return property;
}

/// Replaces each property of the generic form `text` by what `edit` gives for
/// it, or drops it for "". It works on text, since an op can hold neither a
/// property that it does not know nor one of another type.
static std::string
editProperties(llvm::StringRef text,
               llvm::function_ref<std::string(llvm::StringRef op,
                                              llvm::StringRef property)>
                   edit) {
  std::string result;
  llvm::ListSeparator newline("\n");
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    result += llvm::StringRef(newline);
    // RESULTS = "OP"(OPERANDS)[SUCCESSORS] <{PROPERTIES}> ...
    auto [head, rest] = line.split(" <{");
    auto [op, operands] = head.split('"').second.split('"');
    if (rest.empty() || !operands.starts_with('(') || operands.count('(') > 1 ||
        operands.contains('{')) {
      result += line;
      continue;
    }
    std::vector<std::string> kept;
    do {
      if (std::string edited = edit(op, takeProperty(rest)); !edited.empty())
        kept.push_back(std::move(edited));
    } while (rest.consume_front(", "));
    result += head;
    if (!kept.empty() || !rest.consume_front("}>"))
      result += " <{" + llvm::join(kept, ", ");
    result += rest;
  }
  return result;
}

/// `property` in the spelling `to` of a table's row, if it has that of `from`.
static std::string respell(llvm::StringRef op, llvm::StringRef property,
                           unsigned major, llvm::StringRef Respelling::*from,
                           llvm::StringRef Respelling::*to) {
  for (const Respelling &row : registered<VersionTable>().respellings) {
    if (major >= row.since || !op.starts_with(row.ops))
      continue;
    if (property == row.*from)
      return (row.*to).str();
    auto [start, end] = (row.*from).split('*');
    auto [newStart, newEnd] = (row.*to).split('*');
    if (llvm::StringRef part = property;
        !end.empty() && part.consume_front(start) && part.consume_back(end))
      return (newStart + part + newEnd).str();
  }
  return property.str();
}

std::string assay::updateFromVersion(llvm::StringRef text,
                                     llvm::StringRef version) {
  unsigned major = majorOf(version);
  if (major >= LLVM_VERSION_MAJOR)
    return text.str();
  return editProperties(
      text, [&](llvm::StringRef op, llvm::StringRef property) {
        return respell(op, property, major, &Respelling::earlier,
                       &Respelling::today);
      });
}

/// Whether a property has a value that asks for nothing, as the default of a
/// flag does, or only counts operands, which the op's verifier does too.
static bool saysNothing(llvm::StringRef property) {
  llvm::StringRef value = property.split(" = ").second;
  return value.starts_with("0 : ") || value.ends_with("<none>") ||
         llvm::is_contained({"false", "[]", "array<i32>", "array<i64>"},
                            value) ||
         nameOfProperty(property).ends_with("SegmentSizes");
}

std::string assay::findLostProperty(llvm::StringRef text,
                                    mlir::ModuleOp module) {
  auto describe = [](llvm::StringRef op, llvm::StringRef name) {
    return ("'" + name + "' of '" + op + "'").str();
  };
  llvm::StringSet<> kept;
  module.walk([&](mlir::Operation *op) {
    for (mlir::NamedAttribute attribute : attributesOf(op))
      kept.insert(describe(op->getName().getStringRef(), attribute.getName()));
  });
  std::string lost;
  editProperties(text, [&](llvm::StringRef op, llvm::StringRef property) {
    std::string name = describe(op, nameOfProperty(property).trim('"'));
    // A schedule is not judged.
    if (lost.empty() && !kept.contains(name) && !saysNothing(property) &&
        !op.starts_with("transform."))
      lost = name;
    return "";
  });
  return lost;
}

/// The generic form puts a module's attributes after its body, yet parsing one
/// of them may declare something that the body uses. An alias is parsed first.
/// It stands for the attribute, so that nothing is declared twice.
static std::string printWithAliases(mlir::ModuleOp module,
                                    mlir::OpPrintingFlags flags) {
  std::string aliases, text = printGeneric(module, flags);
  unsigned count = 0;
  module->getAttrDictionary().walk([&](mlir::OpaqueAttr attribute) {
    std::string name = "#module_attribute" + std::to_string(count++);
    std::string spelling = mlir::debugString(attribute);
    aliases += name + " = " + spelling + "\n";
    // Without its brackets, one attribute's text may be the start of another's.
    size_t place = text.rfind(spelling);
    if (spelling.back() == '>' && place != std::string::npos)
      text.replace(place, spelling.size(), name);
  });
  return aliases + text;
}

std::string assay::printForVersion(mlir::ModuleOp module,
                                   llvm::StringRef version,
                                   mlir::OpPrintingFlags flags) {
  unsigned major = majorOf(version);
  std::string text = printWithAliases(module, flags);
  if (major >= LLVM_VERSION_MAJOR)
    return text;
  return editProperties(text, [&](llvm::StringRef op,
                                  llvm::StringRef property) {
    std::string spelling =
        respell(op, property, major, &Respelling::today, &Respelling::earlier);
    bool isNew = llvm::any_of(registered<VersionTable>().newProperties,
                              [&](const NewProperty &row) {
                                return major < row.since && op == row.op &&
                                       nameOfProperty(spelling) == row.name;
                              });
    return isNew ? "" : spelling;
  });
}
