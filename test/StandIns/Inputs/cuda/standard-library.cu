// The assertions hold for what has a body, and so decides a launch's size.
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <climits>
#include <cstdint>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

template <class T> using Limits = std::numeric_limits<T>;
static_assert(Limits<int>::max() == INT_MAX && Limits<int>::min() == INT_MIN);
static_assert(Limits<uint64_t>::max() == UINT64_MAX &&
              Limits<int8_t>::lowest() == -128);
static_assert(Limits<bool>::max() && Limits<float>::lowest() < -3e38f);
static_assert(std::min(3, 2) == 2 && std::max({1, 7, 4}) == 7 &&
              std::clamp(9, 1, 5) == 5);
static_assert(std::gcd(12, 18) == 6 && std::lcm(4, 6) == 12);
static_assert(std::array{1, 2, 3}.back() == 3 &&
              std::make_pair(1, 2).second == 2);
static_assert(std::get<1>(std::make_tuple(1, 2u, 3.0)) == 2);
static_assert(std::make_tuple(1, 3) > std::make_tuple(1, 2));
static_assert(std::get<2>(std::tuple_cat(std::make_tuple(1),
                                         std::make_tuple(2, 3))) == 3);
static_assert(std::optional<int>().value_or(4) == 4 &&
              *std::optional<int>(5) == 5);
static_assert(std::is_same_v<std::common_type_t<int, long, char>, long>);
static_assert(
    std::is_same_v<std::invoke_result_t<std::plus<>, int, float>, float>);

__global__ void check(float *data, int n) { assert(n % 32 == 0); }

std::tuple<int, int> shape(size_t n) { return {(n + 127) / 128, 128}; }

int main(int, char **arguments) {
  using namespace std;
  vector<float> values(stoi(arguments[1]));
  mt19937 engine(1);
  uniform_real_distribution<float> draw(0, 1);
  generate(values.begin(), values.end(), [&] { return draw(engine); });
  auto [blocks, threads] = shape(values.size());
  int other;
  tie(other, ignore) = shape(1);
  auto data = make_unique<float[]>(values.size());
  auto start = chrono::steady_clock::now();
  function<void(int)> launch = [&](int n) {
    check<<<1, min(n, 256)>>>(data.get(), n);
  };
  launch(blocks * threads);
  map<string, double> times = {{"none", 0}};
  times["fill" + to_string(1)] =
      chrono::duration<double, milli>(chrono::steady_clock::now() - start)
          .count();
  for (const auto &[name, time] : times)
    cout << setw(8) << name << ' ' << fixed << time << endl;
}

std::string today() {
  using namespace std;
  chrono::sys_time<chrono::seconds> moment;
  chrono::floor<chrono::days>(moment.time_since_epoch());
  locale plain = locale::classic();
  return stringbuf().str();
}
