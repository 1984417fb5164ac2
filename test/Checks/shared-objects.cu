// nvcc never runs the constructor of a `__shared__` object, in a template either.
// RUN: not warplint --no-toolkit --fail-on-partial %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=partial

template <class T> struct Tile {
  T values[64];
  int count = 0;
};

template <class T> __global__ void reverse(T *data) {
  __shared__ Tile<T> tile;
  __shared__ Tile<int> spare;
  spare.values[threadIdx.x] = 0;
  tile.values[threadIdx.x] = data[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}}: warning: thread 0 reads byte 504 of 'tile', which thread 63 writes
  data[threadIdx.x] = tile.values[63 - threadIdx.x];
}

void launch(double *data) { reverse<<<1, 64>>>(data); }
