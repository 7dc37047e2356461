#pragma once

#include <array>
#include <functional>
#include <string>

#include "base/calendar.hpp"
#include "base/descriptor.hpp"
#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "game/rules.hpp"

/// What an exhibition keeps through a restart.
namespace ttt::exhibition {

struct Score {
  std::string day;
  /// By game::Outcome.
  std::array<int, 3> games{};

  [[nodiscard]] static Score from(const JsonValue& saved);
  /// `day`, `robot`, `visitor` and `draw`.
  [[nodiscard]] JsonObject json() const;
};

/// The file that holds it. An exhibition must go on, so trouble with the file is a warning wherever it can be.
class StateFile {
 public:
  /// An empty path keeps nothing, and neither does a file that another exhibition is using.
  explicit StateFile(std::string path);

  /// Gives the saved fields to `recall`, if there are any. If they are damaged, or `recall` throws, the file is set
  /// aside. Throws `state_too_new`.
  void load(const std::function<void(const JsonValue&)>& recall);
  /// Whole or not at all, and only if something has changed.
  void save(JsonObject fields);

  /// Why nothing is being saved. Empty if all is well.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

 private:
  void warn(const std::string& trouble);

  std::string path_;
  Descriptor lock_;
  std::string written_;
  std::string trouble_;
};

}  // namespace ttt::exhibition
