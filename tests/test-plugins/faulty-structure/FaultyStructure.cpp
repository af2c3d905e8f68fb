// One planted fault for each structure oracle. Every output verifies, and one
// ordinary run shows no finding.

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

/// An op that has a syntax of its own.
template <typename Derived>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): as in mlir::Op
struct NoteOp : Op<Derived, OpTrait::ZeroOperands, OpTrait::ZeroResults> {
  using Op<Derived, OpTrait::ZeroOperands, OpTrait::ZeroResults>::Op;
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

/// Its custom text leaves out its attributes.
struct TerseOp : NoteOp<TerseOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TerseOp)
  using NoteOp::NoteOp;
  static StringRef getOperationName() { return "planted.terse"; }
  void print(OpAsmPrinter &) {}
  static ParseResult parse(OpAsmParser &, OperationState &) {
    return success();
  }
};

/// Its parser does not know a word that its printer writes.
struct WordyOp : NoteOp<WordyOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WordyOp)
  using NoteOp::NoteOp;
  static StringRef getOperationName() { return "planted.wordy"; }
  void print(OpAsmPrinter &printer) { printer << " loudly"; }
  static ParseResult parse(OpAsmParser &parser, OperationState &) {
    return parser.parseKeyword("softly");
  }
};

/// A number that is lost in a copy, unless that comes from bytecode.
struct Fleeting {
  Fleeting() = default;
  Fleeting(const Fleeting &other) : weight(other.wasRead ? other.weight : 0) {}
  Fleeting &operator=(const Fleeting &) = default;
  bool operator==(const Fleeting &other) const {
    return weight == other.weight;
  }
  int64_t weight = 0;
  bool wasRead = false;
};

/// An op with the property `weight`, which is kept in a `Storage`.
template <typename Derived, typename Storage>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): as in mlir::Op
struct WeightedOp : Op<Derived, BytecodeOpInterface::Trait> {
  using Op<Derived, BytecodeOpInterface::Trait>::Op;
  using Properties = Storage;
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  static LogicalResult
  setPropertiesFromAttr(Storage &own, Attribute given,
                        function_ref<InFlightDiagnostic()>) {
    own.weight =
        cast<DictionaryAttr>(given).getAs<IntegerAttr>("weight").getInt();
    return success();
  }
  static Attribute getPropertiesAsAttr(MLIRContext *context,
                                       const Storage &own) {
    Builder builder(context);
    return builder.getDictionaryAttr(
        builder.getNamedAttr("weight", builder.getI64IntegerAttr(own.weight)));
  }
  static llvm::hash_code computePropertiesHash(const Storage &own) {
    return llvm::hash_value(own.weight);
  }
  static std::optional<Attribute> getInherentAttr(MLIRContext *,
                                                  const Storage &, StringRef) {
    return std::nullopt;
  }
  static void setInherentAttr(Storage &, StringRef, Attribute) {}
  static void populateInherentAttrs(MLIRContext *, const Storage &,
                                    NamedAttrList &) {}
  static LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &,
                                           function_ref<InFlightDiagnostic()>) {
    return success();
  }
  static LogicalResult readProperties(DialectBytecodeReader &reader,
                                      OperationState &state) {
    return reader.readSignedVarInt(
        state.template getOrAddProperties<Storage>().weight);
  }
  void writeProperties(DialectBytecodeWriter &writer) {
    writer.writeSignedVarInt(this->getProperties().weight);
  }
};

/// Its clone has lost its property.
struct FleetingOp : WeightedOp<FleetingOp, Fleeting> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FleetingOp)
  using WeightedOp::WeightedOp;
  static StringRef getOperationName() { return "planted.fleeting"; }
  static LogicalResult readProperties(DialectBytecodeReader &reader,
                                      OperationState &state) {
    state.getOrAddProperties<Fleeting>().wasRead = true;
    return WeightedOp::readProperties(reader, state);
  }
};

struct Lasting {
  bool operator==(const Lasting &) const = default;
  int64_t weight = 0;
};

/// Its bytecode has only two bits of its property.
struct ClippedOp : WeightedOp<ClippedOp, Lasting> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ClippedOp)
  using WeightedOp::WeightedOp;
  static StringRef getOperationName() { return "planted.clipped"; }
  void writeProperties(DialectBytecodeWriter &writer) {
    writer.writeSignedVarInt(getProperties().weight & 3);
  }
};

struct PlantedDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedDialect)
  explicit PlantedDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<PlantedDialect>()) {
    addOperations<TerseOp, WordyOp, FleetingOp, ClippedOp>();
  }
  static StringRef getDialectNamespace() { return "planted"; }
};

struct PlantPass : PassWrapper<PlantPass, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantPass)

  PlantPass() = default;
  PlantPass(const PlantPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "plant"; }
  StringRef getDescription() const override {
    return "Damage the structure of the IR at the first arith.subi";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<PlantedDialect>();
  }

  void runOnOperation() override {
    arith::SubIOp victim;
    getOperation().walk(
        [&](arith::SubIOp op) { victim = victim ? victim : op; });
    if (!victim)
      return;
    static int64_t runsOfProcess = 0;
    Builder builder(victim);
    if (fault == "leak")
      victim->clone();
    else if (fault == "unlink")
      victim.getLhs().use_begin()->linkTo(nullptr);
    else if (fault == "order")
      trustOrderOfUses(victim);
    else if (fault == "count")
      victim->setAttr("run", builder.getI64IntegerAttr(++runsOfProcess));
    else if (fault == "own-count")
      victim->setAttr("run", builder.getI64IntegerAttr(++runsOfObject));
    else
      addNote(victim);
  }

  /// Right only if a list has the later of two uses first, as it has after
  /// parsing or cloning.
  static void trustOrderOfUses(arith::SubIOp victim) {
    Value left = victim.getLhs(), right = victim.getRhs();
    SmallVector<Operation *> users(left.getUsers());
    if (users.size() > 1 && users[0]->getBlock() == users[1]->getBlock() &&
        users[0]->isBeforeInBlock(users[1]))
      victim->setOperands({right, left});
  }

  void addNote(Operation *victim) {
    OpBuilder builder(victim);
    OperationState state(victim->getLoc(), "planted." + fault);
    if (fault == "terse")
      state.addAttribute("weight", builder.getI64IntegerAttr(7));
    Operation *note = builder.create(state);
    if (auto op = dyn_cast<FleetingOp>(note))
      op.getProperties().weight = 7;
    if (auto op = dyn_cast<ClippedOp>(note))
      op.getProperties().weight = 7;
  }

  Option<std::string> fault{
      *this, "fault",
      llvm::cl::desc("leak, unlink, order, count, own-count, or an op to add")};
  int64_t runsOfObject = 0;
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty-structure", "1",
          [] { PassRegistration<PlantPass>(); }};
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "faulty-structure", "1",
      [](DialectRegistry *registry) { registry->insert<PlantedDialect>(); }};
}
