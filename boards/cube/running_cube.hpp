#pragma once

#include <memory>

#include "boards/cube/settings.hpp"
#include "boards/table_kind.hpp"

namespace ttt::boards::cube {

/// Starts the cube for the exhibition. The host and the listener must outlive it.
[[nodiscard]] std::unique_ptr<RunningTable> start_cube(const CubeSettings& settings, TableHost& host,
                                                       TableListener& listener);

}  // namespace ttt::boards::cube
