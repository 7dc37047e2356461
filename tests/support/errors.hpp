#pragma once

#include <string>
#include <string_view>

#include "base/error.hpp"

namespace ttt::test {

/// Returns the Error that `action` throws, or one with the code "no_error".
template <typename Action>
Error error_from(Action action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error;
  }
  return bad_input("no_error", "Nothing was thrown.", "");
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace ttt::test

/// This does what GoogleMock's HasSubstr does, without the header that doubles a test file's time to compile.
#define EXPECT_CONTAINS(text, part) EXPECT_PRED2(::ttt::test::contains, std::string(text), std::string(part))
