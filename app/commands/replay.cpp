#include "replay/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "app/signals.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/outputs.hpp"
#include "controller/decision.hpp"
#include "controller/narration.hpp"
#include "controller/result_json.hpp"
#include "replay/report/inputs.hpp"
#include "replay/report/report.hpp"
#include "replay/report/scan_export.hpp"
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
  std::optional<Seed> seed;
  bool json = false;
};

JsonObject as_json(const replay::Played& played) {
  JsonObject object = result_json(played.result).set("file", played.file).set("line", played.line);
  if (played.turn == nullptr) return object;
  object.set("at", played.turn->at)
      .set("simulated", played.turn->simulated)
      .set("seed", played.seed)
      .set("differs", played.difference.has_value());
  if (!played.difference) return object;
  return object.set("difference", played.difference->words)
      .set("difference_line", played.difference->line)
      .set("recorded", result_json(played.turn->result));
}

std::string as_text(const replay::Played& played) {
  const std::string when =
      played.turn == nullptr ? "" : replay::time_in_words(played) + (played.turn->simulated ? " (simulated)  " : "  ");
  std::string text = replay::printable(fmt::format("{}:{}  {}{}  {}", played.file, played.line, when,
                                                   played.result.reading ? played.result.reading->text() : "no board ",
                                                   describe(played.result)));
  if (!played.difference) return text;
  return fmt::format("{}\n  Differs at line {}: {}.", text, played.difference->line,
                     replay::printable(played.difference->words));
}

/// One run of the command.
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
        files_(replay::replay_inputs(options.paths, options.report, options.csv)),
        progress_(files_) {
    for (const std::optional<std::string>& output : {options.report, options.csv}) {
      require_spared(output.value_or(""), {options.robot.config.value_or(""), config_.strategy,
                                           options.calibration.value_or(config_.camera.calibration)});
    }
    if (options.report) report_.emplace();
    if (options.csv) export_.emplace(*options.csv);
  }

  int run() {
    for (const std::string& file : files_) play_file(file);
    if (stop_.raised())
      throw fault(codes::kStopped, "The replay was stopped before its end.", "No report or table was written.");
    if (tally_.bad_files == files_.size() &&
        tally_.turns + tally_.scans == 0) {  // A mistyped name must not empty an earlier result.
      export_.reset();
      report_.reset();
    }
    if (export_) export_->finish();
    if (report_) replace_file(*options_.report, report_->html(tally_, method()));
    if (export_ && export_->rows() == 0)
      log::warn("No turn has light readings, so the scan table has only its header.");

    if (options_.json) {
      say(tally_.json());
      return status_;
    }
    say(tally_.words());
    if (export_) say(fmt::format("Wrote the scan table {}.", *options_.csv));
    if (report_) say(fmt::format("Wrote the report {}.", *options_.report));
    return status_;
  }

 private:
  [[nodiscard]] std::optional<vision::Calibration> load_calibration() const {
    const std::string path = options_.calibration.value_or(config_.camera.calibration);
    return path.empty() ? std::nullopt : std::optional(vision::Calibration::load(path));
  }

  [[nodiscard]] std::string method() const {
    if (!alternative_.any()) return tally_.turns > 0 ? "The controller was run against the recordings." : "";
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

  /// With --json it has an object like any other, so that a script can pair objects with rows.
  void refuse(const Error& error, const std::string& where, replay::Played played) {
    complain(where + error.what(), tally_.bad);
    played.result.fail(error);
    played.result.status = controller::Status::kRefused;
    if (options_.json) say(as_json(played));
  }

  void show(const replay::Played& played) {
    tally_.add(played);
    if (options_.json) {
      say(as_json(played));
    } else if (played.turn == nullptr || played.difference || !alternative_.any()) {
      say(as_text(played));
    }
    if (report_) report_->add(played);
    if (export_) export_->add(played);
  }

  void play_file(const std::string& file) {
    if (stop_.raised()) return;
    ++tally_.files;
    try {
      LineReader lines(file);
      replay::holds_log(lines) ? play_log(lines) : play_table(lines);
    } catch (const Error& error) {
      if (error.error_code() == codes::kFileUnwritable) throw;
      complain(error.what(), tally_.bad_files);
    }
    progress_.finish_file(file);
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
      if (!row) return;
      replay::Played played{
          lines.path(), row->line, options_.seed ? *options_.seed + count : row->seed.value_or(count), {}, rules};
      if (row->problem) {
        refuse(*row->problem, "", played);
        continue;
      }
      played.result = controller::decide(row->scan, rules, *strategy_, played.seed);
      met(played.result.exit_status());
      show(played);
    }
  }

  void note_gap(const Gap& gap) {
    if (gap.kind == Gap::Kind::kDamaged) {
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
    replay::TurnReader reader(lines, [this](const Gap& gap) { note_gap(gap); });
    while (go_on(lines)) {
      const std::optional<replay::LogEntry> entry = reader.next_entry();
      if (!entry) return;
      const auto* const turn = std::get_if<replay::RecordedTurn>(&*entry);
      turn != nullptr ? play_turn(*turn) : show_game(std::get<replay::RecordedGame>(*entry));
    }
  }

  void show_game(const replay::RecordedGame& game) {
    const auto& [at, fields, words, difference] = game.replayed;
    JsonObject object = fields;
    object.set("file", game.file).set("line", game.line).set("at", at).set("differs", difference.has_value());
    if (difference) object.set("difference", difference);
    options_.json ? say(object) : say(replay::printable(fmt::format("{}:{}  {}  {}", game.file, game.line, at, words)));
    ++tally_.games;
    if (difference) ++tally_.games_differing;
    met(difference ? kExitFound : kExitDone);
  }

  void play_turn(const replay::RecordedTurn& turn) {
    replay::Played played{
        turn.entry.file, turn.entry.line, turn.seed, {}, (options_.robot.config ? config_ : turn.config).light};
    try {
      replay::Replayed replayed = replayer_.replay(turn);
      played.result = std::move(replayed.result);
      played.difference = std::move(replayed.difference);
    } catch (const Error& error) {
      refuse(error, fmt::format("{}:{}: ", played.file, played.line), played);
      return;
    }
    played.turn = &turn;
    // A refusal or a fault that was recorded is history. Only a strategy that fails now is a fault of this run.
    const bool fails_now = alternative_.strategy != nullptr && played.result.status == controller::Status::kFault;
    if (played.difference) met(fails_now ? played.result.exit_status() : kExitFound);
    show(played);
  }

  const ReplayArguments& options_;
  const StopFlag& stop_ = stop_on_signals();
  controller::Config config_;
  std::unique_ptr<game::Strategy> strategy_;
  std::optional<vision::Calibration> calibration_;
  replay::Alternative alternative_;
  replay::Replayer replayer_;
  std::vector<std::string> files_;
  replay::Progress progress_;
  std::optional<replay::Report> report_;
  std::optional<replay::ScanExport> export_;
  replay::Tally tally_;
  int status_ = kExitDone;
};

}  // namespace

void add_replay(Command& program) {
  const auto options = std::make_shared<ReplayArguments>();
  Command command =
      program.add("replay", "Play turn logs and scan tables again, with no robot",
                  {"ttt replay examples/recordings --report day.html", "ttt replay ~/.local/state/ttt/recordings",
                   "ttt replay turns.jsonl --strategy perfect", "ttt replay scans.csv --json"});
  command.texts("files", "FILE", options->paths, "Turn logs (.jsonl), scan tables (.csv), or folders of them")
      .required();
  command.text("--config", "FILE", options->robot.config, "Read the scans again with this config and its strategy");
  options->robot.add_strategy(command);
  command.text("--calibration", "FILE", options->calibration, "Read the recorded pictures again with this calibration");
  command.text("--report", "FILE", options->report, "Write one HTML page with every turn drawn");
  command.text("--csv", "FILE", options->csv, "Write the light readings as a scan table");
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return Replay(*options).run(); });
}

}  // namespace ttt::app
