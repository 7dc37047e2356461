#include "exhibition/plotter/replays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/plotter/drawing.hpp"
#include "exhibition/work_queue.hpp"
#include "replay/library.hpp"
#include "replay/pictures.hpp"
#include "replay/turn_view.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::size_t kMostListedTurns = 200;

/// The page knows a turn only by an id from the list, so it can neither learn a path nor name one.
class Replays {
 public:
  explicit Replays(std::string path) : path_(std::move(path)) {}

  Reply list() {
    return queue_.run([&] {
      refresh();
      std::vector<JsonObject> listed;
      listed.reserve(turns_.size());
      for (const replay::ListedTurn& turn : turns_) listed.push_back(turn.json().set("id", id_of(turn)));
      std::ranges::reverse(listed);
      return Reply{.body = JsonObject().set("turns", listed).text()};
    });
  }

  Reply show(const Request& request) {
    return with_turn(request, [](const replay::RecordedTurn& turn) {
      const motion::MechanismConfig& mechanism = turn.config.mechanisms.chosen();
      JsonObject view = replay::turn_view(turn);
      return Reply{.body = view.set("table", geometry_with_aliases(mechanism))
                               .set("geometry", geometry(mechanism, turn.config.sensor == "light"))
                               .text()};
    });
  }

  Reply picture(const Request& request) {
    return with_turn(request, [](const replay::RecordedTurn& turn) {
      constexpr int kLongestSide = 800;
      const std::optional<std::string> name = replay::board_picture(turn);
      if (!name) return failure(404, codes::kNotFound, "That turn has no picture.");
      return Reply{.body = replay::small_jpeg(turn, *name, kLongestSide), .type = "image/jpeg"};
    });
  }

 private:
  using Clock = std::chrono::steady_clock;

  Reply with_turn(const Request& request, const std::function<Reply(const replay::RecordedTurn&)>& answer) {
    return queue_.run([&] {
      if (turns_.empty()) refresh();
      const auto listed = std::ranges::find(turns_, request.query.contains("id") ? request.query.at("id") : "", id_of);
      const auto turn = listed == turns_.end() ? std::nullopt : replay::load_turn(listed->file, listed->line);
      if (turn) return answer(*turn);
      return failure(404, codes::kNotFound, "That turn is not among the recordings. Ask for the list again.");
    });
  }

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

void require_replays(const std::string& path) {
  if (std::error_code ignored; std::filesystem::exists(path, ignored)) return;
  throw bad_input(codes::kFileUnreadable, fmt::format("There is no log or folder {} for --replays.", quote(path)),
                  "Check the path, or leave --replays out to see the robot's own recordings.");
}

std::vector<Route> replay_routes(std::string path) {
  const auto replays = std::make_shared<Replays>(std::move(path));
  // A picture may show visitors, so it needs the same role as the live camera.
  return {{"GET", "/api/turns", Role::kViewer, [replays](const Request&) { return replays->list(); }},
          {"GET", "/api/turn", Role::kViewer, [replays](const Request& request) { return replays->show(request); }},
          {"GET", "/api/turn/picture", Role::kOperator,
           [replays](const Request& request) { return replays->picture(request); }}};
}

}  // namespace ttt::exhibition
