#pragma once

struct lua_State;

/// The inner loops of the helpers in runner.lua, which a strategy may call millions of times.
namespace ttt::game {

/// find_winner(board) returns the piece that has a line, or nil.
int lua_find_winner(lua_State* lua);

/// find_cells(board) returns the empty cells, and find_cells(board, piece) those where that piece would be the winner.
/// Both return nothing if `board` cannot be one.
int lua_find_cells(lua_State* lua);

}  // namespace ttt::game
