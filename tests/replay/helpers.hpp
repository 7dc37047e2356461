#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {

/// Appends one simulated turn to `log`.
inline Finished record(const std::string& log, const std::string& board, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"turn", "--board", board, "--seed", "7", "--json", "--record", log});
  return run_ttt(more);
}

inline Finished run_replay(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"replay", "--json"});
  return run_ttt(arguments);
}

inline std::string contents(const std::string& path) { return read_file(path, "file", 100 * kMebibyte); }

/// The first release recorded this log. It must never be recorded again or edited.
inline std::string released_log() { return source_path("tests/samples/release-1.0.0/log.jsonl"); }

// These are the lines on which turns of that log begin.
constexpr int kMoved = 1;
constexpr int kNoPiece = 89;
constexpr int kAlike = 127;
constexpr int kRescanned = 155;
constexpr int kDropFailed = 239;
constexpr int kUnreadable = 561;
constexpr int kCamera = 688;

/// Returns the text of the turn that begins on a line of that log.
inline std::string released_turn(int line) {
  const std::string text = contents(released_log());
  std::size_t start = 0;
  while (--line > 0) start = text.find('\n', start) + 1;
  return text.substr(start, text.find('\n', text.find(R"({"type":"end")", start)) + 1 - start);
}

/// Throws if `from` is not there, so that no test goes on with an edit that did nothing.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

inline void edit(const std::string& path, const std::string& from, const std::string& to) {
  replace_file(path, replaced(contents(path), from, to));
}

}  // namespace ttt::test
