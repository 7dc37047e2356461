#pragma once

namespace ttt::game {

/// The body of a child process that runs one Lua strategy, which it reads from standard input. It never returns.
///
/// The limits are those of a process, not of the interpreter, so no pcall, pattern, sort or finaliser gets round them:
/// the parent kills the child when its time is up, and the child exits when its memory is used up.
[[noreturn]] void run_lua_sandbox();

}  // namespace ttt::game
