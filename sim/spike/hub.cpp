#include "sim/spike/hub.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include "base/error.hpp"
#include "base/log.hpp"
#include "sim/error_codes.hpp"

namespace ttt::embedded {
extern const std::string_view kSpikeFirmware;
}

namespace ttt::sim::spike {
namespace {

constexpr char kInterruptKey = 3;
constexpr int kCoasting = 20'000;
constexpr int kSensorPeriodMs = 10;
constexpr int kButtonHeldMs = 150;
constexpr std::size_t kInputBuffer = 256;
/// The plant's fresh battery stands for the hub's when it is fully charged.
constexpr double kChargedMillivolts = 8300;

hal::Bytes from_hex(std::string_view digits) {
  hal::Bytes bytes(digits.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); ++at)
    std::from_chars(&digits[2 * at], &digits[2 * at] + 2, bytes[at], 16);
  return bytes;
}

}  // namespace

Hub::Hub(Plant& plant, HubSpec spec) : plant_(plant), spec_(std::move(spec)) {
  if (spec_.interpreter.empty())
    spec_.interpreter = {"python3", "-I", "-S", "-c", std::string(embedded::kSpikeFirmware)};
  plant_.set_own_light(true);
  start_interpreter();
}

void Hub::start_interpreter() {
  python_.emplace(game::run_program(spec_.interpreter), [](std::string_view line) { log::debug(line); }, nullptr);
  now_ms_ = spec_.first_clock_ms;
  for (const hal::Motor axis : hal::kAxes) zero_counts_[axis] = plant_.encoder(axis);
  take_request();
}

void Hub::restart() {
  typed_.clear();
  in_menu_ = true;
  interrupted_ = false;
  booting_ms_ = spec_.boot_ms;
  start_interpreter();
}

void Hub::press_run() { button_left_ms_ = kButtonHeldMs; }

void Hub::receive(std::uint8_t byte) {
  const auto key = static_cast<char>(byte);
  if (booting_ms_ > 0 || (in_menu_ && key != kInterruptKey)) return;
  in_menu_ = false;
  if (key == kInterruptKey && sleep_left_ms_) {
    interrupted_ = true;
  } else if (typed_.size() < kInputBuffer) {
    typed_ += key;
  }
}

void Hub::tick() {
  booting_ms_ = std::max(booting_ms_ - 1, 0);
  button_left_ms_ = std::max(button_left_ms_ - 1, 0);
  constexpr double kDarkest = 1023;
  if (++now_ms_ % kSensorPeriodMs == 0)
    reflection_ = static_cast<int>(std::lround(100 * (1 - plant_.light() / kDarkest)));

  if (sleep_left_ms_) {
    if (--*sleep_left_ms_ <= 0 || interrupted_) resume("");
  } else if (!typed_.empty() && ++compiling_ms_ > spec_.compile_ms) {
    // What follows a line is kept back, since an interrupt among it is meant for the code that the line starts.
    const std::size_t length = std::min(typed_.find_first_of("\r\x04"), typed_.size() - 1) + 1;
    compiling_ms_ = 0;
    resume(std::string_view(typed_).substr(0, length));
    typed_.erase(0, length);
    if (sleep_left_ms_) interrupted_ = std::erase(typed_, kInterruptKey) > 0;
  }
  drive_motors();
}

void Hub::resume(std::string_view typed) {
  const std::vector<std::uint8_t> keys(typed.begin(), typed.end());
  python_->send(fmt::format("{} {:d} {} {} {} {} {} {} .{:02x}\n", now_ms_, std::exchange(interrupted_, false),
                            plant_.encoder(hal::kX) - zero_counts_[hal::kX],
                            plant_.encoder(hal::kY) - zero_counts_[hal::kY], reflection_,
                            button_left_ms_ > 0 ? kButtonHeldMs + 1 - button_left_ms_ : 0,
                            std::lround(kChargedMillivolts * plant_.battery_volts() / kFreshVolts),
                            fmt::join(ids_, " "), fmt::join(keys, "")));
  take_request();
}

void Hub::take_request() {
  constexpr std::chrono::seconds kPatience{60};
  std::istringstream words(python_->read_line(kPatience).value_or(""));
  int sleep_ms = 0;
  std::array<int, hal::kMotorCount> duties{};
  hal::Note note{};
  std::string printed;
  if (!(words >> sleep_ms >> duties[0] >> duties[1] >> duties[2] >> note.hertz >> note.length_ms >> printed)) {
    throw fault(codes::kEmulatorFailed,
                fmt::format("The emulated SPIKE Prime hub runs its program with {}, which {}.",
                            spec_.interpreter.front(), python_->status() ? python_->ending() : "does not answer"),
                "Check that Python 3 is installed: `sudo apt install python3`.");
  }
  sleep_left_ms_ = sleep_ms < 0 ? std::nullopt : std::optional(sleep_ms + spec_.oversleep_ms);
  for (std::size_t motor = 0; motor < duties.size(); ++motor) {
    const bool coasting = duties.at(motor) == kCoasting;
    drives_.at(motor) = {coasting ? 0 : duties.at(motor) / 10'000.0, coasting, spec_.friction};
  }
  if (note.length_ms > 0) plant_.beep(note);
  send(from_hex(std::string_view(printed).substr(1)));
}

void Hub::drive_motors() {
  for (const hal::Motor motor : {hal::kX, hal::kY, hal::kPliers}) {
    if (ids_.at(motor) == 0) drives_.at(motor) = {.floating = true};
    plant_.drive(motor, drives_.at(motor));
  }
}

std::unique_ptr<Brick> make_hub(Plant& plant, Seed /*seed*/) { return std::make_unique<Hub>(plant, HubSpec()); }

}  // namespace ttt::sim::spike
