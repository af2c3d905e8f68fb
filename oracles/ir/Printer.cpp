#include "oracles/ir/Printer.h"

#include "oracles/ir/BodyAnalysis.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay::core;
using llvm::ArrayRef;

namespace {
class BodyPrinter {
public:
  BodyPrinter(llvm::raw_ostream &out, const Program &program,
              const Function &function)
      : out(out), program(program), function(function), analysis(function),
        constants(function.constants.begin(), function.constants.end()) {}

  void printBody(OriginNamer nameOrigin);

private:
  void printOperands(ArrayRef<Reg> regs, bool inHex = false);
  void printDeclared(ArrayRef<Reg> regs);
  void printFactor(Reg reg, unsigned depth);
  void printSum(Reg reg, const Statement &user, unsigned depth = 0);
  void printFlags(uint16_t flags, ArrayRef<const char *> names);
  void printDetails(const Statement &in);
  void printLoop(const Statement &loop);
  void printStatement(const Statement &in);

  llvm::raw_ostream &out;
  const Program &program;
  const Function &function;
  BodyAnalysis analysis;
  llvm::DenseMap<Reg, llvm::APInt> constants;
};
} // namespace

void BodyPrinter::printOperands(ArrayRef<Reg> regs, bool inHex) {
  llvm::interleaveComma(regs, out, [&](Reg reg) {
    auto known = constants.find(reg);
    if (known == constants.end())
      out << '%' << reg;
    else if (function.widths[reg] <= 1)
      out << (known->second.isZero() ? "false" : "true");
    else
      out << llvm::toString(known->second, inHex ? 16 : 10, /*Signed=*/!inHex,
                            /*formatAsCLiteral=*/true);
  });
}

void BodyPrinter::printDeclared(ArrayRef<Reg> regs) {
  llvm::interleaveComma(regs, out, [&](Reg reg) {
    out << '%' << reg << ": i" << function.widths[reg];
  });
}

/// A tile's bound is a minimum, so those are spelt out.
void BodyPrinter::printFactor(Reg reg, unsigned depth) {
  constexpr unsigned maxDepth = 3;
  const Statement *extreme = analysis.definitionOf(reg);
  if (!extreme || (extreme->op != Op::SMin && extreme->op != Op::SMax) ||
      depth == maxDepth)
    return printOperands(reg);
  out << (extreme->op == Op::SMin ? "min(" : "max(");
  printSum(extreme->a, *extreme, depth + 1);
  out << ", ";
  printSum(extreme->b, *extreme, depth + 1);
  out << ')';
}

void BodyPrinter::printSum(Reg reg, const Statement &user, unsigned depth) {
  AffineSum sum = analysis.sumOf(reg, user);
  if (sum.terms.empty())
    out << '0';
  llvm::ListSeparator plus(" + ");
  for (ArrayRef<AffineSum::Term> rest = sum.terms; !rest.empty();) {
    Reg stride = rest.front().stride;
    auto subscript = rest.take_while(
        [&](const AffineSum::Term &term) { return term.stride == stride; });
    rest = rest.drop_front(subscript.size());
    out << plus << (stride ? "(" : "");
    for (auto [number, term] : llvm::enumerate(subscript)) {
      if (term.coefficient < 0 || number)
        out << (!number ? "-" : term.coefficient < 0 ? " - " : " + ");
      uint64_t magnitude = llvm::AbsoluteValue(term.coefficient);
      if (magnitude != 1 || !term.factor)
        out << magnitude << (term.factor ? "*" : "");
      if (term.factor)
        printFactor(term.factor, depth);
    }
    if (stride)
      out << ")*%" << stride;
  }
}

void BodyPrinter::printFlags(uint16_t flags, ArrayRef<const char *> names) {
  for (auto [bit, name] : llvm::enumerate(names))
    if (flags >> bit & 1)
      out << ' ' << name;
}

void BodyPrinter::printDetails(const Statement &in) {
  switch (infoOf(in.op).imm) {
  case Immediate::No:
    break;
  case Immediate::Number:
    out << " #" << in.imm;
    break;
  case Immediate::Alignment:
    if (in.imm > 1)
      out << " align " << in.imm;
    break;
  case Immediate::Target:
    out << " ^" << in.imm;
    break;
  case Immediate::Function:
    out << " @" << in.imm;
    break;
  case Immediate::Reason:
    out << " \"" << program.reasons[in.imm] << '"';
    break;
  case Immediate::Label:
    (out << " \"").write_escaped(program.labels[in.imm].name) << '"';
    break;
  }
  constexpr const char *blockKinds[] = {
      "stack", "heap", "value", "argument", "global", "constant", "copy"};
  if (isFloatOp(in.op))
    printFlags(in.flags, {"reassoc", "contract", "afn", "nsz", "arcp"});
  else if (in.op == Op::Load || in.op == Op::Store)
    printFlags(in.flags, {"padded", "atomic", "watched", "peek"});
  else if (in.op == Op::Alloc)
    out << ' ' << blockKinds[in.flags];
  else if (in.flags && in.op != Op::Require)
    out << " flags " << in.flags;
}

void BodyPrinter::printLoop(const Statement &loop) {
  out << "for ";
  printDeclared(loop.dst);
  out << " = ";
  printOperands(loop.a);
  out << " to ";
  printOperands(loop.b);
  out << " step ";
  printOperands(loop.c);
  printFlags(loop.flags, {"unsigned", "parallel", "reduction", "reordered"});
  for (auto [reg, reduction] : analysis.carriedBy(loop)) {
    out << (reduction ? " reduces %" : " carries %") << reg;
    if (reduction)
      out << " by " << infoOf(*reduction).name;
  }
  out << " { // from ";
  printSum(loop.a, loop);
  out << " to ";
  printSum(loop.b, loop);
}

void BodyPrinter::printStatement(const Statement &in) {
  switch (in.op) {
  case Op::Loop:
    return printLoop(in);
  case Op::If:
    out << "if %" << in.a << " {";
    return;
  case Op::Else:
    out << "} else {";
    return;
  case Op::ParallelBegin:
    out << "parallel {";
    return;
  case Op::End:
  case Op::ParallelEnd:
    out << '}';
    return;
  case Op::Place:
    out << '^' << in.imm << ':';
    return;
  default:
    break;
  }
  printDeclared(function.resultsOf(in));
  out << (function.resultsOf(in).empty() ? "" : " = ") << infoOf(in.op).name;
  if (in.op == Op::Require)
    out << ' ' << infoOf(comparisonOf(in)).name;
  out << (function.operandsOf(in).empty() ? "" : " ");
  printOperands(function.operandsOf(in), in.format != Format::Integer);
  printDetails(in);
  if (in.op == Op::Load || in.op == Op::Store) {
    out << " // at ";
    printSum(in.b, in);
  } else if (in.op == Op::Copy) {
    out << " // to ";
    printSum(function.lists[in.a + 1], in);
    out << " from ";
    printSum(function.lists[in.a + 3], in);
  }
}

void BodyPrinter::printBody(OriginNamer nameOrigin) {
  out << '(';
  printDeclared(function.parameters);
  out << ") {\n";
  unsigned depth = 1;
  const void *origin = nullptr;
  for (const Statement &in : function.body) {
    bool closes =
        in.op == Op::End || in.op == Op::Else || in.op == Op::ParallelEnd;
    depth -= closes;
    if (!closes && std::exchange(origin, in.origin) != in.origin && origin &&
        nameOrigin)
      out.indent(2 * depth) << "// " << nameOrigin(origin) << '\n';
    out.indent(2 * depth);
    printStatement(in);
    out << '\n';
    depth += in.op == Op::Loop || in.op == Op::If || in.op == Op::Else ||
             in.op == Op::ParallelBegin;
  }
  out << "}\n";
}

void assay::core::print(llvm::raw_ostream &out, const Program &program,
                        OriginNamer nameOrigin) {
  for (auto [index, global] : llvm::enumerate(program.globals))
    out << (global.isConstant ? "constant " : "global ") << blockOfGlobal(index)
        << ": " << global.size << " bytes align " << global.alignment << '\n';
  for (auto [index, function] : llvm::enumerate(program.functions)) {
    out << (index == Program::initializer ? "initializer"
            : index == Program::entry     ? "entry"
                                          : "function")
        << " @" << index;
    BodyPrinter(out, program, function).printBody(nameOrigin);
  }
}
