#include "sim/camera/virtual_camera.hpp"

#include "base/error.hpp"
#include "hal/error_codes.hpp"

namespace ttt::sim {

VirtualCamera::VirtualCamera(World& world, Seed seed)
    : world_(world), seed_(seed), renderer_(world.plant().spec()), last_(current_shot()) {
  world.join(*this);
}

Shot VirtualCamera::current_shot() {
  const Plant& plant = world_.plant();
  return {.viewing = viewing_,
          .pieces = plant.pieces().lying(),
          .grip_point = plant.grip_point(),
          .holding = plant.pieces().holding(),
          .lighting = plant.lighting(),
          .seed = derive_seed(seed_, static_cast<std::uint64_t>(world_.now().count()))};
}

int VirtualCamera::ms_to_next_act() { return static_cast<int>((kFramePeriod - world_.now() % kFramePeriod).count()); }

void VirtualCamera::act(int /*passed_ms*/) {
  if (unplugged_ || queue_.size() == kQueueFrames || world_.now() % kFramePeriod != hal::Milliseconds(0)) return;
  if (!frozen_) last_ = current_shot();
  queue_.push_back(last_);
}

Shot VirtualCamera::next_shot() {
  while (queue_.empty()) {
    if (unplugged_)
      throw fault(codes::kCameraLost, "The camera gives no picture.", "Plug it in again, then press Run again.");
    world_.sleep(hal::Milliseconds(1));
  }
  Shot shot = std::move(queue_.front());
  queue_.pop_front();
  return shot;
}

hal::Image VirtualCamera::grab() { return renderer_.render(next_shot()); }
void VirtualCamera::skip() { static_cast<void>(next_shot()); }
hal::Image VirtualCamera::snapshot() { return renderer_.render(current_shot()); }

void VirtualCamera::set_unplugged(bool unplugged) {
  unplugged_ = unplugged;
  if (unplugged) queue_.clear();
}

void VirtualCamera::mend() {
  viewing_ = {};
  unplugged_ = frozen_ = false;
}

}  // namespace ttt::sim
