// A progress bar on standard error, if that is a terminal.

#ifndef WARPLINT_DRIVER_PROGRESS_H
#define WARPLINT_DRIVER_PROGRESS_H

#include <chrono>
#include <cstddef>

namespace warplint {

class Progress {
public:
  Progress() = default;
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  /// Erases the bar.
  ~Progress();

  void expect(size_t MoreFiles) { Total += MoreFiles; }
  void advance();

private:
  size_t Total = 0, Finished = 0;
  bool IsDrawn = false;
  std::chrono::steady_clock::time_point LastDrawn =
      std::chrono::steady_clock::now();
};

} // namespace warplint

#endif
