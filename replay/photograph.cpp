#include "replay/photograph.hpp"

#include "base/log.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/reader.hpp"

namespace ttt::replay {

vision::BoardReading Photograph::read() const {
  try {
    return vision::read_board(calibration, vision::decode_image(bytes, name), corners).reading;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::kRefused) throw;
    log::warn(error.what());
    return {};
  }
}

}  // namespace ttt::replay
