#include "dialects/transform/Schedule.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

static constexpr StringLiteral handleType = "!transform.any_op";

Handle Schedule::match(Operation *op, StringRef role) {
  std::string tag = role.str();
  if (StringRef(steps).contains("{" + tag + "}"))
    tag = b.freshName(role);
  // A kernel may come with the tags of an earlier schedule.
  b.module().walk([&](Operation *other) { other->removeDiscardableAttr(tag); });
  op->setAttr(tag, b.ops.getUnitAttr());
  return apply("structured.match attributes {" + tag + "} in %module", 1)[0];
}

Handle Schedule::function() {
  return apply(R"(structured.match ops{["func.func"]} in %module)", 1)[0];
}

SmallVector<Handle> Schedule::apply(const Twine &text, unsigned numResults,
                                    StringRef types) {
  std::string step = text.str(), name = "%h" + std::to_string(numSteps++);
  auto handles = [](size_t count) {
    return commaSeparated(SmallVector<StringRef>(count, handleType));
  };
  if (numResults > 0)
    steps += llvm::formatv("{0}:{1} = ", name, numResults);
  steps += "transform." + step + " : ";
  std::string results =
      numResults == 1 ? handles(1) : "(" + handles(numResults) + ")";
  steps += types.empty()
               ? "(" + handles(llvm::count(step, '%')) + ") -> " + results
               : types.str();
  steps += "\n";
  return llvm::map_to_vector(llvm::seq(numResults), [&](unsigned number) {
    return name + "#" + std::to_string(number);
  });
}

Case Schedule::finish() {
  std::string text = "transform.named_sequence @__transform_main(%module: " +
                     handleType.str() + " {transform.readonly}) {\n" + steps +
                     "transform.yield\n}";
  b.context()->getOrLoadDialect("transform");
  b.module()->setAttr("transform.with_named_sequence", b.ops.getUnitAttr());
  if (failed(parseSourceString(
          text, b.module().getBody(),
          ParserConfig(b.context(), /*verifyAfterParse=*/false))))
    llvm::reportFatalInternalError("a generated schedule does not parse:\n" +
                                   Twine(text));
  return {b.finish(), "transform-interpreter", reassociates};
}

SmallVector<Handle> ScheduledChain::step(StringRef name, const Twine &options,
                                         unsigned numResults, StringRef types) {
  SmallVector<Handle> results =
      schedule.apply("structured." + name + " " + current + " " +
                         choices.alternatives(options.str()),
                     numResults, types);
  if (!results.empty())
    current = results.front();
  return results;
}
