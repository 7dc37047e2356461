#include "evaluation/soak.hpp"

#include <algorithm>

#include "controller/decision.hpp"
#include "evaluation/soak_game.hpp"

namespace ttt::evaluation {
namespace {

constexpr std::size_t kFindingsKept = 20;

/// A soak's games are not real ones, so a learner must not learn from them.
class NonLearningStrategy : public game::Strategy {
 public:
  explicit NonLearningStrategy(std::unique_ptr<game::Strategy> inner) : inner_(std::move(inner)) {}
  [[nodiscard]] std::string name() const override { return inner_->name(); }
  game::Choice choose(const game::Board& board, Random& random) override { return inner_->choose(board, random); }

 private:
  std::unique_ptr<game::Strategy> inner_;
};

void count(SoakTally& tally, const Evidence& turn) {
  const Rate one{1, turn.completed() ? 1 : 0};
  (turn.faults.empty() ? tally.clean : tally.faulted).add(one);
  if (turn.faults.size() == 1) tally.by_fault[turn.fault_names()].add(one);
  if (turn.faults.size() == 1 && turn.faults.front()->passing) tally.passing.add(one);
  if (turn.faults.empty() && !turn.completed()) {
    ++tally.clean_failures.try_emplace(std::string(turn.claim.code.name()), Failure{0, turn.claim.message})
          .first->second.turns;
  }
  for (const double error_mm : turn.drop_errors_mm) {
    const DropCount drop{1, error_mm <= kGoodDropMm ? 1 : 0};
    tally.drops.add(drop);
    if (turn.faults.empty()) tally.clean_drops.add(drop);
  }
  if (turn.fell && turn.hand_on_head() != nullptr) ++tally.falls_after_hand;
  if (turn.follows_failure && turn.failed_as_foretold) ++tally.refused_as_foretold;
  tally.robot_ms += turn.claim.time().count();
}

}  // namespace

void SoakTally::add(const SoakTally& other) {
  clean.add(other.clean);
  faulted.add(other.faulted);
  passing.add(other.passing);
  for (const auto& [name, rate] : other.by_fault) by_fault[name].add(rate);
  for (const auto& [code, failure] : other.clean_failures)
    clean_failures.try_emplace(code, Failure{0, failure.message}).first->second.turns += failure.turns;
  drops.add(other.drops);
  clean_drops.add(other.clean_drops);
  falls_after_hand += other.falls_after_hand;
  refused_as_foretold += other.refused_as_foretold;
  violations += other.violations;
  undetectable += other.undetectable;
  robot_ms += other.robot_ms;
  findings.insert(findings.end(), other.findings.begin(), other.findings.end());
  std::ranges::sort(findings, {}, [](const Breach& finding) { return std::pair(finding.block, finding.turn); });
  if (findings.size() > kFindingsKept) findings.resize(kFindingsKept);
}

SoakTally soak_block(const SoakPlan& plan, int block, int turns, const StopFlag& stop) {
  Random seeds(derive_seed(plan.seed, static_cast<std::uint64_t>(block)));
  NonLearningStrategy strategy(make_strategy(plan.config));
  SoakTally tally;
  std::optional<SoakGame> game;
  for (int number = 1; number <= turns; ++number) {
    if (!game || game->over()) game.emplace(plan, strategy, seeds.next(), stop);
    const Evidence turn = game->play_turn();
    if (stop.raised()) break;
    count(tally, turn);
    const std::optional<Violation> violation = judge(turn);
    if (!violation) continue;
    if (undetectable(turn, *violation)) {
      ++tally.undetectable;
    } else {
      ++tally.violations;
      tally.findings.push_back({block, number, game->robot(), turn.fault_names(), *violation});
    }
    game.reset();
  }
  return tally;
}

}  // namespace ttt::evaluation
