#include "replay/report/drift.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "replay/report/figures.hpp"
#include "vision/light/headroom.hpp"

namespace ttt::replay {
namespace {

constexpr std::size_t kMostStretches = 400;
constexpr double kLeft = 52;
constexpr double kRight = 890;
constexpr double kTop = 10;
constexpr double kBottom = 130;

}  // namespace

void Drift::Sample::add(const Sample& other) {
  if (other.count == 0) return;
  least = count == 0 ? other.least : std::min(least, other.least);
  sum += other.sum;
  count += other.count;
}

void Drift::add(const Played& played) {
  if (count_ == kMostStretches * turns_in_stretch_) {
    for (std::size_t at = 0; at < kMostStretches; at += 2) {
      Stretch joined = stretches_[at];
      for (std::size_t series = 0; series < kSeriesCount; ++series)
        joined.samples[series].add(stretches_[at + 1].samples[series]);
      stretches_[at / 2] = std::move(joined);
    }
    stretches_.resize(kMostStretches / 2);
    turns_in_stretch_ *= 2;
  }
  if (count_++ % turns_in_stretch_ == 0) {
    stretches_.push_back({played.turn != nullptr ? time_in_words(played) : fmt::format("line {}", played.line)});
  }

  const auto note = [&](Series series, double value) { stretches_.back().samples[series].add({value, value, 1}); };
  const controller::TurnResult& result = played.result;
  if (result.scan) {
    note(kRobot, result.scan->references.robot);
    note(kVisitor, result.scan->references.visitor);
    note(kEmpty, result.scan->references.empty);
    note(kHeadroom, 100 * headroom(*result.scan, played.rules));
  } else if (result.reading) {
    note(kConfidence, 100 * std::ranges::min(result.reading->cells, {}, &vision::CellReading::confidence).confidence);
  }
  if (played.turn != nullptr) note(kSeconds, hal::seconds(played.turn->result.time()));
}

std::optional<double> Drift::value(std::size_t stretch, Series series) const {
  const Sample& sample = stretches_[stretch].samples[series];
  if (sample.count == 0) return std::nullopt;
  // A mean would hide the one bad turn that these two are there to show.
  return series == kHeadroom || series == kConfidence ? sample.least : sample.sum / static_cast<double>(sample.count);
}

std::string Drift::chart(std::string_view title, const std::vector<Line>& lines, std::optional<double> floor) const {
  std::vector<double> values;
  for (const Line& line : lines) {
    for (std::size_t at = 0; at < stretches_.size(); ++at) {
      if (const std::optional<double> found = value(at, line.series)) values.push_back(*found);
    }
  }
  if (values.empty()) return "";
  if (floor) values.push_back(*floor);
  const Scale y(values, kBottom, kTop);
  const auto x = [&](std::size_t at) {
    return std::lerp(kLeft, kRight, (static_cast<double>(at) + 0.5) / static_cast<double>(stretches_.size()));
  };

  std::string drawing = y.grid(kLeft, kRight);
  for (const Line& line : lines) {
    std::string points;
    double last = 0;
    for (std::size_t at = 0; at < stretches_.size(); ++at) {
      const std::optional<double> found = value(at, line.series);
      if (found) points += fmt::format("{:.1f},{:.1f} ", x(at), last = y.at(*found));
    }
    drawing += fmt::format(
        R"svg(<polyline class="line {}" points="{}" marker-start="url(#dot)" marker-mid="url(#dot)" marker-end="url(#dot)"/>)svg",
        line.style, points);
    drawing += label(kRight + 6, last + 4, "start", line.name);
  }
  constexpr std::size_t kMostLabels = 6;
  for (std::size_t at = 0; at < stretches_.size(); at += (stretches_.size() + kMostLabels - 1) / kMostLabels) {
    drawing += label(x(at), kBottom + 18, "middle", stretches_[at].label);
  }
  return figure(title, "wide", 960, kBottom + 24, drawing);
}

std::string Drift::charts() const {
  return chart("The references",
               {{kRobot, "robot", "O robot"}, {kVisitor, "visitor", "X visitor"}, {kEmpty, "empty", "empty"}}, {}) +
         chart("Headroom of the worst cell, in per cent of its margin. Below 0 it is not read.",
               {{kHeadroom, "plain", ""}}, 0) +
         chart("The camera's confidence in its worst cell, in per cent", {{kConfidence, "plain", ""}}, 0) +
         chart("Seconds for a turn", {{kSeconds, "plain", ""}}, 0);
}

}  // namespace ttt::replay
