#include "controller/checkup/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "controller/camera_eyes.hpp"

namespace ttt::controller {
namespace {

using game::Piece;
using motion::Station;

constexpr const char* kNoPiece = "Put a robot's piece on the platform, and run this again to have them tried.";
constexpr const char* kNoRoom = "There is no free spot beside the board to try them on.";
constexpr const char* kCarried = "They carried the platform's piece, and left it beside the board.";
/// From the middle of a piece to the middle of a station that it must not disturb.
constexpr double kClearanceMm = 56;

vision::LightValue value_of(hal::Look look) { return {1.0 * look.signal, look.unrest / 2.0}; }

Error pliers_failed() {
  return fault("pliers_failed", "The pliers did not carry the platform's piece.",
               "Check their belt and rubber band, that they stop over the piece, that no motor is reversed, and that "
               "pliers.stroke_ms is long enough to shut them.");
}

/// A few places within reach of both the grip and the sensor, where a piece is in nobody's way.
std::vector<Station> spare_places(const motion::Machine& machine) {
  constexpr std::size_t kEnough = 8;
  const motion::Layout& layout = machine.layout;
  const motion::AxisConfig& x = machine.axes[hal::kX];
  const motion::AxisConfig& y = machine.axes[hal::kY];
  std::vector<Station> taken{layout.neutral,           layout.platform,        layout.robot_reference,
                             layout.visitor_reference, layout.empty_reference, layout.bare_patch};
  for (const game::Cell cell : game::kCells) taken.push_back(layout.cell(cell));

  std::vector<Station> places;
  for (Station place; place.y < y.pegs; ++place.y) {
    for (place.x = 0; place.x < x.pegs && places.size() < kEnough; ++place.x) {
      const Station head = layout.viewpoint(place);
      const auto near = [&](Station other) {
        return std::abs(other.x - place.x) * x.peg_pitch_mm < kClearanceMm &&
               std::abs(other.y - place.y) * y.peg_pitch_mm < kClearanceMm;
      };
      const bool visible = head.x >= 0 && head.x < x.pegs && head.y >= 0 && head.y < y.pegs;
      if (visible && std::ranges::none_of(taken, near)) places.push_back(place);
    }
  }
  return places;
}

class Trial {
 public:
  Trial(Checkup& checkup, const Hardware& hardware, const Config& config)
      : checkup_(checkup),
        hardware_(hardware),
        config_(config),
        layout_(config.machine.layout),
        spare_(spare_places(config.machine)),
        trolley_(hardware.device, hardware.clock, config.machine, motion::Procedure::kQuick) {}

  void run() {
    const bool by_camera = hardware_.camera != nullptr;
    const bool sees = checkup_.attempt(by_camera ? "camera" : "contrast", [&] {
      trolley_.connect();
      by_camera ? check_camera() : check_contrast();
    });
    checkup_.attempt("pliers", [&] {
      if (sees) {
        by_camera ? try_pliers_by_camera() : try_pliers_by_light();
      } else {
        checkup_.skip("pliers", "They have no sensor of their own, so the robot must be able to see first.");
      }
      if (trolley_.position()) trolley_.go(layout_.neutral).run();
    });
  }

 private:
  hal::Look look_at(Station place) { return trolley_.stop_and_look_at(place).run().back(); }

  void check_contrast() {
    const std::vector<hal::Look> looks = trolley_.stop_and_look_at(layout_.robot_reference)
                                             .stop_and_look_at(layout_.visitor_reference)
                                             .stop_and_look_at(layout_.empty_reference)
                                             .stop_and_look_at(layout_.bare_patch)
                                             .run();
    references_ = {1.0 * looks[0].signal, 1.0 * looks[1].signal, 1.0 * looks[2].signal};
    vision::require_contrast(references_, config_.light);
    const int unrest = std::ranges::max(looks, {}, &hal::Look::unrest).unrest;
    if (unrest > references_.smallest_gap()) {
      throw fault("light_unsteady", fmt::format("The room's light changed by {} during one reading.", unrest),
                  "Keep shadows and flashing lights off the table.");
    }
    if (vision::classify(references_, value_of(looks[3]), config_.light).piece != Piece::kEmpty) {
      throw fault("patch_not_bare",
                  fmt::format("The bare patch reads {}, but the empty reference {}.", looks[3].signal, looks[2].signal),
                  "Take away whatever lies on either, or correct the layout with `ttt setup`.");
    }
    checkup_.pass("contrast", fmt::format("Robot {:g}, visitor {:g}, empty {:g}: the nearest two are {:g} apart, and "
                                          "{:g} is the least that will do.",
                                          references_.robot, references_.visitor, references_.empty,
                                          references_.smallest_gap(), config_.light.least_contrast));
  }

  void try_pliers_by_light() {
    const vision::LightValue supply = value_of(look_at(layout_.platform));
    if (!vision::is_raised_robot_piece(references_, supply, config_.light)) {
      const vision::References swapped{references_.visitor, references_.robot, references_.empty};
      if (references_.visitor < references_.robot || !vision::is_raised_robot_piece(swapped, supply, config_.light)) {
        return checkup_.skip("pliers", kNoPiece);
      }
      return checkup_.fail("references",
                           fault("references_swapped", "The platform's piece looks like the visitor's reference.",
                                 "Exchange the two reference pieces, or put a robot's piece on the platform."));
    }
    const auto shows = [&](Station place, Piece piece) {
      return vision::classify(references_, value_of(look_at(place)), config_.light).piece == piece;
    };
    const auto free = std::ranges::find_if(spare_, [&](Station place) { return shows(place, Piece::kEmpty); });
    if (free == spare_.end()) return checkup_.skip("pliers", kNoRoom);
    carry_to(*free);
    shows(*free, Piece::kRobot) ? checkup_.pass("pliers", kCarried) : checkup_.fail("pliers", pliers_failed());
  }

  void check_camera() {
    camera_.emplace(hardware_, trolley_, config_.camera).take_position();
    camera_->calibrate();
    const vision::BoardReading reading = camera_->scan();
    if (!reading.unread().empty()) {
      throw fault("unreadable", fmt::format("The camera cannot read {}.", game::cells_in_words(reading.unread())),
                  "See with `ttt snap` that the parked head hides nothing and that the light is even, or calibrate "
                  "again.");
    }
    checkup_.pass("camera", fmt::format("It finds the board, and reads it as {}", reading.text()));
  }

  /// The camera does not watch the spare place, but it may see that the platform has been emptied.
  void try_pliers_by_camera() {
    if (!camera_->piece_on_platform()) return checkup_.skip("pliers", kNoPiece);
    if (spare_.empty()) return checkup_.skip("pliers", kNoRoom);
    carry_to(spare_.front());
    camera_->take_position();
    camera_->calibrate();
    const std::optional<bool> carried = camera_->sees_platform()
                                            ? !camera_->piece_on_platform()
                                            : checkup_.person().yes_or_no("Did the pliers carry the platform's piece?");
    if (!carried) return checkup_.skip("pliers", "The camera does not see the platform, and nobody answered.");
    *carried ? checkup_.pass("pliers", kCarried) : checkup_.fail("pliers", pliers_failed());
  }

  void carry_to(Station place) { trolley_.empty_pliers().go(layout_.platform).close().go(place).open().run(); }

  Checkup& checkup_;
  const Hardware& hardware_;
  const Config& config_;
  const motion::Layout& layout_;
  std::vector<Station> spare_;
  motion::Trolley trolley_;
  vision::References references_;
  std::optional<CameraEyes> camera_;
};

}  // namespace

void try_out(Checkup& checkup, const Hardware& hardware, const Config& config) {
  Trial(checkup, hardware, config).run();
}

}  // namespace ttt::controller
