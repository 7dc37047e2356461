#include "boards/mole/logic.hpp"

#include "game/lines.hpp"

namespace ttt {
namespace boards {
namespace core {

namespace {

constexpr uint8_t kSteadyScans = 2;
/// A touch can take this long to be noticed. A mole's time is stretched by it, so that it costs the player nothing.
constexpr uint8_t kNoticeMs = kSteadyScans * kCellCount;
/// A hit stands once no other pad has followed for this long. A flat hand does not land on all pads in the same scan.
constexpr uint8_t kConfirmMs = 40;
constexpr uint8_t kStrikeMs = 200;
constexpr uint8_t kRestartSteadyMs = 20;
constexpr uint8_t kFrameMs = 32;
constexpr uint16_t kMoleBlinkMs = 128;
constexpr uint16_t kCrossBlinkMs = 512;
constexpr Cells kCross = 0525;

constexpr Pixel rgb(uint8_t red, uint8_t green, uint8_t blue) { return {green, red, blue}; }
constexpr Pixel kDark = rgb(0, 0, 0);
constexpr Pixel kGreen = rgb(0, 255, 0);
constexpr Pixel kRed = rgb(255, 0, 0);
constexpr Pixel kWhite = rgb(255, 255, 255);
constexpr Pixel kOrange = rgb(255, 100, 0);
/// The mole blinks between bright and dim, so that it can be seen all the time.
constexpr Pixel kDimOrange = rgb(100, 40, 0);

Pixel rainbow(uint8_t hue) {
  constexpr uint8_t kThird = 86;
  const auto rising = static_cast<uint8_t>(hue % kThird * 3);
  const auto falling = static_cast<uint8_t>(255 - rising);
  if (hue < kThird) return rgb(falling, rising, 0);
  return hue < 2 * kThird ? rgb(0, falling, rising) : rgb(rising, 0, falling);
}

uint8_t dim(uint8_t level, uint8_t brightness) { return static_cast<uint8_t>(level * (brightness + 1U) >> 8U); }

}  // namespace

Mole::Mole() : Logic(kMoleFirmware) {
  for (uint8_t& rest : status_.rest_counts) rest = kMostCounts;
}

bool Mole::tick(uint8_t counts, bool restart_button) {
  ++now_ms_;
  ++phase_ms_;
  if (strike_left_ms_ > 0) --strike_left_ms_;
  if (restart_.sample(restart_button, kRestartSteadyMs) && restart_.level()) status_.restart_pressed = true;
  const Phase before = status_.phase;
  run_round(read_pad(counts));
  if (status_.phase == before && now_ms_ % kFrameMs != 0) return false;
  paint();
  return true;
}

Cells Mole::read_pad(uint8_t counts) {
  const uint8_t index = pad_;
  pad_ = static_cast<uint8_t>((pad_ + 1) % kCellCount);
  if (index == 0) ++scans_;

  // The resting level falls at once, so a hand that lay there at power-on is soon forgotten. It rises by one count in
  // 2.3 s, which follows the weather, and not at all under a hand.
  uint8_t& rest = status_.rest_counts[index];
  const uint8_t needed = command_.touch_counts[index];
  if (counts < rest) rest = counts;
  const auto rise = static_cast<uint8_t>(counts - rest);
  if (scans_ == 0 && rise > 0 && rise <= needed / 4) ++rest;
  status_.counts[index] = counts;

  hal::Debouncer& touch = pads_[index];
  const int threshold = touch.level() ? needed - needed / 8 : needed;
  if (!touch.sample(needed > 0 && rise >= threshold, kSteadyScans)) return 0;
  status_.touched ^= only(index);
  return touch.level() ? only(index) : 0;
}

void Mole::enter(Phase phase) {
  status_.phase = phase;
  phase_ms_ = 0;
  confirm_left_ms_ = 0;
  if (phase == Phase::kHit) strike_left_ms_ = kStrikeMs;
}

void Mole::run_round(Cells fresh) {
  if (status_.round != command_.round) {
    status_.round = command_.round;
    enter(command_.round == 0 ? Phase::kIdle : Phase::kHidden);
  } else if (status_.phase == Phase::kHidden && phase_ms_ >= command_.wait_ms) {
    enter(Phase::kUp);
  } else if (status_.phase == Phase::kUp) {
    judge(fresh);
  }
}

// A pad that was held before the mole came up is no touch, but it spoils any hit while it stays down.
void Mole::judge(Cells fresh) {
  if (fresh != 0 && status_.touched != only(command_.index)) {
    enter(Phase::kWrongPad);
  } else if (confirm_left_ms_ > 0) {
    if (--confirm_left_ms_ == 0) enter(Phase::kHit);
  } else if (fresh != 0) {
    status_.reaction_ms = phase_ms_;
    confirm_left_ms_ = kConfirmMs;
  } else if (phase_ms_ >= command_.up_ms + kNoticeMs) {
    enter(Phase::kMiss);
  }
}

void Mole::paint() {
  // The verdict shows at once, without waiting for the host to hear of it.
  const Cells fought = only(command_.index);
  const Cells player = command_.player | (status_.phase == Phase::kHit ? fought : 0);
  const Cells mole = command_.mole | (status_.phase > Phase::kHit ? fought : 0);
  const bool won = game::filled_lines(player) != 0;
  const bool lost = game::filled_lines(mole) != 0;

  const auto colour = [&](uint8_t index) -> Pixel {
    const Cells cell = only(index);
    if (won) return rainbow(static_cast<uint8_t>(now_ms_ / 8 + 28 * index));
    if (lost) return (cell & kCross) != 0 && (now_ms_ & kCrossBlinkMs) == 0 ? kRed : kDark;
    if ((player | mole) == kAllCells) return kWhite;
    if (status_.phase == Phase::kUp && cell == fought) return (phase_ms_ & kMoleBlinkMs) == 0 ? kOrange : kDimOrange;
    if ((player & cell) != 0) return kGreen;
    return (mole & cell) != 0 ? kRed : kDark;
  };
  for (uint8_t index = 0; index < kCellCount; ++index) {
    const Pixel full = colour(index);
    const bool runs_back = command_.serpentine && index >= 3 && index < 6;
    const uint8_t level = command_.brightness;
    strip_[runs_back ? 8 - index : index] = {dim(full.green, level), dim(full.red, level), dim(full.blue, level)};
  }
}

}  // namespace core
}  // namespace boards
}  // namespace ttt
