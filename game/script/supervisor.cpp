#include "game/script/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>

#include "base/descriptor.hpp"

namespace ttt::game {
namespace {

constexpr int kControl = 3;

/// Makes `streams` the descriptors 0 to 3, and closes all others: a child must not hold the robot's port or a socket.
void keep_only(std::array<int, 4> streams) {
  for (int& stream : streams) stream = ::fcntl(stream, F_DUPFD, kControl + 1);
  for (std::size_t at = 0; at < streams.size(); ++at) ::dup2(streams[at], static_cast<int>(at));
  ::closefrom(kControl + 1);
}

[[noreturn]] void become_child(const ChildBody& body) {
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::prctl(PR_SET_NAME, "strategy");
  ::close(kControl);
  const rlimit none{0, 0};
  ::setrlimit(RLIMIT_CORE, &none);
  sigset_t unblocked;
  sigemptyset(&unblocked);
  ::sigprocmask(SIG_SETMASK, &unblocked, nullptr);
  body();
  ::_exit(0);
}

/// Returns when the child has ended, with its status, or when the program has closed the control socket.
int watch(pid_t child) {
  sigset_t deaths;
  sigemptyset(&deaths);
  sigaddset(&deaths, SIGCHLD);
  std::array<pollfd, 2> waits{{{kControl, POLLIN, 0}, {::signalfd(-1, &deaths, SFD_NONBLOCK), POLLIN, 0}}};
  for (;;) {
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child) return status;
    }
    if (::poll(waits.data(), waits.size(), -1) < 0) continue;
    signalfd_siginfo news{};
    if (waits[1].revents != 0 && ::read(waits[1].fd, &news, sizeof news) < 0) continue;
    if (waits[0].revents == 0) continue;
    if (::read(kControl, &news, 1) <= 0) return SIGKILL;
    ::kill(child, SIGALRM);
  }
}

/// A descendant that left the process group becomes the supervisor's own child once its parent is dead.
void kill_adopted() {
  const Descriptor list(::open("/proc/thread-self/children", O_RDONLY));
  std::array<char, 4096> text{};
  const ssize_t size = list ? ::read(list.get(), text.data(), text.size()) : 0;
  const char* const end = text.data() + (size > 0 ? size : 0);
  for (const char* at = text.data(); at < end;) {
    pid_t id = 0;
    at = std::from_chars(at, end, id).ptr;
    if (at++ < end && id > 0) ::kill(id, SIGKILL);  // Each id ends in a space, unless it was cut off.
  }
}

void kill_descendants(pid_t child) {
  constexpr int kMostRounds = 3000;  // A process that cannot be killed must not hold up the robot.
  ::kill(-child, SIGKILL);
  for (int round = 0; round < kMostRounds; ++round) {
    pid_t ended = 0;
    while ((ended = ::waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    if (ended < 0) return;
    kill_adopted();
    ::poll(nullptr, 0, 1);
  }
}

[[noreturn]] void become_supervisor(const std::array<int, 4>& streams, const ChildBody& body) {
  ::setsid();  // Neither Ctrl-C nor a signal to the program's group reaches here.
  ::prctl(PR_SET_NAME, "strategy-keeper");
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  keep_only(streams);

  const pid_t child = ::fork();
  if (child == 0) become_child(body);
  if (child < 0) ::_exit(1);
  ::setpgid(child, child);
  for (int stream = 0; stream < kControl; ++stream) ::close(stream);

  const int status = watch(child);
  kill_descendants(child);
  ::send(kControl, &status, sizeof status, MSG_NOSIGNAL);
  ::_exit(0);
}

}  // namespace

pid_t start_supervisor(const std::array<int, 4>& streams, const ChildBody& body) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);  // The supervisor keeps all signals blocked.
  const pid_t supervisor = ::fork();
  if (supervisor == 0) become_supervisor(streams, body);
  const int problem = errno;
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  errno = problem;
  return supervisor;
}

}  // namespace ttt::game
