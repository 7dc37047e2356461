#pragma once

#include "app/signals.hpp"
#include "app/tables/connection.hpp"
#include "app/terminal_prompts.hpp"

namespace ttt::app::tables {

/// A table under test, with the person beside it. At a simulated table, the model's hands and eyes stand in.
class Bench {
 public:
  Bench(const controller::Config& config, const controller::Config& built, Seed seed, bool json)
      : prompts(json, stop_on_signals()), connection(config, built, seed) {}

  /// Keeps up `orders` for `time`, or until `done` is true of a status. Returns the last one.
  template <typename Status, typename Orders, typename Done>
  Status watch(const Orders& orders, hal::Milliseconds time, Done done) {
    for (const hal::Milliseconds end = connection.now() + time;; connection.sleep(hal::Milliseconds(10))) {
      if (stop_on_signals().raised()) throw fault("stopped", "Stopped on request.", "");
      const auto status = boards::exchange<Status>(connection.link(), orders);
      if (done(status) || connection.now() >= end) return status;
    }
  }
  template <typename Status, typename Orders>
  Status hold(const Orders& orders, hal::Milliseconds time) {
    return watch<Status>(orders, time, [](const Status&) { return false; });
  }

  /// Null at a real table.
  template <typename Model = boards::Model>
  [[nodiscard]] Model* model() const {
    return dynamic_cast<Model*>(connection.model());
  }
  /// Waits for Enter at a real table. Returns false if nobody is there.
  [[nodiscard]] bool invite(std::string_view words) { return model() != nullptr || prompts.ask(words).has_value(); }

  TerminalPrompts prompts;
  Connection connection;
};

}  // namespace ttt::app::tables
