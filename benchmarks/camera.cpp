#include <benchmark/benchmark.h>
#include <opencv2/imgproc.hpp>

#include <ctime>

#include "game/catalogue.hpp"
#include "rig/rig.hpp"
#include "rig/virtual_calibration.hpp"
#include "vision/camera/mat.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/reader.hpp"

namespace ttt {
namespace {

const game::Board kBoard = game::Board::parse("XO./.X./O.X");

struct Frame {
  vision::Calibration calibration;
  hal::Image image;
  vision::Corners corners;
};

/// A 720p frame of the virtual camera, with the robot turned by `degrees` since its calibration.
Frame frame_720p(double degrees) {
  const sim::PlantSpec spec;
  sim::Viewing viewing{.width = 1280, .height = 720};
  const vision::Calibration calibration = rig::calibrate_virtual_camera(spec, viewing);
  viewing.pose.turn_degrees = degrees;
  sim::Pieces pieces(spec, 1);
  pieces.lay_out(kBoard);
  sim::Renderer renderer(spec);
  return {calibration, renderer.render({.viewing = viewing, .pieces = pieces.lying()}),
          rig::true_corners(renderer, viewing)};
}

/// Decodes a frame and reads it, in turn, and gives the ratio of their CPU times.
void time_reading(benchmark::State& state, const Frame& frame, bool corners_known) {
  constexpr int kWebcamQuality = 80;
  const std::string jpeg = vision::encode_image(frame.image, ".jpg", kWebcamQuality);
  const auto corners = corners_known ? std::optional(frame.corners) : std::nullopt;
  double decoding = 0;
  double reading = 0;
  while (state.KeepRunning()) {
    const std::clock_t start = std::clock();
    const hal::Image image = vision::decode_image(jpeg, "the frame");
    const std::clock_t decoded = std::clock();
    if (vision::read_board(frame.calibration, image, corners).reading.board() != kBoard) state.SkipWithError("misread");
    reading += static_cast<double>(std::clock() - decoded);
    decoding += static_cast<double>(decoded - start);
  }
  const double to_ms = 1000.0 / CLOCKS_PER_SEC / static_cast<double>(state.iterations());
  state.counters["decode_ms"] = decoding * to_ms;
  state.counters["read_ms"] = reading * to_ms;
  state.counters["read/decode"] = reading / decoding;
}

void read_against_decode(benchmark::State& state, double degrees, bool corners_known) {
  time_reading(state, frame_720p(degrees), corners_known);
}
BENCHMARK_CAPTURE(read_against_decode, corners_known, 0, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_against_decode, found_in_place, 0, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_against_decode, found_turned, 30, false)->Unit(benchmark::kMillisecond);

/// The same ratio for a board that is drawn with a pen, in a 720p frame.
void drawn_board(benchmark::State& state) {
  constexpr int kCellPx = 150;
  const cv::Point origin(400, 130);
  const cv::Scalar ink(90, 50, 40);
  cv::Mat3b sheet(720, 1280, cv::Vec3b(205, 210, 212));
  for (const int edge : {kCellPx, 2 * kCellPx}) {
    cv::line(sheet, origin + cv::Point(edge, 0), origin + cv::Point(edge, 3 * kCellPx), ink, 3);
    cv::line(sheet, origin + cv::Point(0, edge), origin + cv::Point(3 * kCellPx, edge), ink, 3);
  }
  for (const game::Cell cell : game::kCells) {
    const cv::Point middle = origin + cv::Point(2 * cell.column() + 1, 2 * cell.row() + 1) * kCellPx / 2;
    if (kBoard.at(cell) == game::Piece::kRobot) cv::circle(sheet, middle, 42, ink, 3);
    if (kBoard.at(cell) == game::Piece::kVisitor) cv::drawMarker(sheet, middle, ink, cv::MARKER_TILTED_CROSS, 80, 3);
  }
  cv::Mat3b noise(sheet.size());
  cv::RNG(1).fill(noise, cv::RNG::NORMAL, cv::Scalar::all(12), cv::Scalar::all(3));
  const vision::KnownPhoto photo{vision::to_image(sheet + noise), kBoard,
                                 vision::parse_corners("400 130 850 130 850 580 400 580")};
  time_reading(state, {vision::Calibration::learn(std::array{photo}), photo.image, photo.corners}, true);
}
BENCHMARK(drawn_board)->Unit(benchmark::kMillisecond);

/// The plant, the four rendered frames and the two readings.
void simulated_camera_turn(benchmark::State& state) {
  const StopFlag stop;
  rig::Rig rig({.sensor = "camera"}, 1, stop);
  const std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat", {});
  while (state.KeepRunning()) {
    rig.simulated()->plant().pieces().lay_out(game::Board::parse("X../.O./..X"));
    rig.simulated()->plant().pieces().supply();
    if (!rig.press_run(*strategy, 1).code.empty()) state.SkipWithError("no move");
  }
}
BENCHMARK(simulated_camera_turn)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();

}  // namespace
}  // namespace ttt
