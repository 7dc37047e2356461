#include "motion/head/lamp.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "motion/error_codes.hpp"
#include "motion/head/work.hpp"
#include "motion/pneumatic/error_codes.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::head {
namespace {

/// These are enough for a lamp and for pliers whose times have not been measured yet.
constexpr int kLeastWarmUpMs = 300;
constexpr int kLeastStrokeMs = 900;
/// A light that is always on must be this many times the least contrast, and keep this share under a hand.
constexpr double kLeastOwnLight = 4;
constexpr double kLeastShareInShade = 0.6;

/// Works the pliers and the sensor with the head at rest.
class LampCheck {
 public:
  LampCheck(const Inspection& inspection, const Differences& differences, Machine& machine)
      : inspection_(inspection), differences_(differences), checkup_(inspection.checkup), machine_(machine) {}

  /// The lamp lights only while the pliers' motor is driven towards open, so it shows that motor's direction too.
  void find_light() {
    const Brightness as_configured = look(1);
    const bool lit_as_configured = as_configured.added >= inspection_.least_contrast;
    const Brightness lamp = lit_as_configured ? as_configured : look(-1);
    const bool has_lamp = lamp.added >= inspection_.least_contrast;
    if (has_lamp) pliers_wrong_ = !lit_as_configured;
    // Some sensors switch their own light on only when they are asked to.
    const double own = look(0).lit;
    const bool switches_own = own - (lamp.lit - lamp.added) >= kLeastOwnLight * inspection_.least_contrast;

    if (has_lamp && !(machine_.has_own_light() && switches_own)) {
      return note_lamp(
          "pliers", fmt::format("A lamp on the pliers' motor adds {:.0f} to the light sensor's reading, out of 1023.",
                                lamp.added));
    }
    const bool bright = own >= kLeastOwnLight * inspection_.least_contrast;
    if (bright && (switches_own || machine_.has_own_light() || stays_bright_in_shade(own))) {
      return note_lamp("always",
                       fmt::format("The light sensor reads {:.0f} out of 1023 by a light that stays on.", own));
    }
    throw fault(codes::kSensorBlind,
                machine_.has_own_light() ? "The light sensor sees no light of its own."
                                         : "The light sensor sees no lamp, whichever way the pliers' motor runs.",
                std::string("If a light came on, plug in the sensor and aim it at the lit spot. If not, check the lamp "
                            "and its cable.") +
                    (bright ? " If the sensor has a light of its own instead, set light.lamp = \"always\"." : ""));
  }

  void find_pliers_direction() {
    if (machine_.pneumatic_pliers()) {
      pliers_wrong_ = valve_is_reversed();
    } else if (!pliers_wrong_) {
      stroke(false);
      const std::optional<bool> shut = checkup_.person().yes_or_no("Are the pliers shut now?", topics::kPliersShut);
      if (shut) pliers_wrong_ = !*shut;
    }
    note_direction(differences_, hal::kPliers, pliers_wrong_, machine_.pliers_reversed);
    if (pliers_wrong_.value_or(false)) machine_.pliers_reversed = !machine_.pliers_reversed;
    stroke(true);
  }

 private:
  struct Brightness {
    double lit;
    /// This is how much of that came from the lamp.
    double added;
  };

  hal::MoveReport run(hal::Move move) {
    move.deadline_ms = deadline_for(move, 0);
    const hal::MoveReport report = inspection_.device.move(move);
    if (report.end != hal::LegEnd::kDone) throw cut_short(report.end, move.deadline_ms);
    return report;
  }

  void stroke(bool open, int least_ms = kLeastStrokeMs) {
    hal::Move move = stroke_work(machine_, open);
    move.work_ms = move_ms(std::max(machine_.stroke_ms, least_ms));
    run(move);
  }

  /// Jaws that stay open may only lack air, so the motor counts as reversed only if they shut the other way.
  std::optional<bool> valve_is_reversed() {
    constexpr int kPumpingMs = 5000;
    for (const bool reversed : {false, true}) {
      stroke(reversed, kPumpingMs);
      const std::optional<bool> shut = checkup_.person().yes_or_no(
          reversed ? "Did they shut this time?" : "Did the pliers shut while the pump ran?", topics::kPliersShut);
      if (!shut) return std::nullopt;
      if (*shut) return reversed;
    }
    throw fault(codes::kAirLeaks, "The pliers do not stay shut, whichever way their motor runs.",
                "Check the hoses, the valve and the pump.");
  }

  /// The pliers are driven towards open for 1, the other way for -1, and not at all for 0.
  Brightness look(int way) {
    hal::Move move = stroke_work(machine_, way > 0);
    move.work = hal::Move::Work::kLook;
    move.work_ms = move_ms(way == 0 ? 0 : std::max(machine_.lamp_ms, kLeastWarmUpMs));
    move.samples = hal::kMostSamples / 2;
    if (way == 0) move.pliers_percent = 0;
    const hal::MoveReport report = run(move);
    return {1.0 * report.lit / hal::kPartsOfCount,
            (report.lit - (report.before + report.after) / 2.0) / hal::kPartsOfCount};
  }

  /// A bright room looks just like a light that is always on, until a hand keeps it off.
  bool stays_bright_in_shade(double unshaded) {
    Person& person = checkup_.person();
    if (!differences_.adjusts() ||
        !person.ask_about(topics::kShadeSensor,
                          "Cup your hands round the light sensor to keep the room's light off, and press Enter.")) {
      return false;
    }
    const double shaded = look(0).lit;
    static_cast<void>(person.ask_about(topics::kUnshadeSensor, "Take your hands away, and press Enter."));
    return shaded >= kLeastShareInShade * unshaded;
  }

  void note_lamp(const std::string& lamp, const std::string& evidence) {
    if (machine_.lamp == lamp) return checkup_.pass("lamp", evidence);
    machine_.lamp = lamp;
    differences_.note("lamp", codes::kWrongLamp, evidence, fmt::format("light.lamp = \"{}\"", lamp));
  }

  const Inspection& inspection_;
  const Differences& differences_;
  Checkup& checkup_;
  Machine& machine_;
  std::optional<bool> pliers_wrong_;
};

}  // namespace

void note_direction(const Differences& differences, hal::Motor motor, std::optional<bool> wrong, bool reversed) {
  const std::string check = check_of(motor, "direction");
  const bool pliers = motor == hal::kPliers;
  if (!wrong) {
    differences.checkup().skip(check, "The light sensor could not tell, and nobody answered.");
  } else if (!*wrong) {
    differences.checkup().pass(check, pliers ? "They open when they should." : "Home is at cell 1's corner.");
  } else {
    differences.note(
        check, codes::kMotorReversed,
        fmt::format("The {} motor is reversed: it runs the wrong way.", pliers ? "pliers" : hal::axis_name(motor)),
        fmt::format("{}.reversed = {}", pliers ? "pliers" : section_of(motor), !reversed));
  }
}

bool check_lamp_and_pliers(const Inspection& inspection, const Differences& differences, Machine& machine) {
  LampCheck check(inspection, differences, machine);
  const bool sees = inspection.has_light_sensor && inspection.checkup.attempt("lamp", [&] { check.find_light(); });
  inspection.checkup.attempt("pliers_direction", [&] { check.find_pliers_direction(); });
  return sees;
}

}  // namespace ttt::motion::head
