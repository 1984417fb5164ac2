// One warning, on line 4.
__global__ void faulty(int *out) {
  if (threadIdx.x < 5)
    out[threadIdx.x] = __ballot_sync(0xffffffff, 1);
}
