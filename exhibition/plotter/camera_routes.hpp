#pragma once

#include <vector>

#include "exhibition/plotter/plotter.hpp"
#include "exhibition/routes.hpp"

namespace ttt::exhibition {

/// Returns the routes that answer with a picture: `GET /api/camera` and `POST /api/calibration/try`.
[[nodiscard]] std::vector<Route> camera_routes(Plotter& plotter, Exhibition& exhibition);

}  // namespace ttt::exhibition
