#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "exhibition/day_figures.hpp"

namespace ttt::exhibition {

/// Keeps the figures of each day. Today's are part of the state file, so that a game and its count are saved in one
/// step. A day that is over moves to a file of its own, and leaves the state only once that has been written.
class DayBook {
 public:
  /// The files of the oldest days are removed beyond this many, which is ten years' worth.
  static constexpr std::size_t kMostDays = 3660;

  /// Past days go to a folder beside `state_file`, or nowhere if that is empty.
  explicit DayBook(const std::string& state_file);

  /// Returns the days that a saved state holds, with the day on which it was saved last. Throws `bad_field`.
  [[nodiscard]] static std::vector<DayFigures> days_in_state(const JsonValue& saved);
  /// Goes on from what days_in_state() returned.
  void resume(std::vector<DayFigures> days);
  /// Returns the fields that days_in_state() reads.
  [[nodiscard]] JsonObject state_fields() const;

  /// Makes `day` the present one, and returns whether it was another. A day that comes again, as it does when the clock
  /// is put right, goes on from its figures.
  bool turn_to(const std::string& day);
  void change_today(const std::function<void(DayFigures&)>& change);
  [[nodiscard]] DayFigures today() const;

  /// Returns each day on which something happened, oldest first. Any thread may call it.
  [[nodiscard]] std::vector<DayFigures> days() const;

 private:
  [[nodiscard]] DayFigures take_day(const std::string& day);
  /// Returns whether the day is safe in its file.
  [[nodiscard]] bool file_away(const DayFigures& day) const;

  std::string folder_;
  mutable std::mutex mutex_;
  DayFigures today_;
  /// These days are over, but their files could not be written yet.
  std::vector<DayFigures> unfiled_;
};

/// Returns the names of the exhibitions that have kept figures in a state folder, such as `rcx` or `tiles-uno`.
[[nodiscard]] std::vector<std::string> exhibits_in(const std::string& state_folder);

/// Returns the figures of those exhibitions, added up for each day, oldest first. It changes no file, and may be called
/// while they run. A file that is damaged or too new is passed over with a warning.
[[nodiscard]] std::vector<DayFigures> read_days(const std::string& state_folder,
                                                const std::vector<std::string>& exhibits);

}  // namespace ttt::exhibition
