#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"

namespace ttt::test {

/// The fields of a JSON object. A string is its text; any other value is its JSON, such as `5` or `null`.
using JsonLine = std::map<std::string, std::string>;

/// Throws unless `line` is one JSON object.
[[nodiscard]] JsonLine parse_fields(const std::string& line);

struct Finished {
  /// The exit status, or 128 plus the signal that ended the program.
  int status = 0;
  std::string out;
  std::string err;

  /// Returns standard output as one JSON object a line. Throws if it holds anything else.
  [[nodiscard]] std::vector<JsonLine> objects() const;
  /// Returns the JSON object on standard output, of which there must be exactly one.
  [[nodiscard]] JsonLine object() const;
};

/// A running program, killed with the object. It has a state folder of its own unless `environment` names one.
class Process {
 public:
  /// `environment` holds NAME=VALUE entries to add.
  explicit Process(const std::vector<std::string>& command, const std::string& input = "",
                   const std::vector<std::string>& environment = {});
  ~Process();

  /// Waits until standard output or error holds `text`. Throws if that takes a minute.
  void await(const std::string& text) const;
  /// Waits until the program has the file or the port `path` open.
  void await_open(const std::string& path) const;
  /// Waits for the first line of standard output.
  [[nodiscard]] std::string first_line() const;
  void signal(int number) const;
  [[nodiscard]] pid_t id() const { return id_; }
  Finished wait();

 private:
  Scratch files_;
  pid_t id_ = 0;
};

/// Returns the built program's path, followed by `arguments`.
[[nodiscard]] std::vector<std::string> ttt_command(std::vector<std::string> arguments);

Finished run_ttt(const std::vector<std::string>& arguments, const std::string& input = "",
                 const std::vector<std::string>& environment = {});

}  // namespace ttt::test
