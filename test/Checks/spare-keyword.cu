// nvcc takes `template` before a member that is no template.
// RUN: not warplint --no-toolkit %s 2>&1 | FileCheck %s --implicit-check-not="in part"

template <class T> struct Tile {
  __device__ void meet() const { __syncthreads(); }
};

template <class T> __global__ void some(T *) {
  Tile<T> tile;
  if (threadIdx.x < 5)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-divergent-barrier]
    tile.template meet();
}

void launch(float *data) { some<<<1, 64>>>(data); }
