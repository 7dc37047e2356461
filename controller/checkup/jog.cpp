#include "controller/checkup/jog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "controller/config/settings.hpp"
#include "motion/trolley.hpp"

namespace ttt::controller {
namespace {

using motion::Station;

constexpr const char* kHelp =
    "Type l, r, u or d to move one peg left, right, up or down; \"r3 d\" for several; or two peg numbers, X and Y.\n"
    "Press Enter when it is right. Type q to keep all the remaining stations as they are.";

Station operator+(Station left, Station right) { return {left.x + right.x, left.y + right.y}; }

/// Takes the number at the front of `text`, if there is one.
std::optional<int> take_number(std::string_view& text) {
  constexpr int kBeyondAnyRail = 1000;
  std::optional<int> number;
  for (; !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0; text.remove_prefix(1)) {
    number = std::min(10 * number.value_or(0) + text[0] - '0', kBeyondAnyRail);
  }
  return number;
}

void skip_spaces(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t,;[]()"), text.size()));
}

/// Takes a direction's word, or else its first letter, from the front of `text`.
std::optional<Station> take_direction(std::string_view& text) {
  constexpr std::array<std::pair<std::string_view, Station>, 4> kWays{
      {{"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}}};
  for (const auto& [word, way] : kWays) {
    if (!text.starts_with(word[0])) continue;
    text.remove_prefix(text.starts_with(word) ? word.size() : 1);
    return way;
  }
  return std::nullopt;
}

class Jogger {
 public:
  Jogger(Person& person, const Hardware& hardware, const motion::Machine& machine)
      : person_(person), trolley_(hardware.device, hardware.clock, machine, motion::Procedure::kQuick) {
    trolley_.connect();
  }

  /// Where the head is once the person is content with `aim`. It is `guess` if they have left.
  Station settle(std::string_view aim, Station guess) {
    if (left_) return guess;
    for (Station at = within_reach(guess);;) {
      trolley_.go(at).run();
      const std::optional<std::string> line = person_.ask(fmt::format("{}. The head is at [{}, {}]:", aim, at.x, at.y));
      left_ = !line || *line == "q";
      if (left_) return guess;
      if (line->empty() || *line == "y") return at;
      const std::optional<Station> wanted = parse_jog(*line, at);
      if (wanted) at = within_reach(*wanted);
      if (wanted != at) person_.advise(wanted ? "The rail ends there." : kHelp);
    }
  }

  [[nodiscard]] bool left() const { return left_; }

 private:
  [[nodiscard]] Station within_reach(Station wanted) const {
    const auto& axes = trolley_.machine().axes;
    return {std::clamp(wanted.x, 0, axes[hal::kX].pegs - 1), std::clamp(wanted.y, 0, axes[hal::kY].pegs - 1)};
  }

  Person& person_;
  motion::Trolley trolley_;
  bool left_ = false;
};

void jog_grip(Jogger& jogger, motion::Layout& layout) {
  layout.neutral = jogger.settle("Park the head where it hides nothing", layout.neutral);
  layout.platform = jogger.settle("Put the GRIP over the platform", layout.platform);
  for (std::size_t line = 0; line < 3; ++line) {
    const game::Cell cell{static_cast<int>(4 * line + 1)};
    const Station found = jogger.settle(fmt::format("Put the GRIP over cell {}", cell.number), layout.cell(cell));
    layout.columns[line] = found.x;
    layout.rows[line] = found.y;
  }
}

/// The references may lie where only the sensor reaches. A robot with a camera has none, and uses its grip.
void jog_references(Jogger& jogger, motion::Layout& layout, bool by_sensor) {
  if (by_sensor) {
    const Station head = jogger.settle("Put the SENSOR over the platform", layout.viewpoint(layout.platform));
    layout.sensor_offset = {layout.platform.x - head.x, layout.platform.y - head.y};
  }
  const auto jog = [&](std::string_view words, Station& place) {
    const std::string aim = fmt::format("Put the {} over {}", by_sensor ? "SENSOR" : "GRIP", words);
    place = by_sensor ? jogger.settle(aim, layout.viewpoint(place)) + layout.sensor_offset : jogger.settle(aim, place);
  };
  jog("the robot's reference piece", layout.robot_reference);
  jog("the visitor's reference piece", layout.visitor_reference);
  jog("the empty reference", layout.empty_reference);
  jog("bare baseplate near the platform", layout.bare_patch);
}

}  // namespace

std::optional<Station> parse_jog(std::string_view line, Station from) {
  skip_spaces(line);
  if (const std::optional<int> x = take_number(line)) {
    skip_spaces(line);
    const std::optional<int> y = take_number(line);
    skip_spaces(line);
    return y && line.empty() ? std::optional(Station{*x, *y}) : std::nullopt;
  }
  for (; !line.empty(); skip_spaces(line)) {
    const std::optional<Station> way = take_direction(line);
    if (!way) return std::nullopt;
    skip_spaces(line);
    const int pegs = take_number(line).value_or(1);
    from = from + Station{way->x * pegs, way->y * pegs};
  }
  return from;
}

void jog_to_stations(Checkup& checkup, const Hardware& hardware, Config& config) {
  constexpr int kMostRounds = 3;
  const std::string before = config_text(config);
  Person& person = checkup.person();
  person.advise(fmt::format("The head now visits each station.\n{}", kHelp));
  Jogger jogger(person, hardware, config.machine);
  for (int round = 1;; ++round) {
    jog_grip(jogger, config.machine.layout);
    jog_references(jogger, config.machine.layout, hardware.camera == nullptr);
    const std::optional<Contradiction> found = find_contradiction(config);
    if (!found || jogger.left() || round == kMostRounds) break;
    person.advise(found->cause + " Go through the stations once more, and correct that.");
  }
  if (config_text(config) != before) {
    checkup.record({"stations", Verdict::kAdjusted, "stations_moved", "The layout is now as it was jogged."});
  } else if (jogger.left()) {
    checkup.skip("stations", "They were kept as they were.");
  } else {
    checkup.pass("stations", "Each is where the config had it.");
  }
}

}  // namespace ttt::controller
