// The pass `test-bury`, which hides each function among random, well-defined
// ops: the haystack for tests and benchmarks of the reducer.

#include "oracles/ir/Random.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

/// Grows one chain of i64 values, each of which matters to the last.
class Hay {
public:
  Hay(Value first, uint64_t seed)
      : builder(first.getContext()), loc(first.getLoc()), values{first},
        state(seed) {}

  uint64_t below(uint64_t bound) {
    return assay::core::nextRandom(state) % bound;
  }

  /// Lets the chain depend on a value of the function, if that is an integer.
  void absorb(Value value) {
    auto type = dyn_cast<IntegerType>(value.getType());
    if (type && type.getWidth() < 64)
      value = arith::ExtUIOp::create(builder, loc, last().getType(), value);
    if (value.getType() == last().getType())
      values.push_back(arith::AddIOp::create(builder, loc, last(), value));
  }

  /// Adds a few ops, and returns their number.
  unsigned grow() {
    Value other =
        values[values.size() - 1 - below(std::min<size_t>(values.size(), 8))];
    auto [value, count] = piece(other);
    values.push_back(value);
    return count;
  }

  Value last() const { return values.back(); }

  OpBuilder builder;

private:
  Value mix(Value left, Value right) {
    OperationState op(loc,
                      below(2) && left != right ? "arith.xori" : "arith.addi",
                      {left, right}, {left.getType()});
    return builder.create(op)->getResult(0);
  }
  Value index(int64_t number) {
    return arith::ConstantIndexOp::create(builder, loc, number);
  }

  std::pair<Value, unsigned> piece(Value other) {
    auto yield = [&](Value value) {
      OpBuilder::InsertionGuard guard(builder);
      builder.setInsertionPointAfterValue(value);
      scf::YieldOp::create(builder, loc, value);
    };
    switch (below(10)) {
    case 0: {
      auto loop = scf::ForOp::create(builder, loc, index(0),
                                     index(2 + below(3)), index(1), last());
      OpBuilder::InsertionGuard guard(builder);
      builder.setInsertionPointToStart(loop.getBody());
      yield(mix(loop.getRegionIterArg(0), other));
      return {loop.getResult(0), 6};
    }
    case 1: {
      Value less = arith::CmpIOp::create(
          builder, loc, arith::CmpIPredicate::slt, last(), other);
      auto choice =
          scf::IfOp::create(builder, loc, other.getType(), less, true);
      OpBuilder::InsertionGuard guard(builder);
      for (Region *region : choice.getRegions()) {
        builder.setInsertionPointToStart(&region->front());
        yield(mix(last(), other));
      }
      return {choice.getResult(0), 6};
    }
    case 2: {
      Value slot = memref::AllocaOp::create(
          builder, loc, MemRefType::get({}, other.getType()));
      memref::StoreOp::create(builder, loc, other, slot, ValueRange());
      return {
          mix(last(), memref::LoadOp::create(builder, loc, slot, ValueRange())),
          4};
    }
    case 3:
    case 4: {
      Value odd =
          arith::ConstantIntOp::create(builder, loc, 3 + 2 * below(1000), 64);
      return {arith::MulIOp::create(builder, loc, last(), odd), 2};
    }
    default:
      return {mix(last(), other), 1};
    }
  }

  Location loc;
  SmallVector<Value> values;
  uint64_t state;
};

struct BuryPass : PassWrapper<BuryPass, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BuryPass)

  BuryPass() = default;
  BuryPass(const BuryPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "test-bury"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry
        .insert<arith::ArithDialect, memref::MemRefDialect, scf::SCFDialect>();
  }

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!function.getBody().hasOneBlock() || !function.isPublic())
      return;
    Block &body = function.front();
    Hay hay(body.addArgument(IntegerType::get(&getContext(), 64),
                             function.getLoc()),
            seed);
    SmallVector<Operation *> needle(llvm::make_pointer_range(body));
    unsigned made = 0;
    for (auto [position, op] : llvm::enumerate(needle)) {
      hay.builder.setInsertionPoint(op);
      for (Value operand : op->getOperands())
        if (hay.below(2))
          hay.absorb(operand);
      while (made * needle.size() < numOps * (position + 1))
        made += hay.grow();
    }
    Operation *exit = body.getTerminator();
    exit->insertOperands(exit->getNumOperands(), hay.last());
    function.setType(FunctionType::get(&getContext(), body.getArgumentTypes(),
                                       exit->getOperandTypes()));
  }

  Option<unsigned> numOps{*this, "ops", llvm::cl::init(500)};
  Option<unsigned> seed{*this, "seed", llvm::cl::init(0)};
};

} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "bury", LLVM_VERSION_STRING,
          [] { PassRegistration<BuryPass>(); }};
}
