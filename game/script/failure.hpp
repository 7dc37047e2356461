#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "game/board.hpp"

namespace ttt::game {

/// What a runner says about a script that failed, whether it ran here or in a browser.
struct ScriptFailure {
  enum class Kind {
    kSyntax,   ///< It does not compile. The text is the compiler's.
    kMissing,  ///< It has no function choose.
    kError,    ///< It raised the error in the text, or its process ended.
    kAnswer,   ///< It answered the text, which is no number.
    kIllegal,  ///< It answered the number in the text, which is no empty cell.
    kTimeout,  ///< It ran out of time.
    kSlow,     ///< It ran out of time in a search by the function that the text names.
    kMemory,   ///< It ran out of memory.
  };

  Kind kind = Kind::kError;
  /// The line of the pupil's file, or 0 if none is known.
  int line = 0;
  std::string text;
  /// Advice on this very slip. If it is empty, the message ends with the general advice for the kind.
  std::string hint;
  /// This is empty if the script failed while it was being loaded.
  std::optional<Board> board;
};

/// Reads a kind as the runners spell it, such as "syntax".
[[nodiscard]] std::optional<ScriptFailure::Kind> failure_kind(std::string_view word);

struct ScriptText {
  std::string name;
  std::string source;
  std::chrono::milliseconds time_limit{};
};

/// Words a failure as the fault that a pupil reads.
[[nodiscard]] Error explain(const ScriptFailure& failure, const ScriptText& script);

}  // namespace ttt::game
