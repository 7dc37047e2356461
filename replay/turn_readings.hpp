#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "replay/sightings.hpp"

/// The terminal, the report, the exports and the page's Replay view all take a turn's light figures from here.
namespace ttt::replay {

struct ShownReading {
  motion::Place place;
  Question question = Question::kBoard;
  hal::Milliseconds ended{0};
  vision::LightValue light;
  /// The reading looks like this beside the references of its pass. A reference stands for itself.
  std::optional<game::Piece> piece;
  /// Another reading of the place, for the same question and in this pass, is the one that counts.
  bool superseded = false;
  /// The turn was refused, or failed, on account of this reading.
  bool failed = false;

  [[nodiscard]] bool is_drop() const { return question == Question::kDrop && place.kind == motion::Place::Kind::kCell; }
  /// Returns place_name(), except that a look at the dropped piece is "drop".
  [[nodiscard]] std::string name() const { return is_drop() ? "drop" : place_name(place); }
};

/// These are the readings that were held against one set of references.
struct ShownPass {
  /// The references were read for this question.
  Question question = Question::kBoard;
  vision::References references;
  std::vector<ShownReading> readings;
  /// There is a scan only if all nine cells were read.
  std::optional<vision::LightScan> scan;
  /// These are the last looks at the references, which the robot may have improved on.
  vision::References as_read;
};

struct TurnReadings {
  enum class Trouble { kNone, kReferences, kCells, kPlatform, kDrop };

  vision::LightRules rules;
  std::vector<ShownPass> passes;
  /// The board was read or refused with these references. The scan goes with them, if the cells were read.
  std::optional<vision::References> references;
  std::optional<vision::LightScan> scan;
  /// These are the last reading of the platform, and the worst of the last look at the dropped piece.
  std::optional<double> platform;
  std::optional<double> drop;
  /// This names the readings that ended the turn, if any did.
  Trouble trouble = Trouble::kNone;

  /// Returns the share of its margin that the worst cell had to spare, which is below 0 outside the margin.
  [[nodiscard]] std::optional<double> headroom() const;
  /// Returns how many times the robot set out to read the board.
  [[nodiscard]] std::size_t scans() const;
};

/// A row of a scan table has no passes, and is shown by the scan in its result.
[[nodiscard]] TurnReadings turn_readings(std::span<const Pass> passes, const controller::TurnResult& result,
                                         const vision::LightRules& rules);

/// Returns "board", "platform" or "drop".
[[nodiscard]] std::string_view name(Question question);

/// Returns a heading for a pass, such as "Scan 2 of 3".
[[nodiscard]] std::string pass_title(const TurnReadings& readings, std::size_t pass);
/// Returns a sentence with the figures that decided the turn, or an empty text if nothing was read.
[[nodiscard]] std::string deciding_figures(const TurnReadings& readings);
/// Returns a few indented lines with every reading, for a terminal.
[[nodiscard]] std::string readings_text(const TurnReadings& readings);

}  // namespace ttt::replay
