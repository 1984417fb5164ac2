// Lets a kernel with memory compile for the CPU, and finds its races by brute
// force. No value in memory decides a branch or an address, so the threads run
// one after the other, and each only counts the barriers that it passes.

#ifndef WARPLINT_TEST_RACEORACLE_H
#define WARPLINT_TEST_RACEORACLE_H

#include <cstdio>
#include <map>
#include <set>
#include <vector>

namespace oracle {

enum class Action { Read, Write, Atomic };

struct Thread {
  int Block, Number;
  /// The lines of the block barriers that it has passed.
  std::vector<int> Barriers;
  int WarpBarriers = 0;
};

struct Touch {
  Action Does;
  int Line, Block, Number, Barriers, WarpBarriers;
};

inline Thread Running;
inline std::map<std::pair<const void *, int>, std::vector<Touch>> Touches;

struct Index {
  Index(int Number, int Line = __builtin_LINE()) : Number(Number), Line(Line) {}
  int Number, Line;
};

struct Element {
  const void *Array;
  bool IsShared;
  Index At;

  void log(Action Does) const {
    // Each block has shared memory of its own.
    int Place = At.Number + (IsShared ? Running.Block << 16 : 0);
    Touches[{Array, Place}].push_back(
        {Does, At.Line, Running.Block, Running.Number,
         int(Running.Barriers.size()), Running.WarpBarriers});
  }
  operator int() const {
    log(Action::Read);
    return 0;
  }
  void operator=(int) const { log(Action::Write); }
  void operator+=(int) const {
    log(Action::Read);
    log(Action::Write);
  }
  Element operator&() const { return *this; }
};

struct Array {
  bool IsShared;
  Element operator[](Index At) const { return {this, IsShared, At}; }
};

inline bool race(const Touch &A, const Touch &B) {
  if (A.Does == B.Does && A.Does != Action::Write)
    return false;
  if (A.Block != B.Block)
    return true;
  return A.Number != B.Number && A.Barriers == B.Barriers &&
         (A.Number / 32 != B.Number / 32 || A.WarpBarriers == B.WarpBarriers);
}

/// Prints the name, then the pairs of lines that race, or "diverges".
template <class Kernel>
void run(const char *Name, int Blocks, int Threads, Kernel Call) {
  Touches.clear();
  std::printf("%s", Name);
  for (int Block = 0; Block < Blocks; ++Block) {
    std::set<std::vector<int>> Paths;
    for (int Number = 0; Number < Threads; ++Number) {
      Running = {Block, Number, {}};
      Call();
      Paths.insert(Running.Barriers);
    }
    if (Paths.size() > 1)
      std::printf(" diverges");
  }
  std::set<std::pair<int, int>> Lines;
  for (const auto &[Place, All] : Touches)
    for (const Touch &A : All)
      for (const Touch &B : All)
        if (A.Line <= B.Line && race(A, B))
          Lines.insert({A.Line, B.Line});
  for (auto [First, Second] : Lines)
    std::printf(" %d,%d", First, Second);
  std::printf("\n");
}

} // namespace oracle

inline void atomicAdd(oracle::Element At, int) {
  At.log(oracle::Action::Atomic);
}

#define __global__
#define __device__
#define __syncthreads() oracle::Running.Barriers.push_back(__LINE__)
#define __syncwarp() ++oracle::Running.WarpBarriers
#define SHARED(Name)                                                           \
  static const oracle::Array Name { true }
#define POINTER const oracle::Array &
#define THREAD oracle::Running.Number
#define BLOCK oracle::Running.Block

#endif
