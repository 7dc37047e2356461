#pragma once

#include <memory>
#include <string>
#include <vector>

#include "exhibition/classroom/draft.hpp"
#include "exhibition/http/message.hpp"
#include "game/audit.hpp"

namespace ttt::exhibition {

/// How long a script from the page may think about one move on this machine.
constexpr std::chrono::milliseconds kDraftMoveTime{1000};

/// One run of a pupil's draft. It keeps the first lines that the draft prints or is warned of, and every reply has
/// them.
class DraftTrial {
 public:
  /// Both arguments must outlive the trial.
  DraftTrial(const Draft& draft, const StopFlag& stop);

  /// These two throw the draft's errors.
  [[nodiscard]] game::Audit audit();
  [[nodiscard]] JsonObject move(const game::Board& board);

  [[nodiscard]] Reply reply(JsonObject object) const;
  [[nodiscard]] Reply reply(const Error& error) const;

 private:
  [[nodiscard]] std::unique_ptr<game::Strategy> make();
  [[nodiscard]] std::optional<int> line_of(std::string_view message) const;

  const Draft& draft_;
  const StopFlag& stop_;
  std::vector<std::string> printed_;
};

}  // namespace ttt::exhibition
