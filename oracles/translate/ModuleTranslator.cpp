#include "oracles/translate/ModuleTranslator.h"

#include "oracles/ir/Flatten.h"
#include "oracles/ir/Printer.h"
#include "oracles/ir/Verifier.h"
#include "oracles/translate/Abi.h"
#include "oracles/translate/Translator.h"
#include "oracles/translate/values/TypeName.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using namespace mlir;
using core::Program;

static constexpr unsigned maxTypeDepth = 64;

std::string assay::describeLocation(Operation *op) {
  for (; op; op = op->getParentOp()) {
    auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
    if (place && place.getLine())
      return llvm::formatv("{0}:{1}:{2}", place.getFilename().strref(),
                           place.getLine(), place.getColumn());
  }
  return "";
}

ModuleTranslator::ModuleTranslator(const SemanticsTable &semantics,
                                   ModuleOp root, const SymbolIndex &symbols,
                                   Interface &interface)
    : semantics(semantics), root(root), symbols(symbols), interface(interface) {
  program.observesIdentity = interface.target;
  program.hasUndef = interface.hasUndef;
}

bool ModuleTranslator::translate(function_ref<void(Translator &)> emitEntry) {
  program.functions.resize(Program::entry + 1);
  Translator initializer(*this, Program::initializer);
  Translator entry(*this, Program::entry);
  emitEntry(entry);
  if (failure)
    return false;

  while (!failure &&
         !(pendingFunctions.empty() && pendingInitializers.empty())) {
    if (pendingFunctions.empty()) {
      auto [block, initialize] = std::move(pendingInitializers.front());
      pendingInitializers.pop_front();
      initialize(initializer, initializer.constant(32, block));
      continue;
    }
    Operation *next = pendingFunctions.pop_back_val();
    Translator translator(*this, functionIndices[next]);
    translator.translateFunction(next);
  }
  initializer.ret({});
  program.roundsAddresses = interface.roundsAddresses;
  registered<Abi>().instrument(*this);
  if (failure)
    return false;
  assert(!llvm::errorToBool(core::verify(program)) && "the core IR is invalid");
  core::flatten(program);
  return true;
}

void ModuleTranslator::dump(int descriptor, const Twine &title) const {
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/false);
  out << "// " << title << "\n";
  core::print(out, program, [](const void *origin) {
    std::string place = describeLocation(opAt(origin));
    return (opAt(origin)->getName().getStringRef() +
            (place.empty() ? "" : " at ") + place)
        .str();
  });
  llvm::logAllUnhandledErrors(core::verify(program), out, "// invalid: ");
}

const TypeInfo *ModuleTranslator::findType(Type type) {
  if (auto known = typeInfos.find(type); known != typeInfos.end())
    return known->second;
  std::string storage;
  auto rule = semantics.types.find(nameOfType(type, storage));
  std::optional<TypeInfo> info;
  if (rule != semantics.types.end() && typeDepth < maxTypeDepth) {
    ++typeDepth;
    info = rule->second(*this, type);
    --typeDepth;
  }
  if (!info)
    return typeInfos[type] = nullptr;
  info->type = type;
  return typeInfos[type] = &typeStorage.emplace_back(std::move(*info));
}

void ModuleTranslator::fail(Verdict verdict, Operation *op,
                            const Twine &reason) {
  if (failure)
    return;
  std::string place = describeLocation(op);
  failure = {verdict, reason.str() + (place.empty() ? "" : " at " + place)};
}

void ModuleTranslator::assume(const Twine &assumption) {
  llvm::SmallString<128> storage;
  StringRef text = assumption.toStringRef(storage);
  if (!llvm::is_contained(interface.assumptions, text))
    interface.assumptions.push_back(text.str());
}

unsigned ModuleTranslator::functionIndex(Operation *function) {
  auto [entry, isNew] =
      functionIndices.try_emplace(function, program.functions.size());
  if (isNew) {
    program.functions.emplace_back();
    pendingFunctions.push_back(function);
  }
  return entry->second;
}

unsigned ModuleTranslator::helper(StringRef name,
                                  function_ref<void(Translator &)> emit) {
  unsigned index = program.functions.size();
  if (auto [entry, isNew] = helpers.try_emplace(name, index); !isNew)
    return entry->second;
  program.functions.emplace_back();
  Translator translator(*this, index);
  emit(translator);
  translator.ret({});
  return index;
}

void ModuleTranslator::letLinkerReplace(Operation *global,
                                        GlobalDefinition &definition) {
  StringRef path = symbols.pathOf(global);
  Operation *original = interface.source.lookupPath(path);
  if (!original || !hasTrait(original, Trait::Interposable))
    return;
  unsigned flag =
      interface.addFlag("the linker has replaced @" + path, Need::GlobalState);
  unsigned slot = interface.addContents(path, definition.part());
  definition.initialize =
      [flag, slot, first = std::move(definition.initialize)](Translator &t,
                                                             Scalar block) {
        if (first)
          first(t, block);
        t.ifThen(t.read(flag), [&] { t.inputBlock(block, slot); });
      };
}

int32_t ModuleTranslator::globalBlock(Operation *global) {
  if (int32_t known = blocks.lookup(global))
    return known;
  std::optional<GlobalDefinition> definition;
  StringRef name = global ? global->getName().getStringRef() : "";
  if (auto rule = semantics.globals.find(name); rule != semantics.globals.end())
    definition = rule->second(*this, global);
  if (!definition) {
    fail(Verdict::Unsupported, global, "this global " + name);
    return 0;
  }
  if (interface.target && definition->storage.isConstant)
    letLinkerReplace(global, *definition);
  int32_t block =
      addGlobal(std::move(*definition), ("@" + symbols.pathOf(global)).str());
  return blocks[global] = block;
}

void ModuleTranslator::initializeFromInput(GlobalDefinition &definition,
                                           StringRef name) {
  Part part = definition.part();
  unsigned slot = interface.addSlot(
      {core::InputSlot::Elements, part.width, part.format, std::nullopt,
       name.str(), definition.element && definition.element->type.isIndex()});
  definition.initialize = [slot](Translator &t, Scalar block) {
    t.inputBlock(block, slot);
  };
}

int32_t ModuleTranslator::addGlobal(GlobalDefinition definition,
                                    StringRef name) {
  globalBytes = llvm::SaturatingAdd(globalBytes, definition.storage.size);
  if (globalBytes > maxGlobalBytes)
    fail(Verdict::Inconclusive, nullptr,
         "the limit of " + Twine(maxGlobalBytes >> 20) +
             " MiB on globals and constants");
  int32_t block = core::blockOfGlobal(program.globals.size());
  program.globals.push_back(std::move(definition.storage));
  globalElements.push_back(definition.element);
  if (definition.isExternal)
    initializeFromInput(definition, name);
  if (definition.initialize)
    pendingInitializers.emplace_back(block, std::move(definition.initialize));
  return block;
}

int32_t ModuleTranslator::namedGlobal(StringRef name, uint64_t size) {
  int32_t &block = namedBlocks[name];
  if (!block)
    block = addGlobal({{size, size ? 8U : 1U, std::vector<uint8_t>(size)}});
  return block;
}

int32_t ModuleTranslator::functionBlock(Operation *function) {
  return namedGlobal(("@" + symbols.pathOf(function)).str(), 0);
}

bool ModuleTranslator::isNamedGlobal(int32_t block) const {
  return block < 0 &&
         llvm::any_of(
             namedBlocks,
             [&](const auto &entry) { return entry.second == block; });
}

void ModuleTranslator::takeAddress() {
  hasTakenAddress = true;
  interface.roundsAddresses |= symbols.has(Trait::RoundsAddresses);
}

unsigned ModuleTranslator::label(const core::Label &label) {
  std::string key = label.name;
  for (uint64_t field : {uint64_t(label.role), uint64_t(label.style),
                         uint64_t(reinterpret_cast<uintptr_t>(label.type))})
    key.append(reinterpret_cast<const char *>(&field), sizeof field);
  auto [entry, isNew] = labelsByName.try_emplace(key, program.labels.size());
  if (isNew)
    program.labels.push_back(label);
  return entry->second;
}
