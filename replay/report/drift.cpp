#include "replay/report/drift.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "replay/report/figures.hpp"

namespace ttt::replay {
namespace {

constexpr std::size_t kMostStretches = 400;
constexpr double kLeft = 52;
constexpr double kRight = 890;
constexpr double kTop = 16;
constexpr double kBottom = 136;

}  // namespace

void Drift::Sample::count_in(double value) { add({value, value, 1, value, value}); }

void Drift::Sample::cover(double value) {
  lowest = std::min(value, lowest.value_or(value));
  highest = std::max(value, highest.value_or(value));
}

void Drift::Sample::add(const Sample& other) {
  if (other.lowest) cover(*other.lowest);
  if (other.highest) cover(*other.highest);
  if (other.count == 0) return;
  least = count == 0 ? other.least : std::min(least, other.least);
  sum += other.sum;
  count += other.count;
}

void Drift::Stretch::add(const Stretch& later) {
  for (std::size_t series = 0; series < kSeriesCount; ++series) samples[series].add(later.samples[series]);
  if (failures == 0) std::tie(card, hint) = std::tie(later.card, later.hint);
  failures += later.failures;
}

void Drift::add_light(Stretch& stretch, const TurnReadings& readings) {
  if (const std::optional<vision::References>& references = readings.references) {
    stretch.samples[kRobot].count_in(references->robot);
    stretch.samples[kVisitor].count_in(references->visitor);
    stretch.samples[kEmpty].count_in(references->empty);
    stretch.samples[kGap].count_in(references->smallest_gap());
    stretch.samples[kNeededGap].count_in(vision::needed_gap(*references, readings.rules));
  }
  if (const std::optional<double> headroom = readings.headroom()) stretch.samples[kHeadroom].count_in(100 * *headroom);
  if (readings.platform) stretch.samples[kPlatform].count_in(*readings.platform);
  if (readings.drop) stretch.samples[kDrop].count_in(*readings.drop);
  for (const ShownPass& pass : readings.passes) {
    for (const ShownReading& reading : pass.readings) {
      if (reading.place == motion::kRobotReference) stretch.samples[kRobot].cover(reading.light.value);
      if (reading.place == motion::kVisitorReference) stretch.samples[kVisitor].cover(reading.light.value);
      if (reading.place == motion::kEmptyReference) stretch.samples[kEmpty].cover(reading.light.value);
      if (reading.place == motion::kPlatform) stretch.samples[kPlatform].cover(reading.light.value);
      if (reading.is_drop()) stretch.samples[kDrop].cover(reading.light.value);
    }
  }
}

void Drift::add(const Played& played, const TurnReadings& readings, const std::optional<std::string>& failure) {
  if (count_ == kMostStretches * turns_in_stretch_) {
    for (std::size_t at = 0; at < kMostStretches; at += 2) {
      Stretch joined = stretches_[at];
      joined.add(stretches_[at + 1]);
      stretches_[at / 2] = std::move(joined);
    }
    stretches_.resize(kMostStretches / 2);
    turns_in_stretch_ *= 2;
  }

  const controller::TurnResult& result = played.result;
  Stretch one{played.turn != nullptr ? time_in_words(played) : fmt::format("line {}", played.line)};
  add_light(one, readings);
  if (readings.scans() == 0 && result.reading) {
    one.samples[kConfidence].count_in(
        100 * std::ranges::min(result.reading->cells, {}, &vision::CellReading::confidence).confidence);
  }
  if (played.turn != nullptr) {
    one.samples[kSeconds].count_in(hal::seconds(played.turn->result.time()));
    if (played.turn->battery_volts) one.samples[kBattery].count_in(*played.turn->battery_volts);
  }
  if (failure) {
    one.failures = 1;
    one.card = *failure;
    one.hint = fmt::format("{}: {}", one.label, result.code.empty() ? "differs" : result.code.name());
  }
  count_++ % turns_in_stretch_ == 0 ? stretches_.push_back(std::move(one)) : stretches_.back().add(one);
}

std::optional<double> Drift::value(std::size_t stretch, Series series) const {
  const Sample& sample = stretches_[stretch].samples[series];
  if (sample.count == 0) return std::nullopt;
  // A mean would hide the one bad turn that these three are there to show.
  const bool shows_worst = series == kHeadroom || series == kConfidence || series == kGap;
  return shows_worst ? sample.least : sample.sum / static_cast<double>(sample.count);
}

double Drift::x_of(std::size_t stretch) const {
  return std::lerp(kLeft, kRight, (static_cast<double>(stretch) + 0.5) / static_cast<double>(stretches_.size()));
}

std::string Drift::failure_marks() const {
  const double width = std::min((kRight - kLeft) / static_cast<double>(stretches_.size()), 14.0);
  std::string marks;
  for (std::size_t at = 0; at < stretches_.size(); ++at) {
    const Stretch& stretch = stretches_[at];
    if (stretch.failures == 0) continue;
    const std::string mark = fmt::format(
        R"(<title>{}{}</title><rect x="{:.1f}" y="2" width="{:.1f}" height="{}"/><path d="M{:.1f} 11l-5 -9h10z"/>)",
        escaped(stretch.hint), stretch.failures > 1 ? fmt::format(", and {} more", stretch.failures - 1) : "",
        x_of(at) - width / 2, width, kBottom - 2, x_of(at));
    marks += stretch.card.empty() ? fmt::format(R"(<g class="failure">{}</g>)", mark)
                                  : fmt::format(R"(<a class="failure" href="#{}">{}</a>)", stretch.card, mark);
  }
  return marks;
}

std::string Drift::chart(std::string_view title, const std::vector<Line>& lines, std::optional<double> floor) const {
  std::vector<double> values;
  for (const Line& line : lines) {
    for (const Stretch& stretch : stretches_) {
      const Sample& sample = stretch.samples[line.series];
      if (sample.count > 0) values.insert(values.end(), {*sample.lowest, *sample.highest});
    }
  }
  if (values.empty()) return "";
  if (floor) values.push_back(*floor);
  const Scale y(values, kBottom, kTop);

  constexpr std::size_t kMostLargeDots = 100;
  std::string drawing = y.grid(kLeft, kRight);
  std::vector<SideLabel> names;
  for (const Line& line : lines) {
    std::string joined;
    std::string dots;
    std::string spreads;
    std::optional<double> last;
    for (std::size_t at = 0; at < stretches_.size(); ++at) {
      const std::optional<double> found = value(at, line.series);
      if (!found) continue;
      last = y.at(*found);
      // The line breaks where a turn has no such figure, so that it never shows what was not read.
      joined += fmt::format("{}{:.1f} {:.1f}", at > 0 && value(at - 1, line.series) ? 'L' : 'M', x_of(at), *last);
      dots += fmt::format("M{:.1f} {:.1f}h0", x_of(at), *last);
      const Sample& sample = stretches_[at].samples[line.series];
      if (sample.lowest != sample.highest)
        spreads += fmt::format("M{:.1f} {:.1f}V{:.1f}", x_of(at), y.at(*sample.lowest), y.at(*sample.highest));
    }
    if (!last) continue;
    drawing += fmt::format(
        R"(<path class="spread {0}" d="{1}"/><path class="line {0}" d="{2}"/><path class="dots {0}{3}" d="{4}"/>)",
        line.style, spreads, joined, stretches_.size() > kMostLargeDots ? " dense" : "", dots);
    names.push_back({*last, line.name});
  }
  drawing += side_labels(kRight + 6, names);
  constexpr std::size_t kMostLabels = 6;
  for (std::size_t at = 0; at < stretches_.size(); at += (stretches_.size() + kMostLabels - 1) / kMostLabels) {
    drawing += label(std::max(x_of(at), kLeft + 12), kBottom + 18, "middle", stretches_[at].label);
  }
  return figure(title, "wide", 960, kBottom + 24, drawing + failure_marks());
}

std::string Drift::charts() const {
  const std::string all =
      chart("The references",
            {{kRobot, "robot", "O robot"}, {kVisitor, "visitor", "X visitor"}, {kEmpty, "empty", "empty"}}, {}) +
      chart("The gap between the two closest references. Below the gap that is needed, the turn is refused.",
            {{kNeededGap, "unread", "needed"}, {kGap, "plain", "gap"}}, 0) +
      chart(
          "Headroom of the worst cell, in per cent of its margin. Below 0 it is not read, and above 0 only if "
          "its readings were steady.",
          {{kHeadroom, "plain", ""}}, 0) +
      chart("The platform, and the cell after the drop", {{kPlatform, "plain", "platform"}, {kDrop, "robot", "drop"}},
            {}) +
      chart("The camera's confidence in its worst cell, in per cent", {{kConfidence, "plain", ""}}, 0) +
      chart("The battery, in volts", {{kBattery, "plain", ""}}, 0) +
      chart("Seconds for a turn", {{kSeconds, "plain", ""}}, 0);
  if (all.empty()) return "";
  return fmt::format(
      R"(<p class="quiet">Each dot is {}. A pale bar spans all of its readings, including those that were taken again. )"
      R"(A red mark is a turn that was refused, failed or differs: click it to go to that turn.</p>{})",
      turns_in_stretch_ == 1 ? "one turn" : fmt::format("{} turns", turns_in_stretch_), all);
}

}  // namespace ttt::replay
