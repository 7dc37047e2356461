#include "rig/virtual_calibration.hpp"

#include <optional>

namespace ttt::rig {

vision::Corners true_corners(const sim::Renderer& renderer, const sim::Viewing& viewing) {
  const std::array<sim::Point, 4> points = renderer.board_corners(viewing);
  vision::Corners corners;
  for (std::size_t at = 0; at < points.size(); ++at) corners.points[at] = {points[at].x, points[at].y};
  return corners;
}

vision::Calibration calibrate_virtual_camera(const sim::PlantSpec& spec, const sim::Viewing& viewing) {
  const game::Board board = game::Board::parse("XO./.XO/O.X");
  sim::Pieces pieces(spec, 0);
  pieces.lay_out(board);
  sim::Renderer renderer(spec);
  const std::array photos{
      vision::KnownPhoto{renderer.render({.viewing = viewing, .pieces = pieces.lying(), .grip_point = spec.start}),
                         board, true_corners(renderer, viewing), "the virtual camera's picture"}};
  // A soak builds the same table for game after game, and learning it takes longer than a turn.
  thread_local std::optional<std::pair<vision::KnownPhoto, vision::Calibration>> last;
  if (!last || last->first.image.pixels != photos[0].image.pixels ||
      last->first.corners.text() != photos[0].corners.text())
    last.emplace(photos[0], vision::Calibration::learn(photos));
  return last->second;
}

}  // namespace ttt::rig
