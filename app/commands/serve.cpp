#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "app/signals.hpp"
#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "controller/narration.hpp"
#include "controller/result_json.hpp"
#include "exhibition/classroom/workshop.hpp"
#include "exhibition/health_command.hpp"
#include "exhibition/http/reachable_address.hpp"
#include "exhibition/http/server.hpp"
#include "exhibition/keyboard.hpp"
#include "exhibition/plotter/camera_routes.hpp"
#include "exhibition/plotter/replays.hpp"
#include "exhibition/routes.hpp"
#include "exhibition/table/game_replays.hpp"
#include "exhibition/table/table_exhibit.hpp"
#include "exhibition/watching.hpp"
#include "hal/record/log_retention.hpp"

namespace ttt::app {
namespace {

struct ServeArguments {
  RobotOptions robot;
  std::optional<std::string> listen;
  std::vector<std::string> host_names;
  std::string strategies;
  std::string texts;
  std::string watch_url;
  std::optional<std::string> state;
  std::optional<std::string> replays;
  std::optional<Seed> seed;
  double speed = 1;
  bool tokens = false;
  bool json = false;
};

/// Without --listen, a taken port is no reason to keep the robot from playing.
std::unique_ptr<exhibition::HttpServer> take_port(const std::optional<std::string>& listen) {
  if (listen) return std::make_unique<exhibition::HttpServer>(exhibition::Address::parse(*listen));
  exhibition::Address usual{"127.0.0.1", 8080};
  try {
    return std::make_unique<exhibition::HttpServer>(usual);
  } catch (const Error&) {
    log::warn(fmt::format("Port {} is taken, so the page is at another.", std::exchange(usual.port, 0)));
    return std::make_unique<exhibition::HttpServer>(usual);
  }
}

std::vector<std::string> own_names(const ServeArguments& options, const exhibition::Address& address) {
  std::vector<std::string> names = options.host_names;
  names.push_back(address.host);
  std::array<char, 256> machine{};
  if (!exhibition::is_loopback(address.host) && ::gethostname(machine.data(), machine.size() - 1) == 0) {
    names.emplace_back(machine.data());
    names.push_back(names.back() + ".local");
  }
  return names;
}

std::string time_now() { return exhibition::LocalTime::of(std::chrono::system_clock::now()).text; }

void greet(const ServeArguments& options, const exhibition::Address& address,
           const std::optional<exhibition::Tokens>& tokens, std::string_view keys) {
  const std::string url = exhibition::as_reached_from_here(address).url();
  if (options.json) {
    JsonObject object = JsonObject().set("url", url);
    if (tokens) object.set("operator_token", tokens->for_operator).set("pupil_token", tokens->for_pupils);
    return say(object);
  }
  std::string text = "The robot's page is at " + url;
  if (tokens) {
    text += fmt::format("\nOperator's token: {1}  {0}#token={1}\nPupils' token:    {2}  {0}#token={2}",
                        exhibition::as_reached_by_others(address).url(), tokens->for_operator, tokens->for_pupils);
  }
  say(fmt::format("{}\n{}\n{} Started.", text, keys, time_now()));
}

/// A pipe that nobody reads must not hold up the robot, so a line that finds no room is left out.
void report(const controller::TurnResult& result, bool json) {
  pollfd output{STDOUT_FILENO, POLLOUT, 0};
  if (::poll(&output, 1, 0) <= 0) return;
  if (!json) return say(time_now() + " " + describe(result));
  say(result_json(result).set("robot_s", hal::seconds(result.time())).set("at", time_now()));
}

std::string replays_path(const controller::Config& config, const ServeArguments& options) {
  const std::string& log = config.recording.file;
  if (options.replays) exhibition::require_replays(*options.replays);
  return options.replays.value_or(log.empty() ? hal::record::default_log_folder() : log);
}

std::vector<exhibition::Route> plotter_routes(exhibition::Plotter& plotter, exhibition::Exhibition& exhibition,
                                              const ServeArguments& options) {
  std::vector<exhibition::Route> routes = exhibition::replay_routes(replays_path(plotter.rig().config(), options));
  std::ranges::move(exhibition::camera_routes(plotter, exhibition), std::back_inserter(routes));
  return routes;
}

int run_serve(const ServeArguments& options) {
  controller::Config config = options.robot.load_any_table();
  // The Replay view needs the simulator's turns too.
  if (config.recording.mode == "auto") config.recording.mode = "always";
  if (!config.simulated() && options.speed != 1) {
    throw bad_input(codes::kBadCall, "--speed is for the simulated robot.", "Leave it out.");
  }
  log::show_times();
  const Seed seed = options.seed.value_or(fresh_seed());
  const std::string folder = options.state.value_or(state_folder());
  StopFlag& leave = stop_on_signals();
  StopFlag stop;
  std::signal(SIGPIPE, SIG_IGN);  // The robot plays on when the reader of its output has gone.

  exhibition::Page page(options.texts);
  const exhibition::StrategyFolder strategies(
      config.strategy, options.strategies,
      {.time_limit = std::chrono::milliseconds(config.strategy_time_limit_ms), .stop = &stop});
  const std::unique_ptr<exhibition::HttpServer> server = take_port(options.listen);
  const exhibition::Address& address = server->address();
  const bool guarded = options.tokens || !exhibition::is_loopback(address.host);
  const std::optional<exhibition::Tokens> tokens = guarded ? std::optional(exhibition::Tokens::issue()) : std::nullopt;

  const std::unique_ptr<exhibition::TableExhibit> other = exhibition::make_table_exhibit(config, seed, options.speed);
  std::optional<exhibition::Plotter> plotter;
  if (!other) {
    const auto on_turn = [&](const auto& result) { report(result, options.json); };
    plotter.emplace(config, exhibition::PlotterOptions{seed, options.speed, on_turn, folder + "/camera.json"}, stop);
  }
  const std::string saved =
      fmt::format("{}/exhibition-{}{}.json", folder, other ? config.table + "-" : "", config.device);
  exhibition::HealthCommand command(config.exhibition.health_command);
  exhibition::Exhibition exhibition(other ? static_cast<exhibition::Exhibit&>(*other) : *plotter, stop, strategies,
                                    {saved, seed, std::chrono::seconds(config.exhibition.idle_s),
                                     [&](const auto& trouble) { command.tell(trouble); }});
  exhibition::Routes routes(exhibition, strategies, exhibition::Guard(tokens, own_names(options, address)),
                            std::move(page));
  routes.add(exhibition::workshop_routes(strategies, {folder + "/class", address, tokens}));
  if (plotter) routes.add(plotter_routes(*plotter, exhibition, options));
  if (other) routes.add(other->routes());
  if (other) routes.add(exhibition::game_replay_routes(*config.table_kind(), replays_path(config, options)));
  routes.add({exhibition::watching_route(address, options.watch_url, tokens)});
  greet(options, address, tokens,
        plotter ? exhibition::kKeyboardHelp : "Type n and Enter for a new game, or q to leave.");
  server->serve(routes);

  exhibition::read_keyboard(exhibition, leave);
  leave.raise();
  exhibition.close();
  server->close();
  return kExitDone;
}

}  // namespace

void add_serve(Command& program) {
  const auto options = std::make_shared<ServeArguments>();
  Command command = program.add("serve", "The exhibition: a robot that runs all day, and its web page",
                                {"ttt serve", "ttt serve --device rcx --port /dev/ttyUSB0",
                                 "ttt serve --config robot.toml --listen 0.0.0.0:8080 --strategies class/"});
  options->robot.add_all(command);
  options->robot.add_plant(command);
  command.text("--listen", "HOST:PORT", options->listen, "127.0.0.1:8080 unless given; port 0 takes a free one");
  command.texts("--host-name", "NAME", options->host_names, "Another name by which browsers may call this machine");
  command.flag("--tokens", options->tokens, "Ask for tokens on loopback too, as behind a proxy");
  command.text("--strategies", "DIR", options->strategies, "Strategy files that the operator may pick from");
  command.text("--texts", "FILE", options->texts, "The page's texts in another language");
  command.text("--watch-url", "URL", options->watch_url,
               "The address in the kiosk's QR code, if it is not the usual one");
  command.text("--state", "DIR", options->state, "Keeps the score and a class's work; ~/.local/state/ttt unless given");
  command.text("--replays", "PATH", options->replays, "Show this log or folder in Replay, not the robot's own");
  command.number("--speed", options->speed, 0.1, 1000, "Run the simulated robot this many times as fast");
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return run_serve(*options); });
}

}  // namespace ttt::app
