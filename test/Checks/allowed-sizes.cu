// Every size of a list is tried, not only the first and the last.
// RUN: not warplint --no-toolkit %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <algorithm>
#include <set>
#include <vector>

#define PAIRS(name, refused)                                                                       \
  __global__ void name(float *data, int n) {                                                       \
    if (threadIdx.x < n)                                                                           \
      data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 16);                             \
  }                                                                                                \
  void launch##name(float *data, int n) {                                                          \
    if (refused)                                                                                   \
      throw n;                                                                                     \
    name<<<1, 256>>>(data, n);                                                                     \
  }

const std::set<int> Set{64, 96, 112, 128, 256};
const std::vector<int> Ragged{64, 80, 128}, Round{64, 96, 128};

// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
// CHECK: note: for example with {{.*}} n = 80
PAIRS(byTests, n != 64 && n != 80 && n != 128)
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
// CHECK: note: for example with {{.*}} n = 112
PAIRS(bySet, !Set.count(n))
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
// CHECK: note: for example with {{.*}} n = 80
PAIRS(byVector, std::find(Ragged.begin(), Ragged.end(), n) == Ragged.end())
PAIRS(wholeWarps, std::find(Round.begin(), Round.end(), n) == Round.end())

// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-divergent-sync]
// CHECK: note: for example with {{.*}} n = 80
PAIRS(overRagged, n != Ragged[1])
PAIRS(overRound, n != Round.back())

// An iterator means the same in every function.
auto lookUp(int n) { return std::find(Round.begin(), Round.end(), n); }
PAIRS(byHelper, lookUp(n) == Round.end())
void lookUp(int n, std::vector<int>::const_iterator *place) {
  *place = std::find(Round.begin(), Round.end(), n);
}
bool isAbsent(int n) {
  std::vector<int>::const_iterator place;
  lookUp(n, &place);
  return place == Round.end();
}
PAIRS(throughPointer, isAbsent(n))
// CHECK: 0 unconfirmed
