#include "controller/checkup/pliers_trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "controller/checkup/air_trial.hpp"
#include "controller/error_codes.hpp"
#include "vision/light/platform.hpp"

namespace ttt::controller {
namespace {

using game::Piece;
using motion::Place;

/// The rubber band finishes a stroke that has passed its middle, so the shortest pulse that grips is about half a
/// stroke. The config's stroke is right if this share of it grips, and one step less does not.
constexpr double kGrippingShare = 0.55;
constexpr double kPulseStep = 1.2;
constexpr double kShortestPulseMs = 85;
constexpr double kLongestPulseMs = 800;
constexpr int kLongestStrokeMs = 5000;
constexpr hal::Milliseconds kTimeForBand{400};
/// A piece on the platform reads up to this many times its reference.
constexpr double kMostPlatformGain = 2;
/// Two readings that are this many times the least contrast apart are told apart whatever the noise.
constexpr double kClearlyApart = 1.5;

class PliersTrial {
 public:
  PliersTrial(Workbench& bench, const vision::References& references)
      : bench_(bench), checkup_(bench.checkup()), rules_(bench.config().light), references_(references) {}

  void run() {
    bench_.use({});
    const double supply = bench_.mean_at(motion::kPlatform);
    const double bare = references_.empty * (rules_.bare_platform_gain > 0 ? rules_.bare_platform_gain : 1);
    const bool looks_bare = std::abs(supply - bare) < rules_.least_contrast;
    // With the references swapped, the piece passes for a visitor's, and may read nearly as the bare platform does.
    const bool surely_bare = std::abs(supply - bare) < rules_.least_contrast / 2;
    if (!may_be(Piece::kRobot, supply) && (surely_bare || !may_be(Piece::kVisitor, supply)))
      return checkup_.skip("pliers", kNoPieceToTry);
    const std::optional<Place> target = find_free_place();
    if (!target) return checkup_.skip("pliers", kNoRoomToTry);

    const auto taken = [&] {
      if (lies_at(*target)) return true;
      // Pneumatic pliers that held for long enough may still have dropped the piece on the way.
      const double now = bench_.mean_at(motion::kPlatform);
      return !looks_bare && std::abs(now - bare) < std::abs(now - supply);
    };
    const bool pneumatic = bench_.config().mechanisms.chosen().pneumatic_pliers().has_value();
    if (!(pneumatic ? try_air(bench_, *target, taken).value() : try_band(*target))) {
      if (looks_bare) return checkup_.skip("pliers", kNoPieceToTry);
      return checkup_.fail("pliers", pneumatic ? air_failed() : pliers_failed());
    }

    // Lying flat, the piece reads as its own reference does, whatever the platform's gain.
    bench_.use({});
    const double carried = bench_.mean_at(*target);
    if (piece_for(carried) == Piece::kVisitor) {
      return checkup_.fail("references",
                           fault(codes::kReferencesSwapped, "The platform's piece looks like the visitor's reference.",
                                 "Exchange the two reference pieces, or put a robot's piece on the platform."));
    }
    note_platform(supply, bench_.mean_at(motion::kPlatform));
  }

 private:
  bool try_band(Place target) {
    const std::optional<int> steps = find_gripping_pulse(target);
    if (!steps) return false;
    checkup_.pass("pliers", target.kind == Place::Kind::kCell
                                ? fmt::format("They carried the platform's piece to cell {}. Take it off the board.",
                                              target.index + 1)
                                : kCarriedBesideBoard);
    note_stroke(*steps);
    return true;
  }

  bool lies_at(Place target) {
    return std::abs(bench_.mean_at(target, 2) - references_.empty) > references_.gap(Piece::kEmpty) / 2;
  }

  [[nodiscard]] std::optional<Piece> piece_for(double value) const {
    return vision::classify(references_, {value}, rules_).piece;
  }

  [[nodiscard]] bool may_be(Piece piece, double on_platform) const {
    return on_platform >= references_.of(piece) - rules_.least_contrast &&
           on_platform <= kMostPlatformGain * references_.of(piece);
  }

  std::optional<Place> find_free_place() {
    std::vector<Place> places;
    const std::size_t spares = bench_.config().mechanisms.chosen().geometry().spare_places.size();
    places.reserve(spares + game::kCells.size());
    for (std::size_t index = 0; index < spares; ++index) places.push_back(Place::spare(index));
    for (const game::Cell cell : game::kCells) places.push_back(Place::of(cell));
    for (const Place place : places) {
      if (piece_for(bench_.mean_at(place, 2)) == Piece::kEmpty) return place;
    }
    return std::nullopt;
  }

  [[nodiscard]] double pulse_ms(int steps) const {
    return kGrippingShare * bench_.head().stroke_ms * std::pow(kPulseStep, steps);
  }

  /// A pulse that is too short leaves the piece where it is, so one piece serves for all of them. Returns by how many
  /// steps the first that grips is longer than the config implies.
  std::optional<int> find_gripping_pulse(Place target) {
    int steps = 0;
    while (bench_.fitting() && pulse_ms(steps - 1) >= kShortestPulseMs) --steps;
    for (; pulse_ms(steps) <= std::max<double>(kLongestPulseMs, kPulseStep * bench_.head().stroke_ms); ++steps) {
      motion::Mechanism& mechanism = bench_.use({.stroke_ms = static_cast<int>(pulse_ms(steps))});
      mechanism.go_to(motion::kPlatform);
      mechanism.close_pliers();
      bench_.hardware().clock.sleep(kTimeForBand);
      mechanism.go_to(target);
      mechanism.open_pliers();
      bench_.hardware().clock.sleep(kTimeForBand);
      if (lies_at(target)) return steps;
    }
    return std::nullopt;
  }

  void note_stroke(int steps) {
    int& stroke_ms = bench_.head().stroke_ms;
    const int fitted_ms =
        std::min(10 * static_cast<int>(std::lround(pulse_ms(steps) / kGrippingShare / 10)), kLongestStrokeMs);
    const std::string words =
        fmt::format("A pulse of {:.0f} ms shuts the pliers, with the rubber band's help", pulse_ms(steps));
    // One step short, the stroke still grips with time to spare, so it is no fault.
    if (steps == 0 || (steps == 1 && !bench_.fitting()))
      return checkup_.pass("stroke", fmt::format("{}, and they are given {}.", words, stroke_ms));
    bench_.note_difference(
        "stroke", codes::kWrongStroke,
        fmt::format("{}, so a stroke of {} ms is too {}.", words, stroke_ms, steps > 0 ? "short" : "long"),
        fmt::format("pliers.stroke_ms = {}", fitted_ms));
    stroke_ms = fitted_ms;
  }

  void note_platform(double with_piece, double bare) {
    const vision::LightRules before = rules_;
    const auto gain = [](double value, double reference, double most) {
      return std::clamp(std::round(1000 * value / reference) / 1000, 0.001, most);
    };
    rules_.platform_gain = gain(with_piece, references_.robot, 10);
    rules_.bare_platform_gain = gain(bare, references_.empty, 50);
    const auto judged_alike = [&](double value) {
      return vision::is_raised_robot_piece(references_, {value}, before) ==
             vision::is_raised_robot_piece(references_, {value}, rules_);
    };
    const std::string words = fmt::format(
        "It reads {:.0f} with a piece and {:.0f} without, and {:g} apart is the least that tells them apart.{}",
        with_piece, bare, rules_.least_contrast,
        vision::can_judge_platform(references_, rules_)
            ? ""
            : " So the robot notices an empty platform only after the drop. A platform of another colour "
              "would mend that.");
    // Near the least contrast, noise alone decides whether a bare platform is told from a piece or given a try.
    const bool borderline = std::abs(with_piece - bare) < kClearlyApart * rules_.least_contrast;
    if (judged_alike(with_piece) && (borderline || judged_alike(bare))) return checkup_.pass("platform", words);
    bench_.note_difference("platform", codes::kWrongPlatformGain, words + " The config misjudges it.",
                           fmt::format("light.platform_gain = {} and light.bare_platform_gain = {}",
                                       rules_.platform_gain, rules_.bare_platform_gain));
  }

  Workbench& bench_;
  Checkup& checkup_;
  vision::LightRules& rules_;
  vision::References references_;
};

}  // namespace

Error pliers_failed() {
  return fault(codes::kPliersFailed, "The pliers did not carry a piece from the platform.",
               "See that a robot's piece lies there. Check their belt and rubber band, that they stop over the piece, "
               "that no motor is reversed, and that pliers.stroke_ms is long enough to shut them.");
}

void try_pliers_by_light(Workbench& bench, const vision::References& references) {
  PliersTrial(bench, references).run();
}

}  // namespace ttt::controller
