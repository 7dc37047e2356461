#include "sim/plant.hpp"

#include <algorithm>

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
      carriages_{Carriage(spec.axes[hal::kX], spec.start.x, derive_seed(seed, 1)),
                 Carriage(spec.axes[hal::kY], spec.start.y, derive_seed(seed, 2))},
      pieces_(spec, derive_seed(seed, 3)),
      lamp_kept_(spec.light.warm_up_ms > 0 ? std::exp(-kWarmUpConstants / spec.light.warm_up_ms) : 0) {
  if (spec.pneumatic) air_.emplace(spec.air);
  sensor_.switch_on(scene());
}

void Plant::tick() {
  const double supply = volts_ / kFreshVolts;
  double load = powered(hal::kPliers) ? kPliersLoad : 0;
  for (const hal::Motor axis : hal::kAxes) {
    carriages_[axis].tick(drives_[axis], supply);
    load += carriages_[axis].load();
  }
  const double jaws_before = jaws_;
  work_pliers(supply / (1 - kPliersLoad * spec_.stall_sag_volts / kFreshVolts));
  volts_ = std::max(charge_volts_ - spec_.stall_sag_volts * load, 0.0);
  if (jaws_ != jaws_before || velocity() != Point{}) collisions_.check(spec_, pieces_, grip_point(), jaws_);
  sensor_.tick([this] { return scene(); });
}

void Plant::work_pliers(double supply) {
  const double opening = (spec_.pliers_reversed ? -1 : 1) * drives_[hal::kPliers].power * supply;
  const double glow = air_ ? 0 : std::max(opening, 0.0);
  lamp_ = glow + (lamp_ - glow) * lamp_kept_;
  if (lamp_ < 1e-6) lamp_ = 0;
  if (pliers_jammed_) return;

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

Point Plant::sensor_point() const {
  return {grip_point().x + spec_.sensor_offset.x, grip_point().y + spec_.sensor_offset.y};
}

Point Plant::velocity() const { return {carriages_[hal::kX].speed_mm_per_s(), carriages_[hal::kY].speed_mm_per_s()}; }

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
  carriages_[hal::kX].place(point.x);
  carriages_[hal::kY].place(point.y);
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
