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
  // Pure ops: dst = op(a, b, c). Poison in an operand poisons the result,
  // except for Select and Freeze. Division by zero and long shifts give what
  // they give in SMT-LIB. Evaluate.h is the reference.
  Move,
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,
  SMin,
  SMax,
  UMin,
  UMax,
  Eq,
  Ne,
  ULt,
  ULe,
  SLt,
  SLe,
  SAddOverflows,
  UAddOverflows,
  SSubOverflows,
  SMulOverflows,
  UMulOverflows,
  PopCount,
  LeadingZeros,
  TrailingZeros,
  ZExt,
  SExt,
  Extract,  ///< `width` bits of a, from bit `imm` upwards.
  Concat,   ///< a above b.
  Select,   ///< a ? b : c, which ignores poison in the other choice.
  PoisonIf, ///< a, or poison if b holds.
  Freeze,   ///< a, or if it is poison, unspecified bits that are never poison.
  AddMod,   ///< (a + b) mod c, for a and b below c.
  MulMod,   ///< (a * b) mod c, for a and b below c.
  PowMod,   ///< a to the power b, mod c, for a below c.
  Mix,      ///< The uninterpreted function number `imm`, of a and b. With
            ///< `flags` = 1, any function is a real instance of it.

  // Pure ops on floats of the format `format`, rounding to nearest even. The
  // sign and the payload of a NaN that they compute are unspecified.
  FAdd,
  FSub,
  FMul,
  FDiv,
  FRem,
  FFma,
  FSqrt,
  FMinimum, ///< NaN if either is; -0 is below +0.
  FMaximum,
  FMinNum, ///< Ignores one NaN; the sign is unspecified for -0 against +0.
  FMaxNum,
  FRound,   ///< To an integral value, in the llvm::RoundingMode `imm`.
  FLibm,    ///< libmFunctions()[imm] of a, or of a and b.
  FConvert, ///< By the Conversion `imm`.
  SIToF,
  UIToF,
  FToSI, ///< Towards zero; poison if the result does not fit.
  FToUI,
  FCompare, ///< Whether the Ordering of a and b is among the bits of `imm`.
  FNeg,     ///< Flips the sign bit, also of a NaN.
  FAbs,     ///< Clears the sign bit, also of a NaN.
  FLoosen,  ///< a, give or take the error of an approximation of b. If b is not
            ///< finite, any value is as right, and so is poison.

  // Sources of values.
  Unspecified, ///< dst = `width` unspecified bits.
  Input,       ///< dst = element a of the input slot `imm`.
  IsDefinite,  ///< dst = whether a is not poison, and frozen if unspecified.

  // Control. A condition, block, offset or size that is poison is undefined
  // behaviour. If the source has unspecified bits in one, the input says
  // nothing.
  Jump,        ///< To the instruction `imm`.
  JumpUnless,  ///< To the instruction `imm`, unless a holds.
  Call,        ///< Function `imm`. lists[a...] has b arguments, then c results.
  Return,      ///< lists[a...] has b results. Ends the call's Stack blocks.
  UndefinedIf, ///< Undefined behaviour if a holds, for reasons[imm].
  Require,     ///< The same, unless the comparison Op(`flags`) of a, b holds.
  ExcludeIf,   ///< If a holds, in either program, the input says nothing.
  GiveUpIf,    ///< If a holds, the run is beyond the limit reasons[imm].
  OverflowIf,  ///< ExcludeIf in a source, and on an input with a huge index.
               ///< Otherwise UndefinedIf, or nothing if `flags` = 1.
  HaltIf,      ///< If a holds, the run ends here, and is defined.

  // Memory. An access of no bytes is always defined. Any other is undefined
  // outside a live block, or if it writes to a constant one.
  Alloc,   ///< dst = a new, unspecified block of a bytes and of the kind
           ///< BlockKind(`flags`). Its start is aligned to exactly `imm`.
  Free,    ///< Ends the block a, which must be null, or live and isFreeable.
  Discard, ///< Ends the Value block a. It is never undefined.
  SetLive, ///< Block a becomes unspecified, and live (`imm` = 1) or dead (0).
  SizeOf,  ///< dst = the size of block a, live or not; 0 for an invalid one.
  ///< The Extent `imm` says which bytes count.
  KindOf,     ///< dst = the BlockKind of block a, as an i8.
  IsAligned,  ///< dst = whether offset b of block a is aligned to `imm`.
  Restrict,   ///< Cuts block a to at most b bytes; read-only if c holds.
  Escape,     ///< Code outside the program has learnt of block a.
  HasEscaped, ///< dst = whether that has happened to block a.
  Load,       ///< dst = `width` bits at offset b of block a, aligned to `imm`.
  Store,      ///< Writes c, of `width` bits, likewise.
  Copy,       ///< lists[a...] = to-block, to-offset, from-block, from-offset,
              ///< size. The ranges may overlap; bytes keep all their marks.
  Fill,       ///< lists[a...] = block, offset, size, an i8.
  InputBlock, ///< Fills the whole block a with the elements of slot `imm`. With
  ///< `flags` = 1, the next slot says which of them are poison.
  StackMark,    ///< dst = an i64 that stands for the present Stack blocks.
  StackRelease, ///< Ends the Stack blocks made since the mark a.

  // A pointer as 64 bits is (block << 32) + skew + offset. Bits that do not
  // derive
  // from Address with a block other than null unpack to (null, the bits).
  Address,       ///< dst = the bits of the pointer (a, b).
  AddressBlock,  ///< dst = (a + 2^31) >> 32.
  AddressOffset, ///< dst = the low 32 bits of a, sign-extended.

  // A parallel loop runs its iterations in turn, and a data race between two
  // of them is undefined behaviour. Value blocks are not watched.
  ParallelBegin,
  IterationBegin,
  ParallelEnd,
  Variant, ///< dst = an i64 that picks an order of iterations, and is 0 for the
           ///< usual one. `imm` is an OrderUse.

  // What a run shows: its trace. Refinement compares the traces.
  Observe,      ///< Appends a, of `width` and `format`, under labels[imm].
  ObserveBlock, ///< The same for c elements from offset b of block a.
};

constexpr bool isPure(Op op) { return op <= Op::FLoosen; }
constexpr bool isFloatOp(Op op) { return op >= Op::FAdd && isPure(op); }
/// The integer ops that give one bit.
constexpr bool isTest(Op op) { return op >= Op::Eq && op <= Op::UMulOverflows; }
constexpr bool isJump(Op op) { return op == Op::Jump || op == Op::JumpUnless; }
/// Whether a, b and c point into Function::lists, and name no registers.
constexpr bool hasListedOperands(Op op) {
  return op == Op::Call || op == Op::Return || op == Op::Copy || op == Op::Fill;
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
