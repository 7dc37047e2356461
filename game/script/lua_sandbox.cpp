#include "game/script/lua_sandbox.hpp"

#include <fmt/core.h>
#include <lua.hpp>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstring>
#include <string_view>
#include <utility>

#include "base/files.hpp"
#include "game/script/lua_helpers.hpp"

namespace ttt::embedded {
extern const std::string_view kLuaRunner;
}

namespace ttt::game {
namespace {

constexpr std::size_t kMemoryLimit = 64 * kMebibyte;

// These are only ever set in the child, where a signal handler needs them.
lua_State* interpreter = nullptr;
int returning_line = 0;

void write_whole(int stream, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(stream, text.data(), text.size());
    if (count <= 0) ::_exit(1);
    text.remove_prefix(static_cast<std::size_t>(count));
  }
}

/// Replies wait here, since a system call for each would cost more than a simple strategy's move.
class Outbox {
 public:
  /// Control characters become spaces, and only the start of a long text is kept.
  void add(std::string_view text) {
    for (const char letter : text.substr(0, kLongestPart)) put(static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
  }

  void put(char letter) {
    if (size_ == bytes_.size()) flush();
    bytes_[size_++] = letter;
  }

  /// A reply is held back only in a run of quick moves, so that each move is still timed by itself.
  void end_line() {
    put('\n');
    if (std::chrono::steady_clock::now() - flushed_ > std::chrono::milliseconds(2)) flush();
  }

  void flush() {
    write_whole(STDOUT_FILENO, {bytes_.data(), std::exchange(size_, 0)});
    flushed_ = std::chrono::steady_clock::now();
  }

 private:
  static constexpr std::size_t kLongestPart = 400;
  std::array<char, 16 * kKibibyte> bytes_{};
  std::size_t size_ = 0;
  std::chrono::steady_clock::time_point flushed_;
};

constinit Outbox outbox;

/// The line of a call in progress, or 0 if the function is not the pupil's.
int pupils_line(lua_State* lua, lua_Debug& call) {
  lua_getinfo(lua, "l", &call);
  if (call.currentline <= 0) return 0;
  lua_getinfo(lua, "S", &call);
  return std::string_view(call.source) == "=pupil" ? call.currentline : 0;
}

constexpr int kDeepestLook = 20;

int innermost_line(lua_State* lua) {
  lua_Debug call{};
  for (int level = 0; lua != nullptr && level < kDeepestLook && lua_getstack(lua, level, &call) != 0; ++level) {
    if (const int line = pupils_line(lua, call)) return line;
  }
  return 0;
}

[[noreturn]] void give_up(std::string_view kind, int line = innermost_line(interpreter), std::string_view text = "") {
  std::array<char, 100> reply{};
  const auto written = fmt::format_to_n(reply.data(), reply.size(), "{} {} {:.60}\n", kind, line, text);
  outbox.flush();
  write_whole(STDOUT_FILENO, {reply.data(), std::min(written.size, reply.size())});
  ::_exit(1);
}

/// A function of the pupil's that is in progress more than once is a search, which is slow and not stuck.
[[noreturn]] void give_up_late(lua_State* lua, lua_Debug* /*event*/) {
  std::array<int, kDeepestLook> starts{};
  lua_Debug call{};
  for (int level = 0; level < kDeepestLook && lua_getstack(lua, level, &call) != 0; ++level) {
    if (pupils_line(lua, call) == 0 || lua_getinfo(lua, "n", &call) == 0) continue;
    if (call.name != nullptr && std::ranges::count(starts, call.linedefined) > 0 && call.linedefined > 0) {
      give_up("slow", call.linedefined, call.name);
    }
    starts[static_cast<std::size_t>(level)] = call.linedefined;
  }
  give_up("timeout");
}

/// All of Lua's memory, in blocks whose sizes are powers of two. Unlike malloc, it is safe after fork(), and its size
/// bounds what the process takes, however the blocks are scattered.
class Heap {
 public:
  Heap() : unused_(static_cast<char*>(map())) {}

  static void* reallocate(void* heap, void* old, std::size_t old_size, std::size_t size) {
    Heap& self = *static_cast<Heap*>(heap);
    if (size > kMemoryLimit) give_up("memory");
    if (old != nullptr && size > 0 && order(size) == order(old_size)) return old;
    void* const block = size > 0 ? self.take(order(size)) : nullptr;
    if (old == nullptr) return block;
    if (block != nullptr) std::memcpy(block, old, std::min(size, old_size));
    *static_cast<void**>(old) = std::exchange(self.freed_[order(old_size)], old);
    return block;
  }

 private:
  static void* map() {
    void* const start = ::mmap(nullptr, kMemoryLimit, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) ::_exit(1);
    return start;
  }

  static std::size_t order(std::size_t size) { return std::bit_width(std::max(size, alignof(std::max_align_t)) - 1); }

  void* take(std::size_t order) {
    if (freed_[order] != nullptr) return std::exchange(freed_[order], *static_cast<void**>(freed_[order]));
    const std::size_t size = std::size_t{1} << order;
    if (size > left_) give_up("memory");
    left_ -= size;
    return std::exchange(unused_, unused_ + size);
  }

  char* unused_;
  std::size_t left_ = kMemoryLimit;
  /// For each power of two, this holds a list of the freed blocks, linked through the blocks themselves.
  std::array<void*, std::bit_width(kMemoryLimit)> freed_{};
};

/// Lua knows its line exactly only in a hook. No hook runs inside a library call or a finaliser, so a second alarm
/// looks without one. At worst that crashes a process which is about to be killed.
void on_alarm(int /*number*/) {
  std::signal(SIGALRM, [](int) { give_up("timeout"); });
  const itimerval soon{{0, 0}, {0, 50'000}};
  ::setitimer(ITIMER_REAL, &soon, nullptr);
  lua_sethook(interpreter, give_up_late, LUA_MASKCOUNT, 1);
}

/// The last of the pupil's functions to return is the one that gave the answer.
void on_return(lua_State* lua, lua_Debug* call) {
  constexpr int kBelowChoose = 6;  // Deeper calls are skipped, for speed.
  lua_Debug deeper;
  if (lua_getstack(lua, kBelowChoose, &deeper) != 0) return;
  if (const int line = pupils_line(lua, *call)) returning_line = line;
}

int lua_receive(lua_State* lua) {
  outbox.flush();
  std::array<char, 16 * kKibibyte> block;
  const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
  if (count <= 0) ::_exit(0);
  lua_pushlstring(lua, block.data(), static_cast<std::size_t>(count));
  return 1;
}

/// Returns an argument as text, which is empty unless it is a string or a number.
std::string_view lua_text(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* const text = lua_tolstring(lua, index, &size);
  return {text, size};
}

/// reply(kind, number, text, hint) sends a line to the program. The text and the hint are optional.
int lua_reply(lua_State* lua) {
  std::array<char, 24> digits{};
  const char* const end = std::to_chars(digits.begin(), digits.end(), lua_tointeger(lua, 2)).ptr;
  returning_line = 0;
  outbox.add(lua_text(lua, 1));
  outbox.put(' ');
  outbox.add({digits.data(), end});
  outbox.put(' ');
  outbox.add(lua_text(lua, 3));
  outbox.put('\t');
  outbox.add(lua_text(lua, 4));
  outbox.end_line();
  return 0;
}

int lua_show(lua_State* lua) {
  write_whole(STDERR_FILENO, lua_text(lua, 1));
  return 0;
}

int lua_current_line(lua_State* lua) {
  lua_pushinteger(lua, innermost_line(lua));
  return 1;
}

int lua_returning_line(lua_State* lua) {
  lua_pushinteger(lua, returning_line);
  return 1;
}

/// `heap` must last as long as the process.
lua_State* open_sandbox(Heap& heap, std::string_view runner) {
  // These limits back up the sandbox: even a flaw in Lua itself could not simply open a file or start a process.
  const rlimit none{0, 0};
  for (const auto resource : {RLIMIT_NOFILE, RLIMIT_NPROC}) ::setrlimit(resource, &none);

  lua_State* const lua = lua_newstate(Heap::reallocate, &heap);
  interpreter = lua;
  constexpr std::array<luaL_Reg, 5> kLibraries{{{LUA_GNAME, luaopen_base},
                                                {LUA_STRLIBNAME, luaopen_string},
                                                {LUA_TABLIBNAME, luaopen_table},
                                                {LUA_MATHLIBNAME, luaopen_math},
                                                {LUA_UTF8LIBNAME, luaopen_utf8}}};
  for (const luaL_Reg& library : kLibraries) luaL_requiref(lua, library.name, library.func, 1);
  lua_settop(lua, 0);
  std::signal(SIGALRM, on_alarm);

  luaL_loadbufferx(lua, runner.data(), runner.size(), "=runner", "t");
  for (const lua_CFunction given : {lua_receive, lua_reply, lua_show, lua_current_line}) lua_pushcfunction(lua, given);
  return lua;
}

/// Calls the runner with all that has been pushed after it.
[[noreturn]] void call_runner(lua_State* lua) {
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, 0, 0);
  outbox.flush();
  ::_exit(status);
}

}  // namespace

void run_lua_sandbox() {
  Heap heap;
  lua_State* const lua = open_sandbox(heap, embedded::kLuaRunner);
  lua_sethook(lua, on_return, LUA_MASKRET, 0);
  for (const lua_CFunction given : {lua_returning_line, lua_find_winner, lua_find_cells}) lua_pushcfunction(lua, given);
  call_runner(lua);
}

void run_in_lua_sandbox(std::string_view runner, std::string_view argument) {
  Heap heap;
  lua_State* const lua = open_sandbox(heap, runner);
  lua_pushlstring(lua, argument.data(), argument.size());
  call_runner(lua);
}

}  // namespace ttt::game
