#include "sim/pieces.hpp"

#include <algorithm>

namespace ttt::sim {
namespace {

constexpr double kHandErrorMm = 3;
/// The notched jaws pull the piece's knob towards the grip point, and leave this share of its offset.
constexpr double kOffsetLeft = 0.2;
/// A piece's bounce on the studs scatters it.
constexpr double kScatterMm = 0.4;

bool within(Point point, Point centre, Point reach) {
  return std::abs(point.x - centre.x) <= reach.x && std::abs(point.y - centre.y) <= reach.y;
}

}  // namespace

const LoosePiece* Pieces::piece_in(game::Cell cell) const {
  const auto found = std::find_if(lying_.rbegin(), lying_.rend(), [&](const LoosePiece& piece) {
    return distance_mm(piece.centre, spec_.centre(cell)) <= kInCellMm;
  });
  return found == lying_.rend() ? nullptr : &*found;
}

game::Board Pieces::board() const {
  game::Board board;
  for (const game::Cell cell : game::kCells) {
    if (const LoosePiece* piece = piece_in(cell)) board = board.with(cell, piece->side);
  }
  return board;
}

std::optional<double> Pieces::error_mm(game::Cell cell) const {
  const LoosePiece* piece = piece_in(cell);
  return piece != nullptr ? std::optional(distance_mm(piece->centre, spec_.centre(cell))) : std::nullopt;
}

bool Pieces::platform_supplied() const { return std::ranges::any_of(lying_, &LoosePiece::on_platform); }

std::optional<Point> Pieces::carried_centre(Point grip_point) const {
  if (!held_) return std::nullopt;
  return Point{grip_point.x + held_->centre.x, grip_point.y + held_->centre.y};
}

Point Pieces::by_hand(Point aim) {
  return {aim.x + random_.uniform(-kHandErrorMm, kHandErrorMm), aim.y + random_.uniform(-kHandErrorMm, kHandErrorMm)};
}

void Pieces::lay_out(const game::Board& board) {
  std::erase_if(lying_, [](const LoosePiece& piece) { return !piece.on_platform; });
  drops_.clear();
  for (const game::Cell cell : game::kCells) put(cell, board.at(cell));
}

void Pieces::put(game::Cell cell, game::Piece piece) {
  std::erase_if(lying_,
                [&](const LoosePiece& old) { return distance_mm(old.centre, spec_.centre(cell)) <= kInCellMm; });
  if (piece != game::Piece::kEmpty) add({piece, by_hand(spec_.centre(cell))});
}

void Pieces::supply(game::Piece side) {
  if (!platform_supplied()) add({side, by_hand(spec_.platform), true});
}

void Pieces::clear_platform() {
  std::erase_if(lying_, [](const LoosePiece& piece) { return piece.on_platform; });
}

void Pieces::grip(Point grip_point) {
  const auto found = std::find_if(lying_.rbegin(), lying_.rend(), [&](const LoosePiece& piece) {
    return piece.on_platform && within_jaws(piece.centre, grip_point);
  });
  if (held_ || found == lying_.rend()) return;
  held_ = {found->side,
           {(found->centre.x - grip_point.x) * kOffsetLeft, (found->centre.y - grip_point.y) * kOffsetLeft}};
  lying_.erase(std::next(found).base());
}

void Pieces::let_fall(Point grip_point, Point velocity, bool released) {
  if (!held_) return;
  LoosePiece piece = *held_;
  held_.reset();
  piece.centre = {grip_point.x + piece.centre.x, grip_point.y + piece.centre.y};
  piece.on_platform = within(piece.centre, spec_.platform, {kPlatformMm.x / 2, kPlatformMm.y / 2});
  if (!piece.on_platform) {
    piece.centre.x += velocity.x * kFallS + random_.normal(kScatterMm);
    piece.centre.y += velocity.y * kFallS + random_.normal(kScatterMm);
  }

  Drop drop{.landed = piece.centre, .released = released};
  const Point half_cell{std::abs(spec_.columns_mm[1] - spec_.columns_mm[0]) / 2,
                        std::abs(spec_.rows_mm[1] - spec_.rows_mm[0]) / 2};
  for (const game::Cell cell : game::kCells) {
    if (within(piece.centre, spec_.centre(cell), half_cell)) drop.over = cell;
  }
  drop.onto_piece = drop.over && piece_in(*drop.over) != nullptr;
  drops_.push_back(drop);
  add(piece);
}

}  // namespace ttt::sim
