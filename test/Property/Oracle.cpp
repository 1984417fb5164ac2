// Each thread is a coroutine that stops at every collective. The stop that is
// earliest in program order is settled first, so a thread that waits at a later
// one has gone around it. Threads meet only when their whole paths are equal.

#include "Oracle.h"
#include <algorithm>
#include <climits>
#include <cstdio>
#include <tuple>
#include <ucontext.h>
#include <utility>
#include <vector>

dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace {

enum class Operation {
  Return,
  End,
  SyncWarp,
  Ballot,
  Any,
  All,
  MatchAny,
  ReduceAdd,
  ReduceMax,
  ShuffleIndex,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  Barrier,
  BarrierCount,
  BarrierOr,
};

bool isBarrier(Operation Op) { return Op >= Operation::Barrier; }
bool isShuffle(Operation Op) {
  return Op >= Operation::ShuffleIndex && Op <= Operation::ShuffleXor;
}

struct Step {
  int Position, Index;
  ScopeKind Kind;
  auto key() const { return std::tie(Position, Index); }
  bool operator==(const Step &Other) const { return key() == Other.key(); }
  bool operator<(const Step &Other) const { return key() < Other.key(); }
};
using Path = std::vector<Step>;

struct Stop {
  Path Where;
  Operation Op;
  int Site;
  bool Steers;
  unsigned Mask;
  value_t Argument;
  unsigned Lane, Width;
};

struct Thread {
  ucontext_t Context;
  Path Scopes;
  Stop Next;
  std::vector<Stop> Stops;
  value_t Result;
  bool Finished = false;
};

/// A thread that a call named and that did not make it.
struct Absence {
  Stop Call;
  unsigned Thread;
  /// The first of its stops that come after the call.
  size_t FirstLater;
};

struct Verdict {
  SiteSet DivergentSync, DivergentBarrier, InactiveSource;
  /// A fault left values undefined, so what followed it was not judged.
  bool Partial = false;
  /// The rules can be read both ways.
  bool Undecided = false;
};

constexpr size_t MaxThreads = 128, StackBytes = 1 << 16, OutputSize = 1024;
char Stacks[MaxThreads][StackBytes];
value_t Output[OutputSize];
ucontext_t Scheduler;
std::vector<Thread> Block;
std::vector<Absence> Absences;
Thread *Running;
const std::function<void(value_t *)> *Body;
Verdict Judged;

value_t stopAt(Operation Op, unsigned Mask = 0, value_t Argument = {},
               unsigned Lane = 0, unsigned Width = 32) {
  Stop &Next = Running->Next;
  Running->Stops.push_back(
      {Next.Where, Op, Next.Site, Next.Steers, Mask, Argument, Lane, Width});
  swapcontext(&Running->Context, &Scheduler);
  return Running->Result;
}

void threadMain() {
  (*Body)(Output);
  at(0, INT_MAX, false);
  stopAt(Operation::End);
}

void resume(unsigned Number) {
  threadIdx = dim3(Number % blockDim.x, Number / blockDim.x);
  Running = &Block[Number];
  swapcontext(&Scheduler, &Running->Context);
}

const Stop &waiting(unsigned Number) { return Block[Number].Stops.back(); }

bool inSiblingArms(const Path &A, const Path &B, ScopeKind Kind) {
  auto [X, Y] = std::mismatch(A.begin(), A.end(), B.begin(), B.end());
  return X != A.end() && Y != B.end() && X->Position == Y->Position &&
         X->Kind == Kind;
}

bool insideOpenArm(const Path &Where) {
  return std::any_of(Where.begin(), Where.end(), [](const Step &Outer) {
    return Outer.Kind == ScopeKind::OpenArm;
  });
}

/// A thread that returns in another arm of a branch has exited, whichever arm
/// is written first.
bool hasExited(unsigned Number, const Stop &Call) {
  return Block[Number].Finished ||
         (waiting(Number).Op == Operation::Return &&
          inSiblingArms(Call.Where, waiting(Number).Where, ScopeKind::Arm));
}

void blame(const Stop &Call) {
  (isBarrier(Call.Op) ? Judged.DivergentBarrier : Judged.DivergentSync)
      .set(Call.Site);
}

/// The lane that a shuffle reads, from the pseudocode of PTX's shfl.sync.
unsigned sourceLane(const Stop &Call, unsigned Lane) {
  unsigned First = Lane & ~(Call.Width - 1), Last = First + Call.Width - 1;
  switch (Call.Op) {
  case Operation::ShuffleUp:
    return Lane >= First + Call.Lane ? Lane - Call.Lane : Lane;
  case Operation::ShuffleDown:
    return Lane + Call.Lane <= Last ? Lane + Call.Lane : Lane;
  case Operation::ShuffleXor:
    return (Lane ^ Call.Lane) <= Last ? Lane ^ Call.Lane : Lane;
  default:
    return First + Call.Lane % Call.Width;
  }
}

unsigned combine(const Stop &Call, const std::vector<unsigned> &Partners) {
  unsigned Votes = 0, Count = 0, Equal = 0, Sum = 0, Max = 0;
  for (unsigned Partner : Partners) {
    unsigned Theirs = waiting(Partner).Argument.Number;
    Votes |= unsigned(Theirs != 0) << Partner % 32;
    Count += Theirs != 0;
    Equal |= unsigned(Theirs == Call.Argument.Number) << Partner % 32;
    Sum += Theirs;
    Max = std::max(Max, Theirs);
  }
  switch (Call.Op) {
  case Operation::Ballot:
    return Votes;
  case Operation::Any:
  case Operation::BarrierOr:
    return Count != 0;
  case Operation::All:
    return Count == Partners.size();
  case Operation::MatchAny:
    return Equal;
  case Operation::ReduceAdd:
    return Sum;
  case Operation::ReduceMax:
    return Max;
  default:
    return Count;
  }
}

/// Gives one caller its result. Returns whether it kept the rules.
bool settle(unsigned Number) {
  const Stop &Call = waiting(Number);
  auto Names = [&](unsigned Other) {
    return isBarrier(Call.Op) ||
           (Other / 32 == Number / 32 && (Call.Mask >> Other % 32 & 1));
  };
  bool Mismatched = !Names(Number), Missed = false;
  std::vector<unsigned> Partners;
  for (unsigned Other = 0; Other < Block.size(); ++Other) {
    if (!Names(Other) || hasExited(Other, Call))
      continue;
    if (waiting(Other).Where != Call.Where) {
      Missed = true;
      // Callers that agree with the one before them add nothing new.
      bool Repeats = Number % 32 && !Block[Number - 1].Finished &&
                     waiting(Number - 1).Where == Call.Where &&
                     waiting(Number - 1).Mask == Call.Mask &&
                     waiting(Number - 1).Site == Call.Site;
      if (!Repeats && !Judged.Partial)
        Absences.push_back({Call, Other, Block[Other].Stops.size() - 1});
    } else if (waiting(Other).Mask != Call.Mask) {
      Mismatched = true;
    } else {
      Partners.push_back(Other);
    }
  }
  if (Mismatched && !Judged.Partial)
    blame(Call);

  value_t &Result = Block[Number].Result;
  unsigned Source = Number / 32 * 32 + sourceLane(Call, Number % 32);
  if (!isShuffle(Call.Op)) {
    Result = combine(Call, Partners);
  } else if (Mismatched || Missed) {
    Result = Call.Argument.Number;
  } else if (std::count(Partners.begin(), Partners.end(), Source)) {
    Result = waiting(Source).Argument;
  } else {
    Result = value_t(0, SiteSet().set(Call.Site));
    // Whether a branch on it guards anything is more than a run can tell.
    Judged.Undecided |= Call.Steers && !Judged.Partial;
  }
  return !Mismatched && !Missed;
}

/// Decides, now that its future is known, whether the thread went around the
/// call. Some futures might count as exiting or as meeting the callers.
bool wentAround(const Absence &Missing) {
  const std::vector<Stop> &Stops = Block[Missing.Thread].Stops;
  const Stop &Call = Missing.Call;
  if (Stops[Missing.FirstLater].Op == Operation::Return)
    return false;
  return std::none_of(
      Stops.begin() + Missing.FirstLater, Stops.end(), [&](const Stop &Later) {
        bool Excuses = Later.Op == Operation::Return ||
                       (!isBarrier(Call.Op) && Later.Op == Call.Op &&
                        Later.Mask == Call.Mask);
        return Excuses &&
               (insideOpenArm(Call.Where) ||
                inSiblingArms(Call.Where, Later.Where, ScopeKind::Arm));
      });
}

/// Settles the earliest stop. Returns false once every thread has finished.
bool advance() {
  std::vector<unsigned> Earliest;
  for (unsigned Number = 0; Number < Block.size(); ++Number) {
    if (Block[Number].Finished)
      continue;
    if (!Earliest.empty() && waiting(Number).Where < waiting(Earliest[0]).Where)
      Earliest.clear();
    if (Earliest.empty() || waiting(Number).Where == waiting(Earliest[0]).Where)
      Earliest.push_back(Number);
  }
  if (Earliest.empty())
    return false;
  if (waiting(Earliest[0]).Op <= Operation::End) {
    for (unsigned Number : Earliest)
      Block[Number].Finished = true;
    return true;
  }

  bool Faulty = false, ResultMatters = false;
  for (unsigned Number : Earliest) {
    const Stop &Call = waiting(Number);
    Faulty |= !settle(Number);
    ResultMatters |= Call.Steers || Call.Argument.UndefinedBy.any();
  }
  Judged.Partial |= Faulty && ResultMatters;
  for (unsigned Number : Earliest)
    resume(Number);
  return true;
}

/// Returns the sites with an absence that is not clearly a fault.
SiteSet runBlock() {
  Block.assign(blockDim.x * blockDim.y, {});
  Absences.clear();
  for (unsigned Number = 0; Number < Block.size(); ++Number) {
    ucontext_t &Context = Block[Number].Context;
    getcontext(&Context);
    Context.uc_stack.ss_sp = Stacks[Number];
    Context.uc_stack.ss_size = StackBytes;
    makecontext(&Context, threadMain, 0);
    resume(Number);
  }
  while (advance()) {
  }
  SiteSet Doubtful;
  for (const Absence &Missing : Absences) {
    if (wentAround(Missing))
      blame(Missing.Call);
    else
      Doubtful.set(Missing.Call.Site);
  }
  return Doubtful;
}

void printSites(const char *Check, const SiteSet &Sites) {
  std::printf("\"%s\": [", Check);
  const char *Separator = "";
  for (size_t Site = 0; Site < Sites.size(); ++Site)
    if (Sites[Site])
      std::printf("%s%zu", std::exchange(Separator, ", "), Site);
  std::printf("], ");
}

} // namespace

value_t &value_t::operator=(const value_t &Other) {
  Number = Other.Number;
  UndefinedBy = Other.UndefinedBy;
  if (this >= Output && this < Output + OutputSize && !Judged.Partial)
    Judged.InactiveSource |= UndefinedBy;
  return *this;
}

value_t &value_t::operator+=(const value_t &Other) {
  return *this = {Number + Other.Number, UndefinedBy | Other.UndefinedBy};
}

value_t min(const value_t &A, const value_t &B) {
  return {std::min(A.Number, B.Number), A.UndefinedBy | B.UndefinedBy};
}

void atomicAdd(value_t *To, const value_t &Added) { *To = Added; }

Scope::Scope(ScopeKind Kind, int Position, int Index)
    : Depth(Running->Scopes.size()) {
  Running->Scopes.push_back({Position, Index, Kind});
}

Scope::~Scope() { Running->Scopes.pop_back(); }

void Scope::nextIteration() { ++Running->Scopes[Depth].Index; }

void at(int Site, int Position, bool Steers) {
  Stop &Next = Running->Next;
  Next.Where = Running->Scopes;
  Next.Where.push_back({Position, 0, ScopeKind::Call});
  Next.Site = Site;
  Next.Steers = Steers;
}

void leave(int Position) {
  at(0, Position, false);
  stopAt(Operation::Return);
}

void run(dim3 Grid, dim3 Shape, const std::function<void(value_t *)> &Kernel) {
  gridDim = Grid;
  blockDim = Shape;
  Body = &Kernel;
  Judged = {};
  SiteSet Doubtful;
  for (blockIdx = dim3(0, 0); blockIdx.x < Grid.x; ++blockIdx.x)
    Doubtful |= runBlock();
  Doubtful &= ~(Judged.DivergentSync | Judged.DivergentBarrier);

  std::printf("{");
  printSites("cuda-divergent-sync", Judged.DivergentSync);
  printSites("cuda-divergent-barrier", Judged.DivergentBarrier);
  printSites("cuda-inactive-source-lane", Judged.InactiveSource);
  std::printf("\"partial\": %d, \"undecided\": %d}\n", Judged.Partial,
              Judged.Undecided || Doubtful.any());
}

void __syncwarp(unsigned Mask) { stopAt(Operation::SyncWarp, Mask); }
void __syncthreads() { stopAt(Operation::Barrier); }
int __syncthreads_count(bool Vote) {
  return stopAt(Operation::BarrierCount, 0, Vote).Number;
}
int __syncthreads_or(bool Vote) {
  return stopAt(Operation::BarrierOr, 0, Vote).Number;
}

#define DEFINE_VOTE(Result, Name, Op, Argument)                                \
  Result Name(unsigned Mask, Argument Value) {                                 \
    return stopAt(Operation::Op, Mask, Value).Number;                          \
  }
DEFINE_VOTE(unsigned, __ballot_sync, Ballot, bool)
DEFINE_VOTE(int, __any_sync, Any, bool)
DEFINE_VOTE(int, __all_sync, All, bool)
DEFINE_VOTE(unsigned, __match_any_sync, MatchAny, unsigned)
DEFINE_VOTE(unsigned, __reduce_add_sync, ReduceAdd, unsigned)
DEFINE_VOTE(unsigned, __reduce_max_sync, ReduceMax, unsigned)

#define DEFINE_SHUFFLE(Name, Op)                                               \
  value_t Name(unsigned Mask, value_t Value, unsigned Lane, int Width) {       \
    return stopAt(Operation::Op, Mask, Value, Lane, Width);                    \
  }
DEFINE_SHUFFLE(__shfl_sync, ShuffleIndex)
DEFINE_SHUFFLE(__shfl_up_sync, ShuffleUp)
DEFINE_SHUFFLE(__shfl_down_sync, ShuffleDown)
DEFINE_SHUFFLE(__shfl_xor_sync, ShuffleXor)
