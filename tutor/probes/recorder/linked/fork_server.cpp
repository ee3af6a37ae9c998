// Loading Oclgrind takes many times as long as building a kernel and running a tiny case. So for a
// batch of runs the program is loaded once. A child of it calls main for one run after another, and
// if a run ends that child, a new one takes over.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include "tutor/probes/recorder/call.hpp"

extern "C" int __real_main(int count, char** words, char** environment);

namespace tutor::recorder {
namespace {

// The simulator counts a kernel's instructions. These are for a host program that goes astray.
void limit_run() {
  const rlimit memory = {400 << 20, 400 << 20};
  const itimerval processor_time = {{0, 0}, {4, 0}};
  setrlimit(RLIMIT_DATA, &memory);
  setitimer(ITIMER_PROF, &processor_time, nullptr);
  alarm(60);
}

// Prints a line for each run: its exit code, or minus its signal.
void serve(const std::vector<std::string>& runs, const std::function<int()>& run_main) {
  const int endings = dup(STDOUT_FILENO);
  const int batch = open(".", O_RDONLY | O_CLOEXEC);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  size_t& next = *static_cast<size_t*>(
      mmap(nullptr, sizeof(size_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  while (next < runs.size()) {
    const pid_t child = fork();
    for (; child == 0 && next < runs.size() && fchdir(batch) == 0 && chdir(runs[next].c_str()) == 0;
         ++next) {
      setenv(protocol::batch_run, runs[next].c_str(), 1);
      optind = 1;
      limit_run();
      dprintf(endings, "%d\n", run_main());
    }
    int status = 0;
    if (child <= 0 || waitpid(child, &status, 0) != child) {
      return;
    }
    if (next++ < runs.size()) {
      dprintf(endings, "%d\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
    }
  }
}

}  // namespace

extern "C" int __wrap_main(int count, char** words, char** environment) {
  const char* list = std::getenv(protocol::batch);
  if (list == nullptr) {
    return __real_main(count, words, environment);
  }
  std::istringstream runs(list);
  serve({std::istream_iterator<std::string>(runs), {}},
        [&] { return __real_main(count, words, environment); });
  _exit(0);
}

}  // namespace tutor::recorder
