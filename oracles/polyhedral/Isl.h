// Owning handles for isl's sets, maps and piecewise affine functions.
//
// All tuples are anonymous, and all objects of a proof have the same
// parameters. A handle converts to a fresh reference, as isl's functions take;
// `get` lends.

#ifndef ASSAY_ORACLES_POLYHEDRAL_ISL_H
#define ASSAY_ORACLES_POLYHEDRAL_ISL_H

#include <isl/aff.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include <string>
#include <utility>

namespace assay::poly {

/// Ends a proof. It is thrown, so that no step can go on without its premise.
struct Unproved {
  std::string reason;
};

/// isl gives null or an error when its work is used up, and seldom otherwise.
[[noreturn]] inline void exhausted() { throw Unproved{"its limit on work"}; }

inline bool holds(isl_bool answer) {
  if (answer == isl_bool_error)
    exhausted();
  return answer == isl_bool_true;
}

template <typename T, T *(*Copy)(T *), T *(*Free)(T *)>
class Handle {
public:
  Handle() = default;
  Handle(T *owned) : object(owned) {
    if (!object)
      exhausted();
  }
  Handle(const Handle &other) : object(Copy(other.object)) {}
  Handle(Handle &&other) noexcept : object(std::exchange(other.object, {})) {}
  Handle &operator=(Handle other) noexcept {
    std::swap(object, other.object);
    return *this;
  }
  ~Handle() { Free(object); }

  operator T *() const { return Copy(object); }
  T *get() const { return object; }
  explicit operator bool() const { return object; }

private:
  T *object = nullptr;
};

using Set = Handle<isl_set, isl_set_copy, isl_set_free>;
using Map = Handle<isl_map, isl_map_copy, isl_map_free>;
using Aff = Handle<isl_pw_aff, isl_pw_aff_copy, isl_pw_aff_free>;
using Val = Handle<isl_val, isl_val_copy, isl_val_free>;

inline unsigned depthOf(const Set &set) {
  return isl_set_dim(set.get(), isl_dim_set);
}
inline unsigned depthOf(const Aff &aff) {
  return isl_pw_aff_dim(aff.get(), isl_dim_in);
}
inline unsigned inputsOf(const Map &map) {
  return isl_map_dim(map.get(), isl_dim_in);
}
inline unsigned outputsOf(const Map &map) {
  return isl_map_dim(map.get(), isl_dim_out);
}

/// The same, in a loop nest of at least this depth.
inline Set deepen(const Set &set, unsigned depth) {
  return depth <= depthOf(set)
             ? set
             : Set(isl_set_add_dims(set, isl_dim_set, depth - depthOf(set)));
}
inline Aff deepen(const Aff &aff, unsigned depth) {
  return depth <= depthOf(aff)
             ? aff
             : Aff(isl_pw_aff_add_dims(aff, isl_dim_in, depth - depthOf(aff)));
}

/// Applies a function of isl to both, at the greater of their depths.
template <typename Function, typename Operand>
auto combine(Function function, const Operand &a, const Operand &b) {
  Operand left = deepen(a, depthOf(b)), right = deepen(b, depthOf(a));
  return function(left, right);
}

inline Set operator&(const Set &a, const Set &b) {
  return combine(isl_set_intersect, a, b);
}
inline Set operator|(const Set &a, const Set &b) {
  return isl_set_coalesce(combine(isl_set_union, a, b));
}
inline Set operator-(const Set &a, const Set &b) {
  return combine(isl_set_subtract, a, b);
}
inline Set operator~(const Set &set) { return isl_set_complement(set); }
inline Aff operator+(const Aff &a, const Aff &b) {
  return combine(isl_pw_aff_add, a, b);
}
inline Aff operator-(const Aff &a, const Aff &b) {
  return combine(isl_pw_aff_sub, a, b);
}
inline Map operator&(const Map &a, const Map &b) {
  return isl_map_intersect(a, b);
}
inline Map operator|(const Map &a, const Map &b) {
  return isl_map_coalesce(isl_map_union(a, b));
}
inline Map operator-(const Map &a, const Map &b) {
  return isl_map_subtract(a, b);
}

/// Adds to a union, which is null while it has nothing.
template <typename T>
void accumulate(T &total, const T &part) {
  if (part)
    total = total ? total | part : part;
}

inline bool isEmpty(const Set &set) {
  return holds(isl_set_is_empty(set.get()));
}
inline bool isEmpty(const Map &map) {
  return holds(isl_map_is_empty(map.get()));
}
inline bool includes(const Map &whole, const Map &part) {
  return holds(isl_map_is_subset(part.get(), whole.get()));
}

inline Set domainOf(const Map &map) { return isl_map_domain(map); }
inline Set rangeOf(const Map &map) { return isl_map_range(map); }
/// The pairs of a map, as points.
inline Set pairsOf(const Map &map) {
  return isl_set_flatten(isl_map_wrap(map));
}
inline Map reverse(const Map &map) { return isl_map_reverse(map); }
/// First one, and then the other.
inline Map chain(const Map &first, const Map &second) {
  return isl_map_apply_range(first, second);
}
inline Map from(const Map &map, const Set &domain) {
  return isl_map_intersect_domain(map, domain);
}
inline Map into(const Map &map, const Set &range) {
  return isl_map_intersect_range(map, range);
}
inline Map allPairs(const Set &domain, const Set &range) {
  return isl_map_from_domain_and_range(domain, range);
}
inline Map identityOn(const Set &set) { return isl_set_identity(set); }
/// From each point of `set` to `count` of its coordinates, from `first` on.
inline Map coordinatesOf(const Set &set, unsigned first, unsigned count) {
  unsigned end = first + count;
  return isl_map_project_out(isl_map_project_out(identityOn(set), isl_dim_out,
                                                 end, depthOf(set) - end),
                             isl_dim_out, 0, first);
}
/// The pairs of `map` whose first `count` coordinates agree.
inline Map agreeingOn(Map map, unsigned count) {
  for (unsigned dim = 0; dim < count; ++dim)
    map = isl_map_equate(map, isl_dim_in, dim, isl_dim_out, dim);
  return map;
}
/// All that the equalities of `map` allow. It turns the first steps of a
/// recurrence into a guess at all of them.
inline Map generalize(const Map &map) {
  return isl_map_from_basic_map(isl_map_affine_hull(map));
}

} // namespace assay::poly

#endif // ASSAY_ORACLES_POLYHEDRAL_ISL_H
