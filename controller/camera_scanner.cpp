#include "controller/camera_scanner.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/log.hpp"
#include "controller/error_codes.hpp"
#include "motion/error_codes.hpp"
#include "vision/setup/references.hpp"

namespace ttt::controller {
namespace {

using hal::Milliseconds;

constexpr Milliseconds kBetweenLooks{500};

/// A piece that is seen further than this from the middle of its cell, in cells, was not dropped where it should be.
/// The limit leaves room for the camera's own error, so that a piece which passes is surely in its cell.
double most_drop_error(const motion::Geometry& geometry) {
  constexpr double kMostErrorMm = 12.5;
  constexpr double kMostErrorCells = 0.25;
  const motion::Point first = geometry.cells.front();
  const motion::Point last = geometry.cells.back();
  const double pitch_mm = std::max(std::abs(last.x_mm - first.x_mm), std::abs(last.y_mm - first.y_mm)) / 2;
  return std::min(kMostErrorCells, kMostErrorMm / pitch_mm);
}

}  // namespace

vision::Fixtures fixtures_of(const motion::Geometry& geometry) {
  const motion::Point first = geometry.cells.front();
  const motion::Point last = geometry.cells.back();
  const auto in_cells = [&](motion::Point point) {
    return vision::Point{0.5 + 2 * (point.x_mm - first.x_mm) / (last.x_mm - first.x_mm),
                         0.5 + 2 * (point.y_mm - first.y_mm) / (last.y_mm - first.y_mm)};
  };
  return {in_cells(geometry.robot_reference), in_cells(geometry.visitor_reference), in_cells(geometry.platform)};
}

CameraScanner::CameraScanner(const Hardware& hardware, motion::Mechanism& mechanism, const motion::Geometry& geometry,
                             const CameraConfig& config, bool feels_its_home)
    : hardware_(hardware),
      mechanism_(mechanism),
      fixtures_(fixtures_of(geometry)),
      most_drop_error_(most_drop_error(geometry)),
      config_(config),
      feels_its_home_(feels_its_home) {
  if (!config.corners.empty()) corners_ = vision::parse_corners(config.corners);
}

void CameraScanner::take_position() { mechanism_.home(motion::kNeutral); }

hal::Image CameraScanner::still_frame(Milliseconds deadline) {
  // The frames are counted as well as timed, because a video file gives frames in no time at all.
  constexpr int kMostFrames = 600;
  for (int frame = 0; frame < config_.stale_frames; ++frame) hardware_.camera->skip();
  hal::Image before = hardware_.camera->grab();
  const vision::Corners place = corners_ ? *corners_ : vision::usual_corners(*hardware_.calibration, before);
  int repeats = 0;
  for (int frame = 0; frame < kMostFrames; ++frame) {
    hal::Image after = hardware_.camera->grab();
    repeats = config_.frozen_frames > 0 && after.pixels == before.pixels ? repeats + 1 : 0;
    if (repeats > 0 && repeats >= config_.frozen_frames) {
      throw fault(codes::kCameraFrozen, fmt::format("The camera gave the very same picture {} times.", repeats + 1),
                  "Unplug it and plug it in again, then press Run again. For a video of a still picture, set "
                  "camera.frozen_frames to 0.");
    }
    if (repeats > 0) continue;
    if (vision::is_still(before, after, place)) return after;
    if (hardware_.clock.now() >= deadline) break;
    before = std::move(after);
  }
  throw refusal(codes::kSceneMoving, "Something keeps moving over the board.",
                "Take your hands away, then press Run again.");
}

void CameraScanner::look(Milliseconds deadline) {
  const hal::Image frame = still_frame(deadline);
  if (config_.corners.empty()) corners_ = vision::find_board(*hardware_.calibration, frame, corners_);
  sight_ = vision::read_robots_table(*hardware_.calibration, frame, *corners_, fixtures_);
  log::debug(fmt::format("The camera sees {} at {}.", sight_.board.reading.text(), corners_->text()));
}

void CameraScanner::look_until(const std::function<bool()>& enough) {
  const Milliseconds deadline = hardware_.clock.now() + Milliseconds(config_.patience_ms);
  for (;; hardware_.clock.sleep(kBetweenLooks)) {
    const auto last_look = [&] { return hardware_.clock.now() + kBetweenLooks >= deadline; };
    try {
      look(deadline);
      if (enough() || last_look()) return;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::kRefused || last_look()) throw;
    }
  }
}

void CameraScanner::calibrate() {
  look_until([&] { return sight_.board.reading.unread().empty(); });
}

void CameraScanner::require_head_to_move() {
  const auto picture = [&] { return still_frame(hardware_.clock.now() + Milliseconds(config_.patience_ms)); };
  const hal::Image parked = picture();
  mechanism_.go_to(motion::Place::of(game::Cell{5}));
  if (!vision::is_still(parked, picture(), corners_.value())) return;
  mechanism_.forget_place();
  throw fault(codes::kPlaceUnseen, "The head was not seen to move, so the pliers have stayed shut.",
              fmt::format("Check {}, then press Run again.", mechanism_.parts_that_keep_place()));
}

bool CameraScanner::piece_on_platform() {
  // Nothing is known of a platform that is out of view. If it is empty, the look after the drop will show that.
  if (sight_.platform_supplied.value_or(true)) return true;
  // The last turn may have left the piece in the pliers.
  if (!feels_its_home_) require_head_to_move();
  mechanism_.put_back_and_park();
  const std::optional<game::Board> board = sight_.board.reading.board();
  calibrate();
  if (sight_.board.reading.board() != board) {
    throw refusal(codes::kBoardChanged, "The board changed, or was covered, during the robot's turn.",
                  "Press Run again.");
  }
  return sight_.platform_supplied.value_or(true);
}

bool CameraScanner::sees_piece_to(motion::Mechanism& mechanism, const motion::Geometry& /*geometry*/, game::Cell cell) {
  mechanism.go_to(motion::Place::of(cell));
  // The head hides too much for the board to be found again, so it is taken to be where it last was.
  const hal::Image frame = still_frame(hardware_.clock.now() + Milliseconds(config_.patience_ms));
  return vision::shows_piece_over(*hardware_.calibration, frame, corners_.value(), cell);
}

bool CameraScanner::piece_landed_in(game::Cell cell, std::span<const hal::LightReading> /*glances*/) {
  const auto seen = [&] { return sight_.board.reading.cells[cell.index()].piece; };
  std::string problem;
  try {
    look_until([&] { return seen().has_value(); });
    if (seen() == game::Piece::kRobot && sight_.board.off_centre[cell.index()] > most_drop_error_) {
      throw fault(
          codes::kDropFailed,
          fmt::format("The piece was released, but does not clearly lie in the middle of cell {}.", cell.number),
          "Put it in the middle of that cell. If this happens often, check the belts.");
    }
    if (seen()) return seen() == game::Piece::kRobot;
    problem = fmt::format("It {}.", sight_.board.doubts[cell.index()]);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::kRefused) throw;
    problem = "The board was covered or moving.";
  }
  // This is a fault, because a refusal would say that the table is as it was.
  throw fault(
      codes::kDropUnseen,
      fmt::format("The piece was released, but cell {} could not be read afterwards. {}", cell.number, problem),
      fmt::format("See that the piece lies in the middle of cell {}, and keep hands away until the head has parked.",
                  cell.number));
}

}  // namespace ttt::controller
