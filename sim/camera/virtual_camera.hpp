#pragma once

#include <deque>

#include "sim/camera/render.hpp"
#include "sim/world.hpp"

namespace ttt::sim {

/// A webcam over the simulated robot. Like a real one it fills a queue of four frames and then stops, so the first
/// frames after a pause show the table as it was when the pause began.
class VirtualCamera : public hal::Camera, private Actor {
 public:
  static constexpr std::size_t kQueueFrames = 4;
  static constexpr hal::Milliseconds kFramePeriod{33};

  /// The camera joins `world`, and must live as long as anything sleeps on it.
  VirtualCamera(World& world, Seed seed);
  VirtualCamera(const VirtualCamera&) = delete;
  VirtualCamera& operator=(const VirtualCamera&) = delete;

  [[nodiscard]] hal::Image grab() override;
  void skip() override;

  // Tests, visitors and injected faults act on the camera through the next four functions.

  /// Gives access to the exposure, the white balance, the pose, a visitor's hand and the colours.
  [[nodiscard]] Viewing& viewing() { return viewing_; }
  void set_unplugged(bool unplugged);
  /// A frozen camera gives its last frame again and again.
  void set_frozen(bool frozen) { frozen_ = frozen; }
  /// Restores the default viewing, plugs the camera in and unfreezes it.
  void mend();

  /// Draws the table as it is now, to show to people. It ignores the queue and the faults, and lets no time pass.
  [[nodiscard]] hal::Image snapshot();

 private:
  [[nodiscard]] Shot current_shot();
  [[nodiscard]] int ms_to_next_act() override;
  /// Queues a frame, if one is due.
  void act(int passed_ms) override;
  [[nodiscard]] Shot next_shot();

  World& world_;
  Seed seed_;
  Renderer renderer_;
  Viewing viewing_;
  std::deque<Shot> queue_;
  Shot last_;
  bool unplugged_ = false;
  bool frozen_ = false;
};

}  // namespace ttt::sim
