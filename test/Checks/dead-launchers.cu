// A launcher that only a dead arm calls has no launch to miss.
// RUN: warplint --strict --no-toolkit %s | count 0

template <bool HasBias> __global__ void fold(float *data, int count) {
  if (threadIdx.x < count)
    data[threadIdx.x] = __shfl_xor_sync(0xffffffff, data[threadIdx.x], 1) + HasBias;
}

template <bool HasBias> static void launchFold(float *data) { fold<HasBias><<<1, 64>>>(data, 32); }
template <bool HasBias> static void foldRows(float *data) { launchFold<HasBias>(data); }

template <bool HasBias> static void dispatch(float *data) {
  if (HasBias)
    foldRows<HasBias>(data);
}

void run(float *data) {
  dispatch<true>(data);
  dispatch<false>(data);
}

// Nor does a kernel that is never launched leave a helper of others in doubt.
__device__ float partner(float *data, int count) {
  return threadIdx.x < count ? __shfl_xor_sync(0xffffffff, count, 1) : 0;
}
__global__ void used(float *data, int count) { data[threadIdx.x] = partner(data, count); }
__global__ void unused(float *data, int count) { partner(data, count); }

static void pick(float *data, bool isNegated) {
  if (isNegated)
    unused<<<1, 64>>>(data, 32);
  else
    used<<<1, 64>>>(data, 32);
}
void runPicked(float *data) { pick(data, false); }
