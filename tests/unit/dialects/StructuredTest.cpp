// Runs random affine expressions, indexing maps and packings, and compares each
// with the same computation in C++.

#include "oracles/ir/Random.h"
#include "oracles/refinement/Refinement.h"
#include "oracles/translate/SemanticsTable.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>
#include <numeric>

using namespace assay;
using namespace mlir;
using llvm::formatv;

namespace {
/// An affine expression of `i` and `j`, as text and as a function.
struct Expression {
  std::string text;
  std::function<int64_t(int64_t, int64_t)> evaluate;
};

class Structured : public testing::Test {
protected:
  Structured() {
    context.loadDialect<affine::AffineDialect, func::FuncDialect,
                        linalg::LinalgDialect>();
  }

  int64_t draw(int64_t least, int64_t most) {
    return least +
           static_cast<int64_t>(core::nextRandom(seed) % (most - least + 1));
  }
  Expression drawExpression(unsigned depth);

  RunResult run(const std::string &text) {
    auto module = parseSourceString<ModuleOp>(text, &context);
    if (!module)
      return {Verdict::Error};
    return llvm::cantFail(RefinementChecker(semantics).run(*module, {}));
  }

  /// The elements of the only result.
  std::vector<int64_t> elementsOf(const RunResult &result) {
    if (result.results.size() != 1)
      return {};
    auto values =
        cast<DenseElementsAttr>(parseAttribute(result.results[0], &context))
            .getValues<int64_t>();
    return {values.begin(), values.end()};
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  SemanticsTable semantics = registered<SemanticsTable>();
  uint64_t seed = 7;
};
} // namespace

Expression Structured::drawExpression(unsigned depth) {
  if (depth == 0)
    return draw(0, 1) ? Expression{"i", [](int64_t i, int64_t) { return i; }}
                      : Expression{"j", [](int64_t, int64_t j) { return j; }};
  Expression a = drawExpression(depth - 1), b = drawExpression(depth - 1);
  int64_t kind = draw(0, 5), n = draw(kind < 3 ? -3 : 1, 4);
  const char *operators[] = {"+", "+", "*", "floordiv", "ceildiv", "mod"};
  return {formatv("({0} {1} {2})", a.text, operators[kind],
                  kind == 0 ? b.text : std::to_string(n)),
          [=](int64_t i, int64_t j) {
            int64_t x = a.evaluate(i, j);
            return kind == 0   ? x + b.evaluate(i, j)
                   : kind == 1 ? x + n
                   : kind == 2 ? x * n
                   : kind == 3 ? llvm::divideFloorSigned(x, n)
                   : kind == 4 ? llvm::divideCeilSigned(x, n)
                               : llvm::mod(x, n);
          }};
}

/// `%name`, a `rows` by `columns` tensor whose elements count up from 1.
static std::string countingTensor(StringRef name, int64_t rows,
                                  int64_t columns) {
  return formatv(R"(
    %{0}.rows = arith.constant {1} : index
    %{0}.columns = arith.constant {2} : index
    %{0} = tensor.generate %{0}.rows, %{0}.columns {{
    ^bb0(%i: index, %j: index):
      %n = affine.apply affine_map<(i, j) -> (i * {2} + j + 1)>(%i, %j)
      %x = arith.index_cast %n : index to i64
      tensor.yield %x : i64
    } : tensor<?x?xi64>)",
                 name, rows, columns);
}

TEST_F(Structured, AnIndexingMapReadsWhatItsExpressionNames) {
  unsigned defined = 0;
  for (unsigned round = 0; round < 300; ++round) {
    Expression index = drawExpression(draw(1, 3));
    int64_t rows = draw(1, 4), columns = draw(1, 4), length = draw(1, 24);
    std::string text = formatv(
        R"(func.func @main() -> tensor<?x?xi64> {{ {0} {1}
      %r = linalg.generic {{iterator_types = ["parallel", "parallel"],
          indexing_maps = [affine_map<(i, j) -> (0, {2} * 2 + 5)>, affine_map<(i, j) -> (i, j)>]}
          ins(%in : tensor<?x?xi64>) outs(%out : tensor<?x?xi64>) {{
      ^bb0(%x: i64, %y: i64):
        %z = arith.muli %x, %y : i64
        linalg.yield %z : i64
      } -> tensor<?x?xi64>
      return %r : tensor<?x?xi64> })",
        countingTensor("in", 1, length), countingTensor("out", rows, columns),
        index.text);
    std::vector<int64_t> expected;
    bool isInBounds = true;
    for (int64_t n = 0; n < rows * columns; ++n) {
      int64_t place = index.evaluate(n / columns, n % columns) * 2 + 5;
      isInBounds &= 0 <= place && place < length;
      expected.push_back((place + 1) * (n + 1));
    }
    RunResult result = run(text);
    ASSERT_EQ(result.verdict, isInBounds ? Verdict::Tested : Verdict::Undefined)
        << text;
    if (isInBounds)
      ASSERT_EQ(elementsOf(result), expected) << text;
    defined += isInBounds;
  }
  EXPECT_GT(defined, 100U);
}

TEST_F(Structured, UnpackUndoesPack) {
  for (unsigned round = 0; round < 100; ++round) {
    int64_t sizes[] = {draw(1, 7), draw(1, 7)};
    int64_t tiles[] = {draw(1, 4), draw(1, 4)};
    int64_t outer = draw(0, 1), inner = draw(0, 1);
    auto count = [&](int64_t dim) {
      return llvm::divideCeilSigned(sizes[dim], tiles[dim]);
    };
    std::string type =
        formatv("tensor<{0}x{1}x{2}x{3}xi64>", count(outer), count(1 - outer),
                tiles[inner], tiles[1 - inner]);
    std::string layout = formatv(
        "outer_dims_perm = [{0}, {1}] inner_dims_pos = [{2}, {3}] "
        "inner_tiles = [{4}, {5}]",
        outer, 1 - outer, inner, 1 - inner, tiles[inner], tiles[1 - inner]);
    std::string text = formatv(
        R"(func.func @main() -> tensor<?x?xi64> {{ {0}
      %zero = arith.constant 0 : i64
      %tiles = tensor.empty() : {1}
      %plain = tensor.empty(%in.rows, %in.columns) : tensor<?x?xi64>
      %p = linalg.pack %in padding_value(%zero : i64) {2} into %tiles : tensor<?x?xi64> -> {1}
      %r = linalg.unpack %p {2} into %plain : {1} -> tensor<?x?xi64>
      return %r : tensor<?x?xi64> })",
        countingTensor("in", sizes[0], sizes[1]), type, layout);
    std::vector<int64_t> expected(sizes[0] * sizes[1]);
    std::iota(expected.begin(), expected.end(), 1);
    ASSERT_EQ(elementsOf(run(text)), expected) << text;
  }
}
