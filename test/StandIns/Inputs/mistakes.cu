#include <vector>

__global__ void mistakes(float3 *data) {
  // CHECK: :[[@LINE+1]]:{{.*}} error: no matching function for call to '__shfl_sync'
  __shfl_sync(0xffffffff, *data, 0);
  // CHECK: :[[@LINE+1]]:{{.*}} error: unknown type name 'half'
  half notIncluded;
}
// CHECK: 2 errors generated
