#pragma once

#include <string_view>

namespace ttt::game {

/// The body of a child process that runs one Lua strategy, which it reads from standard input. It never returns.
///
/// The limits are those of a process, not of the interpreter, so no pcall, pattern, sort or finaliser gets round them:
/// the parent kills the child when its time is up, and the child exits when its memory is used up.
[[noreturn]] void run_lua_sandbox();

/// This is the same sandbox for another kind of script. `runner` is trusted Lua, which must remove load, loadfile,
/// dofile and string.dump, and load the pupil's text under the name "=pupil". Its arguments are:
///
///   receive()                 returns what one read of standard input gives
///   reply(kind, line, text)   writes a line to standard output, as the sandbox does when time or memory runs out
///   show(bytes)               writes to standard error at once
///   current_line()            returns the line of the pupil's text that is running
///   argument
[[noreturn]] void run_in_lua_sandbox(std::string_view runner, std::string_view argument);

}  // namespace ttt::game
