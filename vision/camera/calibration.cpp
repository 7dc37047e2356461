#include "vision/camera/calibration.hpp"

#include <fmt/core.h>

#include <mutex>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "vision/camera/learned.hpp"
#include "vision/camera/mat.hpp"
#include "vision/camera/photo.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

StoredPhoto store(const KnownPhoto& photo) {
  constexpr double kLeastShareInPicture = 0.85;
  constexpr int kJpegQuality = 95;
  // The corners are rounded as the file will have them, so that a loaded calibration reads exactly alike.
  const Corners corners = parse_corners(photo.corners.text());
  const View view = rectify(as_mat(photo.image), corners, kept_area());
  if (cv::mean(view.part(board_with_margin(0)).seen)[0] < kLeastShareInPicture * 255) {
    throw bad_input(codes::kBadCorners,
                    fmt::format("The corners \"{}\" put much of the board outside {}, which is {} by {} pixels.",
                                corners.text(), photo.name, photo.image.width, photo.image.height),
                    "Measure them in the photograph as it is shown upright, at its full size.");
  }
  return {.board = photo.board,
          .width = photo.image.width,
          .height = photo.image.height,
          .corners = corners,
          .markers = find_markers(photo.image),
          .jpeg = encode_image(to_image(view.colours), ".jpg", kJpegQuality)};
}

View view_of(const StoredPhoto& photo, const std::string& name) {
  const hal::Image image = decode_image(photo.jpeg, name);
  if (cv::Size(image.width, image.height) != kept_area().size()) {
    throw bad_input(codes::kBadCalibration, fmt::format("The size of {} is wrong.", name),
                    "Run `ttt calibrate` again.");
  }
  return {kept_area(), as_mat(image).clone(), seen_part({photo.width, photo.height}, photo.corners, kept_area())};
}

std::shared_ptr<Calibration::Learned> learn_from_stored(std::vector<StoredPhoto> photos,
                                                        const std::vector<std::string>& names) {
  end_opencv_threads();
  std::vector<View> views;
  std::vector<KnownView> known_views;
  for (std::size_t at = 0; at < photos.size(); ++at) {
    views.push_back(view_of(photos[at], names[at]));
    known_views.push_back({views.back().part(reading_area()), photos[at].board, names[at]});
  }
  auto learned = std::make_shared<Calibration::Learned>();
  learn_cells(known_views, *learned);
  for (std::size_t at = 0; at < photos.size(); ++at) {
    learned->landmarks.push_back(
        learn_landmarks(photos[at], views[at], segment(known_views[at].view, learned->pieces)));
  }
  learned->first_view = views.front();
  learned->photos = std::move(photos);
  return learned;
}

}  // namespace

Calibration Calibration::learn(std::span<const KnownPhoto> photos) {
  if (photos.size() > kMostPhotos) {
    throw bad_input(codes::kBadCall, fmt::format("A calibration takes at most {} photographs.", kMostPhotos),
                    "One to three are enough.");
  }
  std::vector<StoredPhoto> stored;
  std::vector<std::string> names;
  for (const KnownPhoto& photo : photos) {
    stored.push_back(store(photo));
    names.push_back(photo.name);
  }
  const Calibration calibration(learn_from_stored(std::move(stored), names));
  // A file that is loaded is not held to this, since an earlier version may have accepted it.
  for (const KnownPhoto& photo : photos) {
    require_read_back({rectify(as_mat(photo.image), photo.corners, reading_area()), photo.board, photo.name},
                      calibration.learned());
  }
  return calibration;
}

Calibration Calibration::load(const std::string& path) {
  return parse(read_text_file(path, "calibration", 8 * kMebibyte), path);
}

Calibration Calibration::parse(std::string_view text, std::string_view name) {
  std::vector<StoredPhoto> photos = read_stored(text, name);
  std::vector<std::string> names;
  for (std::size_t at = 1; at <= photos.size(); ++at)
    names.push_back(fmt::format("the calibration's photograph {}", at));
  return Calibration(learn_from_stored(std::move(photos), names));
}

Orientation Calibration::orientation() const { return learned_->photos.front().orientation; }

Calibration Calibration::oriented(const Orientation& orientation) const {
  auto learned = std::make_shared<Learned>(*learned_);
  for (StoredPhoto& photo : learned->photos) photo.orientation = orientation;
  return Calibration(std::move(learned));
}

Corners Calibration::headed(const Corners& corners) const {
  // With an upright calibration the first corner is by definition that of cell 1, wherever it lies.
  return orientation().upright() ? corners : headed_like(corners, learned_->photos.front().corners);
}

std::string Calibration::text() const { return write_stored(learned_->photos); }

void end_opencv_threads() {
  static std::once_flag ended;
  std::call_once(ended, [] { cv::setNumThreads(0); });
}

}  // namespace ttt::vision
