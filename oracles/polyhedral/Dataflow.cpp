#include "oracles/polyhedral/Dataflow.h"

#include "llvm/Support/SaveAndRestore.h"

#include <isl/flow.h>

using namespace assay;
using namespace assay::poly;

/// As isl asks for it.
static int levelBefore(void *first, void *second) {
  const auto *a = static_cast<const Access *>(first),
             *b = static_cast<const Access *>(second);
  return static_cast<int>(2 * a->scope->loopsSharedWith(*b->scope) +
                          a->comesBefore(*b));
}

Pieces Dataflow::lastWrites(const Access &read, unsigned width) {
  if (!read.elements || read.array->isIrregular)
    throw Unproved{"an array that is accessed in parts of several sizes"};
  Map elements = from(read.elements, context.inputs.narrow(read.scope->domain));
  std::vector<const Access *> writes;
  for (const Access *write : read.array->accesses)
    if (write->kind == Access::Write &&
        (write->comesBefore(read) ||
         write->scope->loopsSharedWith(*read.scope) >
             read.array->scope->depth()))
      writes.push_back(write);
  isl_access_info *info =
      isl_access_info_alloc(elements, const_cast<Access *>(&read), levelBefore,
                            static_cast<int>(writes.size()));
  for (const Access *write : writes)
    info = isl_access_info_add_source(info, write->elements, /*must=*/1,
                                      const_cast<Access *>(write));
  std::unique_ptr<isl_flow, decltype(&isl_flow_free)> flow(
      isl_access_info_compute_flow(info), isl_flow_free);

  std::vector<std::pair<const Access *, Map>> found;
  auto collect = [](isl_map *dependence, int, void *write, void *list) {
    if (!dependence)
      return isl_stat_error;
    static_cast<decltype(found) *>(list)->emplace_back(
        static_cast<const Access *>(write), dependence);
    return isl_stat_ok;
  };
  if (!flow || isl_flow_foreach(flow.get(), collect, &found) != isl_stat_ok)
    exhausted();
  Pieces pieces;
  for (const auto &[write, dependence] : found) {
    Term value = write->value;
    if (isEmpty(dependence))
      continue;
    // A copy has no width, and takes that of its reader.
    if (value->op.width == 0 && width)
      value = context.terms.withWidth(value, width);
    if (width && value->op.width != width)
      throw Unproved{"a read of another width than its write"};
    pieces.push_back({{value, write->scope}, reverse(dependence)});
  }
  Set unwritten = domainOf(isl_flow_get_no_source(flow.get(), /*must=*/1));
  if (!isEmpty(unwritten))
    pieces.push_back(
        {{context.terms.leaf(Op::Unspecified, width, 0), &model.scopes.front()},
         coordinatesOf(unwritten, 0, 0)});
  return pieces;
}

/// One step towards the values of `side`.
std::optional<Pieces> Dataflow::stepsOf(Side side) {
  Term term = side.term;
  const Set &domain = side.scope->domain;
  if (term->is(Op::Load)) {
    const Access &read = model.accesses[term->op.imm];
    if (read.scope != side.scope)
      return Pieces{{{term, read.scope},
                     into(coordinatesOf(domain, 0, read.scope->depth()),
                          read.scope->domain)}};
    return lastWrites(read, term->op.width);
  }
  if (!term->is(Op::Select) && !term->is(Op::PoisonIf))
    return std::nullopt;
  std::optional<Truth> truth =
      context.arithmetic.truthOf(term->is(Op::Select) ? term->a() : term->b());
  if (!truth ||
      (truth->unfaithful && context.inputs.allow(domain & truth->unfaithful)) ||
      (model.isTarget && truth->allowPoison(context.inputs, domain)))
    return std::nullopt;
  // The source's poison allows anything.
  Term yes = term->is(Op::Select)
                 ? term->b()
                 : context.terms.leaf(Op::PoisonIf, term->op.width, 0);
  return Pieces{{{yes, side.scope}, identityOn(domain & truth->where)},
                {{term->is(Op::Select) ? term->c() : term->a(), side.scope},
                 identityOn(domain - truth->where)}};
}

/// Eliminates the reads from the pieces of `side`, but for those whose own
/// elimination has led here.
void Dataflow::resolve(Side side) {
  constexpr unsigned maxDepth = 500;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > maxDepth)
    throw Unproved{"too long a chain of copies"};
  auto [found, isNew] = entries.try_emplace(side);
  Entry &entry = found->second;
  if (isNew && (side.term->a() || side.term->is(Op::Load))) {
    entry.isOpen = true;
    entry.pieces = stepsOf(side);
    entry.isOpen = false;
  }
  if (!entry.pieces || entry.isOpen)
    return;
  entry.isOpen = true;
  Pieces done;
  auto add = [&](Side to, const Map &step) {
    if (isEmpty(step))
      return;
    auto same = llvm::find_if(
        done, [&](const Piece &piece) { return piece.side == to; });
    if (same == done.end())
      done.push_back({to, isl_map_coalesce(step)});
    else
      accumulate(same->step, step);
  };
  bool hasChanged = isNew;
  for (const Piece &piece : *entry.pieces) {
    resolve(piece.side);
    hasChanged |= entries[piece.side].pieces && !entries[piece.side].isOpen;
  }
  for (const Piece &piece : hasChanged ? *entry.pieces : Pieces()) {
    const Entry &next = entries[piece.side];
    if (!next.pieces || next.isOpen)
      add(piece.side, piece.step);
    else
      for (const Piece &further : *next.pieces)
        add(further.side, chain(piece.step, further.step));
  }

  // An element that a loop only copies passes through any number of its turns.
  if (auto self = llvm::find_if(
          done, [&](const Piece &piece) { return piece.side == side; });
      self != done.end()) {
    isl_bool isExact = isl_bool_false;
    Map turns = isl_map_transitive_closure(self->step, &isExact);
    if (!holds(isExact))
      throw Unproved{"elements that a loop nest only copies"};
    done.erase(self);
    for (Piece &piece : done)
      piece.step = piece.step | chain(turns, piece.step);
  }
  if (hasChanged)
    entry.pieces = std::move(done);
  entry.isOpen = false;
}

const Pieces *Dataflow::expand(Side side) {
  if (!side.term->is(Op::Load) && !side.term->is(Op::Select) &&
      !side.term->is(Op::PoisonIf))
    return nullptr;
  resolve(side);
  const std::optional<Pieces> &pieces = entries[side].pieces;
  return pieces ? &*pieces : nullptr;
}

Pieces Dataflow::piecesOf(Side side) {
  const Pieces *pieces = expand(side);
  return pieces ? *pieces : Pieces{{side, identityOn(side.scope->domain)}};
}
