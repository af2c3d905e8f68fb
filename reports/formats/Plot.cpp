#include "reports/formats/Plot.h"

#include "reports/formats/Markup.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace assay;
using llvm::formatv;

namespace {

/// A scale from zero, with a few round ticks.
struct Axis {
  explicit Axis(double largest) {
    constexpr double maxTicks = 4, maxValue = 1e18;
    largest = std::isfinite(largest) ? std::clamp(largest, 1.0, maxValue) : 1;
    for (unsigned round = 0; step * maxTicks < largest; ++round)
      step *= round % 3 == 1 ? 2.5 : 2;
    ticks = static_cast<unsigned>(std::ceil(largest / step));
  }
  double fraction(double value) const { return value / (step * ticks); }

  double step = 1;
  unsigned ticks;
};

} // namespace

static std::string tickLabel(double value) {
  const char *unit = value >= 1e6 ? "M" : value >= 1e4 ? "k" : "";
  value /= value >= 1e6 ? 1e6 : value >= 1e4 ? 1e3 : 1;
  return formatv("{0}{1}", llvm::format("%g", value), unit);
}

std::string assay::plotFigure(llvm::StringRef title,
                              llvm::ArrayRef<Series> series) {
  constexpr double left = 44, right = 330, top = 10, bottom = 170;
  double lastSecond = 0, highest = 0;
  for (const Series &line : series)
    for (auto [second, value] : line.points) {
      lastSecond = std::max(lastSecond, second);
      highest = std::max(highest, value);
    }
  Axis time(lastSecond), height(highest);
  auto xOf = [&](double at) {
    return left + time.fraction(at) * (right - left);
  };
  auto yOf = [&](double at) {
    return bottom - height.fraction(at) * (bottom - top);
  };

  std::string text;
  llvm::raw_string_ostream os(text);
  os << formatv("<figure><figcaption>{0}</figcaption>\n<svg role=\"img\" "
                "aria-label=\"{0}\" viewBox=\"0 0 350 195\">\n",
                markupText(title));
  for (unsigned tick = 0; tick <= height.ticks; ++tick)
    os << formatv("<path class=\"grid\" d=\"M{0} {1}H{2}\"/><text x=\"{3}\" "
                  "y=\"{1}\" dy=\"4\" text-anchor=\"end\">{4}</text>\n",
                  left, yOf(tick * height.step), right, left - 6,
                  tickLabel(tick * height.step));
  for (unsigned tick = 0; tick <= time.ticks; ++tick)
    os << formatv("<text x=\"{0}\" y=\"{1}\" text-anchor=\"middle\">{2} "
                  "s</text>\n",
                  xOf(tick * time.step), bottom + 18,
                  tickLabel(tick * time.step));
  for (const Series &line : series) {
    os << "<polyline stroke=\"" << line.colour << "\" points=\"";
    for (auto [second, value] : line.points)
      os << formatv("{0:f1},{1:f1} ", xOf(second), yOf(value));
    os << "\"/>\n";
  }
  os << "</svg>\n";
  if (series.size() > 1)
    for (const Series &line : series)
      os << formatv(
          "<span class=\"key\" style=\"border-color:{0}\">{1}</span>\n",
          line.colour, markupText(line.name));
  os << "</figure>\n";
  return text;
}
