// RUN: not warplint --no-toolkit %s | FileCheck %s

// nvcc works out `abs` at compile time. With the toolkit's headers, Clang does not.
template <int Shift> struct Swizzle {
  static_assert(abs(Shift) >= 2);
  static constexpr int size = 33;
};

__global__ void ragged(int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+1]]:5: warning: mask {{.*}} [cuda-divergent-sync]
    __syncwarp();
}
// CHECK: :[[@LINE+1]]:17: note: for example with <<<1, 64>>> and n = 33
void launch() { ragged<<<1, 64>>>(Swizzle<-3>::size); }
