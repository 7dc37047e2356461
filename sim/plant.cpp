#include "sim/plant.hpp"

#include <algorithm>

#include "sim/kinematics.hpp"

namespace ttt::sim {
namespace {

/// The pliers motor works against its rubber band, or slips its belt, and feeds the lamp.
constexpr double kPliersLoad = 0.5;
/// Jaws that are further open than this hold nothing.
constexpr double kGripWidth = 0.1;
/// The rubber band alone finishes half a stroke in this time.
constexpr double kSnapMs = 150;
/// The lamp is within 1% of its brightness after five time constants.
constexpr double kWarmUpConstants = 5;
constexpr std::size_t kNotesKept = 32;

}  // namespace

Plant::Plant(const PlantSpec& spec, Seed seed)
    : spec_(spec),
      sensor_(spec.light, derive_seed(seed, 0)),
      carriages_{Carriage(spec.axes[hal::kX], carriages_for(spec, spec.start).x, derive_seed(seed, 1)),
                 Carriage(spec.axes[hal::kY], carriages_for(spec, spec.start).y, derive_seed(seed, 2))},
      pieces_(spec, derive_seed(seed, 3)),
      count_phase_(Random(derive_seed(seed, 4)).uniform(0, 1)),
      collisions_(spec),
      lamp_kept_(spec.light.warm_up_ms > 0 ? std::exp(-kWarmUpConstants / spec.light.warm_up_ms) : 0),
      pliers_supply_(1 - kPliersLoad * spec.stall_sag_volts / kFreshVolts) {
  if (spec.pneumatic) air_.emplace(spec.air);
  sensor_.switch_on(scene());
}

// A soak spends most of its time here, so all but the rare work is inlined.
[[gnu::flatten]] int Plant::run(int most_ms) {
  const bool x_contact = contact(hal::kX);
  const bool y_contact = contact(hal::kY);
  for (int passed_ms = 1;; ++passed_ms) {
    step();
    if (passed_ms >= most_ms || contact(hal::kX) != x_contact || contact(hal::kY) != y_contact) return passed_ms;
  }
}

void Plant::change_drive(hal::Motor motor, double power, bool floating, double friction) {
  drives_[motor] = {power, floating, friction};
  if (motor != hal::kPliers) carriages_[motor].set_drive(drives_[motor]);
}

void Plant::step() {
  const double supply = volts_ * (1 / kFreshVolts);
  auto& [x_carriage, y_carriage] = carriages_;
  x_carriage.tick(supply);
  y_carriage.tick(supply);
  const bool pliers_powered = powered(hal::kPliers);
  const double load = (pliers_powered ? kPliersLoad : 0) + x_carriage.load() + y_carriage.load();
  volts_ = charge_volts_ - spec_.stall_sag_volts * load;
  if (volts_ < 0) [[unlikely]]
    volts_ = 0;

  const double jaws_before = jaws_;
  if (pliers_powered || air_ || lamp_ > 0 || (jaws_ > 0 && jaws_ < 1)) work_pliers(supply);
  if (x_carriage.moving() || y_carriage.moving() || jaws_ != jaws_before)
    collisions_.check(spec_, pieces_, [this] { return grip_point(); }, jaws_);
  sensor_.tick([this] { return scene(); });
}

void Plant::work_pliers(double supply) {
  const double power = drives_[hal::kPliers].power;
  const double opening = (spec_.pliers_reversed ? -power : power) * (supply / pliers_supply_);
  const double glow = air_ ? 0 : std::max(opening, 0.0);
  lamp_ = glow + (lamp_ - glow) * lamp_kept_;
  if (lamp_ < 1e-6) lamp_ = 0;
  const bool at_their_end = !air_ && ((jaws_ >= 1 && opening >= 0) || (jaws_ <= 0 && opening <= 0));
  if (!pliers_jammed_ && !at_their_end) move_jaws(opening);
}

[[gnu::noinline]] void Plant::move_jaws(double opening) {
  const bool was_shut = jaws_ < kGripWidth;
  const double by_band = (jaws_ < 0.5 ? -0.5 : 0.5) / kSnapMs;
  const double friction = drives_[hal::kPliers].friction;
  const double turning = std::copysign(std::max(std::abs(opening) - friction, 0.0) / (1 - friction), opening);
  if (air_) air_->tick(-turning);
  const double moved = air_ ? air_->opening() / spec_.stroke_ms : turning != 0 ? turning / spec_.stroke_ms : by_band;
  jaws_ = std::clamp(jaws_ + moved, 0.0, 1.0);
  const bool shut = jaws_ < kGripWidth;
  const bool reaches_knob = spec_.heights.shut_jaws_mm < spec_.heights.platform_mm + spec_.heights.piece_mm;
  if (shut && !was_shut && reaches_knob && !grip_fails_) pieces_.grip(grip_point());
  if (!shut && was_shut) pieces_.let_fall(grip_point(), velocity(), !air_ || air_->venting());
}

Point Plant::grip_point() const {
  return grip_for(spec_, {carriages_[hal::kX].position_mm(), carriages_[hal::kY].position_mm()});
}

Point Plant::sensor_point() const { return on_head(spec_, grip_point(), spec_.sensor_offset); }

Point Plant::velocity() const {
  const Point speeds{carriages_[hal::kX].speed_mm_per_s(), carriages_[hal::kY].speed_mm_per_s()};
  if (!spec_.polar) return speeds;
  const Point grip = grip_point();
  const double swing = speeds.x / spec_.arm.rim_mm * distance_mm(spec_.arm.pivot, grip);
  const Point ahead = on_head(spec_, grip, {speeds.y, swing});
  return {ahead.x - grip.x, ahead.y - grip.y};
}

void Plant::beep(hal::Note note) {
  if (notes_.size() == kNotesKept) notes_.erase(notes_.begin());
  notes_.push_back(note);
}

void Plant::hold_piece() {
  jaws_ = 0;
  if (air_) air_->set_by_hand(true);
  if (pieces_.holding()) return;
  pieces_.add({game::Piece::kRobot, grip_point(), true});
  pieces_.grip(grip_point());
}

void Plant::place_head(Point point) {
  const Point along = carriages_for(spec_, point);
  carriages_[hal::kX].place(along.x);
  carriages_[hal::kY].place(along.y);
}

void Plant::open_pliers_by_hand() {
  jaws_ = 1;
  if (air_) air_->set_by_hand(false);
  pieces_.let_fall(grip_point(), velocity(), true);
}

void Plant::mend() {
  for (Carriage& carriage : carriages_) carriage.mend();
  if (air_) air_->set_leak(1);
  lighting_ = {};
  charge_volts_ = volts_ = kFreshVolts;
  grip_fails_ = false;
  pliers_jammed_ = false;
}

}  // namespace ttt::sim
