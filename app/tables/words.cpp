#include "app/tables/words.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "boards/game_log.hpp"

namespace ttt::app::tables {

namespace {

using boards::letter;
using Code = boards::Prompt::Code;

std::string invitation(const boards::Match& match) {
  if (!match.mover()) return "Either side may start.";
  const bool slides = match.legal_moves().front().from.has_value();
  return fmt::format("{} to move{}.", letter(*match.mover()),
                     slides ? ": take one of your tokens to another cell" : "");
}

std::string destinations(const boards::Match& match, game::Cell from) {
  const game::CellSet open = reach(match.rules(), from) & match.board().cells(game::Piece::kEmpty);
  return open.empty() ? "It has nowhere to go." : fmt::format("It can reach {}.", game::cells_in_words(open));
}

std::string mending(const game::Board& board, game::CellSet cells) {
  std::vector<std::string> steps;
  for (const game::Piece piece : {game::Piece::kEmpty, game::Piece::kVisitor, game::Piece::kRobot}) {
    const game::CellSet wrong = cells & board.cells(piece);
    const std::string what = piece == game::Piece::kEmpty ? "nothing" : "an " + letter(piece);
    if (!wrong.empty()) steps.push_back(fmt::format("{} on {}", what, game::cells_in_words(wrong)));
  }
  return fmt::format("There should be {}.", list_in_words(steps));
}

}  // namespace

std::string describe_prompt(const boards::Table& table) {
  const auto& [code, marked, move] = table.prompt();
  const boards::Match& match = table.match();
  const std::string cells = marked.empty() ? "" : game::cells_in_words(marked);
  switch (code) {
    case Code::kWait:
      break;
    case Code::kYourMove:
      return invitation(match);
    case Code::kOver:
      return "The game is over.";
    case Code::kTaken:
      return fmt::format("That cell is taken. Free: {}.",
                         game::cells_in_words(match.board().cells(game::Piece::kEmpty)));
    case Code::kTwoButtons:
      return fmt::format("The buttons of {} were down together. Press one.", cells);
    case Code::kLifted:
      return fmt::format("The token of {} is lifted. {}", cells, destinations(match, marked.nth(0)));
    case Code::kMoveForComputer:
      return move->from ? fmt::format("For the computer, move the O from cell {} to cell {}.", move->from->number,
                                      move->to.number)
                        : fmt::format("For the computer, put an O on cell {}.", move->to.number);
    case Code::kOutOfReach:
      return fmt::format("The token of cell {} may not go to cell {}. {}", move->from->number, move->to.number,
                         destinations(match, *move->from));
    case Code::kPutBack:
      return "That is not a move that may be made now. " + mending(match.board(), marked);
    case Code::kUnclear:
      return fmt::format("Both switches are closed at {}. Seat the token properly.", cells);
    case Code::kClearBoard:
      return "Take all the tokens off to begin.";
    case Code::kPressRestart:
      return "Press the restart button to begin.";
    case Code::kMole:
      return fmt::format("A mole on {}!", cells);
  }
  return "";
}

std::string describe_move(const boards::Played& played, boards::Rules rules) {
  const auto& [side, from, to] = played.move;
  if (played.reaction_ms) return fmt::format("A hit, in {} ms! Cell {} is yours.", *played.reaction_ms, to.number);
  if (rules == boards::Rules::kMole)
    return fmt::format("{} Cell {} is the mole's.", played.reason == "miss" ? "Too late." : "Wrong pad.", to.number);
  return fmt::format("{} {} cell {}{}.", letter(side),
                     from ? fmt::format("goes from cell {} to", from->number) : "takes", to.number,
                     played.reason.empty() ? "" : fmt::format(" ({})", played.reason));
}

std::string describe_end(const boards::Match& match) {
  if (!match.outcome()) return "The game was left unfinished.";
  if (match.outcome() == game::Outcome::kDraw)
    return is_ovid(match.rules()) ? "A draw: the same position has come up three times." : "A draw.";
  const bool x_won = match.outcome() == game::Outcome::kVisitor;
  if (match.rules() == boards::Rules::kMole) return x_won ? "The player wins." : "The mole wins.";
  return x_won ? "X wins." : "O wins.";
}

JsonObject prompt_json(const boards::Table& table) {
  const auto& [code, marked, move] = table.prompt();
  std::vector<int> cells;
  for (const game::Cell cell : marked) cells.push_back(cell.number);
  JsonObject object = JsonObject().set("code", name(code)).set("cells", cells);
  object.set("from", boards::number_of(move ? move->from : std::nullopt));
  object.set("to", move ? std::optional(move->to.number) : std::nullopt);
  return object.set("message", describe_prompt(table));
}

}  // namespace ttt::app::tables
