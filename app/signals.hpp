#pragma once

#include "base/stop.hpp"

namespace ttt::app {

/// From the first call on, Ctrl-C, SIGTERM and SIGHUP raise this flag instead of ending the program, so that motors
/// and child processes can be stopped first. They also end a blocking read. A second signal ends the program at once.
StopFlag& stop_on_signals();

}  // namespace ttt::app
