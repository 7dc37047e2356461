#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/checkup.hpp"
#include "base/json_object.hpp"
#include "base/setting.hpp"
#include "base/stop.hpp"
#include "game/rules.hpp"
#include "game/strategy.hpp"
#include "hal/record/log_reader.hpp"
#include "hal/record/log_writer.hpp"

namespace ttt::boards {

class UnoConnection;

/// The layers above hand a table what it cannot make for itself through this interface.
class TableHost {
 public:
  /// Calling this chooses where the next game is logged.
  using LogPlacer = std::function<hal::record::LogLocation()>;

  virtual ~TableHost() = default;

  [[nodiscard]] virtual Seed seed() const = 0;
  /// Returns an empty function if games are not recorded. Throws if the config names a log that cannot be written.
  [[nodiscard]] virtual LogPlacer prepare_recording() = 0;
  /// Returns the connection to the table's Uno, real or emulated, which only a GridKind may ask for. Throws
  /// `bad_config` or `no_port`.
  [[nodiscard]] virtual UnoConnection& uno() = 0;
};

/// A table in play tells the exhibition through this what belongs in the day's figures.
class TableListener {
 public:
  virtual ~TableListener() = default;

  /// A game against the table is over. `level` names what the visitor played against, and is empty if that was the
  /// strategy which keep_up() was given.
  virtual void finished(game::Outcome outcome, std::string_view level) = 0;
  /// A game between two people is over. kVisitor stands for X, and kRobot for O.
  virtual void finished_between_people(game::Outcome outcome) = 0;
  /// A game that had begun was given up.
  virtual void abandoned() = 0;
  /// The table has turned down something that a player did.
  virtual void objected(const ErrorCode& code) = 0;
  /// Somebody has done something at the table itself.
  virtual void visited() = 0;
};

/// This is a table in play, as the exhibition sees it.
class RunningTable {
 public:
  virtual ~RunningTable() = default;

  /// Plays on up to the present. A simulated table runs `speed` times as fast as a real one. After a fault has been
  /// thrown, the game goes on where it was.
  virtual void keep_up(game::Strategy& strategy, double speed) = 0;
  /// Does what `POST /api/NAME` asks. Returns false if the table knows no such action.
  [[nodiscard]] virtual bool act(std::string_view name, const JsonValue& fields) = 0;
  /// Gives up the game, because the morning check is about to work the table. The next keep_up() starts afresh.
  virtual void set_aside() = 0;
  /// Says that the idle time has passed, so that whoever comes next is a new visitor.
  virtual void await_visitor() {}

  /// Returns what is wrong with a table that plays on all the same.
  [[nodiscard]] virtual std::optional<Error> trouble() const { return std::nullopt; }

  /// Returns one name in snake_case for what is going on, from which the page picks its words. The exhibition puts
  /// `fault`, `checking` or `idle` in its place while those hold.
  [[nodiscard]] virtual std::string situation() const = 0;
  /// Adds the table's fields to `GET /api/state`.
  virtual void describe(JsonObject& state) const = 0;
  /// Returns the next `motion` event, or nothing if the table looks as it did at the last call.
  [[nodiscard]] virtual std::optional<JsonObject> next_motion() { return std::nullopt; }
  /// Answers `GET /api/scene` with what a page needs to draw those events. Any thread may call it.
  [[nodiscard]] virtual JsonObject scene() const { return {}; }
};

/// This is what came of refereeing a logged game again.
struct ReplayedGame {
  /// This is the local time at which the game began.
  std::string at;
  /// `ttt replay` prints these fields with --json, and otherwise the words. The Replay view gets both.
  JsonObject fields;
  std::string words;
  /// This says where the rules disagree with the log, if they do.
  std::optional<std::string> difference;
};

/// This answers `POST /api/workshop/KIND/NAME` for a pupil. It runs on any thread, and must leave the table alone.
struct WorkshopTask {
  std::string name;
  std::function<JsonObject(const JsonValue& fields, const StopFlag& stop)> run;
};

/// `ttt stats` describes a table's results with these words.
struct ResultWords {
  /// This stands before the name of a level.
  std::string_view level = "Against";
  std::string_view robot = "robot";
  std::string_view visitor = "visitors";
  std::string_view draw = "drawn";
};

/// Each kind of table other than the plotter implements this, and is named in boards/kinds.cpp. An object also holds
/// the values of its kind's settings, so each config has its own.
class TableKind {
 public:
  virtual ~TableKind() = default;

  /// The name is the config's `table`, the section of the kind's settings, and the `kind` in logs and on the page.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::unique_ptr<TableKind> clone() const = 0;
  /// Returns the keys of the kind's section in the order of the file, bound to this object.
  [[nodiscard]] virtual std::vector<Setting> bind_settings() = 0;
  /// Makes each setting that names a file start from the folder of the config.
  virtual void resolve_paths(const std::string& /*config_file*/) {}

  /// Starts the game loop. The host and the listener must outlive it.
  [[nodiscard]] virtual std::unique_ptr<RunningTable> start(TableHost& host, TableListener& listener) const = 0;
  /// Runs the checks of `ttt doctor`.
  virtual void examine(TableHost& host, Checkup& checkup, const StopFlag& stop) const = 0;
  /// Referees a whole entry of a log again. Throws `log_damaged`.
  [[nodiscard]] virtual ReplayedGame replay(const hal::record::Entry& entry) const = 0;
  /// The Replay view's list calls this for every game, so a kind whose replay() is slow does less here.
  [[nodiscard]] virtual ReplayedGame summarise(const hal::record::Entry& entry) const { return replay(entry); }
  /// Answers `GET /api/game/film`, for a kind whose records alone do not show what a game looked like.
  [[nodiscard]] virtual std::optional<JsonObject> film(const hal::record::Entry& /*entry*/,
                                                       const StopFlag& /*stop*/) const {
    return std::nullopt;
  }
  [[nodiscard]] virtual std::vector<WorkshopTask> workshop_tasks() const { return {}; }
  [[nodiscard]] virtual ResultWords result_words() const { return {}; }
};

}  // namespace ttt::boards
