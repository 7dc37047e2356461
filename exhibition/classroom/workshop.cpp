#include "exhibition/classroom/workshop.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <thread>

#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "exhibition/classroom/audit_report.hpp"
#include "exhibition/classroom/page_libraries.hpp"
#include "exhibition/classroom/trial.hpp"
#include "exhibition/work_queue.hpp"
#include "game/error_codes.hpp"
#include "game/learn/menace.hpp"
#include "game/script/scripts.hpp"

namespace ttt::exhibition {
namespace {

constexpr int kMostPracticeGames = 5000;
constexpr int kCurvePoints = 40;

Reply audit(const JsonValue& fields, const StopFlag& stop) {
  const Draft draft(fields);
  DraftTrial trial(draft, stop);
  try {
    return trial.reply(audit_json(draft.name(), trial.audit()));
  } catch (const Error& error) {
    return trial.reply(error);
  }
}

Reply move(const JsonValue& fields, const StopFlag& stop) {
  const Draft draft(fields, game::AnswerTable::Positions::kSome);
  DraftTrial trial(draft, stop);
  try {
    return trial.reply(trial.move(game::Board::parse(fields.text("board"))));
  } catch (const Error& error) {
    return trial.reply(error);
  }
}

Reply starters() {
  JsonObject object;
  object.set("rules", game::starter_text(game::Language::kRules)).set("lua", game::starter_text(game::Language::kLua));
  return {.body = object.set("python", game::starter_text(game::Language::kPython)).text()};
}

Reply python_for_browsers(const StrategyFolder& strategies) {
  JsonObject object = JsonObject().set("runner", game::python_runner());
  return {.body = object.set("time_limit_ms", strategies.options().time_limit.count()).text()};
}

Reply place_in(WorkQueue& queue, const Request& request) {
  const std::string ticket = request.query.contains("ticket") ? request.query.at("ticket") : "";
  return {.body = JsonObject().set("place", queue.place(ticket)).text()};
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

/// Returns the name of the opponent in each game of a practice, which has either `rounds` or the fields of one round.
std::vector<std::string> practice_opponents(const JsonValue& fields) {
  constexpr std::array<std::string_view, 4> kOpponents{"random", "easy", "medium", "flat"};
  std::vector<std::string> opponents;
  for (const JsonValue& round :
       fields.has("rounds") ? fields["rounds"].items(0, kMostPracticeGames) : std::vector{fields}) {
    const std::string named = round.text("opponent");
    if (std::ranges::count(kOpponents, named) == 0) {
      throw bad_input(codes::kUnknownStrategy, fmt::format("MENACE cannot practise against {}.", quote(named)),
                      "Give random, easy, medium or flat.");
    }
    const int games = round.whole("games", 0, kMostPracticeGames - static_cast<int>(opponents.size()));
    opponents.insert(opponents.end(), static_cast<std::size_t>(games), named);
  }
  return opponents;
}

/// Plays the games anew from the seed each time, so that every pupil has boxes of their own and the server keeps none.
Reply practise(const JsonValue& fields) {
  const std::vector<std::string> names = practice_opponents(fields);
  const int games = static_cast<int>(names.size());
  Random random(static_cast<Seed>(fields.whole("seed", 0, std::numeric_limits<int>::max())));
  std::map<std::string, std::unique_ptr<game::Strategy>> opponents;

  game::Matchboxes matchboxes;
  game::Tally total;
  game::Tally lately;
  std::vector<JsonObject> curve;
  const int stretch = std::max(1, (games + kCurvePoints - 1) / kCurvePoints);
  for (int played = 1; played <= games; ++played) {
    const std::string& named = names[static_cast<std::size_t>(played - 1)];
    std::unique_ptr<game::Strategy>& opponent = opponents[named];
    if (!opponent) opponent = game::make_strategy(named);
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

std::vector<Route> workshop_routes(const StrategyFolder& strategies, const ClassOptions& options) {
  using Work = std::function<Reply(const JsonValue&, const StopFlag&)>;
  // Audits have a queue of their own, so that a slow one does not hold up everybody's games.
  const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
  const auto audits = std::make_shared<WorkQueue>(cores);
  const auto others = std::make_shared<WorkQueue>(cores);
  const auto at_once = [](const std::string& name, const std::function<Reply(const Request&)>& answer) {
    return Route{"GET", "/api/workshop/" + name, Role::kPupil, answer};
  };
  const auto queued = [](const char* method, const std::string& name, const std::shared_ptr<WorkQueue>& queue,
                         const Work& work, std::size_t most_body_bytes = kMostBodyBytes) {
    const auto answer = [=](const Request& request) {
      return queue->run(request, [&](const StopFlag& stop) { return work(body_of(request), stop); });
    };
    return Route{method, "/api/workshop/" + name, Role::kPupil, answer, most_body_bytes};
  };
  std::vector<Route> routes{
      at_once("starters", [](const Request&) { return starters(); }),
      at_once("python", [&strategies](const Request&) { return python_for_browsers(strategies); }),
      at_once("queue", [audits](const Request& request) { return place_in(*audits, request); }),
      queued("POST", "audit", audits, audit, kMostDraftBytes),
      queued("POST", "move", others, move, kMostDraftBytes),
      queued("POST", "text", others, [](const JsonValue& fields, const StopFlag&) { return file_as_text(fields); }),
      queued("POST", "practice", others, [](const JsonValue& fields, const StopFlag&) { return practise(fields); }),
      queued("GET", "menace", others, [&](const JsonValue&, const StopFlag&) { return robots_boxes(strategies); })};
  std::ranges::move(class_routes(options, audits), std::back_inserter(routes));
  std::ranges::move(page_library_routes(), std::back_inserter(routes));
  return routes;
}

}  // namespace ttt::exhibition
