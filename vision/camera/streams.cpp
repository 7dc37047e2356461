#include "vision/camera/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "vision/camera/jpeg_stream.hpp"
#include "vision/camera/photo.hpp"

namespace ttt::vision {
namespace {

/// Reads JPEG pictures from a descriptor, and owns the process group that writes them, if there is one.
class PipeReader {
 public:
  PipeReader(Descriptor input, pid_t writer) : input_(std::move(input)), writer_(writer) {}
  PipeReader(const PipeReader&) = delete;
  PipeReader& operator=(const PipeReader&) = delete;

  ~PipeReader() {
    constexpr std::chrono::milliseconds kTimeToLeave{100};
    if (writer_ <= 0) return;
    ::kill(-writer_, SIGTERM);
    std::this_thread::sleep_for(kTimeToLeave);
    ::kill(-writer_, SIGKILL);
    ::waitpid(writer_, nullptr, 0);
  }

  std::optional<std::string> next_picture(const std::atomic<bool>& closing) {
    constexpr int kLookUpEveryMs = 50;
    std::array<char, 64 * kKibibyte> bytes{};
    while (input_ && !closing) {
      if (std::optional<std::string> picture = splitter_.next()) return picture;
      pollfd waiting{input_.get(), POLLIN, 0};
      if (::poll(&waiting, 1, kLookUpEveryMs) <= 0) continue;
      const ssize_t count = ::read(input_.get(), bytes.data(), bytes.size());
      if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) break;
      if (count > 0) splitter_.add({bytes.data(), static_cast<std::size_t>(count)});
    }
    return std::nullopt;
  }

 private:
  Descriptor input_;
  pid_t writer_;
  JpegSplitter splitter_;
};

std::optional<hal::Image> decode_frame(const std::string& jpeg) {
  try {
    return decode_image(jpeg, "A frame of the camera");
  } catch (const Error& error) {
    log::debug(error.what());
    return std::nullopt;
  }
}

FrameQueue::Source jpeg_stream(Descriptor input, pid_t writer = 0) {
  const auto reader = std::make_shared<PipeReader>(std::move(input), writer);
  return [reader](const std::atomic<bool>& closing) -> FrameQueue::Frame {
    std::optional<std::string> jpeg = reader->next_picture(closing);
    if (!jpeg) return {};
    return [jpeg = std::move(*jpeg)] { return decode_frame(jpeg); };
  };
}

}  // namespace

FrameQueue::Source stream_from_pipe(const std::string& path) {
  return jpeg_stream(Descriptor(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)));
}

FrameQueue::Source stream_from_standard_input() {
  return jpeg_stream(Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)));
}

FrameQueue::Source stream_from_command(const std::string& command) {
  std::array<int, 2> ends{-1, -1};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return jpeg_stream({});
  Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, theirs.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // The command must not keep the robot's port or the server's socket, and must end by SIGPIPE if ttt is killed.
  posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  const std::array<const char*, 4> arguments{"sh", "-c", command.c_str(), nullptr};
  pid_t child = 0;
  const int problem =
      ::posix_spawn(&child, "/bin/sh", &streams, &attributes, const_cast<char* const*>(arguments.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  return jpeg_stream(std::move(ours), problem == 0 ? child : 0);
}

FrameQueue::Source stream_from_pipeline(const std::string& pipeline) {
  const bool has_sink = pipeline.find("appsink") != std::string::npos;
  const std::string whole = has_sink ? pipeline : pipeline + " ! videoconvert ! video/x-raw,format=BGR ! appsink";
  // Opening is left to the queue's thread, because it too can wait for ever.
  return [whole, &codecs = media(), video = std::shared_ptr<Video>()](const std::atomic<bool>& /*closing*/) mutable {
    if (!video) video = codecs.open_pipeline(whole);
    std::optional<hal::Image> image = video ? video->next_frame() : std::nullopt;
    if (!image) return FrameQueue::Frame();
    return FrameQueue::Frame([image = std::move(image)]() mutable { return std::move(image); });
  };
}

}  // namespace ttt::vision
