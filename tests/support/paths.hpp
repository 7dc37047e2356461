#pragma once

#include <string>
#include <string_view>

namespace ttt::test {

/// These return the path of a file in the project, and of one in the build folder.
[[nodiscard]] std::string source_path(std::string_view relative);
[[nodiscard]] std::string build_path(std::string_view relative);

/// Returns the path of a file of the outside test data, which users do not have. Guard its use with SKIP_WITHOUT.
[[nodiscard]] std::string shared_path(std::string_view relative);

[[nodiscard]] bool exists(const std::string& path);

/// A new, empty folder that is removed with the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(std::string_view name = "") const;
  /// Writes a file, and any folders on its way, and returns its path.
  std::string write(std::string_view name, std::string_view contents) const;
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  std::string folder_;
};

}  // namespace ttt::test

#define SKIP_WITHOUT(path) \
  if (!::ttt::test::exists(path)) GTEST_SKIP() << "needs " << (path)
