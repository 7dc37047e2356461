#include "exhibition/table/game_replays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>

#include "base/log.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/work_queue.hpp"
#include "replay/library.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::size_t kMostListedGames = 200;

struct ListedGame {
  std::string id;
  std::string at;
  std::string file;
  std::size_t line = 0;
  JsonObject summary;
};

/// The page knows a game only by an id from the list, so it can neither learn a path nor name one.
class GameReplays {
 public:
  GameReplays(const boards::TableKind& kind, std::string path) : kind_(kind.clone()), path_(std::move(path)) {}

  Reply list() {
    return queue_.run([&] {
      refresh();
      std::vector<JsonObject> listed;
      listed.reserve(games_.size());
      for (const ListedGame& game : games_) listed.push_back(game.summary);
      return Reply{.body = JsonObject().set("games", listed).text()};
    });
  }

  Reply show(const Request& request) {
    return queue_.run([&] {
      const ListedGame* const game = find(request);
      const std::optional<hal::record::Entry> entry = game == nullptr ? std::nullopt : load(*game);
      if (!entry)
        return failure(404, codes::kNotFound, "That game is not among the recordings. Ask for the list again.");
      // Each record of a whole entry has been parsed as JSON, so its line can be passed on as it is.
      std::string records;
      for (const hal::record::Record& record : entry->records) records += (records.empty() ? "" : ",") + record.text;
      return Reply{.body = fmt::format(R"({{"game":{},"records":[{}]}})", game->summary.text(), records)};
    });
  }

  Reply film(const Request& request) {
    return queue_.run(request, [&](const StopFlag& stop) {
      const ListedGame* const game = find(request);
      const std::optional<hal::record::Entry> entry = game == nullptr ? std::nullopt : load(*game);
      const std::optional<JsonObject> made = entry ? kind_->film(*entry, stop) : std::nullopt;
      return made ? Reply{.body = made->text()}
                  : failure(404, codes::kNotFound, "There is no film of that game. Ask for the list again.");
    });
  }

 private:
  struct ReadLog {
    std::uintmax_t bytes = 0;
    std::deque<ListedGame> newest_first;
  };

  /// Returns null unless the request's `id` is in the list.
  [[nodiscard]] const ListedGame* find(const Request& request) {
    if (games_.empty()) refresh();
    const auto game =
        std::ranges::find(games_, request.query.contains("id") ? request.query.at("id") : "", &ListedGame::id);
    return game == games_.end() ? nullptr : &*game;
  }

  /// Only a log that has changed in size is read again.
  void refresh() {
    std::map<std::string, ReadLog> logs;
    games_.clear();
    for (const std::string& file : replay::logs_newest_first(path_)) {
      if (games_.size() >= kMostListedGames) break;
      std::error_code ignored;
      const std::uintmax_t bytes = std::filesystem::file_size(file, ignored);
      const ReadLog& read = logs[file] = logs_[file].bytes == bytes ? logs_[file] : ReadLog{bytes, last_games(file)};
      games_.insert(games_.end(), read.newest_first.begin(), read.newest_first.end());
    }
    logs_ = std::move(logs);
    std::ranges::stable_sort(games_, std::greater(), &ListedGame::at);
    games_.resize(std::min(games_.size(), kMostListedGames));
  }

  /// What cannot be read is passed over. So are the entries of other tables, without being parsed.
  [[nodiscard]] std::deque<ListedGame> last_games(const std::string& file) const {
    std::deque<ListedGame> games;
    try {
      LineReader lines(file);
      while (std::optional<std::string> line = lines.next()) {
        const auto start = hal::record::holds_start(*line) ? JsonValue::parse(*line) : std::nullopt;
        if (!start || !(*start)["kind"].is(kind_->name())) continue;
        lines.put_back(std::move(*line));
        if (std::optional<ListedGame> game = summarise(hal::record::LogReader(lines).next())) games.push_front(*game);
        if (games.size() > kMostListedGames) games.pop_back();
      }
    } catch (const Error& error) {
      log::info(error.what());
    }
    return games;
  }

  [[nodiscard]] std::optional<ListedGame> summarise(const std::optional<hal::record::Entry>& entry) const {
    if (!entry || entry->state != hal::record::Entry::State::kWhole) return std::nullopt;
    try {
      boards::ReplayedGame game = kind_->summarise(*entry);
      const std::string id = fmt::format("{:x}-{}", std::hash<std::string>()(entry->file), entry->line);
      game.fields.set("id", id).set("at", game.at).set("words", game.words).set("difference", game.difference);
      return ListedGame{id, game.at, entry->file, entry->line, std::move(game.fields)};
    } catch (const Error& error) {
      log::info(error.what());
      return std::nullopt;
    }
  }

  [[nodiscard]] static std::optional<hal::record::Entry> load(const ListedGame& game) {
    try {
      LineReader lines(game.file);
      replay::seek_entry(lines, game.line);
      std::optional<hal::record::Entry> entry = hal::record::LogReader(lines).next();
      if (entry && entry->state == hal::record::Entry::State::kWhole) return entry;
    } catch (const Error& error) {
      log::info(error.what());
    }
    return std::nullopt;
  }

  std::unique_ptr<boards::TableKind> kind_;
  std::string path_;
  WorkQueue queue_;
  std::map<std::string, ReadLog> logs_;
  std::vector<ListedGame> games_;
};

}  // namespace

std::vector<Route> game_replay_routes(const boards::TableKind& kind, std::string path) {
  const auto replays = std::make_shared<GameReplays>(kind, std::move(path));
  return {
      {"GET", "/api/games", Role::kViewer, [replays](const Request&) { return replays->list(); }},
      {"GET", "/api/game", Role::kViewer, [replays](const Request& request) { return replays->show(request); }},
      {"GET", "/api/game/film", Role::kViewer, [replays](const Request& request) { return replays->film(request); }}};
}

}  // namespace ttt::exhibition
