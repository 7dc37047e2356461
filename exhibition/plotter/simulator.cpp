#include "exhibition/plotter/simulator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "controller/error_codes.hpp"
#include "controller/narration.hpp"
#include "evaluation/builder.hpp"
#include "evaluation/hands.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/plotter/fault_record.hpp"
#include "sim/error_codes.hpp"

namespace ttt::exhibition {
namespace {

constexpr int kFrameMs = 40;
constexpr double kLampLit = 0.5;

game::Piece piece_named(const std::string& typed) {
  const std::string name = lower(typed);
  if (name == "x") return game::Piece::kVisitor;
  if (name == "o") return game::Piece::kRobot;
  if (name == ".") return game::Piece::kEmpty;
  throw bad_input(codes::kBadField, fmt::format("There is no piece {}.", quote(typed)),
                  "Give X, O, or a full stop for none.");
}

motion::Point drawn(sim::Point point) { return {point.x, point.y}; }

game::CellSet truly_under_sensor(const sim::Plant& plant) {
  for (const game::Cell cell : game::kCells) {
    if (is_over(drawn(plant.sensor_point()), drawn(plant.spec().centre(cell)))) return game::CellSet().with(cell);
  }
  return {};
}

}  // namespace

hal::Milliseconds Simulator::FastClock::now() {
  return std::chrono::duration_cast<hal::Milliseconds>((std::chrono::steady_clock::now() - start_) * speed_);
}

void Simulator::FastClock::sleep(hal::Milliseconds time) { std::this_thread::sleep_for(time / speed_); }

Simulator::Simulator(sim::SimulatedRobot& robot, double speed, Seed seed)
    : simulated_(robot),
      pace_(speed),
      frame_ms_(speed > 0 ? static_cast<int>(kFrameMs * speed) : std::numeric_limits<int>::max()),
      injector_(robot, seed),
      hand_(seed) {
  if (speed > 0) robot.world().keep_pace_with(pace_);
  robot.world().every_tick([this] { tick(); });
  supply();
}

void Simulator::tick() {
  const sim::Plant& plant = simulated_.plant();
  // A light that is always on also shines on the cells that the head only crosses.
  const bool looking = plant.powered(hal::kPliers) || plant.motors_stopped();
  if (scanning_ && looking && plant.lamp() > kLampLit) looked_ = looked_ | truly_under_sensor(plant);
  if (draw_ && simulated_.world().now().count() % frame_ms_ == 0) draw_();
}

Pose Simulator::pose() {
  const sim::Plant& plant = simulated_.plant();
  return {drawn(plant.grip_point()), plant.jaws(), plant.lamp() > kLampLit, plant.pieces().holding(), looked_};
}

bool Simulator::offers(const sim::Fault& fault) {
  return fault.applies(simulated_) && fault.name != "host-death";  // To try host-death, end the program.
}

void Simulator::place(const JsonValue& fields) {
  const game::Cell cell{fields.whole("cell", 1, 9)};
  if (!fields.has("piece") && board().at(cell) != game::Piece::kEmpty) {
    throw refusal(codes::kCellTaken, fmt::format("Cell {} is taken.", cell.number), "Pick a free one.");
  }
  pieces().put(cell, fields.has("piece") ? piece_named(fields.text("piece")) : game::Piece::kVisitor);
}

bool Simulator::carry_out(const Instruction& instruction) {
  if (instruction.name == "place") {
    place(instruction.fields);
  } else if (instruction.name == "clear") {
    lay_out(instruction.fields.has("board") ? game::Board::parse(instruction.fields.text("board")) : game::Board());
  } else if (instruction.name == "fault") {
    const sim::Fault& fault = sim::find_fault(instruction.fields.text("name"));
    if (!offers(fault)) {
      throw bad_input(codes::kUnknownFault, fmt::format("This robot cannot have the fault {}.", fault.name),
                      "Pick one of those in the state's `faults`.");
    }
    injector_.clear();
    fault_ = &fault;
    armed_ = false;
    fault_result_.reset();
  } else if (instruction.name == "mend") {
    injector_.clear();
    fault_ = nullptr;
    fault_result_.reset();
    lay_out(board());  // Picks up any piece that fell between the cells.
  } else {
    return false;
  }
  return true;
}

void Simulator::supply() {
  constexpr double kAskewMm = 5;
  const auto is_askew = [&](const sim::LoosePiece& piece) {
    return piece.on_platform && distance_mm(piece.centre, simulated_.plant().spec().platform) > kAskewMm;
  };
  if (std::ranges::any_of(pieces().lying(), is_askew)) pieces().clear_platform();
  pieces().supply();
}

void Simulator::prepare_turn() {
  looked_ = {};
  // The plant lists its drops until the board is laid out anew, so the list would grow all day if visitors only tapped.
  if (pieces().drops().size() > game::kCells.size()) lay_out(board());
  if (!pieces().holding()) supply();
  if (fault_ != nullptr && !std::exchange(armed_, true)) injector_.arm(*fault_, {.ms = 3000, .carried_mm = 60});
}

void Simulator::note_fault_result(const controller::TurnResult& result) {
  if (fault_ == nullptr || result.code == codes::kStopped) return;
  if (injector_.struck().empty()) {
    fault_result_ = "not_struck";
  } else if (result.code.empty()) {
    fault_result_ = board_after(result) == board().text() ? "coped" : "missed";
  } else if (!is_about_the_pieces(result.code) || result.code == codes::kNoPiece) {
    fault_result_ = "caught";
  }
}

void Simulator::examine(Person& audience, const std::function<void(Person&)>& checks) {
  const game::Board before = board();
  const auto put_back = [&] {
    lay_out(before);
    supply();
  };
  lay_out({});
  evaluation::Builder builder(simulated_.world(), Seed{0}, &audience);
  try {
    checks(builder);
  } catch (const Error&) {
    put_back();
    throw;
  }
  put_back();
}

void Simulator::end_turn(const controller::TurnResult& result) {
  note_fault_result(result);
  if (result.code.empty()) supply();
  if (evaluation::put_back_if_asked(result, simulated_.plant(), hand_) && draw_) draw_();
}

void Simulator::describe(JsonObject& state) {
  std::vector<JsonObject> lying;
  for (const sim::LoosePiece& piece : pieces().lying()) {
    lying.push_back(to_json(drawn(piece.centre)).set("piece", std::string(1, static_cast<char>(piece.side))));
  }
  std::vector<std::string_view> names;
  for (const sim::Fault& fault : sim::faults()) {
    if (offers(fault)) names.push_back(fault.name);
  }
  state.set("table", board().text()).set("pieces", lying).set("faults", names);
  state.set("fault", fault_ != nullptr ? std::optional(fault_->name) : std::nullopt);
  state.set("fault_result", fault_result_);
}

}  // namespace ttt::exhibition
