#include <fmt/core.h>

#include <limits>
#include <set>

#include "base/log.hpp"
#include "vision/camera/pieces.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// Limits on a Difference: for a thing to be of a kind at all, and for one kind to be clearly nearer than another.
constexpr float kStrange = 24;
constexpr float kStrangeIfGrey = 17;
constexpr float kStrangeIfCut = 9;
constexpr float kStrangeShape = 9;
constexpr float kStrangeHue = 9;
constexpr float kClearLead = 4;
/// Where colour alone names the kind, a piece may have any shape: it may lie on its side, or be half hidden.
constexpr float kColourDecides = 14;
constexpr float kMostForShape = 8;

struct Match {
  const Example* example = nullptr;
  Difference difference{.hue = std::numeric_limits<float>::infinity()};
};

/// The nearest example, and the nearest of another kind.
std::pair<Match, Match> nearest_two(const Looks& looks, const PieceModel& model) {
  const auto nearest_but = [&](const Example* taken) {
    Match best;
    for (const Example& example : model.examples) {
      if (taken != nullptr && example.piece == taken->piece) continue;
      const Difference apart = difference(looks, example.looks);
      if (apart.total() < best.difference.total()) best = {&example, apart};
    }
    return best;
  };
  const Match first = nearest_but(nullptr);
  return {first, nearest_but(first.example)};
}

/// How clearly the nearest kind beats the next. Two kinds may look much alike, and then it is enough to be several
/// times nearer to one: overall, or in colour if the thing is solid and has just the example's form.
float lead_of(const Match& first, const Match& second) {
  const Difference& near = first.difference;
  const Difference& far = second.difference;
  const auto times = [](float nearer, float farther) { return 0.8F * farther / (nearer + 0.1F); };
  const bool same_form = first.example->looks.thinness < 0.2F && near.size + near.shape < 1;
  return std::max({far.total() - near.total(), times(near.total(), far.total()),
                   same_form ? times(near.colour(), far.colour()) : 0});
}

/// Shadows, glare and most grid lines are grey, so even a little of a vivid colour means a piece.
bool vivid(const Looks& looks) {
  const auto [least, most] = std::minmax({looks.paint[0], looks.paint[1], looks.paint[2]});
  const float hue = std::hypot(looks.colour[1], looks.colour[2]);
  return most - least > 0.15F * most + 12 && hue > std::max(0.15F, 0.5F * std::abs(looks.colour[0]));
}

/// A dark, vivid colour is no great angle from black, but black has none of its hue.
bool lacks_hue(const Looks& looks, const Looks& example) {
  const Contrast own = cv::normalize(looks.colour);
  const Contrast wanted = cv::normalize(example.colour);
  return vivid(example) && own[1] * wanted[1] + own[2] * wanted[2] < 0.4F * (1 - wanted[0] * wanted[0]);
}

/// Whether a thing has the size of its nearest example, and lies where it can be given to one cell.
bool fits_in_size(const Thing& thing, const Looks& looks, const Example& nearest) {
  const Looks& example = nearest.looks;
  const float share = looks.extent / example.extent;
  const bool whole_and_vivid = vivid(example) && !thing.cut;
  const float least = whole_and_vivid ? 0.2F : 0.45F - 0.25F * example.thinness;
  const float most = nearest.piece == Piece::kEmpty ? 1.6F : (thing.cut ? 1.7F : 2.2F) + 2.5F * example.thinness;
  return share >= least && share <= most && thing.offset <= (share < 0.6F && !vivid(example) ? 0.33F : 0.47F);
}

/// Whether a thing ends as a piece does. Glare fades out, and a shadow or a finger goes on beyond a grid line. A good
/// likeness excuses that, since pieces also touch lines of their own colour.
bool ends_cleanly(const Looks& looks, const Looks& example, const Difference& apart) {
  const bool open =
      looks.openness > std::max(0.4F, example.openness + 0.3F) && apart.total() > 4 + 8 * example.thinness;
  return !open && looks.sharpness >= (apart.total() < 5 ? 0.2F : 0.4F) * std::min(example.sharpness, 7.0F);
}

std::optional<CellReading> recognise(const Thing& thing, const Looks& looks, const PieceModel& model) {
  const auto [first, second] = nearest_two(looks, model);
  const Looks& example = first.example->looks;
  Difference apart = first.difference;
  const float lead = lead_of(first, second);
  log::debug(
      fmt::format("A thing of {:.2f} cells, {:.2f} off centre{}, is nearest to {}: hue {:.1f}, depth {:.1f}, size "
                  "{:.1f}, shape {:.1f}, lead {:.1f}; open {:.2f}, sharp {:.1f}.",
                  looks.area, thing.offset, thing.cut ? " and cut" : "", static_cast<char>(first.example->piece),
                  apart.hue, apart.depth, apart.size, apart.shape, lead, looks.openness, looks.sharpness));
  if (!fits_in_size(thing, looks, *first.example) || !ends_cleanly(looks, example, apart) || lacks_hue(looks, example))
    return std::nullopt;

  const bool colour_decides = !thing.cut && second.difference.colour() - apart.colour() > kColourDecides;
  if (colour_decides && vivid(example)) apart.shape = std::min(apart.shape, kMostForShape);
  const float limit = (thing.cut ? kStrangeIfCut : vivid(example) ? kStrange : kStrangeIfGrey) + 10 * example.thinness;
  if (apart.shape > kStrangeShape + (colour_decides ? 14.0F : 7.0F) * example.thinness) return std::nullopt;
  if (apart.total() > limit || apart.hue > kStrangeHue || lead < kClearLead) return std::nullopt;
  return CellReading{first.example->piece, std::min(1 - 0.5 * apart.total() / limit, 1 - 0.5 * kClearLead / lead)};
}

/// Whether a thing is only a patch of glare that the ground's field has not followed: it has no edge, and every part
/// of it is the ground's colour washed with white.
bool is_only_glare(const Scene& scene, const Thing& thing, const Looks& looks) {
  if (looks.colour[0] <= 0 || looks.sharpness > 1 || thing.inner_area > 0.6F) return false;
  const cv::Vec3f& ground = scene.field(thing.pixels.front());
  const Contrast utmost = contrast_of(ground * 0.5F + cv::Vec3f::all(0.5F * 245), ground);
  const auto strays = std::ranges::count_if(thing.pixels, [&](cv::Point at) {
    const float share = std::clamp(scene.contrast(at).dot(utmost) / (utmost.dot(utmost) + 1e-6F), 0.0F, 1.0F);
    return scene.tolerance.strength(scene.contrast(at) - utmost * share) > 1;
  });
  return strays < 8;
}

/// Whether a thing is only the noise of a dark picture: faint specks of all colours, which cancel each other.
bool is_only_noise(const Scene& scene, const Thing& thing) {
  Contrast sum;
  float strength = 0;
  for (const cv::Point at : thing.pixels) {
    sum += scene.contrast(at);
    strength += scene.strength(at);
  }
  const auto count = static_cast<float>(thing.pixels.size());
  return scene.tolerance.strength(sum / count) < 0.7F && strength / count < 1.7F;
}

/// How much an unrecognised thing matters. From 1 up it may be a piece, or hide one.
float concern(const Thing& thing, const Looks& looks, const PieceModel& model) {
  // What only reaches in over the edge is a scrap of line, a neighbour's rim or the side of an arm.
  const bool at_edge = thing.offset > 0.33F;
  float most = thing.inner_area / (at_edge ? 0.1F : 0.05F);
  for (const Example& example : model.examples) {
    if (example.piece == Piece::kEmpty) continue;
    const bool alike = difference(looks, example.looks).hue < kStrangeHue;
    const bool telling = alike && vivid(example.looks) && !thing.cut;
    if (at_edge && !telling && (!alike || looks.elongation() > 1 || thing.cut)) continue;
    const float share = telling ? (at_edge ? 0.15F : 0.08F) : at_edge ? 0.5F : alike ? 0.2F : 0.35F;
    most = std::max(most, looks.area / (share * example.looks.area));
  }
  return most;
}

bool is_grey(const cv::Mat3b& colours) {
  return std::all_of(colours.begin(), colours.end(),
                     [](const cv::Vec3b& at) { return at[0] == at[1] && at[1] == at[2]; });
}

/// Whether every kind of piece would show in this light. If not, a cell that looks bare may not be.
bool pieces_would_show(const Scene& scene, const PieceModel& model, cv::Rect square) {
  const cv::Vec3f& ground = scene.field((square.tl() + square.br()) / 2);
  constexpr float kDarkest = 12;
  if (brightness(ground) < std::min(kDarkest, brightness(model.ground.colour) / 2)) return false;
  const float headroom = std::max(0.0F, contrast_of(cv::Vec3f::all(252), ground)[0]);
  const bool grey = is_grey(scene.view.colours);
  // Shade that the field has not followed may cancel a pale piece.
  const bool marked = std::ranges::find(model.examples, Piece::kEmpty, &Example::piece) != model.examples.end();
  const cv::Scalar mean = cv::mean(scene.contrast(shrunk(square, kCellPx / 4)));
  const Contrast shade(marked ? 0 : static_cast<float>(mean[0]), 0, 0);
  return std::ranges::all_of(model.examples, [&](const Example& example) {
    Contrast colour = example.looks.colour;
    if (colour[0] > headroom)
      colour =
          vivid(example.looks) ? Contrast(headroom, colour[1] / 2, colour[2] / 2) : colour * (headroom / colour[0]);
    if (grey) colour = {colour[0], 0, 0};
    const float needed = std::min(1.3F, 0.9F * scene.tolerance.strength(example.looks.colour));
    const float shown = scene.tolerance.scaled(colour + shade).dot(cv::normalize(scene.tolerance.scaled(colour)));
    return example.piece == Piece::kEmpty || shown > needed;
  });
}

/// Whether the ground in the middle of a cell stands out from the ground round it in the way that a piece or a grey
/// object would. A piece that glare has bleached is taken for ground, and shows only like this.
bool ground_bulges(const Scene& scene, const PieceModel& model, cv::Rect square) {
  cv::Vec3f rim;
  for (const cv::Point corner : {cv::Point(0, 0), cv::Point(1, 0), cv::Point(0, 1), cv::Point(1, 1)}) {
    rim += scene.field(square.tl() + corner * (kCellPx - 1)) / 4;
  }
  const Contrast bulge = contrast_of(scene.field((square.tl() + square.br()) / 2), rim);
  if (bulge[0] < -Tolerance{}.darker * 0.7F) return true;
  return scene.tolerance.strength(bulge) > 0.7F && std::ranges::any_of(model.examples, [&](const Example& example) {
           return example.looks.extent > 0.25F && cv::normalize(example.looks.colour).dot(cv::normalize(bulge)) > 0.8F;
         });
}

/// Whether there is as much ink as in a drawn piece, too faint to count as a thing.
bool shows_faint_strokes(const Scene& scene, const PieceModel& model, cv::Rect square) {
  const cv::Rect inner = shrunk(square, kCellPx / 7);
  return std::ranges::any_of(model.examples, [&](const Example& example) {
    if (example.piece == Piece::kEmpty || example.looks.thinness < 0.7F) return false;
    const Contrast axis = cv::normalize(scene.tolerance.scaled(example.looks.colour));
    const auto ink = [&](int x, int y) { return scene.tolerance.scaled(scene.contrast(y, x)).dot(axis); };
    int ridges = 0;
    for (int y = inner.y; y < inner.br().y; ++y) {
      for (int x = inner.x; x < inner.br().x; ++x) {
        if (scene.strength(y, x) < 0.5F || scene.strength(y, x) > 1) continue;
        const float sides = std::min(std::max(ink(x - 3, y), ink(x + 3, y)), std::max(ink(x, y - 3), ink(x, y + 3)));
        ridges += ink(x, y) > std::max(sides, 0.0F) + 0.5F ? 1 : 0;
      }
    }
    return static_cast<float>(ridges) > 0.35F * example.looks.area * kCellPx * kCellPx;
  });
}

/// A ground of quite another hue is either a new light, which changes the pieces with it, or a new board, which does
/// not. The model gets examples for both.
PieceModel fitted_to_ground(PieceModel model, const cv::Vec3f& ground) {
  const Contrast change =
      contrast_of(ground * (brightness(model.ground.colour) / (brightness(ground) + 1)), model.ground.colour);
  if (std::hypot(change[1], change[2]) < 0.4F) return model;
  for (Example example : std::vector(model.examples)) {
    example.looks.colour = contrast_of(example.looks.paint, ground);
    if (model.ground.tolerance.strength(example.looks.colour) > 2) model.examples.push_back(example);
  }
  return model;
}

}  // namespace

Verdict judge_place(const Scene& scene, const PieceModel& model, Point middle) {
  const cv::Rect square = scene.view.square_at(middle);
  if (cv::countNonZero(scene.view.seen(square)) < 0.75 * square.area()) return {.doubt = "is outside the picture"};
  log::debug(fmt::format("Looking at ({}, {}).", middle.x, middle.y));

  Verdict verdict;
  float worry = 0;
  const std::vector<Thing> things = things_at(scene, middle);
  for (const Thing& thing : things) {
    const Looks looks = looks_of(scene, thing);
    const std::optional<CellReading> known = recognise(thing, looks, model);
    const bool taken = verdict.reading.piece.has_value();
    if (known && known->piece == Piece::kEmpty) continue;
    if (known && !taken) {
      verdict = {.reading = *known, .thing = thing};
    } else if (known && known->piece != verdict.reading.piece) {
      return {.doubt = "holds two pieces", .thing = thing};
    } else if (!known && !is_only_glare(scene, thing, looks) && !is_only_noise(scene, thing)) {
      // Beside a piece, its own shadow or a fleck changes nothing.
      const float matter = taken ? thing.area() / 0.2F : concern(thing, looks, model);
      if (matter >= 1) return {.doubt = "holds something that is not clearly a piece", .thing = thing};
      worry = std::max(worry, matter);
    }
  }
  if (verdict.reading.piece) return verdict;
  if (!pieces_would_show(scene, model, square))
    return {.doubt = "is too dark, too bright or too grey for a piece to show"};
  if (shows_faint_strokes(scene, model, square)) return {.doubt = "may hold a faint mark"};
  if (ground_bulges(scene, model, square)) return {.doubt = "may hold something under glare or shadow"};
  return {.reading = {Piece::kEmpty, 1 - worry / 2}};
}

std::array<Verdict, 9> judge_board(const Scene& scene, const PieceModel& model) {
  std::array<Verdict, 9> verdicts;
  // A blank sheet, or a lid, would otherwise pass for an empty board.
  if (model.line_area > 0.3F && scene.line_area(0.8F) < 0.15F * model.line_area) {
    verdicts.fill({.doubt = "shows nothing of the board's lines"});
    return verdicts;
  }
  const PieceModel fitted = fitted_to_ground(model, scene.ground);
  std::set<int> strange_patches;
  for (const game::Cell cell : game::kCells) {
    const Verdict& verdict = verdicts[cell.index()] = judge_place(scene, fitted, middle_of(cell));
    if (!verdict.reading.piece && verdict.thing.cut) strange_patches.insert(verdict.thing.patch);
  }
  // The end of an arm may look like a piece, but it hangs together with the rest.
  for (Verdict& verdict : verdicts) {
    if (strange_patches.contains(verdict.thing.patch)) verdict = {.doubt = "is covered", .thing = verdict.thing};
  }
  return verdicts;
}

}  // namespace ttt::vision
