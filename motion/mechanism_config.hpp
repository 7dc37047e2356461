#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkup.hpp"
#include "base/json_object.hpp"
#include "base/setting.hpp"
#include "hal/ability.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "motion/head_path.hpp"
#include "motion/mechanism.hpp"

namespace ttt::motion {

/// Values that are each in range, but impossible together.
struct Contradiction {
  /// The keys involved, the likeliest culprit first.
  std::vector<std::string> names;
  std::string cause;
  std::string remedy;
};

/// What a mechanism is given while `ttt doctor` or `ttt setup` examines it.
struct Inspection {
  Checkup& checkup;
  hal::Device& device;
  hal::Clock& clock;
  /// This is false for a robot that sees with a camera.
  bool has_light_sensor = true;
  /// Two light readings that are closer than this cannot be told apart.
  double least_contrast = 0;
};

/// The settings of the pliers and the light sensor, which every mechanism has and the checkup adjusts.
struct HeadSettings {
  int& stroke_ms;
  double& hold_s;
  int& samples;
  int& lamp_ms;
  /// The sensor has a light of its own that stays on, and the pliers have no lamp.
  bool own_light;
};

struct PneumaticPliers {
  /// This move shuts the pliers, or brings shut ones back to pressure. Their grip is then trusted for `hold`.
  hal::Move pump;
  hal::Milliseconds hold;
};

/// How one kind of mechanism is built, as far as the controller believes. It is that mechanism's part of the config,
/// and answers whatever can be asked of it outside a turn.
class MechanismConfig {
 public:
  virtual ~MechanismConfig() = default;

  /// Returns a stable name, such as "pegs".
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// Logs name this number. It must rise whenever the same config and the same replies would lead to other calls to
  /// the device, so that a replay does not hold older logs to the new motion.
  [[nodiscard]] virtual int planner_revision() const = 0;
  /// Returns this mechanism's keys of the config file, bound to this object.
  [[nodiscard]] virtual std::vector<Setting> settings() = 0;
  [[nodiscard]] virtual std::optional<Contradiction> find_contradiction() const = 0;
  /// Returns sentences about values that work, but probably not as their author meant.
  [[nodiscard]] virtual std::vector<std::string> cautions() const { return {}; }

  /// Returns what a device must be able to do to drive the axes.
  [[nodiscard]] virtual hal::Ability needs() const = 0;
  /// Makes the mechanism, which keeps a copy of this config and does not touch the device before connect().
  [[nodiscard]] virtual std::unique_ptr<Mechanism> make(hal::Device& device, hal::Clock& clock,
                                                        Procedure procedure) const = 0;

  [[nodiscard]] virtual HeadSettings head() = 0;
  [[nodiscard]] virtual bool has_own_light() const = 0;
  /// Returns nothing for pliers that a rubber band holds shut.
  [[nodiscard]] virtual std::optional<PneumaticPliers> pneumatic_pliers() const = 0;
  /// Returns whether a change of the room's light can hide in one look, so that only a second look shows it.
  [[nodiscard]] virtual bool reads_twice() const = 0;
  /// Returns whether Pace::kInPassing is any different from Pace::kAtRest.
  [[nodiscard]] virtual bool reads_in_passing() const = 0;
  /// Changes this config so that the head stops at the very place of every reading.
  virtual void give_up_reading_in_passing() = 0;
  /// Returns whether check_place_and_park() proves the head's place. If not, only what the sensor sees can.
  [[nodiscard]] virtual bool feels_its_place() const = 0;
  /// Returns whether a drive that slips is noticed on the way. If not, the controller looks where the head is before it
  /// releases a piece.
  [[nodiscard]] virtual bool feels_a_slip() const = 0;
  /// Returns whether a carriage that fails to get home is noticed. If not, only the sensor can show where the head is.
  [[nodiscard]] virtual bool feels_its_home() const = 0;
  /// Returns whether the head can find its place from anywhere, with no help from a hand.
  [[nodiscard]] virtual bool homes_itself() const = 0;
  /// Returns what would keep the light sensor from following the guide tiles.
  [[nodiscard]] virtual std::optional<Contradiction> find_contradiction_in_guide() const = 0;
  /// Has the empty reference serve as the bare patch too.
  virtual void give_up_bare_patch() = 0;

  [[nodiscard]] virtual Geometry geometry() const = 0;
  /// Returns where the light sensor is when the grip point is at `grip`.
  [[nodiscard]] virtual Point seen_from(Point grip) const = 0;
  /// Returns the fields of its own that this mechanism adds to an axis in the JSON of the geometry.
  [[nodiscard]] virtual JsonObject describe_axis(hal::Motor /*axis*/) const { return {}; }
  /// Returns where the head should be while the device runs `leg`. The first waypoint is `from`, at time 0. A head that
  /// is yet to be homed may be taken to be at neutral.
  [[nodiscard]] virtual std::vector<Waypoint> estimate_path(const hal::Leg& leg, Point from) const = 0;
  [[nodiscard]] virtual std::vector<Waypoint> estimate_path(const hal::Move& move, Point from) const = 0;
  /// Only a mechanism that sends rotations overrides this.
  [[nodiscard]] virtual std::vector<Waypoint> estimate_rotation(const hal::Rotation& /*rotation*/, Point from) const {
    return {{.at = from}};
  }

  /// Checks the motors and sensors, and corrects this config by what it measures. Where the robot is not as the config
  /// said, the finding has the verdict `on_difference`. Returns whether the head can be driven.
  [[nodiscard]] virtual bool measure(const Inspection& inspection, Verdict on_difference) = 0;
  /// Takes the head to each place, lets the person correct it, and keeps the result. A place about which nothing is
  /// answered stays as it was.
  virtual void learn_places(const Inspection& inspection) = 0;
  /// Asks the person whether the board and the light sensor are where this config has them, which no sensor can tell.
  virtual void check_places(const Inspection& inspection) const = 0;
};

}  // namespace ttt::motion
