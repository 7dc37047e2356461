#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

#include "base/stop.hpp"
#include "exhibition/day_book.hpp"
#include "exhibition/exhibit.hpp"
#include "exhibition/morning_check.hpp"
#include "exhibition/picked_strategy.hpp"
#include "exhibition/state_broadcast.hpp"
#include "exhibition/state_file.hpp"
#include "exhibition/strategy_folder.hpp"

namespace ttt::exhibition {

struct ExhibitionOptions {
  /// If this path is empty, nothing is saved.
  std::string state_file;
  Seed seed = 0;
  /// After this long without a visitor the table is idle. With zero it never is.
  std::chrono::seconds idle_after{120};
  /// The table's thread tells this of each change of health: the trouble, or nothing once all is well again.
  std::function<void(const std::optional<Error>&)> on_health;
  std::function<std::chrono::system_clock::time_point()> now = std::chrono::system_clock::now;
};

/// Runs one table all day on a thread of its own, one instruction at a time, and keeps the day's figures and the
/// choice of strategy. Any thread may call it.
class Exhibition : private ExhibitHost {
 public:
  /// `stop` is the flag that `exhibit` was built with.
  Exhibition(Exhibit& exhibit, StopFlag& stop, const StrategyFolder& strategies, ExhibitionOptions options);
  ~Exhibition() override { close(); }

  enum class Answer { kDone, kStarted };
  /// Waits until the instruction is done or, if it is a long one, has started. Throws the refusal `busy` while a long
  /// one runs, `stopped` if Stop came first, or the instruction's own Error.
  Answer instruct(Instruction instruction);
  /// Ends the instruction in hand and drops those that wait. It never waits itself.
  void stop();
  /// Waits for the table to come to rest, and returns whether it did so within `patience`.
  bool await_rest(std::chrono::milliseconds patience);
  /// Stops the table for good, saves, and ends every wait for news. Only the owner calls it.
  void close();

  [[nodiscard]] StateBroadcast& broadcast() { return broadcast_; }
  [[nodiscard]] MorningCheck& morning_check() { return check_; }
  /// Returns what Exhibit::trouble() said when the state was last sent.
  [[nodiscard]] std::optional<Error> trouble() const;
  /// Returns the figures of each day that is kept, oldest first.
  [[nodiscard]] std::vector<DayFigures> days() const { return book_.days(); }

 private:
  struct Job {
    Instruction instruction;
    /// This is empty once the caller has been answered, and for an instruction from the table's own buttons.
    std::optional<std::promise<Answer>> caller;
  };

  [[nodiscard]] game::Strategy& strategy() override { return *picked_.strategy; }
  [[nodiscard]] Seed next_seed() override { return options_.seed++; }
  void begin() override;
  void show() override;
  void animate(const JsonObject& motion) override { broadcast_.post_motion(motion.text()); }
  void note_visitor() override { last_visit_ = options_.now(); }
  void count(game::Outcome outcome, std::string_view level) override;
  void count_between_people(game::Outcome outcome) override;
  void count_abandoned() override;
  void count_refusal(const ErrorCode& code) override;
  void count_fault(const ErrorCode& code) override;
  void save() override;

  void recall(const JsonValue& saved);
  /// Tries the strategy that PickedStrategy::from() finds in `fields`, and keeps the old one if it fails.
  void pick_strategy(const JsonValue& fields, const std::string& key);
  /// Changes today's figures. `change` is also given the hour.
  void tally(const std::function<void(DayFigures&, int)>& change);
  /// Notices midnight, and the beginning and end of an idle time.
  void watch_the_clock();
  void note_health(const std::optional<Error>& trouble);
  void examine(Checkup& checkup);
  void carry_out(const Instruction& instruction);
  void work();
  [[nodiscard]] bool take_job();
  void poll();
  void do_job();
  void turn_away_waiting(const Error& error);

  Exhibit& exhibit_;
  StopFlag& stop_;
  const StrategyFolder& strategies_;
  StateBroadcast broadcast_;
  MorningCheck check_;

  // Only the table's thread changes these.
  ExhibitionOptions options_;
  StateFile file_;
  DayBook book_;
  /// This rises whenever days() may have changed, so that the page knows when to ask again.
  std::int64_t figures_revision_ = 0;
  /// The code of the trouble that `on_health` was last told of. It is saved, so that a restart which cures it is told
  /// too.
  ErrorCode reported_;
  /// Something has changed between instructions that should be saved.
  bool unsaved_ = false;
  std::chrono::system_clock::time_point last_visit_;
  bool idle_ = false;
  PickedStrategy picked_;
  std::optional<Job> job_;
  std::optional<std::string> activity_;

  mutable std::mutex health_mutex_;
  std::optional<Error> trouble_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> waiting_;
  bool busy_ = false;
  bool attending_ = false;
  bool closing_ = false;
  std::thread thread_;
};

/// Returns the field `ok`, and the `code` and `message` of any trouble.
[[nodiscard]] JsonObject health_json(const std::optional<Error>& trouble);

}  // namespace ttt::exhibition
