#pragma once

#include "base/json_value.hpp"

namespace ttt::hal::record {

using Value = JsonValue;

}  // namespace ttt::hal::record
