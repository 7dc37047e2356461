#pragma once

#include "base/json_object.hpp"
#include "base/stop.hpp"
#include "boards/cube/game_log.hpp"

/// These functions describe the cube for a page to draw. docs/cube.md lists the fields.
namespace ttt::boards::cube {

/// Returns the cube as it looks now.
[[nodiscard]] JsonObject frame_json(const Game& game);

/// Returns the pictures that frames may name, by their ids.
[[nodiscard]] JsonObject pictures_json(const PicturesById& drawn);

/// Plays a recording again, and returns its frames from the beat `from` on. After the first, a frame has only the
/// displays that have changed. The film is cut short if it grows too large or takes too long, or if `stop` is raised.
[[nodiscard]] JsonObject make_film(const Recording& recording, NumberedPictures pictures, std::int64_t from,
                                   const StopFlag& stop);

}  // namespace ttt::boards::cube
