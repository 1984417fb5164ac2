// Each member of an array of structures is an input of its own.
// RUN: not warplint --no-toolkit %s 2>&1 | FileCheck %s --implicit-check-not=warning:

struct Task {
  bool isUsed, isDone, isDense;
  int length;
};

#define REVERSE(name, meet)                                                                        \
  __global__ void name(const Task *tasks, float *data) {                                           \
    __shared__ float row[64];                                                                      \
    const Task *task = tasks + blockIdx.x;                                                         \
    if (!task->isUsed || task->isDone || !task->isDense || task->length != 100)                    \
      return;                                                                                      \
    row[threadIdx.x] = data[blockIdx.x * 64 + threadIdx.x];                                        \
    meet;                                                                                          \
    data[blockIdx.x * 64 + threadIdx.x] = row[63 - threadIdx.x];                                   \
  }
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-shared-race]
// CHECK: note: for example with {{.*}} {100, 100, 100, ...} at byte 4 of the structures in 'tasks'
REVERSE(racy, )
REVERSE(ordered, __syncthreads())

// These indices may all differ, though they do not start their structure.
struct Order {
  float scale;
  int places[64];
};
__global__ void permute(const Order *order, float *data) {
  __shared__ float row[64];
  row[order->places[threadIdx.x]] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = row[threadIdx.x] * order->scale;
}
void launchPermute(Order *order, float *data) { permute<<<1, 64>>>(order, data); }

struct View {
  float *data;
  int stride;
};
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} of an array in 'sums',
__global__ void addUp(View sums) { sums.data[threadIdx.x / 2] += 1; }

void launch(Task *tasks, float *data) {
  racy<<<1, 64>>>(tasks, data);
  ordered<<<1, 64>>>(tasks, data);
  addUp<<<1, 64>>>({data, 1});
}
// CHECK: 0 unconfirmed
