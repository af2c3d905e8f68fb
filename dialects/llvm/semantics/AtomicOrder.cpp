// What the atomic ops of the llvm dialect mean to a parallel loop.

#include "dialects/llvm/Dialect.h"
#include "oracles/translate/ParallelOrder.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

static std::optional<StringRef> kindOfReadModifyWrite(Operation *op) {
  using enum LLVM::AtomicBinOp;
  LLVM::AtomicBinOp kind = cast<LLVM::AtomicRMWOp>(op).getBinOp();
  return llvm::is_contained({add, sub, _and, _or, _xor, max, min, umax, umin},
                            kind)
             ? stringifyEnum(kind)
             : "";
}

template <typename OpT>
static std::optional<StringRef> kindOfPlainAccess(Operation *op) {
  if (cast<OpT>(op).getOrdering() == LLVM::AtomicOrdering::not_atomic)
    return std::nullopt;
  return "";
}

void assay::addLLVMAtomics(AtomicTable &atomics) {
  atomics.kinds["llvm.atomicrmw"] = kindOfReadModifyWrite;
  atomics.kinds["llvm.load"] = kindOfPlainAccess<LLVM::LoadOp>;
  atomics.kinds["llvm.store"] = kindOfPlainAccess<LLVM::StoreOp>;
  atomics.kinds["llvm.cmpxchg"] = [](Operation *) {
    return std::optional<StringRef>("");
  };
}
