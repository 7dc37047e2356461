#include "exhibition/plotter/fault_record.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

#include "base/error_codes.hpp"
#include "controller/error_codes.hpp"
#include "controller/result_json.hpp"
#include "game/error_codes.hpp"

namespace ttt::exhibition {
namespace {

using Part = FaultRecord::Part;

constexpr std::array<std::pair<Part, const char*>, 2> kSavedParts{
    {{Part::kHeadAndEyes, "head_fault"}, {Part::kPliers, "pliers_fault"}}};

/// A hand or a shadow that passes causes these refusals, so one of them says nothing of the next turn.
bool is_a_disturbance(const ErrorCode& code) {
  constexpr std::array kCodes{codes::kSceneMoving, codes::kBoardChanged, codes::kLightUnsteady, codes::kScanUnsteady};
  return std::ranges::count(kCodes, code) > 0;
}

JsonObject fault_json(const FaultRecord::Fault& fault) {
  JsonObject object;
  object.set("code", fault.error.error_code().name()).set("message", fault.error.what());
  return object.set("unix_s", fault.unix_s);
}

}  // namespace

bool is_about_the_pieces(const ErrorCode& code) {
  constexpr std::array kCodes{codes::kVisitorsTurn, codes::kTwoPieces,       codes::kPieceMoved,
                              codes::kPieceRemoved, codes::kPieceSwapped,    codes::kPieceAdded,
                              codes::kGameOver,     codes::kImpossibleBoard, codes::kNoPiece};
  return std::ranges::count(kCodes, code) > 0;
}

bool is_foul(const controller::TurnResult& result) { return is_about_the_pieces(result.code) && !result.cells.empty(); }

Error error_of(const controller::TurnResult& result) {
  const bool refused = result.status == controller::Status::kRefused;
  return refused ? refusal(result.code, result.message, "") : fault(result.code, result.message, "");
}

void FaultRecord::follow_link(const std::optional<Error>& trouble) {
  if (!trouble) return clear(Part::kLink);
  const auto [entry, is_new] = standing_.try_emplace(Part::kLink, Fault{*trouble, {}, std::time(nullptr)});
  entry->second.error = *trouble;
  if (is_new) breakdowns_.push_back(trouble->error_code());
}

void FaultRecord::follow_turn(const controller::TurnResult& result, std::optional<game::Cell> dropping) {
  if (result.code == codes::kStopped) return;
  const bool disturbed = is_a_disturbance(result.code);
  if (!std::exchange(last_turn_disturbed_, disturbed) && disturbed) return;
  if (!result.code.empty() && !is_about_the_pieces(result.code)) return note_failed_turn(result, dropping);

  clear(Part::kHeadAndEyes);
  const std::optional<game::Board> seen = result.reading ? result.reading->board() : std::nullopt;
  const bool landed_after_all =
      seen && stands(Part::kPliers) && !(standing_.at(Part::kPliers).cells & seen->cells(game::Piece::kRobot)).empty();
  if (result.status == controller::Status::kMoved || landed_after_all) clear(Part::kPliers);
  if (result.status == controller::Status::kMoved) clear(Part::kStrategy);
}

void FaultRecord::note_failed_turn(const controller::TurnResult& result, std::optional<game::Cell> dropping) {
  if (result.code.name().starts_with("strategy_")) {
    clear(Part::kHeadAndEyes);
    note(Part::kStrategy, error_of(result));
  } else if (result.code == codes::kDropFailed) {
    clear(Part::kHeadAndEyes);
    note(Part::kPliers, error_of(result), dropping ? game::CellSet().with(*dropping) : game::CellSet());
  } else {
    note(Part::kHeadAndEyes, error_of(result), result.reading ? result.reading->unread() : game::CellSet());
  }
}

void FaultRecord::follow_check(const std::vector<Finding>& findings) {
  const auto first_fault = std::ranges::find(findings, Verdict::kFault, &Finding::verdict);
  if (first_fault != findings.end()) {
    const Part part = first_fault->code == codes::kPliersFailed ? Part::kPliers : Part::kHeadAndEyes;
    return note(part, fault(first_fault->code, first_fault->message, ""));
  }
  clear(Part::kHeadAndEyes);
  const auto pliers = std::ranges::find(findings, "pliers", &Finding::check);
  if (pliers != findings.end() && pliers->verdict == Verdict::kOk) clear(Part::kPliers);
}

void FaultRecord::note(Part part, const Error& error, game::CellSet cells) {
  if (error.error_code() == codes::kStopped || stands(Part::kLink)) return;
  const bool broken_already = stands(part) && standing_.at(part).error.kind() != Error::Kind::kRefused;
  if (error.kind() != Error::Kind::kRefused && !broken_already) breakdowns_.push_back(error.error_code());
  standing_.insert_or_assign(part, Fault{error, cells, std::time(nullptr)});
}

void FaultRecord::clear(Part part) {
  if (auto entry = standing_.extract(part)) mended_ = std::move(entry.mapped());
}

void FaultRecord::describe(JsonObject& state) const {
  constexpr std::array kPartNames{"link", "head", "strategy", "pliers"};
  std::optional<JsonObject> standing;
  if (first() != nullptr) {
    standing = fault_json(*first()).set("part", kPartNames.at(static_cast<std::size_t>(standing_.begin()->first)));
  }
  state.set("last_fault", standing);
  state.set("mended_fault", mended_ ? std::optional(fault_json(*mended_)) : std::nullopt);
}

void FaultRecord::remember(JsonObject& saved) const {
  for (const auto& [part, key] : kSavedParts) {
    if (!stands(part)) continue;
    const Fault& fault = standing_.at(part);
    saved.set(key, fault_json(fault)
                       .set("refused", fault.error.kind() == Error::Kind::kRefused)
                       .set("cells", controller::cell_numbers(fault.cells)));
  }
}

FaultRecord FaultRecord::recall(const JsonValue& saved) {
  FaultRecord record;
  for (const auto& [part, key] : kSavedParts) {
    const JsonValue kept = saved[key];
    if (!kept) continue;
    const Error::Kind kind = kept.flag("refused") ? Error::Kind::kRefused : Error::Kind::kFault;
    Fault fault{{kind, ErrorCode(kept.text("code")), kept.text("message"), ""}, {}, kept["unix_s"].as<std::int64_t>()};
    for (const JsonValue& cell : kept["cells"].items(0, game::kCells.size())) {
      fault.cells = fault.cells.with({static_cast<int>(cell.whole(1, game::kCells.size()))});
    }
    record.standing_.emplace(part, std::move(fault));
  }
  return record;
}

}  // namespace ttt::exhibition
