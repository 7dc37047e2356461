#include "base/json_object.hpp"

#include <nlohmann/json.hpp>

namespace ttt {

std::string JsonObject::encode(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string JsonObject::encode(double number) { return nlohmann::json(number).dump(); }

}  // namespace ttt
