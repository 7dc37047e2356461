#include "boards/mole/model.hpp"

#include <utility>

#include "boards/grid/servo.hpp"

namespace ttt::boards {

namespace {

/// A hand just above a pad adds this share of what a touch adds.
constexpr double kHoverShare = 0.25;

}  // namespace

MoleModel::MoleModel(const MoleSettings& settings, Seed seed) : Model(seed), settings_(settings) {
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

bool MoleModel::obey(std::string_view line) {
  if (line != "restart") return Model::obey(line);
  press_restart();
  return true;
}

double MoleModel::charge_us(Cell pad) {
  const double share = touched_.contains(pad) ? 1 : hovered_.contains(pad) ? kHoverShare : 0;
  return pads_[pad.index()].rest_us + share * pads_[pad.index()].touch_us + random_.uniform(-0.5, 0.5);
}

void MoleModel::light(const core::Pixel* strip) {
  for (const Cell cell : game::kCells) {
    const bool backwards = settings_.serpentine() && cell.row() == 1;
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
  const bool down = turns_servo_to(width_us, settings_.hammer_strike_degrees);
  if (!std::exchange(hammer_down_, down) && down) ++blows_;
}

}  // namespace ttt::boards
