// The filter on system calls that stands in for bubblewrap's network namespace.
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <string_view>

#ifdef __linux__
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "tutor/base/sandbox/sandbox.hpp"

namespace tutor {
namespace {

// Neither of these two has socketcall, whose arguments a filter could not see.
#if defined(__linux__) && (defined(__x86_64__) || defined(__AARCH64EL__))

#ifdef __x86_64__
constexpr unsigned native_abi = AUDIT_ARCH_X86_64;
#else
constexpr unsigned native_abi = AUDIT_ARCH_AARCH64;
#endif

// Older headers lack these numbers, which are the same on both processors.
constexpr unsigned io_uring_setup_call = 425;
constexpr unsigned close_range_call = 436;
constexpr unsigned first_x32_call = 0x40000000;

// Whoever started the tutor may have left a connection open.
void close_inherited_files() {
  if (syscall(close_range_call, STDERR_FILENO + 1, ~0U, 0) != 0) {
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; ++descriptor) {
      close(descriptor);
    }
  }
}

// A local socket is refused too: a service behind it, such as a name resolver, has the network.
// The compiler, PoCL and Oclgrind need none. A jump counts the steps that it passes over.
bool install_socket_filter() {
  constexpr sock_filter refuse = BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EACCES);
  sock_filter steps[] = {
      // The 32-bit ABIs have the same calls under other numbers, and socketcall.
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, native_abi, 1, 0), refuse,
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE, first_x32_call, 0, 1), refuse,
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_socket, 0, 1), refuse,
      // What is asked of an io_uring passes no filter.
      BPF_JUMP(BPF_JMP | BPF_JEQ, io_uring_setup_call, 0, 1), refuse,
      // A local pair is as good as a pipe, but TIPC makes pairs too, and is a network.
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_socketpair, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, AF_UNIX, 1, 0), refuse, BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  const sock_fprog filter = {std::size(steps), steps};
  close_inherited_files();
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

#else

bool install_socket_filter() {
  return false;
}

#endif

}  // namespace

bool forbid_sockets() {
  if (install_socket_filter()) {
    return true;
  }
  constexpr std::string_view cause =
      "the network cannot be taken away: that needs seccomp filters, on Linux for x86-64 or "
      "ARM64\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, cause.data(), cause.size());
  return false;
}

}  // namespace tutor
