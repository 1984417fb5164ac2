// clangd, with warplint's findings among its diagnostics. See Editor/Relay.h.

#include "Editor/Relay.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace warplint;

// LLVM installs clangd's libraries, but not their headers.
namespace clang::clangd {
int clangdMain(int Argc, char **Argv);
} // namespace clang::clangd

/// The value of clangd's option Name, which is empty for a plain switch.
static std::optional<StringRef> findOption(ArrayRef<char *> Arguments,
                                           StringRef Name) {
  for (auto [Index, Argument] : enumerate(Arguments)) {
    auto [Given, Value] = StringRef(Argument).split('=');
    if (!Given.starts_with("-") || Given.ltrim('-') != Name)
      continue;
    return Value.empty() && Index + 1 < Arguments.size() ? Arguments[Index + 1]
                                                         : Value;
  }
  return std::nullopt;
}

/// Whether clangd is going to speak the protocol on its standard streams.
static bool servesEditor(ArrayRef<char *> Arguments) {
  for (StringRef Other : {"h", "help", "help-hidden", "help-list", "version",
                          "check", "lit-test", "input-style"})
    if (findOption(Arguments, Other))
      return false;
  return true;
}

static int fail(StringRef What) {
  errs() << "warplint-clangd: " << What << ": " << sys::StrError() << '\n';
  return 2;
}

int main(int Argc, char **Argv) {
  ArrayRef<char *> Arguments(Argv + 1, Argv + Argc);
  if (!servesEditor(Arguments))
    return clang::clangd::clangdMain(Argc, Argv);

  int ToClangd[2], FromClangd[2];
  if (pipe2(ToClangd, O_CLOEXEC) || pipe2(FromClangd, O_CLOEXEC))
    return fail("cannot make a pipe");
  pid_t Child = fork();
  if (Child < 0)
    return fail("cannot start clangd");
  if (Child == 0) {
    dup2(ToClangd[0], STDIN_FILENO);
    dup2(FromClangd[1], STDOUT_FILENO);
    for (int End : {ToClangd[0], ToClangd[1], FromClangd[0], FromClangd[1]})
      close(End);
    return clang::clangd::clangdMain(Argc, Argv);
  }
  close(ToClangd[0]);
  close(FromClangd[1]);
  std::signal(SIGPIPE, SIG_IGN);

  std::string Self =
      sys::fs::getMainExecutable(Argv[0], reinterpret_cast<void *>(&fail));
  Channel Editor(STDIN_FILENO, STDOUT_FILENO);
  Channel Clangd(FromClangd[0], ToClangd[1]);
  Relay Between(
      Editor, Clangd, (sys::path::parent_path(Self) + "/warplint").str(),
      findOption(Arguments, "compile-commands-dir").value_or("").str());
  std::thread([&] { Between.relayFromEditor(); }).detach();
  Between.relayFromClangd();
  Between.stop();

  // The editor's thread may be waiting for input still, so nothing is
  // destroyed.
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  _exit(WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status));
}
