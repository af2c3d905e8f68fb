#include "generators/schedules/PassDrawer.h"

#include "passes/pipeline/Pipeline.h"

#include "llvm/ADT/StringExtras.h"

using namespace assay;

PassDrawer::PassDrawer(llvm::ArrayRef<RegisteredPass> registered) {
  llvm::StringMap<std::vector<OptionAxis>> byPass;
  for (const RegisteredPass &pass : registered)
    byPass[pass.name] = optionAxes(passRow(pass.name), &pass);
  // Passes that share a row need not share their options.
  for (const PassRow &row : assay::registered<PassTable>().rows())
    if (!row.names.contains(' '))
      byPass.try_emplace(row.names, optionAxes(row, nullptr));
  axes = std::make_shared<decltype(byPass)>(std::move(byPass));
}

static void drawOptions(Choices &choices, llvm::ArrayRef<OptionAxis> axes,
                        std::string &options) {
  for (const OptionAxis &axis : axes) {
    std::string start = " " + axis.name + "=";
    if (llvm::StringRef(" " + options).contains(start))
      continue;
    if (std::string value = choices.pick(axis.values); !value.empty())
      options += start.substr(options.empty() ? 1 : 0) + value;
  }
}

std::string PassDrawer::draw(Choices &choices, llvm::StringRef pattern) const {
  std::string list = choices.alternatives(pattern);
  for (size_t gap = 0; (gap = list.find(",,", gap)) != std::string::npos;)
    list.erase(gap, 1);
  Pipeline pipeline =
      llvm::cantFail(Pipeline::parse(llvm::StringRef(list).trim(',')));
  std::vector<std::string> passes;
  for (PipelineElement &pass : pipeline.elements) {
    if (auto found = axes->find(pass.name); found != axes->end())
      drawOptions(choices, found->second, pass.options);
    passes.push_back(pass.options.empty()
                         ? pass.name
                         : pass.name + "{" + pass.options + "}");
  }
  return llvm::join(passes, ",");
}

std::string PassDrawer::drawSequence(Choices &choices,
                                     llvm::ArrayRef<llvm::StringRef> passes,
                                     unsigned length) const {
  llvm::SmallVector<llvm::StringRef> sequence = {choices.pick(passes)};
  for (; length > 1 && passRow(sequence.back()).signatures.empty(); --length)
    if (llvm::StringRef next = choices.pick(passes);
        next != sequence.back() && passRow(next).precondition.empty())
      sequence.push_back(next);
  return draw(choices, llvm::join(sequence, ","));
}

std::vector<llvm::StringRef> assay::passesFed(llvm::StringRef kind,
                                              llvm::StringRef target) {
  auto fits = [&](const Feed &feed) {
    return feed.after.empty() && (target.empty() || feed.target == target) &&
           llvm::is_contained(wordsOf(feed.programs), kind);
  };
  std::vector<llvm::StringRef> passes;
  for (const PassRow &row : judgedRows())
    if (llvm::any_of(row.feeds(), fits))
      llvm::append_range(passes, wordsOf(row.names));
  return passes;
}
