#include "controller/checkup/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "controller/camera_scanner.hpp"
#include "controller/error_codes.hpp"
#include "vision/error_codes.hpp"
#include "vision/light/platform.hpp"

namespace ttt::controller {
namespace {

using game::Piece;
using motion::Place;

constexpr const char* kNoPiece = "Put a robot's piece on the platform, and run this again to have them tried.";
constexpr const char* kNoRoom = "There is no free spot beside the board to try them on.";
constexpr const char* kCarried = "They carried the platform's piece, and left it beside the board.";

vision::LightValue value_of(hal::LightReading look) { return {1.0 * look.signal, look.unrest / 2.0}; }

Error pliers_failed() {
  return fault(codes::kPliersFailed, "The pliers did not carry the platform's piece.",
               "Check their belt and rubber band, that they stop over the piece, that no motor is reversed, and that "
               "pliers.stroke_ms is long enough to shut them.");
}

class Trial {
 public:
  Trial(Checkup& checkup, const Hardware& hardware, const Config& config)
      : checkup_(checkup),
        hardware_(hardware),
        config_(config),
        spare_places_(config.mechanisms.chosen().geometry().spare_places.size()),
        mechanism_(config.mechanisms.chosen().make(hardware.device, hardware.clock, motion::Procedure::kQuick)) {}

  void run() {
    const bool by_camera = hardware_.camera != nullptr;
    const bool sees = checkup_.attempt(by_camera ? "camera" : "contrast", [&] {
      mechanism_->connect();
      by_camera ? check_camera() : check_contrast();
    });
    checkup_.attempt("pliers", [&] {
      if (sees) {
        by_camera ? try_pliers_by_camera() : try_pliers_by_light();
      } else {
        checkup_.skip("pliers", "They have no sensor of their own, so the robot must be able to see first.");
      }
      if (mechanism_->knows_its_place()) mechanism_->park();
    });
  }

 private:
  hal::LightReading look_at(Place place) { return mechanism_->look({.in_order = {{place}}}).back().light; }

  void check_contrast() {
    const motion::Tour tour{
        .in_order = {
            {motion::kRobotReference}, {motion::kVisitorReference}, {motion::kEmptyReference}, {motion::kBarePatch}}};
    std::vector<hal::LightReading> looks;
    for (const motion::Sighting& sighting : mechanism_->look(tour)) looks.push_back(sighting.light);
    references_ = {1.0 * looks[0].signal, 1.0 * looks[1].signal, 1.0 * looks[2].signal};
    vision::require_contrast(references_, config_.light);
    const int unrest = std::ranges::max(looks, {}, &hal::LightReading::unrest).unrest;
    if (unrest > references_.smallest_gap()) {
      throw fault(codes::kLightUnsteady, fmt::format("The room's light changed by {} during one reading.", unrest),
                  "Keep shadows and flashing lights off the table.");
    }
    if (vision::classify(references_, value_of(looks[3]), config_.light).piece != Piece::kEmpty) {
      throw fault(codes::kPatchNotBare,
                  fmt::format("The bare patch reads {}, but the empty reference {}.", looks[3].signal, looks[2].signal),
                  "Take away whatever lies on either, or correct the layout with `ttt setup`.");
    }
    checkup_.pass("contrast", fmt::format("Robot {:g}, visitor {:g}, empty {:g}: the nearest two are {:g} apart, and "
                                          "{:g} is the least that will do.",
                                          references_.robot, references_.visitor, references_.empty,
                                          references_.smallest_gap(), config_.light.least_contrast));
  }

  void try_pliers_by_light() {
    const vision::LightValue supply = value_of(look_at(motion::kPlatform));
    if (!vision::is_raised_robot_piece(references_, supply, config_.light)) {
      const vision::References swapped{references_.visitor, references_.robot, references_.empty};
      if (references_.visitor < references_.robot || !vision::is_raised_robot_piece(swapped, supply, config_.light)) {
        return checkup_.skip("pliers", kNoPiece);
      }
      return checkup_.fail("references",
                           fault(codes::kReferencesSwapped, "The platform's piece looks like the visitor's reference.",
                                 "Exchange the two reference pieces, or put a robot's piece on the platform."));
    }
    const auto shows = [&](Place place, Piece piece) {
      return vision::classify(references_, value_of(look_at(place)), config_.light).piece == piece;
    };
    std::size_t free = 0;
    while (free < spare_places_ && !shows(Place::spare(free), Piece::kEmpty)) ++free;
    if (free == spare_places_) return checkup_.skip("pliers", kNoRoom);
    carry_to(Place::spare(free));
    shows(Place::spare(free), Piece::kRobot) ? checkup_.pass("pliers", kCarried)
                                             : checkup_.fail("pliers", pliers_failed());
  }

  void check_camera() {
    camera_.emplace(hardware_, *mechanism_, config_.mechanisms.chosen().geometry(), config_.camera).take_position();
    camera_->calibrate();
    const vision::BoardReading reading = camera_->scan();
    if (!reading.unread().empty()) {
      throw fault(codes::kUnreadable, fmt::format("The camera cannot read {}.", game::cells_in_words(reading.unread())),
                  "See with `ttt snap` that the parked head hides nothing and that the light is even, or calibrate "
                  "again.");
    }
    checkup_.pass("camera", fmt::format("It finds the board, and reads it as {}", reading.text()));
  }

  /// The camera does not watch the spare place, but it may see that the platform has been emptied.
  void try_pliers_by_camera() {
    if (!camera_->piece_on_platform()) return checkup_.skip("pliers", kNoPiece);
    if (spare_places_ == 0) return checkup_.skip("pliers", kNoRoom);
    carry_to(Place::spare(0));
    camera_->take_position();
    camera_->calibrate();
    const std::optional<bool> carried = camera_->sees_platform()
                                            ? !camera_->piece_on_platform()
                                            : checkup_.person().yes_or_no("Did the pliers carry the platform's piece?");
    if (!carried) return checkup_.skip("pliers", "The camera does not see the platform, and nobody answered.");
    *carried ? checkup_.pass("pliers", kCarried) : checkup_.fail("pliers", pliers_failed());
  }

  void carry_to(Place place) {
    mechanism_->fetch(place);
    mechanism_->open_pliers();
  }

  Checkup& checkup_;
  const Hardware& hardware_;
  const Config& config_;
  std::size_t spare_places_;
  std::unique_ptr<motion::Mechanism> mechanism_;
  vision::References references_;
  std::optional<CameraScanner> camera_;
};

}  // namespace

void try_out(Checkup& checkup, const Hardware& hardware, const Config& config) {
  Trial(checkup, hardware, config).run();
}

}  // namespace ttt::controller
