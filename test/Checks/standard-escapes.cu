// What the standard library may have changed out of sight is no ground for a warning.
// RUN: warplint --no-toolkit %s 2>&1 | FileCheck %s
// CHECK: 0 warnings

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

__global__ void pairs(float *data, int n) {
  if (threadIdx.x < n)
    data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 1);
}
#define LAUNCH(n) pairs<<<1, 64>>>(data, n)

struct Plan {
  int n;
  Plan(int n) : n(n) {}
};
void tune(const std::shared_ptr<Plan> &);
void handedOn(float *data) {
  auto plan = std::make_shared<Plan>(33);
  tune(plan);
  LAUNCH(plan->n);
}

struct Restorer {
  int *n;
  Restorer(int *n) : n(n) { *n = 33; }
  ~Restorer() { *n = 32; }
};
void destroyed(float *data) {
  int n;
  { auto guard = std::make_unique<Restorer>(&n); }
  LAUNCH(n);
}

static std::map<int, int> Sizes{{1, 33}};
void writtenThroughAt(float *data) {
  Sizes.at(1) = 32;
  LAUNCH(Sizes.at(1));
}

void writtenFromEnd(float *data) {
  std::vector<int> shape{32, 33};
  std::fill(shape.end() - 1, shape.end(), 32);
  LAUNCH(shape[1]);
}

template <class Wanted, class Variant> void launchUnless(float *data, const Variant &held) {
  std::visit([&](auto &own) { LAUNCH(sizeof(own) == sizeof(Wanted) ? 32 : 33); }, held);
}
void converted(float *data, int n) {
  launchUnless<std::string>(data, std::variant<std::string, char>("auto"));
  launchUnless<long>(data, std::variant<long, float>(n));
  std::variant<char, long> replaced;
  replaced.emplace<long>();
  launchUnless<long>(data, replaced);
}
void tested(float *data, std::variant<char, long> held) {
  if (std::holds_alternative<long>(held))
    launchUnless<long>(data, held);
}
