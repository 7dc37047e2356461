#include "tools/train_marks/pen.hpp"

#include <algorithm>

#include "vision/camera/mark_net.hpp"

namespace ttt::training {

namespace net = vision::mark_net;

cv::Point2f place_of_pixel(int x, int y) {
  return (cv::Point2f(cv::Point(x, y)) - cv::Point2f(1, 1) * (net::kRimPx - 0.5F)) / net::kCellWidthPx;
}

void draw(cv::Mat1f& ink, const Path& path, const Pen& pen, Dice dice) {
  const auto pixel = [](cv::Point2f at) { return (at - place_of_pixel(0, 0)) * net::kCellWidthPx; };
  const float reach = std::max(pen.width_cells * net::kCellWidthPx, 1.0F) / 2 + 0.5F;
  const float phase = dice.between(0, 2 * CV_PI);
  const float waves = dice.between(2, 9) / static_cast<float>(path.size());
  for (std::size_t at = 1; at < path.size(); ++at) {
    const cv::Point2f from = pixel(path[at - 1]);
    const cv::Point2f along = pixel(path[at]) - from;
    const float depth = pen.depth * (1 - pen.unevenness * (1 + std::sin(phase + waves * static_cast<float>(at))) / 2);
    const cv::Rect2f span(from, from + along);
    const cv::Rect box = cv::Rect(cv::Point(cvCeil(span.x - reach), cvCeil(span.y - reach)),
                                  cv::Point(cvCeil(span.br().x + reach), cvCeil(span.br().y + reach))) &
                         cv::Rect({}, ink.size());
    for (int y = box.y; y < box.br().y; ++y) {
      for (int x = box.x; x < box.br().x; ++x) {
        const cv::Point2f offset = cv::Point2f(cv::Point(x, y)) - from;
        const cv::Point2f away =
            offset - along * std::clamp(offset.dot(along) / (along.dot(along) + 1e-6F), 0.0F, 1.0F);
        ink(y, x) = std::max(ink(y, x), depth * std::min(reach - std::sqrt(away.dot(away)), 1.0F));
      }
    }
  }
}

Path freehand_line(cv::Point2f from, cv::Point2f to, float wobble, Dice dice) {
  constexpr int kSteps = 8;
  const cv::Point2f along = to - from;
  const float bow = dice.about(wobble);
  const float waver = dice.about(wobble / 3);
  Path path;
  for (int step = 0; step <= kSteps; ++step) {
    const double share = 1.0 * step / kSteps;
    path.push_back(from + along * share +
                   cv::Point2f(along.y, -along.x) *
                       (bow * std::sin(CV_PI * share) + waver * std::sin(2 * CV_PI * share)));
  }
  return path;
}

Figure cross(float wobble, Dice dice) {
  Figure figure;
  for (const cv::Point2f arm : {cv::Point2f(0.9F, 0.9F), cv::Point2f(-0.9F, 0.9F)}) {
    const auto end = [&](int side) {
      return dice.near(arm * side * (1 - wobble * dice.between(0, 0.4)), 0.15 * wobble);
    };
    figure.push_back(freehand_line(end(-1), end(1), 0.06F * wobble, dice));
    // The pen leaves a hook as it is lifted.
    if (dice.chance(0.2 * wobble)) figure.back().push_back(dice.near(figure.back().back(), 0.2));
  }
  // Some people write an x as two arcs, back to back.
  if (dice.chance(0.03 * wobble)) {
    figure = {freehand_line({-0.8F, -0.9F}, {-0.8F, 0.9F}, 0, dice),
              freehand_line({0.8F, -0.9F}, {0.8F, 0.9F}, 0, dice)};
    for (Path& arc : figure) {
      for (cv::Point2f& at : arc) at.x *= at.y * at.y / 0.8F;
    }
  }
  if (dice.chance(0.04 * wobble)) figure.push_back(freehand_line(figure[0].back(), figure[1].front(), 0.1F, dice));
  return figure;
}

Figure ring(float wobble, Dice dice) {
  constexpr int kSteps = 22;
  const float start = dice.between(0, 2 * CV_PI);
  const float sweep = 2 * static_cast<float>(CV_PI) + wobble * dice.between(-0.9, 1.8);
  const float spiral = dice.about(0.16 * wobble);
  const cv::Point2f oval = dice.near({}, 0.06 * wobble);
  const cv::Point2f egg = dice.near({}, 0.04 * wobble);
  const float squareness = dice.chance(0.1) ? dice.between(0, 0.08) : 0;
  Path path;
  for (int step = 0; step <= kSteps; ++step) {
    const float share = static_cast<float>(step) / kSteps;
    const float angle = start + sweep * share;
    const auto wave = [&](float times) { return cv::Point2f(std::cos(times * angle), std::sin(times * angle)); };
    path.push_back(wave(1) *
                   (1 + spiral * (share - 0.5F) + oval.dot(wave(2)) + egg.dot(wave(3)) - squareness * wave(4).x));
  }
  if (dice.chance(0.15 * wobble)) path.push_back(dice.near(path.back(), 0.25));
  return {path};
}

Figure doodle(Dice dice) {
  const cv::Point2f along = dice.direction();
  const cv::Point2f across(along.y, -along.x);
  switch (dice.random.uniform(0, 5)) {
    case 0:
      return {freehand_line(-along * 1.2, along * 1.2, 0.08F, dice)};
    case 1:
      return {{dice.near(along + across, 0.2), -along, dice.near(along - across, 0.2)}};
    case 2: {
      Figure both = cross(1, dice);
      both.push_back(ring(1, dice).front());
      return both;
    }
    case 3: {
      Path half = ring(0.3F, dice).front();
      half.resize(half.size() / 2);
      return {half};
    }
    default: {
      Path zigzag;
      const int turns = dice.random.uniform(4, 14);
      for (int turn = 0; turn <= turns; ++turn)
        zigzag.push_back(dice.near(along * (2.0 * turn / turns - 1) + across * (turn % 2 == 0 ? 0.8 : -0.8), 0.15));
      return {zigzag};
    }
  }
}

}  // namespace ttt::training
