#include "sim/optics.hpp"

#include <algorithm>
#include <numbers>

#include "sim/kinematics.hpp"

namespace ttt::sim {
namespace {

constexpr double kDarkest = 1023;

/// Returns how much light comes back from what lies under the spot, with the bare baseplate as 1.
double reflectance(const PlantSpec& spec, const Pieces& pieces, Point spot, double dullness) {
  const LightSpec& light = spec.light;
  double seen = 1;
  // The spot is a square, and each thing counts by the share of it that it covers.
  const auto overlay = [&](Point centre, Point size, double raw, double gain) {
    const double x_mm = (size.x + light.spot_mm) / 2 - std::abs(spot.x - centre.x);
    const double y_mm = (size.y + light.spot_mm) / 2 - std::abs(spot.y - centre.y);
    if (x_mm <= 0 || y_mm <= 0) return;
    const double share = std::min(x_mm / light.spot_mm, 1.0) * std::min(y_mm / light.spot_mm, 1.0);
    seen += share * ((kDarkest - raw) / (kDarkest - light.empty) * gain - seen);
  };
  constexpr Point kPiece{kPieceMm, kPieceMm};
  const double robot = std::lerp(light.robot, light.empty, dullness);
  if (light.platform) overlay(spec.platform, kPlatformMm, *light.platform, 1);
  if (spec.guide_tiles) {
    constexpr Point kTile{16, 16};
    const double near_mm = std::abs(spec.sensor_offset.x) + std::abs(spec.sensor_offset.y) + kTile.x + light.spot_mm;
    const std::array<double, 3>& rows = spec.rows_mm;
    for (const double y_mm : {rows[0] - (rows[2] - rows[0]) / 2, rows[0], rows[1], rows[2]}) {
      for (const double x_mm : spec.columns_mm) {
        // Most tiles are too far off to be worth placing exactly.
        if (std::max(std::abs(spot.x - x_mm), std::abs(spot.y - y_mm)) > near_mm) continue;
        overlay(on_head(spec, {x_mm, y_mm}, spec.sensor_offset), kTile, robot, 1);
      }
    }
  }
  overlay(spec.robot_reference, kPiece, robot, 1);
  overlay(spec.visitor_reference, kPiece, light.visitor, 1);
  for (const LoosePiece& piece : pieces.lying()) {
    overlay(piece.centre, kPiece, piece.side == game::Piece::kRobot ? robot : light.visitor,
            piece.on_platform ? light.platform_gain : 1);
  }
  return seen;
}

}  // namespace

LightSensor::LightSensor(const LightSpec& spec, Seed seed)
    : spec_(spec),
      random_(seed),
      until_taken_ms_(spec.period_ms),
      until_shown_ms_(spec.period_ms + static_cast<int>(std::lround(spec.lag_ms))),
      samples_(static_cast<std::size_t>(until_shown_ms_ / spec.period_ms + 2)) {}

void LightSensor::switch_on(const Scene& scene) {
  samples_[shown_] = take(scene);
  raw_.reset();
}

void LightSensor::sample(const Scene& scene) {
  until_taken_ms_ = spec_.period_ms;
  if (++newest_ == samples_.size()) newest_ = 0;
  samples_[newest_] = take(scene);
}

void LightSensor::show_next() {
  until_shown_ms_ = spec_.period_ms;
  if (++shown_ == samples_.size()) shown_ = 0;
  raw_.reset();
}

LightSensor::Sample LightSensor::take(const Scene& scene) {
  const Lighting& lighting = scene.lighting;
  if (lighting.gain == 0) return {};
  const bool shaded = lighting.shadow && distance_mm(scene.spot, lighting.shadow->centre) < lighting.shadow->radius_mm;
  const Sample sample{.time_ms = now_ms_,
                      .gain = lighting.gain,
                      .room = spec_.room * lighting.room * (shaded ? lighting.shadow->light_left : 1),
                      .lamp = lighting.lamp_broken ? 0 : scene.lamp * (kDarkest - spec_.empty - LightSpec::kUsualRoom),
                      .spot = scene.spot,
                      .dullness = lighting.dullness,
                      .noise = random_};
  // These are the two draws that the sample's noise takes, so a run is the same whichever samples are read.
  random_.next();
  random_.next();
  return sample;
}

int LightSensor::develop(Sample sample, const PlantSpec& spec, const Pieces& pieces) const {
  if (sample.gain == 0) return static_cast<int>(kDarkest);
  if (spec_.flicker_fraction != 0) {
    const double cycles = spec_.flicker_hz * static_cast<double>(sample.time_ms) / 1000;
    sample.room *= 1 + spec_.flicker_fraction * std::sin(2 * std::numbers::pi * (cycles - std::floor(cycles)));
  }
  const double raw =
      kDarkest - sample.gain * (sample.room + sample.lamp) * reflectance(spec, pieces, sample.spot, sample.dullness);
  return static_cast<int>(std::lround(std::clamp(raw + sample.noise.normal(spec_.noise), 0.0, kDarkest)));
}

}  // namespace ttt::sim
