#pragma once

#include "vision/camera/frame_queue.hpp"

/// These sources send their frames unasked. The first three carry JPEG pictures, one after the other.
namespace ttt::vision {

[[nodiscard]] FrameQueue::Source stream_from_pipe(const std::string& path);
[[nodiscard]] FrameQueue::Source stream_from_standard_input();
/// Runs the command in the shell, and ends it and its children when the source is destroyed.
[[nodiscard]] FrameQueue::Source stream_from_command(const std::string& command);
/// Adds a conversion and an appsink to a GStreamer pipeline that has none.
[[nodiscard]] FrameQueue::Source stream_from_pipeline(const std::string& pipeline);

}  // namespace ttt::vision
