#include "exhibition/classroom/learning_curve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ttt::exhibition {
namespace {

constexpr double kLeft = 60;
constexpr double kRight = 690;
constexpr double kTop = 70;
constexpr double kBottom = 350;

/// An axis of the chart, with round ticks from zero up to at least a given value.
struct Scale {
  explicit Scale(double most) {
    constexpr int kMostTicks = 6;
    for (int turn = 0; tick * kMostTicks < most; ++turn) tick = turn % 3 == 1 ? tick * 5 / 2 : tick * 2;
    for (end = tick; end < most;) end += tick;
  }
  int tick = 1;
  int end = 1;
};

std::string label(double x, double y, std::string_view anchor, std::string_view text, std::string_view more = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\"{}>{}</text>\n", x, y, anchor, more, text);
}

}  // namespace

std::string draw_svg(const Curve& curve) {
  constexpr std::array kColours{"#c2410c", "#0369a1", "#15803d"};
  constexpr std::array kDashes{"none", "7 3", "2 3"};  // Dashes help on grey printouts and for colour-blind readers.
  double highest = 0;
  for (const Curve::Series& series : curve.series) {
    for (const double percent : series.percents) highest = std::max(highest, percent);
  }
  const Scale across(curve.steps.empty() ? 1 : curve.steps.back());
  const Scale up(highest);
  const auto x = [&](double step) { return kLeft + (kRight - kLeft) * step / across.end; };
  const auto y = [&](double percent) { return kBottom - (kBottom - kTop) * percent / up.end; };

  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 720 400\" font-family=\"sans-serif\" font-size=\"13\">\n"
      "<title>{}</title>\n<rect width=\"720\" height=\"400\" fill=\"white\"/>\n",
      curve.title);
  svg += label(kLeft, 26, "start", curve.title, " font-size=\"17\"");
  svg += label((kLeft + kRight) / 2, kBottom + 40, "middle", curve.steps_name);
  for (int step = 0; step <= across.end; step += across.tick) {
    svg += label(x(step), kBottom + 20, "middle", std::to_string(step));
  }
  for (int percent = 0; percent <= up.end; percent += up.tick) {
    svg += fmt::format("<path d=\"M{} {:.1f}H{}\" stroke=\"#ddd\"/>\n", kLeft, y(percent), kRight);
    svg += label(kLeft - 8, y(percent) + 4, "end", fmt::format("{}%", percent));
  }
  for (std::size_t at = 0; at < curve.series.size(); ++at) {
    const double key = kLeft + 170 * static_cast<double>(at);
    const std::string pen = fmt::format(R"(fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}")",
                                        kColours.at(at), kDashes.at(at));
    svg += fmt::format("<path d=\"M{} 48h26\" {}/>\n", key, pen) + label(key + 32, 52, "start", curve.series[at].name);
    svg += "<polyline points=\"";
    for (std::size_t point = 0; point < curve.steps.size(); ++point) {
      svg += fmt::format("{:.1f},{:.1f} ", x(curve.steps[point]), y(curve.series[at].percents[point]));
    }
    svg += fmt::format("\" {}/>\n", pen);
  }
  return svg + "</svg>\n";
}

}  // namespace ttt::exhibition
