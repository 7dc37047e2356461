#pragma once

#include <optional>
#include <string>

#include "base/json_object.hpp"
#include "evaluation/ruler.hpp"

namespace ttt::evaluation {

/// The eyes and hands of a person who rehearses `ttt setup` against `ttt emulate`.
class Onlooker {
 public:
  struct Event {
    std::string name;
    std::string words;
    JsonObject details;
  };

  /// These are the lines that obey() knows, in words for a message.
  static constexpr const char* kLines = "ruler, mark, push X Y, middle, neutral, shade or unshade";

  Onlooker(sim::Plant& plant, Seed seed);

  /// Call it after each millisecond of the plant.
  void tick();
  /// Tells where the head is, once it has moved or worked the pliers and then rested for a second.
  [[nodiscard]] std::optional<Event> take_news();
  /// Does what a line in lower case says, or returns nothing if it is not one of kLines.
  [[nodiscard]] std::optional<Event> obey(const std::string& line);

 private:
  [[nodiscard]] Event head(std::string name, std::string words);
  [[nodiscard]] std::string ruler_table();
  [[nodiscard]] std::optional<Event> push(const std::string& line);

  sim::Plant& plant_;
  Random random_;
  Ruler ruler_;
  std::string told_;
  sim::Point last_;
  int still_ms_ = 0;
};

}  // namespace ttt::evaluation
