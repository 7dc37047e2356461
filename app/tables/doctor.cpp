#include <fmt/core.h>

#include <algorithm>

#include "app/tables/bench.hpp"
#include "app/tables/specs.hpp"
#include "app/tables/tables.hpp"
#include "boards/game_log.hpp"

namespace ttt::app::tables {

namespace {

namespace core = boards::core;
using namespace std::chrono_literals;
using game::Board;
using game::Cell;
using game::cells_in_words;
using game::CellSet;
using game::Piece;

constexpr hal::Milliseconds kMoment = 300ms;
constexpr hal::Milliseconds kPatience = 20s;
constexpr std::string_view kSeeWiring = "Check its wires against docs/tables.md.";

class Doctor {
 public:
  Doctor(Bench& bench, const controller::Config& config) : bench_(bench), config_(config), checkup_(bench.prompts) {}

  int run() {
    const bool linked = check("link", [this] {
      bench_.connection.link().connect();
      return bench_.connection.link().description() + " answers.";
    });
    if (linked) config_.table == "tiles" ? examine_tiles() : config_.table == "ovid" ? examine_ovid() : examine_mole();
    const bool sound = checkup_.count(controller::Verdict::kFault) == 0;
    bench_.prompts.sum_up(checkup_,
                          fmt::format("{}{}", sound ? "Nothing was found to mend." : "Begin with the first fault.",
                                      config_.simulated() ? " This was a simulated table." : ""));
    return sound ? kExitDone : kExitFound;
  }

 private:
  /// What a check found to be well, or nothing if it needs a person and there is none.
  using Result = std::optional<std::string>;

  bool check(const std::string& name, const std::function<Result()>& body) {
    return checkup_.attempt(name, [&] {
      const Result result = body();
      result ? checkup_.pass(name, *result) : checkup_.skip(name, "It needs somebody at the table.");
    });
  }

  /// Has each cell worked in turn. `sense` waits for cells other than those given, and returns what it senses.
  Result in_turn(const std::string& task, const std::function<void(Cell)>& simulate,
                 const std::function<CellSet(CellSet)>& sense) {
    if (!bench_.invite(fmt::format("Press Enter, then {} each cell from 1 to 9 in turn.", task))) return std::nullopt;
    CellSet sensed;
    for (const Cell cell : game::kCells) {
      bench_.model() != nullptr ? simulate(cell) : bench_.prompts.advise(fmt::format("Cell {}", cell.number));
      const CellSet before = sensed;
      sensed = sense(before);
      if (sensed.empty() || sensed == before)
        throw fault("cell_dead", fmt::format("Nothing was sensed at cell {}.", cell.number), std::string(kSeeWiring));
      if (sensed != CellSet().with(cell))
        throw fault("cell_miswired", fmt::format("Cell {} was sensed as {}.", cell.number, cells_in_words(sensed)),
                    std::string(kSeeWiring));
    }
    return "Each of the nine cells answers, and no other with it.";
  }

  [[nodiscard]] std::optional<bool> shows(const Board& board, const std::string& question) {
    return bench_.model() != nullptr ? bench_.model()->board() == board : bench_.prompts.yes_or_no(question);
  }

  void examine_tiles() {
    using Status = core::TilesStatus;
    const boards::TilesSpec spec = tiles_spec(config_);
    const bool free = check("buttons_at_rest", [&] {
      const CellSet down(bench_.hold<Status>(core::TilesOrders(), kMoment).down);
      if (down.empty()) return "No button is down.";
      throw fault("button_stuck", fmt::format("A button is down at {}, which blocks every move.", cells_in_words(down)),
                  "Free it, or look for a short.");
    });
    check("servos", [&]() -> Result {
      Result result = "Every tile shows X, O and blank.";
      for (const Piece face : {Piece::kVisitor, Piece::kRobot, Piece::kEmpty}) {
        const Board all = Board::parse(std::string(9, static_cast<char>(face)));
        bench_.hold<Status>(spec.orders(all), hal::Milliseconds(9 * spec.move_ms) + kMoment);
        const std::string word = face == Piece::kEmpty ? "blank" : boards::letter(face);
        const std::optional<bool> seen = shows(all, fmt::format("Is every tile {}?", word));
        if (!seen) result.reset();
        if (seen == false)
          throw fault(
              "tile_wrong", fmt::format("Not every tile is {}.", word),
              "Correct tiles.box_N_degrees for that box. If it does not move at all, check the servos' supply.");
      }
      return result;
    });
    if (!free) return;
    check("buttons", [&] {
      return in_turn(
          "press the button of", [this](Cell cell) { bench_.model()->tap(cell, Piece::kVisitor); },
          [&](CellSet) {
            return CellSet(
                bench_.watch<Status>(spec.orders({}), kPatience, [](const Status& now) { return now.pressed != 0; })
                    .pressed);
          });
    });
  }

  void examine_ovid() {
    using Status = core::OvidStatus;
    const boards::OvidSpec spec = ovid_spec(config_);
    const bool empty = check("holes_at_rest", [&] {
      static_cast<void>(bench_.invite("Take all the tokens off, then press Enter."));
      const Status status = bench_.hold<Status>(core::OvidOrders(), kMoment);
      const CellSet active = ~read_holes(status, spec.sensors).board.cells(Piece::kEmpty) | CellSet(status.second);
      if (active.empty()) return "Every hole reads as empty.";
      throw fault("hole_not_empty", fmt::format("A token or a magnet is sensed at {}.", cells_in_words(active)),
                  "If the board is empty, check ovid.sensors, and look for a stuck switch.");
    });
    if (!empty) return;
    for (const Piece side : {Piece::kVisitor, Piece::kRobot}) {
      const auto tokens = [&](const Status& now) { return read_holes(now, spec.sensors).board.cells(side); };
      const auto sense = [&](CellSet before) {
        return tokens(bench_.watch<Status>(core::OvidOrders(), kPatience, [&](const Status& now) {
          return now.steady_ms >= spec.settle_ms && !tokens(now).empty() && tokens(now) != before;
        }));
      };
      check(side == Piece::kVisitor ? "x_sensors" : "o_sensors", [&] {
        return in_turn(
            fmt::format("move a single {} token to", boards::letter(side)),
            [&](Cell cell) { bench_.model<boards::OvidModel>()->lay_out(Board().with(cell, side)); }, sense);
      });
    }
  }

  Result check_pads_at_rest(const boards::MoleSpec& spec) {
    CellSet slow;
    CellSet restless;
    bench_.hold<core::MoleStatus>(spec.orders({}), kMoment);
    bench_.watch<core::MoleStatus>(spec.orders({}), 1s, [&](const core::MoleStatus& now) {
      for (const Cell pad : game::kCells) {
        const int rest = now.rest_counts[pad.index()];
        const int needed = spec.touch_counts[pad.index()];
        if (rest + needed > core::kMostCounts) slow = slow.with(pad);
        if (now.counts[pad.index()] - rest > needed / 2) restless = restless.with(pad);
      }
      return false;
    });
    if (!slow.empty())
      throw fault("pad_dead", fmt::format("A pad charges too slowly or never, at {}.", cells_in_words(slow)),
                  "Check its resistor to 5 V, look for a short to ground, and keep its wire short.");
    if (!restless.empty())
      throw fault("pad_noisy", fmt::format("A pad reads half a touch or more at {}.", cells_in_words(restless)),
                  "Keep hands off, lead its wire away from the others, and run `ttt mole --calibrate`.");
    return "Every pad is quiet, with room for a touch.";
  }

  Result check_hammer(const boards::MoleSpec& spec) {
    core::MoleOrders down = spec.orders({});
    down.rest_us = down.strike_us;
    bench_.hold<core::MoleStatus>(down, kMoment);
    bench_.hold<core::MoleStatus>(spec.orders({}), kMoment);
    const auto* const model = bench_.model<boards::MoleModel>();
    const std::optional<bool> struck =
        model != nullptr ? model->hammer_blows() > 0 : bench_.prompts.yes_or_no("Did the hammer strike and rise?");
    if (struck == false)
      throw fault("hammer_wrong", "The hammer did not strike.",
                  "Check the servo's supply, and the two mole.hammer keys.");
    return struck ? Result("The hammer strikes.") : std::nullopt;
  }

  void examine_mole() {
    using Status = core::MoleStatus;
    const boards::MoleSpec spec = mole_spec(config_);
    const bool quiet = check("pads_at_rest", [&] { return check_pads_at_rest(spec); });
    check("pixels", [&] {
      const Board pattern = Board::parse("X..X....O");
      bench_.hold<Status>(spec.orders(pattern), kMoment);
      const std::optional<bool> seen = shows(pattern, "Are cells 1 and 4 green, cell 9 red, and the others dark?");
      if (seen == false)
        throw fault("strip_wrong", "The pixels do not show what was sent.",
                    "If cell 6 is lit in place of 4, change mole.strip. The strip must begin at cell 1.");
      return seen ? Result("The pixels are in the order that the config says.") : std::nullopt;
    });
    check("hammer", [&] { return check_hammer(spec); });
    check("restart_button", [&]() -> Result {
      if (!bench_.invite("Press Enter, then the restart button.")) return std::nullopt;
      if (auto* const model = bench_.model<boards::MoleModel>()) model->press_restart();
      if (bench_.watch<Status>(spec.orders({}), kPatience, [](const Status& now) { return now.restart_pressed; })
              .restart_pressed)
        return "The restart button answers.";
      throw fault("button_dead", "The restart button was not sensed.", std::string(kSeeWiring));
    });
    if (!quiet) return;
    const auto sense = [&](CellSet before) {
      return CellSet(
          bench_
              .watch<Status>(spec.orders({}), kPatience,
                             [&](const Status& now) { return now.touched != 0 && (now.touched & before.bits()) == 0; })
              .touched);
    };
    check("pads", [&] {
      return in_turn("touch the pad of", [this](Cell cell) { bench_.model()->tap(cell, Piece::kVisitor); }, sense);
    });
  }

  Bench& bench_;
  const controller::Config& config_;
  controller::Checkup checkup_;
};

}  // namespace

int examine(const controller::Config& config, const CheckupOptions& options) {
  const controller::Config built = options.plant ? controller::load_config(*options.plant) : config;
  if (options.plant && (!config.simulated() || built.table != config.table)) {
    throw bad_input("bad_call", "--plant is for a simulated table, and must name the same kind as --config.",
                    "Leave it out.");
  }
  Bench bench(config, built, options.seed.value_or(fresh_seed()), options.json);
  return Doctor(bench, config).run();
}

}  // namespace ttt::app::tables
