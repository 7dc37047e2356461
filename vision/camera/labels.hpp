#pragma once

#include <string>
#include <vector>

#include "vision/camera/corners.hpp"

namespace ttt::vision {

/// A row of labels.csv.
struct Label {
  std::string path;
  /// Nine characters, with `?` for a hidden cell.
  std::string board;
  /// The reader may learn from it. If not, it is a test.
  bool calibrate = false;
  Corners corners;
};

/// The labels.csv in `folder`, or else those in the folders directly below it, sorted. Throws `bad_labels` if none.
[[nodiscard]] std::vector<std::string> find_label_files(const std::string& folder);

/// Reads the columns file, board, role and corners. Throws `bad_labels` with the line.
[[nodiscard]] std::vector<Label> load_labels(const std::string& path);

}  // namespace ttt::vision
