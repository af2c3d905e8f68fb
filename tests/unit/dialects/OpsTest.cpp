// Each op of ops.table gives in the interpreter what it gives natively, on each
// pair of boundary values. Every op with a meaning is in that table.

#include "oracles/native/Audit.h"
#include "oracles/refinement/inputs/InputSearch.h"
#include "oracles/translate/outside/EntryFunction.h"
#include "passes/runners/Toolchain.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>
#include <regex>

using namespace assay;
using namespace mlir;

namespace {

class Ops : public testing::Test {
protected:
  OwningOpRef<ModuleOp> programOf(StringRef word, ArrayRef<StringRef> columns);
  NativeOpinion audit(ModuleOp program);

  std::unique_ptr<Toolchain> toolchain = llvm::cantFail(Toolchain::load({}));
  std::unique_ptr<MLIRContext> context = toolchain->makeContext();
};

/// The function `@f`, which returns what the body leaves unused.
OwningOpRef<ModuleOp> Ops::programOf(StringRef word,
                                     ArrayRef<StringRef> columns) {
  SmallVector<StringRef> types;
  llvm::SplitString(columns[1], types);
  std::string body = columns[2].str() + "\nreturn }\n", arguments;
  if (columns.size() > 3)
    body += columns[3];
  for (auto [index, type] : llvm::enumerate(types)) {
    char name = static_cast<char>('a' + index);
    arguments += llvm::formatv("{0}%{1}: {2}", index ? ", " : "", name, type);
    body = std::regex_replace(body, std::regex(std::string("\\$") + name),
                              type.str());
  }
  auto program = parseSourceString<ModuleOp>(
      "func.func @f(" + arguments + ") {" +
          std::regex_replace(body, std::regex("OP"), word.str()),
      context.get());
  if (!program)
    return nullptr;
  auto function = program->lookupSymbol<func::FuncOp>("f");
  Block &last = function.getBody().back();
  for (Operation &op : last)
    for (Value result : op.getResults())
      if (result.use_empty())
        last.back().insertOperands(last.back().getNumOperands(), result);
  function.setType(FunctionType::get(context.get(), function.getArgumentTypes(),
                                     last.back().getOperandTypes()));
  return program;
}

NativeOpinion Ops::audit(ModuleOp program) {
  constexpr unsigned maxInputs = 600;
  const auto &semantics = registered<SemanticsTable>();
  SymbolIndex symbols(program, semantics);
  Operation *function = symbols.lookupPath("f");
  Interface interface{symbols};
  ModuleTranslator translator(semantics, program, symbols, interface);
  if (!translateEntry(translator, function, function))
    return {NativeOpinion::NotAudited, translator.failure->reason};

  NativeFunction native({translator, function, function}, {});
  NativeOpinion result{NativeOpinion::NotAudited, "no input is defined"};
  unsigned tried = 0;
  auto goesOn = [&](const core::Input &input) {
    NativeOpinion opinion = auditInput(native, input, /*stepLimit=*/1 << 20);
    if (opinion.status != NativeOpinion::NotAudited ||
        result.status == NativeOpinion::NotAudited)
      result = opinion;
    return ++tried < maxInputs && result.status < NativeOpinion::LoweringFault;
  };
  InputSearch search(translator.program, translator.program, interface.slots,
                     /*seed=*/0, /*maxSize=*/4);
  search.defined = findDefinedInputs(translator, /*count=*/16, /*seed=*/0);
  if (!search.defined.empty() && llvm::all_of(search.defined, goesOn))
    search.forEachBoundaryPair(goesOn);
  return result;
}

TEST_F(Ops, AgreeWithNativeCode) {
  auto file = llvm::MemoryBuffer::getFile(ASSAY_OPS_TABLE);
  ASSERT_TRUE(file);
  std::string table =
      std::regex_replace((*file)->getBuffer().str(), std::regex("\n +"), " ");
  llvm::StringSet<> covered;
  for (StringRef row : llvm::split(table, '\n')) {
    if (row.empty() || row.starts_with("#"))
      continue;
    SmallVector<StringRef> columns, words;
    row.split(columns, '|');
    llvm::SplitString(columns[0], words);
    if (columns.size() == 1)
      covered.insert_range(words);
    for (StringRef word : columns.size() == 1 ? ArrayRef<StringRef>() : words) {
      SCOPED_TRACE((word + " in " + row).str());
      bool mayBeLoweredWrongly = word.consume_back("!");
      OwningOpRef<ModuleOp> program = programOf(word, columns);
      NativeOpinion opinion{NativeOpinion::NotAudited, "it is invalid"};
      if (program && succeeded(verify(*program))) {
        program->walk([&](Operation *op) {
          covered.insert(op->getName().getStringRef());
        });
        opinion = audit(*program);
      }
      EXPECT_TRUE(opinion.status == NativeOpinion::Agrees ||
                  (mayBeLoweredWrongly &&
                   opinion.status == NativeOpinion::LoweringFault))
          << opinion.detail;
    }
  }
  for (StringRef name : registered<SemanticsTable>().opNames())
    EXPECT_TRUE(covered.contains(name) ||
                covered.contains((name.split('.').first + ".*").str()))
        << name.str() << " is not in the table";
}

} // namespace
