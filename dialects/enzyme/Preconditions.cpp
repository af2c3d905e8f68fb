#include "dialects/enzyme/Preconditions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

static bool isEnzymeOp(Operation *op, StringRef name) {
  StringRef full = op ? op->getName().getStringRef() : "";
  return full.consume_front("enzyme.") && full == name;
}

static bool isSweepLoop(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp, scf::ParallelOp,
             affine::AffineParallelOp>(op);
}

/// The ops around `op` in its function, innermost first.
static SmallVector<Operation *> nestAround(Operation *op) {
  SmallVector<Operation *> nest;
  while ((op = op->getParentOp()) && !isa<FunctionOpInterface, ModuleOp>(op))
    nest.push_back(op);
  return nest;
}

static SmallVector<Operation *> accessesNamed(Value handle, StringRef name) {
  return llvm::filter_to_vector(handle.getUsers(), [&](Operation *user) {
    return isEnzymeOp(user, name);
  });
}

/// The bounds and the step of a loop, or the condition of an if.
static ValueRange controlOperands(Operation *op) {
  return isSweepLoop(op) ? op->getOperands().drop_back(op->getNumResults())
                         : op->getOperands();
}

/// Whether `reverse` is `forward`, an equal constant, or popped after it.
static bool travelsTo(Value forward, Value reverse) {
  Operation *pop = reverse.getDefiningOp();
  if (isEnzymeOp(pop, "pop") && pop->getNumOperands() == 1 &&
      forward != reverse) {
    SmallVector<Operation *> pushes = accessesNamed(pop->getOperand(0), "push");
    if (pushes.size() != 1)
      return false;
    reverse = pushes.front()->getOperands().back();
  }
  Attribute first, second;
  return forward == reverse ||
         (matchPattern(forward, m_Constant(&first)) &&
          matchPattern(reverse, m_Constant(&second)) && first == second);
}

namespace {

class CachePreconditionChecker {
public:
  StringRef checkHandle(Value handle) {
    for (OpOperand &use : handle.getUses()) {
      Operation *user = use.getOwner();
      bool writes = isEnzymeOp(user, "push") || isEnzymeOp(user, "set");
      bool reads = isEnzymeOp(user, "pop") || isEnzymeOp(user, "get");
      if (!(writes || reads) || use.getOperandNumber() != 0 ||
          user->getNumOperands() != (writes ? 2 : 1))
        return "a handle is passed on";
      if (!llvm::all_of(nestAround(user), [](Operation *op) {
            return isSweepLoop(op) || isa<scf::IfOp>(op);
          }))
        return "a handle is used in a region other than a loop or an if";
    }
    SmallVector<Operation *> pushes = accessesNamed(handle, "push");
    SmallVector<Operation *> pops = accessesNamed(handle, "pop");
    if (pushes.empty() && pops.empty())
      return handle.use_empty() ? "" : checkGradient(handle);
    if (llvm::all_of(handle.getUsers(),
                     [](Operation *user) { return nestAround(user).empty(); }))
      return pops.size() > pushes.size() ? "a cache runs empty" : "";
    if (pushes.size() != 1 || pops.size() != 1)
      return "a cache in a loop or an if has not one push and one pop";
    return checkCache(pushes.front(), pops.front());
  }

  /// Call it after all handles.
  StringRef checkReverseLoops() const {
    for (auto [forward, reverse] : partners)
      if (isSweepLoop(reverse) && !popsDirectly.contains(reverse))
        return "all the pops of a loop are under an if";
    return "";
  }

private:
  static StringRef checkGradient(Value gradient) {
    Operation *init = gradient.getDefiningOp();
    if (init->getParentOfType<scf::IfOp>())
      return "a gradient is declared in an if";
    for (Operation *op = init; op; op = op->getNextNode()) {
      if (isEnzymeOp(op, "set") && op->getOperand(0) == gradient)
        return "";
      if (llvm::any_of(gradient.getUsers(),
                       [&](Operation *user) { return op->isAncestor(user); }))
        break;
    }
    return "a gradient is used before it is set";
  }

  StringRef checkCache(Operation *push, Operation *pop) {
    Value value = push->getOperand(1);
    std::pair blocks(push->getBlock(), pop->getBlock());
    if (blocksOfValue.try_emplace(value, blocks).first->second != blocks)
      return "one value is cached in several blocks";
    if (StringRef broken = checkBuffers(push); !broken.empty())
      return broken;

    while (push->getBlock() != pop->getBlock()) {
      Operation *forward = push->getParentOp(), *reverse = pop->getParentOp();
      if (forward->getName() != reverse->getName() ||
          !(isSweepLoop(forward) || isa<scf::IfOp>(forward)) ||
          push->getParentRegion()->getRegionNumber() !=
              pop->getParentRegion()->getRegionNumber())
        return "a push and its pop are not in mirrored nests";
      if (partners.try_emplace(forward, reverse).first->second != reverse)
        return "the caches of one op are popped in several";
      if (forward->getPropertiesAsAttribute() !=
              reverse->getPropertiesAsAttribute() &&
          !haveEqualMaps(forward, reverse))
        return "a reverse loop has another range";
      if (!llvm::equal(controlOperands(forward), controlOperands(reverse),
                       travelsTo))
        return "a reverse op has another range or condition";
      if (!isa<scf::IfOp>(pop))
        popsDirectly.insert(reverse);
      push = forward;
      pop = reverse;
    }
    if (isa<scf::IfOp>(pop) && llvm::any_of(nestAround(pop), isSweepLoop))
      return "all the pops of a loop are under an if";
    return push->isBeforeInBlock(pop) ? "" : "a pop comes before its push";
  }

  /// Two affine loops may differ in how many values they carry.
  static bool haveEqualMaps(Operation *forward, Operation *reverse) {
    return isa<affine::AffineForOp>(forward) &&
           llvm::all_of(
               ArrayRef<StringRef>{"lowerBoundMap", "upperBoundMap", "step"},
               [&](StringRef name) {
                 return forward->getAttr(name) == reverse->getAttr(name);
               });
  }

  static StringRef checkBuffers(Operation *push) {
    auto loops = llvm::filter_to_vector(nestAround(push), isSweepLoop);
    if (loops.empty())
      return "";
    auto usesTensors = [](Operation *loop) {
      return loop->hasAttr("enzyme.cache_use_tensor");
    };
    bool tensors = usesTensors(loops.back());
    for (Operation *loop : loops) {
      if (!loop->getRegion(0).getArgument(0).getType().isIndex())
        return "an induction variable is no index";
      if (usesTensors(loop) != tensors)
        return "a nest mixes buffer kinds";
      if (tensors && loop != loops.back() &&
          !llvm::all_of(controlOperands(loop), [](Value bound) {
            return matchPattern(bound, m_Constant());
          }))
        return "a nest of tensors has an inner trip count that is not constant";
    }
    Value value = push->getOperand(1);
    bool isMemRef = isa<BaseMemRefType>(value.getType());
    if (tensors ? isMemRef : isa<TensorType>(value.getType()))
      return "a nest mixes buffer kinds";
    if (isMemRef && !(value.getDefiningOp<memref::AllocOp>() &&
                      value.getParentBlock() == push->getBlock()))
      return "a memref that a loop caches is not fresh";
    return "";
  }

  DenseMap<Operation *, Operation *> partners;
  DenseSet<Operation *> popsDirectly;
  DenseMap<Value, std::pair<Block *, Block *>> blocksOfValue;
};

} // namespace

StringRef assay::findBrokenCachePrecondition(Operation *program) {
  CachePreconditionChecker checker;
  StringRef broken;
  program->walk([&](Operation *op) {
    if (isEnzymeOp(op, "init") && op->getNumResults() == 1)
      broken = checker.checkHandle(op->getResult(0));
    else if (llvm::any_of(
                 ArrayRef<StringRef>{"push", "pop", "set", "get"},
                 [&](StringRef name) { return isEnzymeOp(op, name); }) &&
             (op->getNumOperands() == 0 ||
              !isEnzymeOp(op->getOperand(0).getDefiningOp(), "init")))
      broken = "a handle does not come straight from an init";
    return broken.empty() ? WalkResult::advance() : WalkResult::interrupt();
  });
  return broken.empty() ? checker.checkReverseLoops() : broken;
}
