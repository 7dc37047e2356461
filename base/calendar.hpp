#pragma once

#include <string>

namespace ttt {

/// Returns the local date, as in 2026-03-01.
[[nodiscard]] std::string today();

}  // namespace ttt
