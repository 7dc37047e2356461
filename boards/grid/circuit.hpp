#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "boards/grid/logic.hpp"
#include "boards/grid/model.hpp"

namespace ttt::boards {

/// A circuit is a table's model wired to the logic of its firmware. An emulated Uno runs it.
struct Circuit {
  std::unique_ptr<Model> model;
  /// Makes the logic anew, as a reset leaves it.
  std::function<hal::uno::Endpoint&()> boot;
  /// Runs one millisecond of the firmware: it reads the model's contacts, ticks the logic and drives the model.
  std::function<void()> work_pins;
};

template <typename Logic, typename TableModel>
[[nodiscard]] Circuit make_circuit(std::unique_ptr<TableModel> model, void (*work_pins)(Logic&, TableModel&)) {
  const auto logic = std::make_shared<std::optional<Logic>>();
  TableModel* const wired = model.get();
  return {std::move(model), [logic]() -> hal::uno::Endpoint& { return logic->emplace(); },
          [logic, wired, work_pins] { work_pins(**logic, *wired); }};
}

/// Returns the three contacts of a row, given a bit for each cell.
[[nodiscard]] constexpr unsigned contacts_in_row(unsigned cells, int row) { return (cells >> (3 * row)) & 7U; }

}  // namespace ttt::boards
