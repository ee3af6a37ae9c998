__kernel void threshold() {}
