#include "replay/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "app/signals.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/outputs.hpp"
#include "controller/decision.hpp"
#include "replay/error_codes.hpp"
#include "replay/judge.hpp"
#include "replay/library.hpp"
#include "replay/report/inputs.hpp"
#include "replay/report/reading_export.hpp"
#include "replay/report/report.hpp"
#include "replay/report/scan_export.hpp"
#include "replay/report/selection.hpp"
#include "replay/report/sweep.hpp"
#include "replay/scan_table.hpp"

namespace ttt::app {
namespace {

using replay::Gap;

struct ReplayArguments {
  RobotOptions robot;
  std::vector<std::string> paths;
  std::optional<std::string> calibration;
  std::optional<std::string> report;
  std::optional<std::string> csv;
  std::optional<std::string> readings;
  std::optional<std::string> at;
  std::optional<std::string> only;
  std::optional<std::string> sweep;
  std::optional<Seed> seed;
  bool json = false;
};

std::vector<std::string> outputs_of(const ReplayArguments& options) {
  std::vector<std::string> outputs;
  for (const std::optional<std::string>& output : {options.report, options.csv, options.readings}) {
    if (output) outputs.push_back(*output);
  }
  return outputs;
}

/// Carries out one run of the command.
class Replay {
 public:
  explicit Replay(const ReplayArguments& options)
      : options_(options),
        config_(options.robot.load_any_table()),
        strategy_(make_strategy(config_)),
        calibration_(load_calibration()),
        alternative_{options.robot.strategy || options.robot.config ? strategy_.get() : nullptr,
                     options.robot.config ? &config_ : nullptr, calibration_ ? &*calibration_ : nullptr},
        replayer_(alternative_),
        selection_(options.at, options.only),
        inputs_(replay::replay_inputs(options.paths, outputs_of(options))),
        progress_(inputs_) {
    for (const std::string& output : outputs_of(options)) {
      require_not_an_input(output, {options.robot.config.value_or(""), config_.strategy,
                                    options.calibration.value_or(config_.camera.calibration)});
    }
    if (options.sweep && selection_.wants_differences()) {
      throw bad_input(codes::kBadCall,
                      "A sweep compares no turn with its recording, so --only differs would select none.",
                      "Leave one of them out.");
    }
    if (options.sweep) sweep_.emplace(*options.sweep);
    if (options.report) report_.emplace();
    if (options.csv) export_.emplace(*options.csv);
    if (options.readings) reading_export_.emplace(*options.readings);
  }

  int run() {
    for (const replay::Input& input : inputs_) play_file(input);
    if (stop_.raised())
      throw fault(codes::kStopped, "The replay was stopped before its end.", "No report or table was written.");
    const bool played_nothing = tally_.turns + tally_.scans + tally_.games == 0;
    if (played_nothing && selection_.narrows() && tally_.bad_files == 0) log::warn(selection_.why_nothing());
    // A mistyped name must not empty an earlier result.
    const bool writes = !played_nothing || tally_.bad_files < inputs_.size();
    if (writes) write_outputs();

    if (options_.json) {
      for (const JsonObject& row : sweep_ ? sweep_->json() : std::vector<JsonObject>()) say(row);
      say(tally_.json());
      return status_;
    }
    say(sweep_ && !played_nothing ? sweep_->text() : tally_.words());
    if (writes && export_) say(fmt::format("Wrote the scan table {}.", *options_.csv));
    if (writes && reading_export_) say(fmt::format("Wrote the readings to {}.", *options_.readings));
    if (writes && report_) say(fmt::format("Wrote the report {}.", *options_.report));
    return status_;
  }

 private:
  void write_outputs() {
    if (export_) export_->finish();
    if (reading_export_) reading_export_->finish();
    if (report_) replace_file(*options_.report, report_->html(tally_, method()));
    if (export_ && export_->rows() == 0)
      log::warn("No turn has light readings, so the scan table has only its header.");
  }

  [[nodiscard]] std::optional<vision::Calibration> load_calibration() const {
    const std::string path = options_.calibration.value_or(config_.camera.calibration);
    return path.empty() ? std::nullopt : std::optional(vision::Calibration::load(path));
  }

  [[nodiscard]] std::string method() const {
    if (!alternative_.any()) return tally_.turns > 0 ? "Each turn was played again from its recording." : "";
    return fmt::format("The scans were read again{}{}{}.",
                       options_.robot.config ? ", with the config " + *options_.robot.config : "",
                       options_.calibration ? ", with the calibration " + *options_.calibration : "",
                       alternative_.strategy != nullptr ? ", and played by " + strategy_->name() : "");
  }

  void met(int status) { status_ = std::max(status_, status); }

  void complain(const std::string& message, std::size_t& count) {
    log::error(replay::printable(message));
    if (report_) report_->add_problem(message);
    met(static_cast<int>(Error::Kind::kBadInput));
    ++count;
  }

  /// With --json a bad row or turn has an object like any other, so that a script can pair objects with rows.
  void refuse(const Error& error, const std::string& where, replay::Played played) {
    complain(where + error.what(), tally_.bad);
    played.result.fail(error);
    played.result.status = controller::Status::kRefused;
    if (!options_.json || sweep_) return;
    JsonObject object = played.json();
    say(where.empty() ? object : object.set("motion_differs", false));
  }

  /// `status` is what the turn or row adds to the exit status, if it is selected.
  void show(const replay::Played& played, int status) {
    if (!selection_.wants(played)) return;
    tally_.add(played);
    const bool picked = only_line_ || options_.at;
    const bool has_news = played.difference || !played.caveat.empty();
    if (sweep_) {
      sweep_->add(played);
    } else if (options_.json) {
      say(played.json());
    } else if (played.turn == nullptr || has_news || picked || selection_.narrows() || !alternative_.any()) {
      say(played.text(picked));
    }
    if (!sweep_) met(status);
    if (report_) report_->add(played);
    if (export_) export_->add(played);
    if (reading_export_) reading_export_->add(played);
  }

  void play_file(const replay::Input& input) {
    if (stop_.raised()) return;
    ++tally_.files;
    only_line_ = input.line;
    try {
      LineReader lines(input.file);
      replay::holds_log(lines) ? play_log(lines) : play_table(lines);
    } catch (const Error& error) {
      if (error.error_code() == codes::kFileUnwritable) throw;
      complain(error.what(), tally_.bad_files);
    }
    progress_.finish_file(input.file);
  }

  [[nodiscard]] bool go_on(const LineReader& lines) {
    progress_.show(lines.bytes_read(), tally_.turns + tally_.scans);
    return !stop_.raised();
  }

  void play_table(LineReader& lines) {
    const vision::LightRules rules{.margin = config_.light.margin};  // A least contrast would need a known unit.
    replay::ScanTable table(lines);
    for (Seed count = 0; go_on(lines); ++count) {
      const std::optional<replay::ScanRow> row = table.next();
      if (!row && count == 0) log::warn(fmt::format("{} has a header, but no rows.", replay::printable(lines.path())));
      if (only_line_ && (!row || row->line > *only_line_)) {
        throw bad_input(codes::kNoSuchTurn, fmt::format("No row begins on line {} of {}.", *only_line_, lines.path()),
                        "Give a line that `ttt replay` prints.");
      }
      if (!row) return;
      if (row->line != only_line_.value_or(row->line)) continue;
      replay::Played played{
          lines.path(), row->line, options_.seed ? *options_.seed + count : row->seed.value_or(count), {}, rules};
      if (row->problem) {
        refuse(*row->problem, "", played);
      } else if (selection_.wants_time("")) {
        played.result = row->has_cells ? controller::decide(row->scan, rules, *strategy_, played.seed)
                                       : replay::result_without_cells();
        show(played, played.result.exit_status());
      }
      if (only_line_) return;
    }
  }

  void note_gap(const Gap& gap) {
    if (gap.line != only_line_.value_or(gap.line)) return;
    if (gap.kind == Gap::Kind::kConfig) {
      log::warn(replay::printable(gap.message));
    } else if (gap.kind == Gap::Kind::kDamaged || (gap.kind == Gap::Kind::kTorn && only_line_)) {
      complain(gap.message, tally_.bad);
    } else if (gap.kind == Gap::Kind::kTorn) {
      log::warn(replay::printable(gap.message));
      if (report_) report_->add_problem(gap.message);
      ++tally_.torn;
    } else {
      log::info(replay::printable(gap.message));
      ++tally_.other_tables;
    }
  }

  void play_log(LineReader& lines) {
    if (only_line_) replay::seek_entry(lines, *only_line_);
    replay::TurnReader reader(lines, [this](const Gap& gap) { note_gap(gap); });
    while (go_on(lines)) {
      const std::optional<replay::LogEntry> entry = reader.next_entry();
      if (!entry) return;
      const auto* const turn = std::get_if<replay::RecordedTurn>(&*entry);
      const std::size_t line = turn != nullptr ? turn->entry.line : std::get<replay::RecordedGame>(*entry).line;
      if (line == only_line_.value_or(line))
        turn != nullptr ? play_turn(*turn) : show_game(std::get<replay::RecordedGame>(*entry));
      if (only_line_) return;
    }
  }

  void show_game(const replay::RecordedGame& game) {
    const auto& [at, fields, words, difference] = game.replayed;
    if (sweep_ || !selection_.wants_time(at) || !selection_.wants_game(difference.has_value())) return;
    JsonObject object = fields;
    object.set("file", game.file).set("line", game.line).set("at", at).set("differs", difference.has_value());
    if (difference) object.set("difference", difference);
    options_.json ? say(object) : say(replay::printable(fmt::format("{}:{}  {}  {}", game.file, game.line, at, words)));
    ++tally_.games;
    if (difference) ++tally_.games_differing;
    met(difference ? kExitFound : kExitDone);
  }

  void play_turn(const replay::RecordedTurn& turn) {
    if (!selection_.wants_time(turn.at)) return;
    const bool by_config = options_.robot.config && !options_.robot.strategy && !sweep_ && !turn.true_board;
    if (by_config && turn.strategy != strategy_->name() && !std::exchange(warned_of_strategy_, true)) {
      log::warn(
          replay::printable(fmt::format("The config's strategy is {}, but {} played, so moves may differ for that "
                                        "reason alone. Give --strategy, or start from the robot's own config.",
                                        strategy_->name(), turn.strategy)));
    }
    replay::Played played{
        turn.entry.file, turn.entry.line, turn.seed, {}, (options_.robot.config ? config_ : turn.config).light};
    try {
      replay::Replayed replayed = sweep_ ? replay::Replayed{turn.result} : replayer_.replay(turn);
      played.result = std::move(replayed.result);
      played.difference = std::move(replayed.difference);
      played.motion_difference = std::move(replayed.motion_difference);
      played.caveat = std::move(replayed.caveat);
    } catch (const Error& error) {
      refuse(error, fmt::format("{}:{}: ", played.file, played.line), played);
      return;
    }
    played.turn = &turn;
    // A refusal or a fault that was recorded is history. Only a strategy that fails now is a fault of this run.
    const bool fails_now = alternative_.strategy != nullptr && !turn.true_board && replay::broke_down(played.result);
    show(played, !played.difference ? kExitDone : fails_now ? played.result.exit_status() : kExitFound);
  }

  const ReplayArguments& options_;
  const StopFlag& stop_ = stop_on_signals();
  controller::Config config_;
  std::unique_ptr<game::Strategy> strategy_;
  std::optional<vision::Calibration> calibration_;
  replay::Alternative alternative_;
  replay::Replayer replayer_;
  replay::Selection selection_;
  std::vector<replay::Input> inputs_;
  /// The present file was named as FILE:LINE with this line.
  std::optional<std::size_t> only_line_;
  replay::Progress progress_;
  std::optional<replay::Report> report_;
  std::optional<replay::ScanExport> export_;
  std::optional<replay::ReadingExport> reading_export_;
  std::optional<replay::Sweep> sweep_;
  replay::Tally tally_;
  bool warned_of_strategy_ = false;
  int status_ = kExitDone;
};

}  // namespace

void add_replay(Command& program) {
  const auto options = std::make_shared<ReplayArguments>();
  Command command = program.add(
      "replay", "Play turn logs and scan tables again, with no robot",
      {"ttt replay examples/recordings --report day.html", "ttt replay ~/.local/state/ttt/recordings --at 14:32",
       "ttt replay day.jsonl --only refused", "ttt replay day.jsonl:2101 --config looser.toml",
       "ttt replay day.jsonl --sweep light.margin_fraction=0.2..0.45", "ttt replay scans.csv --json"});
  command
      .texts("files", "FILE", options->paths,
             "Turn logs (.jsonl), scan tables (.csv) or folders; FILE:LINE is one turn")
      .required();
  command.text("--at", "TIME", options->at, "Only the turns that began then: 14:32, a date, or 14:00..15:30");
  command.text("--only", "WORDS", options->only, "Only these turns: refused, fault, moved, over, differs or a code");
  command.text("--sweep", "KEY=FROM..TO", options->sweep,
               "Count the boards that are read at each value of a threshold");
  command.text("--config", "FILE", options->robot.config, "Read the scans again with this config and its strategy");
  options->robot.add_strategy(command);
  command.text("--calibration", "FILE", options->calibration, "Read the recorded pictures again with this calibration");
  command.text("--report", "FILE", options->report, "Write one HTML page with every turn drawn");
  command.text("--csv", "FILE", options->csv, "Write a scan table, with one row for each turn");
  command.text("--readings", "FILE", options->readings, "Write a table with one row for each reading");
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return Replay(*options).run(); });
}

}  // namespace ttt::app
