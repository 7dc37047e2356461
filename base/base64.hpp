#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Bytes as text that JSON can hold, by RFC 4648.
namespace ttt {

[[nodiscard]] std::string to_base64(std::string_view bytes);
/// Nothing if `text` is not base64.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace ttt
