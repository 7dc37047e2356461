#include "evaluation/onlooker.hpp"

#include <fmt/core.h>

#include <sstream>

#include "base/text.hpp"
#include "evaluation/hands.hpp"
#include "motion/topics.hpp"
#include "sim/kinematics.hpp"

namespace ttt::evaluation {
namespace {

constexpr int kRestMs = 1000;
/// A carriage that moves less than this in a millisecond is at rest.
constexpr double kCreepMm = 0.001;
/// This ruler only rounds, so that two looks agree.
constexpr double kRoundingMm = 0.5;
constexpr double kLongestPushMm = 1000;

}  // namespace

Onlooker::Onlooker(sim::Plant& plant, Seed seed)
    : plant_(plant),
      random_(derive_seed(seed, 30)),
      ruler_(plant, kRoundingMm, seed),
      told_(describe_head(plant)),
      last_(plant.grip_point()) {}

void Onlooker::tick() {
  const bool still = plant_.motors_stopped() && sim::distance_mm(last_, plant_.grip_point()) < kCreepMm;
  still_ms_ = still ? std::min(still_ms_ + 1, kRestMs) : 0;
  last_ = plant_.grip_point();
}

std::optional<Onlooker::Event> Onlooker::take_news() {
  if (still_ms_ < kRestMs || told_ == describe_head(plant_)) return std::nullopt;
  return head("head", " Type ruler to measure.");
}

Onlooker::Event Onlooker::head(std::string name, std::string words) {
  told_ = describe_head(plant_);
  JsonObject answers;
  for (const Ruler::Measurement& measured : ruler_.read_all()) answers.set(measured.topic, measured.answer);
  return {std::move(name), "The " + told_ + "." + std::move(words),
          JsonObject()
              .set("x_mm", std::lround(plant_.grip_point().x))
              .set("y_mm", std::lround(plant_.grip_point().y))
              .set("fallen", plant_.fallen())
              .set("ruler", answers)};
}

std::string Onlooker::ruler_table() {
  std::string table = " Lengths are millimetres; a way leads from the grip point, to the right and down.";
  for (const Ruler::Measurement& measured : ruler_.read_all())
    table += fmt::format("\n  {:<40} {}", measured.words, measured.answer);
  return table;
}

std::optional<Onlooker::Event> Onlooker::push(const std::string& line) {
  std::istringstream stream(line);
  std::array<std::string, 4> words;
  for (std::string& word : words) stream >> word;
  const std::optional<double> right_mm = parse_number(words[1]);
  const std::optional<double> down_mm = parse_number(words[2]);
  if (words[0] != "push" || !right_mm || !down_mm || !words[3].empty()) return std::nullopt;
  if (std::max(std::abs(*right_mm), std::abs(*down_mm)) > kLongestPushMm) return std::nullopt;
  const sim::Point grip = plant_.grip_point();
  const sim::Point from = sim::carriages_for(plant_.spec(), grip);
  const sim::Point to = sim::carriages_for(plant_.spec(), {grip.x + *right_mm, grip.y + *down_mm});
  plant_.carriage(hal::kX).push(to.x - from.x);
  plant_.carriage(hal::kY).push(to.y - from.y);
  still_ms_ = 0;
  return Event{"push", fmt::format("A hand pushes the head {:g} mm to the right and {:g} down.", *right_mm, *down_mm)};
}

std::optional<Onlooker::Event> Onlooker::obey(const std::string& line) {
  namespace topics = motion::topics;
  if (line == "ruler") return head(line, ruler_table());
  if (line == "mark" || line == "middle") {
    if (line == "middle") carry_out(topics::kPushToMiddle, plant_, random_);
    ruler_.mark();
    return head(line, " That spot is marked.");
  }
  if (line == "neutral") {
    put_back_to_neutral(plant_, random_);
    return head(line, "");
  }
  if (line == "shade" || line == "unshade") {
    carry_out(line == "shade" ? topics::kShadeSensor : topics::kUnshadeSensor, plant_, random_);
    return Event{line, line == "shade" ? "Hands keep the room's light off the sensor." : "The hands are gone."};
  }
  return push(line);
}

}  // namespace ttt::evaluation
