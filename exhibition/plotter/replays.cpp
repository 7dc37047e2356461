#include "exhibition/plotter/replays.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "exhibition/error_codes.hpp"
#include "exhibition/plotter/drawing.hpp"
#include "exhibition/work_queue.hpp"
#include "replay/library.hpp"
#include "replay/turn_view.hpp"
#include "rig/plant_spec.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::size_t kMostListedTurns = 200;

/// The page knows a turn only by an id from the list, so it can neither learn a path nor name one.
class Replays {
 public:
  explicit Replays(std::string path) : path_(std::move(path)) {}

  Reply list() {
    return queue_.pass([&] {
      refresh();
      std::vector<JsonObject> listed;
      listed.reserve(turns_.size());
      for (const replay::ListedTurn& turn : turns_) listed.push_back(turn.json().set("id", id_of(turn)));
      std::ranges::reverse(listed);
      return Reply{.body = JsonObject().set("turns", listed).text()};
    });
  }

  Reply show(const std::string& id) {
    return queue_.pass([&] {
      if (turns_.empty()) refresh();
      const auto listed = std::ranges::find(turns_, id, id_of);
      const auto turn = listed == turns_.end() ? std::nullopt : replay::load_turn(listed->file, listed->line);
      if (!turn)
        return failure(404, codes::kNotFound, "That turn is not among the recordings. Ask for the list again.");
      const sim::PlantSpec spec = rig::plant_spec(turn->config);
      JsonObject view = replay::turn_view(*turn);
      return Reply{.body = view.set("table", geometry_with_aliases(spec)).set("geometry", geometry(spec)).text()};
    });
  }

 private:
  using Clock = std::chrono::steady_clock;

  static std::string id_of(const replay::ListedTurn& turn) {
    return fmt::format("{:x}-{}", std::hash<std::string>()(turn.file), turn.line);
  }

  /// A day's log takes seconds to read, so a slow reading is kept for ten times as long as it took.
  void refresh() {
    constexpr std::chrono::milliseconds kSlow{500};
    const Clock::time_point start = Clock::now();
    if (start < fresh_until_ && turns_.size() == kMostListedTurns) return;
    turns_ = replay::list_turns(path_, kMostListedTurns);
    if (const auto took = Clock::now() - start; took > kSlow) fresh_until_ = start + 10 * took;
  }

  std::string path_;
  WorkQueue queue_;
  std::vector<replay::ListedTurn> turns_;
  Clock::time_point fresh_until_;
};

}  // namespace

std::vector<Route> replay_routes(std::string path) {
  const auto replays = std::make_shared<Replays>(std::move(path));
  const auto show = [replays](const Request& request) {
    return replays->show(request.query.contains("id") ? request.query.at("id") : "");
  };
  return {{"GET", "/api/turns", Role::kViewer, [replays](const Request&) { return replays->list(); }},
          {"GET", "/api/turn", Role::kViewer, show}};
}

}  // namespace ttt::exhibition
