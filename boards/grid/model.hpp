#pragma once

#include <deque>
#include <functional>

#include "base/random.hpp"
#include "boards/grid/rules.hpp"

namespace ttt::boards {

/// Returns the cells in "5", "15", "1 5" or "1-5", and none for any other text.
[[nodiscard]] std::vector<Cell> typed_cells(std::string_view line);

/// A model is a table as a physical thing, with a person's hands. It knows nothing of the firmware, so it serves both
/// the emulated Uno and the real firmware under a simulated processor. All its figures are estimates.
class Model {
 public:
  explicit Model(Seed seed) : random_(seed) {}
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  /// Advances the model by one millisecond.
  void tick();
  /// Returns whether the hands have things left to do. They do them in the order given.
  [[nodiscard]] bool busy() const { return !actions_.empty(); }
  [[nodiscard]] std::size_t backlog() const { return actions_.size(); }
  void pause(int ms) {
    then(ms, [] {});
  }

  /// Has a hand work a cell. If that brings a new piece, it is one of `side`.
  virtual void tap(Cell cell, Piece side) = 0;
  /// Has a hand do what a line such as "5", "o5" or "1 4" says. Returns false if the line means nothing.
  [[nodiscard]] virtual bool obey(std::string_view line);
  /// Returns what a person sees on the table.
  [[nodiscard]] virtual Board board() const = 0;

 protected:
  static constexpr int kBounceMs = 8;
  /// This is longer than a press takes to be reported.
  static constexpr int kAfterPressMs = 80;

  /// Runs `action` `ms` milliseconds after the action before it.
  void then(int ms, std::function<void()> action) { actions_.emplace_back(ms, std::move(action)); }
  void set_contacts(unsigned closed);
  /// Returns a bit for each closed contact. Those that have just changed bounce.
  [[nodiscard]] unsigned contacts();

  Random random_;
  int now_ms_ = 0;

 private:
  std::deque<std::pair<int, std::function<void()>>> actions_;
  unsigned closed_ = 0;
  unsigned bouncing_ = 0;
  int bounce_until_ms_ = 0;
};

}  // namespace ttt::boards
