#include "sim/kinematics.hpp"

#include <complex>
#include <numbers>

namespace ttt::sim {
namespace {

using Vector = std::complex<double>;

double home_radians(const ArmSpec& arm) { return arm.home_degrees * std::numbers::pi / 180; }
Vector from_pivot(const ArmSpec& arm, Point point) { return {point.x - arm.pivot.x, point.y - arm.pivot.y}; }
Point moved(Point point, Vector way) { return {point.x + way.real(), point.y + way.imag()}; }

}  // namespace

Point grip_for(const PlantSpec& spec, Point carriages) {
  if (!spec.polar) return carriages;
  const ArmSpec& arm = spec.arm;
  return moved(arm.pivot, std::polar(arm.least_reach_mm + carriages.y, home_radians(arm) + carriages.x / arm.rim_mm));
}

Point carriages_for(const PlantSpec& spec, Point grip) {
  if (!spec.polar) return grip;
  const ArmSpec& arm = spec.arm;
  const Vector beam = from_pivot(arm, grip);
  const double middle_mm = spec.axes[0].length_mm / 2;
  const double from_middle = std::arg(beam / std::polar(1.0, home_radians(arm) + middle_mm / arm.rim_mm));
  return {middle_mm + from_middle * arm.rim_mm, std::abs(beam) - arm.least_reach_mm};
}

Point on_head(const PlantSpec& spec, Point grip, Point offset) {
  const Vector way(offset.x, offset.y);
  if (!spec.polar) return moved(grip, way);
  const Vector beam = from_pivot(spec.arm, grip);
  return moved(grip, way * beam / std::sqrt(std::norm(beam)));
}

}  // namespace ttt::sim
