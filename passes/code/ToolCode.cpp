#include "passes/code/ToolCode.h"

#include "passes/code/BlockSweep.h"
#include "passes/runners/Tool.h"

#include "llvm/Object/ELFObjectFile.h"

using namespace assay;

static std::vector<WatchedCode::Part> partsOf(const PassCode &code) {
  std::vector<WatchedCode::Part> parts;
  parts.reserve(code.libraries.size());
  for (const CodeLibrary &library : code.libraries)
    parts.push_back(
        {library.path,
         static_cast<uint64_t>(library.pages.data() - library.start),
         library.pages});
  return parts;
}

/// The function in which MLIR runs a pipeline, unless its symbol is stripped.
static std::optional<WatchedCode::Place> findPassManager(const PassCode &code) {
  using namespace llvm::object;
  for (auto [number, library] : llvm::enumerate(code.libraries)) {
    auto file =
        llvm::expectedToOptional(ObjectFile::createObjectFile(library.path));
    auto *elf =
        file ? llvm::dyn_cast<ELFObjectFileBase>(file->getBinary()) : nullptr;
    if (!elf)
      continue;
    for (auto symbols : {elf->getDynamicSymbolIterators(), elf->symbols()})
      for (const ELFSymbolRef &symbol : symbols) {
        llvm::StringRef name =
            llvm::expectedToOptional(symbol.getName()).value_or("");
        if (name.starts_with(
                "_ZN4mlir6detail17OpToOpPassAdaptor11runPipeline") &&
            !name.contains('.') && symbol.getSize() > 0)
          return WatchedCode::Place{
              number, static_cast<size_t>(library.base +
                                          llvm::cantFail(symbol.getValue()) -
                                          library.pages.data())};
      }
  }
  return std::nullopt;
}

ToolCode::ToolCode(const PassCode &code)
    : code(code), copy(partsOf(code), findPassManager(code)) {}

std::unique_ptr<ToolCode> ToolCode::create(const Toolchain &toolchain) {
  if (!toolchain.isExternal() || PassCode::of(toolchain).libraries.empty())
    return nullptr;
  std::unique_ptr<ToolCode> created(new ToolCode(PassCode::of(toolchain)));
  return created->copy.copyOf(0) ? std::move(created) : nullptr;
}

uint8_t &ToolCode::byteAt(CodeAddress address) const {
  const CodeLibrary &library = code.libraryOf(address);
  return copy.copyOf(
      &library -
      code.libraries.data())[code.memoryOf(address) - library.pages.data()];
}

std::optional<CodeAddress> ToolCode::addressOf(uintptr_t pointer) const {
  std::optional<WatchedCode::Place> place = copy.placeOf(pointer);
  if (!place)
    return std::nullopt;
  return code.addressOf(reinterpret_cast<uintptr_t>(
      code.libraries[place->part].pages.data() + place->offset));
}

void ToolCode::trace(Runner &runner, const Case &testCase,
                     llvm::ArrayRef<CodeAddress> watched, Trace &trace) {
  preload::CodeRecord &record = copy.record();
  record.count = record.numFrames = 0;
  record.wantsStacks = trace.wantsStacks;
  for (CodeAddress address : watched)
    byteAt(address) = breakpointByte;
  runner.runAside(testCase, {"--verify-each=false"}, &copy);
  for (CodeAddress address : watched)
    byteAt(address) = *code.memoryOf(address);

  trace.isInPass = record.isInGate;
  trace.count = std::min(record.count, trace.blocks.size());
  for (size_t number = 0; number < trace.count; ++number)
    trace.blocks[number] = addressOf(record.reached[number]).value_or(0);
  // A frame of other code must only not be null.
  auto moveHere = [&](void *frame) -> void * {
    auto address = addressOf(reinterpret_cast<uintptr_t>(frame));
    return address ? code.memoryOf(*address) : frame ? &trace : frame;
  };
  for (size_t number = 0;
       trace.wantsStacks && number < std::min(trace.count, trace.stacks.size());
       ++number)
    llvm::transform(record.stacks[number], trace.stacks[number].begin(),
                    moveHere);
  trace.toolFrames = {};
  std::transform(record.frames.begin(),
                 record.frames.begin() + record.numFrames,
                 trace.toolFrames.begin(), moveHere);
}
