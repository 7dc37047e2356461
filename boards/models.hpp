#pragma once

// The tables as physical things, with a person's hands. They know nothing of the firmware, so they serve both the
// emulated boards and the real firmware under a simulated processor. All their figures are estimates.

#include <deque>
#include <functional>

#include "boards/mole.hpp"
#include "boards/ovid.hpp"
#include "boards/tiles.hpp"

namespace ttt::boards {

class Model {
 public:
  explicit Model(Seed seed) : random_(seed) {}
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  /// One millisecond.
  void tick();
  /// Whether the hands have things left to do. They do them in the order given.
  [[nodiscard]] bool busy() const { return !script_.empty(); }
  [[nodiscard]] std::size_t backlog() const { return script_.size(); }
  void pause(int ms) {
    then(ms, [] {});
  }

  /// What a hand does at a cell. `side` is whose new token it would bring.
  virtual void tap(Cell cell, Piece side) = 0;
  /// What a person sees.
  [[nodiscard]] virtual Board board() const = 0;

 protected:
  /// Runs `action` so long after the one before it.
  void then(int ms, std::function<void()> action) { script_.emplace_back(ms, std::move(action)); }
  void set_contacts(unsigned closed);
  /// Those that have just changed bounce.
  [[nodiscard]] unsigned contacts();

  Random random_;
  int now_ms_ = 0;

 private:
  std::deque<std::pair<int, std::function<void()>>> script_;
  unsigned closed_ = 0;
  unsigned bouncing_ = 0;
  int bounce_until_ms_ = 0;
};

class TilesModel : public Model {
 public:
  /// The boxes are built to the angles in `spec`.
  TilesModel(const TilesSpec& spec, Seed seed) : Model(seed), spec_(spec) {}

  void tap(Cell cell, Piece /*side*/) override { press(CellSet().with(cell)); }
  /// The buttons go down one after another, and come up together.
  void press(CellSet buttons, int held_ms = 80);
  [[nodiscard]] Board board() const override { return faces_; }

  [[nodiscard]] CellSet closed() { return CellSet(contacts()); }
  /// A servo gets a pulse.
  void pulse(Cell box, double width_us);

 private:
  TilesSpec spec_;
  Board faces_;
};

class OvidModel : public Model {
 public:
  OvidModel(const OvidSpec& spec, Seed seed);

  /// Lifts the token that is there. Otherwise puts down the one in the hand, or a new one.
  void tap(Cell cell, Piece side) override;
  /// Lifts and puts down tokens until they lie so, with none in the hand.
  void lay_out(const Board& board);
  [[nodiscard]] Board board() const override { return seated_; }

  /// Bits 0 to 8 are the holes' first contacts, and bits 9 to 17 their second ones.
  [[nodiscard]] unsigned closed() { return contacts(); }

 private:
  void change(Cell cell, Piece piece);
  void sense(CellSet magnets_near);

  OvidSpec spec_;
  Board seated_;
  Board planned_;  // Once the hands are done.
  Piece in_hand_ = Piece::kEmpty;
};

class MoleModel : public Model {
 public:
  MoleModel(const MoleSpec& spec, Seed seed);

  void tap(Cell cell, Piece /*side*/) override { touch(CellSet().with(cell)); }
  void touch(CellSet pads, int held_ms = 120);
  /// The hand stays over these pads until it is told otherwise.
  void hover(CellSet pads) { hovered_ = pads; }
  void press_restart();
  /// Green is X, and red O.
  [[nodiscard]] Board board() const override;
  [[nodiscard]] const core::Pixel& pixel(Cell cell) const { return pixels_[cell.index()]; }
  [[nodiscard]] int hammer_blows() const { return blows_; }

  /// How long a pad takes to charge. No two pads are alike.
  [[nodiscard]] double charge_us(Cell pad);
  [[nodiscard]] bool restart_closed() { return contacts() != 0; }
  /// Nine pixels in the strip's order.
  void light(const core::Pixel* strip);
  void pulse_hammer(double width_us);

 private:
  struct Pad {
    double rest_us;
    double touch_us;
  };

  MoleSpec spec_;
  std::array<Pad, 9> pads_{};
  CellSet touched_;
  CellSet hovered_;
  std::array<core::Pixel, 9> pixels_{};
  bool hammer_down_ = false;
  int blows_ = 0;
};

}  // namespace ttt::boards
