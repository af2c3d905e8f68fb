#include "reducer/reductions/Options.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace assay::reductions;
using llvm::StringRef;

/// The words of "a=1,2 b={c d}", which spaces part outside braces and quotes.
static std::vector<std::string> splitOptions(StringRef text) {
  std::vector<std::string> words(1);
  int depth = 0;
  char quote = 0;
  for (char character : text) {
    if (quote)
      quote = character == quote ? '\0' : quote;
    else if (character == '"' || character == '\'')
      quote = character;
    else
      depth += (character == '{') - (character == '}');
    if (quote || depth || !llvm::isSpace(character))
      words.back() += character;
    else
      words.emplace_back();
  }
  llvm::erase(words, "");
  return words;
}

static void editOptionsOf(std::vector<PipelineElement> &elements,
                          llvm::function_ref<void(std::string &)> edit) {
  for (PipelineElement &element : elements) {
    editOptionsOf(element.children, edit);
    std::vector<std::string> options = splitOptions(element.options);
    llvm::for_each(options, edit);
    llvm::erase(options, "");
    element.options = llvm::join(options, " ");
  }
}

void reductions::editOptions(Pipeline &pipeline,
                             llvm::function_ref<void(std::string &)> edit) {
  editOptionsOf(pipeline.elements, edit);
}

std::optional<NumberOption> NumberOption::parse(StringRef option) {
  auto [key, value] = option.split('=');
  NumberOption parsed{key.str()};
  for (StringRef item : llvm::split(value.trim("{}"), ','))
    if (!llvm::to_integer(item.trim(), parsed.numbers.emplace_back(), 10))
      return std::nullopt;
  return parsed;
}

std::string NumberOption::str() const {
  std::string text;
  for (int64_t number : numbers)
    text += (text.empty() ? key + "=" : ",") + std::to_string(number);
  return text;
}
