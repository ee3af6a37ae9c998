/* launch FILE ITEMS GROUP [LAUNCHES [OPTIONS]]: runs the file's kernel `work` on two buffers of at
   least 4,096 ints. `in` holds 1, 2, 3 and so on, and `out` starts as 0. */
#include "setup.h"

int main(int argc, char** argv) {
  const size_t items = atol(argv[2]), count = items < 4096 ? 4096 : items;
  int* values = calloc(count, sizeof(int));
  begin(text_of(argv[1]), argc > 5 ? argv[5] : "");
  cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof(int), values, NULL);
  for (size_t i = 0; i < count; ++i) values[i] = i + 1;
  cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof(int), values, NULL);
  for (int i = 0; i < (argc > 4 ? atoi(argv[4]) : 1); ++i) launch(in, out, items, atol(argv[3]));
  clFinish(queue);
  clReleaseMemObject(in);
  clReleaseMemObject(out);
  end();
}
