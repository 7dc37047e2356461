#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "boards/cube/modules.hpp"
#include "game/rules.hpp"

namespace ttt::boards::cube {

/// A game's time is counted in beats. In each, a message gets from one module to the next.
constexpr std::chrono::milliseconds kBeat{20};
constexpr int kBeatsInTick = 5;
constexpr int kHighestLevel = 99;

/// These, with the twists and their beats, are all that decides how a game goes.
struct GameSetup {
  /// This is empty if the modules are external.
  std::optional<Script> script;
  int level = 1;
  Seed seed = 0;
  /// A twist takes this many beats from DETACH to ATTACH.
  int twist_beats = 15;
};

/// A problem is a failure that has stopped one or more modules.
struct Problem {
  std::string file;
  ModuleFailure failure;
  std::vector<std::size_t> modules;

  [[nodiscard]] std::string message() const;
  [[nodiscard]] Error error() const;
  [[nodiscard]] JsonObject json() const;
};

/// Returns words such as "1 twist".
[[nodiscard]] std::string twists_in_words(int count);

/// This is one game on the cube. It has no clock, and goes on only when beat() is called.
class Game : private ScriptListener {
 public:
  using Printer = std::function<void(std::size_t module, std::string_view line)>;

  /// Resets the emulator, starts the modules, and scrambles the cube if their script asks for that.
  Game(Emulator& emulator, GameSetup setup, Printer print);

  void beat();
  /// Begins a twist. No other may be under way.
  void twist(Twist twist);
  /// Returns a shortest way back to the unscrambled cube. Throws `no_hint` unless the cube is scrambled.
  [[nodiscard]] std::vector<Twist> hint();
  /// Counts a hint without working it out.
  void count_hint() { ++hints_; }
  /// Ends the modules' processes, so that another game can have the emulator.
  void end_modules() { modules_.reset(); }

  [[nodiscard]] const GameSetup& setup() const { return setup_; }
  [[nodiscard]] const Emulator& emulator() const { return emulator_; }
  [[nodiscard]] std::int64_t beats() const { return beats_; }
  [[nodiscard]] int twists() const { return twists_; }
  [[nodiscard]] std::optional<Twist> turning() const { return turning_; }
  /// Returns whether the last twist has ended, and the modules have had the time to talk it over.
  [[nodiscard]] bool settled() const;
  [[nodiscard]] const std::vector<Twist>& scramble() const { return scramble_; }
  /// A win is the visitor's, a win with hints a draw, and a loss the robot's.
  [[nodiscard]] std::optional<game::Outcome> outcome() const { return outcome_; }
  [[nodiscard]] std::optional<std::string_view> outcome_name() const;
  [[nodiscard]] JsonObject counters() const;
  [[nodiscard]] std::uint64_t frames_lost() const { return modules_ ? modules_->links().lost() : 0; }

  [[nodiscard]] std::size_t modules_stopped() const { return failures_.size(); }
  /// Returns what has stopped modules, leaving out the first `known` that stopped.
  [[nodiscard]] std::vector<Problem> problems(std::size_t known = 0) const;

  /// Adds `game`, `level`, `twists`, `turning`, `attach`, `scrambled`, `counters`, `outcome` and `problems`.
  void describe(JsonObject& state) const;

 private:
  void start_modules(Seed seed);
  void attach();
  void send_to_external(std::string_view packet) const;
  void carry_until_quiet();

  void printed(std::size_t module, std::string_view line) override { print_(module, line); }
  void counted(const std::string& counter, int value) override;
  void asked_to_scramble(int twists) override { scramble_wanted_ = twists; }
  void finished(bool won) override;
  void failed(std::size_t module, const ModuleFailure& failure) override { failures_.emplace_back(module, failure); }

  Emulator& emulator_;
  GameSetup setup_;
  Printer print_;
  std::int64_t beats_ = 0;
  /// This is the beat at which the present twist will end, or at which the last one did.
  std::int64_t twist_end_ = 0;
  std::optional<Twist> turning_;
  bool quiet_ = true;
  int twists_ = 0;
  int hints_ = 0;
  int scramble_wanted_ = 0;
  std::vector<Twist> scramble_;
  std::optional<game::Outcome> outcome_;
  std::vector<std::pair<std::string, int>> counters_;
  std::vector<std::pair<std::size_t, ModuleFailure>> failures_;
  std::unique_ptr<Modules> modules_;
};

}  // namespace ttt::boards::cube
