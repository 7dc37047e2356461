#pragma once

#include "boards/cube/picture.hpp"
#include "boards/table_kind.hpp"

/// These functions take a whole entry of a log, and throw `log_damaged` or `log_too_new`.
namespace ttt::boards::cube {

/// Sums the game up, and checks that its arrangements follow from its twists.
[[nodiscard]] ReplayedGame summarise_game(const hal::record::Entry& entry);

/// Does the same, and also runs the logged script again, to check that the game ends as the log says.
[[nodiscard]] ReplayedGame replay_game(const hal::record::Entry& entry);

/// Returns the film of a logged game. That of external modules has their arrangements, and dark displays.
[[nodiscard]] JsonObject film_game(const hal::record::Entry& entry, NumberedPictures pictures, const StopFlag& stop);

}  // namespace ttt::boards::cube
