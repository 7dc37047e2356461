#pragma once

#include "sim/spec.hpp"

/// These functions say where the carriages put the head, on rails or on a polar arm.
namespace ttt::sim {

/// `carriages` holds each carriage's distance from its home end.
[[nodiscard]] Point grip_for(const PlantSpec& spec, Point carriages);
/// This is the inverse of grip_for(). The result may lie beyond the carriages' travel.
[[nodiscard]] Point carriages_for(const PlantSpec& spec, Point grip);
/// Returns where a part of the head is, which lies at `offset` from the grip point while the head is not turned.
[[nodiscard]] Point on_head(const PlantSpec& spec, Point grip, Point offset);

}  // namespace ttt::sim
