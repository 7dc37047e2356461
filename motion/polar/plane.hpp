#pragma once

#include <complex>
#include <numbers>

#include "motion/geometry.hpp"

/// A product of complex numbers turns a way on the table. Since Y points down, a positive angle is clockwise.
namespace ttt::motion::polar {

using Way = std::complex<double>;

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

[[nodiscard]] inline Way as_way(Point point) { return {point.x_mm, point.y_mm}; }
[[nodiscard]] inline Point as_point(Way way) { return {way.real(), way.imag()}; }
[[nodiscard]] inline Way heading(double degrees) { return std::polar(1.0, degrees * kRadiansPerDegree); }
[[nodiscard]] inline double degrees_of(Way way) { return std::arg(way) / kRadiansPerDegree; }

}  // namespace ttt::motion::polar
