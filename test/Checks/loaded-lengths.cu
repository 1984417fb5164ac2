// A number that the whole block loads is a size, and no index that would have to collide.
// RUN: not warplint --no-toolkit %s | FileCheck %s --implicit-check-not=warning:

__global__ void blur(const float *in, const int *widths, float *out) {
  extern __shared__ float row[];
  int width = widths[blockIdx.x], radius = width / 2;
  for (int at = threadIdx.x; at < 64 + 2 * radius; at += 64)
    row[radius * 4 + at] = in[at];
  float sum = 0;
  for (int tap = 0; tap < width; ++tap)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
    sum += row[radius * 4 + threadIdx.x + tap];
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}

// The second part begins where the first ends.
__global__ void twoParts(const float *in, const int *lengths, float *out) {
  extern __shared__ float parts[];
  int length = lengths[blockIdx.x];
  parts[threadIdx.x] = in[threadIdx.x];
  parts[length + threadIdx.x] = 0;
  __syncthreads();
  parts[threadIdx.x] *= 2;
  out[blockIdx.x * 64 + threadIdx.x] = parts[length + threadIdx.x];
}

// Each part has an offset of its own.
__global__ void placedParts(const int *firsts, const int *seconds, float *out) {
  extern __shared__ float parts[];
  parts[seconds[blockIdx.x] + threadIdx.x] = 0;
  __syncthreads();
  parts[firsts[blockIdx.x] + threadIdx.x] = 1;
  out[blockIdx.x * 64 + threadIdx.x] = parts[seconds[blockIdx.x] + 63 - threadIdx.x];
}

void launch(const float *in, const int *lengths, const int *others, float *out) {
  blur<<<4, 64, 8192>>>(in, lengths, out);
  twoParts<<<4, 64, 8192>>>(in, lengths, out);
  placedParts<<<4, 64, 8192>>>(lengths, others, out);
}
