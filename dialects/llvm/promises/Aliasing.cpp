#include "dialects/llvm/promises/Aliasing.h"

#include "dialects/llvm/watches/Watches.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace assay::promises;
using namespace mlir;
using ScopedOp = LLVM::AliasAnalysisOpInterface;

/// The classes of an access that is `own` among `kinds`, which take the bits
/// from `firstBit` on.
template <typename Kind>
static AccessClasses
classesAmong(Translator &t, ArrayRef<Kind> kinds, const Kind &own,
             unsigned firstBit, bool (*areApart)(const Kind &, const Kind &)) {
  AccessClasses classes;
  if (firstBit + kinds.size() > 64) {
    t.module.fail(
        Verdict::Inconclusive, nullptr,
        "the limit of " + Twine(64 - firstBit) +
            (firstBit ? " TBAA tags" : " sets of alias scopes in a domain"));
    return classes;
  }
  for (auto [index, kind] : llvm::enumerate(kinds)) {
    uint64_t bit = uint64_t{1} << (firstBit + index);
    classes.own |= kind == own ? bit : 0;
    classes.conflicts |= areApart(own, kind) ? bit : 0;
  }
  return classes;
}

static Watches::Scopes scopesIn(Attribute domain, ScopedOp access) {
  auto select = [&](ArrayAttr all) {
    SmallVector<Attribute, 2> scopes;
    if (all)
      for (auto scope : all.getAsRange<LLVM::AliasScopeAttr>())
        if (scope.getDomain() == domain)
          scopes.push_back(scope);
    return scopes;
  };
  return {select(access.getAliasScopesOrNull()),
          select(access.getNoAliasScopesOrNull())};
}

static llvm::SmallSetVector<Attribute, 2> domainsOf(ScopedOp access) {
  llvm::SmallSetVector<Attribute, 2> domains;
  for (ArrayAttr all :
       {access.getAliasScopesOrNull(), access.getNoAliasScopesOrNull()})
    if (all)
      for (auto scope : all.getAsRange<LLVM::AliasScopeAttr>())
        domains.insert(scope.getDomain());
  return domains;
}

static bool scopesAreApart(const Watches::Scopes &a, const Watches::Scopes &b) {
  auto excludes = [](const Watches::Scopes &one, const Watches::Scopes &other) {
    return !other.first.empty() &&
           llvm::all_of(other.first, [&](Attribute scope) {
             return llvm::is_contained(one.second, scope);
           });
  };
  return excludes(a, b) || excludes(b, a);
}

Scalar promises::beginAliasScopes(Translator &t, Operation *function) {
  Scalar first;
  if (Watches *watches = Watches::find(t.module))
    watches->domains.clear();
  function->walk([&](ScopedOp access) {
    for (Attribute name : domainsOf(access)) {
      Watches &watches = Watches::of(t.module);
      Watches::Domain &domain = watches.domains[name];
      if (!domain.slot)
        domain.slot = watches.begin(t, {}, {});
      first = first ? first : domain.slot;
      if (Watches::Scopes scopes = scopesIn(name, access);
          !llvm::is_contained(domain.kinds, scopes))
        domain.kinds.push_back(scopes);
    }
  });
  return first;
}

/// The member of `type` that holds `offset`, which becomes relative to it. A
/// scalar type has its parent as its only member.
static Attribute enterMember(Attribute type, int64_t &offset) {
  auto descriptor = dyn_cast<LLVM::TBAATypeDescriptorAttr>(type);
  if (!descriptor || descriptor.getMembers().empty())
    return nullptr;
  LLVM::TBAAMemberAttr found = descriptor.getMembers().front();
  for (LLVM::TBAAMemberAttr member : descriptor.getMembers())
    if (member.getOffset() <= offset)
      found = member;
  offset -= found.getOffset();
  return found.getTypeDesc();
}

/// Whether the path of `from` leads through the place of `to`. `root` is where
/// the path ends.
static bool reaches(LLVM::TBAATagAttr from, LLVM::TBAATagAttr to,
                    Attribute &root) {
  int64_t offset = from.getOffset();
  for (Attribute type = from.getBaseType(); type;
       type = enterMember(type, offset)) {
    if (type == to.getBaseType() &&
        (offset == to.getOffset() || type == to.getAccessType() ||
         type == from.getAccessType()))
      return true;
    root = type;
  }
  return false;
}

static bool tagsAreApart(const Attribute &a, const Attribute &b) {
  auto first = cast<LLVM::TBAATagAttr>(a), second = cast<LLVM::TBAATagAttr>(b);
  Attribute roots[2];
  return !reaches(first, second, roots[0]) &&
         !reaches(second, first, roots[1]) && roots[0] == roots[1];
}

/// The export to LLVM drops the tags of an access that has several.
static LLVM::TBAATagAttr tagOf(ScopedOp access) {
  ArrayAttr tags = access.getTBAATagsOrNull();
  return tags && tags.size() == 1 ? cast<LLVM::TBAATagAttr>(tags[0]) : nullptr;
}

static AccessClasses classesInWholeRun(Translator &t, ScopedOp access) {
  AccessClasses classes;
  LLVM::TBAATagAttr tag = tagOf(access);
  if (tag) {
    llvm::SetVector<Attribute> &tags = Watches::of(t.module).typeTags;
    if (tags.empty())
      t.module.root.walk([&](ScopedOp other) {
        if (Attribute found = tagOf(other))
          tags.insert(found);
      });
    classes = classesAmong<Attribute>(t, tags.getArrayRef(), tag,
                                      Watches::firstFreeClass, tagsAreApart);
  }
  auto load = dyn_cast<LLVM::LoadOp>(*access);
  if (load && (load.getInvariant() || (tag && tag.getConstant()))) {
    Watches::of(t.module).recordWrites();
    classes.own |= Watches::invariantLoad;
    classes.conflicts |= Watches::anyAccess;
  }
  return classes;
}

AccessPromises::AccessPromises(Translator &t, Operation *op) : t(t) {
  auto access = dyn_cast<ScopedOp>(op);
  if (!access)
    return;
  auto add = [&](Scalar slot, AccessClasses classes) {
    saved.emplace_back(slot,
                       Watches::of(t.module).addClasses(t, slot, classes));
  };
  if (AccessClasses classes = classesInWholeRun(t, access); classes.own)
    add(t.i64(Watches::wholeRun), classes);
  for (Attribute name : domainsOf(access)) {
    // The initializer of a global has no watches.
    const Watches::Domain &domain = Watches::of(t.module).domains[name];
    if (domain.slot.emitter == &t)
      add(domain.slot,
          classesAmong<Watches::Scopes>(t, domain.kinds, scopesIn(name, access),
                                        0, scopesAreApart));
  }
}

AccessPromises::~AccessPromises() {
  for (const auto &[slot, before] : saved)
    Watches::of(t.module).restoreClasses(t, slot, before);
}

static void markInvariant(Translator &t, Value pointer, int64_t size,
                          bool isOn) {
  core::Pointer first = t.pointer(pointer);
  t.ifThen(t.isDefinite(first.block) & t.isDefinite(first.offset), [&] {
    Scalar end = t.sizeOf(first.block);
    t.ifThen(t.ult(first.offset, end), [&] {
      // A size of -1 stands for all that follows.
      Watches::of(t.module).setInvariant(
          t, first, t.apply(core::Op::UMin, t.i64(size), end - first.offset),
          isOn);
    });
  });
}

void promises::addAliasingIntrinsics(SemanticsTable &table) {
  table.op<LLVM::NoAliasScopeDeclOp>([](Translator &t,
                                        LLVM::NoAliasScopeDeclOp op) {
    Watches *watches = Watches::find(t.module);
    if (Scalar slot =
            watches ? watches->domains.lookup(op.getScope().getDomain()).slot
                    : Scalar())
      watches->renew(t, slot);
  });
  table.op<LLVM::InvariantStartOp>(
      [](Translator &t, LLVM::InvariantStartOp op) {
        markInvariant(t, op.getPtr(), op.getSize(), true);
        t.bind(op, t.unspecifiedOf(op.getType()));
      });
  table.op<LLVM::InvariantEndOp>([](Translator &t, LLVM::InvariantEndOp op) {
    markInvariant(t, op.getPtr(), op.getSize(), false);
  });
}
