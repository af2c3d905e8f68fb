// Line plots over time, as inline SVG.

#ifndef ASSAY_REPORTS_FORMATS_PLOT_H
#define ASSAY_REPORTS_FORMATS_PLOT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace assay {

struct Series {
  std::string name, colour;
  /// Pairs of a second and a value, in order of time.
  std::vector<std::pair<double, double>> points;
};

/// An HTML `figure` with a caption, axes from zero, and a legend if there are
/// several series.
std::string plotFigure(llvm::StringRef title, llvm::ArrayRef<Series> series);

} // namespace assay

#endif // ASSAY_REPORTS_FORMATS_PLOT_H
