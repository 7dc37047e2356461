#pragma once

#include "base/json_value.hpp"

namespace ttt::exhibition {

using Fields = JsonValue;

}  // namespace ttt::exhibition
