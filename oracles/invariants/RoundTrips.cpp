#include "oracles/invariants/RoundTrips.h"

#include "oracles/invariants/AffineForms.h"
#include "oracles/invariants/SyntaxTable.h"
#include "passes/input/Source.h"
#include "passes/ir/Surgery.h"
#include "registry/Registry.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace assay;

static CopyFault faultOf(Operation *op, const Twine &what) {
  return {op->getName().getStringRef().str(), what.str()};
}

static SmallVector<Operation *> opsInOrder(ModuleOp module) {
  SmallVector<Operation *> ops;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// Reading gives each distinct attribute a new identity, and each resource a
/// new name.
static std::string withoutIdentities(StringRef printed) {
  llvm::Regex resource("dense_resource<[^>]*>");
  std::string text = printed.split("\n{-#").first.str();
  while (resource.match(text))
    text = resource.sub("resource", text);
  return text;
}

template <typename TypeOrAttribute>
static bool readAlike(TypeOrAttribute left, TypeOrAttribute right) {
  return left == right || (left && right &&
                           withoutIdentities(debugString(left)) ==
                               withoutIdentities(debugString(right)));
}

static bool areAttributesAlike(Attribute left, Attribute right) {
  if (!left || !right || left == right)
    return left == right;
  if (isa<ArrayAttr>(left) && isa<ArrayAttr>(right))
    return llvm::equal(cast<ArrayAttr>(left), cast<ArrayAttr>(right),
                       areAttributesAlike);
  return areAffineAlike(left, right) || readAlike(left, right);
}

/// How far an attribute that only one side has is taken for its default.
enum class Defaults {
  Declared,
  /// Also what the custom form leaves out, where both modules print alike.
  Spelled,
  /// The same, for each op that prints alike. That is slow to find out.
  SpelledByOp,
};

static std::string printAlone(Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream,
            OpPrintingFlags().assumeVerified().skipRegions().useLocalScope());
  return withoutIdentities(text);
}

/// What defaults are: zero, one, false, `none`, or a list of nothing else.
static bool isBlank(Attribute attribute) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().ule(integer.getType().isInteger(1) ? 0 : 1);
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return llvm::all_of(array, isBlank);
  if (auto dictionary = dyn_cast<DictionaryAttr>(attribute))
    return dictionary.empty();
  if (auto array = dyn_cast<DenseArrayAttr>(attribute))
    return array.empty();
  return debugString(attribute).ends_with("<none>");
}

static std::optional<std::string>
differingAttribute(Operation *left, Operation *right, Defaults defaults) {
  NamedAttrList ours(attributesOf(left)), theirs(attributesOf(right));
  for (NamedAttrList *list : {&ours, &theirs}) {
    left->getName().populateDefaultAttrs(*list);
    for (StringRef name : registered<SyntaxTable>().caches)
      list->erase(name);
  }
  for (NamedAttribute each : llvm::concat<const NamedAttribute>(
           ArrayRef(ours.getAttrs()), ArrayRef(theirs.getAttrs()))) {
    Attribute before = ours.get(each.getName());
    Attribute after = theirs.get(each.getName());
    // These are compared together with the operands.
    if (hasInlineMaps(left) && (isa<AffineMapAttr>(each.getValue()) ||
                                each.getName() == "operandSegmentSizes"))
      continue;
    bool isDefault = !before || (!after && isBlank(before));
    if (areAttributesAlike(before, after))
      continue;
    if (!isDefault || defaults == Defaults::Declared ||
        (defaults == Defaults::SpelledByOp &&
         printAlone(left) != printAlone(right)))
      return each.getName().str();
  }
  return std::nullopt;
}

/// Compares all but the operands and successors, and pairs what the two define.
static std::optional<std::string> pairUp(Operation *left, Operation *right,
                                         IRMapping &pairs, Defaults defaults) {
  auto pairValues = [&](ValueRange ours, ValueRange theirs) {
    pairs.map(ours, theirs);
    return llvm::equal(ours.getTypes(), theirs.getTypes(), readAlike<Type>);
  };
  if (left->getName() != right->getName())
    return "it becomes " + right->getName().getStringRef().str();
  if (std::optional<std::string> name =
          differingAttribute(left, right, defaults))
    return "its attribute '" + *name + "' changes";
  if (!pairValues(left->getResults(), right->getResults()))
    return "its results change";
  auto pairBlocks = [&](Block &ours, Block &theirs) {
    pairs.map(&ours, &theirs);
    return pairValues(ours.getArguments(), theirs.getArguments()) &&
           ours.getOperations().size() == theirs.getOperations().size();
  };
  if (!llvm::equal(left->getRegions(), right->getRegions(),
                   [&](Region &ours, Region &theirs) {
                     return llvm::equal(ours, theirs, pairBlocks);
                   }))
    return "its regions change";
  return std::nullopt;
}

static std::optional<CopyFault>
firstDifference(ModuleOp original, ModuleOp copy, Defaults defaults) {
  if (areSameModule(original, copy))
    return std::nullopt;
  SmallVector<Operation *> ours = opsInOrder(original),
                           theirs = opsInOrder(copy);
  IRMapping pairs;
  for (auto [left, right] : llvm::zip(ours, theirs))
    if (std::optional<std::string> what = pairUp(left, right, pairs, defaults))
      return faultOf(left, *what);
  auto arePaired = [&](auto left, auto right) {
    return pairs.lookupOrNull(left) == right;
  };
  for (auto [left, right] : llvm::zip(ours, theirs))
    if (!(hasInlineMaps(left) ? haveInlineMapsAlike(left, right, pairs)
                              : llvm::equal(left->getOperands(),
                                            right->getOperands(), arePaired)) ||
        !llvm::equal(left->getSuccessors(), right->getSuccessors(), arePaired))
      return faultOf(left, "its operands or successors change");
  return std::nullopt;
}

std::optional<CopyFault> assay::findDifference(ModuleOp original,
                                               ModuleOp copy) {
  return firstDifference(original, copy, Defaults::Declared);
}

/// The op whose text holds `line`, or else the one that `complaint` names.
static std::string opComplainedOf(StringRef complaint, unsigned line,
                                  ModuleOp module,
                                  const AsmState::LocationMap &places) {
  auto [before, after] = complaint.split("' op ");
  if (!after.empty())
    return before.rsplit('\'').second.str();
  Operation *culprit = module;
  for (Operation *op : opsInOrder(module))
    if (auto place = places.find(op);
        place != places.end() && place->second.first <= line)
      culprit = op;
  return culprit->getName().getStringRef().str();
}

static std::optional<CopyFault>
faultOnReading(ModuleOp module, StringRef form, std::string bytes,
               const AsmState::LocationMap &places) {
  Source source{std::move(bytes)};
  // That limit is ours.
  if (llvm::errorToBool(checkNesting(source)))
    return std::nullopt;
  auto copy = parseSource(source, *module.getContext());
  if (copy) {
    std::optional<CopyFault> fault = findDifference(module, **copy);
    // A parser may fill in a default, and a printer leave one out.
    if (fault) {
      bool printAlike = withoutIdentities(printModule(module)) ==
                        withoutIdentities(printModule(**copy));
      fault = firstDifference(module, **copy,
                              printAlike ? Defaults::Spelled
                                         : Defaults::SpelledByOp);
    }
    if (fault)
      fault->what = ("through " + form + ", " + fault->what).str();
    return fault;
  }
  std::string message = llvm::toString(copy.takeError());
  auto [place, complaint] = StringRef(message).split(": ");
  unsigned line = 0;
  place.split(':').second.consumeInteger(10, line);
  return CopyFault{opComplainedOf(complaint, line, module, places),
                   ("its " + form + " does not read back: " + complaint).str()};
}

static std::optional<CopyFault> faultOfText(ModuleOp module, bool isGeneric) {
  AsmState::LocationMap places;
  AsmState state(
      module, OpPrintingFlags().assumeVerified().printGenericOpForm(isGeneric),
      &places);
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, state);
  return faultOnReading(module, isGeneric ? "generic text" : "custom text",
                        std::move(text), places);
}

bool assay::survivesText(ModuleOp module) {
  return !faultOfText(module, /*isGeneric=*/false);
}

static std::optional<std::string> writeBytecode(ModuleOp module) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  if (failed(writeBytecodeToFile(module, stream)))
    return std::nullopt;
  return bytes;
}

std::optional<CopyFault> assay::findRoundTripFault(ModuleOp module) {
  for (bool isGeneric : {false, true})
    if (std::optional<CopyFault> fault = faultOfText(module, isGeneric))
      return fault;
  std::optional<std::string> bytes = writeBytecode(module);
  if (!bytes)
    return faultOf(module, "its bytecode cannot be written");
  return faultOnReading(module, "bytecode", std::move(*bytes),
                        AsmState::LocationMap());
}

std::optional<CopyFault> assay::findCloneFault(ModuleOp original, ModuleOp copy,
                                               const IRMapping &mapping) {
  auto isImage = [&](auto ours, auto theirs) {
    return ours != theirs && mapping.lookupOrNull(ours) == theirs;
  };
  auto isBlockImage = [&](Block &ours, Block &theirs) {
    return isImage(&ours, &theirs) &&
           llvm::equal(ours.getArguments(), theirs.getArguments(), isImage);
  };
  for (auto [ours, theirs] :
       llvm::zip(opsInOrder(original), opsInOrder(copy))) {
    if (!isImage(ours, theirs) ||
        !llvm::equal(ours->getResults(), theirs->getResults(), isImage) ||
        !llvm::equal(ours->getRegions(), theirs->getRegions(),
                     [&](Region &left, Region &right) {
                       return llvm::equal(left, right, isBlockImage);
                     }))
      return faultOf(ours, "the mapping lacks it, or a part of it");
    if (!llvm::equal(ours->getOperands(), theirs->getOperands(), isImage) ||
        !llvm::equal(ours->getSuccessors(), theirs->getSuccessors(), isImage))
      return faultOf(ours, "it uses what is not the image of its operand");
  }
  return findDifference(original, copy);
}
