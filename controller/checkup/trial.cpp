#include "controller/checkup/trial.hpp"

#include <fmt/core.h>

#include "controller/camera_scanner.hpp"
#include "controller/checkup/air_trial.hpp"
#include "controller/checkup/light_survey.hpp"
#include "controller/checkup/pliers_trial.hpp"
#include "controller/error_codes.hpp"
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

/// Times a scan at rest, and from that a turn that has to scan twice, as one in a few may.
void check_pace(Workbench& bench) {
  // A pass reads the references, the cells, the landmarks, the patch and the platform. With a light that stays on, it
  // reads the cells and the patch twice. Homing, the carry and the drop take as long as so many more looks.
  constexpr int kLooksInPass = 16;
  constexpr int kSecondLooks = 10;
  constexpr int kRestOfTurn = 14;
  // The far corner of the guide tiles is read after each pass and after the drop, and the way there is long.
  constexpr int kCornerLooks = 3 * 5;
  // A device may need the rest of a turn's five minutes to receive its program.
  constexpr double kLongestTurnS = 240;
  const motion::MechanismConfig& mechanism = bench.config().mechanisms.chosen();
  if (mechanism.reads_in_passing()) return;
  bench.use({});
  static_cast<void>(bench.looks_at(motion::Place::of(game::Cell{1}), 1));
  motion::Tour tour;
  for (const int number : {2, 5, 4}) tour.in_order.push_back({motion::Place::of(game::Cell{number})});
  const hal::Milliseconds start = bench.hardware().clock.now();
  const auto looks = static_cast<double>(bench.mechanism().look(tour).size());
  const double look_s = hal::seconds(bench.hardware().clock.now() - start) / looks;
  const int looks_in_passes = 2 * (kLooksInPass + (mechanism.reads_twice() ? kSecondLooks : 0));
  const double turn_s = look_s * (looks_in_passes + kRestOfTurn + (mechanism.feels_a_slip() ? 0 : kCornerLooks));
  const std::string found = fmt::format(
      "A cell takes {:.1f} s to read, so a turn that scans twice takes about {:.0f} s, and {:g} is the most.", look_s,
      turn_s, kLongestTurnS);
  if (turn_s <= kLongestTurnS) return bench.checkup().pass("pace", found);
  bench.checkup().fail(
      "pace",
      fault(codes::kOutOfTime, found,
            "Use a quicker device or link, or pieces that differ more and so need fewer samples, or a camera."));
}

/// The camera does not watch the spare place, but it may see that the platform has been emptied.
void try_pliers_by_camera(Workbench& bench, CameraScanner& camera) {
  Checkup& checkup = bench.checkup();
  if (!camera.piece_on_platform()) return checkup.skip("pliers", kNoPieceToTry);
  if (bench.config().mechanisms.chosen().geometry().spare_places.empty()) return checkup.skip("pliers", kNoRoomToTry);
  const motion::MechanismConfig& built = bench.config().mechanisms.chosen();
  const auto taken = [&]() -> std::optional<bool> {
    // A trial may have replaced the mechanism that the first scanner was given.
    CameraScanner after(bench.hardware(), bench.mechanism(), built.geometry(), bench.config().camera);
    after.take_position();
    after.calibrate();
    if (after.sees_platform()) return !after.piece_on_platform();
    return checkup.person().yes_or_no("Did the pliers carry the platform's piece?", motion::topics::kPieceCarried);
  };
  const auto try_band = [&] {
    bench.mechanism().fetch(motion::Place::spare(0));
    bench.mechanism().open_pliers();
    const std::optional<bool> carried = taken();
    if (carried.value_or(false)) checkup.pass("pliers", kCarriedBesideBoard);
    return carried;
  };
  const bool pneumatic = built.pneumatic_pliers().has_value();
  const std::optional<bool> carried = pneumatic ? try_air(bench, motion::Place::spare(0), taken) : try_band();
  if (!carried) return checkup.skip("pliers", "The camera does not see the platform, and nobody answered.");
  if (!*carried) checkup.fail("pliers", pneumatic ? air_failed() : pliers_failed());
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
    if (sees) checkup.attempt("pace", [&] { check_pace(bench); });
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
