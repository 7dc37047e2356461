#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "boards/cube/geometry.hpp"

namespace ttt::boards::cube {

/// These are the serial links between the modules' contacts. They carry frames to the next module only, and know
/// nothing of what is in them.
class Links {
 public:
  /// Joins the contacts as they lie in `arrangement`.
  void join(const Arrangement& arrangement);
  /// Breaks the four links that `twist` parts. The frames that are on them are lost.
  void part(Twist twist);

  /// Puts a frame on the link at `contact`. It is lost if that link is broken or full.
  void send(Face contact, std::string_view frame);
  /// Removes the frames that wait for a module, up to a packet's worth. Each is returned as the contact where it
  /// arrives, a length of two bytes, and the frame.
  [[nodiscard]] std::string take(std::size_t module);

  [[nodiscard]] std::uint64_t lost() const { return lost_; }

 private:
  Arrangement arrangement_;
  std::optional<Twist> turning_;
  /// The frames wait under the contact at which they will arrive.
  std::array<std::deque<std::string>, kDisplays> waiting_;
  std::uint64_t lost_ = 0;
};

/// Returns a frame as Links::take() does.
[[nodiscard]] std::string arriving_frame(std::uint8_t contact, std::string_view frame);

}  // namespace ttt::boards::cube
