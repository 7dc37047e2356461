#pragma once

#include <ctime>
#include <optional>
#include <string_view>

#include "base/error_codes.hpp"
#include "base/json_object.hpp"

namespace ttt::exhibition {

/// The latest fault of a turn or a jog, which the Operator view shows.
class LastFault {
 public:
  /// A Stop ends work as a fault does, but nothing is wrong, so it is not noted.
  void note(const ErrorCode& code, std::string_view message) {
    if (code == codes::kStopped) return;
    json_ = JsonObject().set("code", code.name()).set("message", message).set("unix_s", std::time(nullptr));
  }

  [[nodiscard]] const std::optional<JsonObject>& json() const { return json_; }

 private:
  std::optional<JsonObject> json_;
};

}  // namespace ttt::exhibition
