// Loading Oclgrind takes several times as long as building a kernel and running a tiny case. So for
// a batch of runs the program is loaded once, and forked for each just before main.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "tutor/probes/protocol.hpp"

namespace tutor::recorder {
namespace {

// The simulator counts a kernel's instructions. These are for a host program that goes astray.
void limit_run() {
  const rlimit seconds = {5, 5};
  const rlimit memory = {400 << 20, 400 << 20};
  setrlimit(RLIMIT_CPU, &seconds);
  setrlimit(RLIMIT_DATA, &memory);
  alarm(60);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
}

// After the recorder's own start, so that no run has to repeat that.
__attribute__((constructor(102))) void serve_batch() {
  const char* list = std::getenv(protocol::batch);
  if (list == nullptr) {
    return;
  }
  std::istringstream runs(list);
  unsetenv(protocol::batch);
  for (std::string run; runs >> run;) {
    const pid_t child = fork();
    if (child == 0 && chdir(run.c_str()) == 0) {
      setenv(protocol::batch_run, run.c_str(), 1);
      limit_run();
      return;
    }
    int status = 0;
    if (child <= 0 || waitpid(child, &status, 0) != child) {
      _exit(1);
    }
    dprintf(STDOUT_FILENO, "%d\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
  }
  _exit(0);
}

}  // namespace
}  // namespace tutor::recorder
