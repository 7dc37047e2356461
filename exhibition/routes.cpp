#include "exhibition/routes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "exhibition/day_report.hpp"
#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::string_view kApi = "/api/";

/// Returns a stream of server-sent events. Its heartbeat shows the page that the link is alive, and shows the server
/// when a viewer has gone.
Reply events(StateBroadcast& broadcast) {
  constexpr std::chrono::seconds kHeartbeat{3};
  const auto next = [&broadcast, kHeartbeat,
                     known = StateBroadcast::Snapshot()]() mutable -> std::optional<std::string> {
    const std::optional<StateBroadcast::Snapshot> news = broadcast.await(known, kHeartbeat);
    if (!news) return std::nullopt;
    std::string text;
    if (news->state != known.state) text += fmt::format("event: state\ndata: {}\n\n", *news->state);
    if (news->motion != known.motion) text += fmt::format("event: motion\ndata: {}\n\n", *news->motion);
    known = *news;
    return text.empty() ? "event: alive\ndata: {}\n\n" : text;
  };
  return {.type = "text/event-stream", .stream = next};
}

Reply list_strategies(const StrategyFolder& strategies) {
  std::vector<JsonObject> listed;
  for (const StrategyFolder::Entry& entry : strategies.entries()) {
    listed.push_back(JsonObject().set("name", entry.name).set("built_in", entry.built_in));
  }
  return {.body = JsonObject().set("strategies", listed).text()};
}

Reply list_days(const std::vector<DayFigures>& days) {
  std::vector<JsonObject> listed;
  listed.reserve(days.size());
  for (const DayFigures& day : days) listed.push_back(day.json());
  return {.body = JsonObject().set("days", listed).text()};
}

}  // namespace

int status_for(const Error& error) {
  if (error.error_code() == codes::kNotFound) return 404;
  if (error.kind() == Error::Kind::kBadInput) return 400;
  return error.kind() == Error::Kind::kRefused ? 409 : 422;
}

JsonValue body_of(const Request& request) { return JsonValue::parse(request.body, "The request's body"); }

Routes::Routes(Exhibition& exhibition, const StrategyFolder& strategies, Guard guard, Page page)
    : exhibition_(exhibition), guard_(std::move(guard)), page_(std::move(page)) {
  const auto access = [this](const Request& request) {
    return Reply{.body = JsonObject().set("role", name(guard_.role(request))).text()};
  };
  const auto stop = [this](const Request& /*request*/) {
    exhibition_.stop();
    exhibition_.await_rest(std::chrono::milliseconds(250));  // The reply then mostly shows the robot at rest.
    return state();
  };
  const auto health = [this](const Request& /*request*/) {
    const std::optional<Error> trouble = exhibition_.trouble();
    return Reply{trouble ? 503 : 200, health_json(trouble).text()};
  };
  const auto answer = [this](const Request& request) {
    exhibition_.morning_check().answer(body_of(request));
    return state();
  };
  add({{"GET", "/api/health", Role::kViewer, health},
       {"POST", "/api/check/answer", Role::kOperator, answer},
       {"GET", "/api/stats", Role::kOperator, [this](const Request&) { return list_days(exhibition_.days()); }},
       {"GET", "/api/stats.csv", Role::kOperator,
        [this](const Request&) { return Reply{.body = days_as_csv(exhibition_.days()), .type = "text/csv"}; }}});
  add({{"GET", "/api/state", Role::kViewer, [this](const Request&) { return state(); }},
       {"GET", "/api/events", Role::kViewer, [this](const Request&) { return events(exhibition_.broadcast()); }},
       {"GET", "/api/strategies", Role::kViewer, [&strategies](const Request&) { return list_strategies(strategies); }},
       {"GET", "/api/access", Role::kViewer, access},
       {"POST", "/api/stop", Role::kOperator, stop}});
}

void Routes::add(std::vector<Route> routes) { std::ranges::move(routes, std::back_inserter(routes_)); }

const Route* Routes::find(const Request& request) const {
  const auto found = std::ranges::find_if(
      routes_, [&](const Route& route) { return route.method == request.method && route.path == request.path; });
  return found == routes_.end() ? nullptr : &*found;
}

Reply Routes::state(int status) const { return {status, *exhibition_.broadcast().latest().state}; }

std::optional<Reply> Routes::check_access(const Request& request) const {
  const Route* const route = find(request);
  const Role otherwise = request.method == "GET" ? Role::kViewer : Role::kOperator;
  return guard_.check_access(request, route != nullptr ? route->needs : otherwise);
}

std::size_t Routes::most_body_bytes(const Request& request) const {
  if (request.path == "/api/strategy") return kMostDraftBytes;
  const Route* const route = find(request);
  return route != nullptr ? route->most_body_bytes : kMostBodyBytes;
}

Reply Routes::dispatch(const Request& request) {
  if (const Route* route = find(request)) return route->answer(request);
  if (std::optional<Reply> file = request.method == "GET" ? page_.find(request.path) : std::nullopt) return *file;
  const bool known_otherwise = std::ranges::count(routes_, request.path, &Route::path) > 0;
  if (known_otherwise || (request.method != "GET" && request.method != "POST")) {
    return failure(405, codes::kWrongMethod, "This path does not take that method. See docs/api.md for the routes.");
  }
  if (request.method == "POST" && request.path.starts_with(kApi)) {
    const Exhibition::Answer answer = exhibition_.instruct({request.path.substr(kApi.size()), body_of(request)});
    return state(answer == Exhibition::Answer::kStarted ? 202 : 200);
  }
  return failure(404, codes::kNotFound,
                 fmt::format("There is nothing to {} at {}.", request.method, quote(request.path)));
}

Reply Routes::answer(const Request& request) {
  try {
    return dispatch(request);
  } catch (const Error& error) {
    return failure(status_for(error), error.error_code(), error.what());
  } catch (const std::exception& error) {
    log::error(fmt::format("{} {} failed: {}. Please report it.", request.method, quote(request.path), error.what()));
    return failure(500, codes::kInternal, "Something went wrong in the program. Its log has the details.");
  }
}

}  // namespace ttt::exhibition
