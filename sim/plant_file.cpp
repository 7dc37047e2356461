#include "sim/plant_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <numbers>

#include "base/files.hpp"
#include "base/settings_file.hpp"
#include "sim/error_codes.hpp"
#include "sim/kinematics.hpp"

namespace ttt::sim {
namespace {

constexpr int kPlantVersion = 1;
constexpr std::size_t kLargestPlantFile = 64 * kKibibyte;
constexpr double kLongestRailMm = 3000;
constexpr std::size_t kMostPlantPegs = 200;
constexpr std::array kAxisSections{"plant.x.", "plant.y."};

/// The keys of a plant file, bound to a spec.
class PlantKeys {
 public:
  explicit PlantKeys(PlantSpec spec) : spec_(std::move(spec)) {
    add_places();
    for (std::size_t axis = 0; axis < kAxisSections.size(); ++axis) add_axis(kAxisSections[axis], spec_.axes[axis]);
    add_light(spec_.light);
    add_air(spec_.air);
    add_arm(spec_.arm);
    add_heights(spec_.heights);
  }
  PlantKeys(const PlantKeys&) = delete;
  PlantKeys& operator=(const PlantKeys&) = delete;

  [[nodiscard]] const std::vector<Setting>& settings() const { return all_; }

  /// Returns the spec after a file has been read into the settings.
  [[nodiscard]] PlantSpec finish(const SettingLines& lines) {
    for (const Tuple& tuple : tuples_) {
      if (tuple.values.empty()) {
        throw lines.blame({tuple.name}, tuple.name + " is empty.",
                          fmt::format("Give {} numbers, or leave the key out.", tuple.targets.size()));
      }
      for (std::size_t at = 0; at < tuple.targets.size(); ++at) *tuple.targets[at] = tuple.values[at];
    }
    if (lines.lines.contains("plant.light.platform_raw")) spec_.light.platform = platform_raw_;
    spec_.light.always_on = lamp_ == "always";
    return spec_;
  }

 private:
  /// A list of a fixed length, whose numbers belong in separate variables.
  struct Tuple {
    std::string name;
    std::vector<double*> targets;
    std::vector<double> values;
  };

  void add_tuple(const std::string& key, const std::vector<double*>& targets, const char* comment, double least = 0,
                 double most = kLongestRailMm) {
    Tuple& tuple = tuples_.emplace_back(Tuple{"plant." + key, targets, {}});
    for (const double* target : targets) tuple.values.push_back(*target);
    all_.push_back({tuple.name, ListTarget{&tuple.values, targets.size(), targets.size()}, comment, least, most});
  }

  void add_places() {
    // The grip never goes to a reference, so one may lie where only the sensor reaches.
    constexpr double kReachMm = 200;
    const auto xy = [](Point& point) { return std::vector{&point.x, &point.y}; };
    const auto three = [](std::array<double, 3>& list) { return std::vector{list.data(), &list[1], &list[2]}; };
    add_tuple("start_mm", xy(spec_.start), "Where the grip point is at power-on.");
    add_tuple("platform_mm", xy(spec_.platform), "The middle of the platform.");
    add_tuple("robot_reference_mm", xy(spec_.robot_reference), "A robot's piece that stays there.", -kReachMm);
    add_tuple("visitor_reference_mm", xy(spec_.visitor_reference), "A visitor's piece that stays there.", -kReachMm);
    add_tuple("empty_reference_mm", xy(spec_.empty_reference), "A patch that stays bare.", -kReachMm);
    add_tuple("columns_mm", three(spec_.columns_mm), "The middles of the board's columns.");
    add_tuple("rows_mm", three(spec_.rows_mm), "The middles of the board's rows.");
    add_tuple("sensor_offset_mm", xy(spec_.sensor_offset), "From the grip point to the light sensor.", -kReachMm,
              kReachMm);
    all_.push_back({"plant.guide_tiles", &spec_.guide_tiles, "True if the table has the twelve guide tiles."});
    all_.push_back({"plant.stroke_ms", &spec_.stroke_ms, "How long the pliers take to open at full power.", 5, 5000});
    all_.push_back({"plant.pliers_reversed", &spec_.pliers_reversed, "True if forward shuts the pliers."});
    all_.push_back({"plant.polar", &spec_.polar, "True if X turns an arm and Y extends it."});
    all_.push_back({"plant.pneumatic", &spec_.pneumatic, "True if air shuts the pliers, which then have no lamp."});
  }

  void add_axis(const std::string& in, AxisSpec& axis) {
    all_.insert(
        all_.end(),
        {
            {in + "pegs_mm", ListTarget{&axis.pegs_mm, 1, kMostPlantPegs}, "The pegs' centres.", 0, kLongestRailMm},
            {in + "peg_width_mm", &axis.peg_width_mm, "For how far a peg presses the switch.", 1, 100},
            {in + "length_mm", &axis.length_mm, "The carriage's travel.", 10, kLongestRailMm},
            {in + "end_stops", &axis.end_stops, "If false, a carriage that passes either end falls off."},
            {in + "speed_mm_per_s", &axis.top_speed_mm_per_s, "At full power, with a fresh battery.", 10, 1000},
            {in + "driven_ms", &axis.driven_ms, "The time constant of the speed under power.", 1, 2000},
            {in + "braked_ms", &axis.braked_ms, "The time constant of the speed under the brake.", 1, 2000},
            {in + "bounce_ms", &axis.bounce_ms, "The longest that the switch bounces.", 0, 200},
            {in + "backlash_mm", &axis.backlash_mm, "The travel that is lost on turning round.", 0, 50},
            {in + "degrees_per_mm", &axis.degrees_per_mm, "How far the motor turns for each millimetre.", 0.1, 100},
            {in + "degrees_per_count", &axis.degrees_per_count, "The step in which the motor's angle is read.", 1, 90},
            {in + "belt_grip", &axis.belt_grip, "Below this share of full power, an end stop stalls the motor.", 0, 2},
            {in + "reversed", &axis.reversed, "True if forward moves the carriage towards home."},
            {in + "step_mm", &axis.step_mm, "Above 0, each whole pulse moves a ratchet this far.", 0, 50},
            {in + "return_ms", &axis.return_ms, "How long the ratchet's pawl takes to come back.", 1, 2000},
        });
  }

  void add_light(LightSpec& light) {
    // The usual room alone makes the baseplate read 983.
    constexpr double kDarkestPlate = 982;
    const std::string in = "plant.light.";
    all_.insert(
        all_.end(),
        {
            {in + "robot_raw", &light.robot, "A robot's piece, lit, in the usual room. Lower is brighter.", 0, 1023},
            {in + "visitor_raw", &light.visitor, "A visitor's piece.", 0, 1023},
            {in + "empty_raw", &light.empty, "The baseplate.", 0, kDarkestPlate},
            {in + "platform_raw", &platform_raw_, "The bare platform.", 0, 1023, {}, !light.platform},
            {in + "platform_gain", &light.platform_gain, "How much brighter a piece is on the platform.", 0.1, 5},
            {in + "noise_raw", &light.noise, "The standard deviation of a reading.", 0, 200},
            {in + "room_raw", &light.room, "What the room's light takes off the baseplate's reading.", 0, 1023},
            {in + "flicker_fraction", &light.flicker_fraction, "The room's light swings by this share.", 0, 1},
            {in + "flicker_hz", &light.flicker_hz, "How often it swings.", 0, 1000},
            {in + "spot_mm", &light.spot_mm, "The width of what the sensor sees.", 1, kPieceMm},
            {in + "lag_ms", &light.lag_ms, "How old the sensor's value is.", 0, 1000},
            Setting::choice(in + "lamp", lamp_, "pliers for a lamp on their motor's cable, or always.",
                            {"pliers", "always"}),
            {in + "lamp_warm_up_ms", &light.warm_up_ms, "How long the lamp takes to warm up, and to cool.", 0, 5000},
        });
  }

  void add_arm(ArmSpec& arm) {
    const std::string in = "plant.arm.";
    add_tuple("arm.pivot_mm", {&arm.pivot.x, &arm.pivot.y}, "The axis about which a polar arm turns.", -kLongestRailMm);
    all_.insert(all_.end(),
                {
                    {in + "home_degrees", &arm.home_degrees, "Where it points at home, clockwise from X.", -360, 360},
                    {in + "least_reach_mm", &arm.least_reach_mm, "From the pivot to the grip point at home.", 10, 1000},
                    {in + "rim_mm", &arm.rim_mm, "The lengths of [plant.x] lie on a circle of this radius.", 10, 1000},
                });
  }

  void add_air(AirSpec& air) {
    all_.push_back({"plant.air.fill_ms", &air.fill_ms, "The time constant of the pump's pressure.", 10, 60'000});
    all_.push_back({"plant.air.leak_s", &air.leak_s, "The time constant of the leak.", 0.01, 10'000});
  }

  void add_heights(Heights& heights) {
    const std::string in = "plant.heights.";
    all_.insert(
        all_.end(),
        {
            {in + "platform_mm", &heights.platform_mm, "The platform's top, at which height a piece is carried.", 0,
             200},
            {in + "piece_mm", &heights.piece_mm, "A piece's own height, with its studs.", 5, 200},
            {in + "studs_mm", &heights.studs_mm, "The baseplate's studs, on which a piece rests.", 0, 10},
            {in + "shut_jaws_mm", &heights.shut_jaws_mm, "The lowest point of the shut jaws.", 0, 500},
            {in + "open_jaws_mm", &heights.open_jaws_mm, "The lowest point of the open jaws.", 0, 500},
            {in + "sensor_mm", &heights.sensor_mm, "The lowest point of the sensor and its lamp.", 0, 500},
            {in + "arm_mm", &heights.arm_mm, "The underside of a polar arm.", 0, 500},
            {in + "walls_mm", &heights.walls_mm, "How far fixed alignment walls stand above the platform.", 0, 100},
        });
  }

  PlantSpec spec_;
  double platform_raw_ = spec_.light.platform.value_or(0);
  std::string lamp_ = spec_.light.always_on ? "always" : "pliers";
  std::list<Tuple> tuples_;
  std::vector<Setting> all_;
};

void check_rail(const SettingLines& lines, const std::string& in, const AxisSpec& axis, double start_mm) {
  const std::string pegs = in + "pegs_mm";
  const std::string length = in + "length_mm";
  if (axis.pegs_mm.empty()) throw lines.blame({pegs}, pegs + " is empty.", "List the pegs, or leave the key out.");
  if (const auto at = std::ranges::adjacent_find(axis.pegs_mm, std::greater_equal<>()); at != axis.pegs_mm.end()) {
    throw lines.blame({pegs}, fmt::format("In {}, {} comes after {}.", pegs, at[1], at[0]),
                      "List each peg once, starting from the home end.");
  }
  const auto overlap = [&](double one, double next) { return next - one < axis.peg_width_mm - 1e-9; };
  if (const auto at = std::ranges::adjacent_find(axis.pegs_mm, overlap); at != axis.pegs_mm.end()) {
    throw lines.blame({pegs, in + "peg_width_mm"},
                      fmt::format("In {}, the pegs at {} and {} overlap, since a peg is {} mm wide.", pegs, at[0],
                                  at[1], axis.peg_width_mm),
                      "Move them apart, leave one out, or lower peg_width_mm.");
  }
  if (axis.pegs_mm.back() > axis.length_mm) {
    throw lines.blame(
        {length, pegs},
        fmt::format("The peg at {} mm is off the rail, since {} is {}.", axis.pegs_mm.back(), length, axis.length_mm),
        fmt::format("Raise {}, or correct {}.", length, pegs));
  }
  if (start_mm > axis.length_mm) {
    throw lines.blame(
        {"plant.start_mm", length},
        fmt::format("The start at {} mm is off the rail, since {} is {}.", start_mm, length, axis.length_mm),
        fmt::format("Correct plant.start_mm, or raise {}.", length));
  }
}

void check_arm(const SettingLines& lines, const PlantSpec& spec) {
  if (spec.axes[0].length_mm >= 2 * std::numbers::pi * spec.arm.rim_mm) {
    throw lines.blame({"plant.x.length_mm", "plant.arm.rim_mm"}, "The arm would turn by more than a whole circle.",
                      "Lower plant.x.length_mm, or raise plant.arm.rim_mm.");
  }
  const Point start = carriages_for(spec, spec.start);
  if (start.x >= 0 && start.x <= spec.axes[0].length_mm && start.y >= 0 && start.y <= spec.axes[1].length_mm) return;
  throw lines.blame({"plant.start_mm", "plant.arm.pivot_mm", "plant.polar"}, "The arm cannot reach plant.start_mm.",
                    "Correct it, or the keys of [plant.arm].");
}

void check_cells(const SettingLines& lines, const std::string& name, const std::array<double, 3>& middles_mm) {
  const double first = middles_mm[1] - middles_mm[0];
  const double second = middles_mm[2] - middles_mm[1];
  if (first * second > 0 && std::min(std::abs(first), std::abs(second)) >= kPieceMm) return;
  throw lines.blame({name}, fmt::format("The cells of {} are out of order, or too close for a piece each.", name),
                    fmt::format("List them in order, at least {} mm apart.", kPieceMm));
}

}  // namespace

std::string read_plant_file(const std::string& path) { return read_text_file(path, "plant file", kLargestPlantFile); }

bool is_plant_text(std::string_view text) { return find_table(text, "plant").has_value(); }

PlantSpec load_plant(const std::string& path) { return parse_plant(read_plant_file(path), path); }

PlantSpec parse_plant(std::string_view text, const std::string& origin) {
  if (!is_plant_text(text)) {
    throw SettingLines{codes::kBadPlant, origin, {}}.error(
        1, "There is no [plant] table, so this is not a plant file.",
        "If it is a config, give it with --config. Otherwise put [plant] above its keys.");
  }
  const SettingsFormat format{.noun = "plant file",
                              .code = codes::kBadPlant,
                              .root = "plant.",
                              .version = kPlantVersion,
                              .example = "docs/simulator.md has an example"};
  PlantKeys keys({});
  const SettingLines lines = read_settings(text, origin, format, keys.settings());
  PlantSpec spec = keys.finish(lines);
  if (spec.polar) {
    check_arm(lines, spec);
    // No switch is wired to this peg, which only keeps the carriage valid at any length.
    for (AxisSpec& axis : spec.axes) axis.pegs_mm = {axis.length_mm / 2};
  } else {
    check_rail(lines, kAxisSections[0], spec.axes[0], spec.start.x);
    check_rail(lines, kAxisSections[1], spec.axes[1], spec.start.y);
  }
  check_cells(lines, "plant.columns_mm", spec.columns_mm);
  check_cells(lines, "plant.rows_mm", spec.rows_mm);
  return spec;
}

std::string plant_text(const PlantSpec& spec, bool commented) {
  PlantKeys keys(spec);
  std::vector<Setting> all = keys.settings();
  int version = kPlantVersion;
  all.insert(all.begin(), {"plant.version", &version, "The version of this format."});
  return "# A simulated robot for --plant. Every key may be left out.\n" + settings_text(all, commented);
}

}  // namespace ttt::sim
