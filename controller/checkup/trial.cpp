#include "controller/checkup/trial.hpp"

#include <fmt/core.h>

#include "controller/camera_scanner.hpp"
#include "controller/checkup/light_survey.hpp"
#include "controller/checkup/pliers_trial.hpp"
#include "controller/guided_carry.hpp"
#include "motion/error_codes.hpp"
#include "motion/topics.hpp"
#include "vision/error_codes.hpp"

namespace ttt::controller {
namespace {

void check_camera(Checkup& checkup, CameraScanner& camera) {
  camera.take_position();
  camera.calibrate();
  const vision::BoardReading reading = camera.scan();
  if (!reading.unread().empty()) {
    throw fault(codes::kUnreadable, fmt::format("The camera cannot read {}.", game::cells_in_words(reading.unread())),
                "See with `ttt snap` that the parked head hides nothing and that the light is even, or calibrate "
                "again.");
  }
  checkup.pass("camera", fmt::format("It finds the board, and reads it as {}", reading.text()));
}

void check_guide(Workbench& bench, const vision::References& references) {
  const motion::Geometry geometry = bench.config().mechanisms.chosen().geometry();
  if (const auto miss = follow_guide(bench.use({}), motion::whole_guide(geometry.cells), references)) {
    throw fault(codes::kPlaceUnseen,
                fmt::format("With the grip at ({:.0f}, {:.0f}) mm, the sensor does not see {}.", miss->grip.x_mm,
                            miss->grip.y_mm, miss->on_tile ? "a guide tile" : "bare baseplate"),
                "Lay the twelve guide tiles as docs/mechanisms.md shows, and keep the baseplate between them bare.");
  }
  bench.checkup().pass("guide_tiles", "The sensor finds all twelve, and bare baseplate between them.");
}

/// The camera does not watch the spare place, but it may see that the platform has been emptied.
void try_pliers_by_camera(Workbench& bench, CameraScanner& camera) {
  Checkup& checkup = bench.checkup();
  if (!camera.piece_on_platform()) return checkup.skip("pliers", kNoPieceToTry);
  if (bench.config().mechanisms.chosen().geometry().spare_places.empty()) return checkup.skip("pliers", kNoRoomToTry);
  bench.mechanism().fetch(motion::Place::spare(0));
  bench.mechanism().open_pliers();
  camera.take_position();
  camera.calibrate();
  const std::optional<bool> carried =
      camera.sees_platform()
          ? !camera.piece_on_platform()
          : checkup.person().yes_or_no("Did the pliers carry the platform's piece?", motion::topics::kPieceCarried);
  if (!carried) return checkup.skip("pliers", "The camera does not see the platform, and nobody answered.");
  *carried ? checkup.pass("pliers", kCarriedBesideBoard) : checkup.fail("pliers", pliers_failed());
}

}  // namespace

void try_out(Checkup& checkup, const Hardware& hardware, Config& config, Verdict on_difference) {
  Workbench bench(checkup, hardware, config, on_difference);
  std::optional<CameraScanner> camera;
  std::optional<vision::References> references;
  bool sees = false;
  if (hardware.camera != nullptr) {
    sees = checkup.attempt("camera", [&] {
      check_camera(checkup,
                   camera.emplace(hardware, bench.use({}), config.mechanisms.chosen().geometry(), config.camera));
    });
  } else {
    references = survey_light(bench);
    sees = references.has_value();
    if (sees && !config.mechanisms.chosen().feels_a_slip())
      checkup.attempt("guide_tiles", [&] { check_guide(bench, *references); });
  }
  checkup.attempt("pliers", [&] {
    if (sees) {
      references ? try_pliers_by_light(bench, *references) : try_pliers_by_camera(bench, *camera);
    } else {
      checkup.skip("pliers", "They have no sensor of their own, so the robot must be able to see first.");
    }
    bench.park();
  });
}

}  // namespace ttt::controller
