#include "tests/support/process.hpp"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <sstream>
#include <stdexcept>

namespace ttt::test {
namespace {

template <typename Ready>
void poll_until(const std::string& what, Ready ready) {
  for (int tries = 0; !ready(); ++tries) {
    if (tries == 6000) throw std::runtime_error("the program never printed " + what);
    ::usleep(10'000);
  }
}

}  // namespace

JsonLine parse_fields(const std::string& line) {
  JsonLine fields;
  for (const auto& [key, value] : nlohmann::json::parse(line).get<nlohmann::json::object_t>()) {
    fields[key] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return fields;
}

std::vector<JsonLine> Finished::objects() const {
  std::vector<JsonLine> found;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) found.push_back(parse_fields(line));
  return found;
}

JsonLine Finished::object() const {
  const std::vector<JsonLine> found = objects();
  if (found.size() != 1) throw std::runtime_error("expected one object in: " + out + err);
  return found.front();
}

Process::Process(const std::vector<std::string>& command, const std::string& input,
                 const std::vector<std::string>& environment) {
  std::vector<std::string> words{"env", "XDG_STATE_HOME=" + files_.path("state")};
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, 0, files_.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, 1, files_.write("out", "").c_str(), O_WRONLY | O_APPEND, 0);
  posix_spawn_file_actions_addopen(&streams, 2, files_.write("err", "").c_str(), O_WRONLY | O_APPEND, 0);
  const int problem = posix_spawnp(&id_, "env", &streams, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (problem != 0) throw std::runtime_error("cannot start " + command.front());
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

void Process::await(const std::string& text) const {
  poll_until(text, [&] { return (files_.read("out") + files_.read("err")).find(text) != std::string::npos; });
}

void Process::await_open(const std::string& path) const {
  poll_until(path + " to be opened", [&] {
    std::error_code closed_meanwhile;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/" + std::to_string(id_) + "/fd")) {
      if (std::filesystem::read_symlink(entry, closed_meanwhile) == path) return true;
    }
    return false;
  });
}

std::string Process::first_line() const {
  poll_until("a line", [&] { return files_.read("out").find('\n') != std::string::npos; });
  const std::string out = files_.read("out");
  return out.substr(0, out.find('\n'));
}

void Process::signal(int number) const {
  if (id_ != 0) ::kill(id_, number);
}

Finished Process::wait() {
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), files_.read("out"), files_.read("err")};
}

std::vector<std::string> ttt_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), build_path("ttt"));
  return arguments;
}

Finished run_ttt(const std::vector<std::string>& arguments, const std::string& input,
                 const std::vector<std::string>& environment) {
  return Process(ttt_command(arguments), input, environment).wait();
}

}  // namespace ttt::test
