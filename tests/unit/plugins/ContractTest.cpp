// Each clause of the tiling contracts fires on a real result with one planted
// breach.

#include "plugins/tiling/Contract.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/TilingInterfaceImpl.h"
#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace assay::tiling;

namespace {

constexpr const char *chain = R"(
func.func @f(%a: tensor<4x6xi32>, %b: tensor<6x4xi32>, %c: tensor<4x4xi32>)
    -> tensor<4x4xi32> {
  %0 = linalg.copy ins(%a : tensor<4x6xi32>) outs(%a : tensor<4x6xi32>)
      -> tensor<4x6xi32>
  %1 = linalg.matmul ins(%0, %b : tensor<4x6xi32>, tensor<6x4xi32>)
      outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  %2 = linalg.copy ins(%1 : tensor<4x4xi32>) outs(%c : tensor<4x4xi32>)
      -> tensor<4x4xi32>
  return %2 : tensor<4x4xi32>
})";

class TilingContract : public testing::Test {
protected:
  TilingContract() {
    DialectRegistry registry;
    registry
        .insert<func::FuncDialect, linalg::LinalgDialect, scf::SCFDialect>();
    linalg::registerTilingInterfaceExternalModels(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
    module = parseSourceString<ModuleOp>(chain, &context);
    module->walk([&](linalg::MatmulOp op) {
      matmul = cast<TilingInterface>(op.getOperation());
    });
    producer = matmul->getPrevNode();
    consumer = matmul->getNextNode();
    detached = producer->clone();
  }

  scf::SCFTilingOptions bySizes(ArrayRef<int64_t> sizes) {
    return scf::SCFTilingOptions().setTileSizes(
        getAsIndexOpFoldResult(&context, sizes));
  }

  scf::SCFTilingResult tiled(const scf::SCFTilingOptions &options) {
    return *scf::tileUsingSCF(rewriter, matmul, options);
  }

  /// The breach after `plant` has spoiled a sound result.
  std::string breachAfter(function_ref<void(scf::SCFTilingResult &)> plant) {
    scf::SCFTilingResult result = tiled(bySizes({2, 3}));
    EXPECT_EQ(checkContract(*module, matmul, full, result), std::nullopt);
    plant(result);
    return checkContract(*module, matmul, full, result).value_or("none");
  }

  static constexpr auto full = ReductionTilingStrategy::FullReduction;
  MLIRContext context{MLIRContext::Threading::DISABLED};
  IRRewriter rewriter{&context};
  OwningOpRef<ModuleOp> module;
  OwningOpRef<Operation *> detached;
  TilingInterface matmul;
  Operation *producer = nullptr;
  Operation *consumer = nullptr;
};

TEST_F(TilingContract, ReplacementsMatchTheResults) {
  EXPECT_EQ(breachAfter([](auto &result) { result.replacements.clear(); }),
            "`replacements` differ in number from the op's results: 0 for 1");
  EXPECT_EQ(breachAfter([&](auto &result) {
              result.replacements[0] = producer->getResult(0);
            }),
            "`replacements` differ in type from the op's results: "
            "tensor<4x6xi32> for tensor<4x4xi32>");
  EXPECT_EQ(breachAfter([](auto &result) { result.replacements[0] = Value(); }),
            "`replacements` holds a value that is not in the IR");
}

TEST_F(TilingContract, LoopsNestAndHoldTheTiledOps) {
  EXPECT_EQ(breachAfter([](auto &result) {
              std::swap(result.loops[0], result.loops[1]);
            }),
            "`loops` are not nested, each in the one before");
  EXPECT_EQ(breachAfter([](auto &result) { result.loops[1] = {}; }),
            "`loops` holds an op that is not in the IR");
  EXPECT_EQ(breachAfter([&](auto &result) { result.tiledOps[0] = matmul; }),
            "`tiledOps` holds an op outside the innermost loop");
  EXPECT_EQ(breachAfter([&](auto &result) { result.tiledOps[0] = *detached; }),
            "`tiledOps` holds an op that is not in the IR");
}

TEST_F(TilingContract, InitialValuesStartTheOuterLoop) {
  EXPECT_EQ(breachAfter([](auto &result) {
              result.initialValues[0] = result.loops[1].getInits()[0];
            }),
            "`initialValues` are not what the outer loop starts from");
}

TEST_F(TilingContract, SlicesAreLive) {
  EXPECT_EQ(breachAfter([&](auto &result) {
              result.generatedSlices.push_back(*detached);
            }),
            "`generatedSlices` holds an op that is not in the IR");
}

TEST_F(TilingContract, OnlyPartialReductionsMerge) {
  auto partial = ReductionTilingStrategy::PartialReductionOuterReduction;
  scf::SCFTilingResult result = tiled(
      bySizes({0, 0, 2}).setReductionTilingStrategy(partial).setReductionDims(
          {2}));
  EXPECT_EQ(checkContract(*module, matmul, partial, result), std::nullopt);
  EXPECT_EQ(checkContract(*module, matmul, full, result),
            "`mergeOps` is not empty for a full reduction");
  result.mergeOps[0] = *detached;
  EXPECT_EQ(checkContract(*module, matmul, partial, result),
            "`mergeOps` holds an op that is not in the IR");
}

TEST_F(TilingContract, LoopClausesNeedLoops) {
  scf::SCFTilingResult result = tiled(bySizes({0, 0, 0}));
  ASSERT_TRUE(result.loops.empty());
  result.initialValues.clear();
  EXPECT_EQ(checkContract(*module, matmul, full, result), std::nullopt);
}

TEST_F(TilingContract, ProducerFusion) {
  scf::SCFTileAndFuseResult result = *scf::tileConsumerAndFuseProducersUsingSCF(
      rewriter, matmul,
      scf::SCFTileAndFuseOptions().setTilingOptions(bySizes({2})));
  EXPECT_EQ(checkContract(*module, matmul, result), std::nullopt);
  result.tiledAndFusedOps.insert(producer);
  EXPECT_EQ(checkContract(*module, matmul, result), std::nullopt);
  result.tiledAndFusedOps.remove_if(
      [&](Operation *op) { return op != producer; });
  EXPECT_EQ(checkContract(*module, matmul, result),
            "`tiledAndFusedOps` holds an op outside the innermost loop");
  result.fusedProducers.insert(*detached);
  EXPECT_EQ(checkContract(*module, matmul, result),
            "`fusedProducers` holds an op that is not in the IR");
  result.replacements.clear();
  EXPECT_EQ(checkContract(*module, matmul, result),
            "`replacements` lack a result of the consumer");
}

TEST_F(TilingContract, ConsumerFusion) {
  scf::SCFTilingResult tiling = tiled(bySizes({2}));
  rewriter.replaceOp(matmul, tiling.replacements);
  scf::SCFFuseConsumerOfSliceResult result =
      *scf::tileAndFuseConsumer(rewriter, consumer, tiling.loops);
  auto check = [&] {
    return checkContract(*module, consumer, tiling.loops, result);
  };
  EXPECT_EQ(check(), std::nullopt);
  consumer->getBlock()->getTerminator()->setOperands(consumer->getResults());
  EXPECT_EQ(check(), "the untiled consumer's results are still used");
  result.origConsumerOperands.clear();
  EXPECT_EQ(check(), "the original and the fused operands differ in number");
  result.tiledOps[0] = consumer;
  EXPECT_EQ(check(), "`tiledOps` holds an op outside the innermost loop");
}

} // namespace
