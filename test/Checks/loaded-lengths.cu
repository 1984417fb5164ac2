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

// Two slots that are loaded from one table need not be the same.
__global__ void pingPong(const int *slots, float *out) {
  __shared__ float stages[4][64];
  int now = slots[0], next = slots[1];
  stages[now][threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  stages[next][threadIdx.x] = stages[now][63 - threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = stages[next][63 - threadIdx.x];
}

// A length past 64 would overrun the warp's row, and nothing says that one occurs.
__global__ void rowPerWarp(const int *lengths, float *out) {
  extern __shared__ float rows[];
  int first = threadIdx.x / 32 * 64, length = lengths[blockIdx.x];
  for (int at = threadIdx.x % 32; at < length; at += 32)
    rows[first + at] = at;
  __syncwarp();
  for (int at = threadIdx.x % 32; at < length; at += 32)
    out[blockIdx.x * 256 + first + at] = rows[first + length - 1 - at];
}

// The read may be of any column.
__global__ void gather(const int *begins, const int *columns, float *out) {
  __shared__ float tile[1024];
  tile[begins[blockIdx.x] + threadIdx.x] = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-shared-race]
  out[blockIdx.x * 256 + threadIdx.x] = tile[columns[threadIdx.x]];
}

void launchOthers(const int *first, const int *second, float *out) {
  pingPong<<<1, 64>>>(first, out);
  rowPerWarp<<<4, 128, 1024>>>(first, out);
  gather<<<4, 256>>>(first, second, out);
}

// The scratch lies after the longest row.
__global__ void rowAndScratch(const int *offsets, float *out, int longest) {
  extern __shared__ float row[];
  float *scratch = row + longest, sum = 0;
  int length = offsets[blockIdx.x + 1] - offsets[blockIdx.x];
  for (int at = threadIdx.x; at < length; at += blockDim.x) {
    row[at] = out[offsets[blockIdx.x] + at];
    sum += row[at];
  }
  if (threadIdx.x % 32 == 0)
    scratch[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(out - 1, scratch[0] + scratch[3]);
}
int longestRow();
void launchRows(const int *offsets, float *out, int longest) {
  rowAndScratch<<<4, 128, (longest + 4) * 4>>>(offsets, out, longest);
}
void launchMeasuredRows(const int *offsets, float *out) {
  int longest = longestRow();
  rowAndScratch<<<4, 128, (longest + 4) * 4>>>(offsets, out, longest);
}
