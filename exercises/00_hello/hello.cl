// Constant memory: every work-item can read it, and none can change it.
__constant int to_capital = 'A' - 'a';

// The device runs this function once for each work-item. Both pointers lead to global memory.
__kernel void hello(__global const char* input, __global char* output) {
  // Private memory: each work-item has its own copy of these variables.
  const int id = get_global_id(0);
  const int group = get_group_id(0);
  const int place = get_local_id(0);
  const char letter = input[id];

  printf("work-item %2d is number %d in group %d, and has '%c'\n", id, place, group, letter);
  output[id] = letter >= 'a' && letter <= 'z' ? letter + to_capital : letter;
}
