#include "boards/cube/links.hpp"

#include <utility>

namespace ttt::boards::cube {
namespace {

constexpr std::size_t kMostWaitingFrames = 256;
constexpr std::size_t kLinkBytesInBeat = 4096;

}  // namespace

void Links::join(const Arrangement& arrangement) {
  arrangement_ = arrangement;
  turning_.reset();
}

void Links::part(Twist twist) {
  turning_ = twist;
  for (std::size_t place = 0; place < kDisplays; ++place) {
    const Face contact = arrangement_.at(place);
    if (arrangement_.parts(twist, contact)) lost_ += std::exchange(waiting_.at(contact.index()), {}).size();
  }
}

void Links::send(Face contact, std::string_view frame) {
  std::deque<std::string>& waiting = waiting_.at(arrangement_.touching(contact).index());
  if ((turning_ && arrangement_.parts(*turning_, contact)) || waiting.size() == kMostWaitingFrames) {
    ++lost_;
  } else {
    waiting.emplace_back(frame);
  }
}

std::string Links::take(std::size_t module) {
  std::string frames;
  for (std::uint8_t contact = 0; contact < kFaces; ++contact) {
    std::deque<std::string>& waiting = waiting_.at((module * kFaces) + contact);
    for (const std::size_t most = frames.size() + kLinkBytesInBeat; !waiting.empty() && frames.size() < most;) {
      frames += arriving_frame(contact, waiting.front());
      waiting.pop_front();
    }
  }
  return frames;
}

std::string arriving_frame(std::uint8_t contact, std::string_view frame) {
  const std::string head{static_cast<char>(contact), static_cast<char>(frame.size() % 256),
                         static_cast<char>(frame.size() / 256)};
  return head + std::string(frame);
}

}  // namespace ttt::boards::cube
