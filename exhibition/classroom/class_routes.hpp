#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exhibition/http/address.hpp"
#include "exhibition/routes.hpp"
#include "exhibition/work_queue.hpp"

namespace ttt::exhibition {

struct ClassOptions {
  /// The folder that keeps the work which is handed in.
  std::string folder;
  /// The teacher's page makes the pupils' link from these two.
  Address address;
  std::optional<Tokens> tokens;
};

/// Returns the routes under /api/class/. Work that is handed in waits for its audit in `audits`.
[[nodiscard]] std::vector<Route> class_routes(const ClassOptions& options, const std::shared_ptr<WorkQueue>& audits);

}  // namespace ttt::exhibition
