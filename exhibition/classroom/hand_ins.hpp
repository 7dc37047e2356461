#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "exhibition/classroom/draft.hpp"

namespace ttt::exhibition {

/// What the audit of a piece of work found.
struct Verdict {
  /// The message of the error that ended the audit. If there is one, the other two fields mean nothing.
  std::optional<std::string> problem;
  int mistakes = 0;
  bool can_lose = true;
};

struct HandIn {
  /// The name of its file, without the ending. It stays the same when the work is replaced.
  std::string id;
  /// The secret that a pupil needs to replace it. No route gives it away.
  std::string key;
  Draft draft;
  Verdict verdict;
  std::int64_t unix_s = 0;

  /// Returns what the teacher's list shows, which is all but the key and the strategy itself.
  [[nodiscard]] JsonObject summary() const;
};

/// The work that a class has handed in, with one file for each piece. Any thread may call it.
class HandIns {
 public:
  static constexpr std::size_t kMost = 60;
  static constexpr std::size_t kMostForOneKey = 3;

  /// Reads the folder, which need not exist yet. A file that cannot be read is left as it is, and named in
  /// unreadable().
  explicit HandIns(std::string folder);

  /// Throws `name_taken` or `class_full` if put() would.
  void check(const std::string& name, const std::string& key) const;
  /// Stores the work under its draft's name, in place of what was handed in with that name and key. Throws
  /// `file_unwritable` too.
  std::shared_ptr<const HandIn> put(const std::string& key, const Draft& draft, const Verdict& verdict);
  /// Moves the work into the subfolder removed/. Throws `not_found` or `file_unwritable`.
  void remove(const std::string& id);

  /// Throws `not_found`.
  [[nodiscard]] std::shared_ptr<const HandIn> find(const std::string& id) const;
  /// Returns the work in order of name.
  [[nodiscard]] std::vector<std::shared_ptr<const HandIn>> all() const;
  /// Returns a message for each file that could not be read.
  [[nodiscard]] const std::vector<std::string>& unreadable() const { return unreadable_; }

 private:
  /// Returns the work that this name and key would replace, or null if they would add to it.
  [[nodiscard]] std::shared_ptr<const HandIn> to_replace(const std::string& name, const std::string& key) const;

  std::string folder_;
  std::vector<std::string> unreadable_;
  mutable std::recursive_mutex mutex_;
  std::vector<std::shared_ptr<const HandIn>> work_;
};

}  // namespace ttt::exhibition
