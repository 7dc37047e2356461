#pragma once

namespace ttt::vision {

/// Tells whether a JPEG that this thread decoded since the last call had lost some of its pixels. The decoder makes
/// those up and reports success.
[[nodiscard]] bool take_jpeg_damage();

}  // namespace ttt::vision
