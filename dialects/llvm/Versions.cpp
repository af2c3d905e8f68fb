// How earlier versions of MLIR spell the flags of the llvm dialect.

#include "dialects/llvm/Dialect.h"
#include "passes/runners/VersionTable.h"

void assay::addLLVMVersions(VersionTable &table) {
  table.newProperties.push_back({"llvm.getelementptr", "noWrapFlags", 21});
  table.newProperties.push_back({"llvm.trunc", "overflowFlags", 20});
  for (auto [today, earlier] :
       {std::pair("overflowFlags = 0 : i32",
                  "overflowFlags = #llvm.overflow<none>"),
        {"overflowFlags = 1 : i32", "overflowFlags = #llvm.overflow<nsw>"},
        {"overflowFlags = 2 : i32", "overflowFlags = #llvm.overflow<nuw>"},
        {"overflowFlags = 3 : i32",
         "overflowFlags = #llvm.overflow<nsw, nuw>"}})
    table.respellings.push_back({"llvm.", today, earlier, 20});
  table.respellings.push_back(
      {"llvm.getelementptr", "noWrapFlags = 3 : i32", "inbounds", 21});
}
