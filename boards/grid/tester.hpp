#pragma once

#include "base/checkup.hpp"
#include "base/error_codes.hpp"
#include "base/stop.hpp"
#include "boards/grid/connection.hpp"

namespace ttt::boards {

/// A table's checks and its calibration work the table through this, with the help of the person beside it. At a
/// simulated table, the model stands in for that person's hands and eyes.
class Tester {
 public:
  /// A check returns what it found to be well, or nothing if it needs a person and there is none.
  using Result = std::optional<std::string>;

  /// This is long enough for the table to act on a command.
  static constexpr hal::Milliseconds kMoment{300};
  /// A check waits this long for a person to do as asked.
  static constexpr hal::Milliseconds kPersonTimeout{20'000};
  static constexpr const char* kSeeWiring = "Check its wires against docs/tables.md.";

  Tester(UnoConnection& connection, Checkup& checkup, const StopFlag& stop)
      : connection_(connection), checkup_(checkup), stop_(stop) {}

  /// Repeats `command` for `time`, or until `done` is true of a status. Returns the last status.
  template <typename Status, typename Command, typename Done>
  Status watch(const Command& command, hal::Milliseconds time, Done done) {
    for (const hal::Milliseconds end = connection_.now() + time;; connection_.sleep(hal::Milliseconds(10))) {
      if (stop_.raised()) throw fault(codes::kStopped, "Stopped on request.", "");
      const auto status = exchange<Status>(connection_.link(), command);
      if (done(status) || connection_.now() >= end) return status;
    }
  }
  template <typename Status, typename Command>
  Status hold(const Command& command, hal::Milliseconds time) {
    return watch<Status>(command, time, [](const Status&) { return false; });
  }

  /// Returns null at a real table.
  template <typename TableModel = Model>
  [[nodiscard]] TableModel* model() const {
    return dynamic_cast<TableModel*>(connection_.model());
  }
  [[nodiscard]] Person& person() const { return checkup_.person(); }
  /// Waits for Enter at a real table. Returns false if nobody is there.
  [[nodiscard]] bool invite(std::string_view words) const {
    return model() != nullptr || person().ask(words).has_value();
  }
  /// Returns whether the table shows `board`, or nothing if nobody answers the question.
  [[nodiscard]] std::optional<bool> shows(const Board& board, const std::string& question) const;

  /// Runs a check and records its result. Returns false if it found a fault.
  bool check(const std::string& name, const std::function<Result()>& body);
  /// Has each cell worked in turn, by the person or by `simulate`. `sense` waits for cells other than those that it is
  /// given, and returns what it senses.
  [[nodiscard]] Result try_each_cell(const std::string& task, const std::function<void(Cell)>& simulate,
                                     const std::function<CellSet(CellSet)>& sense) const;

 private:
  UnoConnection& connection_;
  Checkup& checkup_;
  const StopFlag& stop_;
};

}  // namespace ttt::boards
