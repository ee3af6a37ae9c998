__kernel void clusters() {}
