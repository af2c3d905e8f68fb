// An endless sparse array whose copies share what neither has changed. Paths
// fork in constant time, and merge in time proportional to their differences.

#ifndef ASSAY_ORACLES_SMT_SHAREDARRAY_H
#define ASSAY_ORACLES_SMT_SHAREDARRAY_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>
#include <cstdint>

namespace assay::smt {

/// Elements start as `T()`, and lie in pages of 2 to the power of `PageBits`.
template <typename T, unsigned PageBits>
class SharedArray {
public:
  const T &operator[](uint64_t index) const {
    const Tree *tree = covers(index) ? root.get() : nullptr;
    for (unsigned level = height; tree && level; --level)
      tree = childOf(tree, digit(index, level));
    return elementOf(tree, index & pageMask);
  }

  /// The reference lasts until the array is copied.
  T &edit(uint64_t index) {
    while (!covers(index))
      grow();
    Link *link = &root;
    for (unsigned level = height; level; --level)
      link = &own<Branch>(*link).children[digit(index, level)];
    return own<Page>(*link).elements[index & pageMask];
  }

  /// Visits in order the indices at which the arrays differ.
  static void forEachDifference(SharedArray a, SharedArray b,
                                llvm::function_ref<void(uint64_t)> visit) {
    while (a.height != b.height)
      (a.height < b.height ? a : b).grow();
    compare(a.root.get(), b.root.get(), a.height, 0, visit);
  }

  /// Whether they are copies of one array, which neither has changed.
  bool operator==(const SharedArray &) const = default;

private:
  static constexpr unsigned branchBits = 4;
  static constexpr uint64_t pageMask = (1 << PageBits) - 1;

  struct Tree : llvm::RefCountedBase<Tree> {
    virtual ~Tree() = default;
  };
  using Link = llvm::IntrusiveRefCntPtr<Tree>;
  struct Page : Tree {
    std::array<T, 1 << PageBits> elements{};
  };
  struct Branch : Tree {
    std::array<Link, 1 << branchBits> children;
  };

  static unsigned shiftOf(unsigned level) {
    return PageBits + level * branchBits;
  }
  static unsigned digit(uint64_t index, unsigned level) {
    return index >> shiftOf(level - 1) & ((1 << branchBits) - 1);
  }
  bool covers(uint64_t index) const {
    return shiftOf(height) >= 64 || index >> shiftOf(height) == 0;
  }
  static const Tree *childOf(const Tree *tree, unsigned index) {
    return tree ? static_cast<const Branch *>(tree)->children[index].get()
                : nullptr;
  }
  static const T &elementOf(const Tree *tree, unsigned index) {
    static const T blank{};
    return tree ? static_cast<const Page *>(tree)->elements[index] : blank;
  }

  template <typename Kind>
  static Kind &own(Link &link) {
    if (!link)
      link = new Kind;
    else if (link->UseCount() > 1)
      link = new Kind(static_cast<const Kind &>(*link));
    return static_cast<Kind &>(*link);
  }

  void grow() {
    ++height;
    if (Link old = std::exchange(root, nullptr))
      own<Branch>(root).children[0] = std::move(old);
  }

  static void compare(const Tree *a, const Tree *b, unsigned level,
                      uint64_t first,
                      llvm::function_ref<void(uint64_t)> visit) {
    if (a == b)
      return;
    if (level == 0) {
      for (unsigned index = 0; index <= pageMask; ++index)
        if (elementOf(a, index) != elementOf(b, index))
          visit(first + index);
      return;
    }
    for (uint64_t index = 0; index < 1 << branchBits; ++index)
      compare(childOf(a, index), childOf(b, index), level - 1,
              first + (index << shiftOf(level - 1)), visit);
  }

  Link root;
  unsigned height = 0;
};

} // namespace assay::smt

#endif // ASSAY_ORACLES_SMT_SHAREDARRAY_H
