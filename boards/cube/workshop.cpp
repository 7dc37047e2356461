#include "boards/cube/workshop.hpp"

#include "boards/cube/film.hpp"
#include "boards/cube/picture_folder.hpp"

namespace ttt::boards::cube {
namespace {

/// A trial lasts five minutes at most.
constexpr int kLongestTrialBeats = 15'000;

JsonObject examples() {
  JsonObject texts = JsonObject().set("starter", starter_script());
  for (const std::string_view game : kBuiltInGames) texts.set(game, load_script(std::string(game)).text);
  return texts;
}

/// The game is played from its start each time, so that every pupil has a cube and the server keeps none.
JsonObject try_draft(const JsonValue& fields, const std::string& pictures, const StopFlag& stop) {
  Recording trial{.setup = {.script = read_draft(fields), .seed = fields["seed"].natural()},
                  .beats = fields.whole("to", 0, kLongestTrialBeats)};
  std::int64_t free_from = 0;
  for (const JsonValue& twist : fields["twists"].items(0, kLongestTrialBeats)) {
    trial.actions.push_back({twist["beat"].whole(free_from, kLongestTrialBeats), read_twist(twist["twist"])});
    free_from = trial.actions.back().beat + trial.setup.twist_beats;
  }
  return make_film(trial, load_pictures(pictures), fields["from"].whole(0, trial.beats), stop);
}

}  // namespace

std::vector<WorkshopTask> workshop_tasks(const std::string& pictures) {
  return {{"examples", [](const JsonValue& /*fields*/, const StopFlag& /*stop*/) { return examples(); }},
          {"film",
           [pictures](const JsonValue& fields, const StopFlag& stop) { return try_draft(fields, pictures, stop); }}};
}

}  // namespace ttt::boards::cube
