#include "vision/camera/webcam.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "base/error.hpp"
#include "hal/error_codes.hpp"
#include "vision/camera/media.hpp"

namespace ttt::vision {
namespace {

class Webcam : public hal::Camera {
 public:
  explicit Webcam(std::string path) : path_(std::move(path)) {}

  hal::Image grab() override {
    if (!video_) open();
    std::optional<hal::Image> frame = video_->next_frame();
    if (!frame && !is_file_) {  // It may have been unplugged and plugged in again since the last turn.
      open();
      frame = video_->next_frame();
    }
    if (!frame) {
      video_.reset();
      if (is_file_)
        throw fault(codes::kCameraLost, fmt::format("The video {} has ended.", path_),
                    "Press Run to play it from its start.");
      throw lost("gives no picture");
    }
    close_if_stuck(*frame);
    return std::move(*frame);
  }

 private:
  [[nodiscard]] Error lost(const std::string& problem) const {
    return fault(codes::kCameraLost, fmt::format("The camera {} {}.", path_, problem),
                 "Check its cable and camera.source, that you are in the group video, and that no other program is "
                 "using it. Then press Run again.");
  }

  void open() {
    video_.reset();
    struct stat about = {};
    if (::stat(path_.c_str(), &about) != 0 || ::access(path_.c_str(), R_OK) != 0) {
      throw lost("cannot be opened: " + std::generic_category().message(errno));
    }
    is_file_ = S_ISREG(about.st_mode);
    if (is_file_) video_ = media().open_video_file(path_);
    if (S_ISCHR(about.st_mode)) video_ = media().open_camera(path_);
    if (!video_) throw lost("is busy, or is neither a camera nor a video");
  }

  /// A live picture always has some noise. Opening the device again is what most often wakes one that has none.
  void close_if_stuck(const hal::Image& frame) {
    constexpr int kMostRepeats = 15;
    repeats_ = frame.pixels == last_.pixels ? repeats_ + 1 : 0;
    last_ = frame;
    if (repeats_ < kMostRepeats || is_file_) return;
    video_.reset();
    repeats_ = 0;
  }

  std::string path_;
  bool is_file_ = false;
  std::unique_ptr<Video> video_;
  hal::Image last_;
  int repeats_ = 0;
};

}  // namespace

std::unique_ptr<hal::Camera> make_webcam(const std::string& source) {
  const bool index = source.find_first_not_of("0123456789") == std::string::npos;
  return std::make_unique<Webcam>(index ? "/dev/video" + source : source);
}

}  // namespace ttt::vision
