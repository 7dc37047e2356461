#include "boards/ovid/model.hpp"

namespace ttt::boards {

namespace {

/// A magnet is sensed this long before its token is seated. That is longer than the usual time to settle, so a magnet
/// alone would be believed if it counted.
constexpr int kApproachMs = 250;

}  // namespace

OvidModel::OvidModel(const OvidSettings& settings, Seed seed) : Model(seed), settings_(settings) { sense({}); }

void OvidModel::sense(CellSet magnets_near) {
  const CellSet empty = seated_.cells(Piece::kEmpty);
  const bool reed = settings_.sensor_kind() == Sensors::kReed;
  const CellSet first = reed                                           ? seated_.cells(Piece::kVisitor)
                        : settings_.sensor_kind() == Sensors::kOptical ? empty
                                                                       : ~empty;
  const CellSet second = seated_.cells(Piece::kRobot) | (reed ? CellSet() : magnets_near);
  set_contacts(first.bits() | second.bits() << 9U);
}

void OvidModel::change(Cell cell, Piece piece) {
  const bool magnetic = piece == Piece::kRobot || planned_.at(cell) == Piece::kRobot;
  const CellSet near = magnetic ? CellSet().with(cell) : CellSet();
  const bool lifting = piece == Piece::kEmpty;
  planned_ = planned_.with(cell, piece);
  then(1, [this, near] { sense(near); });
  then(magnetic && !lifting ? kApproachMs : 1, [=, this] {
    seated_ = seated_.with(cell, piece);
    sense(near);
  });
  then(magnetic && lifting ? kApproachMs : kBounceMs, [this] { sense({}); });
}

void OvidModel::tap(Cell cell, Piece side) {
  if (planned_.at(cell) == Piece::kEmpty) {
    change(cell, in_hand_ == Piece::kEmpty ? side : in_hand_);
    in_hand_ = Piece::kEmpty;
  } else {
    if (in_hand_ != Piece::kEmpty && planned_.at(lifted_from_) == Piece::kEmpty) {
      change(lifted_from_, in_hand_);
      pause(settings_.settle_ms + kAfterPressMs);
    }
    in_hand_ = planned_.at(cell);
    lifted_from_ = cell;
    change(cell, Piece::kEmpty);
  }
  pause(settings_.settle_ms + kAfterPressMs);
}

void OvidModel::lay_out(const Board& board) {
  in_hand_ = Piece::kEmpty;
  for (const Cell cell : ~planned_.cells(Piece::kEmpty)) {
    if (planned_.at(cell) != board.at(cell)) change(cell, Piece::kEmpty);
  }
  for (const Cell cell : planned_.cells(Piece::kEmpty) & ~board.cells(Piece::kEmpty)) change(cell, board.at(cell));
  pause(settings_.settle_ms + kAfterPressMs);
}

}  // namespace ttt::boards
