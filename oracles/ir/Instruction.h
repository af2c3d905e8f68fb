// The instructions of the core IR, in which every op's meaning is written.
//
// A register holds a bit string of a fixed width, and may be assigned many
// times. A block is named by an i32, where 0 is the null block. Offsets and
// sizes are i64 and count bytes. Memory is little-endian.

#ifndef ASSAY_ORACLES_IR_INSTRUCTION_H
#define ASSAY_ORACLES_IR_INSTRUCTION_H

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"

#include <cstdint>

namespace assay::core {

/// Register 0 always holds zero. Operands that an op does not use name it.
using Reg = uint32_t;

enum class Op : uint8_t {
#define OP(NAME, ...) NAME,
#include "oracles/ir/Ops.def"
};

/// What an op asks of one of its registers.
enum class Width : uint8_t {
  No,  ///< It has no such register.
  Own, ///< The `width` of the instruction.
  AsA,
  Any,
  Optional, ///< Own or No.
  List,     ///< The field describes a part of Function::lists.
  I1,
  I8,
  I32,
  I64,
};

/// What `imm` stands for. Reasons and labels are those of the Program.
enum class Immediate : uint8_t {
  No,
  Number,
  Alignment,
  Target,
  Function,
  Reason,
  Label,
};

struct OpInfo {
  const char *name;
  Width dst, a, b, c;
  Immediate imm;
};

inline constexpr OpInfo opInfos[] = {
#define OP(NAME, DST, A, B, C, IMM)                                            \
  {#NAME, Width::DST, Width::A, Width::B, Width::C, Immediate::IMM},
#include "oracles/ir/Ops.def"
};

constexpr const OpInfo &infoOf(Op op) { return opInfos[static_cast<int>(op)]; }

constexpr bool isPure(Op op) { return op <= Op::FLoosen; }
constexpr bool isFloatOp(Op op) { return op >= Op::FAdd && isPure(op); }
/// The integer ops that give one bit.
constexpr bool isTest(Op op) { return op >= Op::Eq && op <= Op::UMulOverflows; }
constexpr bool isJump(Op op) { return op == Op::Jump || op == Op::JumpUnless; }
/// Whether a, b and c point into Function::lists, and name no registers.
constexpr bool hasListedOperands(Op op) { return infoOf(op).a == Width::List; }
/// Whether the result is the bits of one operand, as they are.
constexpr bool passesOn(Op op) {
  return op == Op::Move || op == Op::Select || op == Op::PoisonIf ||
         op == Op::Freeze;
}

/// How to read a bit string: as an integer, or in one of LLVM's float formats.
enum class Format : uint8_t { Integer };

inline Format formatOf(const llvm::fltSemantics &semantics) {
  return static_cast<Format>(llvm::APFloat::SemanticsToEnum(semantics) + 1);
}
inline const llvm::fltSemantics &semanticsOf(Format format) {
  return llvm::APFloat::EnumToSemantics(
      static_cast<llvm::APFloat::Semantics>(static_cast<int>(format) - 1));
}
constexpr auto formatF32 = static_cast<Format>(llvm::APFloat::S_IEEEsingle + 1);
constexpr auto formatF64 = static_cast<Format>(llvm::APFloat::S_IEEEdouble + 1);

/// What FConvert converts to, and how it rounds.
struct Conversion {
  Format format;
  llvm::RoundingMode mode = llvm::RoundingMode::NearestTiesToEven;

  static Conversion of(uint64_t imm) {
    return {static_cast<Format>(imm & 255),
            static_cast<llvm::RoundingMode>(imm >> 8)};
  }
  uint64_t imm() const {
    return static_cast<uint64_t>(format) | static_cast<uint64_t>(mode) << 8;
  }
};

/// The outcomes of FCompare.
enum Ordering : unsigned { Equal = 1, Greater = 2, Less = 4, Unordered = 8 };

/// Flags of the float ops.
enum FloatFlag : uint16_t {
  Reassociate = 1,   ///< Sums and products may be regrouped.
  Contract = 2,      ///< May be fused with a neighbour, rounding once.
  Approximate = 4,   ///< May have the error of an approximation.
  NoSignedZeros = 8, ///< The sign of a zero is unspecified.
  Reciprocal = 16,   ///< May multiply by the reciprocal of its divisor.
  AnyLoosening = Reassociate | Contract | Approximate | Reciprocal,
};

/// A source has a freedom wherever its description is silent. A target uses
/// only those that are stated, which its flags repeat in their upper byte.
constexpr uint16_t stated(uint16_t freedoms) {
  return freedoms | (freedoms & AnyLoosening) << 8;
}

/// Flags of Load and Store.
enum AccessFlag : uint16_t {
  /// LLVM's rule for a width that is no multiple of 8: a store leaves the rest
  /// of the last byte unspecified, and a load that finds a specified bit there
  /// gives unspecified bits. Otherwise the rest is stored as zero and ignored.
  UnspecifiedPadding = 1,
  Atomic = 2,  ///< Does not race with another atomic access.
  Watched = 4, ///< Takes part in race detection even in a Value block.
  /// A load that is defined even if it races, but then shows the order.
  Peek = 8,
};

/// Flags of Loop.
enum LoopFlag : uint16_t {
  Unsigned = 1, ///< It compares its index as an unsigned number.
  /// What its op says of it. The iterations run in turn all the same, and only
  /// a parallel region makes a race between them undefined.
  Parallel = 2,
  Reduction = 4,
  /// Its index takes the same values in the order that Variant picks.
  Reordered = 8,
};

/// Flags of If.
enum IfFlag : uint16_t {
  OnlyGrows = 1, ///< It only moves a stack to a larger block.
};

enum class BlockKind : uint8_t {
  Stack,
  Heap,
  Value,    ///< Holds a tensor or the like.
  Argument, ///< Has the same number, and so the same address, in both programs.
  Global,
  Constant,
  Copy, ///< On the heap, where its op is free to give an alias instead.
};

constexpr bool isFreeable(BlockKind kind) {
  return kind == BlockKind::Heap || kind == BlockKind::Copy ||
         kind == BlockKind::Argument;
}

/// Where a program may round an address, a block of its own starts this far
/// past a multiple of 2^32, and so is no better aligned than it asked to be.
constexpr uint64_t skewOf(bool roundsAddresses, BlockKind kind,
                          uint64_t alignment) {
  constexpr uint64_t most = 1 << 24;
  return roundsAddresses && kind != BlockKind::Argument && alignment <= most
             ? alignment
             : 0;
}

/// The bytes that SizeOf counts.
enum class Extent : uint8_t { All, Writable, Live };

/// What a Variant says of its loop.
enum class OrderUse : uint8_t {
  Watched, ///< Only an event or a racing Peek can show the order.
  Open,    ///< It may show otherwise, and any order is right.
  Obliged, ///< It may show otherwise, and every order must be right.
};

/// The distance between elements of `width` bits in InputBlock and
/// ObserveBlock.
inline uint64_t elementBytes(unsigned width) {
  return llvm::PowerOf2Ceil(llvm::divideCeil(width, 8));
}

struct Instruction {
  Op op = Op::Move;
  Format format = Format::Integer;
  uint16_t flags = 0;
  /// The width of dst, or of what is stored or observed.
  uint32_t width = 0;
  /// The width of a.
  uint32_t operandWidth = 0;
  Reg dst = 0, a = 0, b = 0, c = 0;
  uint64_t imm = 0;
};

/// An instruction of a structured body.
struct Statement : Instruction {
  /// What it was made from: an mlir::Operation, or null.
  const void *origin = nullptr;
};

/// What a Require demands of its operands.
inline Op comparisonOf(const Instruction &require) {
  return static_cast<Op>(require.flags);
}

/// How many operands an instruction that hasListedOperands has.
inline size_t listedCountOf(const Instruction &instruction) {
  return instruction.op == Op::Copy   ? 5
         : instruction.op == Op::Fill ? 4
                                      : instruction.b;
}

inline uint16_t statedFreedoms(const Instruction &floatOp) {
  return floatOp.flags >> 8;
}

/// The format of the float that a float op gives, if it gives one.
inline Format resultFormatOf(const Instruction &instruction) {
  return instruction.op == Op::FConvert ? Conversion::of(instruction.imm).format
                                        : instruction.format;
}

} // namespace assay::core

#endif // ASSAY_ORACLES_IR_INSTRUCTION_H
