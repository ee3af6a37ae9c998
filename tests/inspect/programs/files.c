/* files [STEP PATH]...: launches a kernel, and then does these things to files. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "setup.h"

static int put(const char* path, const char* mode, const char* text) {
  FILE* file = fopen(path, mode);
  return file == NULL || fputs(text, file) < 0 || fclose(file);
}

static int take_step(const char* step, const char* path) {
#define IS(name) (strcmp(step, name) == 0)
  if (IS("write")) return put(path, "w", "new\n");
  if (IS("append")) return put(path, "a", "more\n");
  if (IS("remove")) return remove(path);
  if (IS("rename")) return rename(path, "moved");
  if (IS("mkdir")) return mkdir(path, 0777);
  if (IS("symlink")) return symlink("data", path);
  if (IS("hardlink")) return link("data", path);
  if (IS("chmod")) return chmod(path, 0600);
  if (IS("truncate")) return truncate(path, 2);
  if (IS("system")) return system(path);
  if (IS("hold")) return fopen(path, "r+") == NULL;
  if (IS("await")) {
    while (access(path, F_OK) != 0) usleep(10000);
  }
  if (IS("stdin")) {
    for (char line[99]; fgets(line, sizeof(line), stdin) != NULL;) put(path, "a", line);
  }
  if (IS("reopen")) { /* Its file then has the number of whichever descriptor it has closed. */
    for (int file = 3; file < 100; ++file) close(file);
    for (int file = 3; file < 100; ++file) open(path, O_WRONLY | O_CREAT | O_APPEND, 0644);
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
  }
  return 0;
}

int main(int argc, char** argv) {
  begin("kernel void work(global int* in, global int* out) { out[get_global_id(0)] = 1; }", "");
  cl_mem out = clCreateBuffer(context, 0, getenv("LARGE") ? 32 << 20 : 256, NULL, NULL);
  launch(out, out, 64, 0);
  clFinish(queue);
  clReleaseMemObject(out);
  end();
  for (int i = 1; i + 1 < argc; i += 2) printf("%s: %d\n", argv[i], take_step(argv[i], argv[i + 1]));
}
