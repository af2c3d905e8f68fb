#include "oracles/native/Harness.h"

#include "oracles/ir/Flatten.h"
#include "oracles/translate/Translator.h"
#include "oracles/translate/outside/Endings.h"
#include "oracles/translate/outside/EntryFunction.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#include <cfenv>

using namespace assay;
using namespace mlir;

/// Behind a callback, nothing would tell the message of a failed assertion from
/// a print.
static void dropLastWords(ModuleOp module) {
  module.walk([](LLVM::CallOp call) {
    if (call.getCallee() == "puts" && call->use_empty() &&
        call.getNumOperands() == 1 && isMessageOfAssertion(call.getOperand(0)))
      call.erase();
  });
}

/// The translation to LLVM IR crashes on a switch that has operands and no
/// case.
static void replaceEmptySwitches(ModuleOp module) {
  module.walk([](LLVM::SwitchOp op) {
    if (!op.getCaseDestinations().empty())
      return;
    OpBuilder builder(op);
    LLVM::BrOp::create(builder, op.getLoc(), op.getDefaultOperands(),
                       op.getDefaultDestination());
    op.erase();
  });
}

/// Sends each trap, and each call of an external function, through a function
/// of its own, which the host can then run as the interpreter would: there is
/// one for each callee and list of types.
static void addCallbacks(ModuleOp module, JitRequest &request) {
  SymbolTable symbols(module);
  SmallVector<std::pair<Operation *, Attribute>> calls;
  module.walk([&](Operation *op) {
    if (isa<LLVM::Trap, LLVM::UBSanTrap>(op))
      calls.emplace_back(op, op->getName().getIdentifier());
    auto call = dyn_cast<LLVM::CallOp>(op);
    auto callee = call && call.getCallee()
                      ? symbols.lookup<LLVM::LLVMFuncOp>(*call.getCallee())
                      : nullptr;
    if (callee && callee.isExternal() && !isMathFunction(callee.getName()))
      calls.emplace_back(call, call.getCalleeAttr());
  });
  DenseMap<std::pair<Attribute, Type>, LLVM::LLVMFuncOp> made;
  for (auto [call, callee] : calls) {
    OpBuilder builder(module.getContext());
    SmallVector<Type> types(call->getOperandTypes());
    auto type = LLVM::LLVMFunctionType::get(
        call->getNumResults() ? call->getResult(0).getType()
                              : builder.getType<LLVM::LLVMVoidType>(),
        types);
    LLVM::LLVMFuncOp &callback = made[{callee, type}];
    if (!callback) {
      Location place = builder.getUnknownLoc();
      callback = LLVM::LLVMFuncOp::create(builder, place, "callback", type);
      request.callbacks.push_back(symbols.insert(callback).str());
      builder.setInsertionPointToStart(callback.addEntryBlock(builder));
      Operation *inner = builder.clone(*call);
      inner->setOperands(callback.getArguments());
      inner->setLoc(place);
      LLVM::ReturnOp::create(builder, place, inner->getResults());
    }
    builder.setInsertionPoint(call);
    call->replaceAllUsesWith(LLVM::CallOp::create(builder, call->getLoc(),
                                                  callback, call->getOperands())
                                 ->getResults());
    call->erase();
  }
}

/// Leaves of `module` what the host runs: the callbacks, and the outlines of
/// the entry and of the globals.
static void hollowOut(ModuleOp module, const JitRequest &request) {
  OpBuilder builder(module.getContext());
  auto empty = [](Region &region) {
    region.dropAllReferences();
    region.getBlocks().clear();
  };
  for (auto global : module.getOps<LLVM::GlobalOp>()) {
    if (!global.getValueOrNull() && !global.getInitializerBlock())
      continue;
    global.removeValueAttr();
    empty(global.getInitializerRegion());
    global.setLinkage(LLVM::Linkage::Weak);
  }
  auto entry = module.lookupSymbol<LLVM::LLVMFuncOp>(request.entry);
  empty(entry.getBody());
  builder.setInsertionPointToStart(entry.addEntryBlock(builder));
  LLVM::UnreachableOp::create(builder, entry.getLoc());
}

Harness::Border Harness::borderOf(Operation *function, unsigned index) {
  Signature signature(function);
  Border border{index};
  for (Type type : signature.arguments)
    border.arguments.append(shell->findType(type)->parts);
  for (Type type : signature.results)
    border.results.append(shell->findType(type)->parts);
  return border;
}

llvm::Error Harness::translateShell(const JitRequest &request,
                                    const TranslatedFunction &function) {
  const ModuleTranslator &original = function.translator;
  hollowOut(*module, request);
  symbols.emplace(*module, original.semantics);
  shell.emplace(original.semantics, *module, *symbols, original.interface);
  shell->program.observesIdentity = shell->checksPromises = false;

  SmallVector<int32_t> blocks;
  for (const std::string &name : request.globals)
    blocks.push_back(shell->globalBlock(symbols->lookupPath(name)));
  Operation *entryOp = symbols->lookupPath(request.entry);
  if (translateEntry(*shell, entryOp, function.sourceFunction))
    entry = borderOf(entryOp, shell->functionIndex(entryOp));
  for (const std::string &name : request.callbacks) {
    if (shell->failure)
      break;
    Operation *callback = symbols->lookupPath(name);
    unsigned index = shell->program.functions.size();
    shell->program.functions.emplace_back();
    Translator translator(*shell, index);
    translator.translateFunction(callback);
    core::flatten(shell->program);
    if (!shell->failure)
      callbacks.push_back(borderOf(callback, index));
  }
  if (shell->failure)
    return llvm::createStringError("once lowered, the program has " +
                                   shell->failure->reason);

  host.emplace(shell->program, original.interface.slots, entry.function,
               std::bind_front(&Harness::callEntry, this));
  for (auto [index, block] : llvm::enumerate(blocks))
    host->bindGlobal(block, code.globals[index]);
  return llvm::Error::success();
}

/// Whether the source declares a function that may look behind a pointer.
static bool passesPointersOut(const SymbolIndex &source) {
  return llvm::any_of(source.functions, [](Operation *function) {
    return !hasBody(function) &&
           (isa<LLVM::LLVMFuncOp>(function) ||
            llvm::any_of(Signature(function).arguments,
                         llvm::IsaPred<LLVM::LLVMPointerType>));
  });
}

/// An op outside the `llvm` dialect, or null. A cast is only the symptom of
/// another, if there is one.
static Operation *findUnlowered(ModuleOp module) {
  Operation *found = nullptr;
  module.getBody()->walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() != "llvm" &&
        (!found || isa<UnrealizedConversionCastOp>(found)))
      found = op;
  });
  return found;
}

llvm::Expected<std::unique_ptr<Harness>>
Harness::build(OwningOpRef<ModuleOp> lowered,
               const TranslatedFunction &function, bool optimizes) {
  JitRequest request{
      .entry = SymbolTable::getSymbolName(function.function).str(),
      .notesStackSlots =
          passesPointersOut(function.translator.interface.source),
      .optimizes = optimizes};
  if (Operation *left = findUnlowered(*lowered))
    return llvm::createStringError("the lowering leaves a '" +
                                   left->getName().getStringRef() + "'");
  for (auto global : lowered->getOps<LLVM::GlobalOp>())
    request.globals.push_back(global.getName().str());
  dropLastWords(*lowered);
  replaceEmptySwitches(*lowered);
  addCallbacks(*lowered, request);

  auto harness = std::make_unique<Harness>();
  harness->module = std::move(lowered);
  if (llvm::Error error = compileNatively(*harness->module, request, *harness)
                              .moveInto(harness->code))
    return error;
  if (llvm::Error error = harness->translateShell(request, function))
    return error;
  return harness;
}

static unsigned wordsOfPart(const Part &part) {
  return part.kind == Part::PointerBlock ? 0 : llvm::divideCeil(part.width, 64);
}

static std::vector<uint64_t> wordsFor(ArrayRef<Part> parts) {
  return std::vector<uint64_t>(
      llvm::sum_of(llvm::map_range(parts, wordsOfPart)));
}

void Harness::toWords(ArrayRef<Part> parts, ArrayRef<APInt> values,
                      uint64_t *words) {
  for (auto [index, part] : llvm::enumerate(parts))
    if (part.kind == Part::PointerOffset)
      *words++ = host->addressOf(values[index - 1], values[index]);
    else
      words = std::copy_n(values[index].getRawData(), wordsOfPart(part), words);
}

HostMachine::Values Harness::fromWords(ArrayRef<Part> parts,
                                       const uint64_t *words) {
  HostMachine::Values values;
  for (const Part &part : parts) {
    if (part.kind == Part::PointerOffset)
      host->appendPointer(*words, values);
    else if (part.kind != Part::PointerBlock)
      values.emplace_back(part.width, ArrayRef(words, wordsOfPart(part)));
    words += wordsOfPart(part);
  }
  return values;
}

static bool hasRaisedFloatFlag() { return std::fetestexcept(FE_ALL_EXCEPT); }

bool Harness::callEntry(ArrayRef<APInt> arguments,
                        HostMachine::Values &results) {
  std::vector<uint64_t> given = wordsFor(entry.arguments),
                        taken = wordsFor(entry.results);
  toWords(entry.arguments, arguments, given.data());
  if (setjmp(escape))
    return false;
  hasRounded = false;
  std::feclearexcept(FE_ALL_EXCEPT);
  code.entry(given.data(), taken.data());
  hasRounded |= hasRaisedFloatFlag();
  results = fromWords(entry.results, taken.data());
  return true;
}

bool Harness::serve(const Border &callback, const uint64_t *arguments,
                    uint64_t *results) {
  HostMachine::Values given;
  if (!host->call(callback.function, fromWords(callback.arguments, arguments),
                  given))
    return false;
  toWords(callback.results, given, results);
  return true;
}

void Harness::callBack(uint64_t index, const uint64_t *arguments,
                       uint64_t *results) {
  hasRounded |= hasRaisedFloatFlag();
  // No frame that this leaves has anything to destroy.
  if (!serve(callbacks[index], arguments, results))
    std::longjmp(escape, 1);
  std::feclearexcept(FE_ALL_EXCEPT);
}
