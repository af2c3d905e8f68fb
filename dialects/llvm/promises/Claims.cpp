#include "dialects/llvm/promises/Claims.h"

#include "dialects/llvm/promises/Attributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SCCIterator.h"

#include <map>

using namespace assay;
using namespace assay::promises;
using namespace mlir;

/// Function attributes of LLVM that promise something, and that have no meaning
/// here.
static constexpr StringLiteral uncheckedFunctionAttributes[] = {
    "mustprogress", "nocallback", "norecurse", "nosync", "speculatable"};

namespace {
/// Whether a declaration or a call makes one claim.
using Claim = std::function<bool(Operation *)>;
} // namespace

static void addArgumentClaims(Operation *holder, unsigned position,
                              bool keepsPositions, std::vector<Claim> &claims) {
  // Where a pass has changed the signature, any argument may be the one.
  auto ofArgument = [=](auto test) {
    return [=](Operation *other) {
      if (keepsPositions)
        return test(other, position);
      auto all = other->getAttrOfType<ArrayAttr>("arg_attrs");
      return llvm::any_of(llvm::seq<unsigned>(all ? all.size() : 1),
                          [&](unsigned index) { return test(other, index); });
    };
  };
  for (Deed deed : {Read, Write, Free, Capture})
    if (ruledOutByArgument(holder, position) & deed)
      claims.emplace_back(ofArgument([=](Operation *other, unsigned index) {
        return ((ruledOutByArgument(other, index) |
                 ruledOutOnArguments(other)) &
                deed) != 0;
      }));
  for (StringRef name : {"llvm.noalias", "llvm.returned"})
    if (argumentAttributes(holder, position).contains(name))
      claims.emplace_back(ofArgument([=](Operation *other, unsigned index) {
        return argumentAttributes(other, index).contains(name);
      }));
}

static void addResultClaims(Operation *holder, std::vector<Claim> &claims) {
  DictionaryAttr own = resultAttributes(holder, 0);
  auto add = [&](auto test) {
    claims.emplace_back(
        [=](Operation *other) { return test(resultAttributes(other, 0)); });
  };
  for (StringRef name : {"llvm.nonnull", "llvm.noundef", "llvm.noalias"})
    if (own.contains(name))
      add([=](DictionaryAttr other) {
        return other.contains(name) ||
               (name != "llvm.noalias" &&
                numberOf(other, "llvm.dereferenceable"));
      });
  for (StringRef name :
       {"llvm.align", "llvm.dereferenceable", "llvm.dereferenceable_or_null"})
    if (uint64_t number = numberOf(own, name); number > (name == "llvm.align"))
      add([=](DictionaryAttr other) {
        return numberOf(other, name) >= number ||
               numberOf(other, name.split("_or_null").first) >= number;
      });
}

static std::vector<Claim> claimsOf(Operation *holder, size_t arguments,
                                   bool keepsPositions) {
  std::vector<Claim> claims;
  for (auto *ruledOut : {ruledOutOnArguments, ruledOutElsewhere})
    for (uint64_t deed = 1; deed <= Unwind; deed *= 2)
      if (ruledOut(holder) & deed)
        claims.emplace_back(
            [=](Operation *other) { return (ruledOut(other) & deed) != 0; });
  auto addPassedThrough = [&](StringRef name) {
    if (hasPassthrough(holder, name))
      claims.emplace_back(
          [=](Operation *other) { return hasPassthrough(other, name); });
  };
  addPassedThrough("noreturn");
  llvm::for_each(uncheckedFunctionAttributes, addPassedThrough);
  for (unsigned position = 0; position < arguments; ++position)
    addArgumentClaims(holder, position, keepsPositions, claims);
  addResultClaims(holder, claims);
  return claims;
}

void promises::checkExternalClaims(Translator &t, Operation *call,
                                   Operation *function) {
  if (!t.module.isTarget() || !(mayPromise(call) || mayPromise(function)))
    return;
  SmallVector<Operation *> source = holdersInSource(t.module, function);
  if (source.empty())
    return;
  bool keepsPositions = Signature(source.front()).arguments.size() ==
                        Signature(function).arguments.size();
  for (Operation *holder : {function, call})
    for (const Claim &claim :
         claimsOf(holder, call->getNumOperands(), keepsPositions)) {
      size_t makers = llvm::count_if(llvm::drop_begin(source), claim);
      if (claim(source.front()) || (makers && makers + 1 == source.size()))
        continue;
      t.module.owesPromises = true;
      t.undefinedIf(t.boolean(makers == 0),
                    "the attributes of an external function claim more than "
                    "those in the source");
      size_t ownMakers =
          llvm::count_if(t.module.symbols.callsOf(function), claim);
      t.giveUpIf(t.boolean(holder == function || ownMakers > makers),
                 "a claim about an external function that the source makes at "
                 "fewer calls");
    }
}

static void forEachUncheckedPromise(Operation *op,
                                    function_ref<void(StringRef)> visit) {
  if (auto load = dyn_cast<LLVM::LoadOp>(op); load && load.getInvariantGroup())
    visit("invariant_group");
  if (auto store = dyn_cast<LLVM::StoreOp>(op);
      store && store.getInvariantGroup())
    visit("invariant_group");
  if (auto call = dyn_cast<LLVM::CallOp>(op);
      call && (call.getTailCallKind() == LLVM::TailCallKind::Tail ||
               call.getTailCallKind() == LLVM::TailCallKind::MustTail))
    visit("tail");
  if (isa<LLVM::BrOp, LLVM::CondBrOp>(op))
    if (auto loop =
            op->getAttrOfType<LLVM::LoopAnnotationAttr>("loop_annotation")) {
      if (!loop.getParallelAccesses().empty())
        visit("parallelAccesses");
      if (loop.getMustProgress() && loop.getMustProgress().getValue())
        visit("mustProgress");
    }
}

/// Of a function op, and of the ops in it.
static std::map<StringRef, unsigned> countUncheckedPromises(Operation *function,
                                                            bool hasOwnLoops) {
  std::map<StringRef, unsigned> counts;
  for (StringRef name : uncheckedFunctionAttributes)
    if (hasPassthrough(function, name))
      ++counts[name];
  for (StringRef name :
       {"no_nans_fp_math", "no_infs_fp_math", "no_signed_zeros_fp_math"})
    if (auto flag = function->getAttrOfType<BoolAttr>(name);
        flag && flag.getValue())
      ++counts[name];
  function->walk([&](Operation *op) {
    forEachUncheckedPromise(op, [&](StringRef name) { ++counts[name]; });
    // The lowering of a loop hands its annotation to the branch.
    if (hasOwnLoops && isa<LoopLikeOpInterface>(op))
      for (NamedAttribute held : op->getDiscardableAttrs())
        if (isa<LLVM::LoopAnnotationAttr>(held.getValue()))
          counts["parallelAccesses"] = counts["mustProgress"] = UINT_MAX / 2;
  });
  return counts;
}

static SmallVector<Operation *> calleesOf(const SymbolIndex &symbols,
                                          Operation *function) {
  SmallVector<Operation *> callees;
  function->walk([&](CallOpInterface call) {
    auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
    callees.push_back(name ? symbols.lookup(call, name) : nullptr);
  });
  return callees;
}

void promises::refuseUncheckedPromises(ModuleTranslator &module,
                                       Operation *function) {
  if (!module.isTarget())
    return;
  std::map<StringRef, unsigned> own = countUncheckedPromises(function, false);
  if (own.empty())
    return;
  const SymbolIndex &source = module.interface.source;
  llvm::SetVector<Operation *> reached;
  if (Operation *original = source.lookupPath(module.symbols.pathOf(function)))
    reached.insert(original);
  for (size_t next = 0; next < reached.size(); ++next) {
    // Inlining copies the promises on a callee's ops any number of times.
    for (auto [name, count] : countUncheckedPromises(reached[next], true))
      if (next == 0 ? count >= own[name]
                    : !llvm::is_contained(uncheckedFunctionAttributes, name))
        own.erase(name);
    for (Operation *callee : calleesOf(source, reached[next]))
      if (callee)
        reached.insert(callee);
  }
  if (!own.empty())
    module.fail(Verdict::Inconclusive, function,
                "the target adds the promise " + own.begin()->first +
                    ", which cannot be checked");
}

static bool hasLoop(Operation *function) {
  return function
      ->walk([](Operation *op) {
        for (Region &region : op->getRegions())
          if (!region.empty())
            for (auto part = llvm::scc_begin(&region.front()); !part.isAtEnd();
                 ++part)
              if (part.hasCycle())
                return WalkResult::interrupt();
        return isa<LoopLikeOpInterface>(op) ? WalkResult::interrupt()
                                            : WalkResult::advance();
      })
      .wasInterrupted();
}

bool promises::plainlyEnds(ModuleTranslator &module, Operation *function) {
  // A function is false here while its callees are being looked at.
  llvm::DenseMap<Operation *, bool> known;
  constexpr unsigned maxDepth = 256;
  auto ends = [&](auto &self, Operation *next, unsigned depth) -> bool {
    if (!next || depth > maxDepth)
      return false;
    if (auto [entry, isNew] = known.try_emplace(next, false); !isNew)
      return entry->second;
    bool result =
        !hasLoop(next) &&
        llvm::all_of(calleesOf(module.symbols, next), [&](Operation *callee) {
          return self(self, callee, depth + 1);
        });
    return known[next] = result;
  };
  return ends(ends, function, 0);
}
