#include "tests/unit/readers/Readers.h"

#include "oracles/refinement/text/Arguments.h"
#include "oracles/refinement/text/Npy.h"
#include "oracles/translate/outside/EntryFunction.h"
#include "passes/input/CaseText.h"
#include "passes/pipeline/Pipeline.h"
#include "reports/formats/Markdown.h"
#include "reports/formats/Markup.h"
#include "reports/records/Json.h"
#include "reports/records/RunJson.h"
#include "reports/reproducers/Regression.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace assay;
using namespace assay::readers;
using llvm::StringRef;

static Reading refused(llvm::Error error) {
  bool isSilent = llvm::toString(std::move(error)).empty();
  return {false, isSilent ? "an error has no message" : ""};
}

static Reading accepted(bool holds, const std::string &otherwise) {
  return {true, holds ? "" : otherwise};
}

static Reading readPipeline(StringRef text) {
  llvm::Expected<Pipeline> pipeline = Pipeline::parse(text);
  if (!pipeline)
    return refused(pipeline.takeError());
  auto again = llvm::expectedToOptional(Pipeline::parse(pipeline->str()));
  if (!again || again->str() != pipeline->str())
    return {true, "its print does not read back"};
  // As a finding stores it.
  auto cases = llvm::expectedToOptional(
      casesOfFile({caseHeader(pipeline->str(), false) + "module {}"}, {}));
  return accepted(cases && cases->size() == 1 &&
                      cases->front().pipeline == pipeline->str(),
                  "its RUN line does not read back");
}

static Reading readLitTest(StringRef text) {
  auto cases = casesOfFile({text.str(), "it's a folder/t.mlir"}, {});
  if (!cases)
    return {
        false,
        llvm::toString(cases.takeError()).starts_with("it's a folder/t.mlir:")
            ? ""
            : "an error names no place"};
  return accepted(llvm::all_of(*cases,
                               [&](const CaseText &each) {
                                 return each.program.line <=
                                        text.count('\n') + 1;
                               }),
                  "a chunk lies outside its file");
}

namespace {
/// Functions of one argument each.
struct Signatures {
  Signatures() {
    context.loadDialect<mlir::func::FuncDialect, mlir::LLVM::LLVMDialect>();
    std::string text;
    for (auto [index, type] : llvm::enumerate(std::array{
             "i1", "i8", "i100", "f32", "f8E4M3FN", "vector<2xi8>",
             "complex<f16>", "tensor<?x2xi32>", "memref<?xf64>", "!llvm.ptr"}))
      text += "func.func @f" + std::to_string(index) + "(%a: " + type +
              ") { return }\n";
    module = llvm::cantFail(parseSource({text}, context));
    symbols.emplace(*module, semantics);
    for (mlir::Operation *function : symbols->functions) {
      interfaces.push_back({*symbols});
      ModuleTranslator translator(semantics, *module, *symbols,
                                  interfaces.back());
      translateEntry(translator, function, function);
    }
  }

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  SemanticsTable semantics = registered<SemanticsTable>();
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::optional<SymbolIndex> symbols;
  std::deque<Interface> interfaces;
};
} // namespace

static Reading readArgument(StringRef text) {
  // A context never frees an attribute.
  static std::optional<Signatures> known;
  if (static unsigned uses = 0; uses++ % 5000 == 0)
    known.emplace();
  Reading result;
  if (text.starts_with('@'))
    return result;
  for (const Interface &interface : known->interfaces) {
    auto input = llvm::expectedToOptional(
        parseArguments({text.str()}, interface, known->context));
    if (!input)
      continue;
    std::vector<std::string> shown = printArguments(*input, interface);
    auto again = parseArguments(shown, interface, known->context);
    if (!again)
      return {true, shown[0] + ": " + llvm::toString(again.takeError())};
    if (printArguments(*again, interface) != shown)
      return {true, shown[0] + " reads back as another value"};
    result.isAccepted = true;
  }
  return result;
}

static std::string npySample(StringRef dtype, StringRef order, StringRef shape,
                             size_t bytes) {
  return ("{'descr': '" + dtype + "', 'fortran_order': " + order +
          ", 'shape': " + shape + ", }\n" + std::string(bytes, '\1'))
      .str();
}

/// Also tries the bytes behind the right magic and length, which chance would
/// seldom get past.
static Reading readNpyBytes(StringRef bytes) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  llvm::consumeError(parseNpy("\x93NUMPY" + bytes.str(), context).takeError());
  size_t length = bytes.find('\n') + 1;
  std::string file = {'\x93',
                      'N',
                      'U',
                      'M',
                      'P',
                      'Y',
                      1,
                      0,
                      static_cast<char>(length),
                      static_cast<char>(length >> 8)};
  auto array = parseNpy(file + bytes.str(), context);
  if (!array)
    return refused(array.takeError());
  size_t count = 0;
  for (mlir::Attribute element : array->getValues<mlir::Attribute>())
    count += static_cast<bool>(element);
  return accepted(count <= bytes.size(), "it has more elements than bytes");
}

/// Every form of report must take what was read.
static bool rendersAsText(const Results &results) {
  return llvm::all_of(std::array{resultsToHtml, resultsToJUnit,
                                 resultsToMarkdown, culpritsToMarkdown},
                      [&](auto render) {
                        std::string text = render(results);
                        return llvm::json::isUTF8(text) &&
                               !StringRef(text).contains('\0');
                      });
}

template <typename Record>
static Reading
readRecord(StringRef text, std::map<std::string, Record> Results::*place,
           llvm::Expected<Record> (*fromJson)(const llvm::json::Value &),
           llvm::json::Object (*toJson)(const Record &)) {
  auto load = [&](StringRef stored) -> llvm::Expected<Record> {
    llvm::Expected<llvm::json::Value> value = parseStoredJson(stored);
    return value ? fromJson(*value) : value.takeError();
  };
  auto store = [&](const Record &record) {
    return llvm::formatv("{0}", llvm::json::Value(toJson(record))).str();
  };
  llvm::Expected<Record> record = load(text);
  if (!record)
    return refused(record.takeError());
  llvm::Expected<Record> again = load(store(*record));
  if (!again)
    return {true, "once stored again: " + llvm::toString(again.takeError())};
  if (store(*again) != store(*record))
    return {true, "it changes when it is stored again"};
  Results results;
  (results.*place)["id"] = std::move(*record);
  return accepted(rendersAsText(results), "a report of it is not text");
}

static Reading readRegression(StringRef text) {
  llvm::Expected<Regression> entry = Regression::parse(text);
  if (!entry)
    return refused(entry.takeError());
  Expectation renewed = entry->expectations.front();
  renewed.outcome = "hang";
  entry->expect(renewed);
  entry->expect({"correct", "another opt", "7.1"});
  auto again = llvm::expectedToOptional(Regression::parse(entry->text));
  auto expects = [&](StringRef tool, StringRef version, StringRef outcome) {
    const Expectation *found = again->nearest(tool, version);
    return found && found->outcome == outcome;
  };
  return accepted(again && expects(renewed.tool, renewed.version, "hang") &&
                      expects("another opt", "7.1", "correct") &&
                      again->arguments == entry->arguments &&
                      again->output == entry->output,
                  "recording an outcome damages it");
}

static constexpr const char *findingSample = R"json({"format_version": 1,
"verdict": "miscompile", "function": "f", "line": 3, "pass": "sroa",
"reason": "a <b> `c`\n\u0001", "symptom": "value", "inputs": 8,
"assumptions": ["one"], "signature": "s", "hits": {"a": 2, "b": 3},
"witness": {"arguments": ["1 : i8"], "expected": "1", "actual": "2"},
"pipeline": "builtin.module(sroa)", "tool": "my opt", "version": "22.1.8",
"tool_flags": ["--a=b c"], "ops": 4, "original_ops": 40, "stack": ["f(int)"],
"native_main": "module {}", "native_lowering": "cse"})json";

static constexpr const char *runSample = R"json({"format_version": 1,
"id": "a", "description": "fuzz", "started": 1700000000, "seconds": 2.5,
"cases": 9, "changed": 7, "verdicts": {"tested": 6, "crash": 1},
"passes": {"cse": {"cases": 9, "changed": 7, "verdicts": {"tested": 6},
"counters": {"blocks": 70}}}, "first_seen": {"abc": 1.5}, "samples": [
{"seconds": 1, "cases": 4, "changed": 2, "verdicts": {"tested": 2}},
{"seconds": 2, "cases": 9, "changed": 7, "verdicts": {}, "counters": {"x": 1}}
]})json";

llvm::ArrayRef<Reader> assay::readers::allReaders() {
  static const Reader all[] = {
      {"pipeline",
       readPipeline,
       {"sroa, --mem2reg", "any(a{x={1,2} y='5%p' z=\"b(c)\"},func.func(d))"}},
      {"lit",
       readLitTest,
       {"// DEFINE: %{p} = -a=in=%p/x\n// RUN: mlir-opt %s %{p} \\\n"
        "// RUN: -split-input-file > %t.1 && not opt %t.1 -p 'b(c)' 2>&1 | d\n"
        "module {}\n// -----\n// expected-error\nmodule {}\n",
        "module {}\n{-#\nmlir_reproducer: {pipeline: \"a{b=\\22\\\\}\"}\n#-}"}},
      {"argument",
       readArgument,
       {"7 : i32", "true", "-1.5e3", "0x7FC00000 : f32", "[[1, 2], [3, 4]]",
        "1.0 : f8E4M3FN", "0 : i2", "dense<[1.0, 2.0]> : tensor<2xf16>",
        "dense<> : tensor<0x2xi32>", "dense<\"0x0102\"> : vector<2xi8>",
        "dense<(1.0, 2.0)> : tensor<complex<f16>>"}},
      {"npy",
       readNpyBytes,
       {npySample("<i2", "False", "(2, 3)", 12),
        npySample(">c8", "True", "(1, 2, 1)", 16),
        npySample("|b1", "False", "(3,)", 3),
        npySample("<f8", "False", "()", 8),
        npySample("|u1", "True", "(0, 5, 7)", 0)}},
      {"finding",
       [](StringRef text) {
         return readRecord(text, &Results::findings, findingFromJson,
                           findingToJson);
       },
       {findingSample}},
      {"run",
       [](StringRef text) {
         return readRecord(text, &Results::runs, runFromJson, runToJson);
       },
       {runSample}},
      {"regression",
       readRegression,
       {"// RUN: mlir-opt %s -cse\n// EXPECT: crash with mlir-opt 22.1.8\n"
        "// EXPECT: correct with my opt 23.0.0git\n// ENTRY: f\n"
        "// ARGUMENT: 1 : i8\nmodule {}\n// OUTPUT: module {}\n"}},
  };
  return all;
}
