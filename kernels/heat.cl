// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

TODO("write a kernel that takes one step, from one buffer into another");  // about 27 lines
