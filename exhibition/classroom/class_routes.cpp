#include "exhibition/classroom/class_routes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "exhibition/classroom/class_tournament.hpp"
#include "exhibition/classroom/trial.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/http/reachable_address.hpp"

namespace ttt::exhibition {
namespace {

std::string key_in(const JsonValue& fields) {
  constexpr std::size_t kShortest = 8;
  constexpr std::size_t kLongest = 64;
  std::string key = lower(trim(fields.text("key")));
  if (key.size() >= kShortest && key.size() <= kLongest) return key;
  throw bad_input(codes::kBadField, fmt::format("A code has {} to {} characters.", kShortest, kLongest),
                  "Type it as the other browser shows it.");
}

std::size_t count_in_query(const Request& request, const std::string& key, std::size_t otherwise) {
  if (!request.query.contains(key)) return otherwise;
  const std::string_view text = request.query.at(key);
  std::uint16_t count = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), count);
  if (problem == std::errc() && end == text.end()) return count;
  throw bad_input(codes::kBadField, fmt::format("{} is not a count.", quote(text)),
                  fmt::format("Give {} a whole number from 0 to 65535.", key));
}

class SchoolClass {
 public:
  SchoolClass(const ClassOptions& options, std::shared_ptr<WorkQueue> audits)
      : hand_ins_(options.folder), audits_(std::move(audits)) {
    if (!options.tokens) return;
    pupils_link_ = fmt::format("{}#token={}", as_reached_by_others(options.address).url(), options.tokens->for_pupils);
  }

  Reply hand_in(const Request& request) {
    return audits_->run(request, [&](const StopFlag& stop) { return audit_and_store(body_of(request), stop); });
  }

  Reply list(const Request& /*request*/) {
    std::vector<JsonObject> listed;
    for (const std::shared_ptr<const HandIn>& work : hand_ins_.all()) listed.push_back(work->summary());
    JsonObject object = JsonObject().set("work", listed).set("limit", HandIns::kMost);
    return {.body = object.set("unreadable", hand_ins_.unreadable()).set("pupils_link", pupils_link_).text()};
  }

  Reply read(const Request& request) {
    const std::shared_ptr<const HandIn> work =
        hand_ins_.find(request.query.contains("id") ? request.query.at("id") : "");
    JsonObject object = work->summary();
    work->draft.write(object);
    return {.body = object.text()};
  }

  Reply remove(const Request& request) {
    hand_ins_.remove(body_of(request).text("id"));
    return list(request);
  }

  Reply start_tournament(const Request& request) {
    const JsonValue fields = body_of(request);
    const Seed seed = fields.has("seed") ? fields["seed"].natural() : fresh_seed();
    const bool with_levels = fields.has("levels") && fields.flag("levels");
    const std::lock_guard lock(mutex_);
    tournament_ = std::make_unique<ClassTournament>(hand_ins_.all(), with_levels, seed,
                                                    game::StrategyOptions{.time_limit = kDraftMoveTime});
    return {202, tournament_->json(0, 0).text()};
  }

  Reply stop_tournament(const Request& /*request*/) {
    const std::lock_guard lock(mutex_);
    if (tournament_) tournament_->stop();
    return {.body = "{}"};
  }

  Reply tournament(const Request& request) {
    const std::lock_guard lock(mutex_);
    if (!tournament_) return {.body = JsonObject().set("id", nullptr).text()};
    const std::size_t count = count_in_query(request, "count", std::numeric_limits<std::uint16_t>::max());
    return {.body = tournament_->json(count_in_query(request, "from", 0), count).text()};
  }

 private:
  Reply audit_and_store(const JsonValue& fields, const StopFlag& stop) {
    if (trim(fields["name"].text_or_empty()).empty()) {
      throw bad_input(codes::kBadField, "The work has no name.", "Type your name, so that the teacher knows it.");
    }
    const std::string key = key_in(fields);
    const Draft draft(fields);
    hand_ins_.check(draft.name(), key);
    DraftTrial trial(draft, stop);
    Verdict verdict;
    try {
      const game::Audit found = trial.audit();
      verdict = {std::nullopt, static_cast<int>(found.mistakes.size()), found.can_lose()};
    } catch (const Error& error) {
      const bool wanted = fields.has("unfinished") && fields.flag("unfinished");
      if (!wanted || error.error_code() == codes::kStopped) return trial.reply(error);
      verdict.problem = error.what();
    }
    return trial.reply(hand_ins_.put(key, draft, verdict)->summary());
  }

  std::optional<std::string> pupils_link_;
  HandIns hand_ins_;
  std::shared_ptr<WorkQueue> audits_;
  std::mutex mutex_;
  std::unique_ptr<ClassTournament> tournament_;
};

}  // namespace

std::vector<Route> class_routes(const ClassOptions& options, const std::shared_ptr<WorkQueue>& audits) {
  const auto school_class = std::make_shared<SchoolClass>(options, audits);
  const auto to = [&](Reply (SchoolClass::*answer)(const Request&)) { return std::bind_front(answer, school_class); };
  return {{"POST", "/api/class/hand-in", Role::kPupil, to(&SchoolClass::hand_in), kMostDraftBytes},
          {"GET", "/api/class", Role::kOperator, to(&SchoolClass::list)},
          {"GET", "/api/class/work", Role::kOperator, to(&SchoolClass::read)},
          {"POST", "/api/class/remove", Role::kOperator, to(&SchoolClass::remove)},
          {"POST", "/api/class/tournament", Role::kOperator, to(&SchoolClass::start_tournament)},
          {"POST", "/api/class/tournament/stop", Role::kOperator, to(&SchoolClass::stop_tournament)},
          {"GET", "/api/class/tournament", Role::kOperator, to(&SchoolClass::tournament)}};
}

}  // namespace ttt::exhibition
