#pragma once

#include <string>
#include <vector>

namespace ttt::vision {

/// What the setting camera.source, or the flag --camera, names.
struct CameraSource {
  enum class Kind {
    kPath,           ///< A device, a video file or a named pipe.
    kStandardInput,  ///< It is written "-" or "pipe:0".
    kCommand,        ///< It is written "exec:COMMAND".
    kPipeline,       ///< A GStreamer pipeline is known by its "!".
  };

  Kind kind = Kind::kPath;
  /// The path, the command or the pipeline. An index has become the path of its device.
  std::string text;

  /// A file that exists is always a path, whatever its name looks like.
  [[nodiscard]] static CameraSource parse(const std::string& typed);
};

/// Returns the source as a config in `config_file` means it. A relative path starts from the config's folder.
[[nodiscard]] std::string source_beside(const std::string& config_file, const std::string& typed);

/// Lists the cameras that are plugged in, by names that outlast a restart where the system has any.
[[nodiscard]] std::vector<std::string> cameras_present(const std::string& device_folder = "/dev");

}  // namespace ttt::vision
