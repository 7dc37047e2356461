#pragma once

#include <string>

#include "boards/cube/picture.hpp"

namespace ttt::boards::cube {

/// Reads the files NUMBER.png of a folder. With an empty name, it returns pictures 0 to 15 for the original kit's pipes
/// game. Throws `bad_picture`, `file_unreadable` or `file_too_large`.
[[nodiscard]] NumberedPictures load_pictures(const std::string& folder);

}  // namespace ttt::boards::cube
