// Launches in the methods of class templates that nothing instantiates.
// RUN: not warplint --strict %s | FileCheck %s --implicit-check-not=warning:

template <class T, int Threads> __device__ void sumBlock(T *data) {
  __shared__ T parts[Threads];
  parts[threadIdx.x] = data[threadIdx.x];
  for (int half = Threads / 2; half; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      parts[threadIdx.x] += parts[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    *data = parts[0];
}

template <class T, int Threads> __global__ void sum(T *data) {
  sumBlock<T, Threads>(data);
}

template <class T, int Threads> struct Summer {
  void run(T *data) { sum<T, Threads><<<1, Threads>>>(data); }
};

template <class T, int Threads> __global__ void reverse(T *data) {
  __shared__ T tile[Threads];
  tile[threadIdx.x] = data[threadIdx.x];
  // CHECK: :[[@LINE+2]]:{{[0-9]+}}: warning: {{.*}} [cuda-shared-race]
  // CHECK: note: {{.*}}<<<1, 128>>>
  data[threadIdx.x] = tile[Threads - 1 - threadIdx.x];
}

struct Gpu;
template <class Device, class T, int Threads> struct Reverser;
template <class T, int Threads> struct Reverser<Gpu, T, Threads> {
  void operator()(T *data) const;
};
template <class T, int Threads>
void Reverser<Gpu, T, Threads>::operator()(T *data) const {
  reverse<T, Threads><<<1, Threads>>>(data);
}

template <class T, int Width> __global__ void spread(T *data, int n) {
  if (threadIdx.x < n)
    data[threadIdx.x] = __shfl_sync(0xffffffff, data[threadIdx.x], Width % 32);
}

// The method above checks what the one below launches.
template <class T, int Width> class Spreader {
public:
  void run(T *data, int n) {
    if (n % 32 == 0)
      launch(data, n);
  }

private:
  void launch(T *data, int n) { spread<T, Width><<<1, 64>>>(data, n); }
};
