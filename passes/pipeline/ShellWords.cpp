#include "passes/pipeline/ShellWords.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

/// Takes one word off the front of `rest`, without its quotes.
static llvm::Expected<std::string> takeShellWord(llvm::StringRef &rest) {
  std::string word;
  char quote = '\0';
  for (rest = rest.ltrim(); !rest.empty(); rest = rest.drop_front()) {
    char next = rest.front();
    if (!quote &&
        (llvm::isSpace(next) || llvm::StringRef("|&;<>").contains(next)))
      break;
    bool escapes = next == '\\' && rest.size() > 1 &&
                   (!quote || (quote == '"' &&
                               llvm::StringRef("\"\\$`").contains(rest[1])));
    if (escapes) {
      rest = rest.drop_front();
      word += rest.front();
    } else if (quote && next == quote) {
      quote = '\0';
    } else if (!quote && (next == '"' || next == '\'')) {
      quote = next;
    } else {
      word += next;
    }
  }
  if (quote)
    return llvm::createStringError("a " + llvm::Twine(quote) +
                                   " is not closed");
  return word;
}

llvm::Expected<std::vector<ShellPipe>>
assay::parseShellLine(llvm::StringRef rest) {
  std::vector<ShellPipe> pipes(1, ShellPipe(1));
  for (rest = rest.ltrim(); !rest.empty() && !rest.starts_with('#');
       rest = rest.ltrim()) {
    auto consumeAny = [&](std::initializer_list<llvm::StringRef> tokens) {
      return llvm::any_of(tokens, [&](llvm::StringRef token) {
        return rest.consume_front(token);
      });
    };
    ShellCommand &command = pipes.back().back();
    std::string ignored;
    std::string *destination = nullptr;
    if (consumeAny({"2>&", ">&", "2>>", "2>"})) {
      destination = &ignored;
    } else if (consumeAny({"&>", "1>", ">>", ">"})) {
      destination = &command.output;
    } else if (consumeAny({"<"})) {
      destination = &command.input;
    } else if (consumeAny({"&&", "||", ";", "&"})) {
      pipes.emplace_back(1);
      continue;
    } else if (consumeAny({"|&", "|"})) {
      pipes.back().emplace_back();
      continue;
    } else {
      destination = &command.words.emplace_back();
    }
    if (llvm::Error error = takeShellWord(rest).moveInto(*destination))
      return error;
  }
  return pipes;
}
