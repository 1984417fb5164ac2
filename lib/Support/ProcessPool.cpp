#include "Support/ProcessPool.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>
#ifdef __linux__
#include <sys/prctl.h>
#endif

using namespace llvm;
using Clock = std::chrono::steady_clock;

namespace warplint {
namespace {

constexpr int OutOfMemoryStatus = 71;

/// Clang recurses on expressions, and generated code has very long ones.
constexpr rlim_t StackBytes = rlim_t(64) << 20;

/// How often the time limits are looked at.
constexpr int PollMilliseconds = 200;

void setLimit(int Resource, rlim_t Value) {
  rlimit Limit{};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Value, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

void confineChild(const ProcessLimits &Limits, pid_t Parent) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != Parent)
    _exit(1);
  setLimit(RLIMIT_STACK, StackBytes);
  setLimit(RLIMIT_CORE, 0);
  // AddressSanitizer has reserved terabytes already.
  if (Limits.Megabytes && !LLVM_ADDRESS_SANITIZER_BUILD)
    setLimit(RLIMIT_DATA, rlim_t(Limits.Megabytes) << 20);
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
}

class Child {
public:
  static Expected<Child> start(size_t Task, const ProcessLimits &Limits,
                               function_ref<void(size_t, Sender)> Work) {
    int Ends[2];
    if (pipe(Ends) != 0)
      return cannotStart();
    pid_t Parent = getpid(), Id = fork();
    if (Id == 0) {
      close(Ends[0]);
      confineChild(Limits, Parent);
      raw_fd_ostream Out(Ends[1], /*shouldClose=*/false, /*unbuffered=*/true);
      Work(Task, [&](StringRef Message) {
        Out << Message.size() << '\n' << Message;
      });
      // Nothing of the parent's may be flushed or destroyed twice.
      _exit(Out.has_error());
    }
    close(Ends[1]);
    if (Id > 0)
      return Child(Task, Id, Ends[0]);
    Error Failure = cannotStart();
    close(Ends[0]);
    return Failure;
  }

  size_t task() const { return Task; }
  int pipeEnd() const { return Pipe; }

  /// False once the child has said everything.
  bool readSome(function_ref<void(size_t, StringRef)> Heard) {
    char Buffer[1 << 16];
    ssize_t Size =
        sys::RetryAfterSignal(-1, ::read, Pipe, +Buffer, sizeof(Buffer));
    if (Size <= 0)
      return false;
    Output.append(Buffer, Size);
    for (;;) {
      StringRef Rest = Output;
      size_t Length = 0;
      if (Rest.consumeInteger(10, Length) || !Rest.consume_front("\n") ||
          Rest.size() < Length)
        return true;
      Heard(Task, Rest.take_front(Length));
      Output = Rest.drop_front(Length).str();
      Started = Clock::now();
    }
  }

  void killIfOverdue(const ProcessLimits &Limits) {
    if (Limits.Seconds &&
        Clock::now() - Started > std::chrono::seconds(Limits.Seconds))
      WasOverdue = kill(Id, SIGKILL) == 0;
  }

  Error finish(const ProcessLimits &Limits) {
    close(Pipe);
    int Status = 0;
    sys::RetryAfterSignal(-1, waitpid, Id, &Status, 0);
    if (WIFEXITED(Status) && WEXITSTATUS(Status) == 0)
      return Error::success();
    if (WasOverdue)
      return createStringError(std::make_error_code(std::errc::timed_out),
                               "it ran past the time limit of " +
                                   Twine(Limits.Seconds) + " s (--timeout)");
    if (WIFSIGNALED(Status))
      return createStringError("the analysis crashed (" +
                               Twine(strsignal(WTERMSIG(Status))) + ")");
    if (WEXITSTATUS(Status) == OutOfMemoryStatus)
      return createStringError("it ran out of memory, with a limit of " +
                               Twine(Limits.Megabytes) + " MB (--max-memory)");
    return createStringError("the analysis stopped with status " +
                             Twine(WEXITSTATUS(Status)));
  }

private:
  Child(size_t Task, pid_t Id, int Pipe) : Task(Task), Id(Id), Pipe(Pipe) {}

  static Error cannotStart() {
    return createStringError("cannot start a process: " + sys::StrError());
  }

  size_t Task;
  pid_t Id;
  int Pipe;
  Clock::time_point Started = Clock::now();
  std::string Output;
  bool WasOverdue = false;
};

} // namespace

void runInProcesses(size_t Count, const ProcessLimits &Limits,
                    function_ref<void(size_t, Sender)> Work,
                    function_ref<void(size_t, StringRef)> Heard,
                    function_ref<void(size_t, Error)> Ended) {
  // A caller that ignores this signal would leave no exit status to collect.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<Child> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    while (Next < Count && Running.size() < Limits.Jobs) {
      Expected<Child> Started = Child::start(Next, Limits, Work);
      if (Started) {
        Running.push_back(std::move(*Started));
      } else if (Running.empty()) {
        Ended(Next, Started.takeError());
      } else {
        // The system is short of something that a finished child gives back.
        consumeError(Started.takeError());
        break;
      }
      ++Next;
    }
    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Child &Each : Running)
      Pipes.push_back({Each.pipeEnd(), POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), PollMilliseconds);
    for (size_t I = Running.size(); I-- > 0;) {
      if (!Pipes[I].revents) {
        Running[I].killIfOverdue(Limits);
      } else if (!Running[I].readSome(Heard)) {
        Ended(Running[I].task(), Running[I].finish(Limits));
        Running.erase(Running.begin() + I);
      }
    }
  }
}

Expected<std::string> runInProcess(const ProcessLimits &Limits,
                                   function_ref<std::string()> Work) {
  std::string Output;
  std::optional<Error> Outcome;
  runInProcesses(
      1, Limits, [&](size_t, Sender Send) { Send(Work()); },
      [&](size_t, StringRef Message) { Output = Message; },
      [&](size_t, Error Ending) { Outcome.emplace(std::move(Ending)); });
  if (Outcome && *Outcome)
    return std::move(*Outcome);
  return Output;
}

} // namespace warplint
