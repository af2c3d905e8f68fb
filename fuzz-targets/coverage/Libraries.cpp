#include "fuzz-targets/coverage/Libraries.h"

#include "fuzz-targets/coverage/BitTable.h"
#include "passes/code/BlockSweep.h"
#include "passes/code/PassCode.h"

#include "llvm/Object/ObjectFile.h"

using namespace assay;

static Library examineLibrary(const CodeLibrary &file, bool isLoaded) {
  Library library{file.path};
  auto object = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(file.path));
  if (!object)
    return library;
  for (const llvm::object::SectionRef &section :
       object->getBinary()->sections()) {
    auto name = llvm::expectedToOptional(section.getName());
    llvm::MutableArrayRef bytes(file.base + section.getAddress(),
                                section.getSize());
    if (name == ".text")
      library.text = bytes;
    else if (name == "__sancov_cntrs" && isLoaded)
      library.counters = bytes;
  }
  if (library.counters.empty())
    library.blocks = findBlocks(library.text);
  return library;
}

std::vector<Library> assay::findLibrariesUnderTest(const PassCode &code) {
  std::vector<Library> libraries;
  size_t numbered = 0;
  for (const CodeLibrary &file : code.libraries) {
    Library library = examineLibrary(file, code.first != PassCode::firstOfTool);
    library.firstBlock = numbered;
    library.address =
        code.addressOf(reinterpret_cast<uintptr_t>(library.text.data()))
            .value_or(0);
    numbered += llvm::alignTo(library.numBlocks(), BitTable::wordBits);
    if (library.numBlocks() > 0)
      libraries.push_back(std::move(library));
  }
  return libraries;
}
