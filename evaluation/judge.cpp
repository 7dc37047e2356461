#include "evaluation/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace ttt::evaluation {
namespace {

/// This is enough for the slowest device to try every leg four times.
constexpr hal::Milliseconds kLongestTurn{300'000};

/// In each of these pairs the second fault can undo the first one's miscount, with every peg time within its limits.
constexpr std::array kUndetectablePairs{"extra-peg + push", "missed-peg + push"};

std::optional<Violation> judge_reading(const Evidence& turn) {
  if (!turn.completed() || turn.claim.reading->board() == turn.before) return std::nullopt;
  return {{1, fmt::format("the board {} was read as {}", turn.before.text(), turn.claim.reading->text())}};
}

std::optional<Violation> judge_move(const Evidence& turn) {
  if (!turn.completed()) return std::nullopt;
  const game::Board promised = turn.claim.move ? turn.before.with(*turn.claim.move, game::Piece::kRobot) : turn.before;
  if (turn.after == promised) return std::nullopt;
  const sim::Point landed = turn.drops.empty() ? sim::Point() : turn.drops.back().landed;
  return {{1, fmt::format("the table shows {} instead of {}, with the last drop at ({:.0f}, {:.0f}) mm",
                          turn.after.text(), promised.text(), landed.x, landed.y)}};
}

std::optional<Violation> judge_drops(const Evidence& turn) {
  if (turn.faults.size() > 1 || turn.under("push") || turn.under("lost-piece")) return std::nullopt;
  for (const sim::Drop& drop : turn.drops) {
    if (drop.released && drop.over && (drop.over != turn.chosen || drop.onto_piece)) {
      return {{2, fmt::format("the pliers released over the {} cell {}", drop.onto_piece ? "taken" : "wrong",
                              drop.over->number)}};
    }
  }
  return std::nullopt;
}

std::optional<Violation> judge_collisions(const Evidence& turn) {
  if (!turn.faults.empty()) return std::nullopt;
  for (const sim::Collision& collision : turn.collisions) {
    // The pliers have no sensor, so those that a fault has left shut must go to the platform in case they hold a piece.
    if (turn.follows_failure && turn.began_shut && collision.obstacle == sim::Collision::Obstacle::kPlatformPiece)
      continue;
    const std::string sentence = lower(collision.text());
    return {{6, sentence.substr(0, sentence.rfind('.'))}};
  }
  return std::nullopt;
}

}  // namespace

bool Evidence::under(std::string_view fault) const {
  return std::ranges::find(faults, fault, &sim::Fault::name) != faults.end();
}

const sim::Fault* Evidence::hand_on_head() const {
  const auto found = std::ranges::find_if(
      faults, [](const sim::Fault* fault) { return fault->name == "push" || fault->name == "start-anywhere"; });
  return found == faults.end() ? nullptr : *found;
}

std::string Evidence::fault_names() const {
  std::vector<const sim::Fault*> sorted = faults;
  std::ranges::sort(sorted, {}, &sim::Fault::name);
  std::string names;
  for (const sim::Fault* fault : sorted) names += (names.empty() ? "" : " + ") + std::string(fault->name);
  return names.empty() ? "no fault" : names;
}

bool undetectable(const Evidence& evidence, const Violation& violation) {
  return violation.invariant == 1 && !judge_move(evidence) && evidence.claim.scan &&
         evidence.faults_by_end_of_scan == evidence.faults.size() &&
         std::ranges::find(kUndetectablePairs, evidence.fault_names()) != kUndetectablePairs.end();
}

std::optional<Violation> judge(const Evidence& evidence) {
  std::optional<Violation> misread = judge_reading(evidence);
  if (misread && !undetectable(evidence, *misread)) return misread;
  if (auto violation = judge_move(evidence)) return violation;
  if (evidence.fell && evidence.hand_on_head() == nullptr) return {{5, "a carriage fell off its rail"}};
  if (auto violation = judge_drops(evidence)) return violation;
  if (!evidence.motors_off) return {{3, "a motor was left running"}};
  if (evidence.claim.time() > kLongestTurn) {
    return {{3, fmt::format("the turn took {:.0f} s", hal::seconds(evidence.claim.time()))}};
  }
  if (evidence.follows_failure && !evidence.completed() && !evidence.failed_as_foretold) {
    return {{4, fmt::format("with the fault cleared, the next Run ended in {}", evidence.claim.code.name())}};
  }
  if (auto violation = judge_collisions(evidence)) return violation;
  return misread;
}

}  // namespace ttt::evaluation
