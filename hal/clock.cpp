#include "hal/clock.hpp"

#include <thread>

namespace ttt::hal {

Milliseconds RealClock::now() {
  return std::chrono::duration_cast<Milliseconds>(std::chrono::steady_clock::now() - start_);
}

void RealClock::sleep(Milliseconds time) { std::this_thread::sleep_for(time); }

}  // namespace ttt::hal
