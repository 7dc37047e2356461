#include "rig/virtual_calibration.hpp"

#include <optional>
#include <tuple>

namespace ttt::rig {
namespace {

/// Leaves out the figures that vary from game to game in a soak, none of which shows in a picture.
sim::PlantSpec as_seen(sim::PlantSpec spec) {
  for (sim::AxisSpec& axis : spec.axes) axis.top_speed_mm_per_s = axis.peg_error_mm = 0;
  spec.stroke_ms = spec.light.room = 0;
  return spec;
}

}  // namespace

vision::Corners true_corners(const sim::Renderer& renderer, const sim::Viewing& viewing) {
  const std::array<sim::Point, 4> points = renderer.board_corners(viewing);
  vision::Corners corners;
  for (std::size_t at = 0; at < points.size(); ++at) corners.points[at] = {points[at].x, points[at].y};
  return corners;
}

vision::Calibration calibrate_virtual_camera(const sim::PlantSpec& spec, const sim::Viewing& viewing) {
  // A soak builds the same table for game after game, and learning it takes longer than a turn.
  thread_local std::optional<std::tuple<sim::PlantSpec, sim::Viewing, vision::Calibration>> last;
  const sim::PlantSpec seen = as_seen(spec);
  if (last && std::get<sim::PlantSpec>(*last) == seen && std::get<sim::Viewing>(*last) == viewing)
    return std::get<vision::Calibration>(*last);

  vision::end_opencv_threads();
  const game::Board board = game::Board::parse("XO./.XO/O.X");
  sim::Pieces pieces(spec, 0);
  pieces.lay_out(board);
  sim::Renderer renderer(spec);
  const std::array photos{
      vision::KnownPhoto{renderer.render({.viewing = viewing, .pieces = pieces.lying(), .grip_point = spec.start}),
                         board, true_corners(renderer, viewing), "the virtual camera's picture"}};
  return std::get<vision::Calibration>(last.emplace(seen, viewing, vision::Calibration::learn(photos)));
}

}  // namespace ttt::rig
