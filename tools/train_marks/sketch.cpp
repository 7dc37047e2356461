#include "tools/train_marks/sketch.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

#include "tools/train_marks/pen.hpp"

namespace ttt::training {
namespace {

namespace net = vision::mark_net;

cv::Mat1f filled(float value) { return {cv::Size(net::kPicturePx, net::kPicturePx), value}; }
float ramp(float value) { return std::clamp(value + 0.5F, 0.0F, 1.0F); }
cv::Point2f middle_of(int cell) { return cv::Point2f(cv::Point(cell % 3, cell / 3)) + cv::Point2f(0.5F, 0.5F); }

/// Returns the picture whose pixels are `value` of their place on the board.
template <typename Value>
cv::Mat1f field(Value value) {
  cv::Mat1f picture(net::kPicturePx, net::kPicturePx);
  const cv::Point2f origin = place_of_pixel(0, 0);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x)
      picture(y, x) = value(origin + cv::Point2f(cv::Point(x, y)) * (1.0F / net::kCellWidthPx));
  }
  return picture;
}

/// Draws one board, from the paper up to the camera. Its numbers are the ranges over which boards vary.
class Sketcher {
 public:
  explicit Sketcher(cv::RNG& random) : dice_{random} {}

  Sketch draw_all() {
    rule_paper();
    const bool has_grid = dice_.chance(0.98);
    if (has_grid) draw_grid();
    for (int cell = 0; cell < 9; ++cell) {
      draw_mark(cell);
      if (!has_grid && labels_[cell] == net::kBlank) labels_[cell] = net::kOther;
    }
    if (dice_.chance(0.08)) strike_through();
    soil();
    picture_ = picture_.mul(1 - ink_);
    if (dice_.chance(0.3)) show_table();
    for (int count = dice_.chance(0.35) ? dice_.random.uniform(1, 6) : 0; count > 0; --count) crease();
    for (int count = dice_.chance(0.45) ? dice_.random.uniform(1, 4) : 0; count > 0; --count) cast_shadow();
    if (dice_.chance(0.18)) put_object();
    if (dice_.chance(0.18)) reflect_lamp();
    return {photograph(), labels_};
  }

 private:
  /// A wave of random size and direction, from -1 to 1 or so.
  cv::Mat1f clouds(int across) {
    cv::Mat1f coarse(across, across);
    dice_.random.fill(coarse, cv::RNG::NORMAL, 0, 0.5);
    cv::Mat1f smooth;
    cv::resize(coarse, smooth, picture_.size(), 0, 0, cv::INTER_CUBIC);
    return smooth;
  }
  cv::Point2f anywhere() { return {dice_.between(-0.2, 3.2), dice_.between(-0.2, 3.2)}; }

  /// A pen whose strokes have about this contrast once the lens has blurred them.
  [[nodiscard]] Pen pen_of(float width_cells, float contrast, float unevenness = 0) const {
    const float width_px = std::max(width_cells * net::kCellWidthPx, 1.0F);
    return {width_cells, std::min(0.96F, contrast * std::hypot(1.0F, 2.2F * blur_px_ / width_px)), unevenness};
  }

  void rule_paper() {
    if (dice_.chance(0.42)) return;
    const bool askew = dice_.chance(0.35);
    const float angle = askew ? dice_.between(0, CV_PI) : dice_.about(0.05) + (dice_.chance(0.5) ? 0 : 1.571F);
    const float pitch = dice_.scale(0.13, 0.75);
    const Pen pen = pen_of(0.02F, std::min(0.3F, faintest_ * dice_.between(0.15, askew ? 0.65 : 0.95)), 0.2F);
    const bool dotted = dice_.chance(0.08);
    const int bold_every = dice_.chance(0.15) ? dice_.random.uniform(2, 6) : 1;
    cv::Point2f along(std::cos(angle), std::sin(angle));
    cv::Mat1f ruling = filled(0);
    for (int set = dice_.chance(0.6) && !dotted ? 2 : 1; set > 0; --set) {
      const cv::Point2f across = dice_.near({along.y, -along.x}, 0.03);
      const cv::Point2f origin = dice_.near({1.5F, 1.5F}, 0.2);
      const int count = cvCeil(2.6 / pitch);
      for (int line = -count; line <= count; ++line) {
        const cv::Point2f at = origin + across * pitch * line;
        const Pen own{pen.width_cells, pen.depth * (line % bold_every == 0 ? dice_.between(0.75, 1) : 0.5F), 0.2F};
        if (!dotted) draw(ruling, freehand_line(at - along * 2.7, at + along * 2.7, 0.001F, dice_), own, dice_);
        for (int dot = -count; dotted && dot <= count; ++dot)
          draw(ruling, {at + along * pitch * dot, at + along * pitch * dot}, {0.05F, own.depth}, dice_);
      }
      along = across;
    }
    picture_ = picture_.mul(1 - ruling);
  }

  void draw_grid() {
    if (dice_.chance(0.07)) {
      const float dark = dice_.between(0.35, 0.85);
      const int parity = dice_.random.uniform(0, 2);
      picture_ = picture_.mul(field([&](cv::Point2f at) {
        return (cvFloor(at.x - slip_.x + 2) + cvFloor(at.y - slip_.y + 2)) % 2 == parity ? dark : 1;
      }));
      if (dice_.chance(0.6)) return;
    }
    Pen pen = pen_of(width_, std::max(faintest_, contrast_ * dice_.between(0.6, 1.4)), dice_.between(0, 0.5));
    if (dice_.chance(0.3))
      pen = pen_of(dice_.scale(0.02, 0.17), dice_.scale(std::max(0.07F, faintest_ / 2), 0.9), 0.3F);
    if (dice_.chance(0.12)) pen = pen_of(dice_.between(0.05, 0.22), dice_.between(0.6, 0.95), dice_.between(0, 0.1));
    const float wobble = dice_.chance(0.35) ? 0.15F : dice_.between(0.3, 1);
    const int first = dice_.chance(0.4) ? 0 : 1;
    for (int edge = first; edge <= 3 - first; ++edge) {
      for (const bool level : {false, true}) {
        const auto end = [&](float along, float inwards) {
          along += first == 0 ? dice_.about(0.05 * wobble) : inwards * wobble * dice_.between(-0.25, 0.4);
          const float across = static_cast<float>(edge) + dice_.about(0.075 * wobble);
          return slip_ + (level ? cv::Point2f(along, across) : cv::Point2f(across, along));
        };
        const cv::Point2f from = end(0, 1);
        const cv::Point2f to = end(3, -1);
        for (int pass = dice_.chance(0.08) ? 2 : 1; pass > 0; --pass)
          draw(ink_, freehand_line(from, to, 0.012F * wobble, dice_), pen, dice_);
      }
    }
  }

  void draw_figure(const Figure& figure, int cell, const Pen& pen, float least_radius) {
    const float radius =
        dice_.between(std::max(least_radius, 1.5F * pen.width_cells + 0.04F), dice_.chance(0.2) ? 0.54 : 0.44);
    const float squash = dice_.chance(0.4) ? dice_.between(0.55, 1) : dice_.between(0.85, 1);
    const float turn = dice_.about(0.17);
    const cv::Matx22f shape =
        cv::Matx22f(std::cos(turn), -std::sin(turn), std::sin(turn), std::cos(turn)) *
        (dice_.chance(0.65) ? cv::Matx22f(squash, dice_.about(0.12), 0, 1) : cv::Matx22f(1, 0, 0, squash));
    const float room = std::clamp(0.52F - radius, 0.06F, 0.28F);
    const cv::Point2f middle =
        middle_of(cell) + slip_ +
        cv::Point2f{dice_.between(-room, room), dice_.between(-room, room)} * dice_.between(0.3, 1);
    for (int pass = dice_.chance(0.15) ? dice_.random.uniform(2, 4) : 1; pass > 0; --pass) {
      for (Path path : figure) {
        const cv::Point2f shift = dice_.near(middle, pass > 1 ? 0.11 * radius : 0);
        for (cv::Point2f& at : path) at = shift + shape * at * radius;
        draw(ink_, path, {pen.width_cells, pen.depth * dice_.between(0.8, 1), pen.unevenness}, dice_);
      }
    }
  }

  void draw_mark(int cell) {
    const float wobble = dice_.chance(0.15) ? 0.1F : dice_.between(0.3, 1);
    Pen pen = dice_.chance(0.6) ? pen_of(width_, contrast_, dice_.between(0, 0.45))
                                : pen_of(dice_.scale(0.025, 0.11), dice_.scale(faintest_, 0.9), dice_.between(0, 0.45));
    // A few marks can barely be seen, so that the network is slow to call a cell with such a trace blank.
    if (dice_.chance(0.03)) pen = pen_of(0.03F, std::max(0.04F, faintest_ * dice_.between(0.4, 1)), 0.3F);
    const float pick = dice_.between(0, 1);
    const net::Kind kind = pick < 0.36   ? net::kBlank
                           : pick < 0.65 ? net::kCross
                           : pick < 0.93 ? net::kRing
                                         : net::kOther;
    labels_[cell] = kind;
    if (kind == net::kCross) {
      draw_figure(cross(wobble, dice_), cell, pen, 0.13F);
    } else if (kind == net::kRing) {
      draw_figure(ring(wobble, dice_), cell, pen, 0.12F);
    } else if (kind == net::kOther && dice_.chance(0.7)) {
      draw_figure(doodle(dice_), cell, pen, 0.2F);
    } else if (kind == net::kOther) {
      put_counter(cell);
    } else if (contrast_ > 0.3 && dice_.chance(0.12)) {
      // A mark that was wiped off leaves a ghost.
      draw_figure(dice_.chance(0.5) ? cross(1, dice_) : ring(1, dice_), cell,
                  {dice_.between(0.04, 0.12), std::min(0.03F, faintest_ * dice_.between(0.03, 0.15)), 0.8F}, 0.15F);
    }
  }

  /// Lays a coin, a brick or the like in a cell.
  void put_counter(int cell) {
    const cv::Point2f middle = dice_.near(middle_of(cell), 0.08);
    const cv::Point2f along = dice_.direction();
    const float radius = dice_.between(0.13, 0.42);
    const bool round = dice_.chance(0.5);
    const cv::Mat1f cover = field([&](cv::Point2f at) {
      at -= middle;
      const float out =
          round ? std::sqrt(at.dot(at)) : std::max(std::abs(at.dot(along)), std::abs(at.x * along.y - at.y * along.x));
      return ramp((radius - out) * net::kCellWidthPx);
    });
    picture_ += cover.mul((dice_.chance(0.8) ? dice_.between(0.05, 0.6) : dice_.between(1.3, 1.8)) - picture_);
  }

  /// Draws the line with which a winner strikes out three marks.
  void strike_through() {
    constexpr std::array<std::array<int, 2>, 8> kLines{
        {{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}}};
    const auto [first, step] = kLines[dice_.random.uniform(0, 8)];
    const cv::Point2f beyond = (middle_of(first + step) - middle_of(first)) * 0.3;
    draw(ink_,
         freehand_line(dice_.near(middle_of(first) - beyond, 0.08),
                       dice_.near(middle_of(first + 2 * step) + beyond, 0.08), 0.01F, dice_),
         pen_of(width_, contrast_, 0.3F), dice_);
    for (int cell = first; cell <= first + 2 * step; cell += step) {
      if (labels_[cell] == net::kBlank) labels_[cell].reset();
    }
  }

  /// Adds specks, smudges and the grain of the paper.
  void soil() {
    for (int count = dice_.chance(0.4) ? dice_.random.uniform(1, 12) : 0; count > 0; --count) {
      const cv::Point2f at = anywhere();
      draw(ink_, {at, dice_.near(at, 0.025)}, {dice_.between(0.02, 0.07), dice_.between(0.2, 1) * contrast_}, dice_);
    }
    picture_ =
        picture_.mul(1 + clouds(dice_.random.uniform(8, 40)) * std::min(0.06F, faintest_ * dice_.scale(0.01, 0.35)));
  }

  /// The sheet ends near the edge of the board.
  void show_table() {
    const float table = dice_.chance(0.8) ? dice_.between(0.02, 0.8) : dice_.between(1.1, 1.4);
    for (const cv::Point2f side : {cv::Point2f(1, 0), cv::Point2f(-1, 0), cv::Point2f(0, 1), cv::Point2f(0, -1)}) {
      if (dice_.chance(0.5)) continue;
      const cv::Point2f out = dice_.near(side, 0.04);
      const float edge = dice_.between(1.27, 1.75);
      const cv::Mat1f cover = field(
          [&](cv::Point2f at) { return ramp(((at - cv::Point2f(1.5F, 1.5F)).dot(out) - edge) * net::kCellWidthPx); });
      picture_ += cover.mul(table - picture_);
    }
  }

  /// A crease is lit on one side and shaded on the other, and a sharp fold also shows as a line.
  void crease() {
    const cv::Point2f middle = anywhere();
    const cv::Point2f across = dice_.direction();
    const float width = dice_.scale(0.03, 0.35);
    const float length = dice_.scale(0.4, 5);
    const float bend = dice_.about(0.12);
    const float step = dice_.between(0, 0.45) * std::min(1.0F, 0.25F + 4 * width);
    const float valley = dice_.about(0.5) * (length > 1.5 || width > 0.1 ? std::min(0.2F, 0.03F + width) : 0.02F);
    picture_ = picture_.mul(field([&](cv::Point2f at) {
      at -= middle;
      const float along = at.x * across.y - at.y * across.x;
      const float off = (at.dot(across) + bend * along * along) / width;
      const float fade = std::max(0.0F, 1 - along * along / (length * length));
      return 1 + fade * fade * (step * off / (1 + std::abs(off) + 0.15F * off * off) - valley / (1 + off * off));
    }));
  }

  /// Returns a mask of a rod with round ends, such as a pen, a finger or an arm.
  cv::Mat1f rod(float radius, float edge_cells, bool right_across = false) {
    const cv::Point2f along = dice_.direction();
    const cv::Point2f tip = anywhere() - along * (right_across ? 4 : 0);
    const float length = right_across || dice_.chance(0.75) ? 8 : dice_.between(0.3, 1.5);
    return field([&](cv::Point2f at) {
      const cv::Point2f away = at - tip - along * std::clamp((at - tip).dot(along), 0.0F, length);
      return ramp((radius - std::sqrt(away.dot(away))) / edge_cells);
    });
  }

  void cast_shadow() {
    // The narrowest shadows are those of cables and beams.
    const float radius = dice_.scale(0.07, 2);
    const cv::Mat1f shade = rod(radius, dice_.scale(0.03, 0.6), radius < 0.14);
    picture_ = picture_.mul(1 - shade * dice_.between(0.08, radius < 0.3 ? 0.4 : 0.66));
  }

  /// Labels as kOther the cells of which `cover` hides much, and takes the label from those of which it hides a little.
  void hide(const cv::Mat1f& cover) {
    for (int cell = 0; cell < 9; ++cell) {
      constexpr int kInsetPx = net::kRimPx + 3;
      const cv::Rect inner =
          net::window_of(cell) + cv::Point(kInsetPx, kInsetPx) - cv::Size(2 * kInsetPx, 2 * kInsetPx);
      const double share = cv::mean(cover(inner))[0];
      if (share > 0.08 && labels_[cell] != net::kOther) labels_[cell].reset();
      if (share > 0.3) labels_[cell] = net::kOther;
    }
  }

  void put_object() {
    const cv::Mat1f cover = rod(dice_.scale(0.1, 1.1), dice_.scale(0.03, 0.12));
    const float shade = dice_.chance(0.85) ? dice_.between(0.05, 0.85) : dice_.between(1.15, 1.5);
    picture_ += cover.mul((1 + clouds(dice_.random.uniform(4, 20)) * dice_.between(0.03, 0.3)) * shade - picture_);
    hide(cover);
  }

  void reflect_lamp() {
    const float radius = dice_.scale(0.06, 0.7);
    const float strength = dice_.between(0.15, 1);
    const cv::Point2f middle = anywhere();
    const cv::Mat1f veil =
        strength * (dice_.chance(0.4) ? rod(radius / 2, radius * dice_.between(0.2, 1)) : field([&](cv::Point2f at) {
          const float out = (at - middle).dot(at - middle) / (radius * radius);
          return 1 / (1 + out * out);
        }));
    picture_ += veil.mul(255 / paper_level_ - picture_);
    hide(cv::Mat1f(veil > 0.7) / 255);
  }

  cv::Mat1f photograph() {
    cv::Mat1f grey = picture_.mul(1 + clouds(3) * dice_.between(0, 0.25)) * paper_level_;
    cv::GaussianBlur(grey, grey, {5, 5}, blur_px_);
    cv::Mat1f noise(grey.size());
    dice_.random.fill(noise, cv::RNG::NORMAL, 0, paper_level_ * std::min(0.025F, faintest_ * dice_.scale(0.006, 0.14)));
    if (dice_.chance(0.5)) cv::GaussianBlur(noise * 1.6, noise, {3, 3}, 0.7);
    grey += noise;
    if (dice_.chance(0.3)) {
      // Webcams sharpen their pictures, which leaves a pale halo round each stroke.
      cv::Mat1f soft;
      cv::blur(grey, soft, {3, 3});
      grey += (grey - soft) * dice_.between(0.2, 1);
    }
    return cv::min(cv::Mat(cv::max(grey, 0)), 255);
  }

  Dice dice_;
  float blur_px_ = dice_.scale(0.3, 1);
  float paper_level_ = dice_.between(70, 245);
  /// The usual pen's width in cells and its contrast, and the least contrast of any mark on this board.
  float width_ = dice_.scale(0.025, 0.13);
  float contrast_ = std::max(dice_.scale(0.06, 0.9), dice_.scale(0.06, 0.5));
  float faintest_ = std::clamp(contrast_ * dice_.between(0.35, 1), 0.055F, 0.4F);
  /// How far the corners that were given miss the board.
  cv::Point2f slip_ = dice_.near({}, 0.045);
  /// The share of the light that each pixel returns, where bare paper is 1.
  cv::Mat1f picture_ = filled(1);
  cv::Mat1f ink_ = filled(0);
  std::array<std::optional<net::Kind>, 9> labels_;
};

}  // namespace

Sketch draw_sketch(cv::RNG& random) { return Sketcher(random).draw_all(); }

}  // namespace ttt::training
