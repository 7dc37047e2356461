#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "hal/device.hpp"
#include "motion/geometry.hpp"

namespace ttt::motion {

enum class Procedure {
  kQuick,    ///< The head moves both axes at once, and reads on the move.
  kClassic,  ///< The head moves one axis at a time, and stops for each reading.
};

/// A reading at rest takes longer, and is surer.
enum class Pace { kInPassing, kAtRest };

/// A piece that covers half of the sensor's spot at this distance on both sides of a cell's middle lies in that cell.
constexpr double kSideMm = 7;

/// One place to read with the light sensor.
struct TourStop {
  Place place;
  Pace pace = Pace::kAtRest;
};

/// The readings that are wanted of one journey. A mechanism that knows them all can take the shortest way.
struct Tour {
  /// These are read first, in whichever order is quickest.
  std::vector<TourStop> in_any_order;
  /// These are read next, as they are listed.
  std::vector<TourStop> in_order;
  /// Where the next tour will probably begin to read, so that this one can end nearby.
  std::optional<Place> next_look;
  /// Where the grip goes after the last reading.
  std::optional<Place> end_at;
};

struct Sighting {
  Place place;
  hal::LightReading light;
};

/// A count along each axis of the smallest moves that a mechanism can make by hand.
struct JogSteps {
  int x = 0;
  int y = 0;
};

/// This is the part of a mechanism that takes the light sensor to named places. Logs record what it returns, and a
/// replay stands in for it, so that readings outlive any change to the way in which the head gets there.
class SensorCarrier {
 public:
  virtual ~SensorCarrier() = default;

  /// Finds out where the head is, and takes the grip to `place`.
  virtual void home(Place place) = 0;

  /// Returns the readings in the order in which they were taken. A piece that may still be held from an earlier turn is
  /// first put back on the platform.
  [[nodiscard]] virtual std::vector<Sighting> look(const Tour& tour) = 0;
  /// Reads a cell twice, on opposite sides of its middle, and then does as check_place_and_park(). A mechanism that
  /// does not read in passing takes four readings, kSideMm to either side of the middle along each axis.
  [[nodiscard]] virtual std::vector<hal::LightReading> look_from_both_sides(game::Cell cell) = 0;
  /// Releases the piece that Mechanism::fetch() brought to `cell`, reads that cell, and then does as
  /// check_place_and_park(). A mechanism that reads in passing takes one reading on the way. Any other takes two, at
  /// opposite corners that are kSideMm off the middle along both axes.
  [[nodiscard]] virtual std::vector<hal::LightReading> drop_and_look(game::Cell cell) = 0;

  /// Parks by a way that proves whether the head was where it was thought to be. If it was not, times_lost() rises.
  virtual void check_place_and_park() = 0;
  /// Says that the sensor has shown the head to be elsewhere than was thought.
  virtual void forget_place() = 0;
  /// Returns how often the head has lost its place and found it again. Readings from before a rise may be of the wrong
  /// places.
  [[nodiscard]] virtual int times_lost() const = 0;
  /// Returns what a person should check if the head keeps losing its place, in words that follow "Check".
  [[nodiscard]] virtual std::string_view parts_that_keep_place() const = 0;
};

/// Whatever moves the head and works the pliers, for one turn or one spell of jogging.
///
/// It starts without knowing where the head is, and homes before its first move. If it loses its place, it homes again
/// and carries on; if that keeps happening, it throws a fault. Every call returns with the motors stopped.
class Mechanism : public SensorCarrier {
 public:
  /// Connects to the device. Call it once, before anything moves.
  virtual void connect() = 0;
  /// Takes the grip to `place`.
  virtual void go_to(Place place) = 0;
  void park() { go_to(kNeutral); }

  /// Puts a piece that may still be held from an earlier turn back on the platform, and parks.
  virtual void put_back_and_park() = 0;
  /// Says that fetch() will follow, perhaps after a look at the platform. Any move that this takes may be put off
  /// until the next call.
  virtual void prepare_to_fetch() = 0;
  /// Grips the platform's piece, and holds it over `destination`.
  virtual void fetch(Place destination) = 0;
  /// Takes the grip to `point` with whatever it holds, and reads by the sensor's own light. Only a mechanism that feels
  /// no slip is asked to.
  [[nodiscard]] virtual std::optional<hal::LightReading> carry_and_look(Point /*point*/) { return std::nullopt; }
  /// Releases the piece that fetch() brought, and parks.
  virtual void drop_and_park() = 0;

  /// This is false until the head has homed, and after a fault.
  [[nodiscard]] virtual bool knows_its_place() const = 0;

  /// Throws a refusal if jog() would take the head out of its reach. Nothing moves. A head that has not moved yet is
  /// taken to be parked.
  virtual void require_room_to_jog(JogSteps steps) const = 0;
  virtual void jog(JogSteps steps) = 0;
  /// Returns how far the head is from home, or nothing if it does not know its place.
  [[nodiscard]] virtual std::optional<JogSteps> jog_position() const = 0;
  /// These work the pliers where the head is.
  virtual void open_pliers() = 0;
  virtual void close_pliers() = 0;
};

}  // namespace ttt::motion
