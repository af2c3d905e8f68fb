#include "passes/pipeline/Pipeline.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;

namespace {
class PipelineParser {
public:
  explicit PipelineParser(llvm::StringRef text) : text(text), rest(text) {}

  llvm::Error parseAll(std::vector<PipelineElement> &elements) {
    if (llvm::Error error = parseList(elements, 0))
      return error;
    return rest.empty() ? llvm::Error::success() : expected("','");
  }

private:
  static constexpr unsigned maxDepth = 32;

  llvm::Error expected(const llvm::Twine &what) const {
    constexpr size_t shown = 200;
    return llvm::createStringError("pipeline '" + text.take_front(shown) +
                                   "': expected " + what + " at column " +
                                   llvm::Twine(text.size() - rest.size() + 1));
  }

  bool consume(llvm::StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  llvm::Error parseList(std::vector<PipelineElement> &elements,
                        unsigned depth) {
    if (depth > maxDepth)
      return expected("at most " + llvm::Twine(maxDepth) + " nested levels");
    rest = rest.ltrim();
    if (rest.empty() || rest.front() == ')')
      return llvm::Error::success();
    do {
      if (llvm::Error error = parseElement(elements.emplace_back(), depth))
        return error;
    } while (consume(","));
    return llvm::Error::success();
  }

  llvm::Error parseElement(PipelineElement &element, unsigned depth) {
    // People paste flags, too.
    rest = rest.ltrim().ltrim('-');
    element.name = rest.substr(0, rest.find_first_of(",(){} \t\n\v\f\r"));
    if (element.name.empty())
      return expected("the name of a pass");
    rest = rest.drop_front(element.name.size());
    if (consume("{"))
      return parseOptions(element.options);
    element.isNest = consume("(");
    if (!element.isNest)
      return llvm::Error::success();
    if (llvm::Error error = parseList(element.children, depth + 1))
      return error;
    return consume(")") ? llvm::Error::success() : expected("',' or ')'");
  }

  llvm::Error parseOptions(std::string &options) {
    unsigned open = 1;
    for (size_t i = 0; i < rest.size(); ++i) {
      open += (rest[i] == '{') - (rest[i] == '}');
      if (open > 0)
        continue;
      options = rest.take_front(i).trim();
      std::replace_if(options.begin(), options.end(), llvm::isSpace, ' ');
      rest = rest.drop_front(i + 1).ltrim();
      return llvm::Error::success();
    }
    rest = rest.take_back(0);
    return expected("'}'");
  }

  llvm::StringRef text, rest;
};
} // namespace

llvm::Expected<Pipeline> Pipeline::parse(llvm::StringRef text) {
  std::vector<PipelineElement> elements;
  if (llvm::Error error = PipelineParser(text).parseAll(elements))
    return error;
  if (elements.size() == 1 && elements[0].isNest &&
      (elements[0].name == "builtin.module" || elements[0].name == "any"))
    return Pipeline{std::move(elements[0].children)};
  return Pipeline{std::move(elements)};
}

static void printNest(llvm::StringRef anchor,
                      llvm::ArrayRef<PipelineElement> elements,
                      std::string &text) {
  text += anchor;
  text += '(';
  llvm::ListSeparator comma(",");
  for (const PipelineElement &element : elements) {
    text += llvm::StringRef(comma);
    if (element.isNest)
      printNest(element.name, element.children, text);
    else if (element.options.empty())
      text += element.name;
    else
      text += element.name + "{" + element.options + "}";
  }
  text += ')';
}

std::string Pipeline::str() const {
  std::string text;
  printNest("builtin.module", elements, text);
  return text;
}

static void collectPasses(llvm::ArrayRef<PipelineElement> elements,
                          std::vector<const PipelineElement *> &passes) {
  for (const PipelineElement &element : elements) {
    if (element.isNest)
      collectPasses(element.children, passes);
    else
      passes.push_back(&element);
  }
}

std::vector<const PipelineElement *> Pipeline::passes() const {
  std::vector<const PipelineElement *> result;
  collectPasses(elements, result);
  return result;
}

std::vector<std::string> assay::passNames(llvm::StringRef pipeline) {
  std::vector<std::string> names;
  if (auto parsed = llvm::expectedToOptional(Pipeline::parse(pipeline)))
    for (const PipelineElement *pass : parsed->passes())
      if (!llvm::is_contained(names, pass->name))
        names.push_back(pass->name);
  return names;
}

/// Keeps the passes from number `begin` up to `end`; `next` numbers them.
static void keepPasses(std::vector<PipelineElement> &elements, size_t begin,
                       size_t end, size_t &next) {
  std::vector<PipelineElement> kept;
  for (PipelineElement &element : elements) {
    keepPasses(element.children, begin, end, next);
    bool stays = !element.children.empty();
    if (!element.isNest) {
      stays = next >= begin && next < end;
      ++next;
    }
    if (stays)
      kept.push_back(std::move(element));
  }
  elements = std::move(kept);
}

Pipeline Pipeline::slice(size_t begin, size_t end) const {
  Pipeline part = *this;
  size_t next = 0;
  keepPasses(part.elements, begin, end, next);
  return part;
}
