#include <ATen/AccumulateType.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/DeviceUtils.cuh>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

static_assert(std::is_trivially_copyable_v<at::Tensor> &&
              sizeof(at::Tensor) == sizeof(void *));
static_assert(std::is_same_v<at::acc_type<at::Half, true>, float>);
static_assert(std::is_same_v<decltype(at::Half() * 2), at::Half>);
static_assert(std::is_same_v<decltype(at::Half() * 2.0f), float>);
static_assert(at::elementSize(torch::kBFloat16) == 2);

template <class T>
__global__ void
rowSums(torch::PackedTensorAccessor32<T, 2, torch::RestrictPtrTraits> in,
        T *out) {
  at::acc_type<T, true> sum = 0;
  CUDA_KERNEL_LOOP(i, in.size(1)) { sum += exp(in[0][i]) * in[1][i]; }
  T narrow = WARP_SHFL_XOR(static_cast<T>(sum), 1);
  narrow += narrow > 0 ? narrow : -narrow;
  half bits = static_cast<half>(narrow);
  gpuAtomicAdd(out, narrow / 2 + __half2float(bits));
}

torch::Tensor sums(const torch::Tensor &input,
                   c10::optional<torch::Tensor> bias) {
  TORCH_CHECK(input.is_cuda() && input.dtype() != torch::kInt32, "got ",
              notDeclared(input));
  const at::cuda::OptionalCUDAGuard guard(device_of(input));
  auto rows = input.contiguous().view({-1, input.size(-1)});
  auto out =
      torch::zeros({rows.size(0), 1}, input.options().dtype(torch::kFloat32));
  int threads = std::min<int64_t>(
      rows.sizes()[1],
      at::cuda::getCurrentDeviceProperties()->maxThreadsPerBlock);
  AT_DISPATCH_FLOATING_TYPES_AND2(
      at::kHalf, at::kBFloat16, input.scalar_type(), "sums", ([&] {
        rowSums<scalar_t>
            <<<rows.size(0), threads, 0, at::cuda::getCurrentCUDAStream()>>>(
                rows.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>(),
                out.data_ptr<scalar_t>());
      }));
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return bias.has_value() ? out + *bias : out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("sums", &sums, py::arg("input"), py::arg("bias") = 0);
}

struct Rows : at::TensorAccessorBase<float, 2> {
  using TensorAccessorBase::TensorAccessorBase;
  float *row(int index) const { return data_ + index * strides_[0]; }
};

int64_t streamId() { return at::cuda::getCurrentCUDAStream().id(); }

__global__ void positive(const float *in, TORCH_DSA_KERNEL_ARGS) {
  CUDA_KERNEL_ASSERT2(in[threadIdx.x] > 0);
}
void checkPositive(const float *in) {
  TORCH_DSA_KERNEL_LAUNCH(positive, 1, 32, 0, at::cuda::getCurrentCUDAStream(),
                          in);
}
