#include "passes/input/LitScript.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace assay;

namespace {
class LitScript {
public:
  llvm::Error directive(llvm::StringRef keyword, llvm::StringRef text,
                        unsigned line);

  std::vector<LitCommand> commands;

private:
  /// By the text of a condition, whether it holds.
  using Conditions = std::map<std::string, bool>;
  llvm::Error addBranches(llvm::StringRef text, unsigned line,
                          const Conditions &chosen);

  /// The DEFINE lines, oldest first.
  std::vector<std::pair<std::string, std::string>> macros;
  /// How many more branches the present line may take.
  unsigned branchesLeft = 0;
};
} // namespace

static std::string withPlainPaths(llvm::StringRef text) {
  static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral>
      spellings[] = {
          {"%%", "%%"},         {"%/s", "%s"},       {"%{s:real}", "%s"},
          {"%{/s:real}", "%s"}, {"%/t", "%t"},       {"%{t:real}", "%t"},
          {"%{/t:real}", "%t"}, {"%/S", "%S"},       {"%{S:real}", "%S"},
          {"%{/S:real}", "%S"}, {"%p", "%S"},        {"%/p", "%S"},
          {"%{p:real}", "%S"},  {"%{/p:real}", "%S"}};
  std::string plain;
  while (!text.empty()) {
    const auto *known = llvm::find_if(spellings, [&](const auto &spelling) {
      return text.starts_with(spelling.first);
    });
    bool isPath = known != std::end(spellings);
    plain += isPath ? llvm::StringRef(known->second) : text.take_front();
    text = text.drop_front(isPath ? known->first.size() : 1);
  }
  return plain;
}

/// Takes "%{ ... %}" off the front of `rest`, and gives what is inside.
static std::optional<llvm::StringRef> takeBranch(llvm::StringRef &rest) {
  rest = rest.ltrim();
  if (!rest.consume_front("%{"))
    return std::nullopt;
  unsigned depth = 1;
  for (size_t at = rest.find('%'); at != llvm::StringRef::npos;
       at = rest.find('%', at + 2)) {
    llvm::StringRef here = rest.drop_front(at);
    depth += here.starts_with("%if ") || here.starts_with("%else");
    if (!here.starts_with("%}") || --depth > 0)
      continue;
    llvm::StringRef inside = rest.take_front(at);
    rest = here.drop_front(2);
    return inside;
  }
  return std::nullopt;
}

llvm::Error LitScript::addBranches(llvm::StringRef text, unsigned line,
                                   const Conditions &chosen) {
  size_t start = text.find('%');
  while (start != llvm::StringRef::npos &&
         !text.drop_front(start).starts_with("%if "))
    start = text.find('%', start + 2);
  if (start == llvm::StringRef::npos) {
    commands.push_back({line, withPlainPaths(text)});
    return llvm::Error::success();
  }
  llvm::StringRef rest = text.drop_front(start + strlen("%if "));
  llvm::StringRef condition = rest.substr(0, rest.find("%{"));
  rest = rest.drop_front(condition.size());
  std::optional<llvm::StringRef> then = takeBranch(rest), otherwise = "";
  if (llvm::StringRef next = rest.ltrim(); next.consume_front("%else"))
    otherwise = takeBranch(rest = next);
  if (!then || !otherwise)
    return llvm::createStringError(
        "write '%if CONDITION %{ ... %}', and any '%else %{ ... %}'");
  for (bool holds : {true, false}) {
    Conditions next = chosen;
    if (next.try_emplace(condition.trim().str(), holds).first->second != holds)
      continue;
    if (branchesLeft-- == 0)
      return llvm::createStringError("more than the limit of 256 branches");
    if (llvm::Error error = addBranches(
            (text.take_front(start) + (holds ? *then : *otherwise) + rest)
                .str(),
            line, next))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error LitScript::directive(llvm::StringRef keyword, llvm::StringRef text,
                                 unsigned line) {
  constexpr size_t maxLength = 1 << 20;
  if (keyword != "RUN:") {
    llvm::StringRef name = text.split('=').first.trim();
    std::string value = text.split('=').second.trim().str();
    auto known = llvm::find_if(
        macros, [&](const auto &macro) { return macro.first == name; });
    if (known != macros.end())
      known->second = std::move(value);
    else if (name.starts_with("%{"))
      macros.emplace_back(name, std::move(value));
    return llvm::Error::success();
  }

  std::string command = text.str();
  // As in lit, a macro may use those that were defined before it.
  for (const auto &[name, value] : llvm::reverse(macros)) {
    for (size_t at = command.find(name);
         at != std::string::npos && command.size() <= maxLength;
         at = command.find(name, at + value.size()))
      command.replace(at, name.size(), value);
  }
  if (command.size() > maxLength)
    return llvm::createStringError("longer than the limit of 1 MB");
  branchesLeft = 256;
  return addBranches(command, line, {});
}

/// Drops all up to the end of the first keyword, which lit takes anywhere in a
/// line. Gives that keyword, or "".
static llvm::StringRef takeKeyword(llvm::StringRef &comment) {
  llvm::StringRef first;
  size_t start = llvm::StringRef::npos;
  for (llvm::StringRef keyword : {"RUN:", "DEFINE:", "REDEFINE:", "END."})
    if (size_t at = comment.find(keyword); at < start)
      std::tie(first, start) = std::pair(keyword, at);
  if (!first.empty())
    comment = comment.drop_front(start + first.size());
  return first;
}

llvm::Error assay::runLineError(const Source &file, unsigned line,
                                llvm::Error cause) {
  return llvm::createStringError(
      file.file + ":" + llvm::Twine(line) +
      ": RUN line: " + llvm::toString(std::move(cause)));
}

llvm::Expected<std::vector<LitCommand>>
assay::readLitScript(const Source &file) {
  LitScript script;
  if (file.isBytecode())
    return script.commands;
  std::string pending;
  unsigned number = file.line - 1, firstLine = 0;
  for (llvm::StringRef line : llvm::split(file.text, '\n')) {
    ++number;
    line = line.trim();
    llvm::StringRef keyword = line.starts_with("//") ? takeKeyword(line) : "";
    if (keyword == "END." && line.empty())
      break;
    if (!keyword.ends_with(':'))
      continue;
    if (pending.empty())
      firstLine = number;
    bool continues = line.consume_back("\\");
    pending.append(line);
    if (continues)
      continue;
    if (llvm::Error error =
            script.directive(keyword, std::exchange(pending, ""), firstLine))
      return runLineError(file, firstLine, std::move(error));
  }
  if (!pending.empty())
    return runLineError(file, firstLine,
                        llvm::createStringError(
                            "ends in a backslash, but no line continues it"));
  return std::move(script.commands);
}
