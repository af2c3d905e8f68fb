#include "fuzz-targets/engines/Installation.h"

#include "isolation/Symbolizer.h"
#include "reports/store/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace assay;

static std::string besideLibrary(const llvm::Twine &path) {
  std::string library =
      libraryOf(reinterpret_cast<const void *>(&besideLibrary));
  return joinPath(llvm::sys::path::parent_path(library), path);
}

std::string assay::installedSeeds() {
  return besideLibrary("mlir-assay/seeds");
}

llvm::Expected<EngineFiles> assay::findEngine(llvm::StringRef engine) {
  std::string self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  EngineFiles files{engine.str(), joinPath(llvm::sys::path::parent_path(self),
                                           "mlir-assay-" + engine)};
  bool isAfl = engine == "afl";
  auto missing = [&](const llvm::Twine &what) {
    return llvm::createStringError("--engine " + engine + ": " + what);
  };
  if (!llvm::sys::fs::can_execute(files.program))
    return missing(files.program + " is missing; scripts/build makes it " +
                   (isAfl ? "where AFL++ is installed (Debian: afl++)"
                          : "with Clang and its runtime for -fsanitize=fuzzer "
                            "(Debian: libclang-rt-22-dev)"));
  if (!isAfl)
    return files;
  files.aflMutator = besideLibrary("libMLIRAssayMutator.so");
  if (!llvm::sys::fs::exists(files.aflMutator))
    return missing(files.aflMutator + " is missing; scripts/build makes it");
  llvm::ErrorOr<std::string> fuzzer = llvm::sys::findProgramByName("afl-fuzz");
  if (!fuzzer)
    return missing("afl-fuzz is not on the PATH (Debian: afl++)");
  files.aflFuzz = *fuzzer;
  return files;
}
