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
