#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "base/calendar.hpp"
#include "base/descriptor.hpp"
#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "game/rules.hpp"

/// These types keep an exhibition's state through a restart.
namespace ttt::exhibition {

struct Score {
  std::string day;
  /// The number of games with each outcome, indexed by game::Outcome.
  std::array<int, 3> games{};

  [[nodiscard]] static Score from(const JsonValue& saved);
  /// Returns the fields `day`, `robot`, `visitor` and `draw`.
  [[nodiscard]] JsonObject json() const;
};

/// Returns the fields of a state file without taking its lock, or nothing if a newer version wrote it. Throws if it is
/// damaged.
[[nodiscard]] std::optional<JsonValue> read_state_file(const std::string& path);

/// The file that holds an exhibition's state. An exhibition must go on, so trouble with the file is only a warning
/// wherever possible.
class StateFile {
 public:
  /// Nothing is saved if the path is empty, or if another exhibition is using the file.
  explicit StateFile(std::string path);

  /// Gives the saved fields to `recall`, if there are any. If they are damaged, or `recall` throws, the file is set
  /// aside. Throws `state_too_new`.
  void load(const std::function<void(const JsonValue&)>& recall);
  /// Writes the file whole or not at all, and only if something has changed.
  void save(JsonObject fields);

  /// The path is empty if nothing is ever to be saved.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// Returns why nothing is being saved, or an empty text if all is well.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

 private:
  void warn(const std::string& trouble);

  std::string path_;
  Descriptor lock_;
  std::string written_;
  std::string trouble_;
};

}  // namespace ttt::exhibition
