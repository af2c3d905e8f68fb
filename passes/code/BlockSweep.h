// Finds the basic blocks of x86-64 machine code.

#ifndef ASSAY_PASSES_CODE_BLOCKSWEEP_H
#define ASSAY_PASSES_CODE_BLOCKSWEEP_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <vector>

namespace assay {

/// The offsets of the targets and fall-throughs of the conditional branches in
/// `code`, ascending. Each starts an instruction that is not itself a
/// breakpoint. There are none on another processor, or if `code` holds data.
/// `withEntries` adds its start, and what only a jump can reach, such as the
/// cases of a switch.
std::vector<uint32_t> findBlocks(llvm::ArrayRef<uint8_t> code,
                                 bool withEntries = false);

/// The instruction `int3`.
constexpr uint8_t breakpointByte = 0xCC;

} // namespace assay

#endif // ASSAY_PASSES_CODE_BLOCKSWEEP_H
