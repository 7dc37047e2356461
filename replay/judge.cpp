#include "replay/judge.hpp"

#include <fmt/core.h>

#include "controller/decision.hpp"
#include "controller/error_codes.hpp"
#include "controller/light_scanner.hpp"
#include "motion/error_codes.hpp"
#include "replay/error_codes.hpp"
#include "replay/recorded_carrier.hpp"

namespace ttt::replay {
namespace {

using controller::Phase;
using controller::Status;
using controller::TurnResult;

/// Gives the answer that is in the log, so that the recorded strategy need never be run.
class RecordedAnswer : public game::Strategy {
 public:
  explicit RecordedAnswer(const RecordedTurn& turn) : turn_(turn) {}

  [[nodiscard]] std::string name() const override { return turn_.strategy; }
  [[nodiscard]] game::Choice choose(const game::Board& /*board*/, Random& /*random*/) override {
    if (const std::optional<Error>& error = turn_.question()->error) throw Error(*error);
    return *turn_.answer();
  }

 private:
  const RecordedTurn& turn_;
};

/// Takes one turn through its questions, in the order in which the robot asks them.
class TurnJudgement {
 public:
  TurnJudgement(const Judge& judge, const RecordedTurn& turn)
      : judge_(judge),
        turn_(turn),
        was_(turn.result),
        carrier_(turn.passes, turn.config.mechanisms.chosen().reads_in_passing()),
        scanner_(carrier_, judge.config.light, controller::SensorBuild::of(turn.config.mechanisms.chosen()),
                 [this] { return carrier_.time_left(); }) {}

  Judgement run() {
    if (broke_down(was_) && !was_.reading) return {was_};
    const bool from_picture = start().has("photograph") || start().has("calibration");
    if (from_picture ? read_picture() : scan()) decide();
    if (carrier_.repeated_a_reading() && caveat_.empty()) {
      caveat_ = "The robot would now have looked again. The log has no such reading, so the last one stood in for it.";
    }
    now_.phase_times = was_.phase_times;
    return {now_, caveat_};
  }

 private:
  [[nodiscard]] const JsonValue& start() const { return turn_.entry.start(); }

  void refuse_board(const Error& error) {
    if (was_.reading) now_.reading.emplace();
    now_.fail(error);
  }

  void end_of_readings(std::string_view passed, std::string_view missing) {
    caveat_ = fmt::format("{}, but the robot stopped there, so the log has no reading of {}.", passed, missing);
    now_.fail(refusal(codes::kReadingsEnd, caveat_, "Record a turn with these settings to see how it would end."));
  }

  /// These two return whether there is a reading of the board to decide on.
  bool read_picture() {
    if (!board_picture(turn_) || judge_.pictures == nullptr) {
      now_ = was_.reading ? TurnResult{.reading = was_.reading} : was_;
      return was_.reading.has_value();
    }
    try {
      now_.reading = start().has("photograph") ? judge_.pictures->read_photograph(turn_)
                                               : judge_.pictures->read_frame(turn_, judge_.config);
      return true;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::kRefused) throw;
      refuse_board(error);
      return false;
    }
  }

  bool scan() {
    try {
      try {
        scanner_.calibrate();
        now_.reading = scanner_.scan();
        now_.scan = scanner_.light_scan();
      } catch (const NeverRead&) {
        return take_recorded_scan();
      }
      return true;
    } catch (const Error& error) {
      refuse_board(error);
      now_.scan = was_.reading && !scanner_.light_scan() ? was_.scan : scanner_.light_scan();
      return false;
    }
  }

  /// The readings do not hold all that a scan would now ask for, so only the scan in the result is left to judge.
  bool take_recorded_scan() {
    if (turn_.passes.empty() && !was_.reading) {
      now_ = was_;
      return false;
    }
    now_.scan = was_.scan;
    if (!was_.reading || !was_.scan) {
      end_of_readings("The references are now accepted", "the cells to go with them");
      return false;
    }
    caveat_ = "The log lacks a reading that the robot would now take, so only its last scan was judged.";
    only_last_scan_ = true;
    now_.reading = vision::classify(*was_.scan, judge_.config.light);
    return true;
  }

  void decide() {
    const std::optional<game::Board> board = now_.reading->board();
    const bool same_board = was_.reading && was_.reading->text() == now_.reading->text();
    const auto objection = board && turn_.expected ? find_objection(*turn_.expected, *board) : std::nullopt;
    if (same_board && broke_down(was_) && turn_.question() == nullptr) return keep_ending();
    if (objection) return now_.fail(objection->refusal);

    RecordedAnswer recorded(turn_);
    game::Strategy& unless_given = same_board && turn_.question() != nullptr ? recorded : judge_.fallback;
    const std::optional<vision::LightScan> scan = now_.scan;
    now_ = controller::decide(*now_.reading, judge_.strategy != nullptr ? *judge_.strategy : unless_given, turn_.seed);
    now_.scan = scan;

    // What became of the piece is known only for the move that the robot really tried.
    const std::optional<game::Choice> answer = turn_.answer();
    if (!same_board || !now_.move || !answer || answer->cell != *now_.move) return;
    const bool has_readings = !start().has("calibration") && !only_last_scan_;
    broke_down(was_) || !has_readings ? keep_ending() : check_piece(*now_.move);
  }

  void keep_ending() {
    if (was_.code.empty()) return;
    now_.fail({was_.status == Status::kRefused ? Error::Kind::kRefused : Error::Kind::kFault, was_.code, "", ""});
    now_.message = was_.message;
  }

  void check_piece(game::Cell cell) {
    bool piece_seen = false;
    try {
      carrier_.turn_to(Question::kPlatform);
      if (start().has("photograph")) scanner_.calibrate();
      piece_seen = scanner_.piece_on_platform();
      if (!piece_seen) return now_.fail(controller::no_piece_refusal(scanner_.can_judge_platform()));
      carrier_.turn_to(Question::kDrop);
      if (!scanner_.piece_landed_in(cell, carrier_.drop_and_look(cell)))
        now_.fail(controller::failed_drop_fault(cell, scanner_.can_judge_platform()));
    } catch (const Error& error) {
      now_.fail(error);
    } catch (const NeverRead&) {
      if (piece_seen && !turn_.reached(Phase::kDrop))
        return end_of_readings("A piece is now seen on the platform", "the drop");
      if (!turn_.reached(Phase::kDrop) && was_.code != codes::kNoPiece)
        return end_of_readings("The references are now accepted", "the platform");
      caveat_ = fmt::format(
          "The robot would now have looked at the {} again. The log has no such reading, so the "
          "turn ends as recorded.",
          piece_seen ? "drop" : "platform");
      keep_ending();
    }
  }

  const Judge& judge_;
  const RecordedTurn& turn_;
  const TurnResult& was_;
  RecordedCarrier carrier_;
  controller::LightScanner scanner_;
  TurnResult now_;
  std::string caveat_;
  bool only_last_scan_ = false;
};

}  // namespace

bool broke_down(const TurnResult& result) {
  return result.status == Status::kFault && result.code != codes::kSensorBlind && result.code != codes::kDropFailed;
}

Judgement Judge::judge(const RecordedTurn& turn) const { return TurnJudgement(*this, turn).run(); }

}  // namespace ttt::replay
