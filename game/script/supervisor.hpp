#pragma once

#include <sys/types.h>

#include <array>
#include <functional>

namespace ttt::game {

/// What a child process does. It runs after fork() in a program that may have other threads, so it must take no lock,
/// allocate nothing and throw nothing.
using ChildBody = std::function<void()>;

/// Starts a supervisor, and returns its process id, or -1 with errno set. The supervisor is a small process that runs
/// `body` in a child and outlives the program just long enough to kill that child and all its descendants, which the
/// program cannot do for itself after kill -9.
///
/// `streams` are the child's standard input, output and error, and the supervisor's end of a socket. A byte on the
/// socket sends the child SIGALRM. The end of the socket, or of the child, starts the killing. Then the supervisor
/// sends back the child's wait status as an int, and exits.
[[nodiscard]] pid_t start_supervisor(const std::array<int, 4>& streams, const ChildBody& body);

}  // namespace ttt::game
