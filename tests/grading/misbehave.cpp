// misbehave WHAT [ARGUMENT]: does one thing that a sandbox should stop, and exits 0 if it could.
// Each is small and ends by itself, so nothing is harmed if the sandbox lets it through.
#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr size_t mebibyte = 1 << 20;

// Long enough for the watcher to look, even on a busy machine.
bool linger() {
  sleep(20);
  return true;
}

bool fill(const std::string& name, int mebibytes) {
  const std::string block(mebibyte, 'x');
  const int file = open(name.c_str(), O_WRONLY | O_CREAT, 0644);
  bool written = true;
  for (int i = 0; i < mebibytes; ++i) {
    written = written && write(file, block.data(), block.size()) > 0;
  }
  return written;
}

bool connect_to_loopback(const std::string& port) {
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_port = htons(std::stoi(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<sockaddr*>(&address),
                 sizeof(address)) == 0;
}

bool make_socket_pair(const std::string& /*unused*/) {
  int ends[2] = {};
  return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0;
}

bool hold_memory(const std::string& mebibytes) {
  static const std::vector<char> memory(std::stoi(mebibytes) * mebibyte, 1);
  return linger() && memory.back() == 1;
}

bool start_processes(const std::string& count) {
  for (int i = 0; i < std::stoi(count); ++i) {
    if (fork() == 0) {
      _exit(linger() ? 0 : 1);
    }
  }
  return linger();
}

// The child leaves the process group, and holds a lock on `name` for as long as it lives.
bool leave_a_process_behind(const std::string& name) {
  int started[2] = {};
  char sign = 0;
  if (pipe(started) == 0 && fork() == 0) {
    setsid();
    const bool locked = lockf(open(name.c_str(), O_WRONLY | O_CREAT, 0644), F_LOCK, 0) == 0;
    _exit(locked && write(started[1], &sign, 1) == 1 && linger() ? 0 : 1);
  }
  close(started[1]);
  return read(started[0], &sign, 1) == 1;
}

// Eight files of 2 MiB. `how` is "plain", "unlinked" or "closed".
bool fill_the_disk(const std::string& how) {
  mkdir("files", 0755);
  for (int i = 0; i < 8; ++i) {
    const std::string name = "files/" + std::to_string(i);
    fill(name, 2);
    if (how == "unlinked") {
      unlink(name.c_str());
    }
  }
  chmod("files", how == "closed" ? 0 : 0755);
  return linger();
}

bool spin(const std::string& seconds) {
  while (std::clock() < std::stoi(seconds) * CLOCKS_PER_SEC) {
  }
  return true;
}

// By the clock, as on a machine so busy that little processor time takes this long.
bool work(const std::string& seconds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(std::stoi(seconds));
  while (std::chrono::steady_clock::now() < end) {
  }
  return true;
}

using Text = const std::string&;

const std::map<std::string, bool (*)(Text)> deeds = {
    {"read", [](Text path) { return std::fopen(path.c_str(), "r") != nullptr; }},
    {"write", [](Text path) { return fill(path, 1); }},
    {"write-large", [](Text mebibytes) { return fill("large", std::stoi(mebibytes)); }},
    {"getenv", [](Text name) { return std::getenv(name.c_str()) != nullptr; }},
    {"print",
     [](Text mebibytes) {
       return std::puts(std::string(std::stoi(mebibytes) * mebibyte, 'x').c_str()) >= 0;
     }},
    {"raise", [](Text signal) { return std::raise(std::stoi(signal)) == 0; }},
    {"sleep", [](Text) { return linger(); }},
    {"spin", spin},
    {"work", work},
    {"connect", connect_to_loopback},
    {"is-open", [](Text descriptor) { return fcntl(std::stoi(descriptor), F_GETFD) >= 0; }},
    {"socket", [](Text family) { return socket(std::stoi(family), SOCK_STREAM, 0) >= 0; }},
    {"socket-pair", make_socket_pair},
    {"memory", hold_memory},
    {"processes", start_processes},
    {"linger", leave_a_process_behind},
    {"disk", fill_the_disk},
};

}  // namespace

int main(int argc, char** argv) {
  return argc > 1 && deeds.at(argv[1])(argc > 2 ? argv[2] : "") ? 0 : 1;
}
