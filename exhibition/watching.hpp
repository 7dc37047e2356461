#pragma once

#include <optional>
#include <string>

#include "exhibition/http/address.hpp"
#include "exhibition/routes.hpp"

namespace ttt::exhibition {

/// Returns `GET /api/watch`, which gives the address at which others can watch, and its QR code. That is `chosen_url`
/// unless it is empty. Throws `bad_call` if it is no plain web address, or if it holds a token.
[[nodiscard]] Route watching_route(const Address& listening, const std::string& chosen_url,
                                   const std::optional<Tokens>& tokens);

}  // namespace ttt::exhibition
