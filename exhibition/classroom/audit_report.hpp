#pragma once

#include <string>

#include "base/json_object.hpp"
#include "game/audit.hpp"

namespace ttt::exhibition {

[[nodiscard]] JsonObject audit_json(const std::string& strategy, const game::Audit& audit);

/// Returns the verdict, with the losing game drawn move by move.
[[nodiscard]] std::string audit_text(const std::string& strategy, const game::Audit& audit);

}  // namespace ttt::exhibition
