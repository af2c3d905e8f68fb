// The functions of the C library and of MLIR's runtime that lowered programs
// call to allocate and to copy.

#include "dialects/llvm/Dialect.h"
#include "dialects/llvm/semantics/Representation.h"
#include "oracles/translate/outside/Endings.h"

using namespace assay;
using namespace assay::llvmir;
using namespace mlir;
using core::Pointer;

namespace {
/// Gives the pointer that a function returns, if it returns one.
using MemoryFunction = std::optional<Pointer> (*)(Translator &, Operation *,
                                                  ValueRange);
} // namespace

static Pointer allocateOnHeap(Translator &t, Scalar size,
                              uint64_t alignment = 1) {
  constexpr uint64_t mallocAlignment = 16;
  return {t.alloc(core::BlockKind::Heap, size,
                  std::max(alignment, mallocAlignment)),
          t.i64(0)};
}

/// An alignment that only the run knows is taken to be at most a page.
static std::optional<Pointer> allocateAligned(Translator &t, Operation *,
                                              ValueRange in) {
  constexpr uint64_t pageBytes = 4096;
  Scalar asked = t.zext(t.scalar(in[0]), 64);
  uint64_t alignment =
      llvm::bit_floor<uint64_t>(t.knownInt(asked).value_or(pageBytes));
  return allocateOnHeap(t, t.zext(t.scalar(in[1]), 64), alignment);
}

static void releaseFromHeap(Translator &t, Pointer pointer) {
  t.undefinedIf(~t.isZero(pointer.offset),
                "free of what is not the start of an allocation");
  t.perform(core::Op::Free, pointer.block);
}

static Scalar sizeArgument(Translator &t, Value value) {
  return t.zext(t.scalar(value), 64);
}

/// `kinds` has a letter for each argument: `p` for a pointer, `i` for an
/// integer. A function that is declared otherwise is not the library's.
static void addMemoryFunction(SemanticsTable &table, StringRef name,
                              StringRef kinds, MemoryFunction function) {
  table.library(name,
                [=](Translator &t, Operation *call, ValueRange arguments) {
                  auto matches = [](char kind, Type type) {
                    return kind == 'p' ? isa<LLVM::LLVMPointerType>(type)
                                       : type.isIntOrIndex();
                  };
                  if (!llvm::equal(kinds, arguments.getTypes(), matches))
                    return t.unsupported("@" + name + " with these arguments");
                  std::optional<Pointer> result = function(t, call, arguments);
                  if (call->getNumResults() == 0)
                    return;
                  if (!result || call->getNumResults() > 1 ||
                      !matches('p', call->getResult(0).getType()))
                    return t.unsupported("@" + name + " with these results");
                  t.bind(call->getResult(0), *result);
                });
}

/// memrefCopy(element size, source, destination). Each pointer leads to a rank
/// and a descriptor: allocated and aligned pointer, offset, sizes, strides.
static std::optional<Pointer>
copyDescribedBuffer(Translator &t, Operation *call, ValueRange arguments) {
  Representation bits(t, call);
  Type pointerType = arguments[1].getType(), word = arguments[0].getType();
  int64_t wordBytes = bits.layout.extentOf(word).allocSize;
  int64_t pointerBytes = bits.layout.extentOf(pointerType).allocSize;
  auto readWord = [&](Pointer from) {
    return t.sext(bits.load(from, word, 1).front(), 64);
  };
  auto readPointer = [&](Pointer from) {
    Scalars parts = bits.load(from, pointerType, 1);
    return Pointer{parts[0], parts[1]};
  };
  if (wordBytes == 0) {
    t.unsupported("@memrefCopy with these arguments");
    return std::nullopt;
  }
  Scalar elementBytes = sizeArgument(t, arguments[0]);
  Scalar rank = readWord(t.pointer(arguments[1]));
  Pointer data[2], numbers[2];
  for (unsigned side : {0, 1}) {
    Pointer descriptor = readPointer(t.pointer(arguments[1 + side]) +
                                     std::max(wordBytes, pointerBytes));
    data[side] = readPointer(descriptor + pointerBytes);
    numbers[side] = descriptor + 2 * pointerBytes;
  }
  auto number = [&](unsigned side, Scalar position) {
    return readWord(numbers[side] + position * wordBytes);
  };

  Scalar count = t.copy(t.i64(1));
  t.loop(rank, [&](Scalar dimension) {
    t.assign(count, count * number(0, dimension + 1));
  });
  t.loop(count, [&](Scalar element) {
    Scalar rest = t.copy(element);
    Scalars offsets = {t.copy(number(0, t.i64(0))),
                       t.copy(number(1, t.i64(0)))};
    t.loop(rank, [&](Scalar fromEnd) {
      Scalar position = rank - fromEnd, size = number(0, position);
      Scalar index = t.apply(core::Op::URem, rest, size);
      for (unsigned side : {0, 1})
        t.assign(offsets[side],
                 offsets[side] + index * number(side, position + rank));
      t.assign(rest, t.apply(core::Op::UDiv, rest, size));
    });
    t.copyBytes(data[1] + offsets[1] * elementBytes,
                data[0] + offsets[0] * elementBytes, elementBytes);
  });
  return std::nullopt;
}

void llvmir::addLibrary(SemanticsTable &table) {
  using Result = std::optional<Pointer>;
  MemoryFunction allocate = [](Translator &t, Operation *,
                               ValueRange in) -> Result {
    return allocateOnHeap(t, sizeArgument(t, in[0]));
  };
  MemoryFunction release = [](Translator &t, Operation *,
                              ValueRange in) -> Result {
    releaseFromHeap(t, t.pointer(in[0]));
    return std::nullopt;
  };
  addMemoryFunction(table, "malloc", "i", allocate);
  addMemoryFunction(table, "aligned_alloc", "ii", allocateAligned);
  addMemoryFunction(table, "free", "p", release);
  addMemoryFunction(table, "_mlir_memref_to_llvm_alloc", "i", allocate);
  addMemoryFunction(table, "_mlir_memref_to_llvm_aligned_alloc", "ii",
                    allocateAligned);
  addMemoryFunction(table, "_mlir_memref_to_llvm_free", "p", release);
  addMemoryFunction(table, "calloc", "ii",
                    [](Translator &t, Operation *, ValueRange in) -> Result {
                      Scalar count = sizeArgument(t, in[0]),
                             each = sizeArgument(t, in[1]);
                      t.giveUpIf(t.apply(core::Op::UMulOverflows, count, each),
                                 "an allocation too large to model");
                      Pointer pointer = allocateOnHeap(t, count * each);
                      t.fillBytes(pointer, count * each, t.constant(8, 0));
                      return pointer;
                    });
  addMemoryFunction(table, "realloc", "pi",
                    [](Translator &t, Operation *, ValueRange in) -> Result {
                      Pointer old = t.pointer(in[0]);
                      Scalar size = sizeArgument(t, in[1]);
                      Pointer pointer = allocateOnHeap(t, size);
                      t.copyBytes(
                          pointer, old,
                          t.apply(core::Op::UMin, size, t.sizeOf(old.block)));
                      releaseFromHeap(t, old);
                      return pointer;
                    });
  addMemoryFunction(table, "memcpy", "ppi",
                    [](Translator &t, Operation *, ValueRange in) -> Result {
                      copyDisjoint(t, t.pointer(in[0]), t.pointer(in[1]),
                                   sizeArgument(t, in[2]));
                      return t.pointer(in[0]);
                    });
  addMemoryFunction(table, "memmove", "ppi",
                    [](Translator &t, Operation *, ValueRange in) -> Result {
                      t.copyBytes(t.pointer(in[0]), t.pointer(in[1]),
                                  sizeArgument(t, in[2]));
                      return t.pointer(in[0]);
                    });
  addMemoryFunction(table, "memset", "pii",
                    [](Translator &t, Operation *, ValueRange in) -> Result {
                      t.fillBytes(t.pointer(in[0]), sizeArgument(t, in[2]),
                                  t.zext(t.scalar(in[1]), 8));
                      return t.pointer(in[0]);
                    });
  addMemoryFunction(table, "memrefCopy", "ipp", copyDescribedBuffer);
  addMemoryFunction(table, "abort", "",
                    [](Translator &t, Operation *, ValueRange) -> Result {
                      abortIf(t, t.boolean(true), "abort is called");
                      return std::nullopt;
                    });
}
