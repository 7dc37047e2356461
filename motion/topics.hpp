#pragma once

#include <string_view>

/// These name the questions of `ttt setup` and `ttt doctor`, for Person::ask_about(). A way is two numbers of
/// millimetres: to the right, and down. A request to do something is answered with an empty line once it is done.
namespace ttt::motion::topics {

/// Which rails have an end stop at both ends? The answer is "both", "x", "y" or "none".
constexpr std::string_view kEndStops = "end_stops";
/// Push each carriage that has no end stops to about the middle of its rail, and mark where the grip point is.
constexpr std::string_view kPushToMiddle = "push_to_middle";
/// What is the way from that mark to where the grip point is now?
constexpr std::string_view kWayMoved = "way_moved";
/// How many pegs has the rail, and how many of them has the switch reached or passed, counting from the home end?
constexpr std::string_view kXPegs = "x_pegs";
constexpr std::string_view kYPegs = "y_pegs";
/// How far can the carriage go beyond the middle of the first peg, and of the last, before it leaves the rail?
constexpr std::string_view kXOverhang = "x_overhang";
constexpr std::string_view kYOverhang = "y_overhang";
/// How far is it from the middle of the first peg to that of the last, on the X rail and on the Y rail?
constexpr std::string_view kPegSpans = "peg_spans";
/// Is the carriage nearer the home end of its rail, which is the left or the top one? The answer is "y" or "n".
constexpr std::string_view kXAtHome = "x_at_home";
constexpr std::string_view kYAtHome = "y_at_home";
constexpr std::string_view kPliersShut = "pliers_shut";
/// Does the platform's piece now lie under the pliers, away from the platform?
constexpr std::string_view kPieceCarried = "piece_carried";

/// What is the way from the grip point to the middle of that place? The number of a cell, 1 to 9, follows kWayToCell.
constexpr std::string_view kWayToNeutral = "way_to_neutral";
constexpr std::string_view kWayToPlatform = "way_to_platform";
constexpr std::string_view kWayToRobotReference = "way_to_robot_reference";
constexpr std::string_view kWayToVisitorReference = "way_to_visitor_reference";
constexpr std::string_view kWayToEmptyReference = "way_to_empty_reference";
constexpr std::string_view kWayToCell = "way_to_cell_";
constexpr std::string_view kWayToSensor = "way_to_sensor";

/// Keep the room's light off the sensor with your hands; and take them away again.
constexpr std::string_view kShadeSensor = "shade_sensor";
constexpr std::string_view kUnshadeSensor = "unshade_sensor";

}  // namespace ttt::motion::topics
