#pragma once

#include <mutex>
#include <thread>
#include <vector>

#include "base/json_object.hpp"
#include "exhibition/classroom/hand_ins.hpp"
#include "game/tournament.hpp"

namespace ttt::exhibition {

/// One tournament among the work that was handed in. It is played on threads of its own, and can be read meanwhile.
class ClassTournament {
 public:
  /// Work whose audit failed is left out. `with_levels` enters the robot's three levels too. Throws `no_strategies`
  /// unless that makes two entrants.
  ClassTournament(const std::vector<std::shared_ptr<const HandIn>>& work, bool with_levels, Seed seed,
                  const game::StrategyOptions& options);
  ~ClassTournament() { stop(); }

  void stop() { stop_.raise(); }

  /// Describes up to `count` finished matches after the first `from`, and the table as it stood after them.
  [[nodiscard]] JsonObject json(std::size_t from, std::size_t count) const;

 private:
  void play(game::TournamentOptions options);

  /// The page tells one tournament from the next by this.
  Seed id_ = fresh_seed();
  Seed seed_;
  std::vector<game::Entrant> entrants_;
  /// The entrants from this index on are the robot's levels.
  std::size_t pupils_ = 0;
  std::vector<std::string> left_out_;
  StopFlag stop_;

  mutable std::mutex mutex_;
  std::vector<game::Match> matches_;
  bool running_ = true;
  std::jthread thread_;
};

}  // namespace ttt::exhibition
