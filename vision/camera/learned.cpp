#include "vision/camera/learned.hpp"

#include <fmt/core.h>

#include "vision/camera/statistics.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

Error ambiguous(const std::string& cause) {
  return bad_input(
      codes::kCalibrationAmbiguous, cause,
      "Check the board and the corners that were given. If they are right, put each piece in the middle of "
      "its cell, and use pieces that differ more from each other and from the board, or better light.");
}

/// Whether one side's pieces have more body than the strokes of a pen.
bool are_solid(const PieceModel& model) {
  constexpr float kWidestStrokeCells = 0.08F;
  // The strokes of a cross or a ring are together about this many times as long as it is wide.
  constexpr float kStrokeLengthInWidths = 3;
  return std::ranges::any_of(std::array{Piece::kVisitor, Piece::kRobot}, [&](Piece piece) {
    std::vector<float> widths;
    for (const auto& [kind, appearance] : model.examples) {
      if (kind == piece) widths.push_back(appearance.area / (kStrokeLengthInWidths * std::sqrt(appearance.extent)));
    }
    return quantile(widths, 0.5) > kWidestStrokeCells;
  });
}

/// Solid crosses and rings can be read both as pieces and as marks. A cell is in doubt if the two readings differ, and
/// a mark that is very clear settles one that could not be read as a piece.
void add_second_opinion(const std::array<Classification, 9>& marks, std::array<Classification, 9>& results) {
  constexpr double kLeastConfidenceAlone = 0.9;
  for (std::size_t at = 0; at < results.size(); ++at) {
    const CellReading& mark = marks[at].reading;
    if (!results[at].reading.piece) {
      if (mark.confidence >= kLeastConfidenceAlone) results[at] = marks[at];
    } else if (mark.piece && mark.piece != results[at].reading.piece) {
      results[at] = {.doubt = "is not clearly an X, an O or empty"};
    }
  }
}

/// Settles the unread cells that hold only what the calibration's empty cells held.
void add_printed_cells(const std::array<Classification, 9>& pieces, std::array<Classification, 9>& results) {
  for (std::size_t at = 0; at < results.size(); ++at) {
    if (pieces[at].reading.piece != Piece::kEmpty || results[at].reading.piece == Piece::kEmpty) continue;
    results[at] =
        results[at].reading.piece ? Classification{.doubt = "is not clearly an X, an O or empty"} : pieces[at];
  }
}

/// Names the first cell that is misread or, unless `doubt_allowed`, unread. It is empty if there is none.
std::string poor_example(const KnownView& known_view, const Calibration::Learned& learned, bool doubt_allowed) {
  const std::array<Classification, 9> results = classify_view(known_view.view, learned);
  std::string unread;
  for (const game::Cell cell : game::kCells) {
    const Piece given = known_view.board.at(cell);
    const Classification& result = results[cell.index()];
    if (result.reading.piece == given) continue;
    const std::string example =
        fmt::format("Cell {} of {} is given as the {}", cell.number, known_view.name, name_of(given));
    if (result.reading.piece) return fmt::format("{}, but looks like the {}.", example, name_of(*result.reading.piece));
    if (unread.empty() && !doubt_allowed)
      unread = fmt::format("{}, but is a poor example: it {}.", example, result.doubt);
  }
  return unread;
}

}  // namespace

std::array<Classification, 9> classify_view(const View& view, const Calibration::Learned& learned) {
  if (learned.drawn) {
    std::array<Classification, 9> results = classify_marks(view, *learned.marks);
    if (learned.printed_cells)
      add_printed_cells(classify_board(segment(view, learned.pieces), learned.pieces), results);
    return results;
  }
  std::array<Classification, 9> results = classify_board(segment(view, learned.pieces), learned.pieces);
  if (learned.marks) add_second_opinion(classify_marks(view, *learned.marks), results);
  return results;
}

void learn_cells(std::span<const KnownView> known_views, Calibration::Learned& learned) {
  const auto reads_back = [&] {
    return std::ranges::all_of(known_views,
                               [&](const KnownView& one) { return poor_example(one, learned, false).empty(); });
  };
  learned.pieces = learn_pieces(known_views);
  learned.marks = learn_marks(known_views);
  if (learned.marks) {
    const bool distinct = learned.pieces.flaw.empty();
    if (distinct && are_solid(learned.pieces) && reads_back()) return;
    learned.drawn = true;
    const std::vector<Example>& examples = learned.pieces.examples;
    learned.printed_cells =
        distinct && std::ranges::find(examples, Piece::kEmpty, &Example::piece) != examples.end() && !reads_back();
    if (!distinct || !are_solid(learned.pieces) || reads_back()) return;
    learned.drawn = learned.printed_cells = false;
  }
  if (!learned.pieces.flaw.empty()) throw ambiguous(learned.pieces.flaw);
  for (const KnownView& known_view : known_views) {
    const std::string misread = poor_example(known_view, learned, true);
    if (!misread.empty()) throw ambiguous(misread);
  }
}

void require_read_back(const KnownView& known_view, const Calibration::Learned& learned) {
  const std::string poor = poor_example(known_view, learned, false);
  if (!poor.empty()) throw ambiguous(poor);
}

}  // namespace ttt::vision
