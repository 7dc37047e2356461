#include "tests/serve/stand.hpp"

#include <ctime>
#include <stdexcept>

#include "exhibition/plotter/plotter.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::chrono::seconds kIdleAfter{120};
constexpr std::chrono::minutes kPatience{2};
constexpr const char* kStateFile = "exhibition-sim.json";

/// Does nothing between instructions, so that a seed repeats a run, and takes the test's own work as an instruction.
class HandledPlotter : public Plotter {
 public:
  using Plotter::Plotter;

  std::optional<Instruction> poll(ExhibitHost& /*host*/) override { return std::nullopt; }
  void carry_out(const Instruction& instruction, ExhibitHost& host) override {
    instruction.name == "hand" ? hand(host) : Plotter::carry_out(instruction, host);
  }
  void watch_link(ExhibitHost& host) { static_cast<void>(Plotter::poll(host)); }

  std::function<void(ExhibitHost&)> hand;
};

}  // namespace

struct Stand::Program {
  Program(Stand& stand, Seed seed)
      : plotter(stand.config_, {.seed = seed, .speed = 0}, stop),
        injector(robot(), seed),
        exhibition(plotter, stop, stand.strategies_,
                   {stand.folder.path(kStateFile), 1000 * seed, kIdleAfter,
                    [&stand](const std::optional<Error>& now) { stand.alarms.push_back(now ? now->code() : "ok"); },
                    [&stand] { return std::chrono::system_clock::from_time_t(stand.clock_); }}) {
    robot().world().every_tick([this] {
      if (!time_to_stop || !time_to_stop(robot().plant())) return;
      time_to_stop = nullptr;
      stop.raise();
    });
  }

  sim::SimulatedRobot& robot() { return *plotter.rig().simulated(); }

  std::function<bool(sim::Plant&)> time_to_stop;
  StopFlag stop;
  HandledPlotter plotter;
  sim::FaultInjector injector;
  Exhibition exhibition;
};

Stand::Stand(controller::Config config) : config_(std::move(config)) {
  set_clock(0, 9);
  restart();
}

Stand::~Stand() = default;

void Stand::restart() {
  program_.reset();
  program_ = std::make_unique<Program>(*this, ++starts_);
}

void Stand::instruct(const std::string& name, const JsonObject& fields) {
  program_->exhibition.instruct({name, JsonValue(fields)});
  if (!program_->exhibition.await_rest(kPatience)) throw std::runtime_error("the table never came to rest");
}

void Stand::place(int cell, const std::string& piece) {
  instruct("place", JsonObject().set("cell", cell).set("piece", piece));
}

std::string Stand::run() {
  instruct("run");
  return state()["last"]["code"].text_or_empty();
}

std::string Stand::run_and_stop(std::function<bool(sim::Plant&)> now) {
  program_->time_to_stop = std::move(now);
  std::string code = run();
  program_->time_to_stop = nullptr;
  return code;
}

std::string Stand::run_and_stop_after(int ms) {
  return run_and_stop([ms](sim::Plant& /*plant*/) mutable { return ms-- == 0; });
}

void Stand::run_and_cut_power_after(int ms) {
  std::string on_disk;
  run_and_stop([&](sim::Plant& /*plant*/) {
    if (ms-- == 0) on_disk = folder.read(kStateFile);
    return !on_disk.empty();
  });
  program_.reset();
  if (!on_disk.empty()) folder.write(kStateFile, on_disk);
  restart();
}

void Stand::touch(const std::function<void(sim::SimulatedRobot&, sim::FaultInjector&)>& change) {
  program_->plotter.hand = [&](ExhibitHost& /*host*/) { change(program_->robot(), program_->injector); };
  instruct("hand");
}

void Stand::watch_link_for(int seconds) {
  program_->plotter.hand = [&](ExhibitHost& host) {
    for (int round = 0; round < 50 * seconds; ++round) {
      program_->robot().world().sleep(hal::Milliseconds(20));
      program_->plotter.watch_link(host);
    }
  };
  instruct("hand");
}

void Stand::set_clock(int day, int hour, int minute) {
  std::tm local{.tm_min = minute, .tm_hour = hour, .tm_mday = 2 + day, .tm_mon = 2, .tm_year = 126, .tm_isdst = -1};
  clock_ = std::mktime(&local);
}

void Stand::wait_until_idle() {
  const StateBroadcast& broadcast = program_->exhibition.broadcast();
  clock_ += kIdleAfter.count();
  for (StateBroadcast::Snapshot known = broadcast.latest(); !state().flag("idle"); known = broadcast.latest()) {
    if (broadcast.await(known, kPatience) == known) throw std::runtime_error("the table never became idle");
  }
}

game::Board Stand::table() { return program_->robot().plant().pieces().board(); }

JsonValue Stand::state() { return JsonValue::parse(*program_->exhibition.broadcast().latest().state, "The state"); }

std::string Stand::says() {
  const JsonValue now = state();
  const JsonValue details = now["situation_details"];
  std::string words = now.text("situation");
  if (details.has("code")) words += " " + details.text("code");
  for (const JsonValue& cell : details["cells"].items(0, game::kCells.size())) {
    words += " " + std::to_string(cell.as<int>());
  }
  return details.has("outcome") ? words + " " + details.text("outcome") : words;
}

bool Stand::healthy() { return !program_->exhibition.trouble(); }

}  // namespace ttt::exhibition
