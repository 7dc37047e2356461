#pragma once

#include "base/json_object.hpp"
#include "boards/table.hpp"

namespace ttt::app::tables {

/// What the table has to say, in a sentence or two. Empty while it is only waiting.
[[nodiscard]] std::string describe_prompt(const boards::Table& table);
[[nodiscard]] std::string describe_move(const boards::Played& played, boards::Rules rules);
[[nodiscard]] std::string describe_end(const boards::Match& match);

/// `code`, `cells`, `from`, `to` and `message`.
[[nodiscard]] JsonObject prompt_json(const boards::Table& table);

}  // namespace ttt::app::tables
