#pragma once

#include <vector>

#include "exhibition/routes.hpp"

namespace ttt::exhibition {

/// Returns a route `GET /libraries/NAME` for each of the Workshop's libraries that is installed with the program. They
/// are files of their own because Pyodide alone is larger than the program.
[[nodiscard]] std::vector<Route> page_library_routes();

}  // namespace ttt::exhibition
