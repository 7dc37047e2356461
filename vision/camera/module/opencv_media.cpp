#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>

#include <cstdlib>

#include "vision/camera/mat.hpp"
#include "vision/camera/media.hpp"
#include "vision/camera/module/jpeg_warnings.hpp"

namespace ttt::vision {
namespace {

/// OpenCV reports some failures by its result and others by an exception. Here both give an empty result.
template <typename Action>
auto or_nothing(Action action) -> decltype(action()) {
  try {
    return action();
  } catch (const std::exception&) {
    return {};
  }
}

std::optional<hal::Image> image_if_any(const cv::Mat& picture) {
  if (picture.empty() || picture.type() != CV_8UC3) return std::nullopt;
  return to_image(picture);
}

class Capture : public Video {
 public:
  static std::unique_ptr<Video> open(const std::string& name, cv::VideoCaptureAPIs backend) {
    auto video = std::make_unique<Capture>();
    if (!video->capture_.open(name, backend)) return nullptr;
    return video;
  }

  std::optional<hal::Image> next_frame() override {
    return or_nothing([&]() -> std::optional<hal::Image> {
      constexpr int kMostDamagedFrames = 10;
      for (int damaged = 0; damaged < kMostDamagedFrames; ++damaged) {
        cv::Mat frame;
        capture_.read(frame);
        if (!take_jpeg_damage()) return image_if_any(frame);
      }
      return std::nullopt;
    });
  }

 private:
  cv::VideoCapture capture_;
};

class OpenCvMedia : public Media {
 public:
  OpenCvMedia() {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    ::setenv("OPENCV_FFMPEG_LOGLEVEL", "-8", 0);  // This is FFmpeg's level "quiet".
  }

  std::optional<hal::Image> decode(std::string_view bytes) const override {
    return or_nothing([&] {
      const cv::_InputArray data(reinterpret_cast<const uchar*>(bytes.data()), static_cast<int>(bytes.size()));
      const cv::Mat picture = cv::imdecode(data, cv::IMREAD_COLOR);
      return take_jpeg_damage() ? std::nullopt : image_if_any(picture);
    });
  }

  std::optional<std::string> encode(const hal::Image& image, const std::string& extension, int quality) const override {
    return or_nothing([&]() -> std::optional<std::string> {
      std::vector<uchar> bytes;
      if (!cv::imencode(extension, as_mat(image), bytes, {cv::IMWRITE_JPEG_QUALITY, quality})) return std::nullopt;
      return std::string(bytes.begin(), bytes.end());
    });
  }

  std::unique_ptr<Video> open_camera(const std::string& device) const override {
    return or_nothing([&] { return Capture::open(device, cv::CAP_V4L2); });
  }

  std::unique_ptr<Video> open_video_file(const std::string& path) const override {
    // The prefix keeps FFmpeg from taking a name with a colon for a network address.
    return or_nothing([&] { return Capture::open("file:" + path, cv::CAP_FFMPEG); });
  }

  std::unique_ptr<Video> open_pipeline(const std::string& pipeline) const override {
    return or_nothing([&] { return Capture::open(pipeline, cv::CAP_GSTREAMER); });
  }
};

}  // namespace
}  // namespace ttt::vision

const ttt::vision::Media* ttt_media_2() {
  static const ttt::vision::OpenCvMedia media;
  return &media;
}
