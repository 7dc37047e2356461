#include "exhibition/plotter/situation.hpp"

#include "base/error_codes.hpp"
#include "controller/error_codes.hpp"
#include "controller/result_json.hpp"
#include "game/error_codes.hpp"

namespace ttt::exhibition {
namespace {

Situation of_problem(const Error& error, game::CellSet cells) {
  if (error.error_code() == codes::kStopped) return {"stopped"};
  if (error.kind() != Error::Kind::kRefused) return {"fault", error};
  return {is_about_the_pieces(error.error_code()) && !cells.empty() ? "foul" : "refused", error, cells};
}

bool has_only_lost_pieces(const game::Board& last, const game::Board& board) {
  const auto gained = [&](game::Piece side) { return !(board.cells(side) & ~last.cells(side)).empty(); };
  return !gained(game::Piece::kVisitor) && !gained(game::Piece::kRobot);
}

/// The robot objects to a foul only once it has looked. After that it follows the simulator's pieces until they are
/// right.
Situation of_unfair_board(const Scene& scene, const game::Board& board, const controller::Objection& objection) {
  if (scene.result != nullptr && is_foul(*scene.result)) return {"foul", objection.refusal, objection.cells};
  return {has_only_lost_pieces(*scene.expected.last, board) ? "half_cleared" : "unchecked"};
}

Situation of_board(const Scene& scene) {
  if (!scene.board) return {"unchecked"};
  const game::Board& board = *scene.board;
  if (board == game::Board()) return {"welcome"};
  const std::optional<controller::Objection> objection = controller::find_objection(scene.expected, board);
  if (objection && !objection->cells.empty()) return of_unfair_board(scene, board, *objection);
  if (!game::is_possible(board)) return {"unchecked"};
  if (const std::optional<game::Outcome> outcome = game::outcome(board)) {
    return scene.counted ? Situation{.name = "over", .outcome = outcome} : Situation{"last_run"};
  }
  if (!objection && game::may_move(board, game::Piece::kRobot)) return {"ready"};
  const bool just_moved = scene.result != nullptr && scene.result->status == controller::Status::kMoved;
  return {just_moved ? "moved" : "your_move"};
}

}  // namespace

JsonObject Situation::details() const {
  JsonObject object;
  object.set("code", problem ? std::optional(std::string(problem->error_code().name())) : std::nullopt);
  object.set("message", problem ? std::optional(problem->what()) : std::nullopt);
  object.set("cells", controller::cell_numbers(cells));
  return object.set("outcome", outcome ? std::optional(game::name(*outcome)) : std::nullopt);
}

Situation situation_of(const Scene& scene) {
  const controller::TurnResult* const failed =
      scene.result != nullptr && !scene.result->code.empty() && !scene.touched ? scene.result : nullptr;
  if (scene.work == Work::kTurn) {
    return failed != nullptr ? of_problem(error_of(*failed), failed->cells) : Situation{"turn"};
  }
  if (scene.work != Work::kNone) return {scene.work == Work::kCheck ? "checking" : "steering"};

  const bool stopped_or_refused =
      failed != nullptr && (failed->status == controller::Status::kRefused || failed->code == codes::kStopped);
  if (stopped_or_refused && !scene.idle && !scene.link_down) return of_problem(error_of(*failed), failed->cells);
  if (scene.fault) return of_problem(scene.fault->error, scene.fault->cells);
  if (scene.connecting) return {"connecting"};

  Situation situation = of_board(scene);
  if (scene.idle)
    return {.name = situation.name == "welcome" ? "invite" : "invite_clear", .outcome = situation.outcome};
  return failed != nullptr ? Situation{.name = "recovered", .outcome = situation.outcome} : situation;
}

}  // namespace ttt::exhibition
