#include "dialects/llvm/watches/Instrument.h"

#include "dialects/llvm/watches/Watches.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

using namespace assay;
using namespace assay::promises;
using core::Instruction;
using core::Reg;
using llvm::ArrayRef;

/// The operands whose tags the result of `in` has.
static llvm::SmallVector<Reg, 3> tagSourcesOf(const Instruction &in) {
  if (in.op == core::Op::Select)
    return {in.b, in.c};
  if (in.op == core::Op::PoisonIf || in.op == core::Op::Address ||
      in.op == core::Op::AddressBlock)
    return {in.a};
  if (in.op == core::Op::Loop || in.op == core::Op::Cursor)
    return {in.a, in.c};
  if (core::isPure(in.op) && !core::isTest(in.op) && !core::isFloatOp(in.op))
    return {in.a, in.b, in.c};
  return {};
}

namespace {

/// Which registers may hold a tag.
class TagFlow {
public:
  explicit TagFlow(ModuleTranslator &module);

  struct Function {
    llvm::BitVector registers;
    llvm::SmallDenseSet<unsigned> results;
    /// The registers that name a hidden global.
    llvm::SmallDenseSet<Reg> hidden;
    /// The registers that are a constant zero.
    llvm::SmallDenseSet<Reg> zeros;
  };
  std::vector<Function> functions;
  bool reachesMemory = false;

private:
  void visit(unsigned index, const Instruction &in);
  void visitCall(unsigned index, const Instruction &in);
  void mark(unsigned index, Reg reg, bool isTagged) {
    if (isTagged && !functions[index].registers[reg])
      hasChanged = functions[index].registers[reg] = true;
  }

  const core::Program &program;
  const Watches &watches;
  bool hasChanged = true;
};

/// Rewrites one function.
class Instrumenter {
public:
  Instrumenter(ModuleTranslator &module, const TagFlow &flow, unsigned index)
      : function(module.program.functions[index]), module(module),
        watches(Watches::of(module)), flow(flow), own(flow.functions[index]),
        parameters(function.parameters), index(index) {}

  /// Call it on all functions before `rewrite`, which reads the callees'.
  void addTagParameters();
  void rewrite(ArrayRef<Instrumenter> all);

private:
  Reg constant(uint64_t value, unsigned width = 64);
  bool isTagged(Reg reg) const { return own.registers[reg]; }
  Reg tagsOf(Reg reg);
  void append(const Instruction &in) { function.body.push_back({in, origin}); }
  Reg compute(core::Op op, Reg dst, Reg a, Reg b = 0, Reg c = 0);
  void call(unsigned callee, ArrayRef<Reg> arguments,
            ArrayRef<Reg> results = {});

  void rewriteCall(const Instruction &in, ArrayRef<Instrumenter> all);
  void rewriteReturn(Instruction in);
  void passTags(const Instruction &in);
  void followMemory(const Instruction &in);
  void check(Reg block, Reg offset, Reg size, Deed deed);
  void storeTags(Reg block, Reg offset, Reg size, Reg tags);

  core::Function &function;
  ModuleTranslator &module;
  const Watches &watches;
  const TagFlow &flow;
  const TagFlow::Function &own;
  /// As they were.
  std::vector<Reg> parameters;
  unsigned index;
  const void *origin = nullptr;
  llvm::DenseMap<Reg, Reg> tagRegisters;
  llvm::DenseMap<std::pair<uint64_t, unsigned>, Reg> constants;
};

} // namespace

TagFlow::TagFlow(ModuleTranslator &module)
    : program(module.program), watches(Watches::of(module)) {
  for (const core::Function &function : program.functions) {
    Function &own = functions.emplace_back();
    own.registers.resize(function.widths.size());
    for (const auto &[reg, value] : function.constants) {
      if (value.isZero())
        own.zeros.insert(reg);
      else if (value.getBitWidth() == 32 &&
               module.isNamedGlobal(value.getSExtValue()))
        own.hidden.insert(reg);
    }
  }
  while (std::exchange(hasChanged, false))
    for (auto [index, function] : llvm::enumerate(program.functions))
      if (!watches.isOwnFunction(index))
        for (const Instruction &in : function.body)
          visit(index, in);
}

void TagFlow::visitCall(unsigned index, const Instruction &in) {
  const core::Function &function = program.functions[index];
  const Function &own = functions[index];
  ArrayRef<Reg> arguments = function.listedOperands(in);
  ArrayRef<Reg> results = function.resultsOf(in);
  if (in.imm == watches.functions.retag)
    mark(index, results[0],
         own.registers[arguments[0]] || !own.zeros.contains(arguments[2]));
  if (watches.isOwnFunction(in.imm))
    return;
  for (auto [parameter, argument] :
       llvm::zip(program.functions[in.imm].parameters, arguments))
    mark(in.imm, parameter, own.registers[argument]);
  for (auto [position, result] : llvm::enumerate(results))
    mark(index, result, functions[in.imm].results.contains(position));
}

void TagFlow::visit(unsigned index, const Instruction &in) {
  Function &own = functions[index];
  if (in.op == core::Op::Call)
    return visitCall(index, in);
  if (in.op == core::Op::Return)
    for (auto [position, result] :
         llvm::enumerate(program.functions[index].listedOperands(in)))
      if (own.registers[result])
        hasChanged |= own.results.insert(position).second;
  if (in.op == core::Op::Store && own.registers[in.c] &&
      !own.hidden.contains(in.a))
    hasChanged |= !std::exchange(reachesMemory, true);
  if (in.op == core::Op::Load)
    mark(index, in.dst, reachesMemory && !own.hidden.contains(in.a));
  for (Reg source : tagSourcesOf(in))
    mark(index, in.dst, own.registers[source]);
}

Reg Instrumenter::constant(uint64_t value, unsigned width) {
  Reg &reg = constants[{value, width}];
  return reg ? reg : reg = function.addConstant(llvm::APInt(width, value));
}

Reg Instrumenter::tagsOf(Reg reg) {
  if (!isTagged(reg))
    return constant(0);
  Reg &tags = tagRegisters[reg];
  return tags ? tags : tags = function.addRegister(64);
}

Reg Instrumenter::compute(core::Op op, Reg dst, Reg a, Reg b, Reg c) {
  append(function.instruction(op, dst, a, b, c));
  return dst;
}

void Instrumenter::call(unsigned callee, ArrayRef<Reg> arguments,
                        ArrayRef<Reg> results) {
  append({core::Op::Call, core::Format::Integer, 0, 0, 0, 0,
          static_cast<Reg>(function.lists.size()),
          static_cast<Reg>(arguments.size()), static_cast<Reg>(results.size()),
          callee});
  llvm::append_range(function.lists, arguments);
  llvm::append_range(function.lists, results);
}

void Instrumenter::addTagParameters() {
  for (Reg parameter : parameters)
    if (isTagged(parameter))
      function.parameters.push_back(tagsOf(parameter));
}

void Instrumenter::rewriteCall(const Instruction &in,
                               ArrayRef<Instrumenter> all) {
  llvm::SmallVector<Reg> arguments(function.listedOperands(in));
  llvm::SmallVector<Reg> results(function.resultsOf(in));
  if (in.imm == watches.functions.tagsOf) {
    compute(core::Op::Move, results[0], tagsOf(arguments[0]));
    return;
  }
  if (in.imm == watches.functions.retag) {
    compute(core::Op::Move, results[0], arguments[0]);
    if (isTagged(results[0])) {
      Reg tags = tagsOf(results[0]);
      compute(core::Op::And, tags, tagsOf(arguments[0]), arguments[1]);
      compute(core::Op::Or, tags, tags, arguments[2]);
    }
    return;
  }
  const Instrumenter &callee = all[in.imm];
  for (auto [position, parameter] : llvm::enumerate(callee.parameters))
    if (callee.isTagged(parameter))
      arguments.push_back(tagsOf(arguments[position]));
  for (unsigned position = 0; position < in.c; ++position)
    if (callee.own.results.contains(position))
      results.push_back(tagsOf(results[position]));
  // An exception skips the end of a function, and so that of its watches.
  Instruction depth{core::Op::Load, core::Format::Integer, core::Atomic, 64,
                    32};
  bool mayUnwind = module.interface.catches && !watches.isOwnFunction(in.imm);
  if (mayUnwind) {
    depth.dst = function.addRegister(64);
    depth.a = constant(static_cast<uint32_t>(watches.stateBlock), 32);
    depth.b = constant(0);
    depth.imm = 1;
    append(depth);
  }
  call(in.imm, arguments, results);
  if (mayUnwind) {
    depth.op = core::Op::Store;
    std::swap(depth.c, depth.dst);
    append(depth);
  }
}

void Instrumenter::rewriteReturn(Instruction in) {
  llvm::SmallVector<Reg> results(function.listedOperands(in));
  for (unsigned position = 0; position < in.b; ++position)
    if (own.results.contains(position))
      results.push_back(tagsOf(results[position]));
  in.a = function.lists.size();
  in.b = results.size();
  llvm::append_range(function.lists, results);
  append(in);
}

void Instrumenter::passTags(const Instruction &in) {
  Reg tags = tagsOf(in.dst);
  if (in.op == core::Op::Select) {
    // Tags always have a value, so that the watches may branch on them.
    Reg isDefinite =
        compute(core::Op::IsDefinite, function.addRegister(1), in.a);
    Reg condition = compute(core::Op::Select, function.addRegister(1),
                            isDefinite, in.a, constant(0, 1));
    compute(core::Op::Select, tags, condition, tagsOf(in.b), tagsOf(in.c));
    return;
  }
  Reg all = 0;
  for (Reg source : tagSourcesOf(in))
    if (isTagged(source))
      all = all ? compute(core::Op::Or, function.addRegister(64), all,
                          tagsOf(source))
                : tagsOf(source);
  compute(core::Op::Move, tags, all ? all : constant(0));
}

void Instrumenter::check(Reg block, Reg offset, Reg size, Deed deed) {
  // The caller of the entry function is bound by no promise.
  if (index <= core::Program::entry || own.hidden.contains(block))
    return;
  if (origin && !module.externalCalls.contains(origin))
    call(watches.functions.access,
         {block, offset, size, tagsOf(block), constant(deed)});
  else if (deed == Write)
    call(watches.functions.worldWrites, {block, offset, size});
}

void Instrumenter::storeTags(Reg block, Reg offset, Reg size, Reg tags) {
  if (flow.reachesMemory && !own.hidden.contains(block))
    call(watches.functions.storeTags, {block, offset, size, tags});
}

/// This comes after `in`, so the place is known to be valid.
void Instrumenter::followMemory(const Instruction &in) {
  llvm::SmallVector<Reg, 5> listed;
  if (core::hasListedOperands(in.op))
    listed.assign(function.listedOperands(in));
  auto accessed = [&] { return constant(llvm::divideCeil(in.width, 8)); };
  auto wholeSize = [&] {
    return compute(core::Op::SizeOf, function.addRegister(64), in.a);
  };
  switch (in.op) {
  case core::Op::Load:
    check(in.a, in.b, accessed(), Read);
    if (flow.reachesMemory && !own.hidden.contains(in.a))
      call(watches.functions.loadTags, {in.a, in.b, accessed()},
           tagsOf(in.dst));
    return;
  case core::Op::Store:
    check(in.a, in.b, accessed(), Write);
    return storeTags(in.a, in.b, accessed(), tagsOf(in.c));
  case core::Op::Fill:
    check(listed[0], listed[1], listed[2], Write);
    return storeTags(listed[0], listed[1], listed[2], constant(0));
  case core::Op::Copy:
    // What a function op copies is a `byval` argument, for its caller.
    if (!llvm::is_contained(module.symbols.functions, origin))
      check(listed[2], listed[3], listed[4], Read);
    check(listed[0], listed[1], listed[4], Write);
    if (flow.reachesMemory)
      call(watches.functions.copyTags, listed);
    return;
  case core::Op::Free:
    check(in.a, constant(0), wholeSize(), Free);
    return storeTags(in.a, constant(0), wholeSize(), constant(0));
  case core::Op::SetLive:
    return call(watches.functions.restart, in.a);
  default:
    return;
  }
}

void Instrumenter::rewrite(ArrayRef<Instrumenter> all) {
  for (const core::Statement &in : std::exchange(function.body, {})) {
    origin = in.origin;
    if (in.op == core::Op::Call) {
      rewriteCall(in, all);
    } else if (in.op == core::Op::Return) {
      rewriteReturn(in);
    } else {
      if (isTagged(in.dst))
        passTags(in);
      append(in);
      if (watches.seesAccesses)
        followMemory(in);
    }
  }
}

void promises::instrument(ModuleTranslator &module) {
  if (!Watches::find(module) || module.failure)
    return;
  TagFlow flow(module);
  std::vector<Instrumenter> all;
  all.reserve(flow.functions.size());
  for (unsigned index = 0; index < flow.functions.size(); ++index)
    all.emplace_back(module, flow, index).addTagParameters();
  for (auto [index, function] : llvm::enumerate(all))
    if (!Watches::of(module).isOwnFunction(index))
      function.rewrite(all);
}
