#include "sim/camera/render.hpp"

#include <opencv2/core/hal/hal.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <tuple>

#include "sim/kinematics.hpp"

namespace ttt::sim {

/// Keeps the picture that was made last, for as long as its key stays the same.
template <typename Key>
class KeptPicture {
 public:
  template <typename Make>
  const cv::Mat& get(const Key& key, Make make) {
    if (key_ != key) {
      picture_ = make();
      key_ = key;
    }
    return picture_;
  }

 private:
  std::optional<Key> key_;
  cv::Mat picture_;
};

namespace {

constexpr double kStudMm = 8;
constexpr double kPlateRimMm = 48;
constexpr double kBrickHeightMm = 9.6;
constexpr double kPlatformHeightMm = 16;
constexpr double kTrolleyHeightMm = 56;
constexpr Colour kTable{96, 140, 178};
constexpr Colour kBlack{40, 38, 38};
constexpr Colour kYellow{40, 190, 228};
constexpr Colour kRed{40, 40, 180};
constexpr Colour kSkin{125, 150, 205};

cv::Scalar paint(const Colour& colour, double light = 1) { return cv::Scalar(colour[0], colour[1], colour[2]) * light; }

cv::Rect2d plate_of(const PlantSpec& spec) {
  if (spec.polar) {
    return {-kPlateRimMm, -kPlateRimMm, std::ranges::max(spec.columns_mm) + 3 * kPlateRimMm,
            std::ranges::max(spec.rows_mm) + 3 * kPlateRimMm};
  }
  return {-kPlateRimMm, -kPlateRimMm, spec.axes[0].length_mm + 2 * kPlateRimMm,
          spec.axes[1].length_mm + 2 * kPlateRimMm};
}

/// A pinhole camera, which projects millimetres on and above the table to pixels.
class Lens {
 public:
  Lens(const Viewing& viewing, cv::Rect2d plate) {
    const Pose& pose = viewing.pose;
    const auto rotation = [](double degrees, int from, int to) {
      cv::Matx44d turn = cv::Matx44d::eye();
      turn(from, from) = turn(to, to) = std::cos(degrees * std::numbers::pi / 180);
      turn(to, from) = std::sin(degrees * std::numbers::pi / 180);
      turn(from, to) = -turn(to, from);
      return turn;
    };
    const cv::Point2d middle = (plate.tl() + plate.br()) / 2 - cv::Point2d(pose.nudge_mm.x, pose.nudge_mm.y);
    const cv::Matx44d centred(1, 0, 0, -middle.x, 0, 1, 0, -middle.y, 0, 0, -1, 0, 0, 0, 0, 1);
    // The lens is chosen so that a baseplate of any size fills the picture alike.
    const double focal_px = 1.4 * viewing.height * 384 / std::max(plate.width, plate.height);
    const cv::Matx33d optics(focal_px, 0, viewing.width / 2.0, 0, focal_px, viewing.height / 2.0, 0, 0, 1);
    projection_ = optics * cv::Matx34d(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, pose.distance_mm) *
                  rotation(-pose.tilt_degrees, 1, 2) * rotation(-pose.lean_degrees, 0, 2) *
                  rotation(pose.turn_degrees, 0, 1) * centred;
  }

  [[nodiscard]] cv::Point2d pixel(cv::Point2d mm, double height_mm = 0) const {
    const cv::Vec3d at = projection_ * cv::Vec4d(mm.x, mm.y, height_mm, 1);
    return {at[0] / at[2], at[1] / at[2]};
  }
  [[nodiscard]] cv::Matx33d table_to_picture() const {
    return projection_ * cv::Matx43d(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1);
  }

 private:
  cv::Matx34d projection_;
};

cv::Rect2d box_at(Point centre, Point size) { return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y}; }

/// Draws solids, each over those before it.
class Painter {
 public:
  Painter(cv::Mat picture, const Lens& lens) : picture_(std::move(picture)), lens_(lens) {}

  using Corners = std::array<cv::Point2d, 4>;
  static Corners corners_of(cv::Rect2d mm) { return {{mm.tl(), {mm.br().x, mm.y}, mm.br(), {mm.x, mm.br().y}}}; }

  void box(cv::Rect2d mm, double bottom_mm, double top_mm, const Colour& colour) {
    prism(corners_of(mm), bottom_mm, top_mm, colour);
  }

  void prism(const Corners& mm, double bottom_mm, double top_mm, const Colour& colour) {
    std::vector<cv::Point> outline = face(mm, top_mm);
    for (const cv::Point corner : face(mm, bottom_mm)) outline.push_back(corner);
    std::vector<cv::Point> hull;
    cv::convexHull(outline, hull);
    cv::fillConvexPoly(picture_, hull, paint(colour, 0.72), cv::LINE_AA, kFractionBits);
    cv::fillConvexPoly(picture_, face(mm, top_mm), paint(colour), cv::LINE_AA, kFractionBits);
  }

  void flat(cv::Rect2d mm, const Colour& colour) {
    cv::fillConvexPoly(picture_, face(corners_of(mm), 0), paint(colour), cv::LINE_AA, kFractionBits);
  }

  void piece(Point centre, double bottom_mm, const Colour& colour) {
    const cv::Rect2d mm = box_at(centre, {kPieceMm, kPieceMm});
    box(mm, bottom_mm, bottom_mm + kBrickHeightMm, colour);
    for (int stud = 0; stud < 16; ++stud) {
      const cv::Point2d at = mm.tl() + (cv::Point2d(cv::Point(stud % 4, stud / 4)) + cv::Point2d(0.5, 0.5)) * kStudMm;
      const cv::Point middle = subpixel(at, bottom_mm + kBrickHeightMm);
      const double radius = cv::norm(subpixel(at + cv::Point2d(2.4, 0), bottom_mm + kBrickHeightMm) - middle);
      cv::circle(picture_, middle, cvRound(radius), paint(colour, 0.86), 1, cv::LINE_AA, kFractionBits);
    }
  }

  /// The shadow that a piece throws on the baseplate.
  void shadow(Point centre, const Colour& baseplate) {
    const cv::Rect2d mm = box_at({centre.x + 3, centre.y + 4}, {kPieceMm, kPieceMm});
    cv::fillConvexPoly(picture_, face(corners_of(mm), 0), paint(baseplate, 0.7), cv::LINE_AA, kFractionBits);
  }

  void hand(Point palm) {
    const auto limb = [&](cv::Point2d from, cv::Point2d to, double width_mm, double light) {
      constexpr double kHeightMm = 70;
      const cv::Point2d origin(palm.x, palm.y);
      const double px_per_mm =
          cv::norm(lens_.pixel(origin, kHeightMm) - lens_.pixel(origin + cv::Point2d(1, 0), kHeightMm));
      cv::line(picture_, subpixel(origin + from, kHeightMm), subpixel(origin + to, kHeightMm), paint(kSkin, light),
               std::max(1, cvRound(width_mm * px_per_mm)), cv::LINE_AA, kFractionBits);
    };
    limb({0, 30}, {60, 330}, 56, 0.9);
    for (int finger = 0; finger < 4; ++finger) limb({-24.0 + 16 * finger, -20}, {-39.0 + 24 * finger, -88}, 15, 0.95);
    limb({-25, 15}, {-68, -22}, 18, 0.95);
    limb({0, -5}, {0, 12}, 72, 1);
  }

 private:
  static constexpr int kFractionBits = 4;

  [[nodiscard]] cv::Point subpixel(cv::Point2d mm, double height_mm) const {
    return lens_.pixel(mm, height_mm) * (1 << kFractionBits);
  }
  [[nodiscard]] std::vector<cv::Point> face(const Corners& mm, double height_mm) const {
    return {subpixel(mm[0], height_mm), subpixel(mm[1], height_mm), subpixel(mm[2], height_mm),
            subpixel(mm[3], height_mm)};
  }

  cv::Mat picture_;
  Lens lens_;
};

cv::Mat draw_baseplate(const Viewing& viewing, const Lens& lens, cv::Rect2d plate) {
  constexpr int kStudPx = 12;
  cv::Mat stud(4 * kStudPx, 4 * kStudPx, CV_8UC3, paint(viewing.baseplate));
  cv::circle(stud, {27, 28}, 14, paint(viewing.baseplate, 0.68), cv::FILLED);
  cv::circle(stud, {22, 22}, 14, paint(viewing.baseplate, 1.25), cv::FILLED);
  cv::circle(stud, {24, 24}, 13, paint(viewing.baseplate, 1.03), cv::FILLED);
  cv::resize(stud, stud, {kStudPx, kStudPx}, 0, 0, cv::INTER_AREA);
  const cv::Mat studs = cv::repeat(stud, cvRound(plate.height / kStudMm), cvRound(plate.width / kStudMm));

  constexpr double kStepMm = kStudMm / kStudPx;
  cv::Mat picture;
  cv::warpPerspective(studs, picture,
                      lens.table_to_picture() * cv::Matx33d(kStepMm, 0, plate.x, 0, kStepMm, plate.y, 0, 0, 1),
                      {viewing.width, viewing.height}, cv::INTER_LINEAR, cv::BORDER_CONSTANT, paint(kTable));
  return picture;
}

/// The lines are strips of tape, black unless the baseplate is nearly black itself.
void draw_lines(Painter& painter, const PlantSpec& spec, const Colour& baseplate) {
  constexpr double kLineMm = 3;
  constexpr double kDarkestForBlackLines = 75;
  constexpr Colour kWhite{225, 225, 225};
  const Colour& colour = (baseplate[0] + baseplate[1] + baseplate[2]) / 3 < kDarkestForBlackLines ? kWhite : kBlack;
  const auto edges = [](const std::array<double, 3>& centres) {
    const double half_cell = (centres[2] - centres[0]) / 4;
    return std::array{centres[0] - half_cell, std::midpoint(centres[0], centres[1]),
                      std::midpoint(centres[1], centres[2]), centres[2] + half_cell};
  };
  const std::array<double, 4> xs = edges(spec.columns_mm);
  const std::array<double, 4> ys = edges(spec.rows_mm);
  const Point middle{std::midpoint(xs[0], xs[3]), std::midpoint(ys[0], ys[3])};
  for (const double x : xs) painter.flat(box_at({x, middle.y}, {kLineMm, ys[3] - ys[0] + kLineMm}), colour);
  for (const double y : ys) painter.flat(box_at({middle.x, y}, {xs[3] - xs[0] + kLineMm, kLineMm}), colour);
}

void draw_arm(Painter& painter, const PlantSpec& spec, Point grip) {
  const auto part = [&](cv::Rect2d on_arm, double bottom_mm, double top_mm, const Colour& colour) {
    Painter::Corners corners = Painter::corners_of(on_arm);
    for (cv::Point2d& corner : corners) {
      const Point at = on_head(spec, grip, {corner.x, corner.y});
      corner = {at.x, at.y};
    }
    painter.prism(corners, bottom_mm, top_mm, colour);
  };
  const double reach_mm = distance_mm(spec.arm.pivot, grip);
  painter.box(box_at(spec.arm.pivot, {56, 56}), 0, 40, kBlack);
  for (const double side : {-21.0, 21.0}) part(box_at({-8, side}, {40, 8}), kPlatformHeightMm, 40, kBlack);
  part({-reach_mm, -12, reach_mm - 52, 24}, 40, kTrolleyHeightMm, kYellow);
  part(box_at({-44, 0}, {32, 56}), 40, kTrolleyHeightMm, kRed);
}

cv::Mat draw_empty_table(const PlantSpec& spec, const Viewing& viewing, const Lens& lens) {
  const cv::Rect2d plate = plate_of(spec);
  cv::Mat picture = draw_baseplate(viewing, lens, plate);
  Painter painter(picture, lens);
  if (viewing.lines) draw_lines(painter, spec, viewing.baseplate);
  for (const double x : {plate.x + 8, plate.br().x - 24}) {
    if (!spec.polar) painter.box({x, plate.y, 16, plate.height}, 0, kBrickHeightMm, kBlack);
  }
  return picture;
}

void draw_robot(Painter& painter, const PlantSpec& spec, const Shot& shot) {
  const Viewing& viewing = shot.viewing;
  const cv::Rect2d plate = plate_of(spec);
  std::vector<LoosePiece> pieces{{game::Piece::kRobot, spec.robot_reference},
                                 {game::Piece::kVisitor, spec.visitor_reference}};
  pieces.insert(pieces.end(), shot.pieces.begin(), shot.pieces.end());
  for (const LoosePiece& piece : pieces) painter.shadow(piece.centre, viewing.baseplate);
  painter.box(box_at(spec.platform, kPlatformMm), 0, kPlatformHeightMm, kBlack);
  for (const LoosePiece& piece : pieces) {
    painter.piece(piece.centre, piece.on_platform ? kPlatformHeightMm : 0,
                  piece.side == game::Piece::kRobot ? viewing.robot : viewing.visitor);
  }

  const Point grip = shot.grip_point;
  if (shot.holding) painter.piece(grip, kPlatformHeightMm, viewing.robot);
  if (spec.polar) return draw_arm(painter, spec, grip);
  for (const double side : {-21.0, 21.0})
    painter.box(box_at({grip.x + side, grip.y - 8}, {8, 40}), kPlatformHeightMm, 40, kBlack);
  painter.box({plate.x + 8, grip.y - 52, plate.width - 16, 24}, 40, kTrolleyHeightMm, kYellow);
  painter.box(box_at({grip.x + 8, grip.y - 28}, {64, 48}), 40, kTrolleyHeightMm + 16, kRed);
}

/// Returns how much light reaches each pixel, where 128 is the usual. Light is smooth, so a coarse grid is enough.
cv::Mat light_map(const Shot& shot, const Lens& lens) {
  constexpr int kStepPx = 8;
  constexpr double kPenumbraMm = 16;
  constexpr double kGamma = 2.2;
  const Viewing& viewing = shot.viewing;
  // Automatic exposure makes up for most of a change in the room's light.
  const double exposure = 128 * viewing.exposure * std::pow(shot.lighting.room, 0.15);
  const cv::Matx33d to_table = lens.table_to_picture().inv();
  cv::Mat3b coarse(viewing.height / kStepPx, viewing.width / kStepPx);
  for (int y = 0; y < coarse.rows; ++y) {
    for (int x = 0; x < coarse.cols; ++x) {
      double light = exposure * (1 + viewing.slope.x * (2.0 * x / coarse.cols - 1) +
                                 viewing.slope.y * (2.0 * y / coarse.rows - 1));
      if (const std::optional<Shadow>& shadow = shot.lighting.shadow) {
        const cv::Vec3d at = to_table * cv::Vec3d((x + 0.5) * kStepPx, (y + 0.5) * kStepPx, 1);
        const double outside_mm = distance_mm({at[0] / at[2], at[1] / at[2]}, shadow->centre) - shadow->radius_mm;
        light *= std::lerp(std::pow(shadow->light_left, 1 / kGamma), 1.0,
                           std::clamp(outside_mm / kPenumbraMm + 0.5, 0.0, 1.0));
      }
      coarse(y, x) = cv::Vec3d(1 - viewing.warmth, 1, 1 + viewing.warmth) * light;
    }
  }
  cv::Mat map;
  cv::resize(coarse, map, {viewing.width, viewing.height});
  return map;
}

/// Drawing fresh noise would take longer than all the rest, so each row takes a random stretch of one long table. Its
/// first row holds what is added, and its second what is taken away.
cv::Mat noise_table(double deviation, int size) {
  static constexpr double kTableDeviation = 32;
  cv::Mat1b normal(1, size);
  cv::RNG(1).fill(normal, cv::RNG::NORMAL, 128, kTableDeviation);
  cv::Mat1b table(2, size);
  for (const int row : {0, 1}) {
    const double gain = (row == 0 ? 1 : -1) * deviation / kTableDeviation;
    normal.convertTo(table.row(row), CV_8U, gain, -128 * gain);
  }
  return table;
}

hal::Image with_noise(const cv::Mat& picture, double deviation, Seed seed) {
  constexpr int kStarts = 1 << 16;
  thread_local KeptPicture<double> kept;
  const cv::Mat& table = kept.get(deviation, [&] { return noise_table(deviation, 2 * kStarts); });
  Random random(seed);
  const int row_bytes = 3 * picture.cols;
  hal::Image image{picture.cols, picture.rows, {}};
  image.pixels.reserve(picture.total() * 3);
  std::vector<std::uint8_t> row(static_cast<std::size_t>(row_bytes));
  for (int y = 0; y < picture.rows; ++y) {
    const int start = random.below(kStarts);
    cv::hal::add8u(picture.ptr(y), 0, table.ptr(0) + start, 0, row.data(), 0, row_bytes, 1, nullptr);
    cv::hal::sub8u(row.data(), 0, table.ptr(1) + start, 0, row.data(), 0, row_bytes, 1, nullptr);
    image.pixels.insert(image.pixels.end(), row.begin(), row.end());
  }
  return image;
}

cv::Mat draw_without_noise(const PlantSpec& spec, const Shot& shot) {
  // A soak builds a new robot for every game, so these outlive a renderer.
  using Centres = std::array<double, 3>;
  thread_local KeptPicture<std::tuple<cv::Rect2d, cv::Matx33d, cv::Size, Colour, bool, bool, Centres, Centres>> table;
  thread_local KeptPicture<std::tuple<cv::Rect2d, Viewing, Lighting>> light;
  const Viewing& viewing = shot.viewing;
  const cv::Rect2d plate = plate_of(spec);
  const Lens lens(viewing, plate);
  cv::Mat picture = table
                        .get({plate,
                              lens.table_to_picture(),
                              {viewing.width, viewing.height},
                              viewing.baseplate,
                              viewing.lines,
                              spec.polar,
                              spec.columns_mm,
                              spec.rows_mm},
                             [&] { return draw_empty_table(spec, viewing, lens); })
                        .clone();
  Painter painter(picture, lens);
  draw_robot(painter, spec, shot);
  if (viewing.hand) painter.hand(*viewing.hand);
  cv::multiply(picture, light.get({plate, viewing, shot.lighting}, [&] { return light_map(shot, lens); }), picture,
               1.0 / 128);
  if (viewing.mirrored) cv::flip(picture, picture, 1);
  return picture;
}

}  // namespace

struct Renderer::LastPicture {
  KeptPicture<Shot> kept;
};

Renderer::Renderer(const PlantSpec& spec) : spec_(spec), last_(std::make_unique<LastPicture>()) {}
Renderer::~Renderer() = default;

hal::Image Renderer::render(const Shot& shot) {
  Shot still = shot;
  still.seed = 0;
  const cv::Mat& picture = last_->kept.get(still, [&] { return draw_without_noise(spec_, shot); });
  return with_noise(picture, shot.viewing.noise, shot.seed);
}

std::array<Point, 4> Renderer::board_corners(const Viewing& viewing) const {
  const Lens lens(viewing, plate_of(spec_));
  const auto corner = [&](double right, double down) {
    const cv::Point2d at = lens.pixel({std::lerp(spec_.columns_mm[0], spec_.columns_mm[2], right),
                                       std::lerp(spec_.rows_mm[0], spec_.rows_mm[2], down)});
    return Point{viewing.mirrored ? viewing.width - 1 - at.x : at.x, at.y};
  };
  // The corners lie half a cell beyond the outer centres, which are two cells apart.
  return {corner(-0.25, -0.25), corner(1.25, -0.25), corner(1.25, 1.25), corner(-0.25, 1.25)};
}

}  // namespace ttt::sim
