// Prints what warp collectives return on a GPU of sm_80 or later:
//   nvcc -std=c++17 -arch=native --extended-lambda record.cu -o record
//   ./record > recorded.txt
// A line "call EXPRESSION" is followed by lines "mask a b: results". A result
// is hexadecimal, "." where there is none, and "result*count" if repeated.

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using Numbers = std::vector<int>;
using Lanes = std::vector<unsigned>;

template <class Call>
__global__ void callInMask(Call call, unsigned mask, int a, int b,
                           unsigned *results) {
  int lane = threadIdx.x;
  if (mask >> lane & 1)
    results[lane] = call(mask, lane, a, b);
}

void require(cudaError_t status) {
  if (status != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(status));
    exit(1);
  }
}

template <class Call> Lanes run(Call call, unsigned mask, int a, int b) {
  static unsigned *onDevice;
  if (!onDevice)
    require(cudaMalloc(&onDevice, 32 * sizeof(unsigned)));
  callInMask<<<1, 32>>>(call, mask, a, b, onDevice);
  require(cudaGetLastError());
  Lanes results(32);
  require(cudaMemcpy(results.data(), onDevice, 32 * sizeof(unsigned),
                     cudaMemcpyDeviceToHost));
  return results;
}

void printResults(const Lanes &results, unsigned defined) {
  auto spell = [&](int lane) {
    char text[9] = ".";
    if (defined >> lane & 1)
      snprintf(text, sizeof text, "%x", results[lane]);
    return std::string(text);
  };
  for (int lane = 0, end; lane < 32; lane = end) {
    for (end = lane; end < 32 && spell(end) == spell(lane);)
      ++end;
    printf(" %s", spell(lane).c_str());
    if (end - lane > 1)
      printf("*%d", end - lane);
  }
  printf("\n");
}

// A shuffle must return the number of the lane that it reads. Its result is
// defined where that lane, as a whole warp reveals it, is in the mask.
template <class Call>
void record(const char *text, Call call, bool shuffles, const Lanes &masks,
            const Numbers &as, const Numbers &bs) {
  printf("call %s\n", text);
  for (unsigned mask : masks)
    for (int a : as)
      for (int b : bs) {
        unsigned defined = mask;
        Lanes sources = run(call, ~0u, a, b);
        for (int lane = 0; shuffles && lane < 32; ++lane)
          if (!(mask >> sources[lane] & 1))
            defined &= ~(1u << lane);
        printf("%x %d %d:", mask, a, b);
        printResults(run(call, mask, a, b), defined);
      }
}

#define RECORD(expression, ...)                                                \
  record(                                                                      \
      #expression,                                                             \
      [] __device__(unsigned mask, int lane, int a, int b) -> unsigned {       \
        [[maybe_unused]] int flag = 0;                                         \
        return expression;                                                     \
      },                                                                       \
      __VA_ARGS__)

int main() {
  cudaDeviceProp device;
  require(cudaGetDeviceProperties(&device, 0));
  printf("# Recorded by record.cu on an %s with CUDA %d.%d.\n", device.name,
         CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);

  const Lanes masks = {0xffffffff, 0x000fffff, 0xf3c0aa55};
  const Numbers widths = {1, 2, 4, 8, 16, 32};
  const Numbers offsets = {0, 1, 3, 4, 8, 16, 21, 31, 33, -1};
#define SHUFFLE(expression, ...) RECORD(expression, true, masks, __VA_ARGS__)
  SHUFFLE(__shfl_sync(mask, lane, a, b), offsets, widths);
  SHUFFLE(__shfl_up_sync(mask, lane, a, b), offsets, widths);
  SHUFFLE(__shfl_down_sync(mask, lane, a, b), offsets, widths);
  SHUFFLE(__shfl_xor_sync(mask, lane, a, b), offsets, widths);
  SHUFFLE(__shfl_sync(mask, lane, lane * a - 2, b), {1, -3}, {8, 32});
  SHUFFLE(__shfl_up_sync(mask, lane, lane % a, b), {3, 11}, {8, 32});
  SHUFFLE(__shfl_down_sync(mask, lane, lane % a, b), {3, 11}, {8, 32});
  SHUFFLE(__shfl_xor_sync(mask, lane, lane % a, b), {3, 11}, {8, 32});
  SHUFFLE(__shfl_xor_sync(mask, 1ull * lane << 40, a, b) >> 40, {5}, {4, 32});
  SHUFFLE(__shfl_down_sync(mask, lane * 0.5f, a, b) * 2, {5}, {8, 32});
  SHUFFLE(__shfl_up_sync(mask, lane * 0.25, a, b) * 4, {5}, {8, 32});

  const Lanes voters = {0xffffffff, 0x000fffff, 0xf3c0aa55, 0x80000000, 0x6};
  const Numbers periods = {1, 3, 32}, shifts = {0, 1, 20};
#define VOTE(expression) RECORD(expression, false, voters, periods, shifts)
  VOTE(__ballot_sync(mask, lane % a - b));
  VOTE(__any_sync(mask, lane % a >= b) != 0);
  VOTE(__all_sync(mask, lane % a >= b) != 0);
  VOTE(__uni_sync(mask, lane % a >= b) != 0);
  VOTE(__match_any_sync(mask, (lane + b) % a / 2));
  VOTE(__match_any_sync(mask, 1ull * (lane % a >= b) << 40));
  VOTE(__match_all_sync(mask, lane % a >= b, &flag));
  VOTE((__match_all_sync(mask, lane % a >= b, &flag), flag != 0));
  VOTE(__reduce_add_sync(mask, lane % a - b));
  VOTE(__reduce_min_sync(mask, lane % a - b));
  VOTE(__reduce_max_sync(mask, lane % a - b));
  VOTE(__reduce_add_sync(mask, 0x9e3779b9u * (lane % a + b)));
  VOTE(__reduce_min_sync(mask, 0u + lane % a - b));
  VOTE(__reduce_max_sync(mask, 0u + lane % a - b));
  VOTE(__reduce_and_sync(mask, 0u + lane % a - b));
  VOTE(__reduce_or_sync(mask, 0u + lane % a - b));
  VOTE(__reduce_xor_sync(mask, 0u + lane % a - b));
}
