#include "motion/pegs/checkup/jog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/trolley.hpp"

namespace ttt::motion::pegs {
namespace {

constexpr const char* kHelp =
    "Type l, r, u or d to move one peg left, right, up or down; \"r3 d\" for several; or two peg numbers, X and Y.\n"
    "Press Enter when it is right. Type q to keep all the remaining stations as they are.";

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
std::optional<Heading> take_direction(std::string_view& text) {
  constexpr std::array<std::pair<std::string_view, Heading>, 4> kWays{{{"left", {.x = Heading::kHomewards}},
                                                                       {"right", {.x = Heading::kOutwards}},
                                                                       {"up", {.y = Heading::kHomewards}},
                                                                       {"down", {.y = Heading::kOutwards}}}};
  for (const auto& [word, way] : kWays) {
    if (!text.starts_with(word[0])) continue;
    text.remove_prefix(text.starts_with(word) ? word.size() : 1);
    return way;
  }
  return std::nullopt;
}

class Jogger {
 public:
  Jogger(const Inspection& inspection, const Machine& machine)
      : person_(inspection.checkup.person()),
        trolley_(inspection.device, inspection.clock, machine, Procedure::kQuick) {
    trolley_.connect();
  }

  /// Asks the person to do as `aim` says, and returns where the head is then. It returns `guess` if they have left.
  Station ask_for(std::string_view aim, Station guess) {
    if (left_) return guess;
    for (Station at = trolley_.machine().within_reach(guess);;) {
      trolley_.go(at).run();
      const std::optional<std::string> line = person_.ask(fmt::format("{}. The head is at [{}, {}]:", aim, at.x, at.y));
      left_ = !line || *line == "q";
      if (left_) return guess;
      if (line->empty() || *line == "y") return at;
      const std::optional<Station> wanted = parse_jog(*line, at);
      if (wanted) at = trolley_.machine().within_reach(*wanted);
      if (wanted != at) person_.advise(wanted ? "The rail ends there." : kHelp);
    }
  }

  [[nodiscard]] bool left() const { return left_; }

 private:
  Person& person_;
  Trolley trolley_;
  bool left_ = false;
};

void jog_grip(Jogger& jogger, Layout& layout) {
  layout.neutral = jogger.ask_for("Park the head where it hides nothing", layout.neutral);
  layout.platform = jogger.ask_for("Put the GRIP over the platform", layout.platform);
  for (std::size_t line = 0; line < 3; ++line) {
    const game::Cell cell{static_cast<int>(4 * line + 1)};
    const Station found = jogger.ask_for(fmt::format("Put the GRIP over cell {}", cell.number), layout.cell(cell));
    layout.columns[line] = found.x;
    layout.rows[line] = found.y;
  }
}

/// The references may lie where only the sensor reaches. A robot with a camera has none, and uses its grip.
void jog_references(Jogger& jogger, Layout& layout, bool by_sensor) {
  if (by_sensor) {
    const Station head = jogger.ask_for("Put the SENSOR over the platform", layout.viewpoint(layout.platform));
    layout.sensor_offset = layout.platform - head;
  }
  const auto jog = [&](std::string_view words, Station& place) {
    const std::string aim = fmt::format("Put the {} over {}", by_sensor ? "SENSOR" : "GRIP", words);
    place =
        by_sensor ? jogger.ask_for(aim, layout.viewpoint(place)) + layout.sensor_offset : jogger.ask_for(aim, place);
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
    const std::optional<Heading> way = take_direction(line);
    if (!way) return std::nullopt;
    skip_spaces(line);
    from = from + take_number(line).value_or(1) * *way;
  }
  return from;
}

void Machine::learn_places(const Inspection& inspection) {
  constexpr int kMostRounds = 3;
  const Layout before = layout;
  Checkup& checkup = inspection.checkup;
  Person& person = checkup.person();
  person.advise(fmt::format("The head now visits each station.\n{}", kHelp));
  Jogger jogger(inspection, *this);
  for (int round = 1;; ++round) {
    jog_grip(jogger, layout);
    jog_references(jogger, layout, inspection.has_light_sensor);
    const std::optional<Contradiction> found = find_contradiction();
    if (!found || jogger.left() || round == kMostRounds) break;
    person.advise(found->cause + " Go through the stations once more, and correct that.");
  }
  if (layout != before) {
    checkup.record({"stations", Verdict::kAdjusted, codes::kStationsMoved, "The layout is now as it was jogged."});
  } else if (jogger.left()) {
    checkup.skip("stations", "They were kept as they were.");
  } else {
    checkup.pass("stations", "Each is where the config had it.");
  }
}

}  // namespace ttt::motion::pegs
