#include "rig/log_location.hpp"

#include "hal/record/log_retention.hpp"

namespace ttt::rig {

void require_named_log_recordable(const controller::Config& config) {
  if (config.recorded() && !config.recording.file.empty()) hal::record::require_recordable(config.recording.file);
}

hal::record::LogLocation next_log_location(const controller::RecordingConfig& recording) {
  if (!recording.file.empty()) return {recording.file};
  const auto most_bytes = static_cast<std::uint64_t>(recording.most_mb) * 1'000'000;
  return hal::record::make_room(hal::record::default_log_folder(), most_bytes);
}

}  // namespace ttt::rig
