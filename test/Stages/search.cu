// The strategies that the search follows, and the witnesses that it keeps.

// DEFINE: %{trace} = sh -c 'WARPLINT_TRACE=$0 warplint --no-cache %s 2>&1 >/dev/null | \
// DEFINE:   FileCheck %s --check-prefix=$0'

// RUN: %{trace} repaired
// repaired:      search repaired from launchRepaired
// repaired-NEXT: start [64]: no valid launch
// repaired:      repair [{{[0-9]+}}]: a new path
// repaired:      witness cuda-divergent-barrier threads-skip, executed: <<<1, 128>>> and n = {{[0-9]+}}: replays
__global__ void repaired(int n) {
  if (threadIdx.x < n)
    __syncthreads();
}
void launchRepaired(int n) {
  if (n > 100)
    repaired<<<1, 128>>>(n);
}

// No pattern of data passes the test, so the call is reached by steering alone.
// RUN: %{trace} steered
// steered: explore
// steered: steer
// steered: refute
// steered: witness cuda-divergent-sync caller-not-in-mask, guessed: {{.*}}: replays
__global__ void steered(const int *data) {
  if (data[0] * 3 == 7777777 * 3)
    __syncwarp(0xffff);
}

// RUN: WARPLINT_TRACE=other not warplint --no-cache %s 2>&1 | FileCheck %s --check-prefix=QUIET
// QUIET-NOT: {{^(search|screen|witness)}}
// QUIET: 2 warnings
