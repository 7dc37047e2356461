#include "controller/robot.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "controller/camera_scanner.hpp"
#include "controller/decision.hpp"
#include "controller/error_codes.hpp"
#include "controller/guided_carry.hpp"
#include "controller/light_scanner.hpp"
#include "game/error_codes.hpp"

namespace ttt::controller {
namespace {

std::unique_ptr<BoardScanner> make_scanner(const Hardware& hardware, const TurnRequest& request,
                                           motion::Mechanism& mechanism, motion::SensorCarrier& carrier,
                                           const TimeLimitedDevice& device) {
  const motion::MechanismConfig& built = request.config.mechanisms.chosen();
  const SensorBuild build = SensorBuild::of(built);
  if (request.photographed)
    return std::make_unique<PhotographEyes>(carrier, request.config.light, build, *request.photographed);
  if (hardware.camera != nullptr)
    return std::make_unique<CameraScanner>(hardware, mechanism, built.geometry(), request.config.camera,
                                           built.feels_its_home());
  return std::make_unique<LightScanner>(carrier, request.config.light, build, [&device] { return device.time_left(); });
}

hal::Sound sound_for(game::Outcome outcome) {
  if (outcome == game::Outcome::kDraw) return hal::Sound::kDraw;
  return outcome == game::Outcome::kRobot ? hal::Sound::kWin : hal::Sound::kLoss;
}

hal::Sound sound_for_failure(const TurnResult& result) {
  if (result.code == codes::kNoPiece) return hal::Sound::kNoPiece;
  if (result.code == codes::kVisitorsTurn) return hal::Sound::kYourMove;
  const bool is_foul = !result.cells.empty() && result.reading->unread().empty();
  return is_foul ? hal::Sound::kPutBack : hal::Sound::kRefusal;
}

}  // namespace

Robot::Robot(const Hardware& hardware, const TurnRequest& request)
    : hardware_(hardware),
      request_(request),
      device_(hardware.device, hardware.clock),
      air_(device_, hardware.clock, request.config.mechanisms.chosen().pneumatic_pliers()),
      mechanism_(request.config.mechanisms.chosen().make(
          air_, hardware.clock,
          request.config.procedure == "classic" ? motion::Procedure::kClassic : motion::Procedure::kQuick)),
      carrier_(*mechanism_, request.on_sightings),
      scanner_(make_scanner(hardware, request, *mechanism_, carrier_, device_)),
      phase_start_(hardware.clock.now()) {}

void Robot::account_time() {
  const hal::Milliseconds now = hardware_.clock.now();
  result_.phase_times.at(static_cast<std::size_t>(phase_)) += now - std::exchange(phase_start_, now);
  device_.count_from(now - result_.time() + result_.phase_times.at(static_cast<std::size_t>(Phase::kChoose)));
}

void Robot::begin(Phase phase) {
  account_time();
  phase_ = phase;
  result_.scan = scanner_->light_scan();
  log::debug(fmt::format("{:.2f} s: {}", hal::seconds(result_.time()), name(phase)));
  if (request_.on_phase) request_.on_phase(phase, result_);
}

void Robot::calibrate() {
  begin(Phase::kConnect);
  mechanism_->connect();
  connected_ = true;
  begin(Phase::kHome);
  scanner_->take_position();
  begin(Phase::kCalibrate);
  scanner_->calibrate();
}

game::Board Robot::scan_board() {
  begin(Phase::kScan);
  result_.reading = scanner_->scan();
  result_.cells = result_.reading->unread();
  if (const std::optional<game::Board> seen = result_.reading->board(); seen && request_.expected) {
    if (const std::optional<Objection> objection = find_objection(*request_.expected, *seen)) {
      result_.cells = objection->cells;
      throw Error(objection->refusal);
    }
  }
  return require_board(*result_.reading);
}

game::Cell Robot::choose(const game::Board& board) {
  begin(Phase::kChoose);
  const game::Choice choice = choose_move(board, request_.strategy, request_.seed);
  result_.move = choice.cell;
  result_.rule = choice.rule;
  return choice.cell;
}

void Robot::place_piece(game::Cell cell) {
  begin(Phase::kCarry);
  mechanism_->prepare_to_fetch();
  if (!scanner_->piece_on_platform()) throw no_piece_refusal(scanner_->can_judge_platform());
  if (const motion::MechanismConfig& built = request_.config.mechanisms.chosen(); built.feels_a_slip()) {
    mechanism_->fetch(motion::Place::of(cell));
  } else {
    carry_by_sight(*mechanism_, *scanner_, built.geometry(), cell);
  }

  begin(Phase::kDrop);
  if (!drop_into(cell)) throw failed_drop_fault(cell, scanner_->can_judge_platform());
  result_.status = Status::kMoved;
}

bool Robot::drop_into(game::Cell cell) {
  if (scanner_->wants_glance_at_drop()) return scanner_->piece_landed_in(cell, carrier_.drop_and_look(cell));
  mechanism_->drop_and_park();
  return scanner_->piece_landed_in(cell, {});
}

void Robot::play(hal::Sound sound) {
  result_.sound = sound;
  try {
    hardware_.device.play(sound);
  } catch (const Error& error) {
    log::info(fmt::format("No sound was played. {}", error.what()));  // That changes nothing on the table.
  }
}

void Robot::announce(std::optional<game::Outcome> outcome) {
  result_.outcome = outcome;
  if (outcome) play(sound_for(*outcome));
}

void Robot::point_at_trouble() {
  constexpr hal::Milliseconds kPause{900};
  // With more places the whole board is in question, and pointing would only delay.
  constexpr std::size_t kMostPlaces = 3;
  std::vector<motion::Place> places;
  if (result_.code == codes::kNoPiece) places.push_back(motion::kPlatform);
  for (const game::Cell cell : result_.cells) places.push_back(motion::Place::of(cell));
  if (places.size() > kMostPlaces) return;
  for (const motion::Place place : places) {
    mechanism_->go_to(place);
    hardware_.clock.sleep(kPause);
  }
}

void Robot::return_to_neutral() {
  begin(Phase::kPark);
  if (request_.expected && result_.status == Status::kRefused) point_at_trouble();
  if (mechanism_->knows_its_place()) mechanism_->park();
}

void Robot::give_up(const Error& error) {
  result_.fail(error);
  hardware_.device.stop();
  if (!connected_ || error.error_code() == codes::kStopped || error.error_code() == codes::kLinkLost) return;
  play(sound_for_failure(result_));
  try {
    return_to_neutral();
  } catch (const Error& later) {
    result_.fail(later);
    hardware_.device.stop();
  }
}

TurnResult Robot::finish() {
  account_time();
  result_.scan = scanner_->light_scan();
  if (result_.code == codes::kDropFailed && request_.config.mechanisms.chosen().pneumatic_pliers())
    result_.message += " If it happens again, check the hoses and run `ttt doctor`.";
  if (!result_.code.empty() && air_.left_shut())
    result_.message += " First take any piece out of the pliers, since they will drop it as their air leaks.";
  if (result_.code.empty()) request_.strategy.witness(*result_.reading->board(), result_.move);
  return result_;
}

}  // namespace ttt::controller
