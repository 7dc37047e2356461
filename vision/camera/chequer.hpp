#pragma once

#include "vision/camera/view.hpp"

/// A chequered board is read as a plain one, after its darker squares have been painted like the paler ones.
namespace ttt::vision {

/// The colours of the even and of the odd cells, going by their rims, which pieces leave bare.
using Grounds = std::array<cv::Vec3f, 2>;

[[nodiscard]] Grounds grounds_of(const View& view);

/// Whether the cells have two colours in turn.
[[nodiscard]] bool is_chequered(const View& view);

/// Whether painting would take a piece of this colour for a square, or hide it on one.
[[nodiscard]] bool hides(const Grounds& grounds, const cv::Vec3f& piece);

/// Returns a copy of the view in which the whole board has the colour of its paler squares.
[[nodiscard]] View painted_plain(const View& view);

}  // namespace ttt::vision
