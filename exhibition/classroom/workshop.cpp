#include "exhibition/classroom/workshop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "controller/decision.hpp"
#include "controller/result_json.hpp"
#include "exhibition/classroom/audit_report.hpp"
#include "exhibition/work_queue.hpp"
#include "game/error_codes.hpp"
#include "game/learn/menace.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::chrono::milliseconds kMoveTime{1000};
constexpr std::chrono::milliseconds kAuditTime{20'000};
constexpr std::size_t kMostPrintedLines = 40;
constexpr int kMostPracticeGames = 5000;
constexpr int kCurvePoints = 40;

/// A pupil's strategy, and the first lines that it prints or is warned of.
struct Trial {
  Trial(const JsonValue& fields, const StopFlag& leave) {
    const auto keep = [this](std::string_view line) {
      if (printed.size() < kMostPrintedLines) printed.emplace_back(line);
    };
    strategy =
        Draft::from(fields).make({.time_limit = kMoveTime, .on_print = keep, .stop = &leave, .on_warning = keep});
  }

  [[nodiscard]] Reply reply(JsonObject object) const { return {.body = object.set("printed", printed).text()}; }

  std::vector<std::string> printed;
  std::unique_ptr<game::Strategy> strategy;
};

Reply audit(const JsonValue& fields, const StopFlag& leave) {
  const Trial trial(fields, leave);
  const game::Audit found = game::audit(*trial.strategy, {.time_limit = kAuditTime, .stop = &leave});
  return trial.reply(audit_json(trial.strategy->name(), found));
}

Reply move(const JsonValue& fields, const StopFlag& leave) {
  const Trial trial(fields, leave);
  const auto reading = vision::BoardReading::of(game::Board::parse(fields.text("board")));
  return trial.reply(result_json(controller::decide(reading, *trial.strategy, fresh_seed())));
}

Reply starters() {
  JsonObject object;
  object.set("rules", game::starter_text(game::Language::kRules)).set("lua", game::starter_text(game::Language::kLua));
  return {.body = object.text()};
}

/// The page sends the bytes of a file that a pupil opens, so that it reads as it would from the command line.
Reply file_as_text(const JsonValue& fields) {
  const std::optional<std::string> bytes = from_base64(fields.text("base64"));
  if (!bytes) throw bad_input(codes::kBadField, "The field base64 is not base64.", "Send the file's bytes in base64.");
  return {.body = JsonObject().set("text", decode_text(*bytes)).text()};
}

JsonObject to_json(const game::Tally& tally) {
  return JsonObject().set("wins", tally.wins).set("draws", tally.draws).set("losses", tally.losses);
}

JsonObject to_json(const game::Matchboxes& matchboxes, const game::Tally& tally) {
  static const game::Matchboxes fresh;
  std::vector<JsonObject> boxes;
  for (const game::Matchbox& box : matchboxes.boxes()) {
    const bool used = box != fresh.boxes()[boxes.size()];
    const std::vector<int> beads(box.beads.begin(), box.beads.end());
    boxes.push_back(JsonObject().set("board", box.board.text()).set("beads", beads).set("used", used));
  }
  return to_json(tally).set("boxes", boxes);
}

/// Plays the games anew from the seed each time, so that every pupil has boxes of their own and the server keeps none.
Reply practise(const JsonValue& fields) {
  constexpr std::array<std::string_view, 4> kOpponents{"random", "easy", "medium", "flat"};
  const std::string& named = fields.text("opponent");
  if (std::ranges::count(kOpponents, named) == 0) {
    throw bad_input(codes::kUnknownStrategy, fmt::format("MENACE cannot practise against {}.", quote(named)),
                    "Give random, easy, medium or flat.");
  }
  const int games = fields.whole("games", 0, kMostPracticeGames);
  Random random(static_cast<Seed>(fields.whole("seed", 0, std::numeric_limits<int>::max())));
  const std::unique_ptr<game::Strategy> opponent = game::make_strategy(named);

  game::Matchboxes matchboxes;
  game::Tally total;
  game::Tally lately;
  std::vector<JsonObject> curve;
  const int stretch = std::max(1, (games + kCurvePoints - 1) / kCurvePoints);
  for (int played = 1; played <= games; ++played) {
    const game::Outcome outcome = game::practise(matchboxes, *opponent, true, random);
    total.add(outcome);
    lately.add(outcome);
    if (played % stretch == 0 || played == games) curve.push_back(to_json(std::exchange(lately, {})));
  }
  return {.body = to_json(matchboxes, total).set("curve", curve).text()};
}

Reply robots_boxes(const StrategyFolder& strategies) {
  constexpr std::string_view kPrefix = "menace:";
  const std::string source = strategies.find(strategies.first()).source;
  const bool own_file = lower(source).starts_with(kPrefix);
  const game::MenaceMemory memory =
      game::read_menace(own_file ? std::string(trim(source.substr(kPrefix.size()))) : game::default_menace_path());
  return {.body = to_json(memory.matchboxes, memory.tally).text()};
}

}  // namespace

std::vector<Route> workshop_routes(const StrategyFolder& strategies, const StopFlag& leave) {
  // Audits have a queue of their own, so that a slow one does not hold up everybody's games.
  const auto audits = std::make_shared<WorkQueue>();
  const auto others = std::make_shared<WorkQueue>();
  const auto route = [](const char* method, const std::string& name, const std::shared_ptr<WorkQueue>& queue,
                        const std::function<Reply(const JsonValue&)>& work) {
    return Route{method, "/api/workshop/" + name, Role::kPupil,
                 [=](const Request& request) { return queue->run([&] { return work(body_of(request)); }); }};
  };
  return {route("GET", "starters", others, [](const JsonValue&) { return starters(); }),
          route("POST", "text", others, file_as_text),
          route("POST", "audit", audits, [&leave](const JsonValue& fields) { return audit(fields, leave); }),
          route("POST", "move", others, [&leave](const JsonValue& fields) { return move(fields, leave); }),
          route("GET", "menace", others, [&strategies](const JsonValue&) { return robots_boxes(strategies); }),
          route("POST", "practice", others, practise)};
}

}  // namespace ttt::exhibition
