#include "boards/cube/terminal.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <deque>
#include <filesystem>
#include <numeric>
#include <utility>

#include "base/error_codes.hpp"
#include "base/line_splitter.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "boards/cube/pacer.hpp"
#include "boards/cube/session.hpp"

namespace ttt::boards::cube {
namespace {

constexpr std::size_t kLongestInputLine = 4096;
constexpr int kLongestWaitTicks = 1'000'000;
/// After the input has ended, the modules get this long to draw.
constexpr int kLastBeats = 3 * kBeatsInTick;
constexpr const char* kTerminalHelp = "Type twists (x+ x- y+ y- z+ z-), hint, new, wait TICKS or quit.";

/// This reads lines from a descriptor without ever waiting for one.
class TypedLines {
 public:
  explicit TypedLines(int descriptor) : descriptor_(descriptor) {}

  [[nodiscard]] std::optional<std::string> next() {
    std::optional<std::string> line = lines_.next();
    pollfd input{descriptor_, POLLIN, 0};
    if (line || ended_ || ::poll(&input, 1, 0) <= 0) return line;
    lines_.cut_unfinished(kLongestInputLine + 1);
    std::array<char, kLongestInputLine> block{};
    const ssize_t count = ::read(descriptor_, block.data(), block.size());
    ended_ = count <= 0;
    ended_ ? lines_.finish() : lines_.add({block.data(), static_cast<std::size_t>(count)});
    return lines_.next();
  }

  [[nodiscard]] bool ended() const { return ended_; }

 private:
  int descriptor_;
  LineSplitter lines_;
  bool ended_ = false;
};

/// This tells a session's news in words or in JSON.
class Narrator : public SessionListener {
 public:
  explicit Narrator(const TerminalOptions& options) : options_(options) {}

  void began(const Game& game) override {
    const GameSetup& setup = game.setup();
    const Emulator& emulator = game.emulator();
    const auto& ports = emulator.module_ports();
    JsonObject fields = event("start", game).set("seed", setup.seed).set("port", emulator.socket().port());
    fields.set("module_ports", std::vector(ports.begin(), ports.end()));
    const std::string what =
        setup.script ? fmt::format("{}, level {}.{}", setup.script->name, setup.level, counters_in_words(game))
                     : fmt::format("The emulator is at UDP port {}, for modules at ports {} to {}.",
                                   emulator.socket().port(), ports.front(), ports.back());
    say(fields, std::exchange(helped_, true) ? what : fmt::format("{}\n{}", what, kTerminalHelp));
  }

  void twisted(const Game& game, Twist twist) override {
    say(event("twist", game).set("twist", name(twist)),
        fmt::format("Twist {}: {}.{}", game.twists(), name(twist), counters_in_words(game)));
  }

  void ended(const Game& game) override {
    if (!game.outcome()) return;
    const char* const verdict = game.outcome() == game::Outcome::kRobot  ? "Lost"
                                : game.outcome() == game::Outcome::kDraw ? "Won, with hints,"
                                                                         : "Won";
    say(event("end", game), fmt::format("{} after {}. Type new to go on.", verdict, twists_in_words(game.twists())));
  }

  void printed(std::size_t module, std::string_view line) override {
    std::fputs(fmt::format("module {}: {}\n", module, line).c_str(), stderr);
  }

  void stopped(const Problem& problem) override { complain(problem.json(), problem.message()); }

  void hinted(const std::vector<Twist>& way) const {
    say(JsonObject().set("type", "hint").set("twist", name(way.front())).set("distance", way.size()),
        fmt::format("Try {}. The solved cube is {} away.", name(way.front()),
                    twists_in_words(static_cast<int>(way.size()))));
  }

  void refused(const Error& error) const {
    complain(JsonObject().set("code", error.error_code().name()).set("message", error.what()), error.what());
  }

  void sum_up(const Game& game) const {
    const Emulator& emulator = game.emulator();
    const std::uint64_t dropped = std::reduce(emulator.dropped().begin(), emulator.dropped().end());
    std::string reasons;
    for (std::size_t at = 0; at < kDropNames.size(); ++at) {
      const std::uint64_t count = emulator.dropped().at(at);
      if (count > 0) reasons += fmt::format("{}{} {}", reasons.empty() ? ": " : ", ", kDropNames.at(at), count);
    }
    JsonObject fields = event("summary", game).set("drawn", emulator.packets_drawn()).set("dropped", dropped);
    say(fields.set("drops", emulator.dropped_json()),
        fmt::format("Packets drawn: {}. Dropped: {}{}.", emulator.packets_drawn(), dropped, reasons));
  }

 private:
  static JsonObject event(std::string_view type, const Game& game) {
    JsonObject fields = JsonObject().set("type", type);
    game.describe(fields);
    return fields;
  }

  static std::string counters_in_words(const Game& game) {
    const JsonValue counters(game.counters());
    std::string words;
    for (const std::string& key : counters.keys()) words += fmt::format("  {}: {}", key, counters[key].as<int>());
    return words;
  }

  void say(const JsonObject& fields, const std::string& words) const {
    options_.say(options_.json ? fields.text() : words);
  }

  void complain(JsonObject fields, const std::string& words) const {
    if (options_.json) options_.say(fields.set("type", "error").text());
    log::error(words);
  }

  const TerminalOptions& options_;
  bool helped_ = false;
};

class TerminalGame {
 public:
  TerminalGame(const CubeSettings& settings, TableHost& host, const TerminalOptions& options)
      : options_(options),
        narrator_(options),
        session_(settings, settings.script(), host.seed(), host.prepare_recording(), narrator_),
        lines_(options.input) {}

  int run(const StopFlag& stop) {
    while (!stop.raised() && (!leaving_ || waiting_beats_ > 0)) {
      while (ready() && !stop.raised() && take_input()) {
      }
      if (pacer_.take_beat(options_.speed)) {
        session_.beat();
        waiting_beats_ = std::max(waiting_beats_ - 1, 0);
      } else {
        await_news();
      }
    }
    session_.receive();
    const Game& game = session_.game();
    if (!options_.shot.empty()) {
      replace_file(options_.shot, draw_net(game.emulator().displays(), game.emulator().arrangement()).png());
    }
    narrator_.sum_up(game);
    if (game.modules_stopped() > 0) return static_cast<int>(Error::Kind::kFault);
    return misread_ ? static_cast<int>(Error::Kind::kBadInput) : 0;
  }

 private:
  [[nodiscard]] bool ready() const { return !leaving_ && waiting_beats_ == 0 && session_.at_rest(); }

  void await_news() {
    std::array<pollfd, 2> waits{
        {{session_.game().emulator().socket().descriptor(), POLLIN, 0}, {ready() ? options_.input : -1, POLLIN, 0}}};
    ::poll(waits.data(), waits.size(), static_cast<int>(pacer_.time_to_beat().count()));
    if (waits.front().revents != 0) session_.receive();
  }

  /// Returns false if there is nothing to do for now.
  bool take_input() {
    try {
      if (!twists_.empty()) {
        const Twist twist = twists_.front();
        twists_.pop_front();
        session_.twist(twist);
      } else if (const std::optional<std::string> line = lines_.next()) {
        obey(lower(trim(*line)));
      } else {
        if (lines_.ended()) leave();
        return false;
      }
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::kFault) throw;
      twists_.clear();
      misread_ = misread_ || error.kind() == Error::Kind::kBadInput;
      narrator_.refused(error);
    }
    return true;
  }

  void obey(const std::string& line) {
    if (line.size() > kLongestInputLine) {
      throw bad_input(codes::kLineTooLong, fmt::format("A line has more than {} bytes.", kLongestInputLine),
                      "Put each twist on a line of its own.");
    }
    if (line == "quit" || line == "exit") return leave();
    if (line == "new" || line == "n") return session_.next_game();
    if (line == "hint" || line == "h") return narrator_.hinted(session_.hint());
    if (line.starts_with("wait")) return wait(line.substr(4));
    if (!line.starts_with('#')) std::ranges::copy(parse_twists(line), std::back_inserter(twists_));
  }

  void wait(std::string_view text) {
    const double ticks = parse_number(trim(text)).value_or(-1);
    if (ticks < 0 || ticks > kLongestWaitTicks) {
      throw bad_input(codes::kBadCall, fmt::format("wait takes a number of ticks from 0 to {}.", kLongestWaitTicks),
                      "Type wait 10 for one second.");
    }
    waiting_beats_ = static_cast<int>(ticks * kBeatsInTick);
  }

  void leave() {
    leaving_ = true;
    waiting_beats_ = kLastBeats;
  }

  const TerminalOptions& options_;
  Narrator narrator_;
  Session session_;
  TypedLines lines_;
  Pacer pacer_;
  std::deque<Twist> twists_;
  int waiting_beats_ = 0;
  bool leaving_ = false;
  bool misread_ = false;
};

/// A name that cannot be used is better refused before the game than after it.
void require_shot_name(const std::string& path) {
  std::error_code unknown;
  if (!lower(path).ends_with(".png")) {
    throw bad_input(codes::kBadCall, fmt::format("The net is saved as PNG, which {} does not name.", quote(path)),
                    "Give --shot a name that ends in .png.");
  }
  if (std::filesystem::is_directory(path, unknown)) {
    throw bad_input(codes::kFileUnwritable, fmt::format("{} is a folder.", path), "Give --shot the name of a file.");
  }
  if (!std::filesystem::is_directory(std::filesystem::absolute(path, unknown).parent_path(), unknown)) {
    throw bad_input(codes::kFileUnwritable, fmt::format("The folder of {} does not exist.", path),
                    "Make it, or give --shot another name.");
  }
}

}  // namespace

int run_in_terminal(const CubeSettings& settings, TableHost& host, const TerminalOptions& options,
                    const StopFlag& stop) {
  if (!options.shot.empty()) require_shot_name(options.shot);
  return TerminalGame(settings, host, options).run(stop);
}

}  // namespace ttt::boards::cube
