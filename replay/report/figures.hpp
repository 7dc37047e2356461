#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "replay/recorded_turn.hpp"
#include "replay/turn_readings.hpp"

/// These functions draw the report's pictures, as HTML with inline SVG. The classes are those of report.css.
namespace ttt::replay {

/// Returns any text as HTML that shows just that text.
[[nodiscard]] std::string escaped(std::string_view text);

[[nodiscard]] std::string label(double x, double y, std::string_view anchor, std::string_view text);
struct SideLabel {
  double y;
  std::string_view text;
};
/// Draws labels one above the other at `x`, each moved up as far as it takes to clear the one below.
[[nodiscard]] std::string side_labels(double x, std::vector<SideLabel> labels);
[[nodiscard]] std::string figure(std::string_view caption, std::string_view style, double width, double height,
                                 const std::string& drawing);

/// A scale is a vertical axis that has room for all of the given values.
class Scale {
 public:
  Scale(std::span<const double> values, double bottom, double top);
  [[nodiscard]] double at(double value) const;
  /// Returns lines at round values, with their labels.
  [[nodiscard]] std::string grid(double left, double right) const;

 private:
  double low_;
  double high_;
  double bottom_;
  double top_;
};

[[nodiscard]] std::string board_figure(const controller::TurnResult& result);
[[nodiscard]] std::string pass_figure(std::string_view caption, const ShownPass& pass, const vision::LightRules& rules);
[[nodiscard]] std::string confidence_figure(const vision::BoardReading& reading);
/// These two throw if the turn is damaged. The second is empty for a turn with no picture.
[[nodiscard]] std::string path_figure(const RecordedTurn& turn);
[[nodiscard]] std::string picture_figure(const RecordedTurn& turn);

using PhaseSeconds = std::array<double, controller::kPhases.size()>;
[[nodiscard]] std::string phase_bar(const PhaseSeconds& seconds);

}  // namespace ttt::replay
