#include "boards/models.hpp"

#include <cmath>

namespace ttt::boards {

namespace {

constexpr int kBounceMs = 8;
/// Longer than a press takes to be reported.
constexpr int kAfterPressMs = 80;
/// A servo within about two degrees of an angle is at it.
constexpr double kServoSlackUs = 20;
/// Longer than the usual time to settle, so that a magnet alone would be believed if it counted.
constexpr int kApproachMs = 250;
/// The share of a touch that a hand just above a pad adds.
constexpr double kHoverShare = 0.25;

bool is_at(double width_us, int degrees) { return std::abs(width_us - pulse_us(degrees)) < kServoSlackUs; }

}  // namespace

void Model::tick() {
  ++now_ms_;
  if (script_.empty() || --script_.front().first > 0) return;
  script_.front().second();
  script_.pop_front();
}

void Model::set_contacts(unsigned closed) {
  bouncing_ = closed ^ std::exchange(closed_, closed);
  bounce_until_ms_ = now_ms_ + kBounceMs;
}

unsigned Model::contacts() {
  return now_ms_ < bounce_until_ms_ ? closed_ ^ (bouncing_ & static_cast<unsigned>(random_.next())) : closed_;
}

void TilesModel::press(CellSet buttons, int held_ms) {
  CellSet down;
  for (const Cell button : buttons) {
    down = down.with(button);
    then(10, [this, down] { set_contacts(down.bits()); });
  }
  then(held_ms, [this] { set_contacts(0); });
  pause(kAfterPressMs);
}

void TilesModel::pulse(Cell box, double width_us) {
  for (std::size_t face = 0; face < kFaces.size(); ++face) {
    if (is_at(width_us, spec_.degrees[box.index()][face])) faces_ = faces_.with(box, kFaces[face]);
  }
}

OvidModel::OvidModel(const OvidSpec& spec, Seed seed) : Model(seed), spec_(spec) { sense({}); }

void OvidModel::sense(CellSet magnets_near) {
  const CellSet empty = seated_.cells(Piece::kEmpty);
  const bool reed = spec_.sensors == Sensors::kReed;
  const CellSet first = reed ? seated_.cells(Piece::kVisitor) : spec_.sensors == Sensors::kOptical ? empty : ~empty;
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
    in_hand_ = planned_.at(cell);
    change(cell, Piece::kEmpty);
  }
  pause(spec_.settle_ms + kAfterPressMs);
}

void OvidModel::lay_out(const Board& board) {
  in_hand_ = Piece::kEmpty;
  for (const Cell cell : ~planned_.cells(Piece::kEmpty)) {
    if (planned_.at(cell) != board.at(cell)) change(cell, Piece::kEmpty);
  }
  for (const Cell cell : planned_.cells(Piece::kEmpty) & ~board.cells(Piece::kEmpty)) change(cell, board.at(cell));
  pause(spec_.settle_ms + kAfterPressMs);
}

MoleModel::MoleModel(const MoleSpec& spec, Seed seed) : Model(seed), spec_(spec) {
  for (Pad& pad : pads_) pad = {random_.uniform(8, 25), random_.uniform(22, 45)};
}

void MoleModel::touch(CellSet pads, int held_ms) {
  then(1, [this, pads] { touched_ = pads; });
  then(held_ms, [this] { touched_ = {}; });
}

void MoleModel::press_restart() {
  then(1, [this] { set_contacts(1); });
  then(kAfterPressMs, [this] { set_contacts(0); });
  pause(kAfterPressMs);
}

double MoleModel::charge_us(Cell pad) {
  const double share = touched_.contains(pad) ? 1 : hovered_.contains(pad) ? kHoverShare : 0;
  return pads_[pad.index()].rest_us + share * pads_[pad.index()].touch_us + random_.uniform(-0.5, 0.5);
}

void MoleModel::light(const core::Pixel* strip) {
  for (const Cell cell : game::kCells) {
    const bool backwards = spec_.serpentine && cell.row() == 1;
    pixels_[cell.index()] = strip[(backwards ? Cell::at(1, 2 - cell.column()) : cell).index()];
  }
}

Board MoleModel::board() const {
  Board board;
  for (const Cell cell : game::kCells) {
    const auto [green, red, blue] = pixel(cell);
    if (blue == 0 && (green == 0) != (red == 0)) board = board.with(cell, red == 0 ? Piece::kVisitor : Piece::kRobot);
  }
  return board;
}

void MoleModel::pulse_hammer(double width_us) {
  const bool down = is_at(width_us, spec_.hammer_strike_degrees);
  if (!std::exchange(hammer_down_, down) && down) ++blows_;
}

}  // namespace ttt::boards
