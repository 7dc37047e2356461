#include "replay/turn_readings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "controller/error_codes.hpp"
#include "controller/light_values.hpp"
#include "motion/error_codes.hpp"
#include "vision/error_codes.hpp"
#include "vision/light/headroom.hpp"
#include "vision/light/platform.hpp"

namespace ttt::replay {
namespace {

using game::Piece;
using motion::Place;
using Trouble = TurnReadings::Trouble;

bool is_cell_of_scan(const ShownReading& reading) {
  return reading.question == Question::kBoard && reading.place.kind == Place::Kind::kCell;
}

/// Adds the readings with the slack that the robot gave them. The bare patch tells how far the cells before it drifted.
void add_readings(ShownPass& shown, const Pass& pass) {
  std::size_t first_unpatched = shown.readings.size();
  hal::LightReading previous;
  for (const PlacedReading& reading : pass.readings) {
    if (reading.place == motion::kRobotReference) shown.references.robot = reading.light.signal;
    if (reading.place == motion::kVisitorReference) shown.references.visitor = reading.light.signal;
    if (reading.place == motion::kEmptyReference) shown.references.empty = reading.light.signal;
    for (; reading.place == motion::kBarePatch && first_unpatched < shown.readings.size(); ++first_unpatched) {
      ShownReading& earlier = shown.readings[first_unpatched];
      if (is_cell_of_scan(earlier))
        earlier.light.slack += controller::drift_since(shown.references, reading.light, previous);
    }
    shown.readings.push_back({reading.place, pass.question, reading.ended, controller::value_of(reading.light)});
    previous = reading.light;
  }
}

/// A fault may have come between one reference and the next, and the rest of such a pass has nothing to be held
/// against.
bool lacks_a_reference(const Pass& pass) {
  const auto is_missing = [&](Place place) {
    return std::ranges::count(pass.readings, place, &PlacedReading::place) == 0;
  };
  return is_reference(pass.readings.front().place) &&
         std::ranges::any_of(std::array{motion::kRobotReference, motion::kVisitorReference, motion::kEmptyReference},
                             is_missing);
}

bool are_same(const vision::References& one, const vision::References& other) {
  return one.robot == other.robot && one.visitor == other.visitor && one.empty == other.empty;
}

/// The board may be settled by averaged references, or with other thresholds by those of another scan.
std::string other_references_text(const TurnReadings& readings) {
  if (!readings.scan || readings.scans() == 0) return "";
  const ShownPass& last = readings.passes.at(readings.scans() - 1);
  const vision::References& used = readings.scan->references;
  if (are_same(used, last.as_read)) return "";
  return fmt::format(
      "  The board is judged against robot {:g}, visitor {:g} and empty {:g}.{}\n", used.robot, used.visitor,
      used.empty,
      are_same(used, last.references) ? "" : " Each mark above is against the last references of its own scan.");
}

ShownPass pass_of_scan(const vision::LightScan& scan) {
  ShownPass pass{.references = scan.references};
  pass.readings = {{.place = motion::kRobotReference, .light = {scan.references.robot}},
                   {.place = motion::kVisitorReference, .light = {scan.references.visitor}},
                   {.place = motion::kEmptyReference, .light = {scan.references.empty}}};
  for (const game::Cell cell : game::kCells)
    pass.readings.push_back({.place = Place::of(cell), .light = scan.cells[cell.index()]});
  return pass;
}

std::optional<Piece> piece_of(const ShownReading& reading, const vision::References& references,
                              const vision::LightRules& rules) {
  if (reading.place == motion::kRobotReference) return Piece::kRobot;
  if (reading.place == motion::kVisitorReference) return Piece::kVisitor;
  if (reading.place == motion::kEmptyReference) return Piece::kEmpty;
  if (!vision::has_contrast(references, rules)) return std::nullopt;
  if (reading.place == motion::kPlatform && vision::is_raised_robot_piece(references, reading.light, rules))
    return Piece::kRobot;
  return vision::classify(references, reading.light, rules).piece;
}

void interpret(ShownPass& pass, const vision::LightRules& rules) {
  vision::LightScan scan{pass.references};
  game::CellSet read;
  for (auto reading = pass.readings.begin(); reading != pass.readings.end(); ++reading) {
    reading->piece = piece_of(*reading, pass.references, rules);
    // Both looks at a dropped piece count, since they are of its two sides.
    reading->superseded = !reading->is_drop() && std::any_of(reading + 1, pass.readings.end(), [&](const auto& later) {
      return later.place == reading->place && !later.is_drop();
    });
    if (!is_cell_of_scan(*reading)) continue;
    scan.cells.at(reading->place.index) = reading->light;
    read = read.with(game::kCells.at(reading->place.index));
  }
  if (read == ~game::CellSet()) pass.scan = scan;
}

/// The robot may have averaged its references, or kept another look at a cell than the last. If `scan` was made from
/// this pass, this shows the pass as the robot judged it.
void adopt_scan(ShownPass& pass, const vision::LightScan& scan, const vision::LightRules& rules) {
  std::vector<ShownReading*> kept;
  for (const game::Cell cell : game::kCells) {
    const auto found = std::find_if(pass.readings.rbegin(), pass.readings.rend(), [&](const ShownReading& reading) {
      return is_cell_of_scan(reading) && reading.place == Place::of(cell) &&
             reading.light.value == scan.cells.at(cell.index()).value;
    });
    if (found == pass.readings.rend()) return;
    kept.push_back(&*found);
  }
  pass.references = scan.references;
  for (ShownReading* const reading : kept) reading->light = scan.cells.at(reading->place.index);
  interpret(pass, rules);
  for (ShownReading& reading : pass.readings) {
    if (is_cell_of_scan(reading)) reading.superseded = &reading != kept.at(reading.place.index);
  }
  pass.scan = scan;
}

Trouble trouble_of(const ErrorCode& code) {
  if (code == codes::kReferencesAlike || code == codes::kSensorBlind) return Trouble::kReferences;
  if (code == codes::kUnreadable) return Trouble::kCells;
  if (code == codes::kNoPiece) return Trouble::kPlatform;
  return code == codes::kDropFailed ? Trouble::kDrop : Trouble::kNone;
}

bool is_to_blame(const ShownReading& reading, const TurnReadings& all, const vision::References& references) {
  if (reading.superseded) return false;
  switch (all.trouble) {
    case Trouble::kReferences:
      return is_reference(reading.place) && references.gap(*reading.piece) == references.smallest_gap();
    case Trouble::kCells:
      return is_cell_of_scan(reading) && !reading.piece;
    case Trouble::kPlatform:
      return reading.place == motion::kPlatform;
    case Trouble::kDrop:
      return reading.is_drop() && reading.light.value == all.drop;
    case Trouble::kNone:
      break;
  }
  return false;
}

void take_last_figures(TurnReadings& all, const ShownPass& pass) {
  if (pass.question == Question::kBoard || !all.references) {
    all.references = pass.references;
    all.scan = pass.scan;
  }
  const auto off = [&](double value) { return std::abs(value - pass.references.robot); };
  std::optional<double> worst;
  for (const ShownReading& reading : pass.readings) {
    if (reading.place == motion::kPlatform) all.platform = reading.light.value;
    if (reading.is_drop() && (!worst || off(reading.light.value) > off(*worst))) worst = reading.light.value;
  }
  if (worst) all.drop = worst;
}

std::string_view word_for(std::optional<Piece> piece) {
  if (!piece) return "?";
  if (piece == Piece::kEmpty) return ".";
  return piece == Piece::kRobot ? "O" : "X";
}

}  // namespace

std::optional<double> TurnReadings::headroom() const {
  if (!scan || !vision::has_contrast(scan->references, rules)) return std::nullopt;
  return vision::headroom(*scan, rules);
}

std::size_t TurnReadings::scans() const {
  return static_cast<std::size_t>(std::ranges::count(passes, Question::kBoard, &ShownPass::question));
}

TurnReadings turn_readings(std::span<const Pass> passes, const controller::TurnResult& result,
                           const vision::LightRules& rules) {
  TurnReadings all{.rules = rules};
  for (const Pass& pass : passes) {
    if (lacks_a_reference(pass)) continue;
    if (all.passes.empty() || is_reference(pass.readings.front().place)) all.passes.push_back({pass.question});
    add_readings(all.passes.back(), pass);
  }
  if (passes.empty() && result.scan) all.passes.push_back(pass_of_scan(*result.scan));
  if (all.passes.empty()) return all;
  for (ShownPass& pass : all.passes) {
    pass.as_read = pass.references;
    interpret(pass, rules);
    take_last_figures(all, pass);
  }
  // With other thresholds the board may have been settled by an earlier pass than the last. A scan whose references
  // were refused when they were read again is out of date.
  if (result.scan && (result.reading || all.scan)) {
    all.scan = result.scan;
    all.references = result.scan->references;
    if (all.scans() > 0) adopt_scan(all.passes.at(all.scans() - 1), *result.scan, rules);
  }

  all.trouble = trouble_of(result.code);
  if (all.trouble == Trouble::kCells && !all.scan) all.trouble = Trouble::kNone;
  ShownPass& last = all.passes.back();
  for (ShownReading& reading : last.readings) reading.failed = is_to_blame(reading, all, last.references);
  return all;
}

std::string_view name(Question question) {
  constexpr std::array kNames{"board", "platform", "drop"};
  return kNames.at(static_cast<std::size_t>(question));
}

std::string pass_title(const TurnReadings& readings, std::size_t pass) {
  const Question question = readings.passes.at(pass).question;
  if (question != Question::kBoard) return fmt::format("Fresh references for the {}", name(question));
  return readings.scans() == 1 ? "The scan" : fmt::format("Scan {} of {}", pass + 1, readings.scans());
}

std::string deciding_figures(const TurnReadings& readings) {
  if (readings.passes.empty()) return "";
  const vision::References& last = readings.passes.back().references;
  if (readings.trouble == Trouble::kReferences && !vision::has_contrast(last, readings.rules)) {
    return fmt::format("The two closest references were {:g} apart, and {:.3g} is needed.", last.smallest_gap(),
                       vision::needed_gap(last, readings.rules));
  }
  const bool of_platform = readings.trouble == Trouble::kPlatform;
  const std::optional<double> value = of_platform ? readings.platform : readings.drop;
  if (value && (of_platform || readings.trouble == Trouble::kDrop)) {
    return fmt::format("{} read {:g}, where a robot's piece reads {:g} and the bare plate {:g}.",
                       of_platform ? "The platform" : "After the drop the cell", *value, last.robot, last.empty);
  }
  const std::optional<double> headroom = readings.headroom();
  if (!headroom) return "";
  const bool by_slack = readings.trouble == Trouble::kCells && *headroom >= 0;
  return fmt::format("The worst cell had {}% of its margin to spare.{}", std::lround(100 * *headroom),
                     by_slack ? " The readings were too unsteady for that to be trusted." : "");
}

std::string readings_text(const TurnReadings& readings) {
  constexpr std::size_t kWidth = 100;
  std::string text;
  for (std::size_t pass = 0; pass < readings.passes.size(); ++pass) {
    text += fmt::format("  {}:\n", pass_title(readings, pass));
    std::string line;
    bool were_references = true;
    for (const ShownReading& reading : readings.passes[pass].readings) {
      const bool reference = is_reference(reading.place);
      const bool starts_anew = reference ? line.find(reading.name()) != std::string::npos : were_references;
      if (!line.empty() && (starts_anew || line.size() > kWidth)) text += "  " + std::exchange(line, "") + "\n";
      line += fmt::format("  {} {:g}", reading.name(), reading.light.value);
      if (!reference) line += fmt::format(" ({})", word_for(reading.piece));
      were_references = reference;
    }
    text += "  " + line + "\n";
  }
  text += other_references_text(readings);
  const std::string figures = deciding_figures(readings);
  return figures.empty() ? text : fmt::format("{}  {}\n", text, figures);
}

}  // namespace ttt::replay
