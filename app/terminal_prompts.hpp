#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/cli.hpp"
#include "app/robot_options.hpp"
#include "base/checkup.hpp"
#include "base/json_object.hpp"
#include "base/stop.hpp"
#include "evaluation/builder.hpp"
#include "rig/rig.hpp"

/// `ttt doctor` and `ttt setup` share these types and functions.
namespace ttt::app {

/// The person at the terminal. With `json`, findings are objects on standard output and all else goes to standard
/// error. Answers may come from a pipe; one that stays silent counts as nobody being there.
class TerminalPrompts : public Person {
 public:
  TerminalPrompts(bool json, const StopFlag& stop);

  void tell(const Finding& finding) override;
  void advise(std::string_view words) override;
  /// Throws `stopped` after Ctrl-C.
  [[nodiscard]] std::optional<std::string> ask(std::string_view question) override;
  [[nodiscard]] std::optional<std::string> ask_about(std::string_view topic, std::string_view question) override;

  /// Says how the table should be laid for a checkup. It lays a simulated one, and from then on says before each
  /// question what a person would see of it. At a terminal, it waits before a real robot moves. Returns who
  /// answers: a simulated builder if there is a seed for a `rehearsal`, and otherwise this person.
  [[nodiscard]] Person& get_ready(rig::Rig& rig, std::optional<Seed> rehearsal);
  /// Prints the last line. As JSON it holds the counts of `checkup` and `fields`; as text, the counts and `closing`.
  void sum_up(const Checkup& checkup, std::string_view closing, JsonObject fields = {}) const;

 private:
  void prompt(std::string_view text) const;

  bool json_;
  const StopFlag& stop_;
  bool at_terminal_;
  bool gone_ = false;
  std::function<std::string()> view_;
  /// This does to a simulated robot what the person has been asked to do.
  std::function<void(std::string_view)> hands_;
  std::optional<evaluation::Builder> builder_;
};

struct CheckupOptions {
  RobotOptions robot;
  std::optional<Seed> seed;
  bool rehearse = false;
  bool json = false;

  void add(Command& command);
  /// Makes the robot of `config`. It draws the seed, if none was given.
  [[nodiscard]] std::unique_ptr<rig::Rig> make_rig(const controller::Config& config, const StopFlag& stop);
  [[nodiscard]] std::optional<Seed> rehearsal() const { return rehearse ? seed : std::nullopt; }
};

}  // namespace ttt::app
