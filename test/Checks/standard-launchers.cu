// Sizes that come to a launch through the standard library.
// RUN: not warplint --no-toolkit %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <memory>
#include <regex>
#include <source_location>
#include <variant>
#include <vector>

// The kernel is right for whole warps, so for a size of 32 and not for 40.
// RUN: warplint --no-toolkit -DSIZE=32 %s 2>&1 | FileCheck %s --check-prefix=WHOLE
// WHOLE: 0 warnings; {{.*}} 0 unconfirmed
#ifndef SIZE
#define SIZE 40
#endif
constexpr int Size = SIZE;
#define LAUNCH(n) kernel<<<1, 64>>>(data, n)
#define WITH(name, ...)                                                                            \
  namespace name {                                                                                 \
  __global__ void kernel(float *data, int n) {                                                     \
    if (threadIdx.x < n)                                                                           \
      data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 1);                              \
  }                                                                                                \
  __VA_ARGS__                                                                                      \
  }

// CHECK: :[[@LINE+2]]:{{.*}} warning: mask 0xffffffff names lanes 8-31
// CHECK: note: for example with <<<1, 64>>> and n = 40
WITH(visited, void run(float *data, bool isWide) {
  std::variant<std::true_type, std::false_type> wide, other = std::false_type();
  if (!isWide)
    wide = std::false_type();
  std::visit([&](auto a, auto b) { LAUNCH(a.value || b.value ? 64 : Size); }, wide, other);
})

// CHECK: :[[@LINE+1]]:{{.*}} warning: mask 0xffffffff names lanes 8-31
WITH(made, template <class Real> struct Step {
  int n;
  Step(int n) : n(n) {}
  void apply(Real *data) { LAUNCH(n); }
}; void run(float *data) {
  auto step = std::make_unique<Step<float>>(Size);
  step->apply(data);
})

// CHECK: :[[@LINE+1]]:{{.*}} warning: mask 0xffffffff names lanes 8-31
WITH(derived, struct Base { virtual void apply(float *) = 0; }; struct Step : Base {
  int n;
  Step(int n) : n(n) {}
  void apply(float *data) override { LAUNCH(n); }
}; void run(float *data) {
  std::shared_ptr<Base> step = std::make_shared<Step>(Size);
  step->apply(data);
})

// CHECK: :[[@LINE+1]]:{{.*}} warning: mask 0xffffffff names lanes 8-31
WITH(mapped, const std::map<int, int> Sizes{{3, 64}, {7, Size}};
     void run(float *data, int mode) { LAUNCH(Sizes.at(mode)); })

// CHECK: :[[@LINE+1]]:{{.*}} warning: mask 0xffffffff names lanes 8-31
WITH(found, const std::map<char, long> Sizes{{3, 64}, {7, Size}}; void run(float *data, char mode) {
  if (auto item = Sizes.find(mode); item != Sizes.end())
    LAUNCH(item->second);
})

// CHECK: :[[@LINE+1]]:{{.*}} warning: mask 0xffffffff names lanes 8-31
WITH(listed, void run(float *data, int n) {
  static constexpr std::array<int, 2> Sizes{64, Size};
  if (std::none_of(Sizes.begin(), Sizes.end(), [&](int each) { return each == n; }))
    abort();
  LAUNCH(n);
})

// CHECK: :[[@LINE+1]]:{{.*}} warning: mask 0xffffffff names lanes 8-31
WITH(copied, void run(float *data) {
  std::vector<int> shape{64, 64};
  shape.emplace_back(Size);
  int extents[3];
  std::fill_n(extents, 3, 1);
  std::copy(shape.begin() + 1, shape.end(), extents);
  LAUNCH(extents[std::distance(shape.begin(), shape.end()) - 2]);
})

// CHECK: :[[@LINE+1]]:{{.*}} warning: mask 0xffffffff names lanes 8-31
WITH(located, void run(float *data) {
  constexpr auto here = std::source_location::current();
  LAUNCH(std::div(64 + Size, 64).rem + 0 * here.line());
})
// CHECK: 0 unconfirmed
