#include "replay/photograph.hpp"

#include "base/log.hpp"
#include "controller/camera_scanner.hpp"
#include "vision/camera/photo.hpp"
#include "vision/setup/references.hpp"

namespace ttt::replay {

vision::BoardReading Photograph::read(const controller::Config& config) const {
  try {
    const hal::Image image = vision::decode_image(bytes, name);
    const vision::Sight sight = vision::read_board(calibration, image, corners);
    vision::require_way_round(calibration, image, sight.corners,
                              controller::fixtures_of(config.mechanisms.chosen().geometry()));
    return sight.reading;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::kRefused) throw;
    log::warn(error.what());
    return {};
  }
}

}  // namespace ttt::replay
