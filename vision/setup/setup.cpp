#include "vision/setup/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "vision/error_codes.hpp"
#include "vision/setup/lattices.hpp"
#include "vision/setup/placements.hpp"
#include "vision/setup/references.hpp"

namespace ttt::vision {
namespace {

Error not_found_in(const SetupPhoto& photo) {
  return refusal(codes::kBoardNotFound,
                 fmt::format("The board {} cannot be found for certain in {}.", photo.board.text(), photo.name),
                 fmt::format("See that the pieces lie like that, and that the whole board is in view. A board without "
                             "lines needs {} pieces. If all that is so, give the corners.",
                             kLeastPiecesToFindBoard));
}

/// Tries the placements of the leading photograph.
class SetupSearch {
 public:
  SetupSearch(std::span<const SetupPhoto> photos, const std::optional<Fixtures>& fixtures)
      : photos_(photos), fixtures_(fixtures) {
    const auto telling = [](const SetupPhoto& photo) {
      const int visitors = photo.board.cells(game::Piece::kVisitor).size();
      const int robots = photo.board.cells(game::Piece::kRobot).size();
      return std::pair(std::min(visitors, robots), visitors + robots);
    };
    lead_ = static_cast<std::size_t>(std::ranges::max_element(photos, {}, telling) - photos.begin());
    for (const SetupPhoto& photo : photos) {
      const bool needless = photo.corners && &photo != &lead();
      placements_.push_back(needless ? std::vector<Placement>()
                                     : find_placements(photo.image, photo.board, photo.corners));
    }
  }

  /// The references outrank the pieces on the board, which a person may have laid out as seen from any side.
  [[nodiscard]] Setup best() const {
    std::optional<Setup> by_pattern;
    std::optional<Error> problem;
    for (const Placement& placement : placements_[lead_]) {
      try {
        Setup setup = learn_at(placement);
        if (tie_by_references(setup)) return setup;
        if (placement.clear) by_pattern = std::move(setup);
      } catch (const Error& error) {
        log::debug(error.what());
        if (error.error_code() == codes::kCameraTurned) throw;
        if (placement.clear || error.error_code() == codes::kCalibrationIncomplete) problem = error;
      }
    }
    if (by_pattern) return *by_pattern;
    if (problem) throw Error(*problem);
    const auto elsewhere = [&](const Placement& one) { return one.corners != placements_[lead_][0].corners; };
    if (placements_[lead_].empty() || std::ranges::any_of(placements_[lead_], elsewhere)) throw not_found_in(lead());
    throw refusal(
        codes::kCameraTurned,
        fmt::format("The pieces in {} do not lie as {}. The picture may be mirrored or turned, but this "
                    "board fits it in more than one way.",
                    lead().name, lead().board.text()),
        fmt::format("Check the board that was given, or lay out {}, which fits in one way only.", kSetupPattern));
  }

 private:
  [[nodiscard]] const SetupPhoto& lead() const { return photos_[lead_]; }

  /// A photograph whose own lines and pieces do not show the board is matched with the leading one.
  [[nodiscard]] Corners corners_in(std::size_t at, const KnownPhoto& leading) const {
    const SetupPhoto& photo = photos_[at];
    if (at == lead_) return leading.corners;
    if (photo.corners) return *photo.corners;
    const auto clear = std::ranges::find_if(placements_[at], &Placement::clear);
    if (clear != placements_[at].end()) return headed_like(clear->corners, leading.corners);
    try {
      return find_board(Calibration::learn({&leading, 1}), photo.image);
    } catch (const Error&) {
      throw not_found_in(photo);
    }
  }

  [[nodiscard]] Setup learn_at(const Placement& placement) const {
    const Orientation& orientation = placement.orientation;
    const KnownPhoto leading{lead().image, orientation.seen(lead().board), placement.corners, lead().name};
    std::vector<KnownPhoto> known;
    std::vector<Corners> corners;
    for (const SetupPhoto& photo : photos_) {
      corners.push_back(corners_in(corners.size(), leading));
      known.push_back({photo.image, orientation.seen(photo.board), corners.back(), photo.name});
    }
    const auto same_board = [&](const Orientation& other) { return other.seen(lead().board) == leading.board; };
    const bool one_way = std::ranges::count_if(Orientation::all(), same_board) == 1;
    return {Calibration::learn(known).oriented(orientation), corners, lead_,
            one_way ? Setup::Tie::kPattern : Setup::Tie::kNothing, lead().board};
  }

  /// Spare pieces may lie like the references by chance. So these count only if the board or the platform agrees.
  [[nodiscard]] bool tie_by_references(Setup& setup) const {
    if (!fixtures_) return false;
    const Corners& corners = setup.corners[lead_];
    const Orientation supposed = setup.calibration.orientation();
    std::vector<Orientation> shown = orientations_by_references(setup.calibration, lead().image, corners, *fixtures_);
    if (shown.empty()) return false;
    const auto board_agrees = [&](const Orientation& one) {
      return one.seen(lead().board) == supposed.seen(lead().board);
    };
    const auto platform_agrees = [&](const Orientation& one) {
      return read_table(setup.calibration, lead().image, corners, as_seen(*fixtures_, one)).platform_supplied == true;
    };
    std::vector<Orientation> agreed;
    std::ranges::copy_if(shown, std::back_inserter(agreed), board_agrees);
    if (agreed.empty()) std::ranges::copy_if(shown, std::back_inserter(agreed), platform_agrees);
    if (agreed.size() > 1) return false;
    if (agreed.empty()) {
      throw refusal(codes::kCameraTurned,
                    fmt::format("Two pieces beside the board lie as the references would if {} were {}, but the board "
                                "that was given says otherwise.",
                                lead().name, shown[0].words()),
                    "Put one of the robot's pieces on the platform, which settles it, or take spare pieces away.");
    }
    setup.calibration = setup.calibration.oriented(agreed[0]);
    setup.tie = Setup::Tie::kReferences;
    const game::Board seen = supposed.seen(lead().board);
    for (const game::Cell cell : game::kCells) setup.board = setup.board.with(cell, seen.at(agreed[0].seen(cell)));
    return true;
  }

  std::span<const SetupPhoto> photos_;
  std::optional<Fixtures> fixtures_;
  std::size_t lead_ = 0;
  std::vector<std::vector<Placement>> placements_;
};

}  // namespace

std::string Setup::way_round() const {
  const Orientation orientation = calibration.orientation();
  const char* const put_right = orientation.upright() ? "" : ", and that is put right";
  if (tie == Tie::kReferences)
    return fmt::format("The reference pieces show that the picture is {}{}.", orientation.words(), put_right);
  if (tie == Tie::kNothing) {
    return "No reference pieces were seen, and this board looks the same mirrored or turned, so the picture is taken "
           "to be upright.";
  }
  return fmt::format("No reference pieces were seen. If the board was given as the robot has it, the picture is {}{}.",
                     orientation.words(), put_right);
}

void Setup::describe(JsonObject& fields) const {
  fields.set("corners", corners[lead].text());
  fields.set("mirrored", calibration.orientation().mirrored);
  fields.set("quarter_turns", calibration.orientation().quarter_turns);
  const char* const tied_by = tie == Tie::kReferences ? "references" : "pattern";
  fields.set("tied_by", tie == Tie::kNothing ? std::nullopt : std::optional(tied_by));
}

Setup set_up_camera(std::span<const SetupPhoto> photos, const std::optional<Fixtures>& fixtures) {
  // No search is spent on a call that cannot be learned from. Learning says what is wrong with it.
  if (photos.empty() || photos.size() > Calibration::kMostPhotos)
    return {Calibration::learn(std::vector<KnownPhoto>(photos.size()))};
  return SetupSearch(photos, fixtures).best();
}

}  // namespace ttt::vision
