#include "oracles/native/Jit.h"

#include "oracles/ir/Libm.h"
#include "oracles/native/JitGlue.h"
#include "passes/ir/Diagnostics.h"

#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

#include <cfenv>

using namespace assay;

static constexpr llvm::StringLiteral jitEntryName = "assay entry",
                                     jitGlobalsName = "assay globals";

bool assay::isMathFunction(llvm::StringRef name) {
  constexpr llvm::StringLiteral exact[] = {
      "ceil", "copysign", "fabs",      "floor", "fma",  "fmax",
      "fmin", "fmod",     "roundeven", "round", "sqrt", "trunc"};
  auto isDoubleVersion = [&](llvm::StringRef stem) {
    return llvm::is_contained(exact, stem) || core::findLibmFunction(stem);
  };
  return isDoubleVersion(name) ||
         (name.consume_back("f") && isDoubleVersion(name));
}

/// What `module` has that could reach beyond it, or "".
static std::string findEscape(llvm::Module &module) {
  if (!module.getModuleInlineAsm().empty() || !module.ifunc_empty())
    return "assembly or an ifunc";
  for (llvm::Function &function : module) {
    bool isAllowed =
        function.isIntrinsic()
            ? function.getIntrinsicID() && !function.isTargetIntrinsic()
            : isMathFunction(function.getName());
    if (function.isDeclaration() && !function.use_empty() && !isAllowed)
      return "a use of the external function @" + function.getName().str();
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
          call && !call->getCalledFunction())
        return "an indirect call or assembly";
  }
  return "";
}

/// Makes each symbol a plain definition that nothing outside can see. So none
/// is taken for a function that the code generator calls.
static void hideSymbols(llvm::Module &module) {
  for (llvm::GlobalVariable &global : module.globals()) {
    global.setThreadLocal(false);
    if (global.isDeclaration()) {
      global.setInitializer(
          llvm::Constant::getNullValue(global.getValueType()));
      global.setConstant(false);
    }
  }
  for (llvm::GlobalObject &symbol : module.global_objects()) {
    if (symbol.isDeclaration())
      continue;
    symbol.setName("");
    symbol.setComdat(nullptr);
    symbol.setSection("");
    symbol.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

/// The code runs on one thread, and a wide atomic access would need a library.
static void makeAccessesPlain(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
      load->setAtomic(llvm::AtomicOrdering::NotAtomic);
    else if (auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
      store->setAtomic(llvm::AtomicOrdering::NotAtomic);
  }
}

/// What the code generator calls to make an f16 or a bf16. Not every C runtime
/// has these, or lets them raise a flag. The result lies in the low half of a
/// float register.
template <llvm::APFloat::Semantics Narrow, typename Float>
static float truncateFloat(Float value) {
  llvm::APFloat number(value);
  bool losesInfo = false;
  number.convert(llvm::APFloat::EnumToSemantics(Narrow),
                 llvm::APFloat::rmNearestTiesToEven, &losesInfo);
  if (losesInfo)
    std::feraiseexcept(FE_INEXACT);
  return number.bitcastToAPInt().zext(32).bitsToFloat();
}

static void optimize(llvm::Module &module, llvm::TargetMachine &machine) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager calls;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(calls);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, calls, modules);
  builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O2)
      .run(module, modules);
}

static llvm::Expected<JitCode> linkNatively(llvm::orc::ThreadSafeModule module,
                                            const llvm::DataLayout &layout,
                                            bool optimizes) {
  namespace orc = llvm::orc;
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  // The plainest CPU of the host's kind, so that machines agree.
  orc::JITTargetMachineBuilder machine{
      llvm::Triple(llvm::sys::getProcessTriple())};
  machine.setCodeGenOptLevel(optimizes ? llvm::CodeGenOptLevel::Less
                                       : llvm::CodeGenOptLevel::None);
  machine.getOptions().TrapUnreachable = true;
  if (optimizes) {
    // Its time grows as the square of the accesses in a block, and a vector as
    // large as a tile has thousands.
    if (llvm::cl::Option *schedules =
            llvm::cl::getRegisteredOptions().lookup("enable-misched"))
      schedules->addOccurrence(0, "enable-misched", "false");
    auto target = machine.createTargetMachine();
    if (!target)
      return target.takeError();
    module.withModuleDo([&](llvm::Module &code) { optimize(code, **target); });
  }
  auto made = orc::LLJITBuilder()
                  .setJITTargetMachineBuilder(machine)
                  .setDataLayout(layout)
                  .setPlatformSetUp(orc::setUpInactivePlatform)
                  .create();
  if (!made)
    return made.takeError();
  std::shared_ptr<orc::LLJIT> jit = std::move(*made);
  orc::SymbolMap helpers;
  auto provide = [&](llvm::StringRef name, auto *function) {
    helpers[jit->mangleAndIntern(name)] = orc::ExecutorSymbolDef::fromPtr(
        function, llvm::JITSymbolFlags::Exported);
  };
  provide("__truncsfhf2", truncateFloat<llvm::APFloat::S_IEEEhalf, float>);
  provide("__truncdfhf2", truncateFloat<llvm::APFloat::S_IEEEhalf, double>);
  provide("__truncsfbf2", truncateFloat<llvm::APFloat::S_BFloat, float>);
  provide("__truncdfbf2", truncateFloat<llvm::APFloat::S_BFloat, double>);
  if (llvm::Error error = jit->getMainJITDylib().define(
          orc::absoluteSymbols(std::move(helpers))))
    return error;
  if (llvm::Error error = jit->addIRModule(std::move(module)))
    return error;

  // The cause of a failure goes here, and `lookup` gives only its effect.
  auto cause = std::make_shared<std::string>();
  jit->getExecutionSession().setErrorReporter(
      [cause](llvm::Error error) { *cause = toString(std::move(error)); });
  orc::ExecutorAddr entry, globals;
  if (llvm::Error error =
          llvm::joinErrors(jit->lookup(jitEntryName).moveInto(entry),
                           jit->lookup(jitGlobalsName).moveInto(globals))) {
    std::string effect = toString(std::move(error));
    return llvm::createStringError(cause->empty() ? effect : *cause);
  }
  return JitCode{entry.toPtr<decltype(JitCode::entry)>(),
                 globals.toPtr<void *const *>(), jit};
}

llvm::Expected<JitCode> assay::compileNatively(mlir::ModuleOp lowered,
                                               const JitRequest &request,
                                               JitHost &host) {
  mlir::registerBuiltinDialectTranslation(*lowered.getContext());
  mlir::registerLLVMDialectTranslation(*lowered.getContext());
  FirstError error(*lowered.getContext());
  auto context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module =
      mlir::translateModuleToLLVMIR(lowered, *context);
  if (!module)
    return llvm::createStringError(
        "the translation to LLVM IR fails: " +
        llvm::StringRef(error.text).split('\n').first);

  // The interpreter follows the module's layout, and not the host's. A module
  // without one has LLVM's default, which the JIT would take for none.
  if (module->getDataLayout().isDefault())
    module->setDataLayout("e");
  llvm::DataLayout layout = module->getDataLayout();
  if (layout.isBigEndian() || layout.getPointerSizeInBits() != 64 ||
      layout.getIndexSizeInBits(0) != 64 || layout.getAllocaAddrSpace())
    return llvm::createStringError(
        "the data layout is not one of this machine");
  module->setTargetTriple(llvm::Triple(llvm::sys::getProcessTriple()));

  llvm::Function *entry = module->getFunction(request.entry);
  llvm::SmallVector<llvm::Function *> callbacks;
  for (const std::string &name : request.callbacks) {
    callbacks.push_back(module->getFunction(name));
    callbacks.back()->deleteBody();
    llvm::IRBuilder<>(llvm::BasicBlock::Create(*context, "", callbacks.back()))
        .CreateUnreachable();
  }
  llvm::SmallVector<llvm::Constant *> globals;
  auto *pointer = llvm::PointerType::getUnqual(*context);
  for (const std::string &name : request.globals)
    globals.push_back(llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        module->getNamedValue(name), pointer));
  if (std::string escape = findEscape(*module); !escape.empty())
    return llvm::createStringError("the program has " + escape);

  hideSymbols(*module);
  for (llvm::Function &function : *module) {
    // A slot that is too large is then a stack overflow, and no wild access.
    function.addFnAttr("probe-stack", "inline-asm");
    makeAccessesPlain(function);
    if (request.notesStackSlots)
      noteStackSlots(function, host);
  }
  for (auto [index, callback] : llvm::enumerate(callbacks)) {
    writeCallback(*callback, index, host);
    callback->setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  writeJitEntry(*entry, jitEntryName);
  globals.push_back(llvm::ConstantPointerNull::get(pointer));
  auto *tableType = llvm::ArrayType::get(pointer, globals.size());
  module->getOrInsertGlobal(jitGlobalsName, tableType)
      ->setInitializer(llvm::ConstantArray::get(tableType, globals));

  std::string complaint;
  llvm::raw_string_ostream stream(complaint);
  if (llvm::verifyModule(*module, &stream))
    return llvm::createStringError(
        "the LLVM IR is invalid: " +
        llvm::StringRef(complaint).split('\n').first);
  return linkNatively({std::move(module), std::move(context)}, layout,
                      request.optimizes);
}
