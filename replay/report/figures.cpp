#include "replay/report/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/base64.hpp"
#include "base/text.hpp"
#include "replay/pictures.hpp"
#include "replay/turn_view.hpp"

namespace ttt::replay {
namespace {

using game::Piece;

constexpr double kPlotLeft = 44;
constexpr double kPlotRight = 300;
constexpr double kPlotTop = 6;
constexpr double kPlotBottom = 170;

struct Side {
  Piece piece;
  std::string_view style;
  std::string_view name;
};
constexpr std::array<Side, 3> kSides{
    {{Piece::kRobot, "robot", "O"}, {Piece::kVisitor, "visitor", "X"}, {Piece::kEmpty, "empty", "empty"}}};

std::string_view style_of(std::optional<Piece> piece) {
  return piece ? std::ranges::find(kSides, *piece, &Side::piece)->style : "unread";
}

std::string box(std::string_view style, double x, double y, double width, double height) {
  return fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", style, x, y, width,
                     height);
}

std::string stroke(std::string_view style, double x1, double y1, double x2, double y2) {
  return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", style, x1, y1, x2, y2);
}

std::string dot(std::string_view style, double x, double y, double radius, std::string_view hint) {
  return fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}"><title>{}</title></circle>)", style, x, y,
                     radius, hint);
}

double column_of(game::Cell cell) { return std::lerp(kPlotLeft, kPlotRight, (cell.number - 0.5) / 9); }

std::string plot(std::string_view caption, std::string drawing) {
  for (const game::Cell cell : game::kCells)
    drawing += label(column_of(cell), kPlotBottom + 15, "middle", std::to_string(cell.number));
  return figure(caption, "plot", 342, 190, drawing);
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    html += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return html;
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, escaped(text));
}

std::string side_labels(double x, std::vector<SideLabel> labels) {
  constexpr double kLineHeight = 12;
  std::ranges::sort(labels, std::greater(), &SideLabel::y);
  std::string drawing;
  double lowest = std::numeric_limits<double>::infinity();
  for (const SideLabel& each : labels) {
    lowest = std::min(each.y, lowest - kLineHeight);
    drawing += label(x, lowest + 4, "start", each.text);
  }
  return drawing;
}

std::string figure(std::string_view caption, std::string_view style, double width, double height,
                   const std::string& drawing) {
  return fmt::format(
      R"(<figure class="{0}"><figcaption>{1}</figcaption><svg role="group" aria-label="{1}" viewBox="0 0 {2:.0f} {3:.0f}">{4}</svg></figure>)",
      style, escaped(caption), width, height, drawing);
}

Scale::Scale(std::span<const double> values, double bottom, double top) : bottom_(bottom), top_(top) {
  const auto [least, most] = std::ranges::minmax(values);
  const double padding = std::max({0.06 * (most - least), 1e-3 * std::abs(most), 1e-6});
  low_ = least - padding;
  high_ = most + padding;
}

double Scale::at(double value) const { return std::lerp(bottom_, top_, (value - low_) / (high_ - low_)); }

std::string Scale::grid(double left, double right) const {
  double step = std::pow(10, std::floor(std::log10((high_ - low_) / 5)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= (high_ - low_) / step > 5 ? factor : 1;
  std::string drawing;
  for (auto count = std::lround(std::ceil(low_ / step)); static_cast<double>(count) * step <= high_; ++count) {
    const double value = static_cast<double>(count) * step;
    drawing += stroke("grid", left, at(value), right, at(value)) +
               label(left - 5, at(value) + 4, "end", fmt::format("{:g}", value));
  }
  return drawing;
}

std::string board_figure(const controller::TurnResult& result) {
  if (!result.reading) return "";
  constexpr double kPitch = 62;
  std::string drawing;
  for (const game::Cell cell : game::kCells) {
    const double x = 2 + kPitch * cell.column();
    const double y = 2 + kPitch * cell.row();
    const std::optional<Piece> piece = result.move == cell ? Piece::kRobot : result.reading->cells[cell.index()].piece;
    drawing += box(result.move == cell ? "cell move" : "cell", x, y, kPitch - 3, kPitch - 3) +
               label(x + 4, y + 13, "start", std::to_string(cell.number));
    if (piece == Piece::kEmpty) continue;
    drawing += fmt::format(R"(<text class="piece {}" x="{}" y="{}">{}</text>)", style_of(piece), x + 29, y + 43,
                           piece ? static_cast<char>(*piece) : '?');
  }
  return figure(result.move ? "The board and the move" : "The board as read", "square", 190, 190, drawing);
}

std::string pass_figure(std::string_view caption, const ShownPass& pass, const vision::LightRules& rules) {
  constexpr double kPassRight = 400;
  constexpr double kPassUnits = 16;
  // The places with a word for a label have wider columns than the cells.
  const auto x_of = [](double units) { return std::lerp(kPlotLeft, kPassRight, units / kPassUnits); };
  const auto column = [](const ShownReading& reading) {
    if (reading.place == motion::kRobotReference || reading.place.kind == motion::kRobotLandmark.kind) return 0.3;
    if (reading.place == motion::kVisitorLandmark) return 0.8;
    if (is_reference(reading.place)) return reading.place == motion::kVisitorReference ? 0.8 : 1.3;
    if (reading.is_drop()) return 15.2;
    if (reading.place.kind == motion::Place::Kind::kCell) return 2.2 + static_cast<double>(reading.place.index);
    return reading.place == motion::kPlatform ? 13.4 : 11.6;
  };
  std::vector<double> values;
  for (const Side& side : kSides) {
    const vision::Band band = vision::band(pass.references, side.piece, rules);
    values.insert(values.end(), {band.low, band.high});
  }
  for (const ShownReading& reading : pass.readings) values.push_back(reading.light.value);
  const Scale y(values, kPlotBottom, kPlotTop);

  std::string drawing = y.grid(kPlotLeft, kPassRight);
  std::vector<SideLabel> names;
  for (const Side& side : kSides) {
    const vision::Band band = vision::band(pass.references, side.piece, rules);
    const double level = y.at(pass.references.of(side.piece));
    drawing += box(fmt::format("band {}", side.style), kPlotLeft, y.at(band.high), kPassRight - kPlotLeft,
                   y.at(band.low) - y.at(band.high)) +
               stroke(fmt::format("level {}", side.style), kPlotLeft, level, kPassRight, level);
    names.push_back({level, side.name});
  }
  drawing += side_labels(kPassRight + 4, names);
  for (const ShownReading& reading : pass.readings) {
    const auto [value, slack] = reading.light;
    const double x = x_of(column(reading));
    if (reading.failed) drawing += dot("blamed", x, y.at(value), 8.5, "");
    drawing +=
        stroke("slack", x, std::max(y.at(value + slack), kPlotTop), x, std::min(y.at(value - slack), kPlotBottom)) +
        dot(fmt::format("reading {}{}", style_of(reading.piece), reading.superseded ? " superseded" : ""), x,
            y.at(value), 4, fmt::format("{}: {:g} ± {:g}", reading.name(), value, slack));
  }
  const auto name_column = [&](double units, std::string_view word) {
    drawing += label(x_of(units), kPlotBottom + 15, "middle", word);
  };
  name_column(0.8, "refs");
  for (const game::Cell cell : game::kCells) name_column(1.2 + cell.number, std::to_string(cell.number));
  name_column(11.6, "bare");
  name_column(13.4, "platf.");
  name_column(15.2, "drop");
  return figure(caption, "pass", 442, 190, drawing);
}

std::string confidence_figure(const vision::BoardReading& reading) {
  const Scale y(std::array{0.0, 100.0}, kPlotBottom, kPlotTop);
  std::string drawing = y.grid(kPlotLeft, kPlotRight);
  for (const game::Cell cell : game::kCells) {
    const vision::CellReading& read = reading.cells[cell.index()];
    const double top = y.at(100 * std::clamp(read.confidence, 0.01, 1.0));
    drawing += box(fmt::format("bar {}", style_of(read.piece)), column_of(cell) - 8, top, 16, y.at(0) - top);
  }
  return plot("Confidence in each cell, in per cent", drawing);
}

std::string path_figure(const RecordedTurn& turn) {
  const motion::Geometry geometry = turn.config.mechanisms.chosen().geometry();
  const double zoom = 182 / std::max(geometry.width_mm, geometry.height_mm);
  const auto drawn = [&](double millimetres) { return 4 + zoom * millimetres; };
  const auto place = [&](std::string_view style, motion::Point at) {
    return box(style, drawn(at.x_mm) - 10, drawn(at.y_mm) - 10, 20, 20);
  };
  std::string drawing =
      box("plate", 1, 1, 188, 188) + place("cell", geometry.platform) + place("band robot", geometry.robot_reference) +
      place("band visitor", geometry.visitor_reference) + place("band empty", geometry.empty_reference);
  for (const motion::Point cell : geometry.cells) drawing += place("cell", cell);

  std::string points;
  std::string events;
  for (const motion::Waypoint& point : head_path(turn)) {
    points += fmt::format("{:.0f},{:.0f} ", drawn(point.at.x_mm), drawn(point.at.y_mm));
    if (point.event == motion::Waypoint::Event::kNone) continue;
    const bool look = point.event == motion::Waypoint::Event::kLook;
    events += dot(look ? "look" : "grip", drawn(point.at.x_mm), drawn(point.at.y_mm), look ? 2.5 : 5,
                  fmt::format("{} at {:.1f} s", name(point.event), hal::seconds(point.time)));
  }
  drawing += fmt::format(R"(<polyline class="route" points="{}"/>{})", points, events);
  return figure("Head's path: • look, ○ pliers", "square", 190, 190, drawing);
}

std::string picture_figure(const RecordedTurn& turn) {
  constexpr int kLongestSide = 400;
  const std::optional<std::string> name = board_picture(turn);
  if (!name) return "";
  return fmt::format(
      R"(<figure class="photo"><figcaption>What the camera saw</figcaption><img alt="{0}" title="{0}" src="data:image/jpeg;base64,{1}"></figure>)",
      escaped(*name), to_base64(small_jpeg(turn, *name, kLongestSide)));
}

std::string phase_bar(const PhaseSeconds& seconds) {
  std::string bar;
  std::string key;
  for (std::size_t at = 0; at < seconds.size(); ++at) {
    if (seconds[at] < 0.05) continue;
    const std::string_view phase = name(controller::kPhases[at]);
    bar += fmt::format(R"(<i class="{}" style="flex:{:.2f}"></i>)", phase, seconds[at]);
    key += fmt::format(R"(<span><i class="{0}"></i>{0} {1:.1f} s</span>)", phase, seconds[at]);
  }
  return bar.empty() ? "" : fmt::format(R"(<div class="phases">{}</div><div class="key">{}</div>)", bar, key);
}

}  // namespace ttt::replay
