#pragma once

#include "controller/config/config.hpp"
#include "hal/record/log_writer.hpp"

/// These functions say where a config's turns or games are recorded, whatever the table.
namespace ttt::rig {

/// Checks the log that the config names, if it names one and records. Throws as hal::record::require_recordable() does.
void require_named_log_recordable(const controller::Config& config);

/// Returns the named log, or else today's log in the default folder, where it first makes room.
[[nodiscard]] hal::record::LogLocation next_log_location(const controller::RecordingConfig& recording);

}  // namespace ttt::rig
