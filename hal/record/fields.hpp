#pragma once

#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "hal/device.hpp"

/// These functions turn what crosses the device interface into the fields of a log, and back. The names are the stored
/// format: when a struct changes they stay, and a new field must read as its default from a log that lacks it.
namespace ttt::hal::record {

[[nodiscard]] JsonObject fields_of(const Leg& leg);
[[nodiscard]] JsonObject fields_of(const LegReport& report);
[[nodiscard]] JsonObject fields_of(const Move& move);
[[nodiscard]] JsonObject fields_of(const MoveReport& report);
[[nodiscard]] JsonObject fields_of(const Rotation& rotation);
[[nodiscard]] JsonObject fields_of(const RotationReport& report);
[[nodiscard]] JsonObject fields_of(const DeviceStatus& status);
[[nodiscard]] JsonObject fields_of(const Error& error);

/// Reads only the steps, because a replay merely compares the rest of a leg.
[[nodiscard]] Leg read_steps(const JsonValue& leg);
[[nodiscard]] LegReport read_report(const JsonValue& report);
[[nodiscard]] Move read_move(const JsonValue& move);
[[nodiscard]] MoveReport read_move_report(const JsonValue& report);
[[nodiscard]] Rotation read_rotation(const JsonValue& rotation);
[[nodiscard]] RotationReport read_rotation_report(const JsonValue& report);
[[nodiscard]] DeviceStatus read_status(const JsonValue& status);
[[nodiscard]] Error read_error(const JsonValue& error);

}  // namespace ttt::hal::record
