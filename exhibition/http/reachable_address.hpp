#pragma once

#include "exhibition/http/address.hpp"

/// A server that listens at 0.0.0.0 or :: cannot be reached by that name, so these functions replace it. They return
/// any other address as it is.
namespace ttt::exhibition {

[[nodiscard]] Address as_reached_from_here(Address listening);
/// Returns this machine's first address on a network, if it has one.
[[nodiscard]] Address as_reached_by_others(Address listening);

}  // namespace ttt::exhibition
