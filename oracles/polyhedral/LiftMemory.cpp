// Lifts the statements on memory, and what a program shows.

#include "oracles/polyhedral/Lifter.h"
#include "oracles/polyhedral/Subscripts.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace assay::poly;
using core::BlockKind;
using core::Statement;
using llvm::APInt;

Term Lifter::allocate(Array array) {
  array.scope = scope;
  array.number = model.arrays.size();
  model.arrays.push_back(std::move(array));
  return terms.leaf(Op::Alloc, 32, model.arrays.size() - 1);
}

Array &Lifter::arrayOf(Term block) {
  if (!block->is(Op::Alloc) && block->constant().value_or(0) >= 0)
    throw Unproved{"a buffer that is chosen at run time"};
  return model
      .arrays[block->is(Op::Alloc) ? block->op.imm : -1 - *block->constant()];
}

/// Gives an array that has no shape one of elements of `cell` bytes.
void Lifter::shape(Array &array, uint64_t cell, Term address) {
  if (array.cell)
    return;
  array.cell = cell;
  if (!array.bytes) {
    array.sizes = guessInnerSizes(terms, address, cell);
    array.sizes.insert(array.sizes.begin(), nullptr);
    return;
  }
  Product count = productOf(array.bytes);
  array.isIrregular |= count.coefficient % static_cast<int64_t>(cell) != 0;
  count.coefficient /= static_cast<int64_t>(cell);
  array.sizes = {terms.termOf(count)};
  if (array.global && !array.global->data.empty())
    fillFromGlobal(array);
}

Access &Lifter::access(Access::Kind kind, Array &array, Term address,
                       unsigned width, uint16_t flags) {
  uint64_t bytes = width ? llvm::divideCeil(width, 8) : array.cell;
  shape(array, llvm::PowerOf2Ceil(bytes), address);
  // Wide vectors have an access for each lane, and dataflow takes all pairs.
  constexpr size_t maxAccesses = 1500;
  if (array.accesses.size() == maxAccesses)
    exhausted();
  Access &made = model.accesses.emplace_back(Access{
      kind, &array, scope, static_cast<unsigned>(model.accesses.size())});
  made.isWatched = array.kind != BlockKind::Value || flags & core::Watched;
  array.accesses.push_back(&made);
  if (kind == Access::Write) {
    steerBy({{}, array.readOnly, array.readOnly});
    if (array.kind == BlockKind::Constant &&
        frame->function.body.data() !=
            model.program.functions.front().body.data())
      undefinedAt(scope->domain, "a write to a constant");
  }

  std::optional<int64_t> place = address->constant(),
                         size = array.bytes ? array.bytes->constant()
                                            : std::nullopt;
  bool isWhole = bytes == array.cell && !array.isIrregular &&
                 !(flags & core::UnspecifiedPadding && width % 8);
  std::optional<Subscripts> subscripts =
      bytes <= array.cell && !array.isIrregular
          ? subscriptsOf(context, array, address, scope->domain)
          : std::nullopt;
  if (!subscripts) {
    if (!place || !size || *place < 0 ||
        *place > *size - static_cast<int64_t>(bytes))
      refuse(address, "an address");
    array.isIrregular |= kind == Access::Write;
    return made;
  }
  steerBy(subscripts->caveats);
  Set outside = combine(isl_pw_aff_lt_set, subscripts->values.front(),
                        inputs.constant(0));
  if (Term rows = array.sizes.front()) {
    std::optional<Number> limit = arithmetic.signedOf(rows);
    if (!limit)
      refuse(rows, "a size");
    steerBy({limit->unfaithful});
    outside = outside | Set(combine(isl_pw_aff_ge_set,
                                    subscripts->values.front(), limit->value));
  }
  undefinedAt(outside, "an access out of bounds");
  array.isIrregular |= !isWhole && kind == Access::Write;
  if (!isWhole)
    return made;
  made.elements = coordinatesOf(scope->domain, 0, array.scope->depth());
  for (const Aff &subscript : subscripts->values)
    made.elements = isl_map_flat_range_product(
        made.elements, isl_map_from_pw_aff(deepen(subscript, scope->depth())));
  made.elements = isl_map_coalesce(made.elements);
  return made;
}

/// A width of zero stands for whatever an element holds.
Term Lifter::read(Array &array, Term address, unsigned width, uint16_t flags) {
  unsigned position =
      access(Access::Read, array, address, width, flags).position;
  if (std::optional<int64_t> place = address->constant())
    if (auto known = cells.find({array.number, *place});
        known != cells.end() && known->second->op.width == width)
      return known->second;
  return terms.leaf(Op::Load, width, position, scope->depth());
}

void Lifter::write(Array &array, Term address, Term value, uint16_t flags) {
  unsigned width = value->op.width;
  Term stored = value;
  // An array of the guarded code itself is seen only there.
  if (scope->guard && scope->guard != array.scope->guard)
    stored = terms.apply(
        Op::Select, scope->guard, value,
        terms.leaf(Op::Load, width,
                   access(Access::Read, array, address, width).position,
                   scope->depth()));
  access(Access::Write, array, address, width, flags).value = stored;

  std::optional<int64_t> place = width ? address->constant() : std::nullopt;
  auto first = cells.lower_bound({array.number, place.value_or(INT64_MIN)}),
       last = cells.lower_bound(
           {array.number, place ? *place + (width + 7) / 8 : INT64_MAX});
  // Cells do not overlap, so only one can reach in from before.
  if (place && first != cells.begin())
    if (const auto &[key, held] = *std::prev(first);
        key.first == array.number &&
        *place < key.second + (held->op.width + 7) / 8)
      --first;
  cells.erase(first, last);
  if (place && !value->readsMemory && width % 8 == 0 && array.origin &&
      array.kind != BlockKind::Value)
    cells[{array.number, *place}] = value;
}

void Lifter::release(Array &array) {
  Access &made = model.accesses.emplace_back(Access{
      Access::Free, &array, scope, static_cast<unsigned>(model.accesses.size()),
      coordinatesOf(scope->domain, 0, array.scope->depth())});
  array.accesses.push_back(&made);
}

void Lifter::requireAligned(const Array &array, Term address,
                            uint64_t alignment) {
  // An access starts at an element, or is at a known place.
  bool isEven =
      address->constant()
          ? *address->constant() % static_cast<int64_t>(alignment) == 0
          : array.cell % alignment == 0;
  if (isEven && array.alignment < alignment)
    undefinedAt(scope->domain, "a misaligned access");
  else if (!isEven)
    throw Unproved{"an access that may be misaligned"};
}

/// Calls `body` once, inside loops over so many bytes, which are apt to be rows
/// of an array with these sizes.
void Lifter::forEachElement(Term bytes, uint64_t cell,
                            llvm::ArrayRef<Term> sizes,
                            llvm::function_ref<void(Term offset)> body) {
  Product count = productOf(bytes);
  if (count.coefficient == 0)
    return;
  if (cell == 0 || count.coefficient % static_cast<int64_t>(cell) != 0)
    throw Unproved{"a copy of parts of elements"};
  count.coefficient /= static_cast<int64_t>(cell);
  Terms4 box = boxOf(context, count, sizes, scope->domain);
  std::optional<Truth> isNegative =
      arithmetic.truthOf(terms.apply(Op::SLt, box.front(), terms.constant(0)));
  if (!isNegative)
    refuse(box.front(), "the size of a copy");
  inputs.forbid(scope->domain & isNegative->where, "a copy of a negative size");
  llvm::SaveAndRestore outside(scope);
  Terms4 indices = openBox(box);
  Term offset = terms.constant(0),
       stride = terms.constant(static_cast<int64_t>(cell));
  for (auto [index, size] : llvm::reverse(llvm::zip_equal(indices, box))) {
    offset = terms.apply(Op::Add, offset, terms.apply(Op::Mul, index, stride));
    stride = terms.apply(Op::Mul, stride, size);
  }
  body(offset);
}

void Lifter::copy(Array &to, Term toAddress, Array &source, Term sourceAddress,
                  Term bytes) {
  uint64_t cell = std::max(to.cell, source.cell);
  if (&to == &source || cell == 0)
    throw Unproved{"a copy that may overlap, or of unknown elements"};
  shape(to, cell, toAddress);
  shape(source, cell, sourceAddress);
  if (to.cell != source.cell)
    throw Unproved{"a copy between elements of different sizes"};
  forEachElement(
      bytes, cell,
      to.sizes.size() < source.sizes.size() ? source.sizes : to.sizes,
      [&](Term offset) {
        write(to, terms.apply(Op::Add, toAddress, offset),
              read(source, terms.apply(Op::Add, sourceAddress, offset), 0));
      });
}

/// The elements of equal `number` are equal in both programs, at equal indices.
void Lifter::fillFromInput(Array &array, uint64_t number, unsigned width) {
  if (scope->depth() > 0 || scope->guard || array.isIrregular ||
      lifting.inputShapes.try_emplace(number, array.sizes).first->second !=
          array.sizes)
    throw Unproved{"an input of several shapes"};
  llvm::SaveAndRestore outside(scope);
  Terms4 indices = openBox(array.sizes);
  Map elements = coordinatesOf(scope->domain, 0, 0);
  for (Term index : indices)
    elements = isl_map_flat_range_product(
        elements, isl_map_from_pw_aff(deepen(arithmetic.numberOf(index)->value,
                                             scope->depth())));
  array.accesses.push_back(&model.accesses.emplace_back(
      Access{Access::Write, &array, scope,
             static_cast<unsigned>(model.accesses.size()), elements,
             terms.leaf(Op::InputBlock, width, number)}));
}

void Lifter::fillFromGlobal(Array &array) {
  llvm::ArrayRef<uint8_t> data = array.global->data;
  array.isIrregular |= data.size() != array.global->size;
  if (array.isIrregular)
    return;
  std::pair key(data, array.cell);
  size_t number = llvm::find(lifting.contents, key) - lifting.contents.begin();
  if (number == lifting.contents.size())
    lifting.contents.push_back(key);
  // Its first access may lie anywhere, but this write comes before all others.
  llvm::SaveAndRestore atStart(scope, array.scope);
  fillFromInput(array, inputs.slots.size() + number, 0);
  model.accesses.back().isInitial = true;
  if (data.drop_front(array.cell) == data.drop_back(array.cell)) {
    APInt splat(8 * array.cell, 0);
    llvm::LoadIntFromMemory(splat, data.data(), array.cell);
    model.accesses.back().value = terms.constant(splat);
  }
}

void Lifter::observe(const Statement &in, Term value) {
  const core::Label &label = model.program.labels[in.imm];
  if (scope->guard || !scope->iterations.empty())
    throw Unproved{"an event that depends on data, or in a parallel loop"};
  if (label.role != core::Label::Shown)
    model.observations.push_back({{value, scope}, &label, in.format});
}

void Lifter::observeBlock(const Statement &in) {
  Array &array = arrayOf(valueOf(in.a));
  // The sizes come first, and give both programs the same loops.
  Terms4 sizes;
  for (const Observation &earlier : llvm::reverse(model.observations)) {
    if (earlier.label->role != core::Label::Size ||
        earlier.label->name != model.program.labels[in.imm].name)
      break;
    sizes.insert(sizes.begin(), earlier.value.term);
  }
  uint64_t cell = core::elementBytes(in.width);
  Term start = valueOf(in.b), count = valueOf(in.c);
  Product product =
      productOf(terms.termOf(Product{1, {sizes.begin(), sizes.end()}}));
  if (int64_t all = productOf(count).coefficient;
      product.coefficient > 0 && all % product.coefficient == 0)
    sizes.push_back(terms.constant(all / product.coefficient));
  forEachElement(
      terms.apply(Op::Mul, count, terms.constant(static_cast<int64_t>(cell))),
      cell, sizes, [&](Term offset) {
        observe(in, read(array, terms.apply(Op::Add, start, offset), in.width));
      });
}

void Lifter::executeOnMemory(const Statement &in) {
  Term &result = frame->registers[in.dst];
  auto listed = [&](unsigned number) {
    return valueOf(frame->function.lists[in.a + number]);
  };
  switch (in.op) {
  case Op::Alloc: {
    auto kind = static_cast<BlockKind>(in.flags);
    if (kind == BlockKind::Argument && scope->guard)
      break;
    // Sizes are checked where an array gets its dimensions.
    Term bytes = valueOf(in.a);
    if (model.isTarget && !bytes->is(Op::Move) &&
        (&in + 1)->op != Op::Dimension)
      break;
    result = allocate(
        {.kind = kind, .origin = &in, .bytes = bytes, .alignment = in.imm});
    if (kind == BlockKind::Stack)
      frame->stack.push_back(&model.arrays.back());
    return;
  }
  case Op::Dimension: {
    Array &array = arrayOf(valueOf(in.a));
    if (in.imm == 0) {
      array.bytes = nullptr;
      return;
    }
    Term size = valueOf(in.b);
    if (!arithmetic.numberOf(size))
      refuse(size, "a size");
    // The shape of an input is the same in both programs.
    std::optional<int64_t> known =
        size->is(Op::Input) ? std::nullopt
                            : arithmetic.constantOn(size, scope->domain);
    array.cell = in.imm;
    array.sizes.push_back(known ? terms.constant(*known) : size);
    steerBy({arithmetic.signedOf(size)->unfaithful});
    return;
  }
  case Op::Discard:
    return;
  case Op::Free: {
    if (valueOf(in.a)->constant() == 0)
      return;
    Array &array = arrayOf(valueOf(in.a));
    if ((array.kind != BlockKind::Heap && array.kind != BlockKind::Copy) ||
        scope->guard != array.scope->guard)
      break;
    return release(array);
  }
  case Op::StackMark:
    result = terms.leaf(Op::StackMark, 64, frame->stack.size());
    return;
  case Op::StackRelease:
    if (!valueOf(in.a)->is(Op::StackMark))
      break;
    for (; frame->stack.size() > valueOf(in.a)->op.imm; frame->stack.pop_back())
      release(*frame->stack.back());
    return;
  case Op::SizeOf: {
    const Array &array = arrayOf(valueOf(in.a));
    if (!array.bytes ||
        in.imm == static_cast<uint64_t>(core::Extent::Writable) ||
        llvm::any_of(
            array.accesses,
            [](const Access *each) { return each->kind == Access::Free; }) ||
        scope->depth() > 0)
      break;
    result = array.bytes->is(Op::Move)
                 ? array.bytes
                 : terms.apply({.op = Op::SizeOf, .width = 64}, array.bytes);
    return;
  }
  case Op::KindOf:
    result =
        terms.constant(static_cast<int64_t>(arrayOf(valueOf(in.a)).kind), 8);
    return;
  case Op::Restrict: {
    Term flag = valueOf(in.c);
    Flags readOnly = flag->is(Op::Input) ? inputs.flagOf(flag->op.imm) : 0;
    if (valueOf(in.b)->constant() != -1 || (!readOnly && flag->constant() != 0))
      break;
    arrayOf(valueOf(in.a)).readOnly |= readOnly;
    return;
  }
  case Op::Load:
  case Op::Store: {
    Array &array = arrayOf(valueOf(in.a));
    Term address = valueOf(in.b);
    if (in.op == Op::Load)
      result = read(array, address, in.width, in.flags);
    else
      write(array, address, valueOf(in.c), in.flags);
    return requireAligned(array, address, std::max<uint64_t>(in.imm, 1));
  }
  case Op::Copy:
    return copy(arrayOf(listed(0)), listed(1), arrayOf(listed(2)), listed(3),
                listed(4));
  case Op::Fill: {
    Array &array = arrayOf(listed(0));
    if (!listed(3)->is(Op::Move) || array.cell == 0)
      break;
    Term value =
        terms.constant(APInt::getSplat(8 * array.cell, listed(3)->value));
    return forEachElement(listed(2), array.cell, array.sizes, [&](Term offset) {
      write(array, terms.apply(Op::Add, listed(1), offset), value);
    });
  }
  case Op::InputBlock: {
    Array &array = arrayOf(valueOf(in.a));
    unsigned width = inputs.slots[in.imm].width;
    shape(array, core::elementBytes(width), nullptr);
    if (array.cell != core::elementBytes(width) || in.flags)
      break;
    std::erase_if(cells, [&](const auto &known) {
      return known.first.first == array.number;
    });
    return fillFromInput(array, in.imm, width);
  }
  case Op::Observe:
    return observe(in, valueOf(in.a));
  case Op::ObserveBlock:
    return observeBlock(in);
  default:
    break;
  }
  throw Unproved{std::string("the instruction ") + core::infoOf(in.op).name};
}
