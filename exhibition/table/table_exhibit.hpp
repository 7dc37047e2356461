#pragma once

#include <memory>

#include "controller/config/config.hpp"
#include "exhibition/exhibit.hpp"
#include "exhibition/routes.hpp"

namespace ttt::exhibition {

class TableExhibit : public Exhibit {
 public:
  /// Returns `GET /api/scene` and the kind's own tasks for the Workshop. The exhibit must outlive them.
  [[nodiscard]] virtual std::vector<Route> routes() const = 0;
};

/// Returns the exhibit of the table that the config names, or null for the plotter. A simulated table runs `speed`
/// times as fast as a real one.
[[nodiscard]] std::unique_ptr<TableExhibit> make_table_exhibit(const controller::Config& config, Seed seed,
                                                               double speed);

}  // namespace ttt::exhibition
