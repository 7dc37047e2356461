#include "controller/checkup/room_light.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "controller/error_codes.hpp"
#include "motion/topics.hpp"
#include "vision/light/shadow.hpp"

namespace ttt::controller {
namespace {

using game::Piece;

/// A smaller fall than this share of the reading is taken to mean that the sensor was not shaded.
constexpr double kLeastShade = 0.012;
/// Hands are taken to keep off no more than this share of the room's light.
constexpr double kKeptOffByHands = 0.87;

struct ShadowPair {
  Piece brighter;
  Piece darker;
};

ShadowPair ordered(const vision::References& references, Piece one, Piece other) {
  return references.of(one) > references.of(other) ? ShadowPair{one, other} : ShadowPair{other, one};
}

std::array<ShadowPair, 3> shadow_pairs(const vision::References& references) {
  return {ordered(references, Piece::kRobot, Piece::kEmpty), ordered(references, Piece::kVisitor, Piece::kEmpty),
          ordered(references, Piece::kRobot, Piece::kVisitor)};
}

std::string_view thing_name(Piece piece) {
  if (piece == Piece::kEmpty) return "an empty cell";
  return piece == Piece::kRobot ? "a robot's piece" : "a visitor's piece";
}

/// Returns the share of a reading that comes from the room.
std::optional<double> measure_shade(Workbench& bench, motion::Place place) {
  constexpr int kLooks = 6;
  Person& person = bench.checkup().person();
  const double open = bench.mean_at(place, kLooks);
  const std::optional<std::string> done = person.ask_about(
      motion::topics::kShadeSensor,
      "Keep the room's light off the sensor with your hands, without touching it, and press Enter. (s skips this.)");
  if (!done || !(done->empty() || done->starts_with('y') || *done == "ok" || *done == "done")) return std::nullopt;
  const double shaded = bench.mean_at(place, kLooks);
  static_cast<void>(person.ask_about(motion::topics::kUnshadeSensor, "Take your hands away, and press Enter."));
  const double fall = 1 - shaded / open;
  return fall >= kLeastShade ? std::optional(std::min(fall / kKeptOffByHands, 1.0)) : std::nullopt;
}

}  // namespace

double usable_gap(const vision::References& references, const vision::LightRules& rules) {
  double gap = references.smallest_gap();
  for (const auto [brighter, darker] : shadow_pairs(references)) {
    // A reading may use half of what a shadow leaves, where it may otherwise use its margin of the gap.
    if (!vision::shadow_can_fake(references, brighter, darker, rules))
      gap = std::min(gap, vision::gap_in_shadow(references, brighter, darker, rules) / 2 / rules.margin);
  }
  return gap;
}

void check_room_light(Workbench& bench, const vision::References& references, motion::Place place) {
  vision::LightRules& rules = bench.config().light;
  const std::optional<double> share = measure_shade(bench, place);
  if (share) {
    rules.room_light = std::round(10 * *share * references.empty) / 10;
    rules.own_light = std::max(std::round(10 * (1 - *share) * references.empty) / 10, 0.1);
  }
  if (rules.own_light == 0) {
    return bench.checkup().skip("room_light",
                                "The sensor's light stays on, so a shadow of the room's light could fake a piece. "
                                "Nobody shaded the sensor, or that changed nothing, so the margin is not known.");
  }

  const std::string measured =
      fmt::format("The room's light is {:.0f}% of a reading{}.", 100 * vision::shadow_share(references, rules),
                  share ? "" : ", going by the config");
  const auto left = [&](ShadowPair pair) {
    return vision::gap_in_shadow(references, pair.brighter, pair.darker, rules);
  };
  const auto can_fake = [&](ShadowPair pair) {
    return vision::shadow_can_fake(references, pair.brighter, pair.darker, rules);
  };
  const auto fakes = [&](ShadowPair pair) {
    return fmt::format("{} A shadow could fake a piece: it can make {} read as {}.", measured,
                       thing_name(pair.brighter), thing_name(pair.darker));
  };
  const auto margin = [&](ShadowPair pair) {
    return fmt::format(
        "{} A full shadow leaves {:.0f} of the gap between {} and {}, and {:.3g} is the least that will do.", measured,
        left(pair), thing_name(pair.brighter), thing_name(pair.darker), vision::least_gap_in_shadow(rules));
  };
  const auto [robots, visitors, sides] = shadow_pairs(references);
  // A piece that comes or goes leaves a possible board, so the pairs with the baseplate are judged first.
  const ShadowPair with_baseplate =
      std::min(robots, visitors, [&](auto one, auto other) { return left(one) < left(other); });
  if (can_fake(with_baseplate)) {
    return bench.checkup().fail(
        "room_light", fault(codes::kRoomTooBright, fakes(with_baseplate),
                            "Fit a hood round the sensor, dim the room or use pieces that differ more from the "
                            "baseplate, then run `ttt setup` again."));
  }
  const ShadowPair nearest = left(sides) < left(with_baseplate) ? sides : with_baseplate;
  if (left(nearest) >= rules.least_contrast) return bench.checkup().pass("room_light", margin(nearest));

  // Each turn works the margins out afresh, from references that have some noise.
  const auto warn_if_narrow = [&](ShadowPair pair, const ErrorCode& code) {
    if (left(pair) >= rules.least_contrast) return;
    bench.checkup().record({"room_light", Verdict::kOk, code,
                            margin(pair) +
                                " That is so little to spare that the robot may refuse a turn now and then. A hood "
                                "round the sensor prevents it."});
  };
  warn_if_narrow(with_baseplate, codes::kRoomTooBright);
  if (!can_fake(sides)) return warn_if_narrow(sides, codes::kSidesAlikeInShadow);
  bench.checkup().record(
      {"room_light", Verdict::kOk, codes::kSidesAlikeInShadow,
       fakes(sides) + " The numbers of pieces show that, and the robot then refuses. It may also refuse a Run that is "
                      "pressed out of turn or after the game's end. A hood round the sensor prevents both."});
}

}  // namespace ttt::controller
