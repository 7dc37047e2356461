#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/random.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

/// The commands reach CLI11 only through these types, because its header is slow to compile.
namespace ttt::app {

constexpr int kExitDone = 0;
constexpr int kExitFound = 1;  ///< A check found something. Higher statuses are the values of Error::Kind.

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}
  Option& required();
  Option& excludes(const Option& other);
  Option& needs(const Option& other);
  /// Accepts only these words, in any letter case. The variable gets the spelling given here.
  Option& one_of(const std::vector<std::string>& words);

 private:
  CLI::Option* option_;
};

/// A command of the program. `name` is "--flag", or a bare word for a positional argument; `shape` stands for the
/// value in the help, as in "FILE". The variables must outlive parsing: keep them in a shared_ptr that the action
/// holds.
class Command {
 public:
  Command(CLI::App* app, std::function<int()>* chosen) : app_(app), chosen_(chosen) {}

  /// Adds a subcommand. `examples` are whole command lines for --help.
  Command add(const std::string& name, const std::string& summary, const std::vector<std::string>& examples);

  Option flag(const std::string& name, bool& value, const std::string& help);
  Option text(const std::string& name, const std::string& shape, std::string& value, const std::string& help);
  Option text(const std::string& name, const std::string& shape, std::optional<std::string>& value,
              const std::string& help);
  /// Adds a flag that may be repeated, or any number of positional arguments.
  Option texts(const std::string& name, const std::string& shape, std::vector<std::string>& values,
               const std::string& help);
  Option whole(const std::string& name, int& value, int least, int most, const std::string& help);
  Option number(const std::string& name, double& value, double least, double most, const std::string& help);
  Option seed(std::optional<Seed>& value);
  Option json(bool& value);

  /// Sets the function to run once the arguments are read. It returns the exit status, or throws an Error.
  void action(std::function<int()> run);

 private:
  CLI::App* app_;
  std::function<int()>* chosen_;
};

/// Reads the command line, runs the command and reports its error, if any. Returns the exit status.
int run_command_line(std::vector<std::string> arguments, void (*add_commands)(Command& program));

}  // namespace ttt::app
