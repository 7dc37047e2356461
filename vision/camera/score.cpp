#include "vision/camera/score.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "base/parallel.hpp"
#include "vision/camera/alterations.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/reader.hpp"
#include "vision/setup/setup.hpp"

namespace ttt::vision {
namespace {

/// A calibration, and the photographs that it came from.
struct Fold {
  std::vector<const Label*> sources;
  std::optional<Calibration> calibration;
};

Fold learn_from(const std::vector<const Label*>& sources, bool discover) {
  std::vector<SetupPhoto> photos;
  photos.reserve(sources.size());
  for (const Label* label : sources) {
    photos.push_back({load_image(label->path), game::Board::parse(label->board),
                      discover ? std::nullopt : std::optional(label->corners), label->path});
  }
  try {
    return {sources, set_up_camera(photos, std::nullopt).calibration};
  } catch (const Error& error) {
    log::warn(error.what());
    return {sources};
  }
}

std::vector<Fold> make_folds(const std::vector<Label>& labels, const ScoreOptions& options) {
  const bool cross = options.cross;
  std::vector<Fold> folds;
  std::vector<const Label*> given;
  for (const Label& label : labels) {
    const auto shows = [&](char cell) { return label.board.find(cell) != std::string::npos; };
    if (cross && shows('X') && shows('O') && shows('.') && !shows('?'))
      folds.push_back(learn_from({&label}, options.discover));
    if (label.calibrate) given.push_back(&label);
  }
  if (!cross) folds.push_back(learn_from(given, options.discover));
  return folds;
}

std::vector<Trial> try_photo(const Label& label, const std::vector<Fold>& folds, const ScoreOptions& options) {
  constexpr std::array<Alteration, 1> kAsItIs{{{"", [](hal::Image&, Corners&) {}}}};
  const hal::Image original = load_image(label.path);
  std::vector<Trial> trials;
  for (const Alteration& alteration : options.alter ? alterations() : kAsItIs) {
    hal::Image image = original;
    Corners corners = label.corners;
    alteration.apply(image, corners);
    for (const Fold& fold : folds) {
      if (std::ranges::find(fold.sources, &label) != fold.sources.end()) continue;
      trials.push_back({label.path, options.cross ? fold.sources[0]->path : "", std::string(alteration.name),
                        label.board,
                        read_or_refuse(fold.calibration, image, options.find ? std::nullopt : std::optional(corners))});
    }
  }
  return trials;
}

}  // namespace

std::string read_or_refuse(const std::optional<Calibration>& calibration, const hal::Image& image,
                           const std::optional<Corners>& corners) {
  try {
    if (calibration) return read_board(*calibration, image, corners).reading.text();
  } catch (const Error& error) {
    log::debug(error.what());
  }
  return BoardReading{}.text();
}

Tally Tally::of(std::string_view truth, std::string_view read) {
  Tally tally;
  for (std::size_t at = 0; at < truth.size(); ++at) {
    if (truth[at] == '?') {
      ++tally.hidden;
      if (read[at] != '?') ++(read[at] == '.' ? tally.hidden_as_empty : tally.hidden_as_piece);
    } else if (read[at] != truth[at]) {
      (read[at] == '?' ? tally.unsure : tally.wrong) = 1;
    }
  }
  if (tally.wrong == 1) tally.unsure = 0;
  tally.right = 1 - tally.wrong - tally.unsure;
  return tally;
}

Tally& Tally::operator+=(const Tally& other) {
  right += other.right;
  unsure += other.unsure;
  wrong += other.wrong;
  hidden += other.hidden;
  hidden_as_piece += other.hidden_as_piece;
  hidden_as_empty += other.hidden_as_empty;
  return *this;
}

std::vector<Trial> try_reader(const std::vector<Label>& labels, const ScoreOptions& options) {
  const std::vector<Fold> folds = make_folds(labels, options);
  std::vector<std::vector<Trial>> by_photo(labels.size());
  for_each_in_parallel(labels.size(), [&](std::size_t at) { by_photo[at] = try_photo(labels[at], folds, options); });
  std::vector<Trial> trials;
  for (const std::vector<Trial>& some : by_photo) trials.insert(trials.end(), some.begin(), some.end());
  return trials;
}

}  // namespace ttt::vision
