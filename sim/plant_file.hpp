#pragma once

#include <string>
#include <string_view>

#include "sim/spec.hpp"

/// A plant file describes one physical robot. Only the simulator reads it.
namespace ttt::sim {

/// Returns the text of the file that was named as a plant, whatever its format.
[[nodiscard]] std::string read_plant_file(const std::string& path);
/// Returns whether the text has a [plant] table, which is what makes it a plant file.
[[nodiscard]] bool is_plant_text(std::string_view text);

/// These throw `bad_plant` with the file and line. `origin` names the text in errors.
[[nodiscard]] PlantSpec load_plant(const std::string& path);
[[nodiscard]] PlantSpec parse_plant(std::string_view text, const std::string& origin);

/// Returns every key, as TOML that parse_plant() reads back. The few figures that have no key are left out.
[[nodiscard]] std::string plant_text(const PlantSpec& spec, bool commented = false);

}  // namespace ttt::sim
