#include "boards/cube/running_cube.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <utility>

#include "base/log.hpp"
#include "base/text.hpp"
#include "boards/cube/error_codes.hpp"
#include "boards/cube/film.hpp"
#include "boards/cube/pacer.hpp"
#include "boards/cube/session.hpp"

namespace ttt::boards::cube {
namespace {

/// A replay has to run all the beats before the first twist, so a game that waits for a visitor starts again after a
/// minute or so.
constexpr std::int64_t kLongestWaitBeats = 3200;
/// External modules get this long to answer the first ATTACH.
constexpr std::int64_t kLongestSilenceBeats = 100;

class RunningCube : public RunningTable, private SessionListener {
 public:
  RunningCube(CubeSettings settings, TableHost& host, TableListener& listener)
      : settings_(std::move(settings)), listener_(listener), seed_(host.seed()), place_log_(host.prepare_recording()) {
    if (!settings_.external()) {
      games_.assign(kBuiltInGames.begin(), kBuiltInGames.end());
      if (names_script_file(settings_.game)) games_.push_back(std::filesystem::path(settings_.game).filename());
      script_ = load_listed(settings_.game);
    }
    session();
  }

  void keep_up(game::Strategy& /*strategy*/, double speed) override {
    speed_ = speed;
    // However slow the script is, instructions get their turn.
    const auto until = Pacer::Clock::now() + kBeat;
    while (Pacer::Clock::now() < until && pacer_.take_beat(speed)) session().beat();
    const Game& game = session().game();
    if (script_ && !session().touched() && game.modules_stopped() == 0 && game.beats() >= kLongestWaitBeats) {
      session().rewind();
    }
  }

  [[nodiscard]] bool act(std::string_view name, const JsonValue& fields) override {
    if (name == "twist") {
      session().twist(read_twist(fields["twist"]));
    } else if (name == "hint") {
      session().hint();
    } else if (name == "next") {
      session().next_game();
    } else if (name == "clear") {
      session().new_game(settings_.level);
    } else if (name == "play") {
      play(fields);
    } else {
      return false;
    }
    return true;
  }

  /// The check needs the ports.
  void set_aside() override {
    if (session_) session_->give_up();
    session_.reset();
    seed_ = derive_seed(seed_, 0) % (1ULL << 53U);
  }

  void await_visitor() override {
    const Game& game = session().game();
    if (script_ && (session().touched() || game.setup().level != settings_.level || game.modules_stopped() > 0)) {
      session().new_game(settings_.level);
    }
  }

  [[nodiscard]] std::optional<Error> trouble() const override {
    if (!session_) return std::nullopt;
    if (modules_silent()) {
      const auto& ports = session_->game().emulator().module_ports();
      return fault(codes::kModuleSilent,
                   fmt::format("No packet has come from UDP ports {} to {}.", ports.front(), ports.back()),
                   "Start the game's eight modules there, and then begin a new game.");
    }
    if (session_->game().modules_stopped() == 0) return std::nullopt;
    return session_->game().problems().front().error();
  }

  [[nodiscard]] std::string situation() const override {
    if (!session_) return "starting";
    const Game& game = session_->game();
    if (game.outcome() == game::Outcome::kRobot) return "lost";
    if (game.outcome()) return game.outcome() == game::Outcome::kDraw ? "won_with_hints" : "won";
    if (modules_silent()) return "modules_silent";
    return game.modules_stopped() > 0 ? "module_stopped" : "playing";
  }

  void describe(JsonObject& state) const override {
    state.set("simulated", true).set("games", games_).set("twist_ms", settings_.twist_ms / speed_);
    if (!session_) return;
    const Game& game = session_->game();
    game.describe(state);
    const std::vector<Twist>& way = session_->way_back();
    state.set("hint", way.empty() ? std::nullopt
                                  : std::optional(JsonObject().set("twist", name(way[0])).set("distance", way.size())));
    state.set("port", game.emulator().socket().port()).set("drops", game.emulator().dropped_json());
  }

  [[nodiscard]] std::optional<JsonObject> next_motion() override {
    if (!session_) return std::nullopt;
    const Game& game = session_->game();
    const Progress now{games_begun_, game.emulator().packets_drawn(), game.twists(), game.turning()};
    if (std::exchange(shown_, now) == now) return std::nullopt;
    const std::lock_guard lock(scene_mutex_);
    pictures_ = game.emulator().pictures_drawn();
    return frame_ = frame_json(game);
  }

  [[nodiscard]] JsonObject scene() const override {
    const std::lock_guard lock(scene_mutex_);
    return JsonObject().set("frame", frame_).set("pictures", pictures_json(pictures_));
  }

 private:
  /// The cube looks the same for as long as all of these stay the same.
  struct Progress {
    std::uint64_t games = 0;
    std::uint64_t packets = 0;
    int twists = 0;
    std::optional<Twist> turning;

    bool operator==(const Progress&) const = default;
  };

  Session& session() {
    return session_ ? *session_
                    : session_.emplace(settings_, script_, seed_, place_log_, static_cast<SessionListener&>(*this));
  }

  [[nodiscard]] bool modules_silent() const {
    if (!session_ || script_ || session_->game().beats() < kLongestSilenceBeats) return false;
    for (std::size_t module = 0; module < kModules; ++module) {
      if (session_->game().emulator().heard(module)) return false;
    }
    return true;
  }

  /// Visitors see the name of a game's file, and not its folder.
  static Script load_listed(const std::string& game) {
    Script script = load_script(game);
    script.name = std::filesystem::path(script.name).filename();
    return script;
  }

  /// A request can only pick from the list, so it cannot name a file.
  void play(const JsonValue& fields) {
    if (fields.has("text")) return session().change_script(read_draft(fields));
    const std::string game = fields.text("game");
    if (std::ranges::count(games_, game) == 0) {
      throw fields["game"].wrong(games_.empty() ? "left to the external modules" : list_in_words(games_, "or"));
    }
    session().change_script(load_listed(names_script_file(game) ? settings_.game : game));
  }

  void began(const Game& game) override {
    script_ = game.setup().script;
    ++games_begun_;
  }
  void twisted(const Game& /*game*/, Twist /*twist*/) override {}
  void ended(const Game& game) override {
    // A game may end by its own clock while nobody is there, again and again.
    if (game.twists() == 0 && !game.turning()) return;
    const std::optional<game::Outcome> outcome = game.outcome();
    if (script_) outcome ? listener_.finished(*outcome, script_->name) : listener_.abandoned();
  }
  void printed(std::size_t module, std::string_view line) override {
    log::info(fmt::format("module {}: {}", module, line));
  }
  void stopped(const Problem& problem) override { log::warn(problem.message()); }

  CubeSettings settings_;
  TableListener& listener_;
  Seed seed_;
  TableHost::LogPlacer place_log_;
  /// These are the games that the page may pick.
  std::vector<std::string> games_;
  std::optional<Script> script_;
  std::uint64_t games_begun_ = 0;
  /// This is empty from set_aside() until the cube is next needed.
  std::optional<Session> session_;
  Pacer pacer_;
  double speed_ = 1;
  Progress shown_;

  mutable std::mutex scene_mutex_;
  JsonObject frame_;
  PicturesById pictures_;
};

}  // namespace

std::unique_ptr<RunningTable> start_cube(const CubeSettings& settings, TableHost& host, TableListener& listener) {
  return std::make_unique<RunningCube>(settings, host, listener);
}

}  // namespace ttt::boards::cube
