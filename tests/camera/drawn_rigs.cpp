#include "tests/camera/drawn_rigs.hpp"

#include <opencv2/imgproc.hpp>

#include <functional>
#include <map>

#include "vision/camera/mat.hpp"

namespace ttt::test {
namespace {

using cv::Point2d;
using cv::Scalar;

constexpr int kCell = 100;
const Scalar kPaper(215, 220, 222);
const Scalar kInk(70, 45, 40);

/// A sheet five cells wide with the board in its middle. Lengths are in cells, from the board's corner.
class Sheet {
 public:
  Sheet(const Scalar& background, Seed seed) : random(seed), picture(5 * kCell, 5 * kCell, CV_8UC3, background) {}

  Point2d near(Point2d at, double reach) {
    return at + Point2d(random.uniform(-reach, reach), random.uniform(-reach, reach));
  }
  void line(Point2d from, Point2d to, double width, const Scalar& colour) {
    cv::line(picture, pixel(from), pixel(to), colour, cvRound(width * kCell), cv::LINE_AA);
  }
  void grid(double width, const Scalar& colour, bool border, double wobble = 0) {
    for (int edge = border ? 0 : 1; edge <= (border ? 3 : 2); ++edge) {
      line(near(Point2d(edge, 0), wobble), near(Point2d(edge, 3), wobble), width, colour);
      line(near(Point2d(0, edge), wobble), near(Point2d(3, edge), wobble), width, colour);
    }
  }
  void disc(Point2d at, double width, const Scalar& colour) {
    cv::circle(picture, pixel(at), cvRound(width * kCell / 2), colour, cv::FILLED, cv::LINE_AA);
  }
  void square(Point2d at, double width, double degrees, const Scalar& colour) {
    std::array<cv::Point2f, 4> corners;
    cv::RotatedRect(pixel(at), cv::Size2d(width * kCell, width * kCell), static_cast<float>(degrees))
        .points(corners.data());
    cv::fillConvexPoly(picture, std::vector<cv::Point>(corners.begin(), corners.end()), colour, cv::LINE_AA);
  }
  /// Draws an X or an O. `wobble` is 0 for a printed one and 1 for a quick hand.
  void mark(bool cross, Point2d at, double width, double stroke, const Scalar& colour, double wobble = 0) {
    const double reach = 0.14 * width * wobble;
    if (cross) {
      for (const Point2d arm : {Point2d(0.45, 0.45) * width, Point2d(0.45, -0.45) * width}) {
        line(near(at - arm, reach), near(at + arm, reach), stroke, colour);
      }
      return;
    }
    const cv::Size radii = cv::Point(near(Point2d(width, width) / 2, reach / 2) * kCell);
    cv::ellipse(picture, pixel(at), radii, random.uniform(0, 360), 0, 360 - wobble * random.uniform(0, 30), colour,
                cvRound(stroke * kCell), cv::LINE_AA);
  }
  static cv::Point pixel(Point2d at) { return (at + Point2d(1, 1)) * kCell; }

  Random random;
  cv::Mat picture;
};

struct Rig {
  Scalar background;
  std::function<void(Sheet&)> board;
  std::function<void(Sheet&, bool cross, Point2d middle)> piece;
};

void each_cell(const std::function<void(game::Cell, Point2d)>& draw) {
  for (const game::Cell cell : game::kCells) draw(cell, {cell.column() + 0.5, cell.row() + 0.5});
}

void draw_by_hand(Sheet& sheet, bool cross, Point2d middle, double stroke, const Scalar& ink) {
  const double fading = sheet.random.uniform(0, 0.3);
  sheet.mark(cross, sheet.near(middle, 0.1), sheet.random.uniform(0.4, 0.75), stroke,
             ink * (1 - fading) + kPaper * fading, 1);
}

/// Draws a coloured block with a shaded side and a shadow.
void draw_block(Sheet& sheet, Point2d middle, double width, const Scalar& colour, const Scalar& shadow) {
  const Point2d at = sheet.near(middle, 0.42 - width * 0.6);
  const double degrees = sheet.random.uniform(0, 90);
  sheet.square(at + Point2d(0.08, 0.07), width, degrees, shadow);
  sheet.square(at, width, degrees, colour * 0.7);
  sheet.square(at + (middle - Point2d(1.5, 3)) * 0.04, width, degrees, colour);
}

auto discs(double width, const Scalar& visitor, const Scalar& robot) {
  return [=](Sheet& sheet, bool cross, Point2d middle) {
    sheet.disc(sheet.near(middle, 0.08), width, (cross ? visitor : robot) * sheet.random.uniform(0.92, 1.05));
  };
}

auto tiles(const Scalar& tile, const Scalar& shadow) {
  return [=](Sheet& sheet, bool cross, Point2d middle) {
    const Point2d at = sheet.near(middle, 0.08);
    const double degrees = sheet.random.uniform(-15, 15);
    sheet.square(at + Point2d(0.03, 0.04), 0.68, degrees, shadow);
    sheet.square(at, 0.68, degrees, tile);
    sheet.mark(cross, at, 0.42, 0.06, kInk);
  };
}

/// Prints lines across the whole sheet, `pitch` apart.
void rule(Sheet& sheet, double pitch, bool squared, const Scalar& colour) {
  const double start = sheet.random.uniform(-1, pitch - 1);
  const double slant = sheet.random.uniform(-0.2, 0.2);
  for (int line = 0; line * pitch < 5; ++line) {
    const double at = start + line * pitch;
    sheet.line({-1, at}, {4, at + slant}, 0.01, colour);
    if (squared) sheet.line({at, -1}, {at - slant, 4}, 0.01, colour);
  }
}

void chequer(Sheet& sheet, const Scalar& odd, const Scalar& even) {
  each_cell([&](game::Cell cell, Point2d at) { sheet.square(at, 1, 0, cell.number % 2 == 1 ? odd : even); });
}

auto handwriting(double stroke, const Scalar& ink) {
  return [=](Sheet& sheet, bool cross, Point2d middle) { draw_by_hand(sheet, cross, middle, stroke, ink); };
}

const Scalar kGraphite(140, 140, 142);
const Scalar kPrint(205, 190, 180);

const std::map<std::string, Rig> kRigs{
    {"pencil", {kPaper, [](Sheet& sheet) { sheet.grid(0.02, kGraphite, false, 0.1); }, handwriting(0.02, kGraphite)}},
    {"pencil_on_squared_paper",
     {kPaper,
      [](Sheet& sheet) {
        rule(sheet, 0.25, true, kPrint);
        sheet.grid(0.02, kGraphite, true, 0.05);
      },
      handwriting(0.02, kGraphite)}},
    {"ballpoint_on_ruled_paper",
     {kPaper,
      [](Sheet& sheet) {
        rule(sheet, 0.37, false, kPrint * 0.85);
        sheet.grid(0.02, {150, 60, 40}, false, 0.1);
      },
      handwriting(0.02, {150, 60, 40})}},
    {"red_marker",
     {kPaper, [](Sheet& sheet) { sheet.grid(0.05, kInk, false, 0.1); }, handwriting(0.05, {70, 60, 200})}},
    {"marker_on_chequers",
     {kPaper, [](Sheet& sheet) { chequer(sheet, {120, 170, 130}, kPaper); }, handwriting(0.04, kInk)}},
    {"chalk",
     {{55, 70, 50}, [](Sheet& sheet) { sheet.grid(0.04, kPaper, false, 0.1); }, handwriting(0.04, kPaper * 0.9)}},
    {"chessboard",
     {{60, 85, 120},
      [](Sheet& sheet) { chequer(sheet, {150, 190, 215}, {60, 110, 70}); },
      discs(0.6, {30, 28, 28}, {50, 50, 200})}},
    {"ballpoint",
     {kPaper, [](Sheet& sheet) { sheet.grid(0.02, kInk, false, 0.08); },
      [](Sheet& sheet, bool cross, Point2d middle) { draw_by_hand(sheet, cross, middle, 0.01, kInk); }}},
    {"felt_pen",
     {kPaper, [](Sheet& sheet) { sheet.grid(0.05, kInk, false, 0.1); },
      [](Sheet& sheet, bool cross, Point2d middle) { draw_by_hand(sheet, cross, middle, 0.05, kInk); }}},
    {"two_pens",
     {kPaper, [](Sheet& sheet) { sheet.grid(0.04, kInk, true, 0.03); },
      [](Sheet& sheet, bool cross, Point2d middle) {
        draw_by_hand(sheet, cross, middle, 0.03, cross ? Scalar(60, 50, 190) : Scalar(160, 70, 30));
      }}},
    {"screen",
     {{35, 25, 20},
      [](Sheet& sheet) { sheet.grid(0.04, kPaper, false); },
      [](Sheet& sheet, bool cross, Point2d middle) { sheet.mark(cross, middle, 0.7, 0.1, kPaper); }}},
    {"wooden_tiles",
     {{60, 85, 120}, [](Sheet& sheet) { sheet.grid(0.08, {40, 55, 80}, true); }, tiles({150, 190, 215}, {35, 50, 70})}},
    {"white_tiles", {kPaper * 0.9, [](Sheet& sheet) { sheet.grid(0.05, kInk, true); }, tiles(kPaper, kPaper * 0.6)}},
    {"large_stones",
     {{60, 190, 215},
      [](Sheet& sheet) { sheet.grid(0.05, {30, 30, 30}, true); },
      discs(0.86, {30, 28, 28}, {230, 230, 228})}},
    {"pale_stones",
     {{185, 188, 186},
      [](Sheet& sheet) { sheet.grid(0.06, {30, 30, 30}, true); },
      discs(0.7, {30, 28, 28}, {222, 222, 220})}},
    {"grey_stones",
     {kPaper, [](Sheet& sheet) { sheet.grid(0.03, kInk, true); }, discs(0.6, {30, 28, 28}, {125, 125, 125})}},
    {"thick_walls",
     {{50, 48, 48},
      [](Sheet& sheet) { sheet.grid(0.3, kPaper, true); },
      [](Sheet& sheet, bool cross, Point2d middle) {
        sheet.mark(cross, sheet.near(middle, 0.04), 0.48, 0.12, kPaper);
      }}},
    {"holes",
     {{120, 165, 200},
      [](Sheet& sheet) { each_cell([&](game::Cell, Point2d at) { sheet.disc(at, 0.4, {60, 85, 110}); }); },
      discs(0.62, {50, 50, 190}, {70, 150, 50})}},
    {"numbered",
     {kPaper,
      [](Sheet& sheet) {
        sheet.grid(0.04, kInk, true);
        each_cell([&](game::Cell cell, Point2d at) {
          cv::putText(sheet.picture, std::to_string(cell.number), Sheet::pixel(at + Point2d(-0.12, 0.12)),
                      cv::FONT_HERSHEY_SIMPLEX, 1.2, kInk, 3, cv::LINE_AA);
        });
      },
      discs(0.65, {50, 50, 190}, {40, 190, 220})}},
    {"chequered",
     {kPaper, [](Sheet& sheet) { chequer(sheet, {70, 70, 70}, kPaper * 0.9); },
      discs(0.55, {50, 50, 190}, {190, 110, 30})}},
    {"small_blocks",
     {kPaper, [](Sheet& sheet) { sheet.grid(0.02, kInk, true); },
      [](Sheet& sheet, bool cross, Point2d middle) {
        draw_block(sheet, middle, 0.3, cross ? Scalar(60, 150, 50) : Scalar(40, 200, 225), kPaper * 0.62);
      }}},
    {"red_and_orange",
     {{45, 42, 40},
      [](Sheet& sheet) { sheet.grid(0.1, kPaper, false); },
      [](Sheet& sheet, bool cross, Point2d middle) {
        draw_block(sheet, middle, 0.5, cross ? Scalar(45, 45, 200) : Scalar(40, 130, 230), {30, 28, 26});
      }}},
};

}  // namespace

std::vector<std::string> drawn_rigs() {
  std::vector<std::string> names;
  names.reserve(kRigs.size());
  for (const auto& [name, rig] : kRigs) names.push_back(name);
  return names;
}

vision::KnownPhoto draw_rig(const std::string& rig, const game::Board& board, Seed seed) {
  const Rig& kind = kRigs.at(rig);
  Sheet sheet(kind.background, seed);
  kind.board(sheet);
  each_cell([&](game::Cell cell, Point2d middle) {
    if (board.at(cell) != game::Piece::kEmpty) kind.piece(sheet, board.at(cell) == game::Piece::kVisitor, middle);
  });

  vision::KnownPhoto photo{.board = board, .name = rig};
  std::vector<cv::Point2f> flat;
  std::vector<cv::Point2f> seen;
  for (const Point2d corner : {Point2d(0, 0), Point2d(3, 0), Point2d(3, 3), Point2d(0, 3)}) {
    const Point2d at = (sheet.near(corner, 0.12) + Point2d(0.7, 0.7)) * 80;
    const Point2d told = sheet.near(at, 3);  // Nobody clicks on the very corner.
    photo.corners.points[flat.size()] = {told.x, told.y};
    flat.emplace_back(Sheet::pixel(corner));
    seen.emplace_back(at);
  }
  cv::Mat picture;
  cv::warpPerspective(sheet.picture, picture, cv::getPerspectiveTransform(flat, seen), {352, 352}, cv::INTER_LINEAR,
                      cv::BORDER_REPLICATE);
  cv::GaussianBlur(picture, picture, {}, sheet.random.uniform(0.5, 1.1));

  cv::RNG random(seed + 1);
  cv::Mat light(2, 2, CV_8UC3);
  const double exposure = sheet.random.uniform(80, 125);
  for (cv::Vec3b& corner : cv::Mat3b(light)) corner = cv::Vec3d::all(exposure * sheet.random.uniform(0.85, 1.08));
  cv::multiply(light, Scalar(sheet.random.uniform(0.9, 1.05), 1, sheet.random.uniform(0.9, 1.05)), light);
  cv::resize(light, light, picture.size());
  cv::multiply(picture, light, picture, 1.0 / 128);
  cv::Mat noise(picture.size(), CV_16SC3);
  random.fill(noise, cv::RNG::NORMAL, Scalar::all(0), Scalar::all(3));
  cv::add(picture, noise, picture, cv::noArray(), CV_8U);
  photo.image = vision::to_image(picture);
  return photo;
}

game::Board random_board(Random& random) {
  game::Board board;
  for (const game::Cell cell : game::kCells) {
    board = board.with(cell, random.pick(std::array{game::Piece::kEmpty, game::Piece::kVisitor, game::Piece::kRobot}));
  }
  return board;
}

}  // namespace ttt::test
