#include "oracles/polyhedral/Inputs.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

#include <isl/id.h>
#include <isl/local_space.h>

using namespace assay;
using namespace assay::poly;
using core::InputSlot;
using llvm::APInt;

Inputs::Inputs(isl_ctx *isl, llvm::ArrayRef<InputSlot> slots,
               llvm::ArrayRef<unsigned> parameters)
    : slots(slots), isl(isl), parameters(parameters) {
  isl_space *space = isl_space_set_alloc(isl, parameters.size(), 0);
  for (auto [position, slot] : llvm::enumerate(parameters))
    space = isl_space_set_dim_name(space, isl_dim_param, position,
                                   ("p" + std::to_string(slot)).c_str());
  universe = isl_set_universe(space);
  hull = bounds = isl_set_params(universe);
  for (auto [position, number] : llvm::enumerate(parameters)) {
    const InputSlot &slot = slots[number];
    bool isSize = slot.kind == InputSlot::Size;
    APInt most = isSize ? APInt::getLowBitsSet(64, sizeBits)
                        : APInt::getSignedMaxValue(slot.width);
    Set &lower = isSize ? hull : bounds;
    lower =
        isl_set_lower_bound_val(lower, isl_dim_param, position,
                                this->number(isSize ? APInt(64, 0) : ~most));
    bounds = isl_set_upper_bound_val(bounds, isl_dim_param, position,
                                     this->number(most));
  }
  for (auto [number, slot] : llvm::enumerate(slots))
    if (slot.isQuirk() && slot.width == 1 && flags.size() < 64)
      flags.emplace(number, Flags{1} << flags.size());
}

Val Inputs::number(const APInt &value) const {
  APInt magnitude = value.sext(128).abs();
  isl_val *positive =
      isl_val_int_from_chunks(isl, 2, sizeof(uint64_t), magnitude.getRawData());
  return value.isNegative() ? isl_val_neg(positive) : positive;
}

Aff Inputs::constant(const APInt &value) const {
  return isl_pw_aff_val_on_domain(universe, number(value));
}

static Aff variableOf(const Set &set, isl_dim_type type, unsigned position) {
  return isl_pw_aff_var_on_domain(
      isl_local_space_from_space(isl_set_get_space(set.get())), type, position);
}

Aff Inputs::index(unsigned depth) const {
  return variableOf(everywhere(depth), isl_dim_set, depth - 1);
}

Aff Inputs::parameter(unsigned slot) const {
  const unsigned *found = llvm::find(parameters, slot);
  return found == parameters.end()
             ? Aff()
             : variableOf(universe, isl_dim_param, found - parameters.begin());
}

Flags Inputs::flagOf(unsigned slot) const {
  auto found = flags.find(slot);
  return found == flags.end() ? 0 : found->second;
}

void Inputs::exclude(const Set &points) {
  Set bad = narrow(points);
  if (isEmpty(bad))
    return;
  bad = isl_set_coalesce(isl_set_params(bad));
  Set rest = isl_set_coalesce(isl_set_subtract(hull, bad));
  if (isl_set_n_basic_set(rest.get()) > 1) {
    excluded.push_back(bad);
    rest = isl_set_intersect(hull, isl_set_from_basic_set(isl_set_simple_hull(
                                       isl_set_remove_divs(rest))));
  }
  hull = isl_set_remove_redundancies(rest);
}

void Inputs::exclude(const Set &points, Flags flags) {
  for (; flags; flags &= flags - 1)
    accumulate(excludedWithFlag[flags & -flags],
               Set(isl_set_from_params(isl_set_params(narrow(points)))));
}

Set Inputs::remaining(const Set &points) const {
  Set rest = narrow(points);
  if (isEmpty(rest))
    return rest;
  rest = isl_set_intersect(isl_set_params(rest), bounds);
  for (const Set &bad : excluded)
    rest = isl_set_subtract(rest, bad);
  return isl_set_from_params(rest);
}

bool Inputs::allow(const Set &points, Flags flags) const {
  for (; flags; flags &= flags - 1) {
    auto found = excludedWithFlag.find(flags & -flags);
    if (allow(found == excludedWithFlag.end() ? points
                                              : points - found->second))
      return true;
  }
  return false;
}

Set Inputs::within(unsigned bits, bool onlyIndices) const {
  APInt most = APInt::getLowBitsSet(64, bits);
  Set box = universe;
  for (auto [position, slot] : llvm::enumerate(parameters))
    if (!onlyIndices || slots[slot].isIndex)
      box = isl_set_lower_bound_val(
          isl_set_upper_bound_val(box, isl_dim_param, position, number(most)),
          isl_dim_param, position, number(~most));
  return box;
}

core::Input Inputs::smallest(const Set &points) const {
  Set small = points;
  for (unsigned bits = 1; bits < 63; ++bits)
    if (Set part = points & within(bits); !isEmpty(part)) {
      small = part;
      break;
    }
  // A size of zero hides most faults.
  for (unsigned position = 0; position < parameters.size(); ++position)
    if (Set part = isl_set_lower_bound_si(small, isl_dim_param, position, 1);
        !isEmpty(part))
      small = part;
  Set least = isl_set_lexmin(isl_set_move_dims(
      small, isl_dim_set, 0, isl_dim_param, 0, parameters.size()));
  Handle<isl_point, isl_point_copy, isl_point_free> point =
      isl_set_sample_point(least);
  core::Input input{.filling = core::Filling::Distinct};
  for (auto [position, slot] : llvm::enumerate(parameters)) {
    Val value =
        isl_point_get_coordinate_val(point.get(), isl_dim_set, position);
    input.set(
        slot,
        APInt(64, isl_val_get_num_si(value.get())).trunc(slots[slot].width));
  }
  return input;
}

void Inputs::forbid(const Set &points, const std::string &reason) {
  Set rest = remaining(points);
  if (isEmpty(rest))
    return;
  if (!suspect)
    suspect = smallest(rest);
  throw Unproved{reason};
}
