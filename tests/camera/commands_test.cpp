#include <fmt/core.h>
#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include "base/base64.hpp"
#include "tests/camera/drawn_rigs.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"
#include "vision/camera/mat.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/webcam.hpp"

namespace ttt::vision {
namespace {

using namespace std::string_literals;
using test::error_from;
using test::Finished;
using test::JsonLine;
using test::run_ttt;

/// A folder with a calibration made by the command, and a photograph of a game on the same rig.
class Photographs : public testing::Test {
 protected:
  void SetUp() override {
    const KnownPhoto lesson = test::draw_rig("screen", game::Board::parse("X.O/.XO/..X"), 1);
    save_image(files.path("lesson.jpg"), lesson.image);
    save_image(files.path("game.png"), photo.image);
    lesson_corners = lesson.corners.text();
    const Finished run = run_ttt({"calibrate", "--out", files.path("rig.json"), "--image", files.path("lesson.jpg"),
                                  "--board", "x-o/-xo/--x", "--corners", lesson_corners});
    ASSERT_EQ(run.status, 0) << run.err;
  }

  Finished read(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"read", "--json", "--calibration", files.path("rig.json")});
    return run_ttt(arguments);
  }

  test::Scratch files;
  KnownPhoto photo = test::draw_rig("screen", game::Board::parse("OX./X.O/.O."), 2);
  std::string lesson_corners;
};

TEST_F(Photographs, ReadGoesOnPastBadFilesAndAnnotates) {
  const std::string jpeg = encode_image(photo.image, ".jpg");
  const Finished run =
      read({"--annotate", files.path("seen.png"), files.write("torn.jpg", jpeg.substr(0, jpeg.size() / 2)),
            files.path("game.png"), files.write("notes.jpg", "hello"), files.path("gone.jpg")});
  EXPECT_EQ(run.status, 2);
  std::vector<JsonLine> lines = run.objects();
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_EQ(lines[0]["code"], "image_damaged");
  EXPECT_CONTAINS(lines[0]["message"], "torn.jpg");
  EXPECT_EQ(lines[1]["board"], "OX.X.O.O.");
  EXPECT_EQ(lines[2]["code"], "image_format");
  EXPECT_EQ(lines[3]["code"], "file_unreadable");
  EXPECT_GT(load_image(files.path("seen-2.png")).width, photo.image.width);
}

TEST_F(Photographs, ACoveredCellIsRefusedByNumber) {
  cv::circle(as_mat(photo.image), {176, 176}, 26, cv::Scalar(40, 60, 200), cv::FILLED);
  save_image(files.path("covered.png"), photo.image);
  const Finished run = read({"--corners", photo.corners.text(), files.path("covered.png")});
  EXPECT_EQ(run.status, 3);
  EXPECT_EQ(run.object()["board"], "OX.X?O.O.");
  EXPECT_CONTAINS(run.object()["message"], "cell 5");
}

TEST_F(Photographs, AreReadAsPhonesSaveThem) {
  cv::Mat picture;
  cv::rotate(as_mat(photo.image), picture, cv::ROTATE_90_COUNTERCLOCKWISE);
  const std::string turn_clockwise =
      "\xFF\xE1\0\x22"
      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
  files.write("sideways.jpg", encode_image(to_image(picture), ".jpg").insert(2, turn_clockwise));
  cv::resize(as_mat(photo.image), picture, {7000, 7000}, 0, 0, cv::INTER_NEAREST);
  save_image(files.path("large.JPG"), to_image(picture));
  cv::cvtColor(as_mat(photo.image), picture, cv::COLOR_BGR2GRAY);
  files.write("grey.pgm", "P5 352 352 255\n" + std::string(picture.datastart, picture.dataend));

  const Finished run = read({files.path("sideways.jpg"), files.path("large.JPG"), files.path("grey.pgm")});
  ASSERT_EQ(run.objects().size(), 3U);
  for (JsonLine& line : run.objects()) EXPECT_EQ(line["board"], "OX.X.O.O.") << line["image"];
}

TEST_F(Photographs, ScoreTakesAnyFolderWithLabels) {
  const auto score = [&](const char* truth) {
    files.write(
        "labels.csv",
        fmt::format(
            "\xEF\xBB\xBFMy "
            "rig\r\nRole;File;Board;Corners\r\ncalibrate;lesson.jpg;X.O.XO..X;{}\r\n;;;\r\ntest;game.png;{};\"{}\"\r\n",
            lesson_corners, truth, photo.corners.text()));
    return run_ttt({"score", "--json", files.path()});
  };
  const Finished right = score("ox.x?o.o.");
  EXPECT_EQ(right.status, 0) << right.err;
  EXPECT_EQ(right.objects().back()["right"], "1");
  EXPECT_EQ(right.objects().back()["hidden_as_empty"], "1");
  EXPECT_EQ(score("XX.X.O.O.").status, 1);
  EXPECT_CONTAINS(score("XX").err, "line 5");
}

TEST(Images, WithAlphaAreRead) {
  const char* const one_pixel =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGPgEpE7AQABbQEFpOfViwAAAABJRU5ErkJggg==";
  EXPECT_EQ(decode_image(*from_base64(one_pixel), "it").pixels, (std::vector<std::uint8_t>{30, 20, 10}));
}

TEST(Images, ThatAreOversizedAreRefusedFromTheirHeaders) {
  std::string png = encode_image({1, 1, {0, 0, 0}}, ".png");
  png.replace(16, 8, "\0\0\x75\x30\0\0\x75\x30"s);
  const Error error = error_from([&] { return decode_image(png, "bomb.png"); });
  EXPECT_EQ(error.code(), "image_too_large");
  EXPECT_CONTAINS(error.what(), "bomb.png has 900 megapixels");
}

TEST(Images, CutAtAnyByteAreRefused) {
  for (const char* const format : {".jpg", ".png"}) {
    const std::string bytes = encode_image({2, 2, std::vector<std::uint8_t>(12, 99)}, format);
    for (std::size_t length = 0; length + 4 < bytes.size(); ++length) {
      EXPECT_NE(error_from([&] { return decode_image(bytes.substr(0, length), "it"); }).code(), "no_error") << length;
    }
  }
}

TEST(Base64, FollowsTheStandard) {
  for (const auto& [bytes, text] :
       {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}, {"\xFF\xFE", "//4="}}) {
    EXPECT_EQ(to_base64(bytes), text);
    EXPECT_EQ(from_base64(text), bytes);
  }
  EXPECT_EQ(from_base64("Zm9v!"), std::nullopt);
}

TEST(Webcam, PlaysAVideoFileAndOpensItAgainAfterItsEnd) {
  const test::Scratch files;
  const std::unique_ptr<hal::Camera> camera = make_webcam(files.path("clip.mjpeg"));
  EXPECT_EQ(error_from([&] { return camera->grab(); }).code(), "camera_lost");

  const auto frame = [](std::uint8_t level) {
    return encode_image({64, 48, std::vector(std::size_t{64} * 48 * 3, level)}, ".jpg");
  };
  files.write("clip.mjpeg", frame(50) + frame(120) + frame(200));
  EXPECT_NEAR(camera->grab().pixels[0], 50, 4);
  camera->skip();
  EXPECT_NEAR(camera->grab().pixels[0], 200, 4);
  EXPECT_CONTAINS(error_from([&] { return camera->grab(); }).what(), "has ended");
  EXPECT_NEAR(camera->grab().pixels[0], 50, 4);
}

TEST(Media, IsLoadedOnlyWhenAPictureIsOpened) {
  const test::Scratch files;
  const auto loads_codecs = [](const std::vector<std::string>& command) {
    return test::contains(run_ttt(command, "", {"LD_DEBUG=files"}).err, "libopencv_imgcodecs");
  };
  EXPECT_FALSE(loads_codecs({"turn", "--seed", "1"}));
  EXPECT_TRUE(loads_codecs({"markers", "--out", files.path("markers.png")}));
}

JsonLine score_photographs(const std::string& set, std::vector<std::string> options) {
  options.insert(options.begin(), {"score", "--json", test::shared_path("photos/" + set)});
  const Finished run = run_ttt(options);
  EXPECT_EQ(run.status, 0) << "Something was misread: " << run.out;
  return run.objects().back();
}

TEST(OpenPhotographs, AreReadWithNoneWrong) {
  SKIP_WITHOUT(test::shared_path("photos/open"));
  EXPECT_GE(std::stoi(score_photographs("open", {})["right"]), 42);
  EXPECT_GE(std::stoi(score_photographs("open", {"--find"})["right"]), 41);
  EXPECT_GE(std::stoi(score_photographs("open", {"--cross"})["right"]), 370);
}

TEST(DrawnPhotographs, AreReadWithNoneWrong) {
  SKIP_WITHOUT(test::shared_path("photos/drawn"));
  EXPECT_GE(std::stoi(score_photographs("drawn", {})["right"]), 28);
}

}  // namespace
}  // namespace ttt::vision
