#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vision/camera/calibration.hpp"
#include "vision/camera/labels.hpp"

namespace ttt::vision {

struct Tally {
  /// A picture is right if every visible cell matches, wrong if a visible cell is misread, and unsure if none is
  /// misread but some are `?`.
  int right = 0;
  int unsure = 0;
  int wrong = 0;
  /// These count the hidden cells, and how many of them were read as a piece or as empty where they should be `?`.
  int hidden = 0;
  int hidden_as_piece = 0;
  int hidden_as_empty = 0;

  /// The tally of one picture. Both boards are nine characters.
  [[nodiscard]] static Tally of(std::string_view truth, std::string_view read);
  Tally& operator+=(const Tally& other);
  [[nodiscard]] int pictures() const { return right + unsure + wrong; }
};

struct ScoreOptions {
  /// Whether the reader must find the board, without being given the corners.
  bool find = false;
  /// Whether to ignore the given roles, calibrate on each photograph that shows an X, an O and an empty cell, and test
  /// on all the others.
  bool cross = false;
  /// Whether to test each picture after each of the alterations(), instead of as it is.
  bool alter = false;
  /// Whether the calibration too must do without the corners.
  bool discover = false;
};

/// One reading of one picture.
struct Trial {
  std::string image;
  /// The photograph that was learned from, when cross-validating.
  std::string calibration;
  std::string alteration;
  std::string truth;
  std::string read;
};

/// The board as read, or nine `?` if the calibration or the picture was refused.
[[nodiscard]] std::string read_or_refuse(const std::optional<Calibration>& calibration, const hal::Image& image,
                                         const std::optional<Corners>& corners);

/// Tries the reader on the photographs of one rig.
[[nodiscard]] std::vector<Trial> try_reader(const std::vector<Label>& labels, const ScoreOptions& options);

}  // namespace ttt::vision
