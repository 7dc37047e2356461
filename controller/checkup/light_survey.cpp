#include "controller/checkup/light_survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "controller/checkup/room_light.hpp"
#include "controller/config/settings.hpp"
#include "controller/error_codes.hpp"
#include "controller/light_values.hpp"
#include "vision/error_codes.hpp"

namespace ttt::controller {
namespace {

/// A cell could be misread if the smallest gap were fewer standard deviations of a look than this.
constexpr double kLeastDeviations = 8;
/// Setup asks for more, which makes even a doubt rare. It asks most where the head stops for each look anyway, and of
/// the gap by which a drop is judged.
constexpr double kWantedInPassing = 12;
constexpr double kWantedAtRest = 20;
constexpr double kWantedForDrop = 20;
/// A sensor that reaches less than this share of what is wanted earns a warning.
constexpr double kShareOfWantedToWarn = 0.8;
/// Mains flicker cancels when the samples span whole periods of it. One of these does so at 100 Hz and at 120 Hz.
constexpr std::array kSampleCounts{20, 40, 50, int{hal::kMostSamples}};
constexpr int kLooksForNoise = 16;
constexpr int kLooksForLamp = 6;
/// No lamp for a model takes this long to warm up.
constexpr int kPatientLampMs = 400;
constexpr int kLongestLampMs = 1000;
/// Setup lets a lamp fall short of its brightness by this share of the smallest gap, and the doctor by twice as much.
constexpr double kMostLampShortfall = 0.12;
/// A reading in passing may be off by this share of the way to the baseplate.
constexpr double kMostOffInPassing = 0.2;
/// A turn reads its references again if their unrest comes near to their gap, which costs more than stopping does.
constexpr double kMostUnrestInPassing = 0.6;

struct Scatter {
  int samples = 0;
  double mean = 0;
  double deviation = 0;
  int most_unrest = 0;
};

double rounded(double value) { return std::round(10 * value) / 10; }

class LightSurvey {
 public:
  explicit LightSurvey(Workbench& bench)
      : bench_(bench),
        checkup_(bench.checkup()),
        config_(bench.config()),
        own_light_(bench.head().own_light),
        patient_ms_(own_light_ ? bench.head().lamp_ms
                               : std::clamp(2 * bench.head().lamp_ms, kPatientLampMs, kLongestLampMs)) {}

  std::optional<vision::References> run() {
    if (bench_.fitting()) config_.light.least_gap = 0;
    const bool sees = checkup_.attempt("contrast", [&] { find_references(); }) &&
                      (!own_light_ || checkup_.attempt("room_light", [&] { check_room(); })) &&
                      checkup_.attempt("noise", [&] { check_noise(); }) &&
                      (own_light_ || checkup_.attempt("lamp_warm_up", [&] { check_lamp(); })) &&
                      checkup_.attempt("contrast", [&] { check_contrast(); });
    if (!sees) return std::nullopt;
    if (bench_.fitting()) set_least_gap();
    describe_to_simulator();
    if (config_.mechanisms.chosen().reads_in_passing() && !checkup_.attempt("passing_looks", [&] { check_passing(); }))
      return std::nullopt;
    return references_;
  }

 private:
  /// The lamp is given ample time, so that a slow one is not taken for a lack of contrast or for noise.
  void find_references() {
    bench_.use({.lamp_ms = patient_ms_});
    references_ = bench_.read_references(3);
    if (vision::has_contrast(references_, config_.light)) return;
    // Noise has not been measured yet, and may be all that makes two references look alike.
    bench_.use({.samples = hal::kMostSamples, .lamp_ms = patient_ms_});
    read_references(3);
  }

  void read_references(int count) {
    const vision::References read = bench_.read_references(count);
    references_ = {rounded(read.robot), rounded(read.visitor), rounded(read.empty)};
    vision::require_contrast(references_, config_.light);
  }

  /// The brightest place shows the most of the room's light and of the lamp.
  [[nodiscard]] motion::Place brightest() const {
    if (references_.robot == references_.brightest()) return motion::kRobotReference;
    return references_.visitor == references_.brightest() ? motion::kVisitorReference : motion::kEmptyReference;
  }

  void check_room() {
    bench_.use({.samples = hal::kMostSamples});
    read_references(3);
    check_room_light(bench_, references_, brightest());
  }

  Scatter measure_scatter(int samples) {
    bench_.use({.samples = samples, .lamp_ms = patient_ms_});
    const std::vector<hal::LightReading> looks = bench_.looks_at(brightest(), kLooksForNoise);
    Scatter scatter{.samples = samples, .mean = mean_signal(looks)};
    double squares = 0;
    double unrest_squares = 0;
    for (const hal::LightReading look : looks) {
      squares += std::pow(look.signal - scatter.mean, 2);
      unrest_squares += std::pow(look.unrest, 2);
      scatter.most_unrest = std::max<int>(scatter.most_unrest, look.unrest);
    }
    // Noise gives the unrest twice the variance of the signal, so the dark readings double the evidence.
    const double variance = squares / (kLooksForNoise - 1);
    scatter.deviation = std::sqrt(own_light_ ? variance : (variance + unrest_squares / kLooksForNoise / 2) / 2);
    return scatter;
  }

  void check_noise() {
    const double gap = own_light_ ? usable_gap(references_, config_.light) : references_.smallest_gap();
    const auto in_words = [&](const Scatter& scatter) {
      return fmt::format(
          "With {} samples, noise and flicker scatter a look by {:.1f}, and {:.1f} is the most that "
          "will do.",
          scatter.samples, scatter.deviation, gap / kLeastDeviations);
    };
    const Scatter before = scatter_ = measure_scatter(bench_.head().samples);
    const bool in_passing = config_.mechanisms.chosen().reads_in_passing() && !own_light_;
    const double wanted = std::min(gap / (in_passing ? kWantedInPassing : kWantedAtRest),
                                   std::abs(references_.robot - references_.empty) / kWantedForDrop);
    const bool will_do = before.deviation <= (bench_.fitting() ? wanted : gap / kLeastDeviations);
    for (const int samples : kSampleCounts) {
      if (will_do || scatter_.deviation <= wanted) break;
      if (samples <= before.samples) continue;
      if (const Scatter now = measure_scatter(samples); now.deviation < scatter_.deviation) scatter_ = now;
    }
    bench_.head().samples = scatter_.samples;

    if (scatter_.most_unrest > references_.smallest_gap()) {
      throw fault(codes::kLightUnsteady,
                  fmt::format("The room's light changed by {} during one reading.", scatter_.most_unrest),
                  "Keep shadows and flashing lights off the table.");
    }
    if (scatter_.deviation * kLeastDeviations > gap) {
      return checkup_.fail("noise", fault(codes::kTooNoisy, in_words(scatter_) + " So a cell may be unreadable.",
                                          "Shield the table from flickering lights, or use pieces that differ more in "
                                          "brightness from each other and from the baseplate."));
    }
    if (scatter_.samples == before.samples) {
      checkup_.pass("noise", in_words(scatter_));
    } else {
      bench_.note_difference(
          "noise", codes::kTooNoisy,
          fmt::format("{} With {} it is {:.1f}.", in_words(before), scatter_.samples, scatter_.deviation),
          fmt::format("light.samples = {}", scatter_.samples));
    }
    if (gap / scatter_.deviation < kShareOfWantedToWarn * (in_passing ? kWantedInPassing : kWantedAtRest)) {
      checkup_.record({"noise", Verdict::kOk, codes::kUnreadable,
                       "That leaves so little to spare that a cell may be unreadable now and then. Pieces that differ "
                       "more in brightness, or a steadier light, prevent it."});
    }
  }

  void check_lamp() {
    const auto shortfall = [&](int lamp_ms) {
      bench_.use({.lamp_ms = lamp_ms});
      return std::max(scatter_.mean - bench_.mean_at(brightest(), kLooksForLamp), 0.0);
    };
    const double by_noise = 2.5 * scatter_.deviation * std::sqrt(1.0 / kLooksForLamp + 1.0 / kLooksForNoise);
    const double wanted = std::max(kMostLampShortfall * references_.smallest_gap(), by_noise);
    const double allowed = bench_.fitting() ? wanted : 2 * wanted;
    int& lamp_ms = bench_.head().lamp_ms;
    const double found = shortfall(lamp_ms);
    const std::string words =
        fmt::format("After {} ms the lamp is {:.1f} short of its full {:.0f}, and {:.1f} is the most that will do.",
                    lamp_ms, found, scatter_.mean, allowed);
    if (found <= allowed) return checkup_.pass("lamp_warm_up", words);

    constexpr int kLeastStepMs = 25;
    int enough_ms = lamp_ms;
    do {
      enough_ms = std::min(enough_ms + std::max(enough_ms / 2, kLeastStepMs), patient_ms_);
    } while (enough_ms < patient_ms_ && shortfall(enough_ms) > wanted);
    lamp_ms = enough_ms;
    bench_.note_difference("lamp_warm_up", codes::kLampTooSlow, words + " A slow lamp or a late sensor does that.",
                           fmt::format("light.lamp_warm_up_ms = {}", lamp_ms));
  }

  void check_contrast() {
    bench_.use({});
    read_references(4);
    const double patch = bench_.mean_at(motion::kBarePatch);
    // A turn counts all that the patch is off as drift, so setup asks more of it than that it reads as empty.
    const double most_off = std::max(references_.smallest_gap() / 6, 2.5 * scatter_.deviation);
    const bool bare = bench_.fitting()
                          ? std::abs(patch - references_.empty) <= most_off
                          : vision::classify(references_, {patch}, config_.light).piece == game::Piece::kEmpty;
    const std::string figures = fmt::format(
        "Robot {:.0f}, visitor {:.0f}, empty {:.0f}: the nearest two are {:.0f} apart, and {:.3g} is the "
        "least that will do.",
        references_.robot, references_.visitor, references_.empty, references_.smallest_gap(),
        vision::needed_gap(references_, config_.light));
    if (bare) return checkup_.pass("contrast", figures);

    const std::string cause =
        fmt::format("The bare patch reads {:.0f}, but the empty reference {:.0f}.", patch, references_.empty);
    if (!bench_.fitting()) {
      throw fault(codes::kPatchNotBare, cause,
                  "Take away whatever lies on either, or correct the layout with `ttt setup`.");
    }
    require_bare_empty_reference(cause);
    config_.mechanisms.chosen().give_up_bare_patch();
    bench_.note_difference("contrast", codes::kPatchNotBare, figures + " " + cause,
                           "the empty reference serves as the bare patch too");
  }

  /// Either of the two may be the one that is covered, so the board decides: at least one of its cells is empty.
  void require_bare_empty_reference(const std::string& cause) {
    for (const game::Cell cell : game::kCells) {
      const double value = bench_.mean_at(motion::Place::of(cell), 2);
      if (vision::classify(references_, {value}, config_.light).piece == game::Piece::kEmpty) return;
    }
    throw fault(codes::kPatchNotBare, cause + " No cell reads as the empty reference either.",
                "Take away whatever lies on the empty reference, clear the board, and run this again.");
  }

  /// Returns how far the worst reference is off when it is read in passing, and how far it may be.
  std::pair<double, double> compare_passing() {
    constexpr int kRounds = 3;
    constexpr std::array kPieces{game::Piece::kRobot, game::Piece::kVisitor, game::Piece::kEmpty};
    constexpr motion::Pace kPace = motion::Pace::kInPassing;
    std::array<double, kPieces.size()> values{};
    std::array<double, kPieces.size()> unrests{};
    for (int round = 0; round < kRounds; ++round) {
      const std::vector<motion::Sighting> seen = bench_.use({}).look({.in_order = {{motion::kRobotReference, kPace},
                                                                                   {motion::kVisitorReference, kPace},
                                                                                   {motion::kEmptyReference, kPace}},
                                                                      .end_at = motion::kPlatform});
      for (std::size_t at = 0; at < kPieces.size(); ++at) {
        const hal::LightReading look = seen.at(at).light;
        values.at(at) +=
            (kPieces.at(at) == game::Piece::kEmpty ? look.signal : without_approach(look, references_.empty)) / kRounds;
        unrests.at(at) += 1.0 * look.unrest / kRounds;
      }
    }
    std::pair<double, double> worst{0, 1};
    const auto consider = [&](double off, double most) {
      if (off / most >= worst.first / worst.second) worst = {off, most};
    };
    for (std::size_t at = 0; at < kPieces.size(); ++at) {
      const game::Piece piece = kPieces.at(at);
      const double way = std::max(std::abs(references_.of(piece) - references_.empty), references_.gap(piece));
      consider(std::abs(values.at(at) - references_.of(piece)),
               std::max(kMostOffInPassing * way, 3 * scatter_.deviation));
      if (bench_.fitting() && !references_.has_piece_in_middle())
        consider(unrests.at(at) / 2, kMostUnrestInPassing * references_.gap(piece) / 2);
    }
    return worst;
  }

  void check_passing() {
    const auto [off, most] = compare_passing();
    const std::string words = fmt::format(
        "A reference that is read in passing is off by up to {:.1f}, and {:.1f} is the most that will do.", off, most);
    // More samples or a slower lamp may also have made the config one that cannot read in passing.
    if (off <= most && !find_contradiction(config_)) return checkup_.pass("passing_looks", words);
    const std::string cause = off <= most
                                  ? "A look now takes too long to be made in passing."
                                  : words + " A late sensor, a wide spot, many samples or a bright room can do that.";
    config_.mechanisms.chosen().give_up_reading_in_passing();
    if (bench_.fitting()) {
      bench_.note_difference("passing_looks", codes::kPassingMisreads, cause, "the head stops for every look");
    } else {
      checkup_.fail("passing_looks",
                    fault(codes::kPassingMisreads, cause, "Run `ttt setup`, which has the head stop for every look."));
    }
  }

  /// Pieces fade and sensors get dusty, so a turn must know how small a gap this sensor's noise allows.
  void set_least_gap() {
    // Noise alone must not take the present gap below that.
    constexpr double kSpareDeviations = 5;
    const double most = references_.smallest_gap() - kSpareDeviations * scatter_.deviation;
    config_.light.least_gap = std::round(std::max(std::min((kLeastDeviations + 1) * scatter_.deviation, most), 0.0));
  }

  /// The simulator's keys give raw readings in its default room, which a look with the lamp leaves out.
  void describe_to_simulator() {
    constexpr double kDarkest = 1023;
    SimulatorConfig& simulator = config_.simulator;
    if (own_light_ && config_.light.own_light > 0) simulator.room_light_raw = std::min(config_.light.room_light, 500.0);
    const double baseplate =
        references_.empty - (own_light_ ? simulator.room_light_raw : 0) + SimulatorConfig().room_light_raw;
    const auto raw = [&](double signal) {
      return std::clamp(std::round(kDarkest - baseplate * signal / references_.empty), 100.0, 950.0);
    };
    simulator.robot_raw = raw(references_.robot);
    simulator.visitor_raw = raw(references_.visitor);
    simulator.empty_raw = raw(references_.empty);
    const double averaged = scatter_.samples / (own_light_ ? 1.0 : 2.0);
    simulator.noise_raw = std::min(rounded(scatter_.deviation * std::sqrt(averaged)), 200.0);
  }

  Workbench& bench_;
  Checkup& checkup_;
  Config& config_;
  bool own_light_;
  int patient_ms_;
  vision::References references_;
  Scatter scatter_;
};

}  // namespace

std::optional<vision::References> survey_light(Workbench& bench) { return LightSurvey(bench).run(); }

}  // namespace ttt::controller
