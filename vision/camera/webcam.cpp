#include "vision/camera/webcam.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"
#include "hal/error_codes.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/sources.hpp"
#include "vision/camera/streams.hpp"

namespace ttt::vision {
namespace {

std::string cameras_in_words() {
  const std::vector<std::string> cameras = cameras_present();
  if (cameras.empty()) return "No camera is plugged in.";
  return fmt::format("The {} {}.", cameras.size() == 1 ? "camera that is plugged in is" : "cameras plugged in are",
                     list_in_words(cameras));
}

class Webcam : public hal::Camera {
 public:
  Webcam(std::string typed, std::chrono::milliseconds patience) : typed_(std::move(typed)), patience_(patience) {}

  hal::Image grab() override {
    const bool was_open = video_ != nullptr;
    if (!was_open) open();
    std::optional<hal::Image> frame = video_->next_frame();
    if (!frame && was_open && !is_file_) {  // It may have been unplugged and plugged in again since the last turn.
      open();
      frame = video_->next_frame();
    }
    if (!frame) {
      video_.reset();
      throw no_picture();
    }
    require_usable_size(*frame, "The camera's picture");
    close_if_stuck(*frame);
    return std::move(*frame);
  }

  /// Returns the next frame of a camera that is open, and does not open it again.
  std::optional<hal::Image> frame_if_any() { return video_ ? video_->next_frame() : std::nullopt; }

 private:
  using Kind = CameraSource::Kind;

  [[nodiscard]] Error lost(const std::string& problem) const {
    return fault(codes::kCameraLost, fmt::format("The camera {} {}. {}", source_.text, problem, cameras_in_words()),
                 "Check its cable and camera.source, that you are in the group video, and that no other program is "
                 "using it. Then press Run again.");
  }

  [[nodiscard]] Error no_picture() const {
    if (is_file_) {
      return fault(codes::kCameraLost, fmt::format("The video {} has ended.", source_.text),
                   "Press Run to play it from its start.");
    }
    if (source_.kind == Kind::kPipeline) {
      return fault(codes::kCameraLost, fmt::format("The pipeline {} gives no picture.", quote(source_.text)),
                   "Try it with gst-launch-1.0. It needs the package gstreamer1.0-plugins-base, and for a Raspberry Pi "
                   "camera gstreamer1.0-libcamera.");
    }
    if (!is_stream_) return lost("gives no picture");
    return fault(codes::kCameraLost,
                 fmt::format("The {} {} gives no picture.", source_.kind == Kind::kCommand ? "command" : "pipe",
                             quote(source_.text)),
                 "It must keep sending JPEG pictures, as `rpicam-vid -t 0 -n --codec mjpeg -o -` does.");
  }

  void open_stream(FrameQueue::Source stream) {
    is_stream_ = true;
    video_ = std::make_unique<FrameQueue>(std::move(stream), patience_);
  }

  void open() {
    video_.reset();
    is_file_ = is_stream_ = false;
    source_ = CameraSource::parse(typed_);
    const Media& codecs = media();  // Loading takes a while, in which a stream's first frames would be lost.
    if (source_.kind == Kind::kStandardInput) return open_stream(stream_from_standard_input());
    if (source_.kind == Kind::kCommand) return open_stream(stream_from_command(source_.text));
    if (source_.kind == Kind::kPipeline) return open_stream(stream_from_pipeline(source_.text));

    const std::string& path = source_.text;
    struct stat about = {};
    if (::stat(path.c_str(), &about) != 0 || ::access(path.c_str(), R_OK) != 0) {
      throw lost("cannot be opened: " + std::generic_category().message(errno));
    }
    if (S_ISFIFO(about.st_mode)) return open_stream(stream_from_pipe(path));
    is_file_ = S_ISREG(about.st_mode);
    if (is_file_) video_ = codecs.open_video_file(path);
    if (S_ISCHR(about.st_mode)) video_ = codecs.open_camera(path);
    if (!video_) throw lost("is busy, or is neither a camera nor a video");
  }

  /// A live picture always has some noise. Opening the device again is what most often wakes one that has none.
  void close_if_stuck(const hal::Image& frame) {
    constexpr int kMostRepeats = 15;
    repeats_ = frame.pixels == last_.pixels ? repeats_ + 1 : 0;
    last_ = frame;
    // Closing a pipe would end the program that writes into it, which only its user can start again.
    if (repeats_ < kMostRepeats || is_file_ || is_stream_) return;
    video_.reset();
    repeats_ = 0;
  }

  std::string typed_;
  std::chrono::milliseconds patience_;
  CameraSource source_;
  bool is_file_ = false;
  bool is_stream_ = false;
  std::unique_ptr<Video> video_;
  hal::Image last_;
  int repeats_ = 0;
};

}  // namespace

std::unique_ptr<hal::Camera> make_webcam(const std::string& source, std::chrono::milliseconds patience) {
  return std::make_unique<Webcam>(source, patience);
}

hal::Image take_picture(const std::string& source) {
  constexpr int kSettlingFrames = 10;
  Webcam camera(source, kStreamPatience);
  hal::Image picture = camera.grab();
  for (int frame = 0; frame < kSettlingFrames; ++frame) {
    std::optional<hal::Image> later = camera.frame_if_any();
    if (!later) break;
    picture = std::move(*later);
  }
  return picture;
}

}  // namespace ttt::vision
