#include "exhibition/plotter/camera_routes.hpp"

namespace ttt::exhibition {

std::vector<Route> camera_routes(Plotter& plotter, Exhibition& exhibition) {
  const auto picture = [&](const Request& /*request*/) {
    exhibition.instruct({"snap"});
    return Reply{.body = plotter.camera().picture(), .type = "image/jpeg"};
  };
  const auto trial = [&](const Request& request) {
    exhibition.instruct({"calibration/try", body_of(request)});
    return Reply{.body = plotter.camera().trial_report()};
  };
  return {{"GET", "/api/camera", Role::kOperator, picture}, {"POST", "/api/calibration/try", Role::kOperator, trial}};
}

}  // namespace ttt::exhibition
