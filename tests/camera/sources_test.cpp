#include "vision/camera/sources.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/files.hpp"
#include "tests/camera/drawn_rigs.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"
#include "vision/camera/jpeg_stream.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/webcam.hpp"

namespace ttt::vision {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;

hal::Image plain_picture(int width, int height, std::uint8_t level) {
  return {width, height, std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * 3, level)};
}

std::string plain_jpeg(std::uint8_t level) { return encode_image(plain_picture(64, 48, level), ".jpg"); }

class CameraSources : public testing::Test {
 protected:
  test::Finished snap(std::vector<std::string> arguments, const std::string& input = "") {
    arguments.insert(arguments.begin(), {"snap", "--out", files.path("seen.png")});
    return test::run_ttt(arguments, input);
  }
  void expect_seen(const test::Finished& run, int level) {
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.err, "");
    EXPECT_NEAR(load_image(files.path("seen.png")).pixels[0], level, 4);
  }
  std::string config_with(const std::string& source) {
    return files.write("robot.toml", fmt::format("sensor = 'camera'\n[camera]\nsource = '''{}'''\n", source));
  }

  test::Scratch files;
  std::string frame = files.write("frame.jpg", plain_jpeg(120));
};

TEST_F(CameraSources, APipelineIsTakenFromTheCommandLineAndTheConfig) {
  const std::string source = "videotestsrc pattern=white ! video/x-raw,width=64,height=48";
  expect_seen(snap({"--camera", source}), 255);
  expect_seen(snap({"--config", config_with(source + " ! videoconvert ! appsink")}), 255);
  const test::Finished misspelt = snap({"--camera", "videotetsrc ! appsink"});
  EXPECT_EQ(misspelt.status, 4);
  EXPECT_CONTAINS(misspelt.err, "gst-launch-1.0");
}

TEST_F(CameraSources, APipeIsTakenInEachOfItsForms) {
  expect_seen(snap({"--camera", "-"}, plain_jpeg(30) + "--boundary\r\n" + plain_jpeg(200)), 200);
  expect_seen(snap({"--config", config_with(fmt::format("exec:while cat {}; do :; done", frame))}), 120);

  ASSERT_EQ(::mkfifo(files.path("pipe").c_str(), 0600), 0);
  const test::Process writer({"cp", files.write("dark.jpg", plain_jpeg(60)), files.path("pipe")});
  expect_seen(snap({"--config", config_with("pipe")}), 60);
}

TEST_F(CameraSources, AFileKeepsItsMeaningWhateverItIsCalled) {
  files.write("take 1 ! good.mjpeg", plain_jpeg(90) + plain_jpeg(90));
  expect_seen(snap({"--config", config_with("take 1 ! good.mjpeg")}), 90);
}

TEST_F(CameraSources, APipeHoldsNoMoreOldFramesThanAWebcam) {
  std::string clip;
  for (int old = 0; old < 12; ++old) clip += plain_jpeg(30);
  files.write("old.mjpeg", clip);
  const auto camera = make_webcam(
      fmt::format("exec:cat {}; for n in $(seq 200); do cat {}; done; sleep 60", files.path("old.mjpeg"), frame));
  camera->skip();
  std::this_thread::sleep_for(1s);
  for (int stale = 0; stale < 5; ++stale) camera->skip();
  EXPECT_NEAR(camera->grab().pixels[0], 120, 4);
}

TEST_F(CameraSources, ASilentCommandIsAFaultAndIsEnded) {
  const auto camera = make_webcam(fmt::format("exec:echo $$ >{}; exec sleep 600", files.path("id")), 1s);
  const Error error = test::error_from([&] { return camera->grab(); });
  EXPECT_EQ(error.code(), "camera_lost");
  EXPECT_CONTAINS(error.what(), "JPEG");
  EXPECT_NE(::kill(std::stoi(files.read("id")), 0), 0);
}

TEST_F(CameraSources, ACommandInALogIsNeverRun) {
  const std::string config = config_with(fmt::format("exec:touch {}", files.path("ran")));
  replace_file(config, files.read("robot.toml") +
                           fmt::format("calibration = '{}'\n", test::source_path("tests/samples/calibration-v1.json")));
  EXPECT_EQ(test::run_ttt({"turn", "--config", config, "--record", files.path("log.jsonl")}).status, 4);
  ASSERT_EQ(::unlink(files.path("ran").c_str()), 0);
  EXPECT_CONTAINS(files.read("log.jsonl"), "exec:touch");

  EXPECT_EQ(test::run_ttt({"replay", files.path("log.jsonl")}).status, 0);
  EXPECT_FALSE(test::exists(files.path("ran")));
}

TEST_F(CameraSources, AMissingCameraNamesThosePresent) {
  EXPECT_CONTAINS(snap({"--camera", files.path("video7")}).err, "plugged in");

  for (const char* const device : {"dev/video0", "dev/video1", "dev/video2"}) files.write(device, "");
  EXPECT_EQ(cameras_present(files.path("dev")).size(), 3U);
  for (const auto& [name, device] : {std::pair{"by-id/usb-Acme-video-index0", "video0"},
                                     {"by-id/usb-Acme-video-index1", "video1"},
                                     {"by-id/usb-Gone-video-index0", "video9"},
                                     {"by-path/usb-1-video-index0", "video0"},
                                     {"by-path/usb-2-video-index0", "video2"}}) {
    const std::string link = files.write("dev/v4l/"s + name, "");
    ASSERT_EQ(::unlink(link.c_str()) + ::symlink(("../../"s + device).c_str(), link.c_str()), 0);
  }
  EXPECT_EQ(cameras_present(files.path("dev")), (std::vector{files.path("dev/v4l/by-id/usb-Acme-video-index0"),
                                                             files.path("dev/v4l/by-path/usb-2-video-index0")}));
}

TEST_F(CameraSources, StrayBytesInAJpegAreSilentAndLostPixelsAreRefused) {
  std::string padded = plain_jpeg(120);
  padded.insert(padded.find("\xFF\xDA"), "\1\2\3");
  padded.insert(padded.size() - 2, 40, '\1');
  expect_seen(snap({"--camera", "-"}, padded), 120);
  expect_seen(snap({"--camera", files.write("clip.mjpeg", padded + padded)}), 120);
  const std::string calibration = test::source_path("tests/samples/calibration-v1.json");
  EXPECT_EQ(test::run_ttt({"read", "--calibration", calibration, files.write("padded.jpg", padded)}).err, "");

  std::string holed = encode_image(test::draw_rig("screen", game::Board::parse("X.O.XO..X"), 1).image, ".jpg");
  holed.erase(holed.size() / 2, holed.size() / 4);
  EXPECT_EQ(test::error_from([&] { return decode_image(holed, "it"); }).code(), "image_damaged");
}

TEST_F(CameraSources, AStripOfAPictureIsRefusedInWords) {
  const std::string calibration = test::source_path("tests/samples/calibration-v1.json");
  for (const auto& [width, height] : {std::pair{60'000, 2}, {2, 60'000}, {30'000, 2}, {1, 30'000}, {1, 1}}) {
    save_image(files.path("strip.png"), plain_picture(width, height, 99));
    const test::Finished run = test::run_ttt({"read", "--json", "--calibration", calibration, files.path("strip.png")});
    EXPECT_EQ(run.object()["code"], std::max(width, height) > 32'000 ? "image_too_large" : "board_not_found");
  }
}

TEST(JpegSplitter, FindsWholePicturesHoweverTheBytesArrive) {
  const std::string plain = plain_jpeg(50);
  const std::string with_thumbnail = plain_jpeg(200).insert(2, "\xFF\xE1\0\x08\xFF\xD8\xFF\xD9\0\0"s);
  const std::string stream = "\xFF\xD8noise" + plain + plain.substr(0, plain.size() - 9) + with_thumbnail + "\xFF";
  for (const std::size_t step : {std::size_t{1}, std::size_t{7}, stream.size()}) {
    JpegSplitter splitter;
    std::vector<std::string> pictures;
    for (std::size_t at = 0; at < stream.size(); at += step) {
      splitter.add(stream.substr(at, step));
      while (const std::optional<std::string> picture = splitter.next()) pictures.push_back(*picture);
    }
    EXPECT_TRUE(pictures == (std::vector{plain, with_thumbnail})) << step;
  }
}

}  // namespace
}  // namespace ttt::vision
