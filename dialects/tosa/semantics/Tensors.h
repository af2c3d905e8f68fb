// How the rules of TOSA's ops read their operands and make their results.

#ifndef ASSAY_DIALECTS_TOSA_SEMANTICS_TENSORS_H
#define ASSAY_DIALECTS_TOSA_SEMANTICS_TENSORS_H

#include "dialects/tosa/semantics/Numbers.h"

namespace assay {

/// It has its real rank, also if its type has none. If that is not known or is
/// not `rank`, the op is unsupported and the view is a dummy of `rank`.
View tosaOperand(Translator &t, mlir::Value value,
                 std::optional<unsigned> rank = std::nullopt);

/// The one element of a zero point, a shift or a condition.
Scalar onlyElement(Translator &t, mlir::Value value);

/// The element at `indices`, which are in bounds.
inline Scalar elementAt(const View &view, View::Indices indices) {
  return loadParts(view.at(indices), *view.element)[0];
}

/// Binds `result` to `view`, whether or not its type has a rank.
void bindTosaResult(Translator &t, mlir::Value result, const View &view);

/// Binds `result` to the tensor of the elements that `compute` gives.
void bindElements(Translator &t, mlir::Value result, View::Indices sizes,
                  llvm::function_ref<Scalar(View::Indices)> compute);

/// Of the floats of `tensor`. It is NaN if one of them is.
Scalar largestMagnitude(const TosaNumbers &n, const View &tensor);

/// The op's `axis`. If `view` has no such dimension, the op is unsupported.
std::optional<unsigned> axisOf(Translator &t, const View &view);

/// How a window moves along one dimension.
struct TosaWindow {
  /// The number of its places, over `size` elements.
  Scalar count(Translator &t, Scalar size) const;
  /// The index under its element `offset`, at `place`. It may be in the
  /// padding.
  Scalar indexAt(Scalar place, Scalar offset) const {
    return place * stride + offset * dilation - before;
  }

  Scalar extent;
  int64_t before, after, stride, dilation = 1;
};

/// From the attributes of a convolution or a pooling.
llvm::SmallVector<TosaWindow, 3> windowsOf(mlir::Operation *op,
                                           View::Indices extents);

} // namespace assay

#endif // ASSAY_DIALECTS_TOSA_SEMANTICS_TENSORS_H
