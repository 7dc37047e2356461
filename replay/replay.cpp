#include "replay/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "controller/result_json.hpp"
#include "controller/turn.hpp"
#include "game/catalogue.hpp"
#include "replay/error_codes.hpp"
#include "replay/judge.hpp"

namespace ttt::replay {
namespace {

using controller::TurnResult;
using hal::record::Difference;
using hal::record::Playback;

class PlaybackStrategy : public game::Strategy {
 public:
  PlaybackStrategy(Playback& playback, std::string name) : playback_(playback), name_(std::move(name)) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] game::Choice choose(const game::Board& board, Random& /*random*/) override {
    game::Choice choice{};
    playback_.call("choose", JsonObject().set("board", board.text()),
                   [&](const JsonValue& gave) { choice = {{gave["move"].as<int>()}, gave["rule"].text()}; });
    return choice;
  }

 private:
  Playback& playback_;
  std::string name_;
};

/// These built-in strategies answer from the board and the seed alone, and open no file, so they can be asked again.
bool can_be_asked_again(std::string_view strategy) {
  constexpr std::array<std::string_view, 5> kNames{"flat", "perfect", "random", "easy", "medium"};
  return std::ranges::count(kNames, strategy) > 0;
}

/// Gives a result as a log has it, but with the recorded message, times and confidences, which are free to change.
JsonValue comparable(TurnResult now, const TurnResult& was) {
  now.message = was.message;
  now.phase_times = was.phase_times;
  if (now.reading && was.reading && now.reading->text() == was.reading->text()) now.reading = was.reading;
  return *JsonValue::parse(result_json(now, controller::ResultForm::kLog).text());
}

std::string move_in_words(std::optional<game::Cell> move) {
  return move ? fmt::format("cell {}", move->number) : "none";
}

std::string board_in_words(const TurnResult& result) {
  const bool read = result.reading && result.reading->unread() != ~game::CellSet();
  return read ? result.reading->text() : "not read";
}

std::string status_in_words(const TurnResult& result) {
  if (result.code == codes::kReadingsEnd) return "open";
  return result.code.empty() ? std::string(name(result.status))
                             : fmt::format("{} ({})", name(result.status), result.code.name());
}

std::optional<Difference> difference_from_truth(const RecordedTurn& turn, const TurnResult& now) {
  if (now.reading && now.reading->board() == turn.true_board) return std::nullopt;
  return Difference{turn.entry.line,
                    fmt::format("the true board is {}, and it is {}{}", turn.true_board->text(),
                                board_in_words(now) == "not read" ? "" : "read as ", board_in_words(now))};
}

std::optional<Difference> difference_in_decision(const RecordedTurn& turn, const TurnResult& now) {
  const TurnResult& was = turn.result;
  const auto changed = [](std::size_t line, std::string_view what, const std::string& from, const std::string& to) {
    return Difference{line, fmt::format("the {} was {} and is now {}", what, from, to)};
  };
  if (board_in_words(was) != board_in_words(now))
    return changed(turn.entry.line, "board", board_in_words(was), board_in_words(now));

  // A move is compared with what the strategy answered, even if the robot then failed to place the piece.
  const std::optional<game::Choice> answer = turn.answer();
  const std::optional<game::Cell> chosen = was.move || !answer ? was.move : answer->cell;
  const bool strategy_fails_now = broke_down(now) && now.code != was.code;
  if ((now.move || strategy_fails_now) && now.move != chosen) {
    return changed(turn.question() != nullptr ? turn.question()->line : turn.entry.line, "move", move_in_words(chosen),
                   move_in_words(now.move));
  }
  if (was.status == now.status && now.code != codes::kReadingsEnd) return std::nullopt;
  return changed(turn.entry.records.back().line, "status", status_in_words(was), status_in_words(now));
}

}  // namespace

Replayed Replayer::replay(const RecordedTurn& turn) {
  if (alternative_.any()) return judge_readings(turn);
  if (turn.same_planner && turn.drivable && !turn.true_board) return compare_calls(turn);
  Replayed replayed = judge_readings(turn);
  replayed.motion_difference = motion_difference(turn);
  return replayed;
}

Replayed Replayer::compare_calls(const RecordedTurn& turn) {
  try {
    Replayed replayed{run_controller(turn)};
    if (const auto found = turn.entry.end()["result"].difference(comparable(replayed.result, turn.result))) {
      replayed.difference = {turn.entry.records.back().line, "in the result, " + *found};
    }
    return replayed;
  } catch (const hal::record::Diverged& diverged) {
    // The recording cannot answer what the controller now asks, but its readings can still be judged. A change in
    // what they say is the greater news.
    Replayed replayed = judge_readings(turn);
    replayed.motion_difference = diverged.difference;
    if (!replayed.difference) replayed.difference = diverged.difference;
    return replayed;
  } catch (const hal::record::Unplayable& unplayable) {
    throw Error(unplayable.error);
  }
}

std::optional<Difference> Replayer::motion_difference(const RecordedTurn& turn) {
  if (!turn.drivable) return Difference{turn.entry.line, "the recorded config is no longer accepted"};
  try {
    static_cast<void>(run_controller(turn));
    return std::nullopt;
  } catch (const hal::record::Diverged& diverged) {
    return diverged.difference;
  } catch (const hal::record::Unplayable& unplayable) {
    return Difference{turn.entry.line, fmt::format("a reply cannot be played ({})", unplayable.error.what())};
  }
}

TurnResult Replayer::run_controller(const RecordedTurn& turn) {
  Playback playback(turn.entry);
  hal::record::PlaybackDevice device(playback);
  hal::record::PlaybackCamera camera(playback, [&](const std::string& name) { return load_picture(turn, name); });
  PlaybackStrategy strategy(playback, turn.strategy);

  const JsonValue& start = turn.entry.start();
  controller::Hardware hardware{device, playback};
  controller::TurnRequest request{turn.config, strategy, turn.seed};
  request.expected = turn.expected;
  if (start["photograph"]) {
    request.photographed = pictures_.read_photograph(turn);
  } else if (start["calibration"]) {
    hardware.camera = &camera;
    hardware.calibration = &pictures_.calibration(turn, start["calibration"]);
  }

  TurnResult result = controller::play_turn(hardware, request);
  playback.finish();
  return result;
}

game::Strategy& Replayer::built_in(const std::string& name) {
  std::unique_ptr<game::Strategy>& strategy = built_ins_[name];
  if (!strategy) strategy = game::make_strategy(name);
  return *strategy;
}

Replayed Replayer::judge_readings(const RecordedTurn& turn) {
  // Another strategy alone needs no picture, so it still works on a log that was copied without them.
  const bool only_strategy =
      alternative_.any() && alternative_.config == nullptr && alternative_.calibration == nullptr;
  Judge judge{.config = alternative_.config != nullptr ? *alternative_.config : turn.config,
              .pictures = only_strategy ? nullptr : &pictures_,
              .strategy = alternative_.strategy,
              .fallback = built_in(controller::Config().strategy)};
  // A pupil may give a strategy any name, so the config must name the same one.
  if (judge.strategy == nullptr && can_be_asked_again(turn.strategy) && turn.strategy == turn.config.strategy)
    judge.strategy = &built_in(turn.strategy);

  Judgement judgement = judge.judge(turn);
  const TurnResult& now = judgement.result;
  std::optional<Difference> difference =
      turn.true_board ? difference_from_truth(turn, now) : difference_in_decision(turn, now);
  return {std::move(judgement.result), std::move(difference), std::nullopt, std::move(judgement.caveat)};
}

}  // namespace ttt::replay
