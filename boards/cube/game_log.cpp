#include "boards/cube/game_log.hpp"

#include <fmt/core.h>

#include "base/error_codes.hpp"
#include "hal/error_codes.hpp"

namespace ttt::boards::cube {
namespace {

/// This rises whenever an older program would misread the cube's records, or would run their script differently.
constexpr int kCubeLogVersion = 1;
constexpr std::int64_t kLatestBeat = 1'000'000'000;

}  // namespace

Twist read_twist(const JsonValue& word) {
  for (const Twist twist : kTwists) {
    if (word.is(name(twist))) return twist;
  }
  throw word.wrong("x+, x-, y+, y-, z+ or z-");
}

GameLog::GameLog(hal::record::LogLocation place, const Game& game) : game_(game), writer_(std::move(place)) {
  const GameSetup& setup = game.setup();
  JsonObject start = hal::record::start_record("cube").set("cube_version", kCubeLogVersion).set("simulated", true);
  start.set("game", setup.script ? std::optional(setup.script->name) : std::nullopt);
  start.set("level", setup.level).set("seed", setup.seed).set("twist_beats", setup.twist_beats);
  start.set("scramble", names(game.scramble())).set("attach", attach_in_hex(game.emulator().arrangement()));
  write(start.set("script", setup.script ? std::optional(setup.script->text) : std::nullopt));
}

GameLog::~GameLog() { end(); }

void GameLog::twist(Twist twist) {
  JsonObject record = JsonObject().set("type", "twist").set("beat", game_.beats()).set("twist", name(twist));
  write(record.set("attach", attach_in_hex(game_.emulator().arrangement().after(twist))));
}

void GameLog::hint(Twist twist) {
  write(JsonObject().set("type", "hint").set("beat", game_.beats()).set("twist", name(twist)));
}

void GameLog::write(const JsonObject& record) {
  if (writer_) writer_->write(record);
  if (++records_ == hal::record::LogReader::kMostRecords - 1) end();
}

void GameLog::end() {
  if (!writer_) return;
  JsonObject record = JsonObject().set("type", "end").set("beat", game_.beats()).set("twists", game_.twists());
  writer_->write(record.set("outcome", game_.outcome_name()).set("counters", game_.counters()));
  writer_.reset();
}

Recording read_recording(const hal::record::Entry& entry) {
  const JsonValue& start = entry.start();
  if (start["cube_version"].whole(1, INT32_MAX) > kCubeLogVersion) {
    throw bad_input(codes::kLogTooNew, "This game on the cube was recorded by a newer ttt.",
                    "Replay it with that one.");
  }
  Recording recording{.setup = {.level = start.whole("level", 1, kHighestLevel),
                                .seed = start["seed"].natural(),
                                .twist_beats = start.whole("twist_beats", 1, 100)}};
  if (start.has("script")) {
    recording.setup.script = {start.text("game"), start.text("script")};
    // A file's bytes may treble when they become UTF-8.
    if (recording.setup.script->text.size() > 3 * kMostScriptBytes) throw start["script"].wrong("a game's script");
  }
  std::int64_t free_from = 0;
  for (const hal::record::Record& record : entry.records) {
    const bool hint = record.is("hint");
    if (!hint && !record.is("twist")) continue;
    recording.beats = record.fields["beat"].whole(std::max(recording.beats, hint ? 0 : free_from), kLatestBeat);
    recording.actions.push_back({recording.beats, read_twist(record.fields["twist"]), hint});
    if (!hint) free_from = recording.beats + recording.setup.twist_beats;
  }
  recording.beats = entry.end()["beat"].whole(recording.beats, kLatestBeat);
  return recording;
}

std::optional<std::string> check_arrangements(const hal::record::Entry& entry) {
  Arrangement arrangement;
  for (const JsonValue& word : entry.start()["scramble"].items(0, 100))
    arrangement = arrangement.after(read_twist(word));
  for (const hal::record::Record& record : entry.records) {
    if (record.is("twist")) arrangement = arrangement.after(read_twist(record.fields["twist"]));
    if ((record.is("start") || record.is("twist")) && !record.fields["attach"].is(attach_in_hex(arrangement))) {
      return fmt::format("Line {}: The twists give another arrangement.", record.line);
    }
  }
  return std::nullopt;
}

}  // namespace ttt::boards::cube
