#include "game/script/lua_helpers.hpp"

#include <lua.hpp>

#include <array>
#include <string_view>

namespace ttt::game {
namespace {

using Letters = std::array<char, 9>;

/// A string that is too short for a board is filled up with zeros.
Letters letters_of(lua_State* lua) {
  Letters letters{};
  std::string_view(lua_tostring(lua, 1)).copy(letters.data(), letters.size());
  return letters;
}

/// Returns the letter that fills a line, or 0.
char winning_letter(const Letters& letters) {
  constexpr std::array<std::array<std::size_t, 3>, 8> kTriples{
      {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};
  for (const auto& [first, second, third] : kTriples) {
    const char letter = letters[first];
    if (letter != '.' && letter == letters[second] && letter == letters[third]) return letter;
  }
  return 0;
}

}  // namespace

int lua_find_winner(lua_State* lua) {
  const char letter = winning_letter(letters_of(lua));
  if (letter == 0) {
    lua_pushnil(lua);
  } else {
    lua_pushlstring(lua, &letter, 1);
  }
  return 1;
}

int lua_find_cells(lua_State* lua) {
  if (lua_type(lua, 1) != LUA_TSTRING || lua_rawlen(lua, 1) < 2) return 0;
  const char* const piece = lua_tostring(lua, 2);
  const Letters letters = letters_of(lua);
  lua_createtable(lua, piece == nullptr ? 8 : 0, 0);
  lua_Integer found = 0;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    if (letters[at] != '.') continue;
    if (piece != nullptr) {
      Letters after = letters;
      after[at] = *piece;
      if (winning_letter(after) != *piece) continue;
    }
    lua_pushinteger(lua, static_cast<lua_Integer>(at) + 1);
    lua_rawseti(lua, -2, ++found);
  }
  return 1;
}

}  // namespace ttt::game
