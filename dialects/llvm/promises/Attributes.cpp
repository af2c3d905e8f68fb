#include "dialects/llvm/promises/Attributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace assay;
using namespace assay::promises;
using namespace mlir;

static DictionaryAttr attributesAt(Operation *holder, StringRef list,
                                   unsigned position) {
  auto all = holder->getAttrOfType<ArrayAttr>(list);
  auto own = all && position < all.size()
                 ? dyn_cast<DictionaryAttr>(all[position])
                 : nullptr;
  return own ? own : DictionaryAttr::get(holder->getContext());
}

DictionaryAttr promises::argumentAttributes(Operation *holder,
                                            unsigned position) {
  return attributesAt(holder, "arg_attrs", position);
}

DictionaryAttr promises::resultAttributes(Operation *holder,
                                          unsigned position) {
  return attributesAt(holder, "res_attrs", position);
}

uint64_t promises::numberOf(DictionaryAttr attributes, StringRef name) {
  auto number = attributes.getAs<IntegerAttr>(name);
  return number ? number.getValue().getLimitedValue() : 0;
}

bool promises::hasPassthrough(Operation *function, StringRef name) {
  auto all = function->getAttrOfType<ArrayAttr>("passthrough");
  return all &&
         llvm::is_contained(all, StringAttr::get(function->getContext(), name));
}

bool promises::mayPromise(Operation *holder) {
  for (StringRef name : {"arg_attrs", "res_attrs", "passthrough"})
    if (holder->getAttr(name))
      return true;
  return ruledOutOnArguments(holder) || ruledOutElsewhere(holder);
}

uint64_t promises::ruledOutBy(DictionaryAttr attributes) {
  auto deedsIf = [&](StringRef name, uint64_t deeds) {
    return attributes.contains(name) ? deeds : 0;
  };
  return deedsIf("llvm.readnone", Read | Write | Free) |
         deedsIf("llvm.readonly", Write | Free) |
         deedsIf("llvm.writeonly", Read) | deedsIf("llvm.nofree", Free) |
         deedsIf("llvm.nocapture", Capture);
}

uint64_t promises::ruledOutByArgument(Operation *holder, unsigned position) {
  DictionaryAttr attributes = argumentAttributes(holder, position);
  // The callee works on a copy.
  return attributes.contains("llvm.byval") ? Write | Free | Capture
                                           : ruledOutBy(attributes);
}

static LLVM::MemoryEffectsAttr effectsOf(Operation *holder) {
  if (!holder->hasAttr("llvm.readnone"))
    return holder->getAttrOfType<LLVM::MemoryEffectsAttr>("memory_effects");
  constexpr auto none = LLVM::ModRefInfo::NoModRef;
  return LLVM::MemoryEffectsAttr::get(holder->getContext(), none, none, none,
                                      none, none, none);
}

static uint64_t ruledOutUnder(LLVM::ModRefInfo allowed, uint64_t reading = Read,
                              uint64_t writing = Write | Free) {
  using Info = LLVM::ModRefInfo;
  return (allowed == Info::NoModRef || allowed == Info::Mod ? reading : 0) |
         (allowed == Info::NoModRef || allowed == Info::Ref ? writing : 0);
}

uint64_t promises::ruledOutOnArguments(Operation *holder) {
  LLVM::MemoryEffectsAttr effects = effectsOf(holder);
  return (effects ? ruledOutUnder(effects.getArgMem()) : 0) |
         (hasPassthrough(holder, "nofree") ? Free : uint64_t{0});
}

uint64_t promises::ruledOutElsewhere(Operation *holder) {
  uint64_t deeds = 0;
  if (LLVM::MemoryEffectsAttr effects = effectsOf(holder))
    deeds =
        ruledOutUnder(effects.getOther()) |
        ruledOutUnder(effects.getInaccessibleMem(), ReadHidden, WriteHidden);
  if (hasPassthrough(holder, "nofree"))
    deeds |= Free;
  if (holder->hasAttr("will_return") || hasPassthrough(holder, "willreturn"))
    deeds |= Hang;
  if (holder->hasAttr("no_unwind") || hasPassthrough(holder, "nounwind"))
    deeds |= Unwind;
  return deeds;
}

CallPromises promises::promisesOfCallee(Operation *holder) {
  CallPromises all{ruledOutOnArguments(holder), ruledOutElsewhere(holder),
                   hasPassthrough(holder, "noreturn"),
                   /*mayGivePoison=*/isa<LLVM::LLVMFuncOp>(holder)};
  // The world outside hides these too.
  if (LLVM::MemoryEffectsAttr effects = effectsOf(holder))
    for (LLVM::ModRefInfo allowed :
         {effects.getErrnoMem(), effects.getTargetMem0(),
          effects.getTargetMem1()})
      all.elsewhere &= ~(ReadHidden | WriteHidden) |
                       ruledOutUnder(allowed, ReadHidden, WriteHidden);
  return all;
}

SmallVector<Operation *> promises::holdersInSource(ModuleTranslator &module,
                                                   Operation *function) {
  const SymbolIndex &source = module.interface.source;
  Operation *original = source.lookupPath(module.symbols.pathOf(function));
  if (!original)
    return {};
  SmallVector<Operation *> holders = {original};
  llvm::append_range(holders, source.callsOf(original));
  return holders;
}
