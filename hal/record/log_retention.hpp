#pragma once

#include <cstdint>
#include <string>

#include "hal/record/log_writer.hpp"

namespace ttt::hal::record {

/// Returns the folder where turns go unless a file is named: `recordings` in the state folder.
[[nodiscard]] std::string default_log_folder();

/// Returns the place for the next turn in a folder of logs named by date, which together with their pictures stay
/// within `most_bytes`. The oldest are deleted to make room. Files of other names are neither counted nor touched.
[[nodiscard]] LogLocation make_room(const std::string& folder, std::uint64_t most_bytes);

}  // namespace ttt::hal::record
