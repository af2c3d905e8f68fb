#include "reports/reproducers/Regression.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VersionTuple.h"

using namespace assay;
using llvm::StringRef;

static constexpr llvm::StringLiteral expectMark = "// EXPECT:";

bool Expectation::expectsFinding() const {
  std::optional<Verdict> verdict = parseVerdict(outcome);
  return verdict && isFinding(*verdict);
}

static std::optional<Expectation> parseExpectation(StringRef text) {
  auto [outcome, rest] = text.trim().split(" with ");
  auto [tool, version] = rest.rsplit(' ');
  Expectation expectation{outcome.str(), tool.str(), version.str()};
  bool isKnown =
      expectation.expectsFinding() ||
      llvm::is_contained({"correct", "disputed", "declined"}, outcome);
  if (!isKnown || version.empty())
    return std::nullopt;
  return expectation;
}

/// `text` for a comment line: as it is if that is safe, or else as a string of
/// MLIR's in which neither this reader nor lit can see a keyword.
static std::string escapeField(StringRef text) {
  auto isPlain = [](char letter) {
    return llvm::isPrint(letter) && letter != '"';
  };
  auto endsKeyword = [](char letter, char next) {
    return llvm::isUpper(letter) && (next == ':' || next == '.');
  };
  if (llvm::all_of(text, isPlain) && text.trim() == text &&
      std::ranges::adjacent_find(text, endsKeyword) == text.end())
    return text.str();
  std::string quoted = "\"";
  for (char letter : text)
    if (isPlain(letter) && letter != '\\' && letter != ':')
      quoted += letter;
    else
      quoted += "\\" + llvm::toHex(StringRef(&letter, 1));
  return quoted + "\"";
}

static std::string unescapeField(StringRef field) {
  StringRef rest = field = field.trim();
  if (!rest.consume_front("\"") || !rest.consume_back("\""))
    return field.str();
  std::string text;
  while (!rest.empty()) {
    uint8_t byte = 0;
    bool isEscape = rest.size() > 2 && rest[0] == '\\' &&
                    llvm::tryGetHexFromNibbles(rest[1], rest[2], byte);
    text += isEscape ? static_cast<char>(byte) : rest[0];
    rest = rest.drop_front(isEscape ? 3 : 1);
  }
  return text;
}

llvm::Expected<Regression> Regression::parse(StringRef text) {
  Regression result{text.str()};
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (line.consume_front("// ENTRY:"))
      result.entry = unescapeField(line);
    else if (line.consume_front("// ARGUMENT:"))
      result.arguments.push_back(unescapeField(line));
    else if (line.consume_front("// OUTPUT:"))
      result.output += line.str() + "\n";
    else if (!line.consume_front(expectMark))
      continue;
    else if (std::optional<Expectation> expectation = parseExpectation(line))
      result.expectations.push_back(*expectation);
    else
      return llvm::createStringError(
          "line " + llvm::Twine(number) +
          ": write `// EXPECT: OUTCOME with TOOL VERSION`, where OUTCOME is "
          "correct, disputed, declined or the verdict of a finding");
  }
  if (result.expectations.empty())
    return llvm::createStringError("no `// EXPECT:` line");
  return result;
}

/// `text` with `lines` after the comments that it opens with.
static std::string withHeaderLines(StringRef text, const std::string &lines) {
  StringRef rest = text;
  while (rest.starts_with("//") && !rest.starts_with("// OUTPUT:"))
    rest = rest.split('\n').second;
  std::string header = text.drop_back(rest.size()).str();
  if (!header.empty() && !header.ends_with('\n'))
    header += '\n';
  return header + lines + rest.str();
}

Regression Regression::of(const Finding &finding) {
  Regression result;
  std::string lines;
  if (const std::optional<Witness> &witness = finding.judgement.witness) {
    result.entry = finding.judgement.function;
    result.arguments = witness->arguments;
    lines = "// ENTRY: " + escapeField(result.entry) + "\n";
    for (const std::string &argument : result.arguments)
      lines += "// ARGUMENT: " + escapeField(argument) + "\n";
  }
  result.text = withHeaderLines(finding.input, lines);
  result.expect({verdictName(finding.judgement.verdict).str(),
                 llvm::sys::path::filename(finding.tool).str(),
                 finding.version});
  return result;
}

void Regression::expect(const Expectation &expectation) {
  auto isReplaced = [&](const Expectation &other) {
    return other.tool == expectation.tool &&
           other.version == expectation.version;
  };
  std::string line = expectMark.str() + " " + expectation.outcome + " with " +
                     expectation.tool + " " + expectation.version;
  auto known = llvm::find_if(expectations, isReplaced);
  if (known == expectations.end()) {
    expectations.push_back(expectation);
    text = withHeaderLines(text, line + "\n");
    return;
  }
  *known = expectation;
  llvm::SmallVector<StringRef> lines(llvm::split(text, '\n'));
  for (StringRef &old : lines)
    if (StringRef rest = old; rest.consume_front(expectMark))
      if (isReplaced(*parseExpectation(rest)))
        old = line;
  text = llvm::join(lines, "\n");
}

bool assay::isEarlierVersion(StringRef first, StringRef second) {
  llvm::VersionTuple left, right;
  // A build between releases is such as "23.0.0git".
  first.consume_back("git");
  second.consume_back("git");
  return !left.tryParse(first) && !right.tryParse(second) && left < right;
}

const Expectation *Regression::nearest(StringRef tool,
                                       StringRef version) const {
  const Expectation *earlier = nullptr, *later = nullptr;
  for (const Expectation &expectation : expectations) {
    StringRef recorded = expectation.version;
    if (expectation.tool != tool)
      continue;
    if (recorded == version)
      return &expectation;
    if (isEarlierVersion(version, recorded)) {
      if (!later || isEarlierVersion(recorded, later->version))
        later = &expectation;
    } else if (!earlier || !isEarlierVersion(recorded, earlier->version)) {
      earlier = &expectation;
    }
  }
  return earlier ? earlier : later;
}
