#pragma once

#include <optional>
#include <string>
#include <string_view>

/// These functions turn bytes into text that JSON can hold, and back, by RFC 4648.
namespace ttt {

[[nodiscard]] std::string to_base64(std::string_view bytes);
/// Returns the decoded bytes, or nothing if `text` is not base64.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace ttt
